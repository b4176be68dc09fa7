import type { Simulation } from '../../game/index.ts';
import { mix32 } from '../../math/index.ts';
import type { PlayerObject } from '../common/player-object.ts';
import type { BudgetTracker } from '../common/budget.ts';
import { StateFeatures } from '../common/state-features.ts';
import { countTicks } from '../common/input-sequence.ts';
import { computeCost, simplifySequence } from './simplify.ts';
import { hashProgress } from '../common/progress.ts';
import { Replanner } from './replanner.ts';
import type { CandidateEvaluator } from './candidate-evaluator.ts';

export interface OptimiserContext {
  readonly world: Simulation;
  readonly evaluator: CandidateEvaluator;
  readonly playerObjects: readonly PlayerObject[];
  /** The probes that measure progress. */
  readonly probes: readonly string[];
  readonly budgetTracker: BudgetTracker;
}

/** The tick limit of one replanning attempt: a base, plus an amount per tick of the reference sequence. */
const REPLAN_BASE_TICKS = 30_000;
const REPLAN_TICKS_PER_TICK = 30;
/** The tick limit of the first simplification pass, in multiples of the sequence's length. */
const FIRST_PASS_REPLAYS = 60;

/** Minimises the best sequence's cost. Local edits reach a local minimum, so they alternate with replanning. */
export function optimiseSequence(context: OptimiserContext): void {
  const { world, evaluator, budgetTracker } = context;
  const limit = budgetTracker.ticks + FIRST_PASS_REPLAYS * countTicks(evaluator.best);
  simplifySequence(evaluator, world.game.actions, () => budgetTracker.ticks > limit || budgetTracker.isExhausted());
  do {
    replanSequence(context);
  } while (simplifySequence(evaluator, world.game.actions, () => budgetTracker.isExhausted()));
}

/** Tries to find a cheaper sequence along the best one's path, if there is one player object and no directive. */
export function replanSequence({ world, evaluator, playerObjects, probes, budgetTracker }: OptimiserContext): void {
  const reference = evaluator.best;
  const [playerObject] = playerObjects;
  const hasDirectives = reference.some(({ directives }) => directives);
  if (playerObjects.length !== 1 || reference.length < 2 || hasDirectives || budgetTracker.isExhausted()) return;
  evaluator.rewind();
  const features = new StateFeatures(world, budgetTracker);
  const hashProbes = (): number => hashProgress(world, probes);
  // The second attempt also preserves the state features, in case the game's progress probes are incomplete.
  const hashProbesAndFeatures = (): number => mix32(hashProbes(), features.computeHash());
  const context = { world, goal: evaluator.goal, budgetTracker, playerObject, features };
  for (const computeHash of [hashProbes, hashProbesAndFeatures]) {
    evaluator.rewind();
    const limit = budgetTracker.ticks + REPLAN_BASE_TICKS + REPLAN_TICKS_PER_TICK * countTicks(reference);
    const sequence = new Replanner({ ...context, hashProgress: computeHash }, reference).run(
      () => budgetTracker.ticks > limit || budgetTracker.isExhausted(),
    );
    if (sequence)
      return void evaluator.evaluateCandidate(sequence, (candidate) => computeCost(candidate) < computeCost(reference));
  }
}
