import { GameError, formatSuggestion } from './errors.ts';

/** Every key of an options type. As a record, so that the compiler reports a key that is missing or stale. */
export type OptionKeys<Options> = { readonly [Key in keyof Options]-?: true };

/** Throws if `options` is not an object or has a key outside `keys`. `owner` names the call in the message. */
export function validateOptions<Options extends object>(
  owner: string,
  options: Options | undefined,
  keys: NoInfer<OptionKeys<Options>>,
): void {
  if (options === undefined) return;
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new GameError(`${owner}: options must be an object, got ${JSON.stringify(options)}.`);
  for (const key in options) {
    if (!Object.hasOwn(keys, key))
      throw new GameError(`${owner} has no option "${key}". ${formatSuggestion(key, Object.keys(keys))}`);
  }
}
