/**
 * Rows of typed columns in one buffer. A row's offset counts 64-bit cells: its float column `c` is `floats[offset + c]`,
 * and its integer column `c` is `ints[2 * offset + c]`. Rows are contiguous, so a snapshot is one copy per table and
 * reading an object touches one or two cache lines.
 */
export class Table {
  readonly stride: number;
  floats: Float64Array;
  ints: Int32Array;
  /** The offset just past the last row. */
  end = 0;

  constructor(stride: number) {
    this.stride = stride;
    this.floats = new Float64Array(stride * 4);
    this.ints = new Int32Array(this.floats.buffer);
  }

  /** Adds an uninitialised row. This may replace `floats` and `ints`. */
  extend(): number {
    const offset = this.end;
    this.end = offset + this.stride;
    if (this.end > this.floats.length) this.reserve(this.end);
    return offset;
  }

  /** Adds a row of zeros. */
  append(): number {
    const offset = this.extend();
    this.clearRow(offset);
    return offset;
  }

  clearRow(offset: number): void {
    for (let cell = offset; cell < offset + this.stride; cell++) this.floats[cell] = 0;
  }

  reserve(cells: number): void {
    if (cells <= this.floats.length) return;
    const grown = new Int32Array(2 * Math.max(cells, 2 * this.floats.length));
    grown.set(this.ints);
    this.ints = grown;
    this.floats = new Float64Array(grown.buffer);
  }
}

/** Copies tables into `words`, or into a larger array if that is too small, and returns the array used. */
export function saveTables(tables: readonly Table[], words?: Int32Array): Int32Array {
  let length = tables.length;
  for (const table of tables) length += 2 * table.end;
  const target = words && words.length >= length ? words : new Int32Array(words ? length + (length >> 2) : length);
  let wordIndex = 0;
  for (const table of tables) {
    target[wordIndex++] = table.end;
    copyWords(table.ints, 0, target, wordIndex, 2 * table.end);
    wordIndex += 2 * table.end;
  }
  return target;
}

export function loadTables(tables: readonly Table[], words: Int32Array): void {
  let wordIndex = 0;
  for (const table of tables) {
    table.end = words[wordIndex++];
    table.reserve(table.end);
    copyWords(words, wordIndex, table.ints, 0, 2 * table.end);
    wordIndex += 2 * table.end;
  }
}

export function copyWords(source: Int32Array, from: number, target: Int32Array, to: number, count: number): void {
  // Below this size, making the subarray costs more than the loop.
  if (count > 64) target.set(source.subarray(from, from + count), to);
  else for (let word = 0; word < count; word++) target[to + word] = source[from + word];
}
