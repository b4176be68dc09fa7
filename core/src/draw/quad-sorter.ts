import { type DrawList, Quad } from './draw-list.ts';

/**
 * A stable sort of a draw list by order and then depth. It sorts runs of quads that share both, so a layer of tiles
 * counts as one item. It is a hand-written merge sort because the built-in sorts allocate.
 */
export class QuadSorter {
  #runCount = 0;
  /** Each run's order, depth and first quad. */
  #keys = new Float64Array(3 * 256);
  #sortedRuns = new Uint32Array(256);
  #mergedRuns = new Uint32Array(256);
  #scratchBuffer: Float32Array = new Float32Array(0);

  clear(): void {
    this.#runCount = 0;
  }

  /** Ensures capacity for the sort keys of `quadCount` more quads. */
  reserve(quadCount: number): void {
    while (this.#runCount + quadCount + 1 > this.#sortedRuns.length) this.#grow();
  }

  /** Records the sort key of the list's next quad. Call `reserve` first. */
  recordSortKey(order: number, depth: number, quadIndex: number): void {
    const last = 3 * (this.#runCount - 1);
    if (last < 0 || this.#keys[last] !== order || this.#keys[last + 1] !== depth) {
      const next = 3 * this.#runCount++;
      this.#keys[next] = order;
      this.#keys[next + 1] = depth;
      this.#keys[next + 2] = quadIndex;
    }
  }

  sort(list: DrawList): void {
    const runCount = this.#runCount;
    let sortedCount = 1;
    while (sortedCount < runCount && !this.#isBefore(sortedCount, sortedCount - 1)) sortedCount++;
    if (sortedCount >= runCount) return;
    for (let run = 0; run < runCount; run++) this.#sortedRuns[run] = run;
    for (let width = 1; width < runCount; width *= 2) this.#mergePairs(width);

    const keys = this.#keys;
    const from = list.quads;
    const to = this.#scratchBuffer.length === from.length ? this.#scratchBuffer : new Float32Array(from.length);
    keys[3 * runCount + 2] = list.count;
    for (let rank = 0, written = 0; rank < runCount; rank++) {
      const run = this.#sortedRuns[rank];
      const end = (keys[3 * run + 5] | 0) * Quad.SIZE;
      for (let index = (keys[3 * run + 2] | 0) * Quad.SIZE; index < end; index++) to[written++] = from[index];
    }
    list.quads = to;
    this.#scratchBuffer = from;
    this.clear();
  }

  #isBefore(a: number, b: number): boolean {
    const keys = this.#keys;
    return keys[3 * a] === keys[3 * b] ? keys[3 * a + 1] < keys[3 * b + 1] : keys[3 * a] < keys[3 * b];
  }

  #mergePairs(width: number): void {
    const from = this.#sortedRuns;
    const to = this.#mergedRuns;
    for (let start = 0; start < this.#runCount; start += 2 * width) {
      const middle = Math.min(start + width, this.#runCount);
      const end = Math.min(middle + width, this.#runCount);
      for (let index = start, left = start, right = middle; index < end; index++) {
        const takeRight = left === middle || (right < end && this.#isBefore(from[right], from[left]));
        to[index] = takeRight ? from[right++] : from[left++];
      }
    }
    this.#sortedRuns = to;
    this.#mergedRuns = from;
  }

  #grow(): void {
    const keys = new Float64Array(this.#keys.length * 2);
    keys.set(this.#keys);
    this.#keys = keys;
    this.#sortedRuns = new Uint32Array(keys.length / 3);
    this.#mergedRuns = new Uint32Array(keys.length / 3);
  }
}
