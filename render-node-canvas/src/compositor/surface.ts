import { type Frame, getPixelWords } from '../frame.ts';
import type { Blender } from './blender.ts';
import type { Raster } from './raster.ts';
import type { Sampler } from './sampler.ts';

/** Below this many pixels a loop is faster than a call to copy memory. */
const MIN_COPY_LENGTH = 24;

/** The render target, with per-row occlusion culling. */
export class Surface {
  readonly frame: Frame;
  readonly #pixels: Int32Array;
  readonly #row: Int32Array;
  /** For each row, the first quad that is not occluded, or -1 if the background is visible. */
  readonly #firstVisibleQuads: Int32Array;
  /** For each row, the start and end of a span covered by the occluders added so far. */
  readonly #occludedSpans: Int32Array;

  constructor(frame: Frame) {
    this.frame = frame;
    this.#pixels = getPixelWords(frame);
    this.#row = new Int32Array(frame.width);
    this.#firstVisibleQuads = new Int32Array(frame.height);
    this.#occludedSpans = new Int32Array(frame.height * 2);
  }

  clearOccluders(): void {
    this.#firstVisibleQuads.fill(-1);
    this.#occludedSpans.fill(0);
  }

  /** Records a quad's opaque spans. Call it in front-to-back order, before drawing. */
  addOccluder(quad: number, raster: Raster, left: number, top: number): void {
    const { width, height } = this.frame;
    const occludedSpans = this.#occludedSpans;
    for (let y = Math.max(0, top), last = Math.min(height, top + raster.height); y < last; y++) {
      if (this.#firstVisibleQuads[y] >= 0) continue;
      let start = Math.max(0, left + raster.opaqueSpans[2 * (y - top)]);
      let end = Math.min(width, left + raster.opaqueSpans[2 * (y - top) + 1]);
      if (start <= occludedSpans[2 * y + 1] && end >= occludedSpans[2 * y]) {
        start = Math.min(start, occludedSpans[2 * y]);
        end = Math.max(end, occludedSpans[2 * y + 1]);
      } else if (end - start <= occludedSpans[2 * y + 1] - occludedSpans[2 * y]) continue;
      occludedSpans[2 * y] = start;
      occludedSpans[2 * y + 1] = end;
      if (end - start === width) this.#firstVisibleQuads[y] = quad;
    }
  }

  clear(pixel: number): void {
    const { width, height } = this.frame;
    for (let y = 0; y < height; y++)
      if (this.#firstVisibleQuads[y] < 0) this.#pixels.fill(pixel, y * width, (y + 1) * width);
  }

  /** Draws `raster` at one texel per pixel. */
  blit(quad: number, raster: Raster, left: number, top: number, blender: Blender): void {
    const { width, height, data } = this.frame;
    const { runs, rowStarts, texels } = raster;
    const pixels = this.#pixels;
    for (let y = Math.max(0, top), last = Math.min(height, top + raster.height); y < last; y++) {
      if (quad < this.#firstVisibleQuads[y]) continue;
      for (let run = rowStarts[y - top], lastRun = rowStarts[y - top + 1]; run < lastRun; run += 3) {
        const start = Math.max(runs[run], -left);
        const count = Math.min(runs[run + 1], width - left) - start;
        if (count <= 0) continue;
        const from = (y - top) * raster.width + start;
        const to = y * width + left + start;
        if (runs[run + 2] === 0 || !blender.isUnmodified) blender.blend(texels, from, pixels, to, count);
        else if (count >= MIN_COPY_LENGTH) raster.bytes.copy(data, 4 * to, 4 * from, 4 * (from + count));
        else for (let i = 0; i < count; i++) pixels[to + i] = texels[from + i];
      }
    }
  }

  /** Draws a quad of any size and angle. */
  sample(quad: number, raster: Raster, sampler: Sampler, blender: Blender, isSolidFill: boolean): void {
    const { width, height } = this.frame;
    for (let y = Math.max(0, sampler.top) | 0, last = Math.min(height, sampler.bottom); y < last; y++) {
      if (quad < this.#firstVisibleQuads[y]) continue;
      sampler.findSpan(y, width);
      const count = sampler.spanEnd - sampler.spanStart;
      const to = y * width + sampler.spanStart;
      if (count <= 0) continue;
      if (isSolidFill) {
        blender.fill(raster.texels[0], this.#pixels, to, count);
      } else {
        sampler.read(raster, sampler.spanStart, y, count, this.#row, 0);
        blender.blend(this.#row, 0, this.#pixels, to, count);
      }
    }
  }
}
