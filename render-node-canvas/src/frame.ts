import { MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE } from '#core/art';
import { InputError } from '#core/state';

/** An image as rows of 8-bit RGBA pixels with straight alpha, top first. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export function assertFrameSize(width: number, height: number): void {
  const isValidSide = (side: number): boolean => Number.isInteger(side) && side >= 1 && side <= MAX_IMAGE_SIDE;
  if (!isValidSide(width) || !isValidSide(height) || width * height > MAX_IMAGE_PIXELS) {
    const limit = `integers from 1 to ${MAX_IMAGE_SIDE}, with at most ${MAX_IMAGE_PIXELS} pixels in total`;
    throw new InputError(`Frame width and height must be ${limit}, got ${width}x${height}.`);
  }
}

/** A transparent frame. */
export function createFrame(width: number, height: number): Frame {
  assertFrameSize(width, height);
  return { width, height, data: new Uint8Array(width * height * 4) };
}

/** A view with one word per pixel: red is the low byte and alpha the high one. */
export function getPixelWords({ width, height, data }: Frame): Int32Array {
  if (data.length !== width * height * 4) {
    throw new RangeError(`Frame data must be ${width * height * 4} bytes for ${width}x${height}, got ${data.length}.`);
  }
  const aligned = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
  return new Int32Array(aligned.buffer, aligned.byteOffset, width * height);
}
