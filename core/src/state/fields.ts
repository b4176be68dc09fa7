import { rejectArgument } from './arguments.ts';
import { GameError } from './errors.ts';
import { validateOptions } from './options.ts';

export type FieldKind = 'float' | 'int' | 'bool' | 'choice' | 'ref' | 'list' | 'asset' | 'packed';

/** A field declaration. `Value` is the type of a read, and `Initial` the type of a prefab's initial value. */
export interface Field<Value = unknown, Initial = Value> {
  readonly kind: FieldKind;
  readonly initial: unknown;
  readonly min: number;
  readonly max: number;
  readonly options?: readonly string[];
  readonly item?: Field;
  /** For the kind `packed`. @internal */
  readonly codec?: FieldCodec;
  /** The increment per gameplay tick: -1 counts down to zero, 1 counts up. @internal */
  readonly counts?: number;
  readonly tunable?: boolean;
  /** A write marks the object as reshaped, because physics caches the value. @internal */
  readonly watched?: boolean;
  /** Engine-internal state: in snapshots, but in neither hashes nor probes. @internal */
  readonly hidden?: boolean;
  /** A factor, so never 0. It is hashed and described only while it is not `initial`, and yields its name in probes. @internal */
  readonly optional?: boolean;
  /** Never set. It carries the types. */
  readonly types?: { value: Value; initial: Initial };
}

/** A packed field's serialised form. */
export type PackedValue = number | boolean | string | readonly PackedValue[];

/** Stores a value in `wordCount` consecutive integers. A field brings its own, so only games that use it bundle it. @internal */
export interface FieldCodec {
  readonly wordCount: number;
  /** For a grid, which is read and probed cell by cell. */
  readonly grid?: GridAccess;
  /** Undefined if `value` is a valid serialised value. */
  describeExpected(value: unknown): string | undefined;
  decode(words: Int32Array, start: number): PackedValue;
  encode(words: Int32Array, start: number, value: PackedValue): void;
}

/** @internal */
export interface GridAccess {
  readonly item: Field;
  hasCell(column: number, row: number): boolean;
  readCell(words: Int32Array, start: number, column: number, row: number): PackedValue;
  /** The cells that differ from the item's initial value. */
  listChangedCells(words: Int32Array, start: number): [column: number, row: number, item: PackedValue][];
  createView(storage: FieldStorage): unknown;
}

/** Where one object's packed field is now. Both `words` and `start` change as its store does. @internal */
export interface FieldStorage {
  readonly words: Int32Array;
  readonly start: number;
  assertWritable(): void;
  /** The tick and the field, to begin an error message. */
  describe(): string;
}

export type Fields = Readonly<Record<string, Field>>;

/** The inclusive range of a numeric field. A write outside it throws. */
export interface Range {
  readonly min?: number;
  readonly max?: number;
}

/** A state machine's field. */
export interface StatesField<Name> extends Field<Name> {
  readonly timed: true;
}

/** A list field's value. It is a view of the world's state, and is mutated in place. */
export interface List<Item> extends Iterable<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
  set(index: number, item: Item): void;
  /** Pushing onto a full list is an error. */
  push(item: Item): void;
  removeAt(index: number): void;
  indexOf(item: Item): number;
  includes(item: Item): boolean;
  clear(): void;
}

const MAX_INT = 0x7fff_ffff;
const MAX_LIST_LENGTH = 4096;

function validateRange(builder: string, range: Range | undefined): void {
  validateOptions(builder, range, { min: true, max: true });
  for (const [name, limit] of Object.entries(range ?? {})) {
    if (limit !== undefined && (typeof limit !== 'number' || Number.isNaN(limit)))
      rejectArgument(builder, name, 'a number', limit);
  }
}

/** A 64-bit number. NaN and the infinities are errors. */
// @__NO_SIDE_EFFECTS__
export function float(initial = 0, range: Range = {}): Field<number> {
  validateRange('float', range);
  const { min = -Number.MAX_VALUE, max = Number.MAX_VALUE } = range;
  return { kind: 'float', initial, min: Math.max(min, -Number.MAX_VALUE), max: Math.min(max, Number.MAX_VALUE) };
}

/** A signed 32-bit integer. Non-integers and overflow are errors. */
// @__NO_SIDE_EFFECTS__
export function int(initial = 0, range: Range = {}): Field<number> {
  validateRange('int', range);
  const { min = -MAX_INT - 1, max = MAX_INT } = range;
  return { kind: 'int', initial, min, max };
}

/** True or false. */
// @__NO_SIDE_EFFECTS__
export function bool(initial = false): Field<boolean> {
  return { kind: 'bool', initial, min: 0, max: 1 };
}

/** An enumeration of `options`. `initial` defaults to the first. */
// @__NO_SIDE_EFFECTS__
export function choice<const Name extends string>(options: readonly Name[], initial?: NoInfer<Name>): Field<Name> {
  if (!Array.isArray(options) || !options.every((option) => typeof option === 'string'))
    rejectArgument('choice or states', 'options', 'an array of strings', options);
  return { kind: 'choice', initial: initial ?? options[0], min: 0, max: options.length - 1, options };
}

/**
 * A state machine: a choice, and the additional field `NAMETicks`. That is 0 when the state changes, 1 in the first
 * update that follows, and so on.
 */
// @__NO_SIDE_EFFECTS__
export function states<const Name extends string>(options: readonly Name[]): StatesField<Name> {
  return { ...choice(options), timed: true };
}

/** An integer tick count, decremented before each update until it is 0. Set it with `toTicks(seconds)`. */
// @__NO_SIDE_EFFECTS__
export function timer(initialTicks = 0): Field<number> {
  return { ...int(initialTicks, { min: 0 }), counts: -1 };
}

/** A number that the tuning panel and a log's `set` lines can change. The range also sizes its slider. */
// @__NO_SIDE_EFFECTS__
export function tunable(initial: number, range?: Range): Field<number> {
  validateRange('tunable', range);
  return { ...float(initial, range), tunable: true };
}

/** Up to `capacity` numbers, booleans, choices or references. */
// @__NO_SIDE_EFFECTS__
export function list<Item>(item: Field<Item>, capacity: number): Field<List<Item>, readonly Item[]> {
  if (!item?.kind) rejectArgument('list', 'item', 'a field type such as int()', item);
  if (item.kind === 'list' || item.codec || item.counts || 'timed' in item) {
    throw new GameError('A list cannot hold lists, grids, text, timers or state machines.');
  }
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MAX_LIST_LENGTH) {
    throw new GameError(`list: capacity must be an integer from 1 to ${MAX_LIST_LENGTH}, got ${capacity}.`);
  }
  return { kind: 'list', initial: [], min: 0, max: capacity, item };
}

/** Art, a clip or any other constant created when the module loads. Only cosmetic components can hold one. */
// @__NO_SIDE_EFFECTS__
export function asset<Value extends object>(initial?: Value): Field<Value | undefined> {
  return { kind: 'asset', initial, min: 0, max: MAX_INT };
}

/** Marks a built-in field that leaves the hashes, state files and probes of a game that does not use it as they are. */
// @__NO_SIDE_EFFECTS__
export function optional(field: Field<number>): Field<number> {
  return { ...field, optional: true };
}

/** Marks a field as engine-internal state. */
// @__NO_SIDE_EFFECTS__
export function hidden<Value>(field: Field<Value>): Field<Value> {
  return { ...field, hidden: true };
}

/** The validation error for `value`, such as "must be at least 0, got -1", or undefined if it is valid. */
export function validateFieldValue(field: Field, value: unknown): string | undefined {
  const expected = describeExpectedValue(field, value);
  return expected && `must be ${expected}, got ${typeof value === 'string' ? JSON.stringify(value) : String(value)}`;
}

function describeExpectedValue(field: Field, value: unknown): string | undefined {
  const { kind, min, max, options, item, codec } = field;
  if (codec) return codec.describeExpected(value);
  if (kind === 'bool') return typeof value === 'boolean' ? undefined : 'true or false';
  if (options) return options.includes(value as string) ? undefined : `one of ${options.join(', ')}`;
  if (item) {
    if (!Array.isArray(value) || value.length > max) return `a list of at most ${max} items`;
    const expected = value.map((element) => describeExpectedValue(item, element)).find(Boolean);
    return expected && `a list in which each item is ${expected}`;
  }
  if (kind === 'ref' || kind === 'asset') {
    return value === undefined || (typeof value === 'object' && value !== null) ? undefined : 'an object or undefined';
  }
  if (typeof value !== 'number' || !Number.isFinite(value)) return 'a finite number';
  if (kind === 'int' && (value | 0) !== value) {
    return field.counts ? 'an integer tick count, such as toTicks(seconds)' : 'a 32-bit integer';
  }
  if (value < min) return `at least ${min}`;
  if (field.optional && value === 0) return 'other than 0';
  return value > max ? `at most ${max}` : undefined;
}
