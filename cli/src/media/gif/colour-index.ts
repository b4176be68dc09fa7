const getGreen = (pixel: number): number => (pixel >> 8) & 255;

export const computeSquaredDistance = (a: number, b: number): number => {
  const red = (a & 255) - (b & 255);
  const green = getGreen(a) - getGreen(b);
  const blue = ((a >> 16) & 255) - ((b >> 16) & 255);
  return red * red + green * green + blue * blue;
};

/** Exact nearest-neighbour search among up to 256 pixels. They are sorted by green, whose difference bounds the distance. */
export class ColourIndex {
  readonly #sortedIndices: Uint8Array;
  readonly #sortedPixels: Int32Array;
  /** For each value of green, the number of pixels with a lower one. */
  readonly #ranks: Int32Array;

  constructor(pixels: Int32Array) {
    this.#sortedIndices = Uint8Array.from(pixels.keys()).sort((a, b) => getGreen(pixels[a]) - getGreen(pixels[b]));
    this.#sortedPixels = Int32Array.from(this.#sortedIndices, (index) => pixels[index]);
    this.#ranks = new Int32Array(257);
    for (const pixel of pixels) this.#ranks[getGreen(pixel) + 1]++;
    for (let green = 1; green < 256; green++) this.#ranks[green] += this.#ranks[green - 1];
  }

  /** The index of the pixel nearest to `pixel`, or the lowest of several. */
  findNearest(pixel: number): number {
    const pixels = this.#sortedPixels;
    const green = getGreen(pixel);
    // The squared distance, above eight bits of index.
    let minKey = 1 << 29;
    for (let step = 1; step >= -1; step -= 2) {
      for (let rank = this.#ranks[green] + (step >> 1); rank >= 0 && rank < pixels.length; rank += step) {
        const gap = getGreen(pixels[rank]) - green;
        if (gap * gap > minKey >> 8) break;
        minKey = Math.min(minKey, (computeSquaredDistance(pixel, pixels[rank]) << 8) | this.#sortedIndices[rank]);
      }
    }
    return minKey & 255;
  }
}
