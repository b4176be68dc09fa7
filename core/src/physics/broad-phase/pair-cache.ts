import { IntList, Table } from '../../state/index.ts';
import { CACHED, KIND, OBJECT } from '../shapes/columns.ts';
import { FIRST_MOVING_GROUP, type Shapes } from '../shapes/shapes.ts';
import { BroadPhase } from './broad-phase.ts';
import { MotionBounds } from './motion-bounds.ts';
import { RETAINS_CONTACT, SHAPES, SLOTS, WAKE_DISTANCE } from './pair-row.ts';
import type { ShapeGroup } from './shape-group.ts';

/**
 * The broad phase's candidate pairs. A pair of cached shapes persists until their groups are rebuilt, and sleeps until
 * its objects have moved far enough to touch. Pairs with an uncached shape come last, and are found on every tick.
 */
export class PairCache {
  /** Two dynamic solids. */
  readonly solidPairs = new Table(7);
  /** A trigger and a shape that its mask matches. Static pairs come first, and survive moving groups' rebuilds. */
  readonly triggerPairs = new Table(5);
  readonly motionBounds: MotionBounds;
  /** Set when bodies have moved without updating the motion bounds, as in a restore. */
  areSolidsStale = false;
  /** The rows that `findAwakePairs` found. */
  readonly awakePairs = new IntList();
  /** The offset of the first trigger pair with an uncached shape. */
  cachedTriggerPairsEnd = 0;
  /** Trigger pairs that retained a contact when one of their shapes was evicted. `Triggers` clears it. */
  readonly removedPairs = new IntList();
  /** Each object that has a shape in a moving group. */
  readonly #movingObjects = new IntList();
  readonly #shapes: Shapes<ShapeGroup>;
  readonly #broadPhase: BroadPhase;

  #cachedSolidPairsEnd = 0;
  #cacheEvictions = 0;
  #staticPairsEnd = 0;
  #staticVersion = -1;
  /** Changes whenever the cached pairs are rebuilt. */
  version = -1;

  constructor(shapes: Shapes<ShapeGroup>) {
    this.#shapes = shapes;
    this.#broadPhase = new BroadPhase(shapes, this.solidPairs, this.triggerPairs);
    this.motionBounds = new MotionBounds(shapes.objects);
  }

  /** Whether layers and masks allow any pair at all. */
  get canHavePairs(): boolean {
    const { staticSolids, staticTriggers, platforms, dynamics, movingTriggers } = this.#shapes;
    const layers =
      staticSolids.layers | staticTriggers.layers | platforms.layers | dynamics.layers | movingTriggers.layers;
    if ((staticTriggers.triggerMasks | movingTriggers.triggerMasks) & layers) return true;
    return dynamics.live > 1 && (dynamics.solidMasks & dynamics.layers) !== 0;
  }

  /** Updates the pairs and motion bounds. Call it once per tick, after integration. */
  beginTick(): void {
    if (!this.update()) this.motionBounds.accumulateMotion(this.#movingObjects, false);
    if (this.areSolidsStale) this.wakePairs(this.solidPairs);
    this.areSolidsStale = false;
  }

  /** Updates the pairs for the current positions. Returns whether the cached pairs were rebuilt. */
  update(): boolean {
    const shapes = this.#shapes;
    const { solidPairs, triggerPairs } = this;
    shapes.updateMovingGroups();
    shapes.staticSolids.updateAllShapes();
    shapes.staticTriggers.updateAllShapes();
    const isStale = this.#computeVersion() !== this.version;
    if (isStale) this.#rebuildCachedPairs();
    else {
      solidPairs.end = this.#cachedSolidPairsEnd;
      triggerPairs.end = this.cachedTriggerPairsEnd;
      this.#disableEvictedPairs();
    }
    if (this.#hasUncachedShapes()) {
      this.#broadPhase.findStaticPairs(true);
      this.#broadPhase.findMovingPairs(true);
    }
    return isStale;
  }

  #rebuildCachedPairs(): void {
    const { staticSolids, staticTriggers, groups } = this.#shapes;
    for (let group = 0; group < groups.length; group++) groups[group].refitAll();
    this.version = this.#computeVersion();
    this.#collectMovingObjects();
    this.motionBounds.accumulateMotion(this.#movingObjects, true);

    const areStaticPairsStale = staticSolids.version + staticTriggers.version !== this.#staticVersion;
    this.#staticVersion = staticSolids.version + staticTriggers.version;
    this.solidPairs.end = 0;
    this.triggerPairs.end = areStaticPairsStale ? 0 : this.#staticPairsEnd;
    this.#disableEvictedPairs();
    this.removedPairs.length = 0;
    if (areStaticPairsStale) this.#broadPhase.findStaticPairs(false);
    this.#staticPairsEnd = this.triggerPairs.end;
    this.#broadPhase.findMovingPairs(false);
    this.#cachedSolidPairsEnd = this.solidPairs.end;
    this.cachedTriggerPairsEnd = this.triggerPairs.end;
  }

  /** Puts each pair with an evicted shape to sleep permanently. */
  #disableEvictedPairs(): void {
    const { ints: shapes, cacheEvictions } = this.#shapes;
    if (this.#cacheEvictions === cacheEvictions) return;
    this.#cacheEvictions = cacheEvictions;
    for (let tableIndex = 0; tableIndex < 2; tableIndex++) {
      const { floats, ints, stride, end } = tableIndex === 0 ? this.solidPairs : this.triggerPairs;
      for (let pair = 0; pair < end; pair += stride) {
        if (shapes[2 * ints[2 * pair + SHAPES] + KIND] & shapes[2 * ints[2 * pair + SHAPES + 1] + KIND] & CACHED)
          continue;
        if (tableIndex === 1 && floats[pair + WAKE_DISTANCE] !== Infinity && ints[2 * pair + RETAINS_CONTACT] !== 0)
          this.removedPairs.push(pair);
        floats[pair + WAKE_DISTANCE] = Infinity;
      }
    }
  }

  wakePairs({ floats, stride, end }: Table): void {
    for (let pair = 0; pair < end; pair += stride)
      if (floats[pair + WAKE_DISTANCE] !== Infinity) floats[pair + WAKE_DISTANCE] = -1;
  }

  /** Writes the pairs that are not sleeping to `awakePairs`. */
  findAwakePairs({ floats, ints, stride, end }: Table): void {
    this.awakePairs.reserve(end / stride + 1);
    const { items } = this.awakePairs;
    const motionBounds = this.motionBounds.floats;
    let count = 0;
    for (let pair = 0; pair < end; pair += stride) {
      // Branchless: the outcome is unpredictable, so a branch would cost more than the rest of the loop.
      items[count] = pair;
      count += +(
        motionBounds[ints[2 * pair + SLOTS]] + motionBounds[ints[2 * pair + SLOTS + 1]] >=
        floats[pair + WAKE_DISTANCE]
      );
    }
    this.awakePairs.length = count;
  }

  #collectMovingObjects(): void {
    const shapes = this.#shapes;
    this.#movingObjects.length = 0;
    for (let group = FIRST_MOVING_GROUP; group < shapes.groups.length; group++) {
      const { items, length } = shapes.groups[group].members;
      for (let index = 0; index < length; index++) {
        const object = shapes.ints[2 * items[index] + OBJECT];
        if (shapes.getFirstShape(object) === items[index]) this.#movingObjects.push(object);
      }
    }
  }

  #computeVersion(): number {
    const { staticSolids, staticTriggers, platforms, dynamics, movingTriggers } = this.#shapes;
    return (
      staticSolids.version + staticTriggers.version + platforms.version + dynamics.version + movingTriggers.version
    );
  }

  #hasUncachedShapes(): boolean {
    const { groups } = this.#shapes;
    let count = 0;
    for (let group = 0; group < groups.length; group++) count += groups[group].uncached.members.length;
    return count > 0;
  }
}
