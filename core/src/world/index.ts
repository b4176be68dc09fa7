export { ACTIVE, type ComponentStore, OWNER, RESUMING, STATUS } from './component-store.ts';
export {
  component,
  type Component,
  type ComponentType,
  type Definition,
  getFieldOffset,
  type InitialValues,
  type Part,
  ref,
  type Self,
  type SelfOf,
  singleton,
} from './component.ts';
export type { ExportedConstants } from './constant-table.ts';
export {
  type Change,
  describeObject,
  describeSingletons,
  describeWorld,
  diffStates,
  getSerialisableValue,
  type State,
  type StateValue,
} from './describe.ts';
export type { GameEvent } from './events.ts';
export { GameObject, MAX_COORDINATE } from './game-object.ts';
export { hashWorld } from './hash.ts';
export type { HookDispatcher } from './hook-dispatcher.ts';
export type { Contact, HookName, Hooks } from './hooks.ts';
export {
  compactStores,
  destroyHeadlessObjects,
  detachDestroyedComponents,
  isGameplayDestroyPending,
  freeDestroyedObjects,
  markDestroyed,
  runDestroyHooks,
  startPending,
} from './lifecycle.ts';
export {
  ANGLE,
  CONTACTS_STALE,
  FLAGS,
  ID,
  MAY_PENETRATE,
  MOVED,
  MOVED_BY_SCRIPT,
  OBJECT_STRIDE,
  POSITION_SET,
  PREFAB,
  PREVIOUS_X,
  PREVIOUS_Y,
  RESHAPED,
  SLOT_SHIFT,
  TELEPORTED,
  TERRAIN,
  UNLOADED,
  WEDGED,
  X,
  Y,
} from './object-row.ts';
export { MAX_OBJECTS, type ObjectTable } from './object-table.ts';
export { COSMETIC, GAMEPLAY, IDLE, READ_ONLY } from './phase-guard.ts';
export type { RandomState } from './object-random.ts';
export { parseLevelName } from './level-name.ts';
export { broadcast, type Message, message, on, send } from './messages.ts';
export type { ComponentOptions } from './component.ts';
export { takePrefabAssets } from './prefab-assets.ts';
export { validatePart, cosmeticPrefab, isPrefab, type Prefab, prefab } from './prefab.ts';
export { compileProbe, type Probe, resolveProbe } from './probe.ts';
export { Registry, ROOT_PREFAB, type Unlisted } from './registry.ts';
export { defineResource, type Resource } from './resource.ts';
export { listSavedFields, validateSavedValue } from './saved-fields.ts';
export type { Time } from './time.ts';
export { defineTrait } from './trait.ts';
export {
  findTunable,
  findTunedValue,
  listTunables,
  setTuningOverride,
  type Tunable,
  tunableAffects,
} from './tuning.ts';
export { getFields, type View } from './view.ts';
export { LEVEL_STATE, type SharedState, World } from './world.ts';
