import { DT } from '../../math/index.ts';
import { IntList, Table } from '../../state/index.ts';
import {
  ACTIVE,
  type ComponentStore,
  FLAGS,
  type ObjectTable,
  OWNER,
  PREVIOUS_X,
  PREVIOUS_Y,
  SLOT_SHIFT,
  STATUS,
  TERRAIN,
  Y,
} from '../../world/index.ts';
import {
  AABB_MAX,
  AABB_MIN,
  DYNAMIC,
  EPSILON,
  GRAVITY,
  GROUND,
  HALF_SIZE,
  IS_DYNAMIC,
  IS_ONE_WAY,
  KIND,
  KINEMATIC,
  LIVE,
  MAX_DRIFT_SPEED,
  NEXT,
  NUDGE,
  OBJECT,
  OFFSET,
  PENETRATION_TOLERANCE,
  TYPE,
  VELOCITY,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { BodyMover } from './body-mover.ts';
import type { Integrator } from './integrator.ts';

/** Moves kinematic bodies before dynamic ones, all on x and then all on y, carrying and pushing the dynamic bodies. */
export class Platforms {
  /** This tick's crushes, as alternating crushed objects and pushers. */
  readonly crushes = new IntList();
  readonly #shapes: Shapes;
  readonly #objects: ObjectTable;
  readonly #bodies: ComponentStore;
  readonly #mover: BodyMover;
  /** By slot: a dynamic body's push on x and y, or a platform's target y. */
  readonly #scratch = new Table(2);
  readonly #affectedBodies = new IntList();
  readonly #deferredPlatforms = new IntList();
  readonly #nearPlatforms = new IntList();
  readonly #aabb = new Float64Array(4);
  /** The current body's position on the current axis, before it was carried or pushed. */
  #startPosition = 0;

  constructor(shapes: Shapes, mover: BodyMover) {
    this.#shapes = shapes;
    this.#objects = shapes.objects;
    this.#bodies = shapes.bodies;
    this.#mover = mover;
  }

  moveKinematics(): void {
    const { floats, ints, stride, end } = this.#bodies;
    for (let body = stride; body < end; body += stride) {
      if (ints[2 * body + TYPE] !== KINEMATIC || ints[2 * body + STATUS] !== ACTIVE) continue;
      const object = ints[2 * body + OWNER];
      this.#objects.floats[object] += floats[body + VELOCITY] * DT;
      this.#objects.floats[object + 1] += floats[body + VELOCITY + 1] * DT;
    }
  }

  /** `hasCrowd` says that a body may move faster than its own velocity in this tick. */
  carryAndPush(hasCrowd: boolean): void {
    const { floats } = this.#objects;
    const { platforms, ints } = this.#shapes;
    platforms.updateAllShapes();
    this.#scratch.reserve(2 * (floats.length >> SLOT_SHIFT));
    this.#findAffectedBodies(hasCrowd);
    if (this.#affectedBodies.length === 0) return;
    const targetYs = this.#scratch.floats;
    // During the x pass, platforms stay at their previous y.
    const deferredPlatforms = this.#deferredPlatforms;
    deferredPlatforms.length = 0;
    for (let index = 0; index < platforms.members.length; index++) {
      const shape = platforms.members.items[index];
      const object = ints[2 * shape + OBJECT];
      if (!(ints[2 * shape + KIND] & LIVE) || floats[object + Y] === floats[object + PREVIOUS_Y]) continue;
      deferredPlatforms.push(object);
      targetYs[2 * (object >> SLOT_SHIFT)] = floats[object + Y];
      floats[object + Y] = floats[object + PREVIOUS_Y];
    }
    this.#moveBodies(0);
    for (let index = 0; index < deferredPlatforms.length; index++) {
      floats[deferredPlatforms.items[index] + Y] = targetYs[2 * (deferredPlatforms.items[index] >> SLOT_SHIFT)];
    }
    this.#moveBodies(1);
  }

  hasPushed(object: number): boolean {
    const { floats } = this.#scratch;
    return floats[2 * (object >> SLOT_SHIFT)] !== 0 || floats[2 * (object >> SLOT_SHIFT) + 1] !== 0;
  }

  /** Copies the push of `object` to `integrator.platformPush`. */
  reportPush(object: number, integrator: Integrator): void {
    integrator.platformPush[0] = this.#scratch.floats[2 * (object >> SLOT_SHIFT)];
    integrator.platformPush[1] = this.#scratch.floats[2 * (object >> SLOT_SHIFT) + 1];
  }

  /** Lists the dynamic bodies that a platform might carry, push or block on this tick. */
  #findAffectedBodies(hasCrowd: boolean): void {
    const margin = PENETRATION_TOLERANCE + (hasCrowd ? MAX_DRIFT_SPEED * DT : 0);
    const { floats, ints, stride, end } = this.#bodies;
    const aabb = this.#aabb;
    this.#affectedBodies.length = 0;
    for (let body = stride; body < end; body += stride) {
      if (ints[2 * body + TYPE] !== DYNAMIC || ints[2 * body + STATUS] !== ACTIVE) continue;
      const object = ints[2 * body + OWNER];
      this.#scratch.floats[2 * (object >> SLOT_SHIFT)] = this.#scratch.floats[2 * (object >> SLOT_SHIFT) + 1] = 0;
      const ground = ints[2 * body + GROUND];
      if (ground === 0 || this.#objects.ints[2 * ground + FLAGS] & TERRAIN) {
        const extentX = Math.abs(floats[body + VELOCITY]) * DT + margin;
        const extentY = (Math.abs(floats[body + VELOCITY + 1]) + floats[body + GRAVITY] * DT) * DT + margin;
        aabb[AABB_MIN] = -extentX;
        aabb[AABB_MAX] = extentX;
        aabb[AABB_MIN + 1] = -extentY;
        aabb[AABB_MAX + 1] = extentY;
        this.#findPlatformsNear(object);
        if (this.#nearPlatforms.length === 0) continue;
      }
      this.#affectedBodies.push(body);
      this.#shapes.invalidateFreeRegion(object);
    }
  }

  #moveBodies(axis: number): void {
    const { floats } = this.#objects;
    const mover = this.#mover;
    for (let index = 0; index < this.#affectedBodies.length; index++) {
      const body = this.#affectedBodies.items[index];
      const object = this.#bodies.ints[2 * body + OWNER];
      this.#startPosition = floats[object + axis];
      mover.selectBody(object, body);
      const carrier = mover.walks ? mover.findCarrier() : 0;
      const carrierDisplacement = floats[carrier + axis] - floats[carrier + PREVIOUS_X + axis];
      if (carrier !== 0 && carrierDisplacement !== 0) {
        mover.sweep.ignored = carrier;
        mover.moveAndSlide(axis, carrierDisplacement);
      }
      const aabb = this.#aabb;
      aabb[AABB_MIN + axis] = Math.min(0, this.#startPosition - floats[object + axis]);
      aabb[AABB_MAX + axis] = Math.max(0, this.#startPosition - floats[object + axis]);
      aabb[AABB_MIN + 1 - axis] = aabb[AABB_MAX + 1 - axis] = 0;
      this.#findPlatformsNear(object);
      for (let nearIndex = 0; nearIndex < this.#nearPlatforms.length; nearIndex++)
        this.#pushBody(axis, this.#nearPlatforms.items[nearIndex]);
    }
  }

  /** On entry, `#aabb` must hold the displacement to allow for, relative to the object's position. */
  #findPlatformsNear(object: number): void {
    const shapes = this.#shapes;
    const { floats, ints } = shapes;
    const aabb = this.#aabb;
    this.#nearPlatforms.length = 0;
    if (shapes.getFirstShape(object) === 0) return;
    let extentX = 0;
    let extentY = 0;
    for (let shape = shapes.getFirstShape(object); shape !== 0; shape = ints[2 * shape + NEXT]) {
      if (!(ints[2 * shape + KIND] & IS_DYNAMIC)) continue;
      extentX = Math.max(extentX, floats[shape + HALF_SIZE] + Math.abs(floats[shape + OFFSET]));
      extentY = Math.max(extentY, floats[shape + HALF_SIZE + 1] + Math.abs(floats[shape + OFFSET + 1]));
    }
    aabb[AABB_MIN] += this.#objects.floats[object] - extentX;
    aabb[AABB_MAX] += this.#objects.floats[object] + extentX;
    aabb[AABB_MIN + 1] += this.#objects.floats[object + 1] - extentY;
    aabb[AABB_MAX + 1] += this.#objects.floats[object + 1] + extentY;
    const nearPlatforms = this.#nearPlatforms;
    shapes.platforms.query(aabb, nearPlatforms);
    let count = 0;
    for (let index = 0; index < nearPlatforms.length; index++) {
      const shape = nearPlatforms.items[index];
      if (ints[2 * shape + KIND] & LIVE && shapes.sweptAabbOverlaps(shape, aabb)) nearPlatforms.items[count++] = shape;
    }
    nearPlatforms.length = count;
    if (count > 1) nearPlatforms.sort(shapes);
  }

  /** Sweeps the body in the platform's frame of reference. The blocked part of that motion is the push. */
  #pushBody(axis: number, platform: number): void {
    const { floats } = this.#objects;
    const mover = this.#mover;
    const { sweep, object } = mover;
    const pusher = this.#shapes.ints[2 * platform + OBJECT];
    const pusherDisplacement = floats[pusher + axis] - floats[pusher + PREVIOUS_X + axis];
    const position = floats[object + axis];
    const relativeDisplacement = position - this.#startPosition - pusherDisplacement;
    if (relativeDisplacement * pusherDisplacement >= 0 || Math.abs(relativeDisplacement) <= EPSILON) return;

    floats[object + axis] = this.#startPosition + pusherDisplacement;
    sweep.setMotion(axis, relativeDisplacement < 0 ? -1 : 1, Math.abs(relativeDisplacement));
    const isHit = sweep.runAgainst(object, platform);
    floats[object + axis] = position;
    if (!isHit || (sweep.end - position) * pusherDisplacement <= 0) return;

    const target = sweep.end;
    const pusherCornerOffset = sweep.cornerOffset;
    sweep.ignored = pusher;
    const isBlocked = mover.moveAndSlide(axis, target - position);
    this.#scratch.floats[2 * (object >> SLOT_SHIFT) + axis] += floats[object + axis] - position;
    if (!isBlocked && Math.abs(target - floats[object + axis]) > PENETRATION_TOLERANCE)
      mover.moveStraight(axis, target - floats[object + axis]);
    if (
      Math.abs(target - floats[object + axis]) <= PENETRATION_TOLERANCE ||
      this.#shapes.ints[2 * platform + KIND] & IS_ONE_WAY
    )
      return;

    const nudge = this.#bodies.floats[mover.body + NUDGE] + EPSILON;
    const blockerCornerOffset = sweep.cornerOffset;
    if (Math.abs(pusherCornerOffset) <= nudge && this.#tryNudge(axis, pusherCornerOffset)) return;
    if (Math.abs(blockerCornerOffset) <= nudge && mover.tryCornerOffset(axis, blockerCornerOffset, target)) return;
    // It stays where terrain blocked it. Sweeps ignore a pusher that it is inside, so the crush is recorded once.
    this.crushes.push(object);
    this.crushes.push(pusher);
  }

  #tryNudge(axis: number, crossDistance: number): boolean {
    const { floats } = this.#objects;
    const crossOffset = this.#mover.object + 1 - axis;
    const start = floats[crossOffset];
    this.#mover.moveStraight(1 - axis, crossDistance);
    if (Math.abs(floats[crossOffset] - start - crossDistance) <= EPSILON) return true;
    floats[crossOffset] = start;
    return false;
  }
}
