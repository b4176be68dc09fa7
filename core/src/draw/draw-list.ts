import type { Texture } from '../art/index.ts';
import { GameError } from '../state/index.ts';

/**
 * The offsets of a quad's fields. A quad is a parallelogram in pixels that shows one whole texture: the texture's
 * top left corner is at (X, Y), its top edge runs along (UX, UY) and its left edge along (VX, VY).
 */
export const Quad = {
  X: 0,
  Y: 1,
  UX: 2,
  UY: 3,
  VX: 4,
  VY: 5,
  /** An index into the list's `textures`. */
  TEXTURE: 6,
  /** 0xRRGGBB, multiplied in. */
  TINT: 7,
  /** 0 to 255. */
  ALPHA: 8,
  /** 0 to 255, the weight of the blend towards white. */
  FLASH: 9,
  /** A bitmask of `QuadFlag` values. */
  FLAGS: 10,
  /** The stride between quads. */
  SIZE: 12,
} as const;

export const QuadFlag = {
  /** Additive blending. */
  ADDITIVE: 1,
  /** Nearest-neighbour sampling instead of bilinear, with no edge antialiasing. */
  NEAREST: 2,
  /** Rotated. Every other quad is an axis-aligned rectangle with integer pixel edges. */
  ANGLED: 4,
} as const;

const MAX_QUADS = 1 << 20;

/** One frame, as textured quads from back to front. It is a renderer's only input, and is reused for every frame. */
export class DrawList {
  /** In pixels. */
  width = 1;
  height = 1;
  /** Pixels per view unit. When it changes, the textures of earlier frames are obsolete. */
  scale = 1;
  background: number | 'transparent' = 0;
  count = 0;
  /** `count` quads, in the layout of `Quad`. The array is replaced as the list grows and when it is sorted. */
  quads: Float32Array = new Float32Array(1024 * Quad.SIZE);
  /** The first `textureCount` are those that this frame uses. */
  readonly textures: Texture[] = [];
  textureCount = 0;

  clear(): void {
    this.count = 0;
    this.textureCount = 0;
  }

  /** Appends a quad that shows this texture, and returns its offset in `quads`. The caller sets the rest. */
  add(texture: Texture): number {
    this.reserveQuad();
    const offset = this.count++ * Quad.SIZE;
    this.quads[offset + Quad.TEXTURE] = this.getTextureSlot(texture);
    return offset;
  }

  /** @internal Ensures capacity for at least one more quad. */
  reserveQuad(): void {
    if (this.count * Quad.SIZE === this.quads.length) this.#grow();
  }

  /** @internal The texture's index in `textures`, to which it is added if this frame has not used it yet. */
  getTextureSlot(texture: Texture): number {
    if (texture.slot >= this.textureCount || this.textures[texture.slot] !== texture) {
      texture.slot = this.textureCount++;
      this.textures[texture.slot] = texture;
    }
    return texture.slot;
  }

  #grow(): void {
    if (this.count >= MAX_QUADS) throw new GameError(`A frame cannot show more than ${MAX_QUADS} sprites and tiles.`);
    const larger = new Float32Array(this.quads.length * 2);
    larger.set(this.quads);
    this.quads = larger;
  }
}
