import { InvalidArgumentError } from 'commander';

/** Parses an option that is a non-negative integer. */
export function parseCount(text: string): number {
  if (!/^\d{1,15}$/.test(text.trim())) throw new InvalidArgumentError('It must be a non-negative integer.');
  return Number(text);
}

/** Parses an option that is a duration in seconds. */
export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && Number.isFinite(seconds)))
    throw new InvalidArgumentError('It must be a number of seconds above 0.');
  return seconds;
}
