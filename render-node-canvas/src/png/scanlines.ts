import { type Frame, getPixelWords } from '../frame.ts';

/** The PNG filter type that subtracts from each byte the same channel of the pixel to its left. */
const FILTER_SUB = 1;

export interface Scanlines {
  /** Valid until the next call of `filterScanlines`. */
  readonly bytes: Uint8Array;
  /** False if every pixel is opaque. The scanlines are then RGB. */
  readonly hasAlpha: boolean;
}

/** Reused between frames, since a buffer for each would outpace the garbage collector. */
let buffer = new ArrayBuffer(0);

/** Converts a frame to PNG scanlines with the Sub filter, ready for Deflate. */
export function filterScanlines(frame: Frame): Scanlines {
  const { width, height } = frame;
  const pixels = getPixelWords(frame);
  const maxLength = height * (1 + 4 * width);
  if (buffer.byteLength < maxLength) buffer = new ArrayBuffer(maxLength);
  const output = new DataView(buffer);
  // Nearly all frames are opaque, so RGB is tried first and saves a pass over the pixels.
  const hasAlpha = !writeRows(pixels, width, 3, output);
  if (hasAlpha) writeRows(pixels, width, 4, output);
  return { bytes: new Uint8Array(buffer, 0, height * (1 + (hasAlpha ? 4 : 3) * width)), hasAlpha };
}

/** Writes the filtered rows, and returns whether all are opaque. With 3 channels, each write overlaps the next by a byte. */
function writeRows(pixels: Int32Array, width: number, channelCount: number, output: DataView): boolean {
  let commonBits = -1;
  let offset = 0;
  for (let rowStart = 0; rowStart < pixels.length; rowStart += width) {
    output.setUint8(offset++, FILTER_SUB);
    let left = 0;
    for (let index = rowStart; index < rowStart + width; index++, offset += channelCount) {
      const pixel = pixels[index];
      // Four byte-wise subtractions in one word, with no borrow between bytes.
      output.setInt32(offset, ((pixel | 0x80808080) - (left & 0x7f7f7f7f)) ^ ((pixel ^ ~left) & 0x80808080), true);
      commonBits &= pixel;
      left = pixel;
    }
  }
  return commonBits >>> 24 === 0xff;
}
