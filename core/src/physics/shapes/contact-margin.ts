import { HALF_SIZE } from './columns.ts';

/** Two dynamic bodies get a constraint, which can transmit a push, if their gap is within the sum of their margins. */
export const MAX_CONTACT_MARGIN = 2;

export function getContactMargin(shapes: Float64Array, shape: number): number {
  return Math.min(MAX_CONTACT_MARGIN, Math.min(shapes[shape + HALF_SIZE], shapes[shape + HALF_SIZE + 1]) / 4);
}
