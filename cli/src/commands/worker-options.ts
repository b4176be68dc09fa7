import { InputError } from '#core/state';
import { findGame } from '../project/find-game.ts';
import { DEFAULT_LIMITS, type Limits } from '../suite/watchdog.ts';

/** The options of the commands that run logs in worker processes. */
export interface WorkerOptions {
  readonly game?: string;
  readonly timeout?: number;
  readonly memory?: number;
  readonly jobs?: number;
}

const MIN_MEGABYTES = 256;

/** Validates `options`, and returns each worker's limits. */
export function parseWorkerLimits(options: WorkerOptions): Limits {
  const { game, jobs, timeout = DEFAULT_LIMITS.seconds, memory = DEFAULT_LIMITS.megabytes } = options;
  if (jobs === 0) throw new InputError('--jobs must be at least 1.');
  if (memory < MIN_MEGABYTES)
    throw new InputError(`--memory must be at least ${MIN_MEGABYTES} megabytes, got ${memory}.`);
  // Reports an invalid --game once, instead of once per log.
  if (game !== undefined) findGame({ game });
  return { seconds: timeout, megabytes: memory };
}
