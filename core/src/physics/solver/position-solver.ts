import { IntList } from '../../state/index.ts';
import type { PairCache } from '../broad-phase/pair-cache.ts';
import { CONTACT_AXIS, LOW_SIDE, SHAPES } from '../broad-phase/pair-row.ts';
import { MAX_CONTACT_MARGIN } from '../shapes/contact-margin.ts';
import type { BodyMover } from '../integration/body-mover.ts';
import { type NarrowPhase, OBLIQUE, SEPARATED } from '../narrow-phase/narrow-phase.ts';
import { EPSILON, OBJECT } from '../shapes/columns.ts';
import type { CrowdSolver } from './crowd-solver.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { AxisConstraintSolver } from './axis-constraint-solver.ts';
import type { CollisionResponse } from './collision-response.ts';
import type { IsolatedPairSolver } from './isolated-pair-solver.ts';

// A large correction can move a body into one that it had no constraint with, which takes another iteration.
const MAX_ITERATIONS = 4;

/** Resolves penetration between dynamic bodies: oblique contacts first, then the y axis, then the x axis. */
export class PositionSolver {
  readonly #shapes: Shapes;
  readonly #mover: BodyMover;
  readonly #narrowPhase: NarrowPhase;
  readonly #collisionResponse: CollisionResponse;
  readonly #axisSolver: AxisConstraintSolver;
  readonly #isolatedPairSolver: IsolatedPairSolver;
  // Lists of solid pairs.
  readonly #nearPairs = new IntList();
  readonly #obliquePairs = new IntList();
  readonly #movedPairs = new IntList();
  readonly #contactPairs = new IntList();
  readonly #passivePairs = new IntList();
  readonly #constraintPairs = new IntList();
  readonly #pairs: PairCache;
  #anyWalkers = false;
  readonly #pairComparator = {
    compare: (a: number, b: number): number =>
      this.#shapes.comparePairs(this.#pairs.solidPairs.ints, 2 * a + SHAPES, 2 * b + SHAPES),
  };

  readonly #crowd: CrowdSolver;
  constructor(
    crowd: CrowdSolver,
    shapes: Shapes,
    pairs: PairCache,
    isolatedPairSolver: IsolatedPairSolver,
    axisSolver: AxisConstraintSolver,
    mover: BodyMover,
    narrowPhase: NarrowPhase,
    collisionResponse: CollisionResponse,
  ) {
    this.#shapes = shapes;
    this.#crowd = crowd;
    this.#pairs = pairs;
    this.#mover = mover;
    this.#narrowPhase = narrowPhase;
    this.#collisionResponse = collisionResponse;
    this.#isolatedPairSolver = isolatedPairSolver;
    this.#axisSolver = axisSolver;
  }

  /** Leaves the pair cache valid for the corrected positions. */
  solve(anyWalkers: boolean): void {
    this.#anyWalkers = anyWalkers;
    const axisSolver = this.#axisSolver;
    const { solidPairs, awakePairs } = this.#pairs;
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      axisSolver.maxAppliedCorrection = 0;
      axisSolver.anySlid = false;
      this.#pairs.findAwakePairs(solidPairs);
      if (this.#shapes.anyDynamicCircles) {
        if (iteration === 0) this.#crowd.solve(awakePairs, anyWalkers);
        else this.#crowd.removeCrowdPairs(awakePairs);
      }
      this.#narrowPhase.computeContacts(awakePairs);
      if (this.#filterByContactAxis(awakePairs, SEPARATED, false, this.#nearPairs) === 0) return;
      const anyOblique = this.#filterByContactAxis(this.#nearPairs, OBLIQUE, true, this.#obliquePairs) > 0;
      this.#obliquePairs.sort(this.#pairComparator);
      for (let index = 0; index < this.#obliquePairs.length; index++)
        this.#solveObliquePair(this.#obliquePairs.items[index]);

      if (anyOblique) this.#narrowPhase.computeContacts(this.#nearPairs);
      this.#solveAxis(1);
      this.#narrowPhase.computeContacts(anyOblique ? this.#nearPairs : this.#findMovedPairs());
      this.#isolatedPairSolver.updatePairCounts(this.#contactPairs, -1);
      this.#solveAxis(0);
      this.#isolatedPairSolver.updatePairCounts(this.#contactPairs, -1);

      this.#shapes.actorsHaveMoved = true;
      // An AABB includes the contact margin, so smaller corrections leave the trigger pairs valid.
      if (anyOblique || axisSolver.anySlid || axisSolver.maxAppliedCorrection > this.#shapes.minContactMargin)
        this.#pairs.update();
      if (axisSolver.maxAppliedCorrection <= MAX_CONTACT_MARGIN) return;
    }
  }

  /** Writes to `results` the pairs that have `contactAxis` or, unless `shouldMatch`, the others. Returns the count. */
  #filterByContactAxis(
    { items, length }: IntList,
    contactAxis: number,
    shouldMatch: boolean,
    results: IntList,
  ): number {
    const { ints } = this.#pairs.solidPairs;
    results.reserve(length + 1);
    let count = 0;
    for (let index = 0; index < length; index++) {
      const pair = (results.items[count] = items[index]);
      count += +((ints[2 * pair + CONTACT_AXIS] === contactAxis) === shouldMatch);
    }
    return (results.length = count);
  }

  /** The near pairs with a body that the last solve may have moved. The contacts of the others are still valid. */
  #findMovedPairs(): IntList {
    const { items, length } = this.#nearPairs;
    const movedPairs = this.#movedPairs;
    movedPairs.reserve(length + 1);
    let count = 0;
    for (let index = 0; index < length; index++) {
      const pair = (movedPairs.items[count] = items[index]);
      count += +(this.#isolatedPairSolver.getPairCount(pair) > 0);
    }
    movedPairs.length = count;
    return movedPairs;
  }

  #solveAxis(axis: number): void {
    const axisSolver = this.#axisSolver;
    const contactPairs = this.#contactPairs;
    const constraintPairs = this.#constraintPairs;
    axisSolver.axis = axis;
    this.#filterByContactAxis(this.#nearPairs, axis, true, contactPairs);
    this.#isolatedPairSolver.updatePairCounts(contactPairs, 1);
    if (contactPairs.length === 0) return;
    constraintPairs.length = 0;
    const mayNeedResponse = this.#shapes.anyNeedsHitResponse || (this.#anyWalkers && axis === 1);
    const passivePairs = mayNeedResponse ? this.#partitionByResponse(contactPairs) : contactPairs;
    const anyNeedsResponse = constraintPairs.length > 0;
    this.#isolatedPairSolver.solvePairs(passivePairs, constraintPairs);
    if (constraintPairs.length === 0) return;
    axisSolver.solve(constraintPairs);
    this.#collisionResponse.respondToConstraints(anyNeedsResponse);
  }

  /** Appends the pairs that need a collision response to `#constraintPairs`, and returns the others. */
  #partitionByResponse({ items, length }: IntList): IntList {
    const { ints } = this.#pairs.solidPairs;
    this.#passivePairs.length = 0;
    for (let index = 0; index < length; index++) {
      const shapes = 2 * items[index] + SHAPES;
      const low = ints[2 * items[index] + LOW_SIDE];
      const needsResponse =
        this.#collisionResponse.needsResponse(ints[shapes + low], 0) ||
        this.#collisionResponse.needsResponse(ints[shapes + 1 - low], 1);
      (needsResponse ? this.#constraintPairs : this.#passivePairs).push(items[index]);
    }
    return this.#passivePairs;
  }

  /**
   * Solves a contact with a circle. The bodies share the correction by mass, then the first takes whatever terrain
   * blocked for the second.
   */
  #solveObliquePair(pair: number): void {
    // An earlier correction may have separated it.
    if (this.#narrowPhase.computeContact(pair) === SEPARATED) return;
    const narrowPhase = this.#narrowPhase;
    const { ints } = this.#pairs.solidPairs;
    const shapes = 2 * pair + SHAPES;
    const { verticalCorrections } = this.#collisionResponse;
    const positions = this.#shapes.objects.floats;
    const firstMass = this.#shapes.getMass(this.#shapes.ints[2 * ints[shapes] + OBJECT]);
    const secondMass = this.#shapes.getMass(this.#shapes.ints[2 * ints[shapes + 1] + OBJECT]);
    verticalCorrections[0] = verticalCorrections[1] = 0;
    for (let pass = 0; pass < 3 && narrowPhase.computeContact(pair) === OBLIQUE; pass++) {
      const distance =
        Math.max(0, narrowPhase.depth) * (pass === 0 ? -secondMass / (firstMass + secondMass) : pass === 1 ? 1 : -1);
      if (Math.abs(distance) <= EPSILON * EPSILON) break;
      this.#mover.selectObject(this.#shapes.ints[2 * ints[shapes + (pass & 1)] + OBJECT]);
      const startY = positions[this.#mover.object + 1];
      this.#mover.moveAndSlide(0, distance * narrowPhase.normalX);
      this.#mover.moveAndSlide(1, distance * narrowPhase.normalY);
      verticalCorrections[pass & 1] += positions[this.#mover.object + 1] - startY;
      this.#pairs.motionBounds.addCorrection(this.#mover.object, 0);
      this.#pairs.motionBounds.addCorrection(this.#mover.object, 1);
      this.#axisSolver.maxAppliedCorrection = Math.max(this.#axisSolver.maxAppliedCorrection, Math.abs(distance));
    }
    this.#collisionResponse.resolveVelocities(ints[shapes], ints[shapes + 1], false, false);
  }
}
