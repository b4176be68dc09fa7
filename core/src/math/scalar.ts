/** `value` limited to the range `low` to `high`. NaN propagates. */
export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** Linear interpolation: exactly `from` at 0 and `to` at 1. `t` is not clamped. */
export function lerp(from: number, to: number, t: number): number {
  return t === 1 ? to : from + (to - from) * t;
}

/** `value` moved towards `target` by `step`, or `target` if it is within `step`. Symmetric under negation. */
export function approach(value: number, target: number, step: number): number {
  const gap = target - value;
  return Math.abs(gap) <= step ? target : value + Math.sign(gap) * step;
}
