import { validateOptions } from '#core/state';
import { Baker, type BakingContext, type DrawList, Quad, QuadFlag, type RunPainter } from '#core/draw';
import { createFrame, type Frame } from '../frame.ts';
import { Blender } from './blender.ts';
import { toOpaquePixel, unpremultiply } from './pixel.ts';
import type { Raster } from './raster.ts';
import { type CachedTexture, RasterCache } from './raster-cache.ts';
import { Sampler } from './sampler.ts';
import { Surface } from './surface.ts';

export interface CompositorOptions {
  /** Every painter is called through this. */
  readonly runPainter?: RunPainter;
}

/** A narrower quad costs more to test as an occluder than it saves. */
const MIN_OCCLUDER_WIDTH = 16;

/** Renders draw lists in Node. Blending uses integer arithmetic, so every CPU gives the same pixels. */
export class Compositor {
  readonly #cache: RasterCache;
  readonly #blender = new Blender();
  readonly #sampler = new Sampler();
  readonly #textures: CachedTexture[] = [];
  readonly #scaledRasters: (Raster | undefined)[] = [];
  #surface: Surface | undefined;

  /** Loads the canvas library lazily, so that a run without rendering starts faster. */
  static async create(options: CompositorOptions = {}): Promise<Compositor> {
    validateOptions('Compositor.create', options, { runPainter: true });
    const { runPainter } = options;
    const [{ createCanvas }, { decodePng }] = await Promise.all([import('@napi-rs/canvas'), import('#core/readers')]);
    const createContext = (width: number, height: number): BakingContext =>
      createCanvas(width, height).getContext('2d') as BakingContext;
    return new Compositor(new Baker({ createContext, decodePng, runPainter }));
  }

  private constructor(baker: Baker) {
    this.#cache = new RasterCache(baker);
  }

  /** The approximate size of the raster cache. Above 64 MB, textures unused in a frame are evicted. @internal */
  get cachedBytes(): number {
    return this.#cache.bytes;
  }

  /** Renders a frame. If `reuse` has the same size, it is overwritten instead of allocating a new frame. */
  render(list: DrawList, reuse?: Frame): Frame {
    const isReusable = reuse?.width === list.width && reuse.height === list.height && reuse.data.byteOffset % 4 === 0;
    const frame = isReusable ? reuse : createFrame(list.width, list.height);
    if (this.#surface?.frame !== frame) this.#surface = new Surface(frame);
    for (let slot = 0; slot < list.textureCount; slot++) this.#textures[slot] = this.#cache.get(list.textures[slot]);
    this.#collectOccluders(list, this.#surface);
    this.#surface.clear(list.background === 'transparent' ? 0 : toOpaquePixel(list.background));
    this.#drawQuads(list, this.#surface);
    if (list.background === 'transparent') unpremultiply(frame.data);
    this.#cache.endFrame();
    return frame;
  }

  #collectOccluders({ quads, count }: DrawList, surface: Surface): void {
    while (this.#scaledRasters.length < count) this.#scaledRasters.push(undefined);
    surface.clearOccluders();
    for (let quad = count - 1; quad >= 0; quad--) {
      const offset = quad * Quad.SIZE;
      const texture = this.#textures[quads[offset + Quad.TEXTURE]];
      const raster = (this.#scaledRasters[quad] = this.#cache.getScaledRaster(texture, quads, offset));
      if (raster === undefined || raster.width < MIN_OCCLUDER_WIDTH) continue;
      this.#blender.load(quads, offset);
      if (this.#blender.isOccluding)
        surface.addOccluder(quad, raster, getQuadLeft(quads, offset), getQuadTop(quads, offset));
    }
  }

  #drawQuads({ quads, count }: DrawList, surface: Surface): void {
    for (let quad = 0; quad < count; quad++) {
      const offset = quad * Quad.SIZE;
      const scaledRaster = this.#scaledRasters[quad];
      this.#blender.load(quads, offset);
      if (scaledRaster === undefined) {
        const { raster } = this.#textures[quads[offset + Quad.TEXTURE]];
        const isSolidFill = raster.texels.length === 1 && (quads[offset + Quad.FLAGS] & QuadFlag.ANGLED) === 0;
        this.#sampler.load(quads, offset);
        surface.sample(quad, raster, this.#sampler, this.#blender, isSolidFill);
      } else {
        surface.blit(quad, scaledRaster, getQuadLeft(quads, offset), getQuadTop(quads, offset), this.#blender);
      }
    }
  }
}

function getQuadLeft(quads: Float32Array, offset: number): number {
  return (quads[offset + Quad.X] + Math.min(0, quads[offset + Quad.UX] + quads[offset + Quad.VX])) | 0;
}

function getQuadTop(quads: Float32Array, offset: number): number {
  return (quads[offset + Quad.Y] + Math.min(0, quads[offset + Quad.UY] + quads[offset + Quad.VY])) | 0;
}
