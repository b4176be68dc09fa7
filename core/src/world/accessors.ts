import { type Column, validateFieldValue, GameError, int, type List, rejectArgument } from '../state/index.ts';
import type { GameObject } from './game-object.ts';
import { ID } from './object-row.ts';
import { COSMETIC, GAMEPLAY, IDLE } from './phase-guard.ts';
import { createPackedAccessor } from './packed-accessor.ts';
import { FloatListView, ListView } from './list-view.ts';
import type { ComponentStore } from './component-store.ts';
import type { View } from './view.ts';

export interface Accessor<Value = unknown> {
  get(this: View): Value;
  set(this: View, value: Value): void;
}

/** Reads and writes one field of a view. A write is validated against the field's range and the current phase. */
export function createFieldAccessor(column: Column, cosmetic: boolean): Accessor {
  let accessor = createAccessor(column, cosmetic ? COSMETIC : GAMEPLAY);
  if (column.field.optional) accessor = withZeroGuard(accessor, column);
  if (column.field.watched) accessor = withChangeTracking(accessor);
  if (column.field.counts) accessor = withCounterActivation(accessor);
  return cosmetic ? withGameplayReadGuard(accessor, column) : accessor;
}

function rejectWrite(view: View, column: Column, value: unknown): never {
  const { objects, definition } = view._store;
  const owner = definition.isSingleton ? '' : `${view.object.label}.`;
  const path = `${owner}${definition.name}.${column.name}`;
  const validationError = validateFieldValue(column.field, value);
  if (!validationError && objects.phaseGuard.phase === IDLE)
    throw new GameError(`To change ${path} between ticks, list ${definition.name} under singletons in defineGame.`);
  throw validationError
    ? new GameError(`At tick ${objects.tick}, ${path} ${validationError}.`)
    : objects.phaseGuard.createPhaseError(`change ${path}`);
}

type RejectWrite = (view: View, value: unknown) => never;

// V8 always inlines a function of at most 30 bytes of bytecode, or 75 if it takes or returns a float. To fit that
// limit, the accessors capture parameters, which unlike `const` bindings need no temporal dead zone check.
function createAccessor(column: Column, maxPhase: number): Accessor {
  const { offset, field } = column;
  const reject: RejectWrite = (view, value) => rejectWrite(view, column, value);
  switch (field.kind) {
    case 'float':
      return createFloatAccessor(offset, field.min, field.max, maxPhase, reject);
    case 'int':
      return createIntAccessor(offset, field.min, field.max, maxPhase, reject);
    case 'bool':
      return createBoolAccessor(offset, maxPhase, reject);
    case 'choice':
      return createChoiceAccessor(offset, field.options!, column.age?.offset, maxPhase, reject);
    case 'ref':
      return createRefAccessor(column, maxPhase);
    case 'asset':
      return createAssetAccessor(column, maxPhase);
    case 'packed':
      return createPackedAccessor(column, maxPhase, reject);
    case 'list':
      return createListAccessor(column, maxPhase);
  }
}

function createFloatAccessor(
  offset: number,
  min: number,
  max: number,
  maxPhase: number,
  reject: RejectWrite,
): Accessor<number> {
  return {
    get() {
      return this._store.floats[this._rowOffset + offset];
    },
    set(value) {
      const store = this._store;
      if (!(value >= min && value <= max && store.phaseGuard.phase <= maxPhase)) reject(this, value);
      store.floats[this._rowOffset + offset] = value;
    },
  };
}

function createIntAccessor(
  offset: number,
  min: number,
  max: number,
  maxPhase: number,
  reject: RejectWrite,
): Accessor<number> {
  return {
    get() {
      return this._store.ints[this._intOffset + offset];
    },
    set(value) {
      const store = this._store;
      if (!((value | 0) === value && value >= min && value <= max && store.phaseGuard.phase <= maxPhase))
        reject(this, value);
      store.ints[this._intOffset + offset] = value;
    },
  };
}

function createBoolAccessor(offset: number, maxPhase: number, reject: RejectWrite): Accessor<boolean> {
  return {
    get() {
      return this._store.ints[this._intOffset + offset] > 0;
    },
    set(value) {
      const store = this._store;
      if (store.phaseGuard.phase > maxPhase) reject(this, value);
      store.ints[this._intOffset + offset] = value ? 1 : 0;
    },
  };
}

function createChoiceAccessor(
  offset: number,
  options: readonly string[],
  ageOffset: number | undefined,
  maxPhase: number,
  reject: RejectWrite,
): Accessor<string> {
  return {
    get() {
      return options[this._store.ints[this._intOffset + offset]];
    },
    set(value) {
      const { ints, phaseGuard } = this._store;
      const intOffset = this._intOffset;
      if (phaseGuard.phase > maxPhase) reject(this, value);
      if (options[ints[intOffset + offset]] === value) return;
      if (!options.includes(value)) reject(this, value);
      ints[intOffset + offset] = options.indexOf(value);
      if (ageOffset !== undefined) ints[intOffset + ageOffset] = 0;
    },
  };
}

function createRefAccessor(column: Column, maxPhase: number): Accessor<GameObject | undefined> {
  const { offset } = column;
  return {
    get() {
      const { ints, objects } = this._store;
      return objects.resolve(ints[this._intOffset + offset], ints[this._intOffset + offset + 1]);
    },
    set(value) {
      const { ints, objects, phaseGuard } = this._store;
      if (phaseGuard.phase > maxPhase) rejectWrite(this, column, value);
      if (value && value.objects !== objects)
        rejectArgument(this._store.definition.name, column.name, 'an object of the same world', value);
      if (value && maxPhase === GAMEPLAY && objects.isCosmetic(value.rowOffset))
        throw new GameError(
          `${this._store.definition.name}.${column.name} is gameplay state, so it cannot refer to a cosmetic object.`,
        );
      ints[this._intOffset + offset] = value ? value.rowOffset : 0;
      ints[this._intOffset + offset + 1] = value ? objects.ints[2 * value.rowOffset + ID] : 0;
    },
  };
}

function createAssetAccessor(column: Column, maxPhase: number): Accessor<object | undefined> {
  const { offset } = column;
  return {
    get() {
      return this._store.objects.registry.constants[this._store.ints[this._intOffset + offset]];
    },
    set(value) {
      const { ints, objects, phaseGuard } = this._store;
      if (phaseGuard.phase > maxPhase || value === null || (typeof value !== 'object' && value !== undefined))
        rejectWrite(this, column, value);
      ints[this._intOffset + offset] = objects.registry.constantTable.indexOf(value);
    },
  };
}

function createListAccessor(column: Column, maxPhase: number): Accessor<List<unknown>> {
  const lengthColumn = { ...column, field: int(0, { min: 0, max: column.field.max }) };
  const length = createAccessor(lengthColumn, maxPhase) as Accessor<number>;
  const items = column.items.map((item) => createAccessor(item, maxPhase));
  const ListClass = column.field.item!.kind === 'float' ? FloatListView : ListView;
  const getList = (view: View): ListView =>
    ((view._lists ??= [])[column.offset] ??= new ListClass(view, column, length, items));
  return {
    get() {
      return getList(this);
    },
    set(value) {
      if (typeof value !== 'object' || !value?.[Symbol.iterator])
        rejectArgument(this._store.definition.name, column.name, 'an array or a list', value);
      const newItems = [...value];
      const list = getList(this);
      list.clear();
      for (const item of newItems) list.push(item);
    },
  };
}

function withZeroGuard({ get, set }: Accessor, column: Column): Accessor {
  return {
    get,
    set(value) {
      set.call(this, value === 0 ? rejectWrite(this, column, value) : value);
    },
  };
}

function withChangeTracking({ get, set }: Accessor): Accessor {
  return {
    get,
    set(value) {
      if (value === get.call(this)) return;
      set.call(this, value);
      const { objects } = this._store;
      if (!objects.isBuildingTemplate) objects.markReshaped(this.object.rowOffset);
    },
  };
}

function withCounterActivation({ get, set }: Accessor): Accessor {
  return {
    get,
    set(value) {
      set.call(this, value);
      this._store.isCounting = true;
    },
  };
}

function withGameplayReadGuard({ get, set }: Accessor, { field, name, offset }: Column): Accessor {
  const rejectRead = (store: ComponentStore): never => {
    throw store.phaseGuard.createPhaseError(`read the cosmetic field ${store.definition.name}.${name}`);
  };
  if (field.kind === 'float') return { get: createCosmeticFloatGetter(offset, rejectRead), set };
  return {
    set,
    get() {
      return this._store.phaseGuard.phase === GAMEPLAY ? rejectRead(this._store) : get.call(this);
    },
  };
}

function createCosmeticFloatGetter(offset: number, rejectRead: (store: ComponentStore) => never): Accessor['get'] {
  return function (this: View) {
    const store = this._store;
    if (store.phaseGuard.phase === GAMEPLAY) rejectRead(store);
    return store.floats[this._rowOffset + offset];
  };
}
