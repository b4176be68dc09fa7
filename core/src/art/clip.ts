import { TICKS_PER_SECOND, toTicks } from '../math/index.ts';
import { type Asset, GameError, registerConstant, validateOptions } from '../state/index.ts';
import { type Art, assertPositive } from './art.ts';

export interface ClipOptions {
  /** Frames per second. 10 by default. */
  readonly fps?: number;
  /** Instead of `fps`: one duration for all frames, or one for each. */
  readonly seconds?: number | readonly number[];
  /** True by default. Otherwise the clip holds its last frame. */
  readonly loop?: boolean;
}

export interface ClipFrames {
  readonly frames: readonly Art[];
  readonly seconds: readonly number[];
  readonly loop: boolean;
}

interface Timeline extends ClipFrames {
  /** When each frame ends, in ticks from the start of a cycle. They are not rounded, so no error accumulates. */
  readonly ends: readonly number[];
}

/** Makes a time of exactly half a tick round up, regardless of floating-point error. */
const TIE_BREAK = 1e-4;

function roundToTick(time: number): number {
  return Math.floor(time + 0.5 + TIE_BREAK);
}

/** An animation. It holds no state: the frame is a pure function of the ticks since it started. */
export class Clip {
  /** The assets to load before drawing. */
  readonly assets: readonly Asset[];
  readonly #resolveFrames: () => ClipFrames;
  #timeline: Timeline | undefined;

  constructor(assets: readonly Asset[], resolveFrames: () => ClipFrames) {
    this.assets = assets;
    this.#resolveFrames = resolveFrames;
    registerConstant(this);
  }

  /** For readers of sprite sheets. @internal */
  get timeline(): Timeline {
    return (this.#timeline ??= createTimeline(this.#resolveFrames()));
  }

  get frames(): readonly Art[] {
    return this.timeline.frames;
  }

  get loop(): boolean {
    return this.timeline.loop;
  }

  /** The length of one cycle, to the nearest tick, and at least 1. */
  get ticks(): number {
    const { ends } = this.timeline;
    return Math.max(1, roundToTick(ends[ends.length - 1]));
  }

  /** The index of the frame shown `ticks` ticks after the start. */
  frameAt(ticks: number): number {
    const { ends, loop } = this.timeline;
    const lastFrame = ends.length - 1;
    const tick = Math.floor(ticks);
    const cycleStart = loop ? Math.floor((tick + 0.5 - TIE_BREAK) / ends[lastFrame]) * ends[lastFrame] : 0;
    let endTick = roundToTick(cycleStart);
    for (let frame = 0; frame < lastFrame; frame++) {
      const end = cycleStart + ends[frame];
      // A frame shorter than a tick still shows, unless that would put the clip more than a tick behind.
      endTick = Math.max(roundToTick(end), Math.min(endTick + 1, Math.floor(end + 1 + TIE_BREAK)));
      if (!(tick >= endTick)) return frame;
    }
    return lastFrame;
  }

  artAt(ticks: number): Art {
    return this.timeline.frames[this.frameAt(ticks)];
  }
}

function createTimeline(clip: ClipFrames): Timeline {
  let exactEnd = 0;
  let roundedEnd = 0;
  const exactEnds = clip.seconds.map((seconds) => (exactEnd += seconds * TICKS_PER_SECOND));
  const roundedEnds = clip.seconds.map((seconds) => (roundedEnd += Math.max(1, toTicks(seconds))));
  // Rounding each duration keeps equal frames equal, so it is preferred wherever its error stays under a tick.
  const isRoundingAccurate =
    roundedEnds.every((end, frame) => Math.abs(end - exactEnds[frame]) < 1 - TIE_BREAK) &&
    (!clip.loop || Math.abs(roundedEnd - exactEnd) < 1e-9);
  return { ...clip, ends: isRoundingAccurate ? roundedEnds : exactEnds };
}

/** An animation of these frames. */
export function clip(frames: readonly Art[], options: ClipOptions = {}): Clip {
  validateOptions('clip', options, { fps: true, seconds: true, loop: true });
  const { fps = 10, seconds: secondsOption = 1 / fps, loop = true } = options;
  if (frames.length === 0) throw new GameError('clip: frames must contain at least one frame.');
  if (options.fps !== undefined && options.seconds !== undefined) {
    throw new GameError('clip: fps and seconds are mutually exclusive.');
  }
  assertPositive('clip: fps', fps);
  const seconds = typeof secondsOption === 'number' ? frames.map(() => secondsOption) : secondsOption;
  if (seconds.length !== frames.length) {
    throw new GameError(
      `clip: seconds must have one entry for each of the ${frames.length} frames, got ${seconds.length}.`,
    );
  }
  for (const duration of seconds) assertPositive('clip: seconds', duration);
  return new Clip([...new Set(frames.flatMap((art) => art.assets))], () => ({ frames, seconds, loop }));
}
