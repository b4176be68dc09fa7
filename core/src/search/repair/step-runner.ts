import type { Simulation, Snapshot } from '../../game/index.ts';
import type { InputFrame } from '../../input/index.ts';
import { applyDirectives, type CompiledLog } from '../../replay/index.ts';
import type { BudgetTracker } from '../common/budget.ts';
import type { Step, StepEdit } from './steps.ts';

export interface RunnerState {
  readonly snapshot: Snapshot;
  readonly eventCounts: ReadonlyMap<string, number>;
}

/** Plays parts of steps on one world, against a budget. */
export class StepRunner {
  readonly world: Simulation;
  readonly budgetTracker: BudgetTracker;
  /** Why the last call returned false, unless the budget is exhausted. */
  error: string | undefined;
  /** How many times each event has been emitted. It is replaced, never changed, so saved states share it. */
  eventCounts: RunnerState['eventCounts'] = new Map();
  readonly #compiledLog: CompiledLog;
  readonly #findBrokenInvariant: ((world: Simulation) => string | undefined) | undefined;

  constructor(world: Simulation, compiledLog: CompiledLog, budgetTracker: BudgetTracker) {
    this.world = world;
    this.budgetTracker = budgetTracker;
    this.#compiledLog = compiledLog;
    const invariants = Object.entries(world.game.options.invariants ?? {});
    if (invariants.length > 0) this.#findBrokenInvariant = () => invariants.find(([, isTrue]) => !isTrue(world))?.[0];
  }

  saveState(): RunnerState {
    return { snapshot: this.world.snapshot(), eventCounts: this.eventCounts };
  }

  restoreState({ snapshot, eventCounts }: RunnerState): void {
    this.world.restore(snapshot);
    this.eventCounts = eventCounts;
    this.error = undefined;
  }

  /** Plays a step from its offset `from` up to `to`. Past its original length, its last input is held. */
  playStep({ start, length, directives }: Step, from: number, to: number): boolean {
    for (let offset = from; offset < to; offset++) {
      const frame = this.#compiledLog.getInputAfter(start + Math.min(offset, length - 1));
      if (!this.#playTick(frame, offset === 0 ? directives : undefined)) return false;
    }
    return true;
  }

  holdInput(frame: InputFrame, tickCount: number): boolean {
    for (let tick = 0; tick < tickCount; tick++) if (!this.#playTick(frame, undefined)) return false;
    return true;
  }

  playEdit(step: Step, { insertion, length }: StepEdit): boolean {
    return (!insertion || this.holdInput(insertion.frame, insertion.length)) && this.playStep(step, 0, length);
  }

  #playTick(frame: InputFrame, directives: Step['directives']): boolean {
    const { world } = this;
    this.error = undefined;
    if (!this.budgetTracker.tryConsumeTick()) return false;
    try {
      world.step(frame, directives && applyDirectives(world, directives));
      for (const { name } of world.events)
        this.eventCounts = new Map(this.eventCounts).set(name, (this.eventCounts.get(name) ?? 0) + 1);
      const invariant = this.#findBrokenInvariant && world.read(this.#findBrokenInvariant as () => string | undefined);
      if (invariant !== undefined) this.error = `the invariant "${invariant}" is false`;
    } catch (error) {
      this.error = `the game throws "${error instanceof Error ? error.message : String(error)}"`;
    }
    return this.error === undefined;
  }
}
