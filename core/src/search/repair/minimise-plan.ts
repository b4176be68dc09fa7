import type { RouteMetric, Tolerance } from './route-metric.ts';
import type { RunnerState, StepRunner } from './step-runner.ts';
import { countEdits, type Plan, type Step } from './steps.ts';

const MERGE_RADIUS_STEPS = 3;
/** Minimising stops after this many times the log's length in ticks. */
const MAX_REPLAYS = 20;
/** In units: how much further from the reference a frame may move. */
const FRAME_TOLERANCE = 3;

/** Removes the edits that a plan does not need, so that the log's diff is short. */
export class PlanMinimiser {
  plan: Plan;
  readonly #runner: StepRunner;
  readonly #metric: RouteMetric;
  readonly #steps: readonly Step[];
  readonly #tolerance: Tolerance;
  /** For the present plan: the state before each edited step, and the position error after each step. */
  #states: Map<number, RunnerState>;
  #positionErrors: number[] = [];

  /** The runner's world must be at tick 0. */
  constructor(runner: StepRunner, metric: RouteMetric, steps: readonly Step[], plan: Plan, tolerance: Tolerance) {
    this.plan = plan;
    this.#runner = runner;
    this.#metric = metric;
    this.#steps = steps;
    this.#tolerance = tolerance;
    this.#states = new Map([[0, runner.saveState()]]);
  }

  /** Yields after each candidate. `preservesIncidents` is the last test of a plan that stays on the route. */
  *run(preservesIncidents: (plan: Plan) => boolean): Generator<void> {
    const { budgetTracker } = this.#runner;
    const lastStep = this.#steps.at(-1)!;
    const endTicks = budgetTracker.ticks + MAX_REPLAYS * (lastStep.start + lastStep.length);
    if (!this.#tryPlan(this.plan, 0, () => true)) return;
    for (const strategy of [revertEdit, revertPair, mergeEdit]) {
      for (let index = 0; index < this.#steps.length; index++) {
        if (countEdits(this.#steps[index], this.plan[index]) === 0) continue;
        for (const candidate of strategy(this.#steps, this.plan, index)) {
          if (budgetTracker.ticks > endTicks) return;
          const firstChange = candidate.findIndex((edit, step) => edit !== this.plan[step]);
          if (this.#tryPlan(candidate, firstChange, preservesIncidents)) break;
          yield;
        }
      }
    }
  }

  /** Adopts `plan` if it stays on the route. It is the same as the present plan before `firstChange`. */
  #tryPlan(plan: Plan, firstChange: number, preservesIncidents: (plan: Plan) => boolean): boolean {
    const runner = this.#runner;
    const metric = this.#metric;
    const states = new Map([...this.#states].filter(([index]) => index <= firstChange));
    const start = Math.max(...states.keys());
    const errors = this.#positionErrors.slice(0, start);
    runner.restoreState(states.get(start)!);
    for (let index = start; index < plan.length; index++) {
      const step = this.#steps[index];
      if (countEdits(step, plan[index]) > 0) states.set(index, runner.saveState());
      if (!runner.playEdit(step, plan[index]) || metric.measureState(step, index, runner.eventCounts, this.#tolerance))
        return false;
      const hasFrame = step.marks.some(({ kind }) => kind === 'frame');
      const previousError = this.#positionErrors[index] ?? Infinity;
      if (hasFrame && metric.positionError > Math.max(previousError, FRAME_TOLERANCE)) return false;
      errors.push(metric.positionError);
    }
    if (!preservesIncidents(plan)) return false;
    this.plan = plan;
    this.#states = states;
    this.#positionErrors = errors;
    return true;
  }
}

function revertEdit(steps: readonly Step[], plan: Plan, index: number): Plan[] {
  return [plan.with(index, { length: steps[index].length })];
}

/** Two edits in a row often cancel out. */
function revertPair(steps: readonly Step[], plan: Plan, index: number): Plan[] {
  const next = plan.findIndex((edit, other) => other > index && countEdits(steps[other], edit) > 0);
  return next < 0 ? [] : revertEdit(steps, revertEdit(steps, plan, index)[0], next);
}

/** Moves a change of length to a nearby step that is edited anyway. */
function mergeEdit(steps: readonly Step[], plan: Plan, index: number): Plan[] {
  const change = plan[index].length - steps[index].length;
  const [reverted] = revertEdit(steps, plan, index);
  return plan.flatMap((edit, other) => {
    const isNear = other !== index && Math.abs(other - index) <= MERGE_RADIUS_STEPS;
    const canTake = isNear && change !== 0 && edit.length !== steps[other].length && edit.length + change > 0;
    return canTake ? [reverted.with(other, { ...edit, length: edit.length + change })] : [];
  });
}
