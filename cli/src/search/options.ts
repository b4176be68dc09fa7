import { runUnguarded } from '#core/guard';
import type { Game } from '#core/game';
import type { Condition } from '#core/replay';
import { type SearchOptions, toCondition } from '#core/search';
import { InputError } from '#core/state';
import { formatCount, type Progress } from '../io/index.ts';
import { withOptionName } from '../replay/options.ts';

/** The options that `solve`, `explore` and `shrink` share. */
export interface SearchFlags {
  readonly game?: string;
  /** In seconds. */
  readonly budget?: number;
  readonly ticks?: number;
  readonly seed?: number;
  readonly out?: string;
}

const DEFAULT_SECONDS = 60;

/** A search runs under the guard, so the clock and the progress line need `runUnguarded`. */
export function createSearchOptions({ budget, ticks, seed }: SearchFlags, progress: Progress): SearchOptions {
  if (ticks === 0) throw new InputError('--ticks must be at least 1, got 0.');
  const seconds = budget ?? (ticks === undefined ? DEFAULT_SECONDS : undefined);
  return {
    // `shrink` has no such option.
    ...(seed !== undefined && { seed }),
    budget: { ticks, seconds, now: () => runUnguarded(() => performance.now()) },
    onProgress: ({ phase, spent, ticks: tickCount }) =>
      runUnguarded(() =>
        progress.show(`${phase}: ${Math.floor(100 * spent)}% of the budget, ${formatCount(tickCount, 'tick')}`),
      ),
  };
}

/** Reads `--until`, and checks it against the game. */
export function readUntil(text: string, game: Game): Condition {
  return withOptionName('--until', () => toCondition(game, text));
}
