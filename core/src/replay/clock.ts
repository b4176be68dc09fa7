import { TICKS_PER_SECOND } from '../math/index.ts';

/** Frame time is clamped to this, because catching up on a long stall would cause another. */
const MAX_FRAME_SECONDS = 0.1;

/** Fixed-timestep accumulator: converts frame durations to tick counts. It never reads the system clock. */
export class FixedClock {
  /** The interpolation factor for drawing: the time since the last tick, in ticks, in [0, 1). */
  alpha = 0;

  /** Returns the number of ticks to run for a frame of `seconds`. `speed` scales the playback rate. */
  advance(seconds: number, speed = 1): number {
    const pendingTicks = this.alpha + Math.max(0, Math.min(seconds || 0, MAX_FRAME_SECONDS)) * TICKS_PER_SECOND * speed;
    const tickCount = Math.floor(pendingTicks);
    this.alpha = pendingTicks - tickCount;
    return tickCount;
  }
}
