import type { IntList, Table } from '../../state/index.ts';
import { PREVIOUS_X, PREVIOUS_Y, SLOT_SHIFT } from '../../world/index.ts';
import { SLEEP_MARGIN } from '../broad-phase/motion-bounds.ts';
import type { PairCache } from '../broad-phase/pair-cache.ts';
import { GEOMETRY_ROWS, RETAINS_CONTACT, SHAPES, SLOTS, WAKE_DISTANCE } from '../broad-phase/pair-row.ts';
import type { NarrowPhase } from '../narrow-phase/narrow-phase.ts';
import type { SpatialQuery, Visitor } from '../queries/spatial-query.ts';
import { EPSILON, HALF_SIZE, IS_TRIGGER, KIND, MASK, NEXT, OFFSET, RADIUS, TRIGGER_TILE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { TRIGGER } from '../shapes/tile-map.ts';
import { type ContactEvents, createContactKey, TRIGGER_CONTACT } from './contact-events.ts';
import { SLEEPING, UNVISITED } from './contact-set.ts';

/** Detects the overlaps of each trigger at the end of a tick, and the shapes that crossed it during the tick. */
export class Triggers implements Visitor {
  readonly #shapes: Shapes;
  readonly #narrowPhase: NarrowPhase;
  readonly #spatialQuery: SpatialQuery;
  readonly #contacts: ContactEvents;
  #version = -1;
  #anySleeping = false;
  #shape = 0;
  #olderShape = 0;
  #newerShape = 0;

  constructor(shapes: Shapes, narrowPhase: NarrowPhase, spatialQuery: SpatialQuery, contacts: ContactEvents) {
    this.#shapes = shapes;
    this.#narrowPhase = narrowPhase;
    this.#spatialQuery = spatialQuery;
    this.#contacts = contacts;
  }

  /** Call it after a restore, which invalidates the contacts that sleeping pairs retain. */
  invalidate(): void {
    this.#version = -1;
  }

  /** Makes every pair test its contact again. */
  wakeAll(): void {
    if (!this.#anySleeping) return;
    const { visitStates, table } = this.#contacts.set;
    for (let row = 0; row < table.end; row++)
      if (visitStates.items[row] === SLEEPING) visitStates.items[row] = UNVISITED;
    this.#anySleeping = false;
    this.#version = -1;
  }

  detectShapeOverlaps(pairs: PairCache): void {
    const { triggerPairs, awakePairs, removedPairs, version } = pairs;
    const { floats, ints } = triggerPairs;
    if (version !== this.#version) {
      this.wakeAll();
      pairs.wakePairs(triggerPairs);
      for (let pair = 0; pair < triggerPairs.end; pair += triggerPairs.stride) ints[2 * pair + RETAINS_CONTACT] = 0;
    } else {
      for (let index = 0; index < removedPairs.length; index++)
        this.#markUnvisited(this.#findContact(ints, removedPairs.items[index]));
    }
    removedPairs.length = 0;
    this.#version = version;
    this.#anySleeping = true;
    pairs.findAwakePairs(triggerPairs);
    this.#computeOverlaps(triggerPairs, awakePairs, pairs.motionBounds.floats);
    for (let index = 0; index < awakePairs.length; index++) {
      const pair = awakePairs.items[index] >> 1;
      const isInside = (awakePairs.items[index] & 1) === 1;
      const maySleep = this.#syncContact(ints, pair, isInside, pair < pairs.cachedTriggerPairsEnd);
      ints[2 * pair + RETAINS_CONTACT] = maySleep && isInside ? 1 : 0;
      if (!maySleep) floats[pair + WAKE_DISTANCE] = -1;
    }
  }

  /**
   * Sets each awake pair's wake distance from its separation or penetration depth. Keeps in `awakePairs` only those
   * whose contact may have changed, each as twice its row, plus 1 if it overlaps. The loop makes no calls, which
   * doubles its speed.
   */
  #computeOverlaps(
    { floats: pairFloats, ints: pairInts }: Table,
    awakePairs: IntList,
    motionBounds: Float64Array,
  ): void {
    const { floats: shapes, objects } = this.#shapes;
    const { floats } = objects;
    const { items, length } = awakePairs;
    let changedCount = 0;
    for (let index = 0; index < length; index++) {
      const pair = items[index];
      const a = pairInts[2 * pair + GEOMETRY_ROWS];
      const b = pairInts[2 * pair + GEOMETRY_ROWS + 1];
      const first = pairInts[2 * pair + SLOTS] << SLOT_SHIFT;
      const second = pairInts[2 * pair + SLOTS + 1] << SLOT_SHIFT;
      const x = floats[second] - floats[first];
      const y = floats[second + 1] - floats[first + 1];
      const cornerRadius = shapes[a + RADIUS] + shapes[b + RADIUS];
      // The distance on each axis from the relative centre to the inner box of the shapes' Minkowski sum.
      const innerGapX =
        Math.abs(x + (shapes[b + OFFSET] - shapes[a + OFFSET])) -
        (shapes[a + HALF_SIZE] + shapes[b + HALF_SIZE]) +
        cornerRadius;
      const innerGapY =
        Math.abs(y + (shapes[b + OFFSET + 1] - shapes[a + OFFSET + 1])) -
        (shapes[a + HALF_SIZE + 1] + shapes[b + HALF_SIZE + 1]) +
        cornerRadius;
      const outsideX = Math.max(innerGapX, 0);
      const outsideY = Math.max(innerGapY, 0);
      const gap =
        Math.sqrt(outsideX * outsideX + outsideY * outsideY) +
        Math.min(Math.max(innerGapX, innerGapY), 0) -
        cornerRadius;
      const movedX = Math.abs(x - (floats[second + PREVIOUS_X] - floats[first + PREVIOUS_X]));
      const movedY = Math.abs(y - (floats[second + PREVIOUS_Y] - floats[first + PREVIOUS_Y]));
      const inside = +(gap <= -EPSILON);
      const mayHaveCrossed = +(gap < movedX + movedY) & ~inside;
      const motionBound = motionBounds[first >> SLOT_SHIFT] + motionBounds[second >> SLOT_SHIFT];
      pairFloats[pair + WAKE_DISTANCE] = motionBound + Math.abs(gap) - SLEEP_MARGIN;
      items[changedCount] = 2 * pair + inside;
      changedCount += (inside ^ pairInts[2 * pair + RETAINS_CONTACT]) | mayHaveCrossed;
    }
    awakePairs.length = changedCount;
  }

  /** Returns the pair's contact row, or -1, and stores its shapes in `#olderShape` and `#newerShape`. */
  #findContact(pairs: Int32Array, pair: number): number {
    const contacts = this.#contacts;
    const flip = +(this.#shapes.compare(pairs[2 * pair + SHAPES], pairs[2 * pair + SHAPES + 1]) > 0);
    this.#olderShape = pairs[2 * pair + SHAPES + flip];
    this.#newerShape = pairs[2 * pair + SHAPES + 1 - flip];
    return contacts.set.find(
      contacts.getShapeKey(this.#olderShape) | TRIGGER_CONTACT,
      contacts.getShapeKey(this.#newerShape),
    );
  }

  #markUnvisited(row: number): void {
    if (row >= 0) this.#contacts.set.visitStates.items[row] = UNVISITED;
  }

  /** Synchronises the contact with the pair's overlap. Returns whether the pair may sleep. */
  #syncContact(pairs: Int32Array, pair: number, isInside: boolean, isCached: boolean): boolean {
    const contacts = this.#contacts;
    const row = this.#findContact(pairs, pair);
    if (row >= 0 && (!isInside || (isCached && !contacts.hasTriggerStayHooks))) {
      contacts.set.visitStates.items[row] = isInside ? SLEEPING : UNVISITED;
      return true;
    }
    const narrowPhase = this.#narrowPhase;
    if (row < 0 && !narrowPhase.testSweptOverlap(this.#olderShape, this.#newerShape, EPSILON) && !isInside) return true;
    const first = contacts.getShapeKey(this.#olderShape) | TRIGGER_CONTACT;
    contacts.addCast(first, contacts.getShapeKey(this.#newerShape), narrowPhase.cast, false, !isInside, -1);
    // A hook that runs earlier may still cancel a new contact.
    return false;
  }

  /** Trigger tiles detect the solid shapes of dynamic bodies. */
  detectTileOverlaps(object: number): void {
    const shapes = this.#shapes;
    const { floats } = shapes.objects;
    const spatialQuery = this.#spatialQuery;
    for (let shape = shapes.getFirstShape(object); shape !== 0; shape = shapes.ints[2 * shape + NEXT]) {
      if (shapes.ints[2 * shape + KIND] & IS_TRIGGER) continue;
      this.#shape = shape;
      // Cast backwards, so that an overlap at the start of the cast is one at the end of the tick.
      spatialQuery.cast.loadShape(shapes, shape);
      spatialQuery.cast.dx = floats[object + PREVIOUS_X] - floats[object];
      spatialQuery.cast.dy = floats[object + PREVIOUS_Y] - floats[object + 1];
      spatialQuery.cast.depth = EPSILON;
      spatialQuery.roleMask = TRIGGER;
      spatialQuery.mask = shapes.ints[2 * shape + MASK];
      spatialQuery.ignored = 0;
      spatialQuery.runOverTiles(this);
    }
  }

  visit({ cast, obstacle }: SpatialQuery): void {
    const contacts = this.#contacts;
    const tileKey = createContactKey(obstacle.object, TRIGGER_TILE);
    contacts.addCast(
      contacts.getShapeKey(this.#shape) | TRIGGER_CONTACT,
      tileKey,
      cast,
      true,
      cast.timeOfImpact >= 0,
      obstacle.cell,
    );
  }
}
