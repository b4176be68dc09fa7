// A PNG encoder for the decoder's tests, written from the specification, with every colour type and depth.
import { zlibSync } from 'fflate';
import { crc32 } from '../png/chunks.ts';

export interface PngSpec {
  readonly colourType: number;
  readonly depth: number;
  /** Rows of pixels, each a list of samples. */
  readonly pixels: readonly (readonly (readonly number[])[])[];
  readonly interlaced?: boolean;
  readonly filter?: number;
  /** Written before the image data. */
  readonly chunks?: Readonly<Record<string, readonly number[]>>;
}

// The pass of each pixel of an 8x8 block.
const ADAM7 = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];

export function toBigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
}

export function encodePngChunks(chunks: readonly (readonly [string, Iterable<number>])[]): Uint8Array {
  const bytes = chunks.flatMap(([type, data]) => {
    const body = Uint8Array.from([...new TextEncoder().encode(type), ...data]);
    return [...toBigEndian(body.length - 4), ...body, ...toBigEndian(crc32(body))];
  });
  return Uint8Array.from([137, 80, 78, 71, 13, 10, 26, 10, ...bytes]);
}

function packSamples(samples: readonly number[], depth: number): number[] {
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, '0')).join('');
  return bits.match(/.{1,8}/g)!.map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
}

function filterRow(row: number[], above: number[], filter: number, bytesPerPixel: number): number[] {
  return row.map((byte, i) => {
    const [a, b, c] = [row[i - bytesPerPixel] ?? 0, above[i] ?? 0, above[i - bytesPerPixel] ?? 0];
    const [nearest] = [a, b, c].sort((p, q) => Math.abs(a + b - c - p) - Math.abs(a + b - c - q));
    return (byte - [0, a, b, (a + b) >> 1, nearest][filter]) & 255;
  });
}

export function writePng({
  colourType,
  depth,
  pixels,
  interlaced = false,
  filter = 0,
  chunks = {},
}: PngSpec): Uint8Array {
  const bytesPerPixel = Math.ceil((pixels[0][0].length * depth) / 8);
  const stored = [...(interlaced ? '1234567' : '*')].flatMap((pass) =>
    pixels
      .map((row, y) => row.filter((_, x) => !interlaced || ADAM7[y % 8][x % 8] === pass).flat())
      .filter((samples) => samples.length > 0)
      .map((samples) => packSamples(samples, depth))
      .flatMap((row, y, rows) => [filter, ...filterRow(row, rows[y - 1] ?? [], filter, bytesPerPixel)]),
  );
  const header = [
    ...toBigEndian(pixels[0].length),
    ...toBigEndian(pixels.length),
    depth,
    colourType,
    0,
    0,
    Number(interlaced),
  ];
  return encodePngChunks([
    ['IHDR', header],
    ...Object.entries(chunks),
    ['IDAT', zlibSync(Uint8Array.from(stored))],
    ['IEND', []],
  ]);
}

/** An RGBA image from rows of 0xRRGGBBAA. */
export function createRgbaPng(rows: readonly (readonly number[])[]): Uint8Array {
  return writePng({ colourType: 6, depth: 8, pixels: rows.map((row) => row.map(toBigEndian)) });
}
