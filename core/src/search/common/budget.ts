import { InputError, type OptionKeys, validateOptions } from '../../state/index.ts';

/** A search's limits. It stops at whichever limit comes first. */
export interface Budget {
  /** Ticks to simulate. With only this limit, the same call always gives the same result. */
  readonly ticks?: number;
  readonly seconds?: number;
  /** The time in milliseconds, such as `() => performance.now()`. `seconds` needs it, since the core has no clock. */
  readonly now?: () => number;
}

/** A search's progress report. */
export interface SearchProgress {
  readonly phase: 'searching' | 'tidying';
  /** Ticks simulated so far. */
  readonly ticks: number;
  /** The fraction of the budget consumed, from 0 to 1. */
  readonly spent: number;
}

export interface SearchOptions {
  readonly budget: Budget;
  /** Seeds the search's own choices, and not the game. 0 by default. */
  readonly seed?: number;
  /** Called every few thousand ticks. */
  readonly onProgress?: (progress: SearchProgress) => void;
}

export const SEARCH_OPTION_KEYS: OptionKeys<SearchOptions> = { budget: true, seed: true, onProgress: true };

const TICKS_BETWEEN_REPORTS = 2000;
/** Reading the clock can cost as much as a small game's tick. */
const TICKS_BETWEEN_POLLS = 16;

/** Counts work against a budget. */
export class BudgetTracker {
  ticks = 0;
  /** The fraction of the budget consumed, as of the last `isExhausted` call. */
  spent = 0;
  /** The value of `spent` at which work stops. A caller may raise it for work that must finish. */
  limit = 1;
  phase: SearchProgress['phase'] = 'searching';
  readonly #options: SearchOptions;
  readonly #startTime: number;
  #nextReport = 0;

  constructor(options: SearchOptions) {
    validateOptions('budget', options.budget, { ticks: true, seconds: true, now: true });
    const { ticks, seconds, now } = options.budget ?? {};
    if (!((ticks ?? seconds ?? 0) > 0 && (seconds ?? 1) > 0))
      throw new InputError(`budget.ticks or budget.seconds must be > 0, got ticks=${ticks}, seconds=${seconds}.`);
    if (seconds !== undefined && !now) throw new InputError('budget.seconds requires a clock in budget.now.');
    this.#options = options;
    this.#startTime = now?.() ?? 0;
  }

  /** Consumes one tick, or returns false if the budget is exhausted. Every loop calls it, because ticks can be slow. */
  tryConsumeTick(): boolean {
    if (this.ticks % TICKS_BETWEEN_POLLS === 0 ? this.isExhausted() : this.spent >= this.limit) return false;
    this.ticks++;
    return true;
  }

  isExhausted(): boolean {
    if (this.spent >= this.limit) return true;
    const { budget, onProgress } = this.#options;
    const { ticks = Infinity, seconds = Infinity, now } = budget;
    this.spent = Math.max(this.ticks / ticks, now ? (now() - this.#startTime) / 1000 / seconds : 0);
    if (this.ticks >= this.#nextReport) {
      this.#nextReport = this.ticks + TICKS_BETWEEN_REPORTS;
      onProgress?.({ phase: this.phase, ticks: this.ticks, spent: Math.min(1, this.spent) });
    }
    return this.spent >= this.limit;
  }
}
