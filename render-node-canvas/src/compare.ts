import type { Rectangle } from '#core/art';
import { validateOptions } from '#core/state';
import { createFrame, type Frame, getPixelWords } from './frame.ts';
import { matchesEncodedFrame, readPng } from './png/png.ts';

/** The permitted difference. None by default. */
export interface Tolerance {
  /** A pixel counts as changed only if a channel differs by more than this, from 0 to 255. */
  readonly channel?: number;
  /** The maximum number of changed pixels. */
  readonly pixels?: number;
}

/** How two frames differ. Where their sizes do, every pixel that only one of them has counts as changed. */
export interface Difference {
  readonly expected: Frame;
  readonly actual: Frame;
  readonly count: number;
  /** The first changed pixel, in row-major order. */
  readonly first: { readonly x: number; readonly y: number };
  /** The bounding box of the changed pixels. */
  readonly bounds: Rectangle;
  /** The maximum difference in any channel. */
  readonly largest: number;
  /** A one-line summary. */
  readonly message: string;
}

const TOLERANCE_KEYS = { channel: true, pixels: true } as const;
const CHANGED_PIXEL = 0xff6000ff;

function computeChannelDistance(a: number, b: number): number {
  let max = 0;
  for (let shift = 0; shift < 32; shift += 8)
    max = Math.max(max, Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)));
  return max;
}

/** Visits each pixel that changed by more than `threshold`, in row-major order. */
function forEachChangedPixel(
  a: Frame,
  b: Frame,
  threshold: number,
  visit: (x: number, y: number, distance: number) => void,
): void {
  const [wordsA, wordsB] = [getPixelWords(a), getPixelWords(b)];
  for (let y = 0; y < Math.max(a.height, b.height); y++) {
    const widthA = y < a.height ? a.width : 0;
    const widthB = y < b.height ? b.width : 0;
    const commonWidth = Math.min(widthA, widthB);
    for (let x = 0; x < commonWidth; x++) {
      const before = wordsA[y * widthA + x];
      const after = wordsB[y * widthB + x];
      const distance = before === after ? 0 : computeChannelDistance(before, after);
      if (distance > threshold) visit(x, y, distance);
    }
    for (let x = commonWidth; x < Math.max(widthA, widthB); x++) visit(x, y, 255);
  }
}

/** How two frames differ, or `undefined` if they match. Frames of different sizes never match. */
export function compareFrames(expected: Frame, actual: Frame, tolerance: Tolerance = {}): Difference | undefined {
  validateOptions('compareFrames', tolerance, TOLERANCE_KEYS);
  const { channel = 0, pixels = 0 } = tolerance;
  if (!(channel >= 0 && pixels >= 0))
    throw new RangeError(`tolerance channel and pixels must be >= 0, got ${channel} and ${pixels}.`);
  const first = { x: 0, y: 0 };
  let [count, largest, left, right, bottom] = [0, 0, Infinity, 0, 0];
  forEachChangedPixel(expected, actual, channel, (x, y, distance) => {
    if (count++ === 0) Object.assign(first, { x, y });
    largest = Math.max(largest, distance);
    left = Math.min(left, x);
    right = Math.max(right, x + 1);
    bottom = y + 1;
  });
  const isResized = expected.width !== actual.width || expected.height !== actual.height;
  if (!isResized && count <= pixels) return undefined;

  const bounds = { x: left, y: first.y, width: right - left, height: bottom - first.y };
  const extent = `, all within ${bounds.width}x${bounds.height} at ${bounds.x},${bounds.y}`;
  const message = isResized
    ? `the size changed from ${expected.width}x${expected.height} to ${actual.width}x${actual.height}`
    : count === 1
      ? `1 pixel differs, by ${largest}, at ${first.x},${first.y}`
      : `${count} pixels differ, by up to ${largest}, first at ${first.x},${first.y}${extent}`;
  return { expected, actual, count, first, bounds, largest, message };
}

/**
 * Compares a frame with a golden PNG's pixels. A golden that `encodePng` wrote carries a digest of them, so a
 * passing check decodes nothing; any other is decoded. A corrupt golden rejects with an `InputError`.
 */
export async function compareWithPng(
  golden: Uint8Array,
  file: string,
  actual: Frame,
  tolerance?: Tolerance,
): Promise<Difference | undefined> {
  validateOptions('compareWithPng', tolerance, TOLERANCE_KEYS);
  if (matchesEncodedFrame(golden, actual)) return undefined;
  // The caller may overwrite its frame while the decoder loads.
  const actualCopy = { ...actual, data: new Uint8Array(actual.data) };
  return compareFrames(await readPng(golden, file), actualCopy, tolerance);
}

/** The expected frame, pale and grey, with the changed pixels in red. */
export function diffImage(expected: Frame, actual: Frame, tolerance: Tolerance = {}): Frame {
  validateOptions('diffImage', tolerance, TOLERANCE_KEYS);
  const { channel = 0 } = tolerance;
  const image = createFrame(Math.max(expected.width, actual.width), Math.max(expected.height, actual.height));
  const words = getPixelWords(image).fill(-1);
  const { data, width } = expected;
  for (let offset = 0; offset < data.length; offset += 4) {
    const darkness = (255 - (data[offset] + 2 * data[offset + 1] + data[offset + 2]) / 4) * (data[offset + 3] / 255);
    const grey = 255 - Math.round(darkness / 3);
    words[Math.floor(offset / 4 / width) * image.width + ((offset / 4) % width)] = 0xff000000 | (grey * 0x010101);
  }
  forEachChangedPixel(expected, actual, channel, (x, y) => (words[y * image.width + x] = CHANGED_PIXEL));
  return image;
}
