import { rejectArgument } from './arguments.ts';
import { GameError } from './errors.ts';
import {
  type Field,
  type FieldCodec,
  type FieldStorage,
  type GridAccess,
  type PackedValue,
  validateFieldValue,
} from './fields.ts';
import { rejectUnknownProperties } from './unknown-properties.ts';

/** A grid field's value. It is a view of the world's state, and is mutated in place. */
export interface Grid<Item> {
  readonly columns: number;
  readonly rows: number;
  /** Undefined outside the grid. */
  get(column: number, row: number): Item | undefined;
  /** Writing outside the grid is an error. */
  set(column: number, row: number, item: Item): void;
  fill(item: Item): void;
}

type Cell = number | boolean | string;

/** A grid's serialised form: each row as item, count, item, count and so on. Trailing initial items are omitted. */
type Runs = readonly (readonly Cell[])[];

const MAX_KILOBYTES = 256;

/** Packs cells into as few bits as their type allows. The item's initial value is all zeros, so it is not hashed. */
class GridCodec implements FieldCodec, GridAccess {
  readonly columns: number;
  readonly rows: number;
  readonly item: Field;
  readonly wordCount: number;
  /** A power of two, so that no cell spans two words. */
  readonly #bitCount: number;
  readonly #mask: number;
  readonly #initialCode: number;
  readonly #min: number;

  constructor(item: Field, columns: number, rows: number) {
    this.item = item;
    this.columns = columns;
    this.rows = rows;
    this.#min = Math.max(Math.ceil(item.min), -0x8000_0000);
    const neededBitCount = 32 - Math.clz32(Math.min(item.max, 0x7fff_ffff) - this.#min);
    this.#bitCount = [1, 2, 4, 8, 16, 32].find((count) => count >= neededBitCount)!;
    this.#mask = -1 >>> (32 - this.#bitCount);
    this.#initialCode = this.#toCode(item.initial as Cell);
    this.wordCount = Math.ceil((columns * rows * this.#bitCount) / 32);
  }

  #toCode(item: Cell): number {
    return this.item.options?.indexOf(item as string) ?? Number(item) - this.#min;
  }

  hasCell(column: number, row: number): boolean {
    return column >>> 0 === column && row >>> 0 === row && column < this.columns && row < this.rows;
  }

  readCell(words: Int32Array, start: number, column: number, row: number): Cell {
    const bit = (row * this.columns + column) * this.#bitCount;
    const code = ((words[start + (bit >> 5)] >>> bit) & this.#mask) ^ this.#initialCode;
    const { kind, options } = this.item;
    return kind === 'bool' ? code !== 0 : options ? options[code] : (code + this.#min) | 0;
  }

  writeCell(words: Int32Array, start: number, column: number, row: number, item: Cell): void {
    const bit = (row * this.columns + column) * this.#bitCount;
    const index = start + (bit >> 5);
    words[index] = (words[index] & ~(this.#mask << bit)) | ((this.#toCode(item) ^ this.#initialCode) << bit);
  }

  listChangedCells(words: Int32Array, start: number): [column: number, row: number, item: Cell][] {
    const cells: [number, number, Cell][] = [];
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++) {
        const item = this.readCell(words, start, column, row);
        if (item !== this.item.initial) cells.push([column, row, item]);
      }
    }
    return cells;
  }

  describeExpected(value: unknown): string | undefined {
    const isRow = (runs: unknown): boolean => {
      if (!Array.isArray(runs) || runs.length % 2 !== 0) return false;
      let length = 0;
      for (let index = 0; index < runs.length; index += 2) {
        const count = runs[index + 1];
        if (validateFieldValue(this.item, runs[index]) || !Number.isInteger(count) || count < 1) return false;
        length += count;
      }
      return length <= this.columns;
    };
    const isValid = Array.isArray(value) && value.length <= this.rows && value.every(isRow);
    return isValid ? undefined : `up to ${this.rows} rows of up to ${this.columns} cells, each as [item, count, …]`;
  }

  decode(words: Int32Array, start: number): Runs {
    const rows = Array.from({ length: this.rows }, (_, row) => {
      const runs: Cell[] = [];
      for (let column = 0; column < this.columns; column++) {
        const item = this.readCell(words, start, column, row);
        if (item === runs.at(-2)) (runs[runs.length - 1] as number)++;
        else runs.push(item, 1);
      }
      return runs.at(-2) === this.item.initial ? runs.slice(0, -2) : runs;
    });
    return rows.slice(0, rows.findLastIndex((runs) => runs.length > 0) + 1);
  }

  encode(words: Int32Array, start: number, value: PackedValue): void {
    words.fill(0, start, start + this.wordCount);
    for (const [row, runs] of (value as Runs).entries())
      for (let index = 0, column = 0; index < runs.length; index += 2)
        for (let count = runs[index + 1] as number; count > 0; count--)
          this.writeCell(words, start, column++, row, runs[index]);
  }

  get grid(): this {
    return this;
  }

  createView(storage: FieldStorage): Grid<Cell> {
    return new GridView(this, storage);
  }
}

class GridView implements Grid<Cell> {
  readonly #codec: GridCodec;
  readonly #storage: FieldStorage;

  constructor(codec: GridCodec, storage: FieldStorage) {
    this.#codec = codec;
    this.#storage = storage;
  }

  static {
    rejectUnknownProperties(
      this,
      (view, property) => `${view.#storage.describe()} has no property "${property}". Use set(column, row, item).`,
    );
  }

  get columns(): number {
    return this.#codec.columns;
  }

  get rows(): number {
    return this.#codec.rows;
  }

  get(column: number, row: number): Cell | undefined {
    const storage = this.#storage;
    return this.#codec.hasCell(column, row)
      ? this.#codec.readCell(storage.words, storage.start, column, row)
      : undefined;
  }

  set(column: number, row: number, item: Cell): void {
    const storage = this.#storage;
    if (!this.#codec.hasCell(column, row))
      throw new GameError(`${storage.describe()} has no cell ${column},${row}: it is ${this.columns}x${this.rows}.`);
    this.#assertWritable(item);
    this.#codec.writeCell(storage.words, storage.start, column, row, item);
  }

  fill(item: Cell): void {
    this.#assertWritable(item);
    const { words, start } = this.#storage;
    this.#codec.encode(
      words,
      start,
      item === this.#codec.item.initial ? [] : Array(this.rows).fill([item, this.columns]),
    );
  }

  #assertWritable(item: Cell): void {
    const validationError = validateFieldValue(this.#codec.item, item);
    if (validationError) throw new GameError(`${this.#storage.describe()}: each item ${validationError}.`);
    this.#storage.assertWritable();
  }
}

/** `columns` by `rows` booleans, choices or integers. A boolean takes one bit, and an integer as few as its range needs. */
// @__NO_SIDE_EFFECTS__
export function grid<Item>(item: Field<Item>, columns: number, rows: number): Field<Grid<Item>, never> {
  if (!['bool', 'choice', 'int'].includes(item?.kind) || item.counts || 'timed' in item)
    rejectArgument('grid', 'item', 'bool(), choice() or int()', item?.kind ?? item);
  const validationError = validateFieldValue(item, item.initial);
  if (validationError) throw new GameError(`grid: the initial value of item ${validationError}.`);
  for (const size of [columns, rows])
    if (!Number.isInteger(size) || size < 1) rejectArgument('grid', 'columns and rows', 'integers >= 1', size);
  const codec = new GridCodec(item, columns, rows);
  if (4 * codec.wordCount > 1024 * MAX_KILOBYTES) {
    const kilobytes = Math.ceil(codec.wordCount / 256);
    throw new GameError(
      `grid: ${columns}x${rows} takes ${kilobytes} kB, and the limit is ${MAX_KILOBYTES}. An int() with a min and a max takes less.`,
    );
  }
  return { kind: 'packed', initial: [], min: 0, max: 0, codec };
}
