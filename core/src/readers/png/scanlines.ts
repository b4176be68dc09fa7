/** The pixels of one interlace pass: every `stepX`th from `left`, on every `stepY`th row from `top`. */
interface Pass {
  readonly left: number;
  readonly top: number;
  readonly stepX: number;
  readonly stepY: number;
  readonly columns: number;
  readonly rows: number;
  readonly rowBytes: number;
}

const SINGLE_PASS = [[0, 0, 1, 1]];
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** The passes in which an image is stored, without the empty ones. */
export function listPasses(width: number, height: number, pixelBits: number, interlaced: boolean): Pass[] {
  return (interlaced ? ADAM7 : SINGLE_PASS)
    .map(([left, top, stepX, stepY]) => {
      const columns = Math.ceil((width - left) / stepX);
      const rows = Math.ceil((height - top) / stepY);
      return { left, top, stepX, stepY, columns, rows, rowBytes: Math.ceil((columns * pixelBits) / 8) };
    })
    .filter((pass) => pass.columns > 0 && pass.rows > 0);
}

function predictPaeth(left: number, above: number, upperLeft: number): number {
  const leftDistance = Math.abs(above - upperLeft);
  const aboveDistance = Math.abs(left - upperLeft);
  const upperLeftDistance = Math.abs(left + above - 2 * upperLeft);
  return leftDistance <= aboveDistance && leftDistance <= upperLeftDistance
    ? left
    : aboveDistance <= upperLeftDistance
      ? above
      : upperLeft;
}

/** Reverses a row's filter (type 0 to 4) in place. `bytesPerPixel` is rounded up to at least 1. */
export function unfilterRow(filter: number, row: Uint8Array, above: Uint8Array, bytesPerPixel: number): void {
  if (filter === 0) return;
  for (let i = 0; i < row.length; i++) {
    const left = i < bytesPerPixel ? 0 : row[i - bytesPerPixel];
    if (filter === 1) row[i] += left;
    else if (filter === 2) row[i] += above[i];
    else if (filter === 3) row[i] += (left + above[i]) >> 1;
    else row[i] += predictPaeth(left, above[i], i < bytesPerPixel ? 0 : above[i - bytesPerPixel]);
  }
}

/** Unpacks a row's samples at their full bit depth. */
export function unpackSamples(row: Uint8Array, depth: number): Uint8Array | Uint16Array {
  if (depth === 8) return row;
  const samples = new Uint16Array((row.length * 8) / depth);
  for (let i = 0, bit = 0; i < samples.length; i++, bit += depth) {
    const byte = row[bit >> 3];
    samples[i] = depth === 16 ? (byte << 8) | row[2 * i + 1] : (byte >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  }
  return samples;
}
