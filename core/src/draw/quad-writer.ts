import { ResolvedArt, type Texture } from '../art/index.ts';
import { DrawList, Quad, QuadFlag } from './draw-list.ts';
import { QuadSorter } from './quad-sorter.ts';
import type { BlendStyle, ColourStyle, SpriteStyle } from './styles.ts';
import { Viewport } from './viewport.ts';

const TWO_PI = 2 * Math.PI;
const ONE_PIXEL = { x: 0, y: 0, width: 1, height: 1 };
/** Rectangles and lines are this texture, tinted. */
export const WHITE: Texture = new ResolvedArt({
  ...ONE_PIXEL,
  source: { ...ONE_PIXEL, data: Uint8Array.of(255, 255, 255, 255) },
  crop: ONE_PIXEL,
}).getTextureForScale(1);

/** Quantises zoom upwards. Art is rebaked only at these steps, and scaled down between them. */
function quantiseZoom(zoom: number): number {
  if (zoom > 0.5) return Math.min(4, Math.ceil(zoom * 2) / 2);
  return zoom > 0.25 ? 0.5 : 0.25;
}

export function toByte(fraction: number): number {
  return fraction > 0 ? (Math.min(1, fraction) * 255 + 0.5) | 0 : 0;
}

/**
 * The pixel-space layer under `Draw`. Callers set the current quad through fields, because V8 boxes float arguments
 * of calls that it does not inline.
 */
export class QuadWriter {
  list = new DrawList();
  viewport = new Viewport();
  readonly sorter = new QuadSorter();
  order = 0;
  depth = 0;

  /** From the current space to pixels: multiply by `scale` and add the origin, which is an integer. */
  scale = 1;
  originX = 0;
  originY = 0;
  /** Pixels per unit in the textures of painted art. */
  bakeScale = 1;
  pixelArt = false;

  // The current quad: its corner, its two edge vectors u and v, and its style.
  x = 0;
  y = 0;
  ux = 0;
  uy = 0;
  vx = 0;
  vy = 0;
  tint = 0xffffff;
  alpha = 255;
  flash = 0;
  flags = 0;
  angle = 0;
  cosine = 1;
  sine = 0;

  /**
   * Sets `cosine` and `sine` from `angle`, to nine decimals: a Taylor series for angle / 8, then three double-angle
   * steps. The simulation's full-precision `sin` and `cos` would cost more than all other work for a sprite.
   */
  resolveAngle(): void {
    const eighth = (this.angle - Math.floor(this.angle / TWO_PI + 0.5) * TWO_PI) / 8;
    const z = eighth * eighth;
    let sine = eighth * (1 + z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * (1 / 362_880)))));
    let cosine = Math.sqrt(1 - sine * sine);
    for (let i = 0; i < 3; i++) {
      const doubled = 2 * sine * cosine;
      cosine = 1 - 2 * sine * sine;
      sine = doubled;
    }
    this.cosine = cosine;
    this.sine = sine;
  }

  setSpace(space: 'world' | 'screen'): void {
    const { viewport } = this;
    const isWorldSpace = space === 'world';
    this.pixelArt = viewport.settings.pixelArt === true;
    this.scale = isWorldSpace ? viewport.worldScale : viewport.scale;
    this.originX = isWorldSpace ? viewport.originX() : viewport.insetX;
    this.originY = isWorldSpace ? viewport.originY() : viewport.insetY;
    this.bakeScale = this.pixelArt ? 1 : viewport.scale * (isWorldSpace ? quantiseZoom(viewport.zoom) : 1);
  }

  getTexture(art: ResolvedArt): Texture {
    if (this.pixelArt && !art.painted) return art.getTextureForSize(art.crop.width, art.crop.height);
    return art.getTextureForScale(this.bakeScale);
  }

  setColour(colour: number, style: BlendStyle | undefined): void {
    this.tint = colour & 0xffffff;
    this.alpha = style === undefined ? 255 : toByte(style.alpha ?? 1);
    this.flash = 0;
    this.flags = (style?.additive === true ? QuadFlag.ADDITIVE : 0) | (this.pixelArt ? QuadFlag.NEAREST : 0);
  }

  setStyle(style: ColourStyle | undefined): void {
    this.setColour(style?.tint ?? 0xffffff, style);
    if (style !== undefined) this.flash = toByte(style.flash ?? 0);
  }

  setSpriteStyle(style: SpriteStyle | undefined): void {
    this.setStyle(style);
    this.ux = this.vy = 1;
    this.angle = 0;
    if (style === undefined) return;
    this.ux = (style.scaleX ?? 1) * (style.flipX === true ? -1 : 1);
    this.vy = (style.scaleY ?? 1) * (style.flipY === true ? -1 : 1);
    this.angle = style.angle ?? 0;
  }

  /** Sets the current quad to an axis-aligned rectangle. A negative size flips it. */
  setBox(left: number, top: number, width: number, height: number): void {
    this.x = left;
    this.y = top;
    this.ux = width;
    this.uy = 0;
    this.vx = 0;
    this.vy = height;
  }

  /** Fills between these pixel edges, which may lie far outside the frame. */
  fillRect(left: number, top: number, right: number, bottom: number): void {
    const x = Math.max(0, left);
    const y = Math.max(0, top);
    this.setBox(x, y, Math.min(this.list.width, right) - x, Math.min(this.list.height, bottom) - y);
    if (this.ux > 0 && this.vy > 0) this.emitQuad(WHITE);
  }

  /** Whether the current quad can affect the frame. False if it contains NaN. */
  get isVisible(): boolean {
    const { x, y, ux, uy, vx, vy, list } = this;
    // Twice the distance between the centres, against the sum of the sizes. Antialiasing adds a pixel.
    const edgeMargin = this.flags & QuadFlag.ANGLED ? 2 : 0;
    return (
      Math.abs(2 * x + ux + vx - list.width) < list.width + Math.abs(ux) + Math.abs(vx) + edgeMargin &&
      Math.abs(2 * y + uy + vy - list.height) < list.height + Math.abs(uy) + Math.abs(vy) + edgeMargin &&
      Math.abs(ux * vy - uy * vx) > 0.01 &&
      this.alpha > 0
    );
  }

  /** Appends the current quad, unless it is culled. */
  emitQuad(texture: Texture): void {
    if (!this.isVisible) return;
    this.sorter.reserve(1);
    this.sorter.recordSortKey(this.order, this.depth, this.list.count);
    const offset = this.list.add(texture);
    const { quads } = this.list;
    quads[offset + Quad.X] = this.x;
    quads[offset + Quad.Y] = this.y;
    quads[offset + Quad.UX] = this.ux;
    quads[offset + Quad.UY] = this.uy;
    quads[offset + Quad.VX] = this.vx;
    quads[offset + Quad.VY] = this.vy;
    quads[offset + Quad.TINT] = this.tint;
    quads[offset + Quad.ALPHA] = this.alpha;
    quads[offset + Quad.FLASH] = this.flash;
    quads[offset + Quad.FLAGS] = this.flags;
  }
}
