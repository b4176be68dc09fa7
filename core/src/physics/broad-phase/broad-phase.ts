import { IntList, type Table } from '../../state/index.ts';
import { SLOT_SHIFT } from '../../world/index.ts';
import {
  CACHED,
  HAS_TRIGGER_HOOK,
  IS_DYNAMIC,
  IS_SEGMENT,
  IS_TRIGGER,
  KIND,
  LAYER,
  LIVE,
  MASK,
  OBJECT,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { GEOMETRY_ROWS, RETAINS_CONTACT, SHAPES, SLOTS, WAKE_DISTANCE } from './pair-row.ts';
import type { ShapeGroup } from './shape-group.ts';
import type { SpatialHash } from './spatial-hash.ts';

/** Adds a pair row for every two shapes whose AABBs overlap and whose layers and masks match. */
export class BroadPhase {
  readonly #shapes: Shapes<ShapeGroup>;
  readonly #solidPairs: Table;
  readonly #triggerPairs: Table;
  readonly #candidates = new IntList();
  readonly #aabb = new Float64Array(4);

  constructor(shapes: Shapes<ShapeGroup>, solidPairs: Table, triggerPairs: Table) {
    this.#shapes = shapes;
    this.#solidPairs = solidPairs;
    this.#triggerPairs = triggerPairs;
  }

  /** Adds the pairs of two static shapes: those with an uncached shape if `uncached`, or else those of two cached ones. */
  findStaticPairs(uncached: boolean): void {
    const { staticSolids, staticTriggers } = this.#shapes;
    this.#findGroupPairs(staticTriggers, staticTriggers, uncached);
    this.#findGroupPairs(staticTriggers, staticSolids, uncached);
  }

  /** As `findStaticPairs`, for the pairs that have a moving shape. */
  findMovingPairs(uncached: boolean): void {
    const { staticTriggers, platforms, dynamics, movingTriggers, groups } = this.#shapes;
    this.#findGroupPairs(platforms, staticTriggers, uncached);
    this.#findGroupPairs(dynamics, staticTriggers, uncached);
    this.#findGroupPairs(dynamics, dynamics, uncached);
    for (let group = 0; group < groups.length; group++) this.#findGroupPairs(movingTriggers, groups[group], uncached);
  }

  #findGroupPairs(first: ShapeGroup, second: ShapeGroup, uncached: boolean): void {
    const triggerMatches = (first.triggerMasks & second.layers) | (second.triggerMasks & first.layers);
    if (!triggerMatches && !(first === second && first.solidMasks & first.layers)) return;
    if (!uncached) return this.#findHashPairs(first.cached, CACHED, second.cached, CACHED);
    this.#findHashPairs(first.uncached, LIVE, second.uncached, LIVE);
    this.#findHashPairs(first.uncached, LIVE, second.cached, CACHED);
    if (first !== second) this.#findHashPairs(first.cached, CACHED, second.uncached, LIVE);
  }

  /** `firstBit` and `secondBit` are the KIND bits that mark the valid entries of each hash. */
  #findHashPairs(first: SpatialHash, firstBit: number, second: SpatialHash, secondBit: number): void {
    if (first.members.length > second.members.length) return this.#findHashPairs(second, secondBit, first, firstBit);
    const { bounds, ints } = this.#shapes;
    const candidates = this.#candidates;
    for (let index = 0; index < first.members.length; index++) {
      const shape = first.members.items[index];
      if (!(ints[2 * shape + KIND] & firstBit)) continue;
      for (let side = 0; side < 4; side++) this.#aabb[side] = bounds[(shape >> 1) + side];
      candidates.length = 0;
      if (first === second) second.queryUniquePairs(this.#aabb, shape, candidates);
      else second.query(this.#aabb, candidates);
      for (let other = 0; other < candidates.length; other++)
        if (ints[2 * candidates.items[other] + KIND] & secondBit)
          this.#addPairIfCompatible(shape, candidates.items[other]);
    }
  }

  #addPairIfCompatible(a: number, b: number): void {
    const { ints, objects, geometryRows } = this.#shapes;
    const objectA = ints[2 * a + OBJECT];
    const objectB = ints[2 * b + OBJECT];
    if (objectA === objectB) return;
    const kindA = ints[2 * a + KIND];
    const kindB = ints[2 * b + KIND];
    const aMatchesB = (ints[2 * a + MASK] & ints[2 * b + LAYER]) !== 0;
    const bMatchesA = (ints[2 * b + MASK] & ints[2 * a + LAYER]) !== 0;
    let pairs = this.#solidPairs;
    if (kindA & kindB & IS_DYNAMIC) {
      if (!aMatchesB || !bMatchesA) return;
    } else {
      if (!((kindA & IS_TRIGGER && aMatchesB) || (kindB & IS_TRIGGER && bMatchesA))) return;
      if (!((kindA | kindB) & HAS_TRIGGER_HOOK) || (kindA | kindB) & IS_SEGMENT) return;
      pairs = this.#triggerPairs;
    }
    // A solid pair lists its older object first.
    const swap = pairs === this.#triggerPairs ? 0 : +(objects.compare(objectA, objectB) > 0);
    const pair = pairs.extend();
    const first = 2 * pair + swap;
    const second = 2 * pair + 1 - swap;
    const pairInts = pairs.ints;
    pairInts[first + SHAPES] = a;
    pairInts[second + SHAPES] = b;
    pairInts[first + SLOTS] = objectA >> SLOT_SHIFT;
    pairInts[second + SLOTS] = objectB >> SLOT_SHIFT;
    pairInts[first + GEOMETRY_ROWS] = geometryRows.items[a >> 3];
    pairInts[second + GEOMETRY_ROWS] = geometryRows.items[b >> 3];
    pairInts[2 * pair + RETAINS_CONTACT] = 0;
    pairs.floats[pair + WAKE_DISTANCE] = -1;
  }
}
