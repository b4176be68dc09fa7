import type { TextureSource, WebGLRenderer } from 'pixi.js';
import type { Rectangle, Texture } from '#core/art';
import type { Baker } from '#core/draw';
import { createImage, writeImage } from './gpu-image.ts';

const PAGE_SIZE = 2048;
/** The atlas is never repacked below this many texels (128 MB). */
const MIN_REPACK_TEXELS = 1 << 25;

/** A texture's rectangle within an atlas page. */
export interface AtlasRegion extends Rectangle {
  readonly page: TextureSource;
}

interface Shelf {
  readonly page: TextureSource;
  readonly y: number;
  readonly height: number;
  usedWidth: number;
}

/** Baked textures, shelf-packed into a few large pages. The shader clamps to each region, so no padding is needed. */
export class TextureAtlas {
  readonly #renderer: WebGLRenderer;
  readonly #baker: Baker;
  readonly #regions = new Map<Texture, AtlasRegion>();
  #pages: TextureSource[] = [];
  #shelves: Shelf[] = [];
  #texelCount = 0;

  constructor(renderer: WebGLRenderer, baker: Baker) {
    this.#renderer = renderer;
    this.#baker = baker;
  }

  /** Bakes and uploads `texture` on first use. */
  getRegion(texture: Texture): AtlasRegion {
    return this.#regions.get(texture) ?? this.#add(texture);
  }

  /** Whether the allocated texels exceed the current frame's `requiredTexels` by enough to justify a rebuild. */
  needsRepack(requiredTexels: number): boolean {
    return this.#texelCount > MIN_REPACK_TEXELS + 2 * requiredTexels;
  }

  /** Clears the atlas and returns its pages, which the caller destroys after unbinding them. */
  release(): TextureSource[] {
    const pages = this.#pages;
    this.#regions.clear();
    this.#pages = [];
    this.#shelves = [];
    this.#texelCount = 0;
    return pages;
  }

  #add(texture: Texture): AtlasRegion {
    const { gl } = this.#renderer;
    const limit = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    const clampSize = (size: number): number => Math.min(limit, size);
    const { width, height, data } = this.#baker.bake(texture, clampSize(texture.width), clampSize(texture.height));
    const shelf = this.#allocateShelf(width, height);
    const region = { page: shelf.page, x: shelf.usedWidth, y: shelf.y, width, height };
    shelf.usedWidth += width;
    writeImage(this.#renderer, region.page, region, data);
    this.#regions.set(texture, region);
    return region;
  }

  #allocateShelf(width: number, height: number): Shelf {
    // A large texture gets its own page, which leaves shared pages to sprites and so minimises draw calls.
    if (Math.max(width, height) > PAGE_SIZE / 2)
      return { page: this.#addPage(width, height), y: 0, height, usedWidth: 0 };
    const shelfHeight = Math.ceil(height / 8) * 8;
    const existingShelf = this.#shelves.find(
      (shelf) =>
        shelf.height >= shelfHeight && shelf.height <= shelfHeight * 1.5 && shelf.usedWidth + width <= PAGE_SIZE,
    );
    if (existingShelf !== undefined) return existingShelf;
    const last = this.#shelves.at(-1);
    const fits = last !== undefined && last.y + last.height + shelfHeight <= PAGE_SIZE;
    const page = fits ? last.page : this.#addPage(PAGE_SIZE, PAGE_SIZE);
    const shelf = { page, y: fits ? last.y + last.height : 0, height: shelfHeight, usedWidth: 0 };
    this.#shelves.push(shelf);
    return shelf;
  }

  #addPage(width: number, height: number): TextureSource {
    const page = createImage(width, height, 'colours');
    this.#pages.push(page);
    this.#texelCount += width * height;
    return page;
  }
}
