import type { ReadFile } from '../../state/index.ts';
import { decodePng } from '../png.ts';
import { readChunks } from './chunks.ts';

/** A summary of a PNG. */
export interface PngFacts {
  readonly width: number;
  readonly height: number;
  readonly bitDepth: number;
  readonly colourType: number;
  readonly interlaced: boolean;
  /** Its chunk types, except IHDR, IDAT and IEND. */
  readonly chunks: readonly string[];
  /** The SHA-256 of the RGBA data from `decodePng`. */
  readonly rgbaSha256: string;
  /** Pixel counts by `#rrggbbaa`. Omitted above 65,536 colours. */
  readonly pixelsByColour?: Record<string, number>;
}

const MAX_COLOURS = 65_536;

function countColours(pixels: DataView): PngFacts['pixelsByColour'] {
  const counts = new Map<number, number>();
  for (let offset = 0; offset < pixels.byteLength; offset += 4) {
    const colour = pixels.getUint32(offset);
    if (counts.set(colour, (counts.get(colour) ?? 0) + 1).size > MAX_COLOURS) return undefined;
  }
  const sorted = [...counts].sort(([a], [b]) => a - b);
  return Object.fromEntries(sorted.map(([colour, count]) => [`#${colour.toString(16).padStart(8, '0')}`, count]));
}

/** Summarises a blueprint, as `retick level` does. */
export async function pngFacts(path: string, read: ReadFile): Promise<PngFacts> {
  const bytes = await read(path);
  const { width, height, data } = decodePng(bytes, path);
  const { IHDR, types } = readChunks(bytes, path);
  const [bitDepth, colourType, , , interlacing] = IHDR[0].subarray(8);
  return {
    width,
    height,
    bitDepth,
    colourType,
    interlaced: interlacing === 1,
    chunks: [...types].filter((type) => type !== 'IHDR' && type !== 'IDAT'),
    rgbaSha256: new Uint8Array(await crypto.subtle.digest('SHA-256', data)).toHex(),
    pixelsByColour: countColours(new DataView(data.buffer)),
  };
}
