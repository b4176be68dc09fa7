import type { InputFrame } from '../../input/index.ts';
import type { CompiledLog } from '../../replay/index.ts';
import { listInsertableInputs } from './insertions.ts';
import type { RouteMetric } from './route-metric.ts';
import { type Stage, STAGES } from './stages.ts';
import type { RunnerState, StepRunner } from './step-runner.ts';
import type { Plan, Step, StepEdit } from './steps.ts';

/** The cost of an edit in each of the rankings that the beam is filled from in turn. One ranking alone loses routes. */
const EDIT_COSTS = [0.3, 3, 15];
const IDLE_RANGE_TICKS = 30;
/** A widened pass goes on for this many steps after the one that was blocked. */
const RECOVERY_STEPS = 3;
const SAVED_BEAM_INTERVAL = 4;
const SAVED_BEAM_WIDTH = 12;
/** Older beams are deleted, so that memory does not grow with the log's length. */
const SAVED_BEAM_STEPS = STAGES.at(-1)!.backtrack + 3 * SAVED_BEAM_INTERVAL;
/** How many states of a beam insertions are tried from. */
const MAX_INSERTION_PARENTS = 6;
/** Keeps `frame` lines at the same moment: the position error at each stays in the cost of every later state. */
const FRAME_WEIGHT = 0.5;

/** A state at the end of a step, or of an insertion after it. */
interface Node {
  readonly parent: Node | undefined;
  /** What was played after the parent: this input, or else the next step. */
  readonly insertedFrame: InputFrame | undefined;
  readonly length: number;
  readonly editCount: number;
  readonly penalty: number;
  readonly distance: number;
  readonly stateKey: number;
  readonly rareEventErrorCount: number;
}

interface BeamEntry {
  readonly node: Node;
  readonly state: RunnerState;
}

/** A node that has no saved state yet: it is `length - offset` ticks on from `state`. */
interface Candidate extends BeamEntry {
  readonly offset: number;
}

export interface BeamResult {
  /** The whole route, or else the longest prefix that was found. */
  readonly plan: Plan;
  readonly blocked?: { readonly stepIndex: number; readonly tick: number; readonly cause: string };
}

/** Searches, one step at a time, for the step lengths that keep a run on the reference's route. */
export class BeamSearch {
  readonly #runner: StepRunner;
  readonly #metric: RouteMetric;
  readonly #compiledLog: CompiledLog;
  readonly #steps: readonly Step[];
  /** The pruned state of the last expansion that was nearest the route. */
  #nearestPruned: { node: Node; tick?: number; describeError: () => string } | undefined;

  constructor(runner: StepRunner, metric: RouteMetric, compiledLog: CompiledLog, steps: readonly Step[]) {
    this.#runner = runner;
    this.#metric = metric;
    this.#compiledLog = compiledLog;
    this.#steps = steps;
  }

  /** Starts from the runner's world, which must be at tick 0. It yields after each step. */
  *run(): Generator<void, BeamResult> {
    const root = { parent: undefined, insertedFrame: undefined, length: 0, editCount: 0, penalty: 0 };
    let beam: BeamEntry[] = [
      { node: { ...root, distance: 0, stateKey: 0, rareEventErrorCount: 0 }, state: this.#runner.saveState() },
    ];
    const savedBeams = new Map([[0, beam]]);
    let failure: Required<BeamResult> | undefined;
    let stageIndex = 0;
    for (let index = 0; index < this.#steps.length; yield) {
      if (failure && index > failure.blocked.stepIndex + RECOVERY_STEPS) stageIndex = 0;
      const parent = beam[0].node;
      beam = this.#advanceBeam(beam, index, STAGES[stageIndex]);
      if (beam.length > 0) {
        if (++index % SAVED_BEAM_INTERVAL === 0) savedBeams.set(index, beam.slice(0, SAVED_BEAM_WIDTH));
        if (!failure || index > failure.blocked.stepIndex) savedBeams.delete(index - SAVED_BEAM_STEPS);
        continue;
      }
      const isExhausted = this.#runner.budgetTracker.isExhausted();
      if (!failure || (index >= failure.blocked.stepIndex && !isExhausted)) {
        if (failure && index > failure.blocked.stepIndex) stageIndex = Math.max(0, stageIndex - 1);
        const cause = this.#nearestPruned?.describeError() ?? 'the budget is exhausted';
        const tick = this.#nearestPruned?.tick ?? this.#steps[index].start + this.#steps[index].length;
        failure = {
          plan: extractPlan(this.#nearestPruned?.node ?? parent),
          blocked: { stepIndex: index, tick, cause },
        };
      }
      if (isExhausted || ++stageIndex === STAGES.length) return failure;
      const target = failure.blocked.stepIndex - STAGES[stageIndex].backtrack;
      const savedIndexes = [...savedBeams.keys()];
      index = Math.max(...savedIndexes.filter((saved) => saved <= target), Math.min(...savedIndexes));
      beam = savedBeams.get(index)!;
    }
    const getCost = ({ node }: BeamEntry): number => computeCost(node, EDIT_COSTS[1]);
    return { plan: extractPlan(beam.reduce((best, entry) => (getCost(entry) < getCost(best) ? entry : best)).node) };
  }

  #advanceBeam(beam: readonly BeamEntry[], index: number, stage: Stage): BeamEntry[] {
    const step = this.#steps[index];
    // A `do` line runs on the tick after it, so nothing may come between it and its step.
    const parents =
      stage.maxPress > 0 && index > 0 && !step.directives ? this.#addInsertions(beam, index, stage) : beam;
    this.#nearestPruned = undefined;
    const isIdle = this.#compiledLog
      .getInputAfter(step.start)
      .every((value, action) => value === 0 || this.#isAim(action));
    const maxChange = Math.round(stage.rangeScale * (4 + 0.06 * step.length + (isIdle ? IDLE_RANGE_TICKS : 0)));
    const range = [Math.max(1, step.length - maxChange), step.length + maxChange] as const;
    const candidates = parents.flatMap((parent) => this.#expandNode(parent, index, undefined, ...range, stage));
    return this.#saveCandidates(selectCandidates(candidates, stage.width), index);
  }

  #isAim(action: number): boolean {
    return this.#runner.world.game.actions.actions[action].kind === 'aim';
  }

  /** Insertions are measured against the end of the step before, so they serve to get back on the route. */
  #addInsertions(beam: readonly BeamEntry[], index: number, stage: Stage): BeamEntry[] {
    const previous = this.#compiledLog.getInputAfter(this.#steps[index].start - 1);
    const [wait, ...presses] = listInsertableInputs(this.#runner.world.game.actions, previous);
    const maxWait = this.#metric.hasMovingObjects(index - 1) ? stage.maxWait : stage.maxPress;
    const candidates = beam
      .slice(0, MAX_INSERTION_PARENTS)
      .flatMap((parent, rank) => [
        ...this.#expandNode(parent, index - 1, wait, 1, rank < 2 ? maxWait : stage.maxPress, stage),
        ...presses.flatMap((frame) => this.#expandNode(parent, index - 1, frame, 1, stage.maxPress, stage)),
      ]);
    return [...beam, ...this.#saveCandidates(selectCandidates(candidates, stage.width / 3), index - 1)];
  }

  /** Tries every length from `minLength` to `maxLength` in one simulation. */
  #expandNode(
    { node: parent, state: start }: BeamEntry,
    index: number,
    insertedFrame: InputFrame | undefined,
    minLength: number,
    maxLength: number,
    stage: Stage,
  ): Candidate[] {
    const runner = this.#runner;
    const metric = this.#metric;
    const step = insertedFrame ? { ...this.#steps[index], marks: [] } : this.#steps[index];
    const hasFrame = step.marks.some(({ kind }) => kind === 'frame');
    const candidates: Candidate[] = [];
    const offset = minLength - 1;
    runner.restoreState(start);
    let isRunning = this.#playRange(index, insertedFrame, 0, offset);
    const state = isRunning && offset > 0 ? runner.saveState() : start;
    if (isRunning) metric.indexObjects(index);
    for (let length = minLength; isRunning && length <= maxLength; length++) {
      if (!(isRunning = this.#playRange(index, insertedFrame, length - 1, length))) break;
      let describeError = metric.measureState(step, index, runner.eventCounts, stage);
      if (stage.requiresRareEvents && metric.rareEventErrorCount > parent.rareEventErrorCount)
        describeError ??= () => 'an event is gained or lost';
      const node = {
        parent,
        insertedFrame,
        length,
        editCount: parent.editCount + Number(insertedFrame !== undefined || length !== step.length),
        penalty: parent.penalty + (hasFrame ? FRAME_WEIGHT * metric.positionError : 0),
        distance: metric.distance,
        stateKey: metric.stateKey,
        rareEventErrorCount: metric.rareEventErrorCount,
      };
      if (!describeError) candidates.push({ node, state, offset });
      else if (node.distance < (this.#nearestPruned?.node.distance ?? Infinity))
        this.#nearestPruned = { node, tick: metric.divergenceTick, describeError };
    }
    const { error } = runner;
    if (error) this.#nearestPruned ??= { node: { ...parent, distance: Infinity }, describeError: () => error };
    return candidates;
  }

  #playRange(index: number, insertedFrame: InputFrame | undefined, from: number, to: number): boolean {
    const runner = this.#runner;
    return insertedFrame ? runner.holdInput(insertedFrame, to - from) : runner.playStep(this.#steps[index], from, to);
  }

  /** Saves the state of each candidate, keeping their order. Siblings share one simulation. */
  #saveCandidates(candidates: readonly Candidate[], index: number): BeamEntry[] {
    const runner = this.#runner;
    const states = new Map<Node, RunnerState>();
    for (const [start, siblings] of Map.groupBy(candidates, ({ state }) => state)) {
      for (const [frame, group] of Map.groupBy(siblings, ({ node }) => node.insertedFrame)) {
        let { offset } = group[0];
        runner.restoreState(start);
        for (const { node } of group.sort((a, b) => a.node.length - b.node.length)) {
          if (!this.#playRange(index, frame, offset, node.length)) return [];
          offset = node.length;
          states.set(node, runner.saveState());
        }
      }
    }
    return candidates.map(({ node }) => ({ node, state: states.get(node)! }));
  }
}

function computeCost({ distance, penalty, editCount }: Node, editCost: number): number {
  return distance + penalty + editCost * editCount;
}

function selectCandidates(candidates: readonly Candidate[], width: number): Candidate[] {
  const byState = new Map<number, Candidate>();
  for (const candidate of candidates) {
    const duplicate = byState.get(candidate.node.stateKey);
    if (!duplicate || computeCost(candidate.node, EDIT_COSTS[1]) < computeCost(duplicate.node, EDIT_COSTS[1]))
      byState.set(candidate.node.stateKey, candidate);
  }
  const rankings = EDIT_COSTS.map((editCost) =>
    [...byState.values()].sort((a, b) => computeCost(a.node, editCost) - computeCost(b.node, editCost)).values(),
  );
  const selected = new Set<Candidate>();
  for (let turn = 0; selected.size < Math.min(width, byState.size); turn++) {
    const ranking = rankings[turn % rankings.length];
    let next = ranking.next().value!;
    while (selected.has(next)) next = ranking.next().value!;
    selected.add(next);
  }
  return [...selected];
}

function extractPlan(last: Node): Plan {
  const plan: StepEdit[] = [];
  for (let node = last; node.parent; node = node.parent) {
    const { insertedFrame: frame, length } = node;
    if (!frame) plan.push({ length });
    else if (plan.length > 0) plan.push({ ...plan.pop()!, insertion: { frame, length } });
  }
  return plan.reverse();
}
