import { IntList } from '../../state/index.ts';
import { SLOT_SHIFT } from '../../world/index.ts';
import type { PairCache } from '../broad-phase/pair-cache.ts';
import { DEPTH, LOW_SIDE, SLOTS } from '../broad-phase/pair-row.ts';
import type { BoxFastPath } from '../integration/box-fast-path.ts';
import type { FreeRegionCache } from '../integration/free-region-cache.ts';
import { PENETRATION_TOLERANCE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { AxisConstraintSolver } from './axis-constraint-solver.ts';

/**
 * A fast path for the common case, an unobstructed island of two bodies. Each takes half of the correction, as in
 * `AxisConstraintSolver`.
 */
export class IsolatedPairSolver {
  readonly #shapes: Shapes;
  readonly #pairs: PairCache;
  readonly #axisSolver: AxisConstraintSolver;
  readonly #freeRegionCache: FreeRegionCache;
  readonly #boxFastPath: BoxFastPath;
  /** By slot: the number of contact pairs that include the object. */
  readonly #pairCounts = new IntList();
  readonly #isolatedPairs = new IntList();
  readonly #unverifiedPairs = new IntList();
  /** Half the current pair's penetration depth. Stored in an array because V8 boxes float arguments. */
  readonly #halfDepth = new Float64Array(1);

  constructor(
    shapes: Shapes,
    pairs: PairCache,
    axisSolver: AxisConstraintSolver,
    freeRegionCache: FreeRegionCache,
    boxFastPath: BoxFastPath,
  ) {
    this.#shapes = shapes;
    this.#pairs = pairs;
    this.#axisSolver = axisSolver;
    this.#freeRegionCache = freeRegionCache;
    this.#boxFastPath = boxFastPath;
  }

  /** Adds `delta`, 1 or -1, to the pair counts of both objects of each pair. */
  updatePairCounts({ items, length }: IntList, delta: number): void {
    this.#pairCounts.reserve(this.#shapes.objects.end >> SLOT_SHIFT);
    const counts = this.#pairCounts.items;
    const { ints } = this.#pairs.solidPairs;
    for (let index = 0; index < length; index++) {
      counts[ints[2 * items[index] + SLOTS]] += delta;
      counts[ints[2 * items[index] + SLOTS + 1]] += delta;
    }
  }

  /** The sum of the pair counts of the two objects of `pair`. */
  getPairCount(pair: number): number {
    const { ints } = this.#pairs.solidPairs;
    return this.#pairCounts.items[ints[2 * pair + SLOTS]] + this.#pairCounts.items[ints[2 * pair + SLOTS + 1]];
  }

  /** Solves the isolated pairs along the axis solver's axis, and appends the others to `remainingPairs`. */
  solvePairs(contactPairs: IntList, remainingPairs: IntList): void {
    const isolatedPairs = this.#isolatedPairs;
    const unverifiedPairs = this.#unverifiedPairs;
    remainingPairs.reserve(remainingPairs.length + contactPairs.length + 1);
    isolatedPairs.reserve(contactPairs.length + 1);
    unverifiedPairs.reserve(contactPairs.length + 1);
    this.#partitionPairs(contactPairs, remainingPairs);
    this.#checkFreeRegions();
    for (let index = 0; index < unverifiedPairs.length; index++)
      (this.#isUnobstructed(unverifiedPairs.items[index]) ? isolatedPairs : remainingPairs).push(
        unverifiedPairs.items[index],
      );
    this.#applyCorrections();
  }

  #partitionPairs({ items, length }: IntList, remainingPairs: IntList): void {
    const { floats } = this.#pairs.solidPairs;
    const { minContactMargin } = this.#shapes;
    const isolatedPairs = this.#isolatedPairs;
    isolatedPairs.length = 0;
    for (let index = 0; index < length; index++) {
      const pair =
        (isolatedPairs.items[isolatedPairs.length] =
        remainingPairs.items[remainingPairs.length] =
          items[index]);
      const depth = floats[pair + DEPTH];
      // A deeper penetration may exceed the axis solver's maximum correction.
      const isSimple = +(this.getPairCount(pair) === 2) & +(depth <= minContactMargin);
      isolatedPairs.length += isSimple & +(depth >= -PENETRATION_TOLERANCE);
      remainingPairs.length += 1 - isSimple;
    }
  }

  /** Moves to `#unverifiedPairs` each pair whose correction leaves a free region, and so needs a terrain test. */
  #checkFreeRegions(): void {
    const { ints, floats } = this.#pairs.solidPairs;
    const { axis } = this.#axisSolver;
    const { items, length } = this.#isolatedPairs;
    const freeRegionCache = this.#freeRegionCache;
    const unverifiedPairs = this.#unverifiedPairs;
    const halfDepth = this.#halfDepth;
    let keptCount = (unverifiedPairs.length = 0);
    for (let index = 0; index < length; index++) {
      const pair = (items[keptCount] = unverifiedPairs.items[unverifiedPairs.length] = items[index]);
      const direction = 2 * ints[2 * pair + LOW_SIDE] - 1;
      halfDepth[0] = Math.max(floats[pair + DEPTH], 0) / 2;
      const first = ints[2 * pair + SLOTS] << SLOT_SHIFT;
      const second = ints[2 * pair + SLOTS + 1] << SLOT_SHIFT;
      const isClear =
        freeRegionCache.containsMove(first, axis, direction, halfDepth, 0) &
        freeRegionCache.containsMove(second, axis, -direction, halfDepth, 0);
      keptCount += isClear;
      unverifiedPairs.length += 1 - isClear;
    }
    this.#isolatedPairs.length = keptCount;
  }

  #isUnobstructed(pair: number): boolean {
    const { ints, floats } = this.#pairs.solidPairs;
    const { axis } = this.#axisSolver;
    const direction = 2 * ints[2 * pair + LOW_SIDE] - 1;
    this.#halfDepth[0] = Math.max(floats[pair + DEPTH], 0) / 2;
    return (
      this.#boxFastPath.isClear(ints[2 * pair + SLOTS] << SLOT_SHIFT, axis, direction, this.#halfDepth, 0) &&
      this.#boxFastPath.isClear(ints[2 * pair + SLOTS + 1] << SLOT_SHIFT, axis, -direction, this.#halfDepth, 0)
    );
  }

  #applyCorrections(): void {
    const { ints, floats } = this.#pairs.solidPairs;
    const { items, length } = this.#isolatedPairs;
    const axisSolver = this.#axisSolver;
    for (let index = 0; index < length; index++) {
      const pair = items[index];
      const correction = (ints[2 * pair + LOW_SIDE] - 0.5) * Math.max(floats[pair + DEPTH], 0);
      axisSolver.applyUnobstructedCorrection(ints[2 * pair + SLOTS] << SLOT_SHIFT, correction);
      axisSolver.applyUnobstructedCorrection(ints[2 * pair + SLOTS + 1] << SLOT_SHIFT, -correction);
    }
  }
}
