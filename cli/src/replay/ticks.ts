/** The listed ticks plus every multiple of an interval, up to `end`. Queries must be in ascending order. */
export class TickSet {
  readonly end: number;
  readonly #listedTicks: readonly number[];
  readonly #interval: number | undefined;
  #listIndex = 0;

  constructor(end: number, listedTicks: Iterable<number>, interval?: number) {
    this.end = end;
    this.#listedTicks = [...listedTicks].sort((a, b) => a - b);
    this.#interval = interval;
  }

  /** A listed tick that is also a multiple of the interval counts twice. */
  get estimatedCount(): number {
    return this.#listedTicks.length + (this.#interval ? this.end / this.#interval : 0);
  }

  /** Returns the first member at or after `tick`, or a value greater than `end` if there is none. */
  next(tick: number): number {
    while (this.#listedTicks[this.#listIndex] < tick) this.#listIndex++;
    const nextMultiple = this.#interval ? Math.ceil(tick / this.#interval) * this.#interval : Infinity;
    return Math.min(nextMultiple, this.#listedTicks[this.#listIndex] ?? Infinity);
  }
}
