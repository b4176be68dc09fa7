import type { Frame } from '#node';
import { Palette, UNCHANGED } from './palette.ts';

/** The palette indices to draw over the previous frames. */
export interface Patch {
  readonly indices: Uint8Array;
  readonly palette: Palette;
}

/** How many pixels may mismatch, beyond twice the palette's initial count, before it is rebuilt: one small sprite. */
const MISMATCH_TOLERANCE = 64;

/** Computes the pixels of each frame that differ from what a decoder already displays. */
export class FrameDiffer {
  readonly #displayedPixels: Int32Array;
  #previous: Int32Array;
  #current: Int32Array;
  #palette: Palette | undefined;

  constructor(pixelCount: number) {
    this.#displayedPixels = new Int32Array(pixelCount);
    this.#previous = new Int32Array(pixelCount);
    this.#current = new Int32Array(pixelCount);
  }

  /** Undefined if nothing has changed. */
  computePatch(frame: Frame): Patch | undefined {
    [this.#previous, this.#current] = [this.#current, this.#previous];
    compositeOnBlack(frame, this.#current);
    const indices = new Uint8Array(this.#current.length);
    const palette = this.#matchPalette(indices);
    return removeDisplayedPixels(indices, palette.pixels, this.#displayedPixels) ? { indices, palette } : undefined;
  }

  /** Writes the current frame's `indices`, and returns their palette: the previous one, if it still fits. */
  #matchPalette(indices: Uint8Array): Palette {
    const palette = this.#palette;
    if (palette) {
      const mismatchCount = palette.matchPixels(this.#current, this.#previous, indices);
      if (mismatchCount <= 2 * palette.mismatchCount + MISMATCH_TOLERANCE) return palette;
    }
    return (this.#palette = new Palette(this.#current, indices));
  }
}

/** Replaces displayed `indices` with `UNCHANGED`, and updates `displayedPixels`. Returns whether any changed. */
function removeDisplayedPixels(indices: Uint8Array, palettePixels: Int32Array, displayedPixels: Int32Array): boolean {
  let isChanged = false;
  for (let offset = 0, runIndex = UNCHANGED; offset < indices.length; offset++) {
    const index = indices[offset];
    if (palettePixels[index] !== displayedPixels[offset]) {
      displayedPixels[offset] = palettePixels[(runIndex = index)];
      isChanged = true;
      // A pixel that is correct with either index continues the current run, which compresses better.
    } else if (index !== runIndex) indices[offset] = runIndex = UNCHANGED;
  }
  return isChanged;
}

function compositeOnBlack({ data }: Frame, pixels: Int32Array): void {
  const bytes = new Uint8Array(pixels.buffer);
  bytes.set(data);
  for (let index = 0; index < pixels.length; index++) {
    if (pixels[index] >> 24 === -1) continue;
    const alpha = 4 * index + 3;
    for (let offset = alpha - 3; offset < alpha; offset++)
      bytes[offset] = Math.round((bytes[offset] * bytes[alpha]) / 255);
    bytes[alpha] = 255;
  }
}
