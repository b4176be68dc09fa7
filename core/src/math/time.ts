/** How many fixed steps the simulation takes in one second. */
export const TICKS_PER_SECOND = 120;

/** The length of one tick, in seconds. */
export const DT = 1 / TICKS_PER_SECOND;

/** A duration as the nearest integer tick count. Timers count ticks, so that no rounding error accumulates. */
export function toTicks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}
