import type { Placement } from '../levels/index.ts';
import { InputError } from '../state/index.ts';
import { MAX_COORDINATE, MAX_OBJECTS } from '../world/index.ts';

/** Appends a placement and returns its index. Throws past `MAX_COORDINATE` or `MAX_OBJECTS`. */
export function addPlacement(placements: Placement[], placement: Placement, file: string): number {
  const { x, y } = placement;
  if (!(Math.max(Math.abs(x), Math.abs(y)) <= MAX_COORDINATE)) {
    throw new InputError(`an object at x=${x}, y=${y} exceeds the limit of ${MAX_COORDINATE} px from the origin`, file);
  }
  if (placements.length < MAX_OBJECTS) return placements.push(placement) - 1;
  throw new InputError(`the level is over the limit of ${MAX_OBJECTS} objects`, file);
}
