import type { Log, Simulation, World } from '#core';
import { formatInvariantViolation } from '#core/game';
import type { Problem } from '../report/result.ts';

/** Records the first tick at which each invariant is violated, except for violations that the log expects. */
export class InvariantMonitor {
  readonly problems: Problem[] = [];
  readonly #world: Simulation;
  readonly #file: string;
  readonly #remainingInvariants: Map<string, (world: World) => boolean>;

  constructor(world: Simulation, { file, entries }: Log) {
    this.#world = world;
    this.#file = file;
    const expectedViolations = entries.flatMap((entry) =>
      entry.kind === 'expect' && entry.condition.probe === 'world.fault' && entry.condition.operator === '='
        ? [entry.condition.value]
        : [],
    );
    const invariants = Object.entries(world.game.options.invariants ?? {});
    this.#remainingInvariants = new Map(
      invariants.filter(([name]) => !expectedViolations.includes(formatInvariantViolation(name))),
    );
  }

  get isActive(): boolean {
    return this.#remainingInvariants.size > 0;
  }

  /** Evaluates the remaining invariants at the current tick. */
  checkInvariants(): void {
    for (const [name, predicate] of this.#remainingInvariants) {
      if (this.#world.read(predicate)) continue;
      this.#remainingInvariants.delete(name);
      const { tick } = this.#world;
      const message = `${this.#file}: the invariant ${JSON.stringify(name)} is first false at tick ${tick}.`;
      this.problems.push({ kind: 'invariant', tick, message });
    }
  }
}
