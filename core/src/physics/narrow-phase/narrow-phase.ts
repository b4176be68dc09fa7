import { IntList } from '../../state/index.ts';
import { PREVIOUS_X, PREVIOUS_Y, SLOT_SHIFT } from '../../world/index.ts';
import { SLEEP_MARGIN } from '../broad-phase/motion-bounds.ts';
import type { PairCache } from '../broad-phase/pair-cache.ts';
import {
  CONTACT_AXIS,
  DEPTH,
  GEOMETRY_ROWS,
  INITIAL_OVERLAP,
  LOW_SIDE,
  SHAPES,
  SLOTS,
  WAKE_DISTANCE,
} from '../broad-phase/pair-row.ts';
import { getContactMargin, MAX_CONTACT_MARGIN } from '../shapes/contact-margin.ts';
import { EPSILON, HALF_SIZE, OBJECT, OFFSET, PENETRATION_TOLERANCE, RADIUS } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { TileMap } from '../shapes/tile-map.ts';
import { Obstacle } from './obstacle.ts';
import { ShapeCast } from './shape-cast.ts';

/** Values of CONTACT_AXIS, besides the axes 0 and 1. */
export const SEPARATED = -1;
export const OBLIQUE = 2;

/** Computes the contact normal and penetration depth of a pair from its previous and current positions. */
export class NarrowPhase {
  /** From the first shape towards the second. */
  normalX = 0;
  normalY = 0;
  /** The penetration depth along the normal. A gap is negative. */
  depth = 0;
  /** The result of `testSweptOverlap`. */
  readonly cast = new ShapeCast();
  readonly #shapes: Shapes;
  readonly #pairs: PairCache;
  readonly #singlePair = new IntList();
  readonly #fastPairs = new IntList();
  readonly #obstacle: Obstacle;

  constructor(shapes: Shapes, tiles: TileMap, pairs: PairCache) {
    this.#pairs = pairs;
    this.#shapes = shapes;
    this.#obstacle = new Obstacle(shapes, tiles);
  }

  /** Whether `a`, moving relative to `b`, penetrated it by more than `depth` at any time in this tick. */
  testSweptOverlap(a: number, b: number, depth: number): boolean {
    const { ints, objects } = this.#shapes;
    const { floats } = objects;
    const first = ints[2 * a + OBJECT];
    const second = ints[2 * b + OBJECT];
    const cast = this.cast;
    cast.loadShape(this.#shapes, a);
    cast.depth = depth;
    cast.dx = floats[first] - floats[first + PREVIOUS_X] - (floats[second] - floats[second + PREVIOUS_X]);
    cast.dy = floats[first + 1] - floats[first + PREVIOUS_Y] - (floats[second + 1] - floats[second + PREVIOUS_Y]);
    cast.x -= cast.dx;
    cast.y -= cast.dy;
    this.#obstacle.loadShape(b);
    return cast.intersectsObstacle(this.#obstacle);
  }

  /** Computes the contact of one solid pair into `normalX`, `normalY` and `depth`. Returns its CONTACT_AXIS. */
  computeContact(pair: number): number {
    const { ints, floats } = this.#pairs.solidPairs;
    this.#singlePair.length = 0;
    this.#singlePair.push(pair);
    this.computeContacts(this.#singlePair);
    const contactAxis = ints[2 * pair + CONTACT_AXIS];
    this.depth = floats[pair + DEPTH];
    if (contactAxis !== 0 && contactAxis !== 1) return contactAxis;
    const direction = 1 - 2 * ints[2 * pair + LOW_SIDE];
    this.normalX = contactAxis === 0 ? direction : 0;
    this.normalY = contactAxis === 1 ? direction : 0;
    return contactAxis;
  }

  /** Writes the contact and the wake distance of each solid pair to its row. */
  computeContacts(pairs: IntList): void {
    const fastPairs = this.#fastPairs;
    fastPairs.reserve(pairs.length + 1);
    this.#computeDiscreteContacts(pairs, fastPairs);
    for (let index = 0; index < fastPairs.length; index++) this.#computeSweptContact(fastPairs.items[index]);
  }

  /** Branchless, because the contact axis is unpredictable, and free of calls. Each of the two doubles its speed. */
  #computeDiscreteContacts({ items, length }: IntList, fastPairs: IntList): void {
    const { floats: shapes, objects } = this.#shapes;
    const { floats } = objects;
    const { floats: pairFloats, ints: pairInts } = this.#pairs.solidPairs;
    const motionBounds = this.#pairs.motionBounds.floats;
    let fastCount = 0;
    for (let index = 0; index < length; index++) {
      const pair = items[index];
      const a = pairInts[2 * pair + GEOMETRY_ROWS];
      const b = pairInts[2 * pair + GEOMETRY_ROWS + 1];
      const first = pairInts[2 * pair + SLOTS] << SLOT_SHIFT;
      const second = pairInts[2 * pair + SLOTS + 1] << SLOT_SHIFT;
      const offsetX = shapes[b + OFFSET] - shapes[a + OFFSET];
      const offsetY = shapes[b + OFFSET + 1] - shapes[a + OFFSET + 1];
      const x = floats[second] - floats[first] + offsetX;
      const y = floats[second + 1] - floats[first + 1] + offsetY;
      const startX = floats[second + PREVIOUS_X] - floats[first + PREVIOUS_X] + offsetX;
      const startY = floats[second + PREVIOUS_Y] - floats[first + PREVIOUS_Y] + offsetY;
      const width = shapes[a + HALF_SIZE] + shapes[b + HALF_SIZE];
      const height = shapes[a + HALF_SIZE + 1] + shapes[b + HALF_SIZE + 1];
      const contactMargin = getContactMargin(shapes, a) + getContactMargin(shapes, b);
      const cornerRadius = shapes[a + RADIUS] + shapes[b + RADIUS];
      const gapX = Math.abs(x) - width;
      const gapY = Math.abs(y) - height;
      const gap = Math.max(gapX, gapY);
      const movedX = Math.abs(x - startX);
      const movedY = Math.abs(y - startY);
      const startGapX = Math.abs(startX) - width;
      const startGapY = Math.abs(startY) - height;

      const isNear = +(Math.max(gapX - movedX, gapY - movedY) <= 2 * MAX_CONTACT_MARGIN);
      const overlaps = +(gap <= -EPSILON);
      const hadInitialOverlap = +(Math.max(startGapX, startGapY) < -PENETRATION_TOLERANCE);
      const isInContact = isNear & (overlaps | (+(Math.min(gapX, gapY) <= -EPSILON) & +(gap <= contactMargin)));
      // A new contact resolves on its entry axis. If both axes had a gap, the smaller is a surface being slid along.
      const isNewContact = overlaps & ~hadInitialOverlap & +(cornerRadius === 0);
      const enteredVertically =
        +(startGapY >= -PENETRATION_TOLERANCE) &
        (+(startGapX < -PENETRATION_TOLERANCE) | +(startGapY <= startGapX + EPSILON));
      let isVertical = (isNewContact & enteredVertically) | (~isNewContact & +(gapY >= gapX));
      // Coincident shapes have no preferred axis, and horizontal suits both side-view and top-down games.
      if (x === 0 && y === 0 && gapX === gapY) isVertical = 0;

      const motionBound = motionBounds[first >> SLOT_SHIFT] + motionBounds[second >> SLOT_SHIFT];
      // A later correction in this tick changes the swept path, which may pass much closer than its end point.
      pairFloats[pair + WAKE_DISTANCE] =
        motionBound + gap - Math.max(2 * MAX_CONTACT_MARGIN, movedX, movedY) - SLEEP_MARGIN;
      pairFloats[pair + DEPTH] = -(isVertical * gapY + (1 - isVertical) * gapX);
      pairInts[2 * pair + CONTACT_AXIS] = isInContact * (isVertical - SEPARATED) + SEPARATED;
      pairInts[2 * pair + LOW_SIDE] = (isVertical & +(y < 0)) | (~isVertical & +(x < 0));
      pairInts[2 * pair + INITIAL_OVERLAP] = hadInitialOverlap;
      fastPairs.items[fastCount] = pair;
      fastCount += isNear & (+(4 * movedX > width) | +(4 * movedY > height));

      if (cornerRadius === 0 || !isNear || gapX + cornerRadius <= EPSILON || gapY + cornerRadius <= EPSILON) continue;
      const cornerGapX = gapX + cornerRadius;
      const cornerGapY = gapY + cornerRadius;
      const distance = Math.sqrt(cornerGapX * cornerGapX + cornerGapY * cornerGapY);
      this.normalX = (x < 0 ? -cornerGapX : cornerGapX) / distance;
      this.normalY = (y < 0 ? -cornerGapY : cornerGapY) / distance;
      pairFloats[pair + DEPTH] = cornerRadius - distance;
      pairInts[2 * pair + CONTACT_AXIS] = cornerRadius - distance < -EPSILON ? SEPARATED : OBLIQUE;
    }
    fastPairs.length = fastCount;
  }

  /** A fast pair may have tunnelled, so its depth is all of the relative motion after the time of impact. */
  #computeSweptContact(pair: number): void {
    const { floats, ints } = this.#pairs.solidPairs;
    const cast = this.cast;
    if (!this.testSweptOverlap(ints[2 * pair + SHAPES], ints[2 * pair + SHAPES + 1], 0)) return;
    const approachDistance = -(cast.dx * cast.normalX + cast.dy * cast.normalY);
    if (!(cast.timeOfImpact * approachDistance > -PENETRATION_TOLERANCE)) return;
    this.normalX = -cast.normalX + 0;
    this.normalY = -cast.normalY + 0;
    floats[pair + DEPTH] = (1 - cast.timeOfImpact) * (cast.dx * this.normalX + cast.dy * this.normalY);
    ints[2 * pair + CONTACT_AXIS] = this.normalY === 0 ? 0 : this.normalX === 0 ? 1 : OBLIQUE;
    ints[2 * pair + LOW_SIDE] = this.normalX + this.normalY < 0 ? 1 : 0;
  }
}
