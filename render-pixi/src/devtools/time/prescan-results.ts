import { type Game, type Log, type Player, type StateValue, TICKS_PER_SECOND } from '#core';
import { type Entry, formatCondition, formatEntry, formatValue, listOutcomeConditions } from '#core/replay';
import { type Expectation, isOutcome } from './edit-log.ts';
import { Path } from './path.ts';

const createMarkKey = (mark: Expectation): string => `${mark.tick} ${formatEntry(mark)}`;

/** The results so far of one linear playback of a log. */
export class PrescanResults {
  readonly path = new Path();
  /** The first tick whose `check` hash differs under the current code. */
  firstDivergentTick: number | undefined;
  /** The error that the game threw, and the tick during which it did. */
  error: { readonly tick: number; readonly error: unknown } | undefined;
  /** An `expect` line for each of the game's `outcomes` at the end of the log, once the prescan has reached it. */
  finalOutcomes: readonly Expectation[] = [];
  /** The hash at each integer second, and at each tick with a mark. */
  readonly #hashes = new Map<number, string>();
  /** The actual value of each failing `expect` line. */
  readonly #actualValues = new Map<string, StateValue>();

  get lastScannedTick(): number {
    return this.path.lastTick;
  }

  /** Records the current tick of `player`. */
  recordTick(player: Player): void {
    const { world, marks } = player;
    const { tick } = world;
    this.path.recordTick(world);
    if (marks.length > 0 || tick % TICKS_PER_SECOND === 0) this.#hashes.set(tick, world.hash());
    if (player.done)
      this.finalOutcomes = listOutcomeConditions(world).map((condition) => ({ kind: 'expect', tick, condition }));
    for (const mark of marks) {
      this.#compareHash(mark);
      if (mark.kind !== 'expect') continue;
      if (player.test(mark)) this.#actualValues.set(createMarkKey(mark), world.probe(mark.condition.probe));
      else this.#actualValues.delete(createMarkKey(mark));
    }
  }

  /** Discards the results after `tick`, up to which `log` plays identically to the previous log. */
  truncate(tick: number, log: Log): void {
    this.path.lastTick = Math.min(this.lastScannedTick, tick);
    if (this.error && this.error.tick > tick) this.error = undefined;
    this.firstDivergentTick = undefined;
    for (const entry of log.entries) if (entry.tick <= this.lastScannedTick) this.#compareHash(entry);
  }

  getHash(tick: number): string | undefined {
    return tick <= this.lastScannedTick ? this.#hashes.get(tick) : undefined;
  }

  /** The actual value for `mark`, or `undefined` unless it failed. */
  getActualValue(mark: Expectation): StateValue | undefined {
    return mark.tick <= this.lastScannedTick ? this.#actualValues.get(createMarkKey(mark)) : undefined;
  }

  /** Describes the first `expect` line of `log` that fails, or else the first of `outcomes` that ends with another value. */
  describeFirstFailure(log: Log, outcomes: readonly Expectation[]): string | undefined {
    const findChangedOutcome = ({ condition }: Expectation): StateValue | undefined => {
      const actual = this.finalOutcomes.find((outcome) => outcome.condition.probe === condition.probe)?.condition.value;
      return actual === condition.value ? undefined : actual;
    };
    for (const entry of [...log.entries, ...outcomes]) {
      if (entry.kind !== 'expect') continue;
      const value = outcomes.includes(entry) ? findChangedOutcome(entry) : this.getActualValue(entry);
      if (value !== undefined)
        return `${formatCondition(entry.condition)} fails at tick ${entry.tick}: it is ${formatValue(value)}`;
    }
    return undefined;
  }

  /** Rewrites the hashes and outcomes of `log` for the current code. Other `expect` lines are kept, even if they fail. */
  updateAssertions(game: Game, log: Log): Log {
    const entries = log.entries.flatMap((entry): Entry | Entry[] => {
      if (entry.kind === 'check') {
        const hash = this.getHash(entry.tick);
        return hash === undefined ? [] : { ...entry, hash };
      }
      if (!isOutcome(game, entry)) return entry;
      const value = this.getActualValue(entry);
      return value === undefined ? entry : { ...entry, condition: { ...entry.condition, value } };
    });
    return { ...log, entries };
  }

  /** Lists the outcomes that `updateAssertions` rewrites, and the `expect` lines that still fail. */
  getWarnings(game: Game, log: Log): string[] {
    return log.entries.flatMap((entry) => {
      const actualValue = entry.kind === 'expect' ? this.getActualValue(entry) : undefined;
      if (entry.kind !== 'expect' || actualValue === undefined) return [];
      const line = `At tick ${entry.tick}, ${formatCondition(entry.condition)}`;
      return `${line} ${isOutcome(game, entry) ? 'is rewritten to' : 'fails: it is'} ${formatValue(actualValue)}.`;
    });
  }

  #compareHash(entry: Entry): void {
    if (entry.kind === 'check' && entry.hash !== (this.getHash(entry.tick) ?? entry.hash)) {
      this.firstDivergentTick ??= entry.tick;
    }
  }
}
