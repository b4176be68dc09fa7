import { type HashKey, hashKey } from './digest.ts';
import { GameError } from './errors.ts';
import { type Field, type Fields, int } from './fields.ts';

/** A field's location in a row. */
export interface Column {
  readonly name: string;
  readonly field: Field;
  /** In floats for a float, else in integers. A reference takes two: the object's row and its id. */
  offset: number;
  readonly key: HashKey;
  readonly optionKeys: readonly HashKey[] | undefined;
  /** A list's cells, whose own column holds its length, or a packed field's words after the first. */
  readonly items: readonly Column[];
  /** A state machine's tick count. */
  age?: Column;
}

export interface Layout {
  readonly stride: number;
  /** The fields by name, in declared order. */
  readonly columns: ReadonlyMap<string, Column>;
  /** The columns and the cells of their lists. */
  readonly cells: readonly Column[];
}

const PACKED_WORD: Field = { kind: 'packed', initial: undefined, min: 0, max: 0 };

/** Computes a row layout: first `headerCells` reserved for the caller, then floats, then integers. */
export function computeLayout(owner: string, fields: Fields, headerCells: number): Layout {
  const columns = new Map<string, Column>();
  const createColumn = (name: string, field: Field): Column => {
    const item = field.codec ? PACKED_WORD : field.item;
    const length = field.codec ? field.codec.wordCount - 1 : field.max;
    const items = item ? Array.from({ length }, (_, index) => createColumn(`${name}[${index}]`, item)) : [];
    const key = hashKey(`${owner}.${name}`);
    return { name, field, offset: 0, key, optionKeys: field.options?.map(hashKey), items, age: undefined };
  };
  const addColumn = (name: string, field: Field): Column => {
    if (columns.has(name)) throw new GameError(`${owner}.${name} is also the tick count of a state machine.`);
    const column = createColumn(name, field);
    columns.set(name, column);
    return column;
  };
  for (const [name, field] of Object.entries(fields)) {
    const column = addColumn(name, field);
    if ('timed' in field) column.age = addColumn(`${name}Ticks`, { ...int(0, { min: 0 }), counts: 1 });
  }

  const cells = [...columns.values()].flatMap((column) => [column, ...column.items]);
  let floatCount = headerCells;
  for (const column of cells) if (column.field.kind === 'float') column.offset = floatCount++;
  let intCount = 2 * floatCount;
  for (const column of cells) {
    if (column.field.kind === 'float') continue;
    column.offset = intCount;
    intCount += column.field.kind === 'ref' ? 2 : 1;
  }
  return { stride: Math.ceil(intCount / 2), columns, cells };
}
