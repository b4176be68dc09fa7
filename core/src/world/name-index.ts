import { IntList } from '../state/index.ts';
import { ID, OBJECT_STRIDE, PREFAB, SLOT_SHIFT } from './object-row.ts';
import type { ObjectTable } from './object-table.ts';

/**
 * The objects of each prefab name, in a binary min-heap of slots keyed by id. A queue would not do, since a chunk
 * restores objects with their old ids. It is a cache, built by the first look-up. Destroyed objects are removed lazily.
 */
export class NameIndex {
  readonly #objects: ObjectTable;
  readonly #heapsByName = new Map<string, IntList>();
  /** By slot: the object's heap, its index in that heap, and its id, which a restore may overwrite in the table. */
  readonly #heaps: (IntList | undefined)[] = [];
  readonly #heapIndexes = new IntList();
  readonly #ids = new IntList();
  #isStale = true;

  constructor(objects: ObjectTable) {
    this.#objects = objects;
  }

  invalidate(): void {
    this.#isStale = true;
  }

  /** The row offset of the oldest living object named `name`, or 0. */
  findOldest(name: string): number {
    const heap = this.#findHeap(name);
    while (heap !== undefined && heap.length > 0) {
      const rowOffset = heap.items[0] << SLOT_SHIFT;
      if (this.#objects.isAlive(rowOffset)) return rowOffset;
      this.updateObject(rowOffset);
    }
    return 0;
  }

  /** The number of living objects named `name`. */
  countObjects(name: string): number {
    const { items, length } = this.#objects.destroyQueue;
    for (let index = 0; index < length; index++) this.updateObject(items[index]);
    return this.#findHeap(name)?.length ?? 0;
  }

  /** Synchronises the index with the row at `rowOffset`, which may be free or past the table's end. */
  updateObject(rowOffset: number): void {
    if (this.#isStale) return;
    const objects = this.#objects;
    const slot = rowOffset >> SLOT_SHIFT;
    if (slot < this.#heaps.length) this.#removeSlot(slot);
    if (rowOffset >= objects.end || !objects.isAlive(rowOffset)) return;
    const { name } = objects.registry.prefabs[objects.ints[2 * rowOffset + PREFAB]];
    if (name === undefined) return;
    let heap = this.#heapsByName.get(name);
    if (!heap) this.#heapsByName.set(name, (heap = new IntList()));
    while (this.#heaps.length <= slot) this.#heaps.push(undefined);
    this.#heapIndexes.reserve(slot + 1);
    this.#ids.reserve(slot + 1);
    this.#heaps[slot] = heap;
    this.#ids.items[slot] = objects.ints[2 * rowOffset + ID];
    heap.push(slot);
    this.#siftSlot(heap, slot, heap.length - 1);
  }

  #findHeap(name: string): IntList | undefined {
    if (this.#isStale) this.#rebuildHeaps();
    return this.#heapsByName.get(name);
  }

  #rebuildHeaps(): void {
    this.#isStale = false;
    for (const heap of this.#heapsByName.values()) heap.length = 0;
    this.#heaps.fill(undefined);
    for (let rowOffset = OBJECT_STRIDE; rowOffset < this.#objects.end; rowOffset += OBJECT_STRIDE)
      this.updateObject(rowOffset);
  }

  #removeSlot(slot: number): void {
    const heap = this.#heaps[slot];
    if (!heap) return;
    this.#heaps[slot] = undefined;
    const lastSlot = heap.items[--heap.length];
    if (lastSlot !== slot) this.#siftSlot(heap, lastSlot, this.#heapIndexes.items[slot]);
  }

  /** Writes `slot` to `heap` at `index`, or above or below it as the heap order requires. */
  #siftSlot({ items, length }: IntList, slot: number, index: number): void {
    const ids = this.#ids.items;
    const heapIndexes = this.#heapIndexes.items;
    while (index > 0 && ids[items[(index - 1) >> 1]] > ids[slot]) {
      items[index] = items[(index - 1) >> 1];
      heapIndexes[items[index]] = index;
      index = (index - 1) >> 1;
    }
    for (let child = 2 * index + 1; child < length; child = 2 * index + 1) {
      if (child + 1 < length && ids[items[child + 1]] < ids[items[child]]) child++;
      if (ids[items[child]] >= ids[slot]) break;
      items[index] = items[child];
      heapIndexes[items[index]] = index;
      index = child;
    }
    items[index] = slot;
    heapIndexes[slot] = index;
  }
}
