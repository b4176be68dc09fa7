import type { Game } from '../../game/index.ts';
import { Body, overlapBox, overlapCircle } from '../../physics/index.ts';
import { type Log, Player } from '../../replay/index.ts';
import { InputError, validateOptions } from '../../state/index.ts';
import { BudgetTracker, type SearchOptions } from '../common/budget.ts';
import { BeamSearch } from './beam-search.ts';
import { findPlayerKeys } from './find-players.ts';
import { compareIncidents, type IncidentChange } from './incident-changes.ts';
import { PlanMinimiser } from './minimise-plan.ts';
import { Observer, type PlayerKey } from './observer.ts';
import { type Engine, type PathPoint, type Recording, recordRun } from './recording.ts';
import { RouteMetric } from './route-metric.ts';
import { STAGES } from './stages.ts';
import { StepRunner } from './step-runner.ts';
import { applyPlan, countEdits, type Plan, splitIntoSteps } from './steps.ts';

export interface RepairOptions extends Partial<Omit<SearchOptions, 'seed'>> {
  /** A version of the game on which the log's `expect` lines hold. */
  readonly reference: Game;
  /** The `retick` module that `reference` was defined with, if that is another copy or release. */
  readonly referenceEngine?: Engine;
}

interface RepairReport {
  /** Each player's position on every tick, in the reference and in the new run. */
  readonly referencePaths: readonly (readonly PathPoint[])[];
  readonly paths: readonly (readonly PathPoint[])[];
  /** The ticks that were simulated. */
  readonly ticks: number;
}

export interface RepairSuccess extends RepairReport {
  /** Its `expect` lines hold and its `check` lines are fresh. Entries keep their `line`; inserted ones have none. */
  readonly log: Log;
  /** How many spans of input were lengthened, shortened or inserted. */
  readonly editCount: number;
  /** The events, contacts and destroyed objects that only one of the two runs has. */
  readonly changes: readonly IncidentChange[];
  readonly blocked?: undefined;
}

export interface RepairFailure extends RepairReport {
  readonly log?: undefined;
  /** Where the best attempt left the route: the line of input, the tick of the reference, and what was wrong. */
  readonly blocked: {
    readonly line: number | undefined;
    readonly tick: number;
    readonly cause: string;
    readonly isBudgetExhausted: boolean;
  };
}

export type RepairResult = RepairSuccess | RepairFailure;

const ENGINE: Engine = { Player, Body, overlapBox, overlapCircle };
const MIN_BUDGET_TICKS = 1_000_000;
/** The default budget for a long log, as a multiple of its length. */
const BUDGET_REPLAYS = 150;

/** Changes the timing of a log's input so that it follows, in `game`, the route that it takes in `options.reference`. */
export function repair(game: Game, log: Log, options: RepairOptions): RepairResult {
  const task = startRepair(game, log, options);
  for (;;) {
    const { done, value } = task.next();
    if (done) return value;
  }
}

/** The same as `repair`, in short slices, for a host that must stay responsive. */
export function* startRepair(game: Game, log: Log, options: RepairOptions): Generator<void, RepairResult> {
  validateOptions('repair', options, { reference: true, referenceEngine: true, budget: true, onProgress: true });
  const { budget = { ticks: Math.max(MIN_BUDGET_TICKS, BUDGET_REPLAYS * log.ticks) }, onProgress } = options;
  const budgetTracker = new BudgetTracker({ budget, onProgress });
  const { world, compiledLog } = new Player(game, log);
  const steps = splitIntoSteps(game.actions, compiledLog);
  const playerKeys = findPlayerKeys(game, log, budgetTracker);
  const outcomeProbes = listOutcomeProbes(game, log, playerKeys);
  const checkpointTicks = steps.map((step) => step.start + step.length);
  const recordingOptions = { playerKeys, outcomeProbes, checkpointTicks };
  const reference = recordRun(options.referenceEngine ?? ENGINE, options.reference, log, recordingOptions);
  if (reference.error) throw new InputError(`it fails on the reference version too: ${reference.error}`, log.file);
  yield;

  const recordPlan = (plan: Plan): Recording => {
    const planned = applyPlan(game.actions, log, steps, plan);
    budgetTracker.ticks += planned.ticks;
    return recordRun(ENGINE, game, planned, { ...recordingOptions, checkpointTicks: [] });
  };
  const listChanges = (plan: Plan, { incidents }: Recording): IncidentChange[] =>
    compareIncidents(reference.incidents, incidents, steps, plan);
  const runner = new StepRunner(world, compiledLog, budgetTracker);
  const start = runner.saveState();
  let plan: Plan = steps.map(({ length }) => ({ length }));
  let run = recordPlan(plan);
  let blocked: RepairFailure['blocked'] | undefined;

  if (run.error || !steps.every((step) => runner.playStep(step, 0, step.length))) {
    const metric = new RouteMetric(new Observer(world, playerKeys), reference, outcomeProbes, log.ticks);
    runner.restoreState(start);
    const result = yield* new BeamSearch(runner, metric, compiledLog, steps).run();
    run = recordPlan((plan = result.plan));
    const isBudgetExhausted = budgetTracker.isExhausted();
    if (result.blocked) {
      const { tick, cause } = result.blocked;
      blocked = { line: steps[checkpointTicks.findIndex((end) => end >= tick)].line, tick, cause, isBudgetExhausted };
    } else if (run.error) {
      // No input reaches an `expect` at tick 0.
      blocked = { line: undefined, tick: 0, cause: run.error, isBudgetExhausted };
    } else {
      budgetTracker.phase = 'tidying';
      runner.restoreState(start);
      const minimiser = new PlanMinimiser(runner, metric, steps, plan, STAGES.at(-1)!);
      yield* minimiser.run((candidate) => {
        const candidateRun = recordPlan(candidate);
        if (listChanges(candidate, candidateRun).length > listChanges(plan, run).length) return false;
        [plan, run] = [candidate, candidateRun];
        return true;
      });
    }
  }

  const report = { referencePaths: reference.paths, paths: run.paths, ticks: budgetTracker.ticks };
  if (blocked) return { ...report, blocked };
  return {
    ...report,
    log: refreshChecks(game, applyPlan(game.actions, log, steps, plan)),
    editCount: steps.reduce((sum, step, index) => sum + countEdits(step, plan[index]), 0),
    changes: listChanges(plan, run),
  };
}

/** What marks progress along the route. A player's own fields are measured as its state instead. */
function listOutcomeProbes({ options }: Game, log: Log, playerKeys: readonly PlayerKey[]): string[] {
  const expected = log.entries.flatMap((entry) => (entry.kind === 'expect' ? entry.condition.probe : []));
  const isAboutPlayer = (probe: string): boolean => playerKeys.some(({ kind }) => probe.split(/[.@]/)[0] === kind);
  return [
    ...new Set(['world.level', ...(options.outcomes ?? []), ...expected.filter((probe) => !isAboutPlayer(probe))]),
  ];
}

function refreshChecks(game: Game, log: Log): Log {
  const player = new Player(game, log);
  const entries = log.entries.map((entry) => {
    if (entry.kind !== 'check') return entry;
    player.seek(entry.tick);
    return { ...entry, hash: player.world.hash() };
  });
  return { ...log, entries };
}
