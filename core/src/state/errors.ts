import { computeEditDistance } from './edit-distance.ts';

/** A file, log or option that cannot be used. Its message names the location and the cause, and needs no stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(cause: string, file?: string, line?: number) {
    super(file === undefined ? cause : `${file}${line === undefined ? '' : `:${line}`}: ${cause}`);
  }
}

/** An error in a game's code or definitions. Its stack trace includes the calling line. */
export class GameError extends Error {
  override readonly name = 'GameError';
}

/** The hint for an unknown `name`: the closest of `knownNames`, or else a list of the first 16. */
export function formatSuggestion(name: string, knownNames: Iterable<string>): string {
  const names = [...new Set(knownNames)];
  if (names.length === 0) return 'There are none.';
  const input = String(name).slice(0, 64).toLowerCase();
  const distances = names.map((candidate) => computeEditDistance(input, candidate.toLowerCase()));
  const minDistance = distances.reduce((a, b) => Math.min(a, b));
  if (minDistance <= Math.max(input.length > 3 ? 2 : 1, input.length / 3))
    return `Did you mean "${names[distances.indexOf(minDistance)]}"?`;
  return `Known: ${names.slice(0, 16).join(', ')}${names.length > 16 ? ', …' : '.'}`;
}
