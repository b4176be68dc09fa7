import { type Asset, GameError, InputError, type ReadFile } from '../state/index.ts';

export const MAX_IMAGE_SIDE = 16_384;
export const MAX_IMAGE_PIXELS = 1 << 26;

const PNG_START = '\x89PNG\r\n\x1a\n\0\0\0\rIHDR';

/** An asset that art is cropped from. Drawing it needs a PNG decoder, which a browser fetches only for these. */
export abstract class ArtFile<Contents> implements Asset {
  readonly path: string;
  #contents: Contents | undefined;

  constructor(path: string) {
    this.path = path;
  }

  protected abstract read(read: ReadFile): Promise<Contents>;

  async load(read: ReadFile): Promise<void> {
    this.#contents ??= await this.read(read);
  }

  get contents(): Contents {
    return this.#contents ?? throwNotLoaded(this.path);
  }
}

export function throwNotLoaded(path: string): never {
  throw new GameError(`${path} was used before it was loaded. List it under \`assets\` in defineGame.`);
}

/** A PNG's bytes and size. Hosts decode it when it is first drawn. */
export class ImageFile extends ArtFile<{ bytes: Uint8Array; width: number; height: number }> {
  /** Pixels of this 0xRRGGBB colour are transparent. */
  readonly colourKey: number | undefined;

  constructor(path: string, colourKey?: number) {
    super(path);
    this.colourKey = colourKey;
  }

  protected async read(read: ReadFile): Promise<ImageFile['contents']> {
    const bytes = await read(this.path);
    if (bytes.length < 24 || String.fromCharCode(...bytes.subarray(0, 16)) !== PNG_START) {
      throw new InputError('this is not a PNG, the only image format that Retick draws. Save it as PNG.', this.path);
    }
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    const width = header.getUint32(16);
    const height = header.getUint32(20);
    if (width * height === 0 || Math.max(width, height) > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS) {
      const limit = `1 to ${MAX_IMAGE_SIDE} pixels per side and ${MAX_IMAGE_PIXELS} in total`;
      throw new InputError(`the image is ${width}x${height}, and the limit is ${limit}.`, this.path);
    }
    return { bytes, width, height };
  }
}
