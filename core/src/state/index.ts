export { formatArgument, rejectArgument } from './arguments.ts';
export { isDeferred, rejectDeferred, type SyncResult, validateCallback } from './callbacks.ts';
export { MAX_CONSTANTS, registerConstant, takeCreatedConstants } from './created-constants.ts';
export { Digest, type HashKey, hashKey } from './digest.ts';
export { GameError, InputError, formatSuggestion } from './errors.ts';
export {
  asset,
  bool,
  choice,
  validateFieldValue,
  float,
  hidden,
  int,
  list,
  optional,
  states,
  timer,
  tunable,
} from './fields.ts';
/** @internal */
export type { FieldStorage } from './fields.ts';
export type { Field, Fields, List, PackedValue, StatesField } from './fields.ts';
export { type Grid, grid } from './grid-field.ts';
export { text } from './text-field.ts';
export type { Asset, ReadFile } from './files.ts';
export { getOrInsertComputed } from './get-or-insert.ts';
export { IntList } from './int-list.ts';
export { type Column, type Layout, computeLayout } from './layout.ts';
export { type OptionKeys, validateOptions } from './options.ts';
export { findChangedKeys, EMPTY_MAP, listEntries, getEntry, type PersistentMap, withEntry } from './persistent-map.ts';
export { copyWords, loadTables, saveTables, Table } from './table.ts';
export { decodeText, splitLines } from './text.ts';
export { listAccessors, rejectUnknownProperties } from './unknown-properties.ts';
export { Heap } from './heap.ts';
