import { GameError, IntList } from '../state/index.ts';

/** A power of two above the greatest increment that any search passes to `push`. */
const BUCKET_COUNT = 4096;
/** Keeps distances within 32 bits. */
const MAX_PRIORITY = 2_000_000_000;

/** A monotone priority queue of nodes (Dial's algorithm). Among equal priorities it is last in, first out. */
export class BucketQueue {
  length = 0;
  readonly #heads = new Int32Array(BUCKET_COUNT);
  /** Pairs of a node and the offset of the next entry in its bucket. Offset 0 ends a bucket. */
  readonly #entries = new IntList();
  #priority = 0;

  clear(): void {
    if (this.length > 0) this.#heads.fill(0);
    this.length = this.#priority = 0;
    this.#entries.length = 2;
  }

  /** Adds `node` with a priority `increment` above that of the last node popped. */
  push(node: number, increment: number): void {
    const entries = this.#entries;
    const entry = entries.length;
    const bucket = (this.#priority + increment) & (BUCKET_COUNT - 1);
    entries.length = entry + 2;
    if (entries.length > entries.items.length) entries.reserve(entries.length);
    entries.items[entry] = node;
    entries.items[entry + 1] = this.#heads[bucket];
    this.#heads[bucket] = entry;
    this.length++;
  }

  pop(): number {
    const heads = this.#heads;
    const { items } = this.#entries;
    let priority = this.#priority;
    while (heads[priority & (BUCKET_COUNT - 1)] === 0) priority++;
    if (priority > MAX_PRIORITY) throw new GameError(`A path's cost exceeds ${MAX_PRIORITY}. Lower the tile costs.`);
    const entry = heads[priority & (BUCKET_COUNT - 1)];
    heads[priority & (BUCKET_COUNT - 1)] = items[entry + 1];
    this.#priority = priority;
    this.length--;
    return items[entry];
  }
}
