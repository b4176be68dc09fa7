import { DT } from '../../math/index.ts';
import type { ComponentStore, ObjectTable } from '../../world/index.ts';
import type { ContactListener } from '../queries/sweep.ts';
import {
  BOUNCE,
  EPSILON,
  GRAVITY,
  GROUNDED,
  MOVED_BY_HAND,
  NORMAL,
  PENETRATION_TOLERANCE,
  VELOCITY,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { BodyMover } from './body-mover.ts';
import { computeEndSpeed, computeFall, getStartSpeed } from './gravity.ts';
import type { Substepper } from './substepper.ts';

const HORIZONTAL = 1;
const BOTH_AXES = 3;

/** The general path for one body's step: integrates gravity, moves on x and then on y, and snaps to the ground. */
export class Integrator {
  /** Notified of each hit. It is set only if the game has collision hooks. */
  listener: ContactListener | undefined = undefined;
  /** How far a platform has already pushed this body on this tick. */
  readonly platformPush = new Float64Array(2);
  wasPushed = false;
  readonly #mover: BodyMover;
  readonly #objects: ObjectTable;
  readonly #bodies: ComponentStore;
  readonly #substepper: Substepper;
  /** The displacement of the current move. */
  readonly #move = new Float64Array(2);
  /** The body's vy before and after this move's gravity. */
  #startSpeed = 0;
  #endSpeed = 0;
  #fallStartY = 0;
  /** Whether this move is a tick of free fall. */
  #isBallistic = false;
  /** A bit for each axis along which this move has been blocked. */
  #blockedAxes = 0;

  constructor(shapes: Shapes, mover: BodyMover, substepper: Substepper) {
    this.#substepper = substepper;
    this.#mover = mover;
    this.#objects = shapes.objects;
    this.#bodies = shapes.bodies;
  }

  /** Applies gravity and velocity to the selected body. */
  integrate(): void {
    const { floats, ints } = this.#bodies;
    const { body, down } = this.#mover;
    const hasBounced = this.wasPushed && floats[body + BOUNCE] > 0 && this.#bounceOffPushers();
    // Gravity's functions take speeds along its own direction.
    floats[body + VELOCITY + 1] *= down;
    const startSpeed = down * getStartSpeed(floats, body);
    const endSpeed = down * computeEndSpeed(floats, body, down * startSpeed);
    floats[body + VELOCITY + 1] = endSpeed;
    this.#startSpeed = startSpeed;
    this.#endSpeed = endSpeed;
    this.#isBallistic = floats[body + BOUNCE] > 0 && floats[body + GRAVITY] > 0;
    this.#move[0] = floats[body + VELOCITY] * DT;
    this.#move[1] = computeFall(startSpeed, endSpeed);
    if (this.wasPushed) this.#subtractPlatformPush();
    const wasMovedManually = ints[2 * body + MOVED_BY_HAND] !== 0;
    if (!wasMovedManually || this.#move[0] !== 0 || this.#move[1] !== 0)
      this.#runSubsteps(wasMovedManually || hasBounced);
    ints[2 * body + MOVED_BY_HAND] = 0;
  }

  /** Moves the selected body at once, outside the step. No gravity acts during this move. */
  moveBy(dx: number, dy: number): void {
    const { ints } = this.#bodies;
    const { body } = this.#mover;
    this.#move[0] = dx;
    this.#move[1] = dy;
    this.#isBallistic = false;
    this.#runSubsteps(ints[2 * body + MOVED_BY_HAND] !== 0);
    ints[2 * body + MOVED_BY_HAND] = 1;
  }

  /** Reflects a body with restitution off the platforms that pushed it. Returns whether any still touches it. */
  #bounceOffPushers(): boolean {
    const mover = this.#mover;
    let hasHit = false;
    for (let axis = 0; axis < 2; axis++) {
      if (this.platformPush[axis] === 0) continue;
      mover.sweep.setMotion(axis, this.platformPush[axis] > 0 ? -1 : 1, 0);
      if (!mover.sweep.run(mover.object)) continue;
      if (!hasHit) mover.clearContacts();
      hasHit = true;
      this.#handleHit();
    }
    return hasHit;
  }

  /** A push in the direction of the body's own motion counts towards that motion. */
  #subtractPlatformPush(): void {
    const { platformPush } = this;
    const move = this.#move;
    for (let axis = 0; axis < 2; axis++) {
      if (move[axis] * platformPush[axis] <= 0) continue;
      move[axis] = Math.abs(move[axis]) > Math.abs(platformPush[axis]) ? move[axis] - platformPush[axis] : 0;
    }
    const isLifted = platformPush[1] * this.#mover.down < 0 && move[1] === 0 && this.#mover.walks;
    if (isLifted) this.#bodies.floats[this.#mover.body + VELOCITY + 1] = 0;
  }

  /** Applies `#move` in substeps, and records the body's contacts. */
  #runSubsteps(keepsContacts: boolean): void {
    const mover = this.#mover;
    const move = this.#move;
    let remainingSubsteps = this.#substepper.countSubsteps(mover, move);
    this.#blockedAxes = 0;
    this.#fallStartY = this.#objects.floats[mover.object + 1];
    move[0] /= remainingSubsteps;
    move[1] /= remainingSubsteps;
    do this.#runSubstep(keepsContacts);
    while (--remainingSubsteps > 0 && this.#blockedAxes === 0);
    if (remainingSubsteps > 0 && this.#isBallistic && this.#blockedAxes === HORIZONTAL) this.#limitSpeedToFall();
    if (remainingSubsteps === 0 || this.#blockedAxes === BOTH_AXES || this.#bodies.floats[mover.body + BOUNCE] > 0)
      return;

    // The remainder is on one axis. A walker that has landed must probe the ground again, since it may pass a ledge.
    for (let axis = 0; axis < 2; axis++) move[axis] *= this.#blockedAxes & (1 << axis) ? 0 : remainingSubsteps;
    const hasLanded = mover.walks && this.#bodies.ints[2 * mover.body + GROUNDED] !== 0;
    this.#runSubstep(keepsContacts || !hasLanded);
  }

  #runSubstep(keepsContacts: boolean): void {
    const mover = this.#mover;
    const { floats, ints } = this.#bodies;
    const { body, object, down } = mover;
    const move = this.#move;
    const startX = this.#objects.floats[object];
    const firstY = this.#objects.floats[object + 1];
    const wasGrounded = ints[2 * body + GROUNDED] !== 0;
    const groundSlope =
      wasGrounded && floats[body + NORMAL] !== 0 ? Math.abs(floats[body + NORMAL] / floats[body + NORMAL + 1]) : 0;
    if (!keepsContacts) mover.clearContacts();

    if (move[0] !== 0 && mover.moveWithCornerCorrection(0, move[0])) this.#handleHit();
    if (move[1] === 0 && !mover.walks) return;
    if (keepsContacts && move[1] * down < 0) ints[2 * body + GROUNDED] = 0;
    const startY = this.#objects.floats[object + 1];
    if (mover.moveWithCornerCorrection(1, move[1])) {
      if (this.#isBallistic) this.#limitSpeedToFall();
      this.#handleHit();
    } else if (wasGrounded && mover.walks && move[1] * down >= 0 && move[0] !== 0) {
      // Snaps down only as far as the previous or the new slope accounts for. A step down is a fall.
      const { sweep } = mover;
      sweep.setMotion(1, down, Math.abs(move[0]) * mover.maxSlopeTangent);
      if (!sweep.run(object) || !mover.isWalkable(sweep.axialNormal)) return;
      const slope = Math.max(groundSlope, Math.abs(sweep.crossNormal) / sweep.axialNormal);
      if ((sweep.end - startY) * down > Math.abs(move[0]) * slope + EPSILON) return;
      this.#objects.floats[object + 1] = sweep.end;
      this.#handleHit();
    }
    if (mover.walks) return;
    // In a concave corner, each axis can slide back along the other's surface. A move with negative progress is undone.
    const { floats: positions } = this.#objects;
    const progress = (positions[object] - startX) * move[0] + (positions[object + 1] - firstY) * move[1];
    if (progress >= -PENETRATION_TOLERANCE * (Math.abs(move[0]) + Math.abs(move[1]))) return;
    positions[object] = startX;
    positions[object + 1] = firstY;
  }

  /** The move ended part-way through the tick. The speed from the end of the tick would make each bounce higher. */
  #limitSpeedToFall(): void {
    const { floats } = this.#bodies;
    const { body, object, down } = this.#mover;
    const fallDistance = down * (this.#objects.floats[object + 1] - this.#fallStartY);
    const speedSquared = this.#startSpeed * this.#startSpeed + 2 * floats[body + GRAVITY] * fallDistance;
    const speed = Math.min(Math.sqrt(Math.max(speedSquared, 0)), Math.abs(this.#endSpeed));
    const vx = floats[body + VELOCITY];
    const vy = floats[body + VELOCITY + 1];
    if (vy === this.#endSpeed) {
      floats[body + VELOCITY + 1] = this.#move[1] < 0 ? -speed : speed;
      return;
    }
    // A slope has already reflected the velocity, so the excess energy comes off its magnitude.
    const excess = this.#endSpeed * this.#endSpeed - speed * speed;
    const scale = excess < vx * vx + vy * vy ? Math.sqrt(1 - excess / (vx * vx + vy * vy)) : 0;
    floats[body + VELOCITY] = vx * scale;
    floats[body + VELOCITY + 1] = vy * scale;
  }

  #handleHit(): void {
    this.#blockedAxes |= 1 << this.#mover.sweep.axisTest.axis;
    this.#mover.resolveHit();
    this.listener?.onContact(this.#mover.sweep);
  }
}
