import { IntList, Table } from '../../state/index.ts';

export const UNVISITED = 0;
export const VISITED = 1;
/** Counts as visited on every tick, until its pair wakes. */
export const SLEEPING = 2;

/** The pairs that are in contact. Each is two keys, and the rows are in no particular order. */
export class ContactSet {
  /** Snapshot state: a row of two integers for each pair. */
  readonly table = new Table(1);
  /** For each row: UNVISITED, VISITED or SLEEPING on this tick. */
  readonly visitStates = new IntList();
  // A hash index over the rows, with separate chaining. It is a cache.
  readonly #bucketHeads = new IntList();
  readonly #nextRows = new IntList();
  #bucketMask = 0;
  #isStale = true;

  invalidate(): void {
    this.#isStale = true;
  }

  /** Call before the first look-up after a restore. */
  prepare(): void {
    if (this.#isStale) this.#rebuildIndex();
  }

  /** The pair's row, or -1. */
  find(first: number, second: number): number {
    const { ints } = this.table;
    let row = this.#bucketHeads.items[this.#getBucket(first, second)];
    while (row >= 0 && (ints[2 * row] !== first || ints[2 * row + 1] !== second)) row = this.#nextRows.items[row];
    return row;
  }

  add(first: number, second: number): void {
    const row = this.table.extend();
    this.table.ints[2 * row] = first;
    this.table.ints[2 * row + 1] = second;
    this.visitStates.reserve(row + 1);
    this.visitStates.items[row] = VISITED;
    if (2 * row > this.#bucketMask) this.#rebuildIndex();
    else this.#link(row);
  }

  /** Swap-remove: the last row moves to `row`. */
  remove(row: number): void {
    const { ints } = this.table;
    const last = --this.table.end;
    this.#unlink(row);
    if (row === last) return;
    this.#unlink(last);
    ints[2 * row] = ints[2 * last];
    ints[2 * row + 1] = ints[2 * last + 1];
    this.visitStates.items[row] = this.visitStates.items[last];
    this.#link(row);
  }

  #rebuildIndex(): void {
    const { end } = this.table;
    if (this.#isStale) this.visitStates.reset(end, UNVISITED);
    this.#isStale = false;
    this.#bucketMask = -1 >>> Math.clz32(4 * end + 15);
    this.#bucketHeads.reset(this.#bucketMask + 1, -1);
    this.#nextRows.reserve(this.#bucketMask);
    for (let row = 0; row < end; row++) this.#link(row);
  }

  #getBucket(first: number, second: number): number {
    return ((Math.imul(first, 0x9e37_79b1) + Math.imul(second, 0x85eb_ca6b)) >>> 10) & this.#bucketMask;
  }

  #link(row: number): void {
    const bucket = this.#getBucket(this.table.ints[2 * row], this.table.ints[2 * row + 1]);
    this.#nextRows.items[row] = this.#bucketHeads.items[bucket];
    this.#bucketHeads.items[bucket] = row;
  }

  #unlink(row: number): void {
    const bucket = this.#getBucket(this.table.ints[2 * row], this.table.ints[2 * row + 1]);
    const nextRows = this.#nextRows.items;
    let previousRow = this.#bucketHeads.items[bucket];
    if (previousRow === row) this.#bucketHeads.items[bucket] = nextRows[row];
    else {
      while (nextRows[previousRow] !== row) previousRow = nextRows[previousRow];
      nextRows[previousRow] = nextRows[row];
    }
  }
}
