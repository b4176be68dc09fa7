import { TICKS_PER_SECOND } from '#core';
import type { Frame } from '#node';
import { writeAtomically } from '../../io/index.ts';
import { FrameDiffer, type Patch } from './frame-differ.ts';
import { gifenc } from './gifenc.ts';
import { type Palette, UNCHANGED } from './palette.ts';
import { TempFileBuffer } from './temp-file-buffer.ts';

/** 30 frames a second. */
export const GIF_TICKS_PER_FRAME = 4;

// A GIF counts time in hundredths of a second. Viewers play a delay under 2 as 10.
const MIN_DELAY = 2;
const MAX_DELAY = 0xffff;
/** The last frame shows the bug in a report, so it lasts one second before the GIF loops. */
const LAST_DELAY = 100;
const DO_NOT_DISPOSE = 1;

/** Writes frames as a looping GIF that plays at the game's own speed. Memory does not grow with its length. */
export class GifWriter {
  readonly #file: string;
  readonly #encoder = gifenc.GIFEncoder();
  readonly #buffer = new TempFileBuffer();
  #differ: FrameDiffer | undefined;
  #globalPalette: Palette | undefined;
  /** A frame's delay is known only when the next one comes. */
  #pendingFrame: (Patch & { time: number; width: number; height: number }) | undefined;
  /** The newest frame, if it came too soon after the one before to be shown. */
  #skippedFrame: Frame | undefined;
  #time = 0;

  constructor(file: string) {
    this.#file = file;
  }

  /** `tick` must increase, and all frames must have one size. The caller may reuse `frame` afterwards. */
  add(tick: number, frame: Frame): void {
    // Rounding the time, and not each delay, keeps the error from accumulating.
    this.#time = Math.round((100 * tick) / TICKS_PER_SECOND);
    const isTooSoon = this.#pendingFrame && this.#time - this.#pendingFrame.time < MIN_DELAY;
    this.#skippedFrame = isTooSoon ? { ...frame, data: frame.data.slice() } : undefined;
    if (!isTooSoon) this.#queueFrame(frame);
  }

  /** Writes the file, which does not exist before this call. Requires at least one frame. */
  finish(): void {
    if (this.#skippedFrame) {
      this.#time = this.#pendingFrame!.time + MIN_DELAY;
      this.#queueFrame(this.#skippedFrame);
    }
    this.#writePendingFrame(this.#time + LAST_DELAY);
    this.#encoder.finish();
    this.#buffer.append(this.#encoder.bytesView());
    writeAtomically(this.#file, this.#buffer.drain());
  }

  #queueFrame(frame: Frame): void {
    const { width, height } = frame;
    const patch = (this.#differ ??= new FrameDiffer(width * height)).computePatch(frame);
    if (!patch) return;
    if (this.#pendingFrame) this.#writePendingFrame(this.#time);
    this.#pendingFrame = { ...patch, time: this.#time, width, height };
  }

  #writePendingFrame(endTime: number): void {
    const { indices, palette, time, width, height } = this.#pendingFrame!;
    this.#encoder.writeFrame(indices, width, height, {
      palette: palette === this.#globalPalette ? undefined : palette.table,
      delay: 10 * Math.min(endTime - time, MAX_DELAY),
      transparent: true,
      transparentIndex: UNCHANGED,
      dispose: DO_NOT_DISPOSE,
    });
    this.#globalPalette ??= palette;
    this.#buffer.append(this.#encoder.bytesView());
    this.#encoder.stream.reset();
  }
}
