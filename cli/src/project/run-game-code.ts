import { guard } from '#core/guard';
import type { RunPainter } from '#core/draw';
import { InputError } from '#core/state';
import { listUserFrames, GameCodeError } from '../io/index.ts';

/**
 * Runs game code (creating a world, ticks, drawing) under the determinism guard. Whatever it throws becomes a
 * `GameCodeError` at the world's tick, except that an `InputError` about the log or a file stays one.
 */
export function runGameCode<Result>(callback: () => Result, world?: { readonly tick: number }): Result {
  try {
    return guard(callback);
  } catch (error) {
    const isBadInput = error instanceof InputError && listUserFrames(error).length === 0;
    throw isBadInput || error instanceof GameCodeError ? error : new GameCodeError(error, world?.tick);
  }
}

/** For `Compositor.create({ runPainter })`. */
export const runPainter: RunPainter = (painter, context) => runGameCode(() => painter(context));
