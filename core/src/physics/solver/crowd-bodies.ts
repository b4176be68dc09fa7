import { DT, TICKS_PER_SECOND } from '../../math/index.ts';
import { IntList, Table } from '../../state/index.ts';
import { FLAGS, ID, MAY_PENETRATE, PREVIOUS_X, PREVIOUS_Y, SLOT_SHIFT, STATUS } from '../../world/index.ts';
import { BOUNCE, GRAVITY, MAX_DRIFT_SPEED, TYPE, VELOCITY } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';

// A body's load is the sum of its penetration depths, each as a ratio of the pair's mean half size.
/** Momentum rises in proportion to the load, and reaches BASE_MOMENTUM near this load. */
const MOMENTUM_LOAD = 0.05;
const BASE_MOMENTUM = 0.85;
/** Above this load momentum tends to 1, so a body stops pressing. That bounds the penetration at any speed. */
const JAM_LOAD = 0.5;
/** The largest decrease of momentum in a tick. A sudden one makes two bodies that press head-on oscillate. */
const MOMENTUM_DECAY = 0.02;
/** The ratio of the displacement that a tick loses, which damps the oscillation of a whole pile. */
const DRAG = 0.03;
/** Static friction under gravity, as a ratio of gravity. Without it a large pile creeps for minutes. */
const FRICTION = 0.13;

// A member's row, which is state. DRIFT is a velocity.
const MOMENTUM = 0;
const DRIFT = 1;
const MEMBER_OBJECT = 6;
const MEMBER_ID = 7;

// A body's row by slot, which lasts for one tick. Its first four columns are zero for a body outside the crowd.
export const CROWD_STRIDE = 10;
export const CORRECTION = 0;
export const LOAD = 2;
export const LAST_MOMENTUM = 3;
const OWN_VELOCITY = 4;
const BLENDED_VELOCITY = 6;
const START = 8;

/**
 * The bodies that are in a crowd. Each has a momentum m from 0 to 1, as in gradient descent, and moves by
 * (1 - m) x its own velocity + m x its last displacement + its contacts' correction. Corrections thus accumulate over
 * ticks, which replaces solver iterations. The sum goes through the ordinary swept move, so terrain always has priority.
 */
export class CrowdBodies {
  readonly members = new Table(4);
  readonly rows = new Table(CROWD_STRIDE);
  /** The objects that are in the crowd in this tick. No result depends on their order. */
  readonly #objects = new IntList();
  readonly #shapes: Shapes;

  constructor(shapes: Shapes) {
    this.#shapes = shapes;
  }

  /** Replaces each member's velocity with the blend, for this tick's move. A teleported or reshaped body leaves. */
  blendVelocities(): void {
    const { objects, bodies } = this.#shapes;
    const { floats: members, ints: memberInts, stride, end } = this.members;
    this.rows.reserve(CROWD_STRIDE * (objects.end >> SLOT_SHIFT));
    this.#objects.reserve(end / stride);
    const rows = this.rows.floats;
    const { items } = this.#objects;
    const { floats, ints } = bodies;
    let count = 0;
    for (let member = 0; member < end; member += stride) {
      const object = memberInts[2 * member + MEMBER_OBJECT];
      const body = bodies.getRowOffset(object);
      if (body === 0 || objects.ints[2 * object + ID] !== memberInts[2 * member + MEMBER_ID]) continue;
      if (ints[2 * body + STATUS] | ints[2 * body + TYPE] | (objects.ints[2 * object + FLAGS] & MAY_PENETRATE))
        continue;
      const row = CROWD_STRIDE * (object >> SLOT_SHIFT);
      const momentum = (rows[row + LAST_MOMENTUM] = members[member + MOMENTUM]);
      const vx = (rows[row + OWN_VELOCITY] = floats[body + VELOCITY]);
      const vy = (rows[row + OWN_VELOCITY + 1] = floats[body + VELOCITY + 1]);
      // Under gravity vy already is the last displacement, and a jump that overwrites it must act in full.
      const falls = floats[body + GRAVITY] > 0;
      const weightX = falls ? (1 - momentum) * (1 - momentum) : 1 - momentum;
      const weightY = falls ? 1 : 1 - momentum;
      floats[body + VELOCITY] = rows[row + BLENDED_VELOCITY] = weightX * vx + members[member + DRIFT];
      floats[body + VELOCITY + 1] = rows[row + BLENDED_VELOCITY + 1] = weightY * vy + members[member + DRIFT + 1];
      rows[row + START] = objects.floats[object];
      rows[row + START + 1] = objects.floats[object + 1];
      items[count++] = object;
    }
    this.#objects.length = count;
  }

  /** Gives each member its own velocity back. Terrain that stopped or reflected the blend does the same to it. */
  restoreVelocities(): void {
    const { bodies } = this.#shapes;
    const { floats } = bodies;
    const rows = this.rows.floats;
    const { items, length } = this.#objects;
    for (let index = 0; index < length; index++) {
      const body = bodies.getRowOffset(items[index]);
      const row = CROWD_STRIDE * (items[index] >> SLOT_SHIFT);
      // A falling body keeps the blend as its vy. One that also bounces is a free particle, and keeps both components.
      const axisCount = floats[body + GRAVITY] === 0 ? 2 : floats[body + BOUNCE] === 0 ? 1 : 0;
      for (let axis = 0; axis < axisCount; axis++) {
        const own = rows[row + OWN_VELOCITY + axis];
        const blended = rows[row + BLENDED_VELOCITY + axis];
        const actual = floats[body + VELOCITY + axis];
        const wasBlocked = actual !== blended && own * blended > 0;
        floats[body + VELOCITY + axis] = wasBlocked ? own * Math.max(-1, Math.min(1, actual / blended)) : own;
      }
    }
  }

  /** Adds a body that is not a member. */
  add(slot: number): void {
    const rows = this.rows.floats;
    const { floats } = this.#shapes.objects;
    const object = slot << SLOT_SHIFT;
    rows[CROWD_STRIDE * slot + LAST_MOMENTUM] = Number.MIN_VALUE;
    rows[CROWD_STRIDE * slot + START] = floats[object + PREVIOUS_X];
    rows[CROWD_STRIDE * slot + START + 1] = floats[object + PREVIOUS_Y];
    this.#objects.push(object);
  }

  /** Turns this tick's displacements and corrections into the members' state. A body with no momentum leaves. */
  storeDrift(): void {
    const { objects, bodies } = this.#shapes;
    const { items, length } = this.#objects;
    const { stride } = this.members;
    this.members.reserve((length + 1) * stride);
    const { floats: members, ints: memberInts } = this.members;
    const rows = this.rows.floats;
    let end = 0;
    for (let index = 0; index < length; index++) {
      const object = items[index];
      const row = CROWD_STRIDE * (object >> SLOT_SHIFT);
      const load = rows[row + LOAD];
      const jam = 1 + (load * load) / (JAM_LOAD * JAM_LOAD);
      const loadMomentum = 1 - (1 - Math.min(BASE_MOMENTUM, load / MOMENTUM_LOAD)) / jam;
      const momentum = Math.max(loadMomentum, rows[row + LAST_MOMENTUM] - MOMENTUM_DECAY);
      const body = bodies.getRowOffset(object);
      const gravityStep = this.#shapes.getDown(body) * bodies.floats[body + GRAVITY] * DT * DT;
      const dx = objects.floats[object] - rows[row + START];
      const dy = objects.floats[object + 1] - rows[row + START + 1];
      let driftX = rows[row + CORRECTION];
      let driftY = rows[row + CORRECTION + 1];
      if (gravityStep === 0) {
        driftX += momentum * (1 - DRAG) * dx;
        driftY += momentum * (1 - DRAG) * dy;
      } else {
        // A pile settles faster with more inertia. Only the present load weakens gravity, so a jump keeps its arc.
        driftX += momentum * (2 - momentum) * (1 - DRAG) * dx;
        const vy = bodies.floats[body + VELOCITY + 1];
        // From a standstill, as on a floor, gravity moves a body by half a step.
        driftY -= loadMomentum * (vy === 0 ? gravityStep / 2 : DRAG * dy + gravityStep);
        const friction = FRICTION * loadMomentum * Math.abs(gravityStep);
        driftX -= clampMagnitude(driftX, friction);
        driftY -= clampMagnitude(driftY + vy * DT + gravityStep / 2, friction);
      }
      members[end + MOMENTUM] = momentum;
      members[end + DRIFT] = clampMagnitude(driftX * TICKS_PER_SECOND, MAX_DRIFT_SPEED);
      members[end + DRIFT + 1] = clampMagnitude(driftY * TICKS_PER_SECOND, MAX_DRIFT_SPEED);
      memberInts[2 * end + MEMBER_OBJECT] = object;
      memberInts[2 * end + MEMBER_ID] = objects.ints[2 * object + ID];
      if (momentum > 0) end += stride;
      rows[row + CORRECTION] = rows[row + CORRECTION + 1] = rows[row + LOAD] = rows[row + LAST_MOMENTUM] = 0;
    }
    this.members.end = end;
    this.#objects.length = 0;
  }
}

function clampMagnitude(value: number, max: number): number {
  return value > max ? max : value < -max ? -max : value;
}
