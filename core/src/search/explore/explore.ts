import type { Game, Simulation } from '../../game/index.ts';
import type { Log } from '../../replay/index.ts';
import { validateOptions } from '../../state/index.ts';
import { BudgetTracker, SEARCH_OPTION_KEYS, type SearchOptions } from '../common/budget.ts';
import { type FailureSignature, createErrorSignature, createViolationSignature } from '../common/failure.ts';
import { extendLog, playToEnd } from '../common/logs.ts';
import type { Reach } from '../common/reach.ts';
import type { InputSequence } from '../common/input-sequence.ts';
import { Searcher } from './searcher.ts';
import { type FailingLog, shrinkFailure } from '../minimise/shrink.ts';

export interface ExploreOptions extends SearchOptions {
  /** Called with each failure as soon as it is shrunk, so that an interrupted search loses none. */
  readonly onFailure?: (failure: FailingLog) => void;
}

export interface ExploreResult {
  /** One shrunk log for each distinct failure, in the order found. */
  readonly failures: readonly FailingLog[];
  /** How many ticks were simulated. */
  readonly ticks: number;
  readonly reach: Reach;
}

/** The search stops after this many distinct failures. */
export const MAX_FAILURES = 20;
/** The fraction of the budget for shrinking one failure. A failure found near the end can exceed the budget by it. */
const SHRINK_BUDGET_RATIO = 0.25;

/** Searches unvisited states from the end of `log` for errors, broken invariants and bodies inside solids. */
export function explore(game: Game, log: Log, options: ExploreOptions): ExploreResult {
  validateOptions('explore', options, { ...SEARCH_OPTION_KEYS, onFailure: true });
  const budgetTracker = new BudgetTracker(options);
  const world = playToEnd(game, log);
  const failures = new Map<string, FailingLog>();
  const reportFailure = (signature: FailureSignature, sequence: InputSequence): void => {
    budgetTracker.limit = budgetTracker.spent + SHRINK_BUDGET_RATIO;
    budgetTracker.phase = 'tidying';
    const failure = shrinkFailure(game, extendLog(game, log, sequence), signature, budgetTracker);
    budgetTracker.limit = 1;
    budgetTracker.phase = 'searching';
    failures.set(signature.key, failure);
    options.onFailure?.(failure);
  };

  const initialViolation = world.fault;
  const isFound = (state: Simulation): boolean => state.fault !== null;
  const searcher = new Searcher(world, { isFound }, budgetTracker, options.seed ?? 0);
  // If the start state has a violation, every rollout would report the same one.
  if (initialViolation !== null) reportFailure(createViolationSignature(initialViolation), []);
  while (initialViolation === null && failures.size < MAX_FAILURES) {
    const hit = searcher.findNextHit();
    if (!hit) break;
    const signature = hit.thrown ? createErrorSignature(hit.thrown.error) : createViolationSignature(world.fault!);
    if (!failures.has(signature.key)) reportFailure(signature, hit.node.sequence);
  }
  return { failures: [...failures.values()], ticks: budgetTracker.ticks, reach: searcher.reach };
}
