import {
  AABB_MAX,
  AABB_MIN,
  EPSILON,
  HALF_SIZE,
  OBJECT,
  OFFSET,
  PENETRATION_TOLERANCE,
  RADIUS,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { Obstacle } from './obstacle.ts';

/**
 * Computes the time of impact, as a position, of a box or circle that moves along one axis against an obstacle.
 *
 * Axial coordinates are multiplied by `direction`, so the same code handles all four directions and mirrored worlds
 * round identically. Inputs and results are fields because V8 boxes float arguments and return values.
 */
export class AxisSweepTest {
  axis = 0;
  direction = 1;
  /** The moving object's position, along the axis. */
  from = 0;
  /** The offset from `from` to the shape's leading face. */
  leadingOffset = 0;
  axialHalfSize = 0;
  /** The shape's centre and half size on the cross axis. */
  crossCentre = 0;
  crossHalfSize = 0;
  radius = 0;

  /** Result: the object's axial position at impact. */
  impactPosition = 0;
  /** Result: the surface's unit normal. The axial component opposes the motion, and is > 0. */
  axialNormal = 0;
  crossNormal = 0;

  // The rounded box under test.
  #face = 0;
  #low = 0;
  #high = 0;
  #cornerRadius = 0;

  loadShape(shapes: Shapes, shape: number): void {
    const { floats, ints, objects } = shapes;
    const { axis } = this;
    this.axialHalfSize = floats[shape + HALF_SIZE + axis];
    this.leadingOffset = this.axialHalfSize + this.direction * floats[shape + OFFSET + axis];
    this.crossCentre = objects.floats[ints[2 * shape + OBJECT] + 1 - axis] + floats[shape + OFFSET + 1 - axis];
    this.crossHalfSize = floats[shape + HALF_SIZE + 1 - axis];
    this.radius = floats[shape + RADIUS];
  }

  /** The number of `edge` indices to pass to `findImpact`. */
  countEdges({ corners }: Obstacle): number {
    return corners > 2 ? corners : 1;
  }

  /** Whether the shape hits `edge`, at any distance. An edge that it already penetrates is ignored. */
  findImpact(obstacle: Obstacle, edge: number): boolean {
    if (!(obstacle.corners === 0 ? this.#testBoxOrCircle(obstacle) : this.#testEdge(obstacle, edge))) return false;
    return (this.from - this.impactPosition) * this.axialNormal <= PENETRATION_TOLERANCE;
  }

  /** Whether the shape is already past a polygon edge that crosses its path. */
  isWithin(obstacle: Obstacle): boolean {
    const { impactPosition, axialNormal, crossNormal } = this;
    let isInside = false;
    for (let edge = 0; edge < obstacle.corners && !isInside; edge++) {
      isInside =
        this.#testEdge(obstacle, edge) && (this.from - this.impactPosition) * this.axialNormal > PENETRATION_TOLERANCE;
    }
    this.impactPosition = impactPosition;
    this.axialNormal = axialNormal;
    this.crossNormal = crossNormal;
    return isInside;
  }

  #testBoxOrCircle({ box, radius }: Obstacle): boolean {
    const { axis } = this;
    this.#face = this.direction > 0 ? box[AABB_MIN + axis] : -box[AABB_MAX + axis];
    this.#low = box[AABB_MIN + 1 - axis];
    this.#high = box[AABB_MAX + 1 - axis];
    this.#cornerRadius = radius;
    return this.#testRoundedBox();
  }

  #testRoundedBox(): boolean {
    const lowGap = this.#low - (this.crossCentre + this.crossHalfSize);
    const highGap = this.crossCentre - this.crossHalfSize - this.#high;
    const gap = lowGap > highGap ? lowGap : highGap;
    // Shapes that only touch on the cross axis slide past each other, so internal edges cause no ghost collisions.
    if (gap > -EPSILON) return false;
    this.impactPosition = this.#face - this.leadingOffset;
    this.axialNormal = 1;
    this.crossNormal = 0;

    const cornerRadius = this.radius + this.#cornerRadius;
    const cornerOffset = gap + cornerRadius;
    if (cornerOffset <= EPSILON) return true;
    if (this.from >= this.impactPosition + cornerRadius) return false;
    const depth = Math.sqrt(cornerRadius * cornerRadius - cornerOffset * cornerOffset);
    this.impactPosition += cornerRadius - depth;
    this.axialNormal = depth / cornerRadius;
    this.crossNormal = (lowGap > highGap ? -cornerOffset : cornerOffset) / cornerRadius;
    return true;
  }

  #testEdge({ points, corners }: Obstacle, edge: number): boolean {
    const { axis, direction, crossCentre, crossHalfSize, radius } = this;
    const next = edge + 1 === corners ? 0 : edge + 1;
    const isNearer = direction * points[2 * edge + axis] < direction * points[2 * next + axis];
    const near = 2 * (isNearer ? edge : next);
    const far = 2 * (isNearer ? next : edge);
    const nearAxial = direction * points[near + axis];
    const nearCross = points[near + 1 - axis];
    const run = direction * points[far + axis] - nearAxial;
    const rise = points[far + 1 - axis] - nearCross;
    this.#face = nearAxial;
    this.#low = Math.min(nearCross, nearCross + rise);
    this.#high = Math.max(nearCross, nearCross + rise);
    this.#cornerRadius = 0;
    if (run === 0 || rise === 0) return this.#testRoundedBox();
    if (this.#low >= crossCentre + crossHalfSize - EPSILON || this.#high <= crossCentre - crossHalfSize + EPSILON)
      return false;

    const length = Math.sqrt(run * run + rise * rise);
    const axialNormal = Math.abs(rise) / length;
    const towardsFar = rise > 0 ? 1 : -1;
    // The cross-axis offset of the contact point on the edge's infinite line, from the near vertex towards the far one.
    const contactOffset = towardsFar * (crossCentre - nearCross) - (crossHalfSize - radius + (radius * run) / length);
    if (contactOffset < -EPSILON || contactOffset > Math.abs(rise)) {
      const end = contactOffset < 0 ? near : far;
      this.#face = direction * points[end + axis];
      this.#low = this.#high = points[end + 1 - axis];
      return this.#testRoundedBox();
    }
    this.impactPosition =
      nearAxial + (contactOffset * run) / Math.abs(rise) - (this.leadingOffset - radius + radius * axialNormal);
    this.axialNormal = axialNormal;
    this.crossNormal = (towardsFar * run) / length;
    return true;
  }
}
