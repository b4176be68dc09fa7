import type { Game } from '../../game/index.ts';
import { type Condition, formatCondition, isConditionTrue, isSetting, type Log, Player } from '../../replay/index.ts';
import { InputError, validateOptions } from '../../state/index.ts';
import { findPlayerObjects } from '../common/player-object.ts';
import { BudgetTracker, type SearchOptions } from '../common/budget.ts';
import { type FailureSignature, findFailureSignature, type Goal } from '../common/failure.ts';
import {
  appendExpectation,
  extendLog,
  createNondeterminismError,
  verifyAndFinishLog,
  toCondition,
  playToEnd,
} from '../common/logs.ts';
import { toInputSequence } from '../common/input-sequence.ts';
import { optimiseSequence } from './optimise.ts';
import { CandidateEvaluator } from './candidate-evaluator.ts';

export interface ShrinkOptions extends Omit<SearchOptions, 'seed'> {
  /** What the shorter log must still satisfy. By default, the failure that the log has. */
  readonly until?: Condition | string;
}

/** A log that fails, and how. */
export interface FailingLog {
  readonly log: Log;
  /** The error's message, or what the failing `expect` line found. */
  readonly message: string;
  /** What the game threw, if that is the failure. */
  readonly thrown?: { readonly error: unknown };
}

export interface ShrinkResult extends Partial<FailingLog> {
  readonly log: Log;
  /** Whether it ran out of edits to try, and not out of budget. */
  readonly isFinished: boolean;
}

/** Minimises a log's ticks and lines while it fails in the same way, or still satisfies `options.until`. */
export function shrink(game: Game, log: Log, options: ShrinkOptions): ShrinkResult {
  validateOptions('shrink', options, { budget: true, onProgress: true, until: true });
  const budgetTracker = new BudgetTracker(options);
  budgetTracker.phase = 'tidying';
  if (options.until === undefined)
    return {
      ...shrinkFailure(game, log, findFailureSignature(game, log), budgetTracker),
      isFinished: !budgetTracker.isExhausted(),
    };
  const condition = toCondition(game, options.until);
  const minimised = minimiseLog(game, log, { isMet: (world) => isConditionTrue(condition, world) }, budgetTracker);
  if (minimised)
    return { log: verifyAndFinishLog(game, minimised, condition), isFinished: !budgetTracker.isExhausted() };
  // If the game threw before the log's end, rethrow that error instead.
  playToEnd(game, log);
  throw new InputError(`${formatCondition(condition)} does not hold at any tick of it.`, log.file);
}

/** Shrinks a log that fails, and replays the result to verify the failure. */
export function shrinkFailure(
  game: Game,
  log: Log,
  signature: FailureSignature,
  budgetTracker: BudgetTracker,
): FailingLog {
  const minimised = minimiseLog(game, log, signature, budgetTracker);
  if (!minimised) throw createNondeterminismError('A failure occurred');
  const failing = appendExpectation(minimised, signature.expectation);
  const player = new Player(game, failing);
  try {
    if (player.run().length > 0) return { log: failing, message: describeFailure(player, signature.expectation) };
  } catch (error) {
    if (signature.isError?.(error))
      return { log: failing, message: error instanceof Error ? error.message : String(error), thrown: { error } };
  }
  throw createNondeterminismError('A failure occurred');
}

function describeFailure({ world }: Player, expectation: Condition): string {
  const value = world.probe(expectation.probe);
  if (expectation.probe === 'world.fault' && value !== null) return String(value);
  return `expected ${formatCondition(expectation)}, but it is ${JSON.stringify(value)}`;
}

/** The result has no marks. It is undefined if the log never reaches `goal`. */
function minimiseLog(game: Game, log: Log, goal: Goal, budgetTracker: BudgetTracker): Log | undefined {
  const empty: Log = { ...log, ticks: 0, entries: log.entries.filter(isSetting), headerLines: undefined };
  const world = playToEnd(game, empty);
  const evaluator = new CandidateEvaluator(world, goal, budgetTracker);
  if (evaluator.isMetAtStart) return empty;
  const playerObjects = findPlayerObjects(world, budgetTracker);
  if (!evaluator.evaluateCandidate(toInputSequence(game.actions, log.entries))) return undefined;
  optimiseSequence({ world, evaluator, playerObjects, budgetTracker, probes: game.options.progress ?? [] });
  return extendLog(game, empty, evaluator.best);
}
