import { type Bitmap, ImageFile, type Paint, type Painter, type ResolvedArt, type Texture } from '../art/index.ts';

/** Runs a painter. A host can wrap the call, to forbid `Math.random` for instance. */
export type RunPainter = (painter: Painter, ctx: Paint) => void;

/** A blank Canvas 2D context. */
export type BakingContext = Paint & {
  getImageData(x: number, y: number, width: number, height: number): { readonly data: Uint8ClampedArray };
};

/** The platform services that baking requires. */
export interface BakingHost {
  createContext(width: number, height: number): BakingContext;
  /** To 8-bit RGBA with straight alpha. */
  decodePng(bytes: Uint8Array, file: string): Bitmap;
  readonly runPainter?: RunPainter;
}

/** Rasterises a draw list's textures, identically in every renderer. */
export class Baker {
  readonly #host: BakingHost;
  readonly #decoded = new WeakMap<ImageFile, Bitmap>();

  constructor(host: BakingHost) {
    this.#host = host;
  }

  /** New pixels, with premultiplied alpha. A device that cannot hold the texture can ask for a smaller size. */
  bake(texture: Texture, width = texture.width, height = texture.height): Bitmap {
    const { art } = texture;
    const { source } = art;
    if (typeof source === 'function') return premultiplyAlpha(this.#paint(source, art, width, height));
    const image = source instanceof ImageFile ? this.#decode(source) : source;
    return resampleBitmap(premultiplyAlpha(cropImage(image, art)), width, height);
  }

  #decode(file: ImageFile): Bitmap {
    if (!this.#decoded.has(file)) this.#decoded.set(file, this.#host.decodePng(file.contents.bytes, file.path));
    return this.#decoded.get(file)!;
  }

  #paint(painter: Painter, { crop }: ResolvedArt, width: number, height: number): Bitmap {
    const ctx = this.#host.createContext(width, height);
    ctx.scale(width / crop.width, height / crop.height);
    ctx.translate(-crop.x, -crop.y);
    if (this.#host.runPainter === undefined) painter(ctx);
    else this.#host.runPainter(painter, ctx);
    const { data } = ctx.getImageData(0, 0, width, height);
    return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.length) };
  }
}

/** Copies the art's crop rectangle from `image`, undoing atlas rotation and clearing the colour key. */
function cropImage(image: Bitmap, { crop, isRotated, source }: ResolvedArt): Bitmap {
  const { width, height } = crop;
  const key = source instanceof ImageFile ? source.colourKey : undefined;
  const from = new DataView(image.data.buffer, image.data.byteOffset);
  const to = new DataView(new ArrayBuffer(width * height * 4));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const row = crop.y + (isRotated ? x : y);
      const pixel = from.getUint32(4 * (row * image.width + crop.x + (isRotated ? height - 1 - y : x)));
      if (pixel >>> 8 !== key) to.setUint32(4 * (y * width + x), pixel);
    }
  }
  return { width, height, data: new Uint8Array(to.buffer) };
}

function premultiplyAlpha(bitmap: Bitmap): Bitmap {
  const { data } = bitmap;
  for (let offset = 0; offset < data.length; offset += 4) {
    const alpha = data[offset + 3];
    if (alpha === 255) continue;
    for (let channel = offset; channel < offset + 3; channel++) data[channel] = (data[channel] * alpha + 127) / 255;
  }
  return bitmap;
}

/** Resamples with a box filter, which prevents aliasing when a large image is drawn small. */
function resampleBitmap(from: Bitmap, width: number, height: number): Bitmap {
  if (from.width === width && from.height === height) return from;
  const data = new Uint8Array(width * height * 4);
  const sums = new Float64Array(4);
  // Positions are in 1/width and 1/height of a source pixel, which keeps every weight an integer.
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      sums.fill(0);
      const [left, right, top, bottom] = [x * from.width, (x + 1) * from.width, y * from.height, (y + 1) * from.height];
      for (let row = Math.floor(top / height); row * height < bottom; row++) {
        const rowWeight = Math.min(bottom, (row + 1) * height) - Math.max(top, row * height);
        for (let column = Math.floor(left / width); column * width < right; column++) {
          const weight = rowWeight * (Math.min(right, (column + 1) * width) - Math.max(left, column * width));
          for (let c = 0; c < 4; c++) sums[c] += weight * from.data[4 * (row * from.width + column) + c];
        }
      }
      for (let c = 0; c < 4; c++) data[4 * (y * width + x) + c] = Math.round(sums[c] / (from.width * from.height));
    }
  }
  return { width, height, data };
}
