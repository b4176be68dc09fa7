import { AABB_MAX, AABB_MIN, EPSILON, HALF_SIZE, OBJECT, OFFSET, RADIUS } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { Obstacle } from './obstacle.ts';

/** A separating-axis cast of a point, box or circle against an obstacle: overlap and time of impact. */
export class ShapeCast {
  x = 0;
  y = 0;
  halfWidth = 0;
  halfHeight = 0;
  radius = 0;
  dx = 0;
  dy = 0;
  /** The minimum penetration depth that counts as an intersection. */
  depth = 0;

  /** Results of `intersectsObstacle`: the fraction of the move, < 0 for an initial overlap, and the surface normal. */
  timeOfImpact = 0;
  normalX = 0;
  normalY = 0;

  coreX = 0;
  coreY = 0;

  #exitTime = 0;
  /** The separating axis under test, and the obstacle's extent along it. */
  #axisX = 0;
  #axisY = 0;
  #low = 0;
  #high = 0;

  loadShape(shapes: Shapes, shape: number): void {
    const { floats, ints, objects } = shapes;
    this.x = objects.floats[ints[2 * shape + OBJECT]] + floats[shape + OFFSET];
    this.y = objects.floats[ints[2 * shape + OBJECT] + 1] + floats[shape + OFFSET + 1];
    this.halfWidth = floats[shape + HALF_SIZE];
    this.halfHeight = floats[shape + HALF_SIZE + 1];
    this.radius = floats[shape + RADIUS];
    this.dx = this.dy = 0;
  }

  /** Whether the shape overlaps `obstacle` at the start, or hits it during the move. */
  intersectsObstacle(obstacle: Obstacle): boolean {
    const { box } = obstacle;
    this.timeOfImpact = -Infinity;
    this.#exitTime = Infinity;
    this.normalX = this.normalY = 0;
    for (let axis = 0; axis < 2; axis++) {
      this.#axisX = 1 - axis;
      this.#axisY = axis;
      const halfSize = axis === 0 ? this.halfWidth : this.halfHeight;
      this.#low = box[AABB_MIN + axis] - halfSize;
      this.#high = box[AABB_MAX + axis] + halfSize;
      if (!this.#clipToAxis()) return false;
    }
    if (obstacle.corners > 0) return this.#intersectsPolygon(obstacle);
    return (this.radius === 0 && obstacle.radius === 0) || this.#intersectsCorner(obstacle);
  }

  /** Intersects the overlap interval with that of the current axis. Returns whether any of it lies within the move. */
  #clipToAxis(): boolean {
    const start = this.x * this.#axisX + this.y * this.#axisY;
    const speed = this.dx * this.#axisX + this.dy * this.#axisY;
    if (Math.abs(speed) < EPSILON * EPSILON) {
      const depth = Math.max(this.depth, EPSILON);
      return start > this.#low + depth && start < this.#high - depth;
    }
    const entryTime = ((speed > 0 ? this.#low + this.depth : this.#high - this.depth) - start) / speed;
    const exitTime = ((speed > 0 ? this.#high - this.depth : this.#low + this.depth) - start) / speed;
    if (entryTime > this.timeOfImpact) {
      this.timeOfImpact = entryTime;
      this.normalX = (speed > 0 ? -this.#axisX : this.#axisX) + 0;
      this.normalY = (speed > 0 ? -this.#axisY : this.#axisY) + 0;
    }
    if (exitTime < this.#exitTime) this.#exitTime = exitTime;
    return this.timeOfImpact <= this.#exitTime && this.timeOfImpact <= 1 && this.#exitTime > 0;
  }

  /**
   * The Minkowski sum of the two shapes is a rounded box. Sets `coreX` and `coreY` to the point of its inner box that
   * is nearest the cast at the time of impact, and returns whether that is a corner. It measures from the centre, so
   * that mirrored boxes round identically.
   */
  findCorner({ box, radius }: Obstacle): boolean {
    const time = Math.max(this.timeOfImpact, 0);
    const x = this.x + this.dx * time;
    const y = this.y + this.dy * time;
    const centreX = (box[AABB_MIN] + box[AABB_MAX]) / 2;
    const centreY = (box[AABB_MIN + 1] + box[AABB_MAX + 1]) / 2;
    const halfX = Math.max(0, (box[AABB_MAX] - box[AABB_MIN]) / 2 + (this.halfWidth - (this.radius + radius)));
    const halfY = Math.max(0, (box[AABB_MAX + 1] - box[AABB_MIN + 1]) / 2 + (this.halfHeight - (this.radius + radius)));
    this.coreX = Math.max(centreX - halfX, Math.min(centreX + halfX, x));
    this.coreY = Math.max(centreY - halfY, Math.min(centreY + halfY, y));
    return this.coreX !== x && this.coreY !== y;
  }

  /** Requires that the AABBs intersect. In a corner region, tests against the corner's circle. */
  #intersectsCorner(obstacle: Obstacle): boolean {
    if (!this.findCorner(obstacle)) return true;
    const cornerRadius = this.radius + obstacle.radius;
    const fromX = this.x - this.coreX;
    const fromY = this.y - this.coreY;
    const contactRadius = cornerRadius - this.depth;
    const squaredDistanceExcess = fromX * fromX + fromY * fromY - contactRadius * contactRadius;
    if (squaredDistanceExcess < 0) return true;
    const speedSquared = this.dx * this.dx + this.dy * this.dy;
    const approach = -(fromX * this.dx + fromY * this.dy);
    const discriminant = approach * approach - speedSquared * squaredDistanceExcess;
    if (approach <= 0 || discriminant <= 0) return false;
    this.timeOfImpact = (approach - Math.sqrt(discriminant)) / speedSquared;
    this.normalX = (fromX + this.dx * this.timeOfImpact) / contactRadius;
    this.normalY = (fromY + this.dy * this.timeOfImpact) / contactRadius;
    return this.timeOfImpact <= 1;
  }

  /** Separating axes: each edge normal and, for a circle, the direction from its end position to each vertex. */
  #intersectsPolygon(obstacle: Obstacle): boolean {
    const { points, corners } = obstacle;
    for (let corner = 0; corner < corners; corner++) {
      const next = corner + 1 === corners ? 0 : corner + 1;
      this.#axisX = points[2 * next + 1] - points[2 * corner + 1];
      this.#axisY = points[2 * corner] - points[2 * next];
      if (!this.#clipToPolygonAxis(obstacle)) return false;
      if (this.radius === 0) continue;
      this.#axisX = points[2 * corner] - this.x - this.dx;
      this.#axisY = points[2 * corner + 1] - this.y - this.dy;
      if (!this.#clipToPolygonAxis(obstacle)) return false;
    }
    return true;
  }

  #clipToPolygonAxis({ points, corners }: Obstacle): boolean {
    const length = Math.sqrt(this.#axisX * this.#axisX + this.#axisY * this.#axisY);
    if (length === 0) return true;
    const axisX = (this.#axisX /= length);
    const axisY = (this.#axisY /= length);
    const halfSize = this.radius || this.halfWidth * Math.abs(axisX) + this.halfHeight * Math.abs(axisY);
    this.#low = Infinity;
    this.#high = -Infinity;
    for (let corner = 0; corner < corners; corner++) {
      const projection = points[2 * corner] * axisX + points[2 * corner + 1] * axisY;
      this.#low = Math.min(this.#low, projection - halfSize);
      this.#high = Math.max(this.#high, projection + halfSize);
    }
    return this.#clipToAxis();
  }
}
