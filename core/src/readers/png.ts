// fflate decompresses, and the rest is implemented here because no library is suitable. fast-png and UPNG misread some
// interlaced images, png-codec some with a depth under 8 bits, and pngjs loses the colour of keyed pixels. WebAssembly
// decoders cannot run under a built site's `default-src 'self'`.
import { Unzlib } from 'fflate';
import { MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE } from '../art/index.ts';
import { InputError } from '../state/index.ts';
import { inflate } from './inflate.ts';
import { type PngChunks, readChunks } from './png/chunks.ts';
import { listPasses, unpackSamples, unfilterRow } from './png/scanlines.ts';

/** An image as 8-bit straight RGBA, rows from top to bottom. */
export interface DecodedPng {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array<ArrayBuffer>;
}

interface Header {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly channels: number;
  readonly indexed: boolean;
  readonly interlaced: boolean;
}

/** Converts the pixel at `sourceOffset` in `samples` to RGBA at `targetOffset` in `data`. */
type PixelWriter = (samples: ArrayLike<number>, sourceOffset: number, data: Uint8Array, targetOffset: number) => void;

const COLOUR_TYPES: Partial<Record<number, { channels: number; depths: number[] }>> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

function readHeader(chunk: Uint8Array | undefined, file: string): Header {
  if (chunk?.length !== 13) throw new InputError('the PNG is corrupt: it has no header', file);
  const view = new DataView(chunk.buffer, chunk.byteOffset);
  const [width, height] = [view.getUint32(0), view.getUint32(4)];
  const [depth, colourType, compression, filtering, interlacing] = chunk.subarray(8);
  const type = COLOUR_TYPES[colourType];
  if (!type?.depths.includes(depth) || width * height === 0 || compression + filtering > 0 || interlacing > 1) {
    throw new InputError('the PNG is corrupt: its header is not valid', file);
  }
  if (Math.max(width, height) > MAX_IMAGE_SIDE || width * height > MAX_IMAGE_PIXELS) {
    const limit = `${MAX_IMAGE_SIDE} pixels a side and ${MAX_IMAGE_PIXELS} in all`;
    throw new InputError(`the image is ${width}x${height}, and the limit is ${limit}`, file);
  }
  return { width, height, depth, channels: type.channels, indexed: colourType === 3, interlaced: interlacing === 1 };
}

function createPaletteWriter({ PLTE: [palette], tRNS: [alphas] }: PngChunks, file: string): PixelWriter {
  return (samples, sourceOffset, data, targetOffset) => {
    const index = samples[sourceOffset];
    if (palette?.[index * 3 + 2] === undefined) {
      throw new InputError(`the PNG is corrupt: its palette has no colour ${index}`, file);
    }
    for (let channel = 0; channel < 3; channel++) data[targetOffset + channel] = palette[index * 3 + channel];
    data[targetOffset + 3] = alphas?.[index] ?? 255;
  };
}

function createSampleWriter({ tRNS: [transparent] }: PngChunks, { depth, channels }: Header): PixelWriter {
  // A Uint8Array store truncates, so 16-bit samples keep their high byte.
  const scale = depth === 16 ? 1 / 256 : 255 / ((1 << depth) - 1);
  const channelStride = channels < 3 ? 0 : 1;
  const stored = transparent?.length === channels * 2 ? unpackSamples(transparent, 16) : undefined;
  const colourKey = stored?.map((value) => value & ((1 << depth) - 1));
  return (samples, sourceOffset, data, targetOffset) => {
    for (let channel = 0; channel < 3; channel++)
      data[targetOffset + channel] = samples[sourceOffset + channel * channelStride] * scale;
    if (channels % 2 === 0) data[targetOffset + 3] = samples[sourceOffset + channels - 1] * scale;
    else
      data[targetOffset + 3] = colourKey?.every((value, channel) => value === samples[sourceOffset + channel])
        ? 0
        : 255;
  };
}

function concatenateBytes(parts: Uint8Array[]): Uint8Array {
  const output = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    output.set(part, offset);
    offset += part.length;
  }
  return output;
}

/**
 * Decodes any PNG to its stored samples, identically on every host. Gamma and colour profiles are ignored, 16-bit
 * samples keep their high byte, and transparent pixels keep their colour. `file` names the image in errors.
 */
export function decodePng(bytes: Uint8Array, file: string): DecodedPng {
  const chunks = readChunks(bytes, file);
  const header = readHeader(chunks.IHDR[0], file);
  const { width, height, depth, channels } = header;
  const passes = listPasses(width, height, depth * channels, header.interlaced);
  const size = passes.reduce((sum, pass) => sum + pass.rows * (1 + pass.rowBytes), 0);
  const stored = inflate(Unzlib, concatenateBytes(chunks.IDAT), size, 'the image data', file);
  const writePixel = header.indexed ? createPaletteWriter(chunks, file) : createSampleWriter(chunks, header);
  const data = new Uint8Array(width * height * 4);
  let offset = 0;
  for (const { left, top, stepX, stepY, columns, rows, rowBytes } of passes) {
    let previousRow: Uint8Array = new Uint8Array(rowBytes);
    for (let y = 0; y < rows; y++, offset += 1 + rowBytes) {
      if (stored[offset] > 4)
        throw new InputError(`the PNG is corrupt: there is no row filter ${stored[offset]}`, file);
      const row = stored.subarray(offset + 1, offset + 1 + rowBytes);
      unfilterRow(stored[offset], row, previousRow, Math.ceil((depth * channels) / 8));
      const samples = unpackSamples(row, depth);
      const firstPixelIndex = (top + y * stepY) * width + left;
      for (let x = 0; x < columns; x++) writePixel(samples, x * channels, data, (firstPixelIndex + x * stepX) * 4);
      previousRow = row;
    }
  }
  return { width, height, data };
}
