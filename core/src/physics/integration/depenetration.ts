import { FLAGS, MAY_PENETRATE, PREVIOUS_X, PREVIOUS_Y, TELEPORTED, WEDGED, Y } from '../../world/index.ts';
import { AxisSweepTest } from '../narrow-phase/axis-sweep-test.ts';
import type { SolidOverlap } from '../queries/solid-overlap.ts';
import type { SpatialQuery, Visitor } from '../queries/spatial-query.ts';
import { GROUND, HALF_SIZE, IS_DYNAMIC, KIND, NEXT, PENETRATION_TOLERANCE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { SOLID } from '../shapes/tile-map.ts';
import type { BodyMover } from './body-mover.ts';

// A body that needs a longer translation than this is not moved.
const MAX_TRANSLATION = 4096;
const MAX_OBSTACLES = 256;

/**
 * Moves a body out of the solids that it overlaps, by the minimum translation to a free position. Unless its centre
 * starts inside a static solid, the centre crosses none. A body with no such exit is WEDGED, and retries on each tick.
 */
export class Depenetration implements Visitor {
  readonly #shapes: Shapes;
  readonly #overlap: SolidOverlap;
  readonly #mover: BodyMover;
  readonly #axisTest = new AxisSweepTest();
  /** The body's largest solid shape, which defines its centre and size. */
  #mainShape = 0;
  #isCentreInSolid = false;
  #hasOverlap = false;
  /** The positions, in the current direction, that clear all overlapping obstacles, and the nearest one. */
  #exitPosition = 0;
  #nearestExitPosition = 0;
  /** The translation along the normal of a circle or rounded corner, or zero. */
  readonly #radialTranslation = new Float64Array(2);
  readonly #startPosition = new Float64Array(2);
  readonly #bestPosition = new Float64Array(2);
  #bestDistance = 0;

  constructor(shapes: Shapes, overlap: SolidOverlap, mover: BodyMover) {
    this.#shapes = shapes;
    this.#overlap = overlap;
    this.#mover = mover;
  }

  /** Depenetrates the selected body. One that `wasReshaped` stays on its one-way, and moves at most its own size. */
  depenetrate(wasReshaped: boolean): void {
    const { object } = this.#mover;
    const { floats, ints } = this.#shapes.objects;
    ints[2 * object + FLAGS] &= ~WEDGED;
    this.#mainShape = this.#findMainShape();
    if (this.#mainShape === 0) return;
    if (wasReshaped) this.#liftOntoOneWay();
    this.#radialTranslation[0] = this.#radialTranslation[1] = 0;
    if (!this.#visitOverlaps()) return;

    const hasExit = this.#findExit(wasReshaped);
    for (let axis = 0; axis < 2; axis++) {
      floats[object + axis] = this.#bestPosition[axis];
      if (ints[2 * object + FLAGS] & TELEPORTED) floats[object + PREVIOUS_X + axis] = this.#bestPosition[axis];
    }
    if (!hasExit && !this.#isCentreInSolid && this.#overlap.isInsideStaticSolid(object))
      ints[2 * object + FLAGS] |= WEDGED | MAY_PENETRATE;
  }

  #findMainShape(): number {
    const { floats, ints } = this.#shapes;
    let mainShape = 0;
    let maxArea = 0;
    for (let shape = this.#shapes.getFirstShape(this.#mover.object); shape !== 0; shape = ints[2 * shape + NEXT]) {
      const area = floats[shape + HALF_SIZE] * floats[shape + HALF_SIZE + 1];
      if (!(ints[2 * shape + KIND] & IS_DYNAMIC) || area < maxArea) continue;
      mainShape = shape;
      maxArea = area;
    }
    return mainShape;
  }

  /** Sweeps ignore an overlapped one-way solid, so a body that grew downwards would fall through its ground. */
  #liftOntoOneWay(): void {
    const { sweep, object, body } = this.#mover;
    const { floats } = this.#shapes.objects;
    const ground = this.#shapes.bodies.ints[2 * body + GROUND];
    sweep.setMotion(1, 1, 0);
    if (ground === 0 || sweep.run(object)) return;
    const y = floats[object + Y];
    const lastMove = y - floats[object + PREVIOUS_Y];
    const previousY = floats[object + PREVIOUS_Y];
    let liftedY = y;
    // Its ground is the lowest surface between its centre and its feet.
    for (let top = y - this.#shapes.floats[this.#mainShape + HALF_SIZE + 1]; top < y; top = sweep.end + 1) {
      floats[object + Y] = top;
      floats[object + PREVIOUS_Y] = top - lastMove;
      sweep.setMotion(1, 1, y - top);
      if (!sweep.run(object)) break;
      if (sweep.oneWay && sweep.object === ground) liftedY = sweep.end;
    }
    floats[object + Y] = liftedY;
    floats[object + PREVIOUS_Y] = previousY + (liftedY - y);
  }

  /** Writes the nearest free position, or else the start, to `#bestPosition`. Returns whether there is one. */
  #findExit(wasReshaped: boolean): boolean {
    const { object } = this.#mover;
    const { floats } = this.#shapes.objects;
    const shape = this.#mainShape;
    const radialTranslation = this.#radialTranslation;
    const size = 2 * Math.max(this.#shapes.floats[shape + HALF_SIZE], this.#shapes.floats[shape + HALF_SIZE + 1]);
    const isLocal = wasReshaped && !this.#overlap.isCentreInsideSolid(object, shape, false);
    const maxDistance = (this.#bestDistance = isLocal ? size + 2 * PENETRATION_TOLERANCE : MAX_TRANSLATION);
    this.#isCentreInSolid = this.#overlap.isCentreInsideSolid(object, shape, true);
    for (let axis = 0; axis < 2; axis++) {
      this.#startPosition[axis] = this.#bestPosition[axis] = floats[object + axis];
      floats[object + axis] += radialTranslation[axis];
    }
    if ((radialTranslation[0] !== 0 || radialTranslation[1] !== 0) && !this.#overlap.isInsideSolid(object))
      this.#keepIfShorter();
    // The first direction wins a tie, so up is first.
    this.#tryDirection(1, -1, this.#startPosition[1]);
    this.#tryDirection(0, -1, this.#startPosition[1]);
    this.#tryDirection(0, 1, this.#startPosition[1]);
    this.#tryDirection(1, 1, this.#startPosition[1]);
    if (!this.#isCentreInSolid && this.#bestDistance > size) {
      this.#tryCorner(-1, size);
      this.#tryCorner(1, size);
    }
    return this.#bestDistance < maxDistance;
  }

  #tryDirection(axis: number, direction: number, startY: number): void {
    const { floats } = this.#shapes.objects;
    const { object } = this.#mover;
    floats[object] = this.#startPosition[0];
    floats[object + 1] = startY;
    for (let count = 0; count < MAX_OBSTACLES; count++) {
      if (!this.#computeExits(axis, direction)) return this.#keepIfShorter();
      floats[object + axis] = -direction * this.#exitPosition + 0;
      if (!(Math.abs(floats[object + axis] - this.#startPosition[axis]) < this.#bestDistance)) return;
    }
  }

  /** A concave corner has no exit on one axis, so this clears obstacles on y one at a time, trying x after each. */
  #tryCorner(direction: number, maxDistance: number): void {
    const { floats } = this.#shapes.objects;
    const { object } = this.#mover;
    let y = this.#startPosition[1];
    for (let count = 0; count < MAX_OBSTACLES; count++) {
      floats[object] = this.#startPosition[0];
      floats[object + 1] = y;
      if (!this.#computeExits(1, direction)) return;
      y = -direction * this.#nearestExitPosition + 0;
      if (!(Math.abs(y - this.#startPosition[1]) <= maxDistance)) return;
      this.#tryDirection(0, -1, y);
      this.#tryDirection(0, 1, y);
    }
  }

  /** Returns whether the body overlaps anything. The exit from an obstacle is where a sweep from its far side stops. */
  #computeExits(axis: number, direction: number): boolean {
    this.#axisTest.axis = axis;
    this.#axisTest.direction = -direction;
    this.#axisTest.from = -Infinity;
    this.#exitPosition = Infinity;
    this.#nearestExitPosition = -Infinity;
    return this.#visitOverlaps();
  }

  #visitOverlaps(): boolean {
    this.#hasOverlap = false;
    this.#overlap.visitShapes(this.#mover.object, SOLID, this);
    return this.#hasOverlap;
  }

  #keepIfShorter(): void {
    const { floats } = this.#shapes.objects;
    const { object } = this.#mover;
    const dx = floats[object] - this.#startPosition[0];
    const dy = floats[object + 1] - this.#startPosition[1];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance >= this.#bestDistance - PENETRATION_TOLERANCE) return;
    if (!this.#isCentreInSolid && this.#overlap.hasCentreCrossedSolid(object, this.#mainShape, this.#startPosition))
      return;
    this.#bestDistance = distance;
    this.#bestPosition[0] = floats[object];
    this.#bestPosition[1] = floats[object + 1];
  }

  visit({ cast, obstacle }: SpatialQuery): void {
    const axisTest = this.#axisTest;
    this.#hasOverlap = true;
    axisTest.loadShape(this.#shapes, this.#overlap.shape);
    let exit = Infinity;
    for (let edge = 0; edge < axisTest.countEdges(obstacle); edge++) {
      if (axisTest.findImpact(obstacle, edge)) exit = Math.min(exit, axisTest.impactPosition);
    }
    this.#exitPosition = Math.min(this.#exitPosition, exit);
    if (exit < Infinity) this.#nearestExitPosition = Math.max(this.#nearestExitPosition, exit);

    const cornerRadius = cast.radius + obstacle.radius;
    if (obstacle.corners > 0 || cornerRadius === 0 || !cast.findCorner(obstacle)) return;
    const fromCornerX = cast.x - cast.coreX;
    const fromCornerY = cast.y - cast.coreY;
    const scale = cornerRadius / Math.sqrt(fromCornerX * fromCornerX + fromCornerY * fromCornerY) - 1;
    this.#radialTranslation[0] = fromCornerX * scale;
    this.#radialTranslation[1] = fromCornerY * scale;
  }
}
