import type { Game, Log, RepairResult, SearchProgress } from '#core';
import { type Entry, formatEntry } from '#core/replay';
import { startRepair } from '#core/search';
import type { Guard } from '../../session/types.ts';
import { type Expectation, isOutcome } from '../time/edit-log.ts';
import type { ReplayScrubber } from '../time/replay-scrubber.ts';
import type { TimeTravelController } from '../time/time-travel-controller.ts';

const SLICE_MS = 12;

/** A version of the game on which a log passes, and the outcomes that it ends with. */
interface Reference {
  readonly game: Game;
  readonly log: Log;
  readonly outcomes: readonly Expectation[];
}

export type RepairState =
  | { readonly status: 'idle' }
  | { readonly status: 'available'; readonly cause: string }
  | { readonly status: 'running'; readonly cause: string; readonly progress?: SearchProgress }
  | { readonly status: 'finished'; readonly result: RepairResult };

const IDLE: RepairState = { status: 'idle' };

/** The input, `set` and `do` lines, which determine a run. Input lines that a mark has split are merged. */
function formatInputs({ entries, ticks }: Log): string {
  let lastHeld: string | undefined;
  const lines = entries.flatMap((entry) => {
    if (entry.kind !== 'input') return /^(?:set|do)$/.test(entry.kind) ? `${entry.tick} ${formatEntry(entry)}` : [];
    return entry.held === lastHeld ? [] : `${entry.tick} ${(lastHeld = entry.held)}`;
  });
  return [...lines, ticks].join('\n');
}

/** Describes the error that the prescan of a scrubber's log threw, or else its first failed expectation. */
function findFailure(
  { prescanResults, log }: ReplayScrubber,
  outcomes: readonly Expectation[] = [],
): string | undefined {
  if (prescanResults.error) return `the game throws at tick ${prescanResults.error.tick}`;
  return prescanResults.describeFirstFailure(log, outcomes);
}

/** Detects that a hot reload has broken the log, and repairs it in time slices, with the earlier game as the reference. */
export class RepairController {
  state: RepairState = IDLE;
  readonly #timeTravel: TimeTravelController;
  readonly #guard: Guard;
  /** Retained across reloads while the input is unchanged, so that a series of edits is repaired against the first game. */
  #reference: Reference | undefined;
  /** The reloaded game, with the log's level file if it has one. */
  #game: Game | undefined;
  /** Incremented to abandon asynchronous work. */
  #generation = 0;

  constructor(timeTravel: TimeTravelController, guard: Guard) {
    this.#timeTravel = timeTravel;
    this.#guard = guard;
    timeTravel.onReload = (previous, next) => void this.#compareBuilds(previous, next);
    timeTravel.onLogReplaced = () => {
      this.#reference = undefined;
      this.#reset(IDLE);
    };
  }

  /** Runs the repair. It resolves when the result is displayed, or the repair is cancelled. */
  async run(): Promise<void> {
    if (this.state.status !== 'available') return;
    const { cause } = this.state;
    const timeTravel = this.#timeTravel;
    const reference = this.#reference!;
    const scrubber = timeTravel.pause();
    // A live run may have continued or been tuned since the reload. The reference holds only for the earlier input.
    const isSameInput = formatInputs(scrubber.log) === formatInputs(reference.log);
    const log = isSameInput ? scrubber.log : reference.log;
    const addedOutcomes = this.#listUnstatedOutcomes(log);
    const generation = this.#reset({ status: 'running', cause });
    const task = startRepair(
      this.#game!,
      { ...log, entries: [...log.entries, ...addedOutcomes] },
      {
        reference: reference.game,
        onProgress: (progress) => (this.state = { status: 'running', cause, progress }),
      },
    );
    let result: RepairResult | undefined;
    try {
      result = await this.#runInSlices(task, generation);
    } catch (error) {
      this.cancel();
      throw error;
    }
    if (!result) return;
    if (result.log) {
      const entries = result.log.entries.slice(0, result.log.entries.length - addedOutcomes.length);
      this.#reference = undefined;
      timeTravel.showRepairedLog({ ...result.log, entries }, result.referencePaths[0] ?? []);
    } else {
      await timeTravel.showBlockedRoute(result.blocked.tick, result.referencePaths[0] ?? []);
    }
    if (generation === this.#generation) this.state = { status: 'finished', result };
  }

  /** Stops a running repair, or dismisses a result. */
  cancel(): void {
    const { state } = this;
    if (state.status === 'running') this.#reset({ status: 'available', cause: state.cause });
    else if (state.status === 'finished') this.#reset(IDLE);
  }

  /** Sets `state`, abandons any asynchronous work, and returns the new generation. */
  #reset(state: RepairState): number {
    this.state = state;
    return ++this.#generation;
  }

  /** The reference's outcomes that the new game also has, and that `log` has no final `expect` line for. */
  #listUnstatedOutcomes({ entries, ticks }: Log): Expectation[] {
    const isStated = (entry: Entry, probe: string): boolean =>
      entry.kind === 'expect' && entry.tick === ticks && entry.condition.probe === probe;
    return this.#reference!.outcomes.filter(
      (outcome) =>
        isOutcome(this.#game!, outcome) && !entries.some((entry) => isStated(entry, outcome.condition.probe)),
    );
  }

  async #compareBuilds(previous: ReplayScrubber, next: ReplayScrubber): Promise<void> {
    const generation = this.#reset(IDLE);
    const { log } = next;
    await Promise.all([previous.waitForPrescan(), next.waitForPrescan()]);
    // The results describe `log` only if it has not been edited or extended since.
    if (generation !== this.#generation || formatInputs(next.log) !== formatInputs(log)) return;
    const inputs = formatInputs(log);
    if (this.#reference && formatInputs(this.#reference.log) !== inputs) this.#reference = undefined;
    // If the reload dropped `set` lines, the previous game takes another route with this log.
    if (!this.#reference && formatInputs(previous.log) === inputs && findFailure(previous) === undefined)
      this.#reference = { game: previous.game, log, outcomes: previous.prescanResults.finalOutcomes };
    if (!this.#reference) return;
    this.#game = next.game;
    const cause = findFailure(next, this.#listUnstatedOutcomes(log));
    if (cause === undefined) this.#reference = undefined;
    // An exception is a bug to fix, and a repair that avoided it would hide it.
    else if (!next.prescanResults.error) this.state = { status: 'available', cause };
  }

  async #runInSlices(task: Generator<void, RepairResult>, generation: number): Promise<RepairResult | undefined> {
    const scrubber = this.#timeTravel.scrubber;
    const log = scrubber?.log;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve));
      if (generation !== this.#generation) return undefined;
      // The result would overwrite a takeover, a tuning or a mark that was made in the meantime.
      if (this.#timeTravel.scrubber?.log !== log) return void this.cancel();
      const deadline = performance.now() + SLICE_MS;
      do {
        const { done, value } = this.#guard(() => task.next());
        if (done) return value;
      } while (performance.now() < deadline);
    }
  }
}
