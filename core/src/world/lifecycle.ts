import { GameError } from '../state/index.ts';
import type { Definition, Part } from './component.ts';
import type { GameObject } from './game-object.ts';
import { DESTROYED, FLAGS, UNLOADED } from './object-row.ts';
import type { ObjectTable } from './object-table.ts';
import { assertCosmeticPart, validateRequirements, validatePart } from './prefab.ts';
import { ACTIVE, ENDED, DESTROY_PENDING, PENDING, RESUMING, STARTING } from './component-store.ts';
import { applyTuning } from './tuning.ts';
import { getFields, type View } from './view.ts';

function assignFields(view: View, values: Part['values']): void {
  for (const field in values) {
    if (!(field in view)) validatePart(view.object.label, { definition: view._store.definition, values });
    if (values[field] !== undefined) getFields(view)[field] = values[field];
  }
}

export function addPart(object: GameObject, part: Part): void {
  const { objects } = object;
  objects.assertWritable(object.rowOffset, 'add a component');
  if (typeof part?.values !== 'object' || !part.definition) validatePart(object.label, part);
  if (!object.alive) return;
  const existing = objects.findStore(part.definition)?.getView(object.rowOffset);
  if (existing) {
    assignFields(existing, part.values);
    return part.dependants?.spawn(object, false);
  }
  const { requires, check } = part.definition.options;
  if (objects.isCosmetic(object.rowOffset)) assertCosmeticPart(object.label, part);
  if (requires || check || part.definition.isSingleton) {
    validateRequirements(object.label, part, (definition) => object.has({ definition }));
  }
  const view = objects.getStore(part.definition).attach(object);
  assignFields(view, part.values);
  applyTuning(view);
  part.dependants?.spawn(object, false);
}

export function removeComponent(object: GameObject, definition: Definition): void {
  const { objects } = object;
  objects.assertWritable(object.rowOffset, 'remove a component');
  const view = objects.findStore(definition)?.getView(object.rowOffset);
  if (!view || !object.alive) return;
  const store = view._store;
  const status = store.getStatus(view);
  if (status === ENDED) return;
  for (const other of objects.stores) {
    const { name, options } = other.definition;
    if (other.getView(object.rowOffset) && options.requires?.some((required) => required.definition === definition))
      throw new GameError(`Cannot remove ${definition.name} from ${object.label}: its ${name} requires it.`);
  }
  store.setStatus(view, ENDED);
  if (status === ACTIVE) objects.getHookDispatcher('destroy').callForView(view);
  store.detach(view);
}

export function destroyObject(object: GameObject): void {
  object.objects.assertWritable(object.rowOffset, 'destroy an object');
  if (object.rowOffset === 0) throw new GameError('The object that holds the singletons cannot be destroyed.');
  if (object.isTerrain) throw new GameError(`${object.label} represents tiles and cannot be destroyed. Use setTile.`);
  if (object.alive) runCascades(object, 'destroy');
  markDestroyed(object, 0);
}

/** Calls the `cascade[event]` callback of each component of `object` that declares one. */
export function runCascades(object: GameObject, event: 'destroy' | 'teleport'): void {
  const { cascadeStores } = object.objects;
  for (let index = 0; index < cascadeStores.length; index++)
    if (cascadeStores[index].getView(object.rowOffset))
      cascadeStores[index].definition.options.cascade![event]?.(object);
}

/** Marks `object` as destroyed and adds it to the destroy queue. `flags` may be UNLOADED. */
export function markDestroyed(object: GameObject, flags: number): void {
  if (!object.alive) return;
  const { objects, rowOffset } = object;
  objects.ints[2 * rowOffset + FLAGS] |= DESTROYED | flags;
  objects.destroyQueue.push(rowOffset);
  objects.incrementStructureVersion();
  for (const store of objects.stores) {
    const view = store.getView(rowOffset);
    if (view) store.setStatus(view, store.getStatus(view) === ACTIVE && flags !== UNLOADED ? DESTROY_PENDING : ENDED);
  }
}

/** Destroys the cosmetic objects that were spawned in a world that runs without cosmetics. */
export function destroyHeadlessObjects(objects: ObjectTable): void {
  const { headlessObjects } = objects;
  for (let index = 0; index < headlessObjects.length; index++) {
    // A change of level may have given the row to another object.
    const object = objects.getHandle(headlessObjects.items[index]);
    if (objects.isCosmetic(object.rowOffset)) markDestroyed(object, 0);
  }
  headlessObjects.length = 0;
}

export function isGameplayDestroyPending(objects: ObjectTable): boolean {
  const { items, length } = objects.destroyQueue;
  for (let index = 0; index < length; index++) if (!objects.isCosmetic(items[index])) return true;
  return false;
}

/** Starts every component that was added before this call. */
export function startPending(objects: ObjectTable): void {
  objects.hasPending = false;
  for (const store of objects.stores) {
    if (!store.hasPending) continue;
    if (store.hasRemoved) store.compact();
    store.sort();
    store.hasPending = false;
    for (let row = 0; row < store.rows.length; row++) {
      const status = store.getRowStatus(row);
      if (status === PENDING) store.setStatus(store.rows[row], STARTING);
      else if (status === RESUMING) store.setStatus(store.rows[row], ACTIVE);
    }
    store.hasStarting = true;
  }
  for (const store of objects.stores) {
    if (!store.hasStarting) continue;
    store.hasStarting = false;
    for (let row = 0; row < store.rows.length; row++) {
      if (store.getRowStatus(row) !== STARTING) continue;
      const view = store.rows[row];
      store.setStatus(view, ACTIVE);
      objects.getHookDispatcher('start').callForView(view);
    }
  }
}

/** Runs the pending destroy hooks of the first `count` objects in the destroy queue. */
export function runDestroyHooks(objects: ObjectTable, count: number): void {
  for (const store of objects.stores) {
    const { destroy } = store.definition.options;
    for (let index = 0; destroy && index < count; index++) {
      const view = store.getView(objects.destroyQueue.items[index]);
      if (!view || store.getStatus(view) !== DESTROY_PENDING) continue;
      store.setStatus(view, ENDED);
      objects.getHookDispatcher('destroy').callForView(view);
    }
  }
}

/** Detaches the components of the objects in the destroy queue. The objects are freed after physics releases them. */
export function detachDestroyedComponents(objects: ObjectTable): void {
  for (const store of objects.stores) {
    for (let index = 0; index < objects.destroyQueue.length; index++) {
      const view = store.getView(objects.destroyQueue.items[index]);
      if (view) store.detach(view);
    }
  }
}

export function freeDestroyedObjects(objects: ObjectTable): void {
  for (let index = 0; index < objects.destroyQueue.length; index++) objects.free(objects.destroyQueue.items[index]);
  objects.destroyQueue.length = 0;
}

export function compactStores(objects: ObjectTable): void {
  objects.hasRemoved = false;
  for (const store of objects.stores) {
    if (!store.hasRemoved) continue;
    store.compact();
    objects.incrementStructureVersion();
  }
}
