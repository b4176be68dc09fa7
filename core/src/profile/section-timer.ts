import { runUnguarded } from '../guard/index.ts';

export type SectionKind = 'gameplay' | 'cosmetic' | 'physics' | 'streaming' | 'drawing' | 'engine';

/** The self time of one section, which excludes the sections that it called. */
export interface ProfileRow {
  readonly name: string;
  readonly kind: SectionKind;
  readonly milliseconds: number;
  /** The ratio to the profile's `milliseconds`, from 0 to 1. */
  readonly share: number;
  /** A loop over all objects of a component counts once. */
  readonly calls: number;
}

export interface SlowTick {
  readonly tick: number;
  readonly milliseconds: number;
  /** The section with the most self time in this tick. */
  readonly dominant: { readonly name: string; readonly milliseconds: number };
}

export interface Profile {
  readonly ticks: number;
  /** The sum of `rows`. */
  readonly milliseconds: number;
  /** In descending order of time, as is `slowestTicks`. */
  readonly rows: readonly ProfileRow[];
  readonly slowestTicks: readonly SlowTick[];
}

export interface Section {
  readonly name: string;
  readonly kind: SectionKind;
  milliseconds: number;
  tickMilliseconds: number;
  calls: number;
}

const SLOW_TICK_COUNT = 5;

/** Attributes each interval of a clock to the innermost running section. */
export class SectionTimer {
  readonly #clock: () => number;
  readonly #sections: Section[] = [];
  readonly #stack: Section[] = [];
  #slowestTicks: SlowTick[] = [];
  #tickCount = 0;
  #previousTime = 0;

  constructor(clock: () => number) {
    this.#clock = clock;
  }

  /** Returns the section with this `name` and `kind`, which is created on first use. */
  getSection(name: string, kind: SectionKind): Section {
    const sections = this.#sections;
    const existing = sections.find((section) => section.name === name && section.kind === kind);
    return existing ?? sections[sections.push({ name, kind, milliseconds: 0, tickMilliseconds: 0, calls: 0 }) - 1];
  }

  /** Calls `callback` as `section`. */
  measureCall<Result>(
    section: Section,
    callback: (...args: never[]) => Result,
    self?: unknown,
    args: unknown[] = [],
  ): Result {
    section.calls++;
    this.#recordInterval();
    this.#stack.push(section);
    try {
      return Reflect.apply(callback, self, args);
    } finally {
      this.#recordInterval();
      this.#stack.pop();
    }
  }

  beginTick(): void {
    for (const section of this.#sections) section.tickMilliseconds = 0;
  }

  endTick(tick: number): void {
    this.#tickCount++;
    let milliseconds = 0;
    let dominant = this.#sections[0];
    for (const section of this.#sections) {
      milliseconds += section.tickMilliseconds;
      if (section.tickMilliseconds > dominant.tickMilliseconds) dominant = section;
    }
    if (milliseconds <= (this.#slowestTicks[SLOW_TICK_COUNT - 1]?.milliseconds ?? 0)) return;
    const slowTick = { tick, milliseconds, dominant: { name: dominant.name, milliseconds: dominant.tickMilliseconds } };
    this.#slowestTicks = [...this.#slowestTicks, slowTick].sort(compareTimes).slice(0, SLOW_TICK_COUNT);
  }

  createProfile(): Profile {
    const total = this.#sections.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
    const rows = this.#sections
      .filter(({ calls }) => calls > 0)
      .map(({ name, kind, milliseconds, calls }) => ({
        name,
        kind,
        milliseconds,
        share: total && milliseconds / total,
        calls,
      }));
    return {
      ticks: this.#tickCount,
      milliseconds: total,
      rows: rows.sort(compareTimes),
      slowestTicks: this.#slowestTicks,
    };
  }

  #recordInterval(): void {
    // The determinism guard rejects clock reads during a tick.
    const time = runUnguarded(this.#clock);
    const section = this.#stack.at(-1);
    if (section) {
      section.milliseconds += time - this.#previousTime;
      section.tickMilliseconds += time - this.#previousTime;
    }
    this.#previousTime = time;
  }
}

function compareTimes(a: { milliseconds: number }, b: { milliseconds: number }): number {
  return b.milliseconds - a.milliseconds;
}
