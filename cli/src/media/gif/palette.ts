import { ColourIndex, computeSquaredDistance } from './colour-index.ts';
import { type Colour, gifenc } from './gifenc.ts';

/** The transparent index, which keeps the previous frame's pixel. */
export const UNCHANGED = 255;
/** Added to an index whose colour differs visibly from the requested one. */
const INEXACT_FLAG = 256;

const MAX_COLOURS = 255;
const MAX_SQUARED_DISTANCE = 24 * 24;
const CACHE_BITS = 16;

/**
 * Up to 255 colours for a frame. There is no dithering: it would make static areas flicker, and triple the file size.
 */
export class Palette {
  /** All 256 entries, as stored in the file. */
  readonly table: readonly Colour[];
  /** Each entry as an opaque pixel. */
  readonly pixels: Int32Array;
  /** The number of pixels of its source frame that it matches inexactly. */
  readonly mismatchCount: number;
  readonly #colourIndex: ColourIndex;
  readonly #cachedPixels = new Int32Array(1 << CACHE_BITS);
  readonly #cachedMatches = new Uint16Array(1 << CACHE_BITS);

  /** Pixels are opaque, with red in the low byte. Their nearest indices are written to `indices`. */
  constructor(pixels: Int32Array, indices: Uint8Array) {
    const colours = findExactColours(pixels) ?? gifenc.quantize(new Uint8Array(pixels.buffer), MAX_COLOURS);
    this.table = Array.from({ length: 256 }, (_, index) => colours[index] ?? [0, 0, 0]);
    this.pixels = Int32Array.from(this.table, ([red, green, blue]) => red | (green << 8) | (blue << 16) | (255 << 24));
    this.#colourIndex = new ColourIndex(this.pixels.subarray(0, colours.length));
    this.mismatchCount = this.matchPixels(pixels, new Int32Array(pixels.length), indices);
  }

  /** Writes each pixel's nearest index. Returns the number of inexact matches among pixels that differ from `previous`. */
  matchPixels(pixels: Int32Array, previous: Int32Array, indices: Uint8Array): number {
    const cachedPixels = this.#cachedPixels;
    const cachedMatches = this.#cachedMatches;
    let mismatchCount = 0;
    for (let offset = 0; offset < pixels.length;) {
      // The inner loop makes no calls, which lets V8 check its arrays once.
      for (; offset < pixels.length; offset++) {
        const pixel = pixels[offset];
        const slot = computeCacheSlot(pixel);
        if (cachedPixels[slot] !== pixel) break;
        const match = cachedMatches[slot];
        indices[offset] = match & 255;
        if (match >= INEXACT_FLAG && pixel !== previous[offset]) mismatchCount++;
      }
      if (offset < pixels.length) this.#cacheMatch(pixels[offset]);
    }
    return mismatchCount;
  }

  #cacheMatch(pixel: number): void {
    const slot = computeCacheSlot(pixel);
    const index = this.#colourIndex.findNearest(pixel);
    const isInexact = computeSquaredDistance(pixel, this.pixels[index]) > MAX_SQUARED_DISTANCE;
    this.#cachedPixels[slot] = pixel;
    this.#cachedMatches[slot] = index + (isInexact ? INEXACT_FLAG : 0);
  }
}

const computeCacheSlot = (pixel: number): number => Math.imul(pixel, 0x9e3779b1) >>> (32 - CACHE_BITS);

const unpackColour = (pixel: number): Colour => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];

/** The quantiser merges close colours even when all would fit, and pixel art should keep its exact colours. */
function findExactColours(pixels: Int32Array): Colour[] | undefined {
  const distinct = new Set<number>();
  for (let offset = 0; offset < pixels.length && distinct.size <= MAX_COLOURS; offset++) {
    if (pixels[offset] !== pixels[offset - 1]) distinct.add(pixels[offset]);
  }
  return distinct.size <= MAX_COLOURS ? Array.from(distinct, unpackColour) : undefined;
}
