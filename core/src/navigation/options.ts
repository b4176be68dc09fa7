import { ALL_LAYERS } from '../physics/index.ts';
import { type OptionKeys, rejectArgument, validateOptions } from '../state/index.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface NavigationOptions {
  /** Whether diagonal steps are allowed. They never cut a corner. True by default. */
  readonly diagonal?: boolean;
  /** The size of the agent's box in pixels, which is rounded up to whole cells. One cell by default. */
  readonly width?: number;
  readonly height?: number;
  /** The collision layers that block the agent. All by default. */
  readonly mask?: number;
}

export type Agent = Required<NavigationOptions>;

const OPTION_KEYS: OptionKeys<NavigationOptions> = { diagonal: true, width: true, height: true, mask: true };

/** Validates `options` for the function named `caller`, and applies the defaults. */
export function resolveAgent(caller: string, options: NavigationOptions = {}): Agent {
  validateOptions(caller, options, OPTION_KEYS);
  const { diagonal = true, width = 0, height = 0, mask = ALL_LAYERS } = options;
  if (typeof diagonal !== 'boolean') rejectArgument(caller, 'diagonal', 'true or false', diagonal);
  if (!(Number.isFinite(width) && width >= 0)) rejectArgument(caller, 'width', 'a finite number >= 0', width);
  if (!(Number.isFinite(height) && height >= 0)) rejectArgument(caller, 'height', 'a finite number >= 0', height);
  if (!Number.isInteger(mask)) rejectArgument(caller, 'mask', 'an integer', mask);
  return { diagonal, width, height, mask: mask | 0 };
}

export function validateCoordinate(caller: string, parameter: string, value: number): void {
  if (!Number.isFinite(value)) rejectArgument(caller, parameter, 'a finite number', value);
}
