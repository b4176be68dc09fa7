import type { ImageFile } from './image-file.ts';
import type { Painter } from './paint.ts';

/** Rows of 8-bit RGBA pixels, top first. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A pixel source. A bitmap's alpha is straight, not premultiplied. */
export type Source = Painter | ImageFile | Bitmap;

export interface ArtGeometry {
  readonly source: Source;
  /** The part of the source that is shown, in a painter's units or an image's pixels. Its size is before rotation. */
  readonly crop: Rectangle;
  /** Whether the source stores it rotated 90 degrees clockwise, as atlas packers do. */
  readonly isRotated?: boolean;
  readonly width: number;
  readonly height: number;
  /** Where the crop lies within `width` by `height`, if transparent edges were trimmed off. */
  readonly trimRect?: Rectangle;
  readonly anchorX?: number;
  readonly anchorY?: number;
}

/** Art at one pixel size. A renderer bakes it once and caches it by identity. */
export class Texture {
  /** @internal */
  readonly art: ResolvedArt;
  readonly width: number;
  readonly height: number;
  /** Its last index in a draw list's `textures`. The list validates it before use. @internal */
  slot = 0;

  constructor(art: ResolvedArt, width: number, height: number) {
    this.art = art;
    this.width = width;
    this.height = height;
  }
}

/** Larger art is baked at this size and stretched. */
const MAX_TEXTURE_SIDE = 8192;
const MAX_TEXTURE_PIXELS = 1 << 25;
/** Tiles need four sizes at each scale, because their edges are rounded to pixels. */
const MAX_CACHED_SIZES = 32;

/** Art whose files have been read, so that every measurement is known. */
export class ResolvedArt {
  readonly source: Source;
  readonly crop: Rectangle;
  readonly isRotated: boolean;
  readonly width: number;
  readonly height: number;
  readonly trimRect: Rectangle;
  readonly anchorX: number;
  readonly anchorY: number;
  /** The top left corner of `trimRect`, relative to the anchor. */
  readonly left: number;
  readonly top: number;
  readonly painted: boolean;
  readonly #textures: Texture[] = [];
  #cachedScale = 0;
  #cachedTexture: Texture | undefined;

  constructor(geometry: ArtGeometry) {
    this.source = geometry.source;
    this.crop = geometry.crop;
    this.isRotated = geometry.isRotated ?? false;
    this.width = geometry.width;
    this.height = geometry.height;
    this.trimRect = geometry.trimRect ?? { x: 0, y: 0, width: geometry.width, height: geometry.height };
    this.anchorX = geometry.anchorX ?? 0.5;
    this.anchorY = geometry.anchorY ?? 0.5;
    this.left = this.trimRect.x - this.anchorX * this.width;
    this.top = this.trimRect.y - this.anchorY * this.height;
    this.painted = typeof geometry.source === 'function';
  }

  /** The texture for `scale` pixels per unit. */
  getTextureForScale(scale: number): Texture {
    if (scale !== this.#cachedScale) {
      const { width, height } = this.trimRect;
      this.#cachedTexture = this.getTextureForSize(Math.round(width * scale), Math.round(height * scale));
      this.#cachedScale = scale;
    }
    return this.#cachedTexture!;
  }

  /** The texture for drawing at this size. An image is downsampled, but never upsampled. */
  getTextureForSize(pixelWidth: number, pixelHeight: number): Texture {
    const maxWidth = this.painted ? MAX_TEXTURE_SIDE : Math.min(this.crop.width, MAX_TEXTURE_SIDE);
    const width = Math.max(1, Math.min(pixelWidth, maxWidth));
    const maxHeight = Math.min(MAX_TEXTURE_SIDE, Math.floor(MAX_TEXTURE_PIXELS / width));
    const height = Math.max(1, Math.min(pixelHeight, this.painted ? maxHeight : this.crop.height, maxHeight));
    const textures = this.#textures;
    for (let i = textures.length - 1; i >= 0; i--) {
      if (textures[i].width === width && textures[i].height === height) return textures[i];
    }
    if (textures.length === MAX_CACHED_SIZES) textures.shift();
    textures.push(new Texture(this, width, height));
    return textures[textures.length - 1];
  }
}
