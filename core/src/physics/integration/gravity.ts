import { DT } from '../../math/index.ts';
import { GRAVITY, MAX_FALL, VELOCITY } from '../shapes/columns.ts';

// One tick of gravity for the Body row at `body`. Each function is small enough that V8 inlines it into the fast paths.

function clampFallSpeed(floats: Float64Array, body: number, speed: number): number {
  const maxFall = floats[body + MAX_FALL];
  return maxFall !== 0 && speed > maxFall ? maxFall : speed;
}

export function getStartSpeed(floats: Float64Array, body: number): number {
  return clampFallSpeed(floats, body, floats[body + VELOCITY + 1]);
}

export function computeEndSpeed(floats: Float64Array, body: number, startSpeed: number): number {
  return clampFallSpeed(floats, body, startSpeed + floats[body + GRAVITY] * DT);
}

/** Trapezoidal integration is exact for constant acceleration, whereas an Euler step would lose height. */
export function computeFall(startSpeed: number, endSpeed: number): number {
  return (startSpeed + endSpeed) * (DT / 2);
}
