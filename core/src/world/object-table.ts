import { GameError, IntList, Table } from '../state/index.ts';
import { type Registry, ROOT_PREFAB } from './registry.ts';
import type { Definition } from './component.ts';
import { GameObject } from './game-object.ts';
import { NameIndex } from './name-index.ts';
import { ObjectRandoms } from './object-random.ts';
import { COSMETIC, PhaseGuard } from './phase-guard.ts';
import {
  DESTROYED,
  FLAGS,
  ID,
  IN_USE,
  MOVED,
  OBJECT_STRIDE,
  PHYSICAL,
  PRECEDING_ID,
  PREFAB,
  PREVIOUS_X,
  PREVIOUS_Y,
  RESHAPED,
  SLOT_SHIFT,
  MOVED_BY_SCRIPT,
  TELEPORTED,
  MAY_PENETRATE,
  WEDGED,
  X,
  Y,
} from './object-row.ts';
import { ComponentStore } from './component-store.ts';
import { type DispatchedName, HookDispatcher } from './hook-dispatcher.ts';
import type { World } from './world.ts';

export const MAX_OBJECTS = 1_000_000;

/** A world's objects: one transform row each, at a fixed offset, and a store for each component. */
export class ObjectTable extends Table {
  readonly world: World;
  registry: Registry;
  /** Incremented by `setRegistry`, even for an earlier registry, whose unlisted stores are then recreated. */
  registryVersion = 0;
  readonly phaseGuard = new PhaseGuard();
  readonly randoms = new ObjectRandoms(this);
  readonly nameIndex = new NameIndex(this);
  /** Cosmetic objects that were spawned in this tick in a world with no cosmetics. They end with the tick. */
  readonly headlessObjects = new IntList();
  /** The component row whose hook is running, if any. */
  hookStore: ComponentStore | undefined = undefined;
  hookRowOffset = 0;
  /** In run order. `setRegistry` replaces the array, so it is safe to call during iteration. */
  stores: readonly ComponentStore[];
  cascadeStores: readonly ComponentStore[];
  /** The row offsets of moved or reshaped objects that physics has not processed yet. */
  readonly dirtyObjects = new IntList();
  /** The row offsets of destroyed objects, which are freed at the end of the tick. */
  readonly destroyQueue = new IntList();
  /** Whether any component has a pending start, and whether any store needs compaction. */
  hasPending = false;
  hasRemoved = false;
  /** False only if no object has the TELEPORTED flag. */
  hasTeleported = false;
  /**
   * Identifies the current set of objects, components and collider shapes. A version is never reused, so a cache built
   * for it stays valid after restoring a snapshot with the same version.
   */
  structureVersion = 0;
  /** The latest version issued. Unlike `structureVersion`, a restore does not rewind it. */
  structureClock = 0;
  /** The row offsets that the latest `reindex` found to have changed. It is incomplete if `wasFullyReindexed`. */
  readonly reindexedObjects = new IntList();
  wasFullyReindexed = false;
  /** While drawing, the weight of the previous tick's position in `x` and `y`, from 0 to 1. */
  interpolationOffset = 0;
  /** True while a row is filled field by field as a template. Like a copy of that row, it must have no side effects. */
  isBuildingTemplate = false;
  /** Set by physics. */
  afterTeleport: (object: GameObject) => void = () => {};
  readonly #hookDispatchers = new Map<DispatchedName, HookDispatcher>();
  /** By slot: the `structureClock` at which the row was last allocated, freed or reshaped, even by a restore. */
  readonly #changeTimes = new Table(1);
  #fullReindexTime = 0;
  readonly #storesById: (ComponentStore | undefined)[];
  readonly #handles: GameObject[] = [];
  /** No row before this one is free. */
  #firstFreeOffset = 0;

  constructor(world: World, registry: Registry) {
    super(OBJECT_STRIDE);
    this.world = world;
    this.registry = registry;
    this.stores = registry.definitions.map((definition) => new ComponentStore(this, definition));
    this.cascadeStores = this.stores.filter(({ definition }) => definition.options.cascade);
    this.#storesById = Array.from({ length: Math.max(0, ...registry.definitions.map(({ id }) => id)) + 1 });
    for (const store of this.stores) this.#storesById[store.definition.id] = store;
  }

  get tick(): number {
    return this.world.tick;
  }

  findStore(definition: Definition): ComponentStore | undefined {
    return this.#storesById[definition.id];
  }

  getStore(definition: Definition): ComponentStore {
    return this.#storesById[definition.id] ?? this.#addStore(definition);
  }

  #addStore(definition: Definition): ComponentStore {
    this.setRegistry(this.registry.withDefinition(definition));
    return this.#storesById[definition.id]!;
  }

  /** Switches to another registry of the same game, and retains the stores that both have. */
  setRegistry(registry: Registry): void {
    const previous = this.stores;
    const stores = registry.definitions.map(
      (definition) => this.findStore(definition) ?? new ComponentStore(this, definition),
    );
    this.registry = registry;
    this.registryVersion++;
    if (stores.length === previous.length && stores.every((store, index) => store === previous[index])) return;
    this.stores = stores;
    this.cascadeStores = stores.filter(({ definition }) => definition.options.cascade);
    for (const dispatcher of this.#hookDispatchers.values()) dispatcher.listStores();
    for (const { definition } of previous) this.#storesById[definition.id] = undefined;
    for (const store of stores) {
      while (this.#storesById.length < store.definition.id) this.#storesById.push(undefined);
      this.#storesById[store.definition.id] = store;
    }
  }

  getHookDispatcher(name: DispatchedName): HookDispatcher {
    let dispatcher = this.#hookDispatchers.get(name);
    if (!dispatcher) this.#hookDispatchers.set(name, (dispatcher = new HookDispatcher(this, name)));
    return dispatcher;
  }

  getHandle(offset: number): GameObject {
    const slot = offset / OBJECT_STRIDE;
    while (this.#handles.length <= slot) this.#handles.push(new GameObject(this, this.#handles.length * OBJECT_STRIDE));
    return this.#handles[slot];
  }

  /** Resolves a reference. `id` acts as its generation: ids are never reused, so a stale reference stays stale. */
  resolve(offset: number, id: number): GameObject | undefined {
    return id !== 0 && offset < this.end && this.ints[2 * offset + ID] === id && this.isAlive(offset)
      ? this.getHandle(offset)
      : undefined;
  }

  /** Whether the object is from a `cosmeticPrefab`. */
  isCosmetic(rowOffset: number): boolean {
    return this.ints[2 * rowOffset + ID] < 0;
  }

  /** Throws unless the running code may change this object. `action` is as for `assertGameplayPhase`. */
  assertWritable(rowOffset: number, action: string): void {
    if (this.phaseGuard.phase !== COSMETIC || !this.isCosmetic(rowOffset)) this.phaseGuard.assertGameplayPhase(action);
  }

  isAlive(offset: number): boolean {
    return (this.ints[2 * offset + FLAGS] & (IN_USE | DESTROYED)) === IN_USE;
  }

  /** The first living object after `previous`, in row order, that satisfies `predicate`. It allocates nothing. */
  findNextObject(previous: GameObject | undefined, predicate: (object: GameObject) => boolean): GameObject | undefined {
    for (let rowOffset = (previous?.rowOffset ?? 0) + OBJECT_STRIDE; rowOffset < this.end; rowOffset += OBJECT_STRIDE) {
      if (this.isAlive(rowOffset) && predicate(this.getHandle(rowOffset))) return this.getHandle(rowOffset);
    }
    return undefined;
  }

  /** Every living object except the root, which holds the singletons, oldest first. */
  listObjects(includeCosmetic = false): GameObject[] {
    const objects: GameObject[] = [];
    for (let offset = OBJECT_STRIDE; offset < this.end; offset += OBJECT_STRIDE)
      if (this.isAlive(offset) && (includeCosmetic || !this.isCosmetic(offset))) objects.push(this.getHandle(offset));
    return objects.sort((a, b) => this.compare(a.rowOffset, b.rowOffset));
  }

  /** Takes the lowest free row, which minimises the size of the table and of snapshots. */
  allocate(id: number, prefabIndex: number): GameObject {
    let offset = this.#firstFreeOffset;
    while (offset < this.end && this.ints[2 * offset + FLAGS] !== 0) offset += OBJECT_STRIDE;
    if (offset > MAX_OBJECTS * OBJECT_STRIDE) throw new GameError(`A world holds at most ${MAX_OBJECTS} objects.`);
    if (offset === this.end) this.append();
    this.#firstFreeOffset = offset + OBJECT_STRIDE;
    this.ints[2 * offset + ID] = id;
    this.ints[2 * offset + PREFAB] = prefabIndex;
    this.ints[2 * offset + FLAGS] = prefabIndex === ROOT_PREFAB ? IN_USE : IN_USE | TELEPORTED;
    this.hasTeleported = true;
    this.#recordChange(offset);
    this.nameIndex.updateObject(offset);
    return this.getHandle(offset);
  }

  free(offset: number): void {
    this.ints.fill(0, 2 * offset, 2 * offset + 2 * OBJECT_STRIDE);
    while (this.ints[2 * (this.end - OBJECT_STRIDE) + FLAGS] === 0) this.end -= OBJECT_STRIDE;
    this.#firstFreeOffset = Math.min(this.#firstFreeOffset, offset, this.end);
    this.#recordChange(offset);
    this.nameIndex.updateObject(offset);
  }

  incrementStructureVersion(): void {
    this.structureVersion = ++this.structureClock;
  }

  #recordChange(offset: number): void {
    const changeTimes = this.#changeTimes;
    while (changeTimes.end <= offset >> SLOT_SHIFT) changeTimes.append();
    this.incrementStructureVersion();
    changeTimes.floats[offset >> SLOT_SHIFT] = this.structureClock;
  }

  /** Records that game code, rather than physics, changed an object's position. */
  markMoved(offset: number): void {
    if ((this.ints[2 * offset + FLAGS] & PHYSICAL) === 0) return;
    if ((this.ints[2 * offset + FLAGS] & MOVED_BY_SCRIPT) === 0) this.#markDirty(offset, MOVED_BY_SCRIPT | RESHAPED);
    this.#markDirty(offset, MOVED);
  }

  /** Records that an object's colliders changed. */
  markReshaped(offset: number): void {
    this.ints[2 * offset + FLAGS] &= ~WEDGED;
    this.#markDirty(offset, RESHAPED | MAY_PENETRATE | PHYSICAL);
  }

  #markDirty(offset: number, flags: number): void {
    const oldFlags = this.ints[2 * offset + FLAGS];
    if (oldFlags === 0) return;
    if ((oldFlags & (MOVED | RESHAPED)) === 0) this.dirtyObjects.push(offset);
    if (flags & RESHAPED) this.#recordChange(offset);
    this.ints[2 * offset + FLAGS] = oldFlags | flags;
  }

  /** Starts a tick: copies each position to the previous position, and clears TELEPORTED. */
  savePreviousPositions(): void {
    const { floats, ints, end } = this;
    for (let offset = OBJECT_STRIDE; offset < end; offset += OBJECT_STRIDE) {
      floats[offset + PREVIOUS_X] = floats[offset + X];
      floats[offset + PREVIOUS_Y] = floats[offset + Y];
    }
    if (!this.hasTeleported) return;
    this.hasTeleported = false;
    for (let offset = OBJECT_STRIDE; offset < end; offset += OBJECT_STRIDE) ints[2 * offset + FLAGS] &= ~TELEPORTED;
  }

  /**
   * Updates the derived indexes, after a snapshot with another structure was loaded. Only what has changed since
   * `captureTime`, the `structureClock` of its capture, can differ. Pass -1 to rebuild everything.
   */
  reindex(captureTime: number): void {
    const isFull = (this.wasFullyReindexed = captureTime < this.#fullReindexTime);
    this.hasPending = true;
    this.hasRemoved = true;
    for (const store of this.stores) if (isFull || store.changeTime > captureTime) store.reindex();
    if (!isFull) return this.#reindexObjects(captureTime);
    this.incrementStructureVersion();
    this.#fullReindexTime = this.structureClock;
    this.#firstFreeOffset = 0;
    this.nameIndex.invalidate();
  }

  #reindexObjects(captureTime: number): void {
    const { destroyQueue, reindexedObjects } = this;
    // These are not freed yet, but `nameIndex` may have dropped them.
    for (let index = 0; index < destroyQueue.length; index++) this.#recordChange(destroyQueue.items[index]);
    const { floats: changeTimes, end: slotCount } = this.#changeTimes;
    reindexedObjects.length = 0;
    for (let slot = 0; slot < slotCount; slot++)
      if (changeTimes[slot] > captureTime) reindexedObjects.push(slot << SLOT_SHIFT);
    for (let index = 0; index < reindexedObjects.length; index++) {
      const offset = reindexedObjects.items[index];
      // The row may now differ from a snapshot that was captured after its previous change.
      this.#recordChange(offset);
      this.nameIndex.updateObject(offset);
      this.#firstFreeOffset = Math.min(this.#firstFreeOffset, offset, this.end);
    }
  }

  /** Rebuilds `dirtyObjects` and `destroyQueue` from the objects' flags. */
  rebuildQueues(): void {
    this.dirtyObjects.length = 0;
    this.destroyQueue.length = 0;
    for (let offset = 0; offset < this.end; offset += OBJECT_STRIDE) {
      if (this.ints[2 * offset + FLAGS] & (MOVED | RESHAPED)) this.dirtyObjects.push(offset);
      if (this.ints[2 * offset + FLAGS] & DESTROYED) this.destroyQueue.push(offset);
    }
  }

  /** Orders row offsets by object id, oldest first. */
  compare(a: number, b: number): number {
    const { ints } = this;
    const idA = ints[2 * a + ID];
    const idB = ints[2 * b + ID];
    if ((idA | idB) >= 0) return idA - idB;
    return (idA < 0 ? ints[2 * a + PRECEDING_ID] : idA) - (idB < 0 ? ints[2 * b + PRECEDING_ID] : idB) || idB - idA;
  }
}
