// Arithmetic on premultiplied pixels, one word each. Two channels are processed at once, in alternate bytes.
// These are constants, since V8 checks on every call that a declared function has not been replaced.
const EVEN_BYTES = 0x00ff00ff;

/** Each channel times `amount` / 255, rounded to the nearest. */
export const scalePixel = (pixel: number, amount: number): number => {
  const even = (Math.imul(pixel & EVEN_BYTES, amount) + 0x00800080) | 0;
  const odd = (Math.imul((pixel >>> 8) & EVEN_BYTES, amount) + 0x00800080) | 0;
  return (
    (((even + ((even >>> 8) & EVEN_BYTES)) >>> 8) & EVEN_BYTES) | ((odd + ((odd >>> 8) & EVEN_BYTES)) & ~EVEN_BYTES)
  );
};

export const blendSourceOver = (source: number, destination: number): number =>
  (source + scalePixel(destination, 255 - (source >>> 24))) | 0;

/** Adds the colour channels, saturating at 255, and preserves the destination alpha. */
export const blendAdditive = (source: number, destination: number): number => {
  // The low seven bits of each channel are added at once. A channel overflows if two of its three top bits are set.
  const sum = ((source & 0x7f7f7f) + (destination & 0x7f7f7f)) | 0;
  const either = (source | destination) & 0x808080;
  const overflow = (source & destination & 0x808080) | (either & sum);
  return sum | either | (overflow - (overflow >> 7)) | (destination & ~0xffffff);
};

/** Interpolates the even channels from `a` to `b` by `weight` / 256. */
const interpolateEvenBytes = (a: number, b: number, weight: number): number =>
  (((a << 8) + Math.imul(b - a, weight) + 0x00800080) >>> 8) & EVEN_BYTES;

/** Interpolates `a b` above `c d` horizontally and then vertically, with weights in 256ths. */
export const interpolateBilinear = (
  a: number,
  b: number,
  c: number,
  d: number,
  weightX: number,
  weightY: number,
): number => {
  const even = interpolateEvenBytes(
    interpolateEvenBytes(a & EVEN_BYTES, b & EVEN_BYTES, weightX),
    interpolateEvenBytes(c & EVEN_BYTES, d & EVEN_BYTES, weightX),
    weightY,
  );
  const odd = interpolateEvenBytes(
    interpolateEvenBytes((a >> 8) & EVEN_BYTES, (b >> 8) & EVEN_BYTES, weightX),
    interpolateEvenBytes((c >> 8) & EVEN_BYTES, (d >> 8) & EVEN_BYTES, weightX),
    weightY,
  );
  return even | (odd << 8);
};

const multiplyChannels = (a: number, b: number): number => {
  const exact = a * b + 128;
  return (exact + (exact >> 8)) >> 8;
};

/** Each channel times the same channel of `factor`. */
export const multiplyPixels = (pixel: number, factor: number): number =>
  multiplyChannels(pixel & 255, factor & 255) |
  (multiplyChannels((pixel >> 8) & 255, (factor >> 8) & 255) << 8) |
  (multiplyChannels((pixel >> 16) & 255, (factor >> 16) & 255) << 16) |
  (multiplyChannels(pixel >>> 24, factor >>> 24) << 24);

/** Towards white by `amount` / 255, keeping the alpha. */
export const mixWithWhite = (pixel: number, amount: number): number =>
  (pixel + scalePixel((Math.imul(pixel >>> 24, 0x01010101) - pixel) | 0, amount)) | 0;

/** The opaque pixel of a 0xRRGGBB colour. */
export function toOpaquePixel(colour: number): number {
  return ((colour >> 16) & 255) | (colour & 0xff00) | ((colour & 255) << 16) | 0xff000000;
}

/** Converts to straight alpha. Additive colour over a transparent pixel gets the minimum alpha that represents it. */
export function unpremultiply(data: Uint8Array): void {
  for (let offset = 0; offset < data.length; offset += 4) {
    const alpha = Math.max(data[offset], data[offset + 1], data[offset + 2], data[offset + 3]);
    data[offset + 3] = alpha;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = offset; channel < offset + 3; channel++)
      data[channel] = (data[channel] * 255 + (alpha >> 1)) / alpha;
  }
}
