import { GameError } from './errors.ts';

/** Formats a value for an error message. It never throws, and never prints a function's source. */
export function formatArgument(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'function' && (typeof value !== 'object' || value === null)) return String(value);
  if (Array.isArray(value)) return 'an array';
  const { definition, parts, name } = value as { definition?: { name: string }; parts?: unknown; name?: string };
  if (definition) return typeof value === 'function' ? `the component ${definition.name}` : `${definition.name}()`;
  if (parts) return name === undefined ? 'a prefab' : `the prefab ${name}`;
  return typeof value === 'function' ? 'a function' : 'an object';
}

/** Throws the error for an argument of the wrong type. `expected` completes "must be …". */
export function rejectArgument(method: string, parameter: string, expected: string, value: unknown): never {
  throw new GameError(`${method}: ${parameter} must be ${expected}, got ${formatArgument(value)}.`);
}
