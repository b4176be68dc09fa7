import type { Definition } from './component.ts';
import { ComponentStore } from './component-store.ts';
import type { ObjectTable } from './object-table.ts';
import { COSMETIC, GAMEPLAY, IDLE, PhaseGuard, READ_ONLY } from './phase-guard.ts';
import { listSavedFields, validateSavedValue } from './saved-fields.ts';
import { getFields } from './view.ts';
import type { SharedState } from './world.ts';

interface DetachedStore {
  readonly store: ComponentStore;
  /** What `store` was initialised from. Restoring a snapshot of another run replaces it. */
  readonly unlistedSaveFields: SharedState['unlistedSaveFields'];
}

const detachedStores = new WeakMap<ObjectTable, Map<Definition, DetachedStore>>();

/**
 * The store of a singleton that the world does not have yet. Code that may write the singleton adds it to the world.
 * Other code reads its initial values from a detached store, so that drawing or inspecting cannot change the hash.
 */
export function getUnlistedSingleton(objects: ObjectTable, definition: Definition): ComponentStore {
  const { phaseGuard } = objects;
  const { phase } = phaseGuard;
  const { unlistedSaveFields } = objects.world.shared;
  const isWritable = phase === GAMEPLAY || (definition.options.cosmetic && phase <= COSMETIC);
  const cached = detachedStores.get(objects)?.get(definition);
  if (!isWritable && cached && cached.unlistedSaveFields === unlistedSaveFields) return cached.store;

  const savedFields = listSavedFields([definition]).filter(({ name }) => name in unlistedSaveFields);
  for (const field of savedFields) validateSavedValue(field, unlistedSaveFields[field.name]);
  const store = isWritable ? objects.getStore(definition) : new ComponentStore(objects, definition);
  phaseGuard.phase = IDLE;
  const fields = getFields(store.attach(objects.getHandle(0)));
  for (const { name, column } of savedFields) fields[column.name] = unlistedSaveFields[name];
  phaseGuard.phase = phase;
  if (isWritable) return store;

  store.phaseGuard = Object.assign(new PhaseGuard(), { phase: READ_ONLY });
  const stores = detachedStores.get(objects) ?? new Map<Definition, DetachedStore>();
  detachedStores.set(objects, stores.set(definition, { store, unlistedSaveFields }));
  return store;
}
