import { formatArgument } from './arguments.ts';
import { GameError } from './errors.ts';

/** What a callback may return: anything but a promise or a generator. `void` alone would accept both. */
export type SyncResult =
  | void
  | null
  | boolean
  | number
  | string
  | (object & { readonly then?: never; readonly throw?: never });

const SYNC_HINT = 'Game code must finish within its tick. Keep progress in fields such as timer() or states().';

/** Throws unless `callback` is undefined or a function that is neither async nor a generator. */
export function validateCallback(name: string, callback: unknown): void {
  if (callback === undefined) return;
  if (typeof callback !== 'function')
    throw new GameError(`${name} must be a function, got ${formatArgument(callback)}.`);
  const tag = (callback as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] ?? '';
  if (/^(Async|Generator)/.test(tag))
    throw new GameError(`${name} cannot be ${tag.includes('Generator') ? 'a generator' : 'async'}. ${SYNC_HINT}`);
}

/** Whether a callback's result is a promise or a generator, whose code would run after the tick or never. */
export function isDeferred(result: unknown): boolean {
  if (typeof result !== 'object' || result === null) return false;
  const { then, throw: raise } = result as { then?: unknown; throw?: unknown };
  return typeof then === 'function' || typeof raise === 'function';
}

/** Throws the error for a callback whose result `isDeferred`. */
export function rejectDeferred(name: string): never {
  throw new GameError(`${name} returned a promise or a generator. ${SYNC_HINT}`);
}
