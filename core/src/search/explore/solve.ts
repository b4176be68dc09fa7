import type { Game, Simulation } from '../../game/index.ts';
import { type Condition, isConditionTrue, type Log } from '../../replay/index.ts';
import { validateOptions } from '../../state/index.ts';
import { RespawnDetector } from '../common/player-object.ts';
import { BudgetTracker, SEARCH_OPTION_KEYS, type SearchOptions } from '../common/budget.ts';
import { extendLog, createNondeterminismError, verifyAndFinishLog, toCondition, playToEnd } from '../common/logs.ts';
import type { Reach } from '../common/reach.ts';
import type { InputSequence } from '../common/input-sequence.ts';
import { Searcher } from './searcher.ts';
import { simplifySequence } from '../minimise/simplify.ts';
import { replanSequence } from '../minimise/optimise.ts';
import { CandidateEvaluator } from '../minimise/candidate-evaluator.ts';

export interface SolveOptions extends SearchOptions {
  /** The goal condition, such as `score.won = true`. */
  readonly until: Condition | string;
}

export interface SolveResult {
  /** The input log, then the input found, then `expect` and `check` lines. Undefined if the budget ran out first. */
  readonly log: Log | undefined;
  /** How many ticks were simulated. */
  readonly ticks: number;
  readonly reach: Reach;
  /** The first error that the game threw, if it did. The search avoids the states that throw. */
  readonly thrown?: { readonly error: unknown };
}

const MAX_SIMPLIFY_TICKS = 100_000;

/** Searches for input that extends `log` until a condition holds. Finding none proves nothing. */
export function solve(game: Game, log: Log, options: SolveOptions): SolveResult {
  validateOptions('solve', options, { ...SEARCH_OPTION_KEYS, until: true });
  const condition = toCondition(game, options.until);
  const budgetTracker = new BudgetTracker(options);
  const world = playToEnd(game, log);
  const start = world.snapshot();
  const isMet = (state: Simulation): boolean => isConditionTrue(condition, state);
  let sequence: InputSequence | undefined = isMet(world) ? [] : undefined;
  let thrown: SolveResult['thrown'];

  const searcher = new Searcher(world, { condition, isFound: isMet }, budgetTracker, options.seed ?? 0);
  while (!sequence) {
    const hit = searcher.findNextHit();
    if (!hit) break;
    if (hit.thrown) thrown ??= hit.thrown;
    else sequence = hit.node.sequence;
  }

  if (sequence?.length) {
    budgetTracker.phase = 'tidying';
    world.restore(start);
    const respawnDetector = new RespawnDetector(world, searcher.playerObjects);
    const evaluator = new CandidateEvaluator(world, { isMet }, budgetTracker, respawnDetector);
    if (!evaluator.evaluateCandidate(sequence)) throw createNondeterminismError('The condition held');
    const probes = [...(game.options.progress ?? []), condition.probe];
    replanSequence({ world, evaluator, playerObjects: searcher.playerObjects, probes, budgetTracker });
    const limit = budgetTracker.ticks + MAX_SIMPLIFY_TICKS;
    simplifySequence(evaluator, game.actions, () => budgetTracker.isExhausted() || budgetTracker.ticks > limit);
    sequence = evaluator.best;
  }
  const solved = sequence && verifyAndFinishLog(game, extendLog(game, log, sequence), condition);
  return { log: solved, ticks: budgetTracker.ticks, reach: searcher.reach, thrown };
}
