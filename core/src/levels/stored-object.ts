import type { Column } from '../state/index.ts';
import {
  type Registry,
  type Definition,
  getFields,
  type GameObject,
  findTunedValue,
  type Prefab,
  type RandomState,
  RESUMING,
  type ComponentStore,
  type View,
  type World,
} from '../world/index.ts';

/** A serialised field. A reference is its target's id, or 0, and an asset is its index in the registry. */
export type StoredValue = number | boolean | string | StoredValue[];

/** By component, the fields that differ from the prefab's, or null for a component that was removed. */
export type FieldOverrides = Record<string, Record<string, StoredValue> | null>;

/** An unloaded object. It is hashed, so it identifies prefabs, components and fields by name and not by index. */
export type StoredObject = [
  prefab: string,
  id: number,
  x: number,
  y: number,
  angle: number,
  overrides: FieldOverrides,
  ...pendingStarts: string[],
];

const keysByRegistry = new WeakMap<Registry, readonly string[]>();

/** A key for each prefab that does not change when other prefabs are added. */
export function getPrefabKeys(registry: Registry): readonly string[] {
  let keys = keysByRegistry.get(registry);
  if (keys) return keys;
  const listGameplayNames = ({ parts }: Prefab): string[] =>
    parts.flatMap(({ definition }) => (definition.options.cosmetic ? [] : definition.name));
  const names = registry.prefabs.map(
    (prefab) => prefab.name ?? (prefab.cosmetic ? '$cosmetic' : listGameplayNames(prefab).join('+')),
  );
  keys = names.map((name, index) => `${name}/${names.slice(0, index).filter((earlier) => earlier === name).length}`);
  keysByRegistry.set(registry, keys);
  return keys;
}

function getPrefab({ objects, prefabIndex }: GameObject): Prefab {
  return objects.registry.prefabs[prefabIndex];
}

/** Reads the columns directly, because accessors are slower and reject cosmetic reads during gameplay. */
function serialiseField(view: View, { field, offset, items }: Column): StoredValue {
  const { floats, ints, objects } = view._store;
  if (field.kind === 'float') return floats[view._rowOffset + offset];
  if (field.codec) return field.codec.decode(ints, 2 * view._rowOffset + offset) as StoredValue;
  const word = ints[2 * view._rowOffset + offset];
  if (field.kind === 'bool') return word !== 0;
  if (field.kind === 'choice') return field.options![word];
  if (field.kind === 'ref') return objects.resolve(word, ints[2 * view._rowOffset + offset + 1])?.id ?? 0;
  return field.kind === 'list' ? items.slice(0, word).map((item) => serialiseField(view, item)) : word;
}

function findTuning({ object, _store: store }: View, { name, field }: Column): number | undefined {
  const target = { definition: store.definition, fieldName: name, objectName: object.name };
  return field.tunable ? findTunedValue(object.world, target) : undefined;
}

/** Whether a field has the value of a newly spawned object. `initialValue` is the prefab's value. */
function hasInitialValue(view: View, column: Column, value: StoredValue, initialValue = column.field.initial): boolean {
  const { kind } = column.field;
  if (kind === 'list' || kind === 'packed') return JSON.stringify(value) === JSON.stringify(initialValue);
  if (kind === 'ref') return value === 0;
  if (kind === 'asset') return view._store.objects.registry.constants[value as number] === initialValue;
  return value === (findTuning(view, column) ?? initialValue);
}

/** How an object's gameplay or cosmetic fields differ from those of a new one. */
function computeOverrides(object: GameObject, cosmetic: boolean): FieldOverrides {
  const { parts } = getPrefab(object);
  const random = cosmetic ? undefined : object.objects.randoms.getState(object.rowOffset);
  const overrides: FieldOverrides = random ? { $random: random } : {};
  // Gameplay can test for a cosmetic component, so its presence is gameplay state.
  for (const { definition } of cosmetic ? [] : parts)
    if (!object.has({ definition })) overrides[definition.name] = null;
  for (const view of listViews(object)) {
    const { definition } = view._store;
    const part = parts.find((candidate) => candidate.definition === definition);
    if (!cosmetic && !part) overrides[definition.name] = {};
    if (cosmetic !== (definition.options.cosmetic ?? false)) continue;
    for (const column of definition.layout.columns.values()) {
      const value = serialiseField(view, column);
      if (!hasInitialValue(view, column, value, part?.values[column.name]))
        (overrides[definition.name] ??= {})[column.name] = value;
    }
  }
  return overrides;
}

function listViews({ objects, rowOffset }: GameObject): View[] {
  const views: View[] = [];
  for (const store of objects.stores) {
    const view = store.getView(rowOffset);
    if (view) views.push(view);
  }
  return views;
}

/** Whether a component has a gameplay start hook, which must run exactly once in its object's life. */
export function needsStart({ options }: Definition): boolean {
  return options.start !== undefined && !options.cosmetic;
}

function listPendingStarts(object: GameObject): string[] {
  return listViews(object)
    .filter((view) => needsStart(view._store.definition) && view._store.isStartPending(view))
    .map((view) => view._store.definition.name);
}

/** Whether a new instance of `prefab`, with its start hooks skipped, would have the same gameplay state. */
export function matchesPrefab(object: GameObject, prefab: Prefab): boolean {
  if (prefab !== getPrefab(object) || object.angle !== 0 || listPendingStarts(object).length > 0) return false;
  // A new instance would have all of its gameplay children again.
  if (prefab.parts.some(({ dependants, definition }) => dependants && !definition.options.cosmetic)) return false;
  return Object.keys(computeOverrides(object, false)).length === 0;
}

/** The targets of an object's gameplay references. */
export function listReferences(object: GameObject): GameObject[] {
  const targets: GameObject[] = [];
  for (const { _store: store, _rowOffset: rowOffset } of listViews(object)) {
    for (const { field, offset } of store.definition.options.cosmetic ? [] : store.definition.layout.cells) {
      if (field.kind !== 'ref') continue;
      const target = store.objects.resolve(store.ints[2 * rowOffset + offset], store.ints[2 * rowOffset + offset + 1]);
      if (target) targets.push(target);
    }
  }
  return targets;
}

export function storeObject(object: GameObject): StoredObject {
  const { objects, prefabIndex, id, x, y, angle } = object;
  const key = getPrefabKeys(objects.registry)[prefabIndex];
  return [key, id, x, y, angle, computeOverrides(object, false), ...listPendingStarts(object)];
}

export function serialiseCosmeticState(object: GameObject): FieldOverrides {
  return object.world.cosmetics ? computeOverrides(object, true) : {};
}

/** Skips a new object's gameplay start hooks. Cosmetic ones still run, to match the gameplay state. */
export function skipStartHooks(object: GameObject, except: readonly string[]): void {
  for (const view of listViews(object)) {
    const { definition } = view._store;
    if (needsStart(definition) && !except.includes(definition.name)) view._store.setStatus(view, RESUMING);
  }
}

/**
 * Spawns a chunk's stored objects, in order, with new ids. A reference is restored if its target is one of them, or
 * was never unloaded. Returns the new objects by stored id.
 */
export function restoreObjects(
  world: World,
  stored: readonly StoredObject[],
  cosmeticStates: readonly FieldOverrides[],
): Map<number, GameObject> {
  const { registry } = world.objectTable;
  const spawn = ([key, , x, y]: StoredObject): GameObject =>
    world.spawnAlone(registry.prefabs[getPrefabKeys(registry).indexOf(key)], x, y);
  const restoredById = new Map(stored.map((entry) => [entry[1], spawn(entry)]));
  let liveById: Map<number, GameObject> | undefined;
  const resolve = (id: number): GameObject | undefined =>
    restoredById.get(id) ??
    (liveById ??= new Map(world.objectTable.listObjects().map((object) => [object.id, object]))).get(id);

  for (const [index, [, id, , , angle, overrides, ...pendingStarts]] of stored.entries()) {
    const object = restoredById.get(id)!;
    object.angle = angle;
    if (overrides.$random) world.objectTable.randoms.setState(object.rowOffset, overrides.$random as RandomState);
    for (const store of world.objectTable.stores) {
      const { name } = store.definition;
      const fieldValues = Object.hasOwn(overrides, name) ? overrides[name] : undefined;
      const view = store.getView(object.rowOffset) ?? (fieldValues ? attachTuned(store, object) : undefined);
      if (!view) continue;
      if (fieldValues === null) store.detach(view);
      else assignStored(view, { ...fieldValues, ...cosmeticStates[index]?.[name] }, resolve);
    }
    skipStartHooks(object, pendingStarts);
    world.spawnDependants(object, getPrefab(object), true);
  }
  return restoredById;
}

/** Unlike `add`, this does not validate a complete part, because the stored fields are assigned next. */
function attachTuned(store: ComponentStore, object: GameObject): View {
  const view = store.attach(object);
  for (const column of store.definition.layout.columns.values()) {
    const value = findTuning(view, column);
    if (value !== undefined) getFields(view)[column.name] = value;
  }
  return view;
}

function assignStored(
  view: View,
  values: Record<string, StoredValue>,
  resolve: (id: number) => GameObject | undefined,
): void {
  const { definition, objects } = view._store;
  for (const [name, value] of Object.entries(values)) {
    const { field } = definition.layout.columns.get(name)!;
    const { kind } = field.item ?? field;
    const decode = (item: StoredValue): unknown =>
      kind === 'asset' ? objects.registry.constants[item as number] : kind === 'ref' ? resolve(item as number) : item;
    getFields(view)[name] = Array.isArray(value) ? value.map(decode) : decode(value);
  }
}
