import { cos, DT } from '../../math/index.ts';
import { type ComponentStore, ID, type ObjectTable, PREVIOUS_X } from '../../world/index.ts';
import type { Sweep } from '../queries/sweep.ts';
import {
  BOUNCE,
  CEILING,
  DROP_TICKS,
  DYNAMIC,
  EPSILON,
  GRAVITY,
  GROUND,
  GROUNDED,
  KINEMATIC,
  MAX_SLOPE,
  NORMAL,
  SLIP,
  TYPE,
  VELOCITY,
  WALKS,
  WALL,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';

// A slope is climbed in steps of at most this height, so a body cannot skip over a taller obstacle.
const SLOPE_STEP_HEIGHT = 2;
const MAX_SLOPE_STEPS = 4096;
// Exceeds any real stack, and ends the traversal if ground references ever form a cycle.
const MAX_STACK_HEIGHT = 1024;

/**
 * Collide and slide for one body against terrain. Every move, on slopes too, is a series of axis sweeps, so no code
 * path can end inside a solid or tunnel through one.
 */
export class BodyMover {
  /** The row offsets of the selected object and of its Body. */
  object = 0;
  body = 0;
  /** Whether the selected body has side-view movement: it stands on floors and climbs slopes. */
  walks = false;
  /** The sign of the selected body's gravity on the y axis. */
  down = 1;
  readonly sweep: Sweep;
  readonly #shapes: Shapes;
  readonly #objects: ObjectTable;
  readonly #bodies: ComponentStore;
  /** The signed length of the current move, in a field because V8 boxes float arguments. */
  #distance = 0;
  /** The selected body's ground when it was selected, since a move clears its contacts. */
  #ground = 0;
  /** For a body with restitution, the platform that its velocity is relative to, or 0. */
  #carrier = 0;
  /** The last `maxSlope` used, and its cached cosine. */
  #limitDegrees = -1;
  #limitCosine = 0;

  constructor(shapes: Shapes, sweep: Sweep) {
    this.#shapes = shapes;
    this.#objects = shapes.objects;
    this.#bodies = shapes.bodies;
    this.sweep = sweep;
  }

  selectBody(object: number, body: number): void {
    const { ints } = this.#bodies;
    this.object = object;
    this.body = body;
    this.walks = this.isWalker(body);
    this.down = this.#shapes.getDown(body);
    this.sweep.ignoresOneWay = ints[2 * body + DROP_TICKS] > 0;
    this.sweep.ignored = 0;
    this.#ground = ints[2 * body + GROUND];
    this.#carrier = this.walks && this.#bodies.floats[body + BOUNCE] > 0 ? this.findCarrier() : 0;
  }

  /** The non-dynamic object at the bottom of the stack that the selected body stands on, or 0. */
  findCarrier(): number {
    const { floats, ints } = this.#bodies;
    let { body } = this;
    for (let height = 0; height < MAX_STACK_HEIGHT && floats[body + VELOCITY + 1] * this.down >= 0; height++) {
      const ground = this.#objects.resolve(ints[2 * body + GROUND], ints[2 * body + GROUND + 1]);
      if (!ground) return 0;
      if (!this.#isDynamic(ground.rowOffset)) return ground.rowOffset;
      body = this.#bodies.getRowOffset(ground.rowOffset);
    }
    return 0;
  }

  #isDynamic(object: number): boolean {
    const body = this.#bodies.getRowOffset(object);
    return body !== 0 && this.#bodies.ints[2 * body + TYPE] === DYNAMIC;
  }

  selectObject(object: number): void {
    this.selectBody(object, this.#bodies.getRowOffset(object));
  }

  isWalker(body: number): boolean {
    return this.#bodies.ints[2 * body + WALKS] !== 0 || this.#bodies.floats[body + GRAVITY] > 0;
  }

  /** Moves along `axis`, and returns whether it was blocked. A `distance` of 0 on the y axis probes for ground. */
  moveStraight(axis: number, distance: number): boolean {
    this.#distance = distance;
    return this.#moveStraight(axis);
  }

  #getDirection(axis: number): number {
    return this.#distance < 0 ? -1 : this.#distance > 0 || axis === 0 ? 1 : this.down;
  }

  #moveStraight(axis: number): boolean {
    const { sweep } = this;
    // Probing only one side would break mirror symmetry.
    if (axis === 0 && this.#distance === 0) return false;
    sweep.setMotion(axis, this.#getDirection(axis), Math.abs(this.#distance));
    const hit = sweep.run(this.object);
    this.#objects.floats[this.object + axis] = sweep.end;
    return hit;
  }

  /** Like `moveStraight`, but climbs or slides along slopes. If it returns true, `sweep` holds the blocking hit. */
  moveAndSlide(axis: number, distance: number): boolean {
    this.#distance = distance;
    return this.#moveAndSlide(axis);
  }

  #moveAndSlide(axis: number): boolean {
    const { floats } = this.#objects;
    const { sweep, object } = this;
    const direction = this.#getDirection(axis);
    let target = floats[object + axis] + this.#distance;
    if (!this.#moveStraight(axis)) return false;
    if (sweep.crossNormal === 0 || this.#bodies.floats[this.body + BOUNCE] > 0) return true;

    // The ratio of the axial move that remains after projection onto the surfaces hit so far.
    let tangentRatio = 1;
    for (let step = 0; step < MAX_SLOPE_STEPS; step++) {
      const isWalkable = this.isWalkable(Math.abs(sweep.normalY));
      const isWalking = this.walks && axis === 0;
      const climbs = isWalking && sweep.crossNormal * this.down < 0;
      if (sweep.crossNormal === 0 || (isWalking ? !isWalkable : this.walks && isWalkable)) return true;
      // Sweeps ignore dynamic bodies, so a sloped ceiling would push it into the one that it stands on.
      if (isWalking && !climbs && this.#isDynamic(this.#ground)) return true;
      const start = floats[object + axis];
      if (!isWalking && (step === 0 || sweep.crossNormal * sweep.crossNormal < tangentRatio - EPSILON)) {
        // Projects the remaining move onto the surface.
        target = start + ((target - start) * sweep.crossNormal * sweep.crossNormal) / tangentRatio;
        tangentRatio = sweep.crossNormal * sweep.crossNormal;
      }
      if (direction * (target - start) <= EPSILON * EPSILON) return false;
      const slope = sweep.axialNormal / Math.abs(sweep.crossNormal);
      this.#distance = direction * Math.min(direction * (target - start), SLOPE_STEP_HEIGHT / Math.max(slope, 0.25));
      if (climbs ? this.#climb() : this.#slide(axis)) {
        sweep.setMotion(axis, direction, 0);
        sweep.run(object);
        sweep.axialNormal = 1;
        sweep.crossNormal = 0;
        return true;
      }
      if (direction * (target - floats[object + axis]) <= EPSILON) return false;
      if (!this.moveStraight(axis, target - floats[object + axis])) return false;
    }
    return true;
  }

  /** Sweeps up, forward and down. Returns whether it was blocked with no progress. */
  #climb(): boolean {
    const { floats } = this.#objects;
    const { sweep, object } = this;
    const stepDistance = this.#distance;
    const startX = floats[object];
    const startY = floats[object + 1];
    this.moveStraight(1, (Math.abs(stepDistance) * sweep.axialNormal) / sweep.crossNormal);
    const isBlocked = this.moveStraight(0, stepDistance);
    this.moveStraight(1, startY - floats[object + 1]);
    return isBlocked && Math.abs(floats[object] - startX) < Math.min(EPSILON, Math.abs(stepDistance) / 2);
  }

  /** Sweeps on the cross axis, then forward. Returns whether it is wedged between two surfaces. */
  #slide(axis: number): boolean {
    const { floats } = this.#objects;
    const { sweep, object } = this;
    const stepDistance = this.#distance;
    const slope = sweep.axialNormal / sweep.crossNormal;
    const start = floats[object + axis];
    const crossStart = floats[object + 1 - axis];
    const isCrossBlocked = this.moveStraight(1 - axis, Math.abs(stepDistance) * slope);
    if (isCrossBlocked && sweep.crossNormal * stepDistance < 0) {
      // The opposite surface converges too. Backs off to where the forward sweep hits both at once.
      const oppositeSlope = Math.abs(sweep.crossNormal) / sweep.axialNormal;
      this.moveStraight(
        1 - axis,
        ((crossStart - floats[object + 1 - axis]) * oppositeSlope) / (Math.abs(slope) + oppositeSlope),
      );
    }
    this.moveStraight(axis, stepDistance);
    if (!isCrossBlocked || Math.abs(floats[object + axis] - start) >= Math.min(EPSILON, Math.abs(stepDistance) / 2))
      return false;
    floats[object + axis] = start;
    floats[object + 1 - axis] = crossStart;
    return true;
  }

  /** Whether a surface is within the body's `maxSlope`. `verticalNormal` is the |y| of its unit normal. */
  isWalkable(verticalNormal: number): boolean {
    if (this.#bodies.floats[this.body + MAX_SLOPE] !== this.#limitDegrees) this.#updateSlopeLimit();
    return verticalNormal >= this.#limitCosine;
  }

  #updateSlopeLimit(): void {
    this.#limitDegrees = this.#bodies.floats[this.body + MAX_SLOPE];
    this.#limitCosine = cos((this.#limitDegrees * Math.PI) / 180) - EPSILON;
  }

  /** The tangent of the body's `maxSlope`. */
  get maxSlopeTangent(): number {
    this.isWalkable(1);
    return Math.sqrt(1 - this.#limitCosine * this.#limitCosine) / this.#limitCosine;
  }

  /** Like `moveAndSlide`, but moves around a corner that the body overlaps by at most its `slip`. */
  moveWithCornerCorrection(axis: number, distance: number): boolean {
    this.#distance = distance;
    return this.#moveWithCornerCorrection(axis);
  }

  #moveWithCornerCorrection(axis: number): boolean {
    const { floats } = this.#bodies;
    const { sweep, body, object } = this;
    const direction = this.#getDirection(axis);
    const target = this.#objects.floats[object + axis] + this.#distance;
    if (!this.#moveAndSlide(axis)) return false;
    if (floats[body + SLIP] === 0 || (this.walks && (axis === 0 || direction === this.down))) return true;
    const crossDistance = sweep.cornerOffset;
    const isAgainstMotion = crossDistance * floats[body + VELOCITY + 1 - axis] < 0;
    if (Math.abs(crossDistance) > floats[body + SLIP] + EPSILON || isAgainstMotion) return true;
    if (this.tryCornerOffset(axis, crossDistance, target)) return false;
    sweep.setMotion(axis, direction, 0);
    return sweep.run(object);
  }

  /** Moves by `crossDistance` on the cross axis, then along `axis` to `target`. If either is blocked, undoes both. */
  tryCornerOffset(axis: number, crossDistance: number, target: number): boolean {
    const { floats } = this.#objects;
    const { object } = this;
    const axialStart = floats[object + axis];
    const crossStart = floats[object + 1 - axis];
    this.moveStraight(1 - axis, crossDistance);
    if (
      Math.abs(floats[object + 1 - axis] - crossStart - crossDistance) <= EPSILON &&
      !this.moveStraight(axis, target - axialStart)
    )
      return true;
    floats[object + axis] = axialStart;
    floats[object + 1 - axis] = crossStart;
    return false;
  }

  clearContacts(): void {
    const { floats, ints } = this.#bodies;
    const { body } = this;
    ints[2 * body + GROUNDED] = ints[2 * body + WALL] = ints[2 * body + CEILING] = 0;
    ints[2 * body + GROUND] = ints[2 * body + GROUND + 1] = 0;
    floats[body + NORMAL] = floats[body + NORMAL + 1] = 0;
  }

  /** Records on the body that `other` blocked it in `direction`, with an axis-aligned normal. */
  markBlocked(axis: number, direction: number, other: number): void {
    const { floats, ints } = this.#bodies;
    const { body } = this;
    const lands = axis === 1 && direction === this.down;
    if (lands || ints[2 * body + GROUNDED] === 0) {
      floats[body + NORMAL + axis] = -direction;
      floats[body + NORMAL + 1 - axis] = 0;
    }
    if (axis === 0) ints[2 * body + WALL] = direction;
    else if (!lands) ints[2 * body + CEILING] = 1;
    else {
      ints[2 * body + GROUNDED] = 1;
      ints[2 * body + GROUND] = other;
      ints[2 * body + GROUND + 1] = this.#objects.ints[2 * other + ID];
    }
  }

  /** Records the last sweep's hit on the body. */
  markHit(): void {
    const { floats, ints } = this.#bodies;
    const { sweep, body } = this;
    const { axis, direction } = sweep.axisTest;
    const isFlat = sweep.crossNormal === 0;
    const ownsNormal = ints[2 * body + GROUNDED] === 0 || (axis === 1 && direction === this.down);
    this.markBlocked(axis, direction, sweep.object);
    if (!isFlat && ownsNormal) {
      floats[body + NORMAL] = sweep.normalX;
      floats[body + NORMAL + 1] = sweep.normalY;
    }
  }

  /** Records the last sweep's hit, and zeroes or reflects the body's velocity. */
  resolveHit(): void {
    const { floats } = this.#bodies;
    const { body } = this;
    const { axis, direction } = this.sweep.axisTest;
    this.markHit();
    if (floats[body + BOUNCE] > 0) this.#bounce();
    else if (floats[body + VELOCITY + axis] * direction > 0) floats[body + VELOCITY + axis] = 0;
  }

  #bounce(): void {
    const { floats } = this.#bodies;
    const { sweep, body } = this;
    const { normalX, normalY } = sweep;
    const normalSpeed = -(floats[body + VELOCITY] * normalX + floats[body + VELOCITY + 1] * normalY);
    let surfaceSpeed = this.#computeNormalSpeed(sweep.object);
    if (surfaceSpeed !== 0) surfaceSpeed -= this.#computeNormalSpeed(this.#carrier);
    const closingSpeed = normalSpeed + surfaceSpeed;
    if (closingSpeed <= 0) return;
    const reboundSpeed = closingSpeed * floats[body + BOUNCE];
    // The restitution threshold: a rebound that gravity would cancel within two ticks is a resting contact.
    const isAtRest = reboundSpeed <= -2 * normalY * this.down * floats[body + GRAVITY] * DT;
    const impulse = isAtRest ? normalSpeed : closingSpeed + reboundSpeed;
    if (isAtRest) this.#carrier = sweep.object;
    floats[body + VELOCITY] += impulse * normalX;
    floats[body + VELOCITY + 1] += impulse * normalY;
    // After a bounce off a descending platform it may still be falling, and must not count as carried.
    if (!isAtRest && surfaceSpeed < 0 && normalY * this.down < 0 && floats[body + VELOCITY + 1] * this.down >= 0)
      this.clearContacts();
  }

  /** The speed of a kinematic or scripted solid along the last sweep's normal. */
  #computeNormalSpeed(object: number): number {
    const { floats, ints } = this.#bodies;
    const positions = this.#objects.floats;
    const body = this.#bodies.getRowOffset(object);
    let speed = 0;
    for (let axis = 0; axis < 2; axis++) {
      const velocity = ints[2 * body + TYPE] === KINEMATIC ? floats[body + VELOCITY + axis] : 0;
      const displacement = positions[object + axis] - positions[object + PREVIOUS_X + axis];
      speed += (velocity || displacement / DT) * (axis === 0 ? this.sweep.normalX : this.sweep.normalY);
    }
    return speed;
  }
}
