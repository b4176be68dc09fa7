import type { BudgetTracker } from './budget.ts';

/** Longer than any segment of ordinary random input, so a segment of this length identifies a wait. */
export const MIN_WAIT_TICKS = 480;
/** The longest single wait is 128 s. */
const MAX_WAIT_TICKS = 32 * MIN_WAIT_TICKS;
/** A search is stalled after this many ticks with no new region, or as many as it took to reach the last, if more. */
const MIN_STALL_TICKS = 10_000;
/** The maximum ratio of a stalled search's ticks that go to waits. */
const WAIT_RATIO = 0.25;

/**
 * Decides when a search lets time pass, for a cutscene, a countdown or a timed door. Nothing in the state need show
 * that one is running, so the only evidence is that the search has stalled.
 */
export class WaitScheduler {
  readonly #budgetTracker: BudgetTracker;
  #waitCount = 0;
  /** The ticks spent on waits since the latest new region. */
  #waitedTicks = 0;
  #lastAdvanceTick = 0;

  constructor(budgetTracker: BudgetTracker) {
    this.#budgetTracker = budgetTracker;
  }

  /** The ticks simulated since the latest new region. */
  get ticksSinceAdvance(): number {
    return this.#budgetTracker.ticks - this.#lastAdvanceTick;
  }

  /** Call it when the search advances: when it reaches a new region. */
  recordAdvance(): void {
    this.#lastAdvanceTick = this.#budgetTracker.ticks;
    this.#waitedTicks = 0;
  }

  /** Returns the length in ticks of the wait to make now, or 0 for no wait. */
  takeWait(): number {
    const stalledTicks = this.ticksSinceAdvance - Math.max(MIN_STALL_TICKS, this.#lastAdvanceTick);
    if (this.#waitedTicks >= stalledTicks * WAIT_RATIO) return 0;
    // The ruler sequence 1, 2, 1, 4, 1, 2, 1, 8 spends the same number of ticks on each length.
    const count = ++this.#waitCount;
    const ticks = Math.min(MIN_WAIT_TICKS * (count & -count), MAX_WAIT_TICKS);
    this.#waitedTicks += ticks;
    return ticks;
  }
}
