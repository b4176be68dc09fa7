import { DT } from '../../math/index.ts';
import { IntList } from '../../state/index.ts';
import { type ComponentStore, type ObjectTable, PREVIOUS_X } from '../../world/index.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import type { BodyMover } from '../integration/body-mover.ts';
import type { NarrowPhase } from '../narrow-phase/narrow-phase.ts';
import {
  BOUNCE,
  EPSILON,
  GRAVITY,
  GROUNDED,
  HAS_COLLISION_HOOK,
  KIND,
  MASS,
  NEEDS_HIT_RESPONSE,
  OBJECT,
  PENETRATION_TOLERANCE,
  VELOCITY,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import {
  type AxisConstraintSolver,
  BLOCKER,
  CONSTRAINT_INITIAL_OVERLAP,
  CONSTRAINT_NODE,
  CONSTRAINT_SHAPE,
  CORRECTION,
  DEPTH,
} from './axis-constraint-solver.ts';

/** The response to a contact between two dynamic bodies: restitution, resting contact, crushing and contact events. */
export class CollisionResponse {
  /** Input to `resolveVelocities`: the solver's y correction for each of the two bodies. */
  readonly verticalCorrections = new Float64Array(2);
  readonly #shapes: Shapes;
  readonly #objects: ObjectTable;
  readonly #bodies: ComponentStore;
  readonly #axisSolver: AxisConstraintSolver;
  readonly #mover: BodyMover;
  readonly #narrowPhase: NarrowPhase;
  readonly #contacts: ContactEvents;
  readonly #crushes: IntList;
  readonly #activeConstraints = new IntList();
  readonly #constraintComparator = { compare: (a: number, b: number): number => this.#compareConstraints(a, b) };

  constructor(
    shapes: Shapes,
    axisSolver: AxisConstraintSolver,
    mover: BodyMover,
    narrowPhase: NarrowPhase,
    contacts: ContactEvents,
    crushes: IntList,
  ) {
    this.#shapes = shapes;
    this.#objects = shapes.objects;
    this.#bodies = shapes.bodies;
    this.#axisSolver = axisSolver;
    this.#mover = mover;
    this.#narrowPhase = narrowPhase;
    this.#contacts = contacts;
    this.#crushes = crushes;
  }

  /**
   * Responds to the constraints just solved. `anyNeedsResponse` is false only if `needsResponse` is false for every
   * shape.
   */
  respondToConstraints(anyNeedsResponse: boolean): void {
    const axisSolver = this.#axisSolver;
    const activeConstraints = this.#activeConstraints;
    activeConstraints.length = 0;
    for (let step = 0; step < axisSolver.order.length; step++)
      if (this.#isActiveConstraint(axisSolver.order.items[step], anyNeedsResponse))
        activeConstraints.push(axisSolver.order.items[step]);
    // Bottom first, so that velocity propagates up a stack from the ground.
    activeConstraints.sort(this.#constraintComparator);
    for (let index = 0; index < activeConstraints.length; index++)
      this.#respondToConstraint(activeConstraints.items[index]);
  }

  #compareConstraints(a: number, b: number): number {
    const { constraints, axis } = this.#axisSolver;
    const { floats } = this.#objects;
    const positionA = floats[this.#shapes.ints[2 * constraints.ints[2 * a + CONSTRAINT_SHAPE + 1] + OBJECT] + axis];
    const positionB = floats[this.#shapes.ints[2 * constraints.ints[2 * b + CONSTRAINT_SHAPE + 1] + OBJECT] + axis];
    if (axis === 1 && positionA !== positionB) return positionA > positionB ? -1 : 1;
    return this.#shapes.comparePairs(constraints.ints, 2 * a + CONSTRAINT_SHAPE, 2 * b + CONSTRAINT_SHAPE);
  }

  /** The penetration depth of `constraint` after the solve. */
  #getResidualDepth(constraint: number): number {
    const { constraints, nodes } = this.#axisSolver;
    const separation =
      nodes.floats[constraints.ints[2 * constraint + CONSTRAINT_NODE + 1] + CORRECTION] -
      nodes.floats[constraints.ints[2 * constraint + CONSTRAINT_NODE] + CORRECTION];
    return constraints.floats[constraint + DEPTH] - separation;
  }

  /** Whether the bodies touch and either is blocked or needs a response. Free bodies in a top-down world need none. */
  #isActiveConstraint(constraint: number, anyNeedsResponse: boolean): boolean {
    if (this.#getResidualDepth(constraint) < -PENETRATION_TOLERANCE) return false;
    const { constraints, nodes } = this.#axisSolver;
    for (let side = 0; side < 2; side++) {
      if (nodes.ints[2 * constraints.ints[2 * constraint + CONSTRAINT_NODE + side] + BLOCKER + side] !== 0) return true;
      if (anyNeedsResponse && this.needsResponse(constraints.ints[2 * constraint + CONSTRAINT_SHAPE + side], side))
        return true;
    }
    return false;
  }

  /** Whether `shape`, on `side` of a constraint, has a hook or restitution, or may stand on the other shape. */
  needsResponse(shape: number, side: number): boolean {
    const { ints } = this.#shapes;
    if (ints[2 * shape + KIND] & NEEDS_HIT_RESPONSE) return true;
    return (
      this.#axisSolver.axis === 1 &&
      side === 0 &&
      this.#mover.isWalker(this.#bodies.getRowOffset(ints[2 * shape + OBJECT]))
    );
  }

  #respondToConstraint(constraint: number): void {
    const { constraints, nodes, axis } = this.#axisSolver;
    const narrowPhase = this.#narrowPhase;
    const lowShape = constraints.ints[2 * constraint + CONSTRAINT_SHAPE];
    const highShape = constraints.ints[2 * constraint + CONSTRAINT_SHAPE + 1];
    const lowBlocker = nodes.ints[2 * constraints.ints[2 * constraint + CONSTRAINT_NODE] + BLOCKER];
    const highBlocker = nodes.ints[2 * constraints.ints[2 * constraint + CONSTRAINT_NODE + 1] + BLOCKER + 1];
    if (lowBlocker !== 0 && highBlocker !== 0 && this.#getResidualDepth(constraint) > PENETRATION_TOLERANCE) {
      if (constraints.ints[2 * constraint + CONSTRAINT_INITIAL_OVERLAP] === 0)
        this.#recordCrush(lowShape, highShape, this.#isMoving(lowBlocker) ? lowBlocker : highBlocker);
    }
    for (let side = 0; side < 2; side++)
      this.verticalCorrections[side] =
        axis * nodes.floats[constraints.ints[2 * constraint + CONSTRAINT_NODE + side] + CORRECTION];
    narrowPhase.normalX = 1 - axis;
    narrowPhase.normalY = axis;
    this.resolveVelocities(lowShape, highShape, lowBlocker !== 0, highBlocker !== 0);
  }

  #isMoving(object: number): boolean {
    const { floats } = this.#objects;
    return floats[object + this.#axisSolver.axis] !== floats[object + PREVIOUS_X + this.#axisSolver.axis];
  }

  #recordCrush(a: number, b: number, pusher: number): void {
    for (let side = 0; side < 2 && this.#isMoving(pusher); side++) {
      this.#crushes.push(this.#shapes.ints[2 * (side === 0 ? a : b) + OBJECT]);
      this.#crushes.push(pusher);
    }
  }

  /** Resolves velocities along the narrow phase's current normal. A blocked body has terrain behind it. */
  resolveVelocities(a: number, b: number, isABlocked: boolean, isBBlocked: boolean): void {
    const { normalX, normalY } = this.#narrowPhase;
    const { floats } = this.#bodies;
    const { ints } = this.#shapes;
    const first = this.#bodies.getRowOffset(ints[2 * a + OBJECT]);
    const second = this.#bodies.getRowOffset(ints[2 * b + OBJECT]);
    if ((ints[2 * a + KIND] | ints[2 * b + KIND]) & HAS_COLLISION_HOOK)
      this.#contacts.addBodies(a, b, this.#narrowPhase);

    const closingSpeed =
      (floats[first + VELOCITY] - floats[second + VELOCITY]) * normalX +
      (floats[first + VELOCITY + 1] - floats[second + VELOCITY + 1]) * normalY;
    const restitution = Math.max(floats[first + BOUNCE], floats[second + BOUNCE]);
    const gravity = Math.max(floats[first + GRAVITY], floats[second + GRAVITY]);
    if (closingSpeed * restitution > 2 * Math.abs(normalY) * gravity * DT) {
      // A blocked body has infinite mass, unless it is moving into the other, when that would add energy.
      const normalSpeedA = floats[first + VELOCITY] * normalX + floats[first + VELOCITY + 1] * normalY;
      const normalSpeedB = floats[second + VELOCITY] * normalX + floats[second + VELOCITY + 1] * normalY;
      const isAFixed = isABlocked && !isBBlocked && normalSpeedA <= 0;
      const isBFixed = isBBlocked && !isABlocked && normalSpeedB >= 0;
      const inverseMass = (isAFixed ? 0 : 1 / floats[first + MASS]) + (isBFixed ? 0 : 1 / floats[second + MASS]);
      // The impact preceded the overlap, so the potential energy that the correction added is subtracted from it.
      const liftEnergy = -(
        this.#getWeight(first) * this.verticalCorrections[0] +
        this.#getWeight(second) * this.verticalCorrections[1]
      );
      const impactSpeed = Math.sqrt(Math.max(0, closingSpeed * closingSpeed - 2 * inverseMass * liftEnergy));
      const impulse =
        (liftEnergy > EPSILON ? closingSpeed + restitution * impactSpeed : (1 + restitution) * closingSpeed) /
        inverseMass;
      for (let axis = 0; axis < 2; axis++) {
        const normal = axis === 0 ? normalX : normalY;
        if (!isAFixed) floats[first + VELOCITY + axis] -= (impulse / floats[first + MASS]) * normal;
        if (!isBFixed) floats[second + VELOCITY + axis] += (impulse / floats[second + MASS]) * normal;
      }
      return;
    }
    const axis = Math.abs(normalY) > 0 ? 1 : 0;
    const direction = (axis === 0 ? normalX : normalY) < 0 ? -1 : 1;
    this.#applyRestingContact(a, b, axis, direction, isBBlocked);
    this.#applyRestingContact(b, a, axis, -direction, isABlocked);
  }

  #getWeight(body: number): number {
    const { floats } = this.#bodies;
    return this.#shapes.getDown(body) * floats[body + MASS] * floats[body + GRAVITY];
  }

  /** Matches the velocity of `shape` to `other` if it stands on it, or stops it if `other` is blocked. */
  #applyRestingContact(shape: number, other: number, axis: number, direction: number, isOtherBlocked: boolean): void {
    const mover = this.#mover;
    const { floats, ints } = this.#bodies;
    const support = this.#shapes.ints[2 * other + OBJECT];
    mover.selectObject(this.#shapes.ints[2 * shape + OBJECT]);
    const isSupported =
      axis === 1 && direction === mover.down && mover.walks && mover.isWalkable(Math.abs(this.#narrowPhase.normalY));
    if (!isSupported && !isOtherBlocked) return;
    const velocity = mover.body + VELOCITY + axis;
    const supportBody = this.#bodies.getRowOffset(support);
    let limit = isOtherBlocked ? 0 : floats[supportBody + VELOCITY + 1];
    if (direction * (floats[velocity] - limit) < 0) return;
    // Bodies with restitution conserve momentum, so a rising support loses the speed that it transfers.
    const hasRestitution = floats[mover.body + BOUNCE] + floats[supportBody + BOUNCE] > 0;
    if (hasRestitution && Math.abs(limit) > Math.abs(floats[velocity])) {
      const momentum = limit * floats[supportBody + MASS] + floats[velocity] * floats[mover.body + MASS];
      limit = floats[supportBody + VELOCITY + 1] = momentum / (floats[supportBody + MASS] + floats[mover.body + MASS]);
    }
    floats[velocity] = limit;
    if (!isSupported || ints[2 * mover.body + GROUNDED] === 0) mover.markBlocked(axis, direction, support);
  }
}
