import { type Canvas, createCanvas, ImageData, type SKRSContext2D } from '@napi-rs/canvas';
import { type DrawList, Quad, QuadFlag } from '../../dist/core/index.js';
import { decodePng } from '../../dist/core/readers.js';
import { Baker } from '../../dist/core/draw.js';

type Texture = DrawList['textures'][number];

const baker = new Baker({ createContext: (width, height) => createCanvas(width, height).getContext('2d'), decodePng });

/**
 * Draws the same scene as a game on Canvas 2D would: by running each painter on every frame, or, with `bakes`, by
 * drawing it once to a canvas of its own. It leaves out tints and flashes, which can only make it faster.
 */
export class CanvasPeer {
  readonly canvas: Canvas;
  readonly #bakes: boolean;
  readonly #baked = new Map<Texture, Canvas>();

  constructor(width: number, height: number, { bakes = false } = {}) {
    this.canvas = createCanvas(width, height);
    this.#bakes = bakes;
  }

  draw({ quads, count, textures, width, height }: DrawList): Canvas {
    const ctx = this.canvas.getContext('2d');
    ctx.clearRect(0, 0, width, height);
    for (let offset = 0; offset < count * Quad.SIZE; offset += Quad.SIZE) {
      const [x, y, ux, uy, vx, vy] = quads.subarray(offset + Quad.X, offset + Quad.VY + 1);
      ctx.save();
      ctx.setTransform(ux, uy, vx, vy, x, y);
      ctx.globalAlpha = quads[offset + Quad.ALPHA] / 255;
      if (quads[offset + Quad.FLAGS] & QuadFlag.ADDITIVE) ctx.globalCompositeOperation = 'lighter';
      this.#fillUnitSquare(ctx, textures[quads[offset + Quad.TEXTURE]], quads[offset + Quad.TINT]);
      ctx.restore();
    }
    return this.canvas;
  }

  #fillUnitSquare(ctx: SKRSContext2D, texture: Texture, tint: number): void {
    const { source, crop, painted } = texture.art;
    if (texture.width * texture.height === 1) {
      ctx.fillStyle = `#${tint.toString(16).padStart(6, '0')}`;
      ctx.fillRect(0, 0, 1, 1);
    } else if (painted && !this.#bakes) {
      ctx.beginPath();
      ctx.rect(0, 0, 1, 1);
      ctx.clip();
      ctx.beginPath();
      ctx.scale(1 / crop.width, 1 / crop.height);
      ctx.translate(-crop.x, -crop.y);
      source(ctx);
    } else {
      ctx.drawImage(this.#baked.getOrInsertComputed(texture, bake), 0, 0, 1, 1);
    }
  }
}

function bake(texture: Texture): Canvas {
  const { width, height, data } = baker.bake(texture);
  const straight = Uint8ClampedArray.from(data, (value, offset) =>
    offset % 4 === 3 ? value : (255 * value) / data[offset | 3],
  );
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').putImageData(new ImageData(straight, width, height), 0, 0);
  return canvas;
}
