import type { Tolerance } from './route-metric.ts';

/** The parameters of one pass over some steps. */
export interface Stage extends Tolerance {
  readonly width: number;
  /** How many steps before the blocked one the pass starts. */
  readonly backtrack: number;
  /** Multiplies the range of lengths that are tried. */
  readonly rangeScale: number;
  /** The longest wait to insert near moving objects, and the longest press of a direction. */
  readonly maxWait: number;
  readonly maxPress: number;
  /** Whether a state that gains or loses a rare event is pruned. */
  readonly requiresRareEvents: boolean;
}

const STRICT = { rangeScale: 1, maxDistance: 30, outcomeTicks: 20, maxWait: 0, maxPress: 0, requiresRareEvents: true };
const RELAXED = { ...STRICT, rangeScale: 2, maxDistance: 40, outcomeTicks: 60, requiresRareEvents: false };
const INSERTING = { ...RELAXED, maxDistance: 45, outcomeTicks: 120, maxWait: 600, maxPress: 8 };

/** In order of cost. The search uses the first, and escalates only around a step at which the beam becomes empty. */
export const STAGES: readonly Stage[] = [
  { ...STRICT, width: 3, backtrack: 0 },
  { ...STRICT, width: 12, backtrack: 4 },
  { ...RELAXED, width: 24, backtrack: 4 },
  { ...INSERTING, width: 36, backtrack: 8 },
  { ...INSERTING, width: 72, backtrack: 24, rangeScale: 3, maxDistance: 60, outcomeTicks: 240 },
];
