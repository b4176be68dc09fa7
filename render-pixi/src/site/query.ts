import { GameError, formatSuggestion } from '#core/state';
import type { RunOptions } from '../session/types.ts';

/** A URL query parameter that sets how a run starts. `page.ts` can export a list of them as `allowedQueryParameters`. */
export type QueryParameter = 'level' | 'seed';

export const QUERY_PARAMETERS: readonly QueryParameter[] = ['level', 'seed'];

/** Returns the run options in the query string `search`, ignoring parameters outside `allowedNames`. */
export function parseQuery(search: string, allowedNames: readonly QueryParameter[]): RunOptions {
  if (!Array.isArray(allowedNames))
    throw new GameError(`allowedQueryParameters must be an array, got ${JSON.stringify(allowedNames)}.`);
  for (const name of allowedNames) {
    if (!QUERY_PARAMETERS.includes(name))
      throw new GameError(
        `allowedQueryParameters has no parameter "${name}". ${formatSuggestion(String(name), QUERY_PARAMETERS)}`,
      );
  }
  const query = new URLSearchParams(search);
  const getValue = (name: QueryParameter): string | undefined =>
    (allowedNames.includes(name) && query.get(name)) || undefined;
  const seed = getValue('seed');
  return { level: getValue('level'), seed: seed === undefined ? undefined : Number(seed) };
}
