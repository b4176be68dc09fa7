import type { Texture } from '#core/art';
import { type Baker, Quad, QuadFlag } from '#core/draw';
import { createFrame, getPixelWords } from '../frame.ts';
import { Raster } from './raster.ts';
import { Sampler } from './sampler.ts';

/** Above this size, textures that the last frame did not use are evicted. */
const MAX_CACHE_BYTES = 64 << 20;
/** A raster's approximate size, excluding its texels. */
const OVERHEAD_BYTES = 2048;
/** Enough for a tile's four sizes in all eight orientations. */
const MAX_COPY_COUNT = 32;
const MAX_COPY_SIDE = 4095;
const MAX_COPY_PIXELS = 1 << 22;

/** A texture's texels, and the flipped and scaled copies that axis-aligned quads have used. */
export interface CachedTexture {
  readonly raster: Raster;
  readonly copies: Map<number, Raster>;
  bytes: number;
  lastFrame: number;
}

export class RasterCache {
  readonly #baker: Baker;
  readonly #entries = new Map<Texture, CachedTexture>();
  readonly #sampler = new Sampler();
  #frameIndex = 0;
  /** The approximate memory use. */
  bytes = 0;

  constructor(baker: Baker) {
    this.#baker = baker;
  }

  endFrame(): void {
    if (this.bytes > MAX_CACHE_BYTES) {
      for (const [texture, entry] of this.#entries) {
        if (entry.lastFrame === this.#frameIndex) continue;
        this.#entries.delete(texture);
        this.bytes -= entry.bytes;
      }
    }
    this.#frameIndex++;
  }

  get(texture: Texture): CachedTexture {
    let entry = this.#entries.get(texture);
    if (entry === undefined) {
      entry = { raster: new Raster(this.#baker.bake(texture)), copies: new Map(), bytes: 0, lastFrame: 0 };
      this.#entries.set(texture, entry);
      this.#addMemoryUse(entry, entry.raster);
    }
    entry.lastFrame = this.#frameIndex;
    return entry;
  }

  /** A raster with one texel per pixel of an axis-aligned quad, equal to sampling it. Undefined if not cacheable. */
  getScaledRaster(entry: CachedTexture, quads: Float32Array, offset: number): Raster | undefined {
    const { raster, copies } = entry;
    const flags = quads[offset + Quad.FLAGS];
    if (flags & QuadFlag.ANGLED) return undefined;
    if (quads[offset + Quad.UX] === raster.width && quads[offset + Quad.VY] === raster.height) return raster;
    const deltaX = quads[offset + Quad.UX] + quads[offset + Quad.VX];
    const deltaY = quads[offset + Quad.UY] + quads[offset + Quad.VY];
    const width = Math.abs(deltaX);
    const height = Math.abs(deltaY);
    if (raster.texels.length === 1 || Math.max(width, height) > MAX_COPY_SIDE) return undefined;

    const modeBits = (quads[offset + Quad.UX] === 0 ? 1 : 0) | (flags & QuadFlag.NEAREST);
    const key = ((deltaX & 0x1fff) << 15) | ((deltaY & 0x1fff) << 2) | modeBits;
    let copy = copies.get(key);
    const hasCapacity =
      copies.size < MAX_COPY_COUNT && entry.bytes < MAX_CACHE_BYTES / 4 && this.bytes < 2 * MAX_CACHE_BYTES;
    if (copy === undefined && hasCapacity && width * height <= MAX_COPY_PIXELS) {
      const frame = createFrame(width, height);
      const texels = getPixelWords(frame);
      const sampler = this.#sampler;
      sampler.load(quads, offset);
      for (let y = 0; y < height; y++) sampler.read(raster, sampler.left, sampler.top + y, width, texels, y * width);
      copies.set(key, (copy = new Raster(frame)));
      this.#addMemoryUse(entry, copy);
    }
    return copy;
  }

  #addMemoryUse(entry: CachedTexture, raster: Raster): void {
    const bytes = raster.texels.byteLength + raster.runs.byteLength + OVERHEAD_BYTES;
    entry.bytes += bytes;
    this.bytes += bytes;
  }
}
