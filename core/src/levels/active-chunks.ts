/** The coordinates of the active chunks as `x, y, x, y`, with the pinned chunks first. */
export type ChunkList = readonly number[];

export interface ActivationRange {
  readonly chunkSize: number;
  readonly radius: number;
  /** The chunks that are always active. */
  readonly pinned: ChunkList;
}

/** The pinned chunks, then in row-major order the others whose centres are within `radius` of `x`, `y`. */
export function listChunksInRange({ chunkSize, radius, pinned }: ActivationRange, x: number, y: number): ChunkList {
  const chunks = [...pinned];
  for (let row = Math.floor((y - radius) / chunkSize); row * chunkSize <= y + radius; row++) {
    for (let column = Math.floor((x - radius) / chunkSize); column * chunkSize <= x + radius; column++) {
      const dx = (column + 0.5) * chunkSize - x;
      const dy = (row + 0.5) * chunkSize - y;
      if (dx * dx + dy * dy <= radius * radius && !includesChunk(pinned, column, row)) chunks.push(column, row);
    }
  }
  return chunks;
}

/** Whether `listChunksInRange` would return `chunks` for `target`. It runs on every tick, so it does not allocate. */
export function isUpToDate(
  range: ActivationRange,
  chunks: ChunkList,
  target: { readonly x: number; readonly y: number },
): boolean {
  const { chunkSize, radius, pinned } = range;
  const { x, y } = target;
  let nextIndex = pinned.length;
  for (let row = Math.floor((y - radius) / chunkSize); row * chunkSize <= y + radius; row++) {
    for (let column = Math.floor((x - radius) / chunkSize); column * chunkSize <= x + radius; column++) {
      const dx = (column + 0.5) * chunkSize - x;
      const dy = (row + 0.5) * chunkSize - y;
      if (dx * dx + dy * dy > radius * radius) continue;
      if (nextIndex < chunks.length && chunks[nextIndex] === column && chunks[nextIndex + 1] === row) nextIndex += 2;
      else if (!includesChunk(pinned, column | 0, row | 0)) return false;
    }
  }
  return nextIndex === chunks.length;
}

function includesChunk(chunks: ChunkList, x: number, y: number): boolean {
  for (let index = 0; index < chunks.length; index += 2)
    if (chunks[index] === x && chunks[index + 1] === y) return true;
  return false;
}

/** A chunk list as a grid of flags, because every object is tested against it on every tick. */
export class ChunkSet {
  readonly #pinned: ChunkList;
  readonly #left: number;
  readonly #top: number;
  readonly #columns: number;
  readonly #rows: number;
  readonly #flags: boolean[];

  constructor({ pinned }: ActivationRange, chunks: ChunkList) {
    this.#pinned = chunks.slice(0, pinned.length);
    const xs = chunks.filter((_, index) => index >= pinned.length && index % 2 === 0);
    const ys = chunks.filter((_, index) => index >= pinned.length && index % 2 === 1);
    this.#left = Math.min(...xs) | 0;
    this.#top = Math.min(...ys) | 0;
    this.#columns = xs.length === 0 ? 0 : (Math.max(...xs) - this.#left + 1) | 0;
    this.#rows = ys.length === 0 ? 0 : (Math.max(...ys) - this.#top + 1) | 0;
    this.#flags = Array<boolean>(this.#columns * this.#rows).fill(false);
    for (const [index, x] of xs.entries()) this.#flags[(ys[index] - this.#top) * this.#columns + x - this.#left] = true;
  }

  has(x: number, y: number): boolean {
    const column = x - this.#left;
    const row = y - this.#top;
    const isInGrid = column >= 0 && column < this.#columns && row >= 0 && row < this.#rows;
    return (isInGrid && this.#flags[row * this.#columns + column]) || includesChunk(this.#pinned, x, y);
  }
}
