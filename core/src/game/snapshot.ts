import { getOrInsertComputed, GameError, loadTables, saveTables, type Table } from '../state/index.ts';
import type { Registry, ExportedConstants, SharedState, Unlisted, World } from '../world/index.ts';
import { importConstants } from './snapshot-constants.ts';

/**
 * All of a world's state at one tick. It can be structured-cloned to another process, but is valid only for the
 * same build of the same game. Logs and saved games are the formats to store.
 */
export interface Snapshot {
  tick: number;
  /** The tables, concatenated. Its `byteLength` is the snapshot's size. */
  words: Int32Array;
  /** @internal */
  shared: SharedState;
  /** @internal */
  layout: string;
  /** @internal */
  unlisted: Unlisted;
  /** @internal */
  constants: ExportedConstants;
  /** @internal Identifies the world that captured it, whose caches may still be valid. */
  origin: object;
  /** @internal */
  structureVersion: number;
  /** @internal */
  structureClock: number;
  /** @internal Whether `dirtyObjects` and `destroyQueue` were both empty. */
  hasEmptyQueues: boolean;
  /** @internal */
  cosmetics: boolean;
}

const layouts = new WeakMap<Registry, string>();

function describeLayout({ definitions }: Registry): string {
  return definitions
    .map(({ name, layout }) => `${name}(${layout.cells.map((cell) => cell.name + cell.offset).join()})`)
    .join();
}

const getLayout = (registry: Registry): string => getOrInsertComputed(layouts, registry, describeLayout);

/** Captures and restores the snapshots of one world. */
export class SnapshotCodec {
  readonly #world: World;
  readonly #origin = {};
  #layout = '';
  #tables: readonly Table[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  /** Lists the tables to copy. Call it whenever the world's stores change. */
  listTables(): void {
    const { tables, objectTable } = this.#world;
    this.#tables = [...tables, ...objectTable.stores];
    this.#layout = getLayout(objectTable.registry);
  }

  capture(reused?: Snapshot): Snapshot {
    const world = this.#world;
    const objects = world.objectTable;
    const snapshot = reused ?? ({} as Snapshot);
    snapshot.tick = world.tick;
    snapshot.words = saveTables(this.#tables, reused?.words);
    snapshot.shared = world.shared;
    snapshot.layout = this.#layout;
    snapshot.unlisted = objects.registry.unlisted;
    snapshot.constants = objects.registry.constantTable.exported;
    snapshot.origin = this.#origin;
    snapshot.structureVersion = objects.structureVersion;
    snapshot.structureClock = objects.structureClock;
    snapshot.hasEmptyQueues = objects.dirtyObjects.length + objects.destroyQueue.length === 0;
    snapshot.cosmetics = world.cosmetics;
    return snapshot;
  }

  /** The registry that the world needs for `snapshot`. Throws if that is from another game. */
  resolveRegistry(snapshot: Snapshot): Registry {
    const current = this.#world.objectTable.registry;
    const registry = snapshot.unlisted === current.unlisted ? current : current.resolveUnlisted(snapshot.unlisted);
    if (!registry || snapshot.layout !== getLayout(registry))
      throw new GameError('This snapshot is from another game, or another version of it.');
    return registry;
  }

  /** Returns whether the set of objects or their shapes may have changed. If not, only the tables were copied. */
  restore(snapshot: Snapshot, areCachesStale: boolean): boolean {
    const world = this.#world;
    const objects = world.objectTable;
    loadTables(this.#tables, snapshot.words);
    world.shared = snapshot.shared;
    if (snapshot.constants !== objects.registry.constantTable.exported) importConstants(world, snapshot.constants);
    objects.hasTeleported = true;
    for (const store of objects.stores) store.isCounting = true;
    const isSameWorld = snapshot.origin === this.#origin;
    const isChanged = areCachesStale || !isSameWorld || snapshot.structureVersion !== objects.structureVersion;
    if (isChanged) objects.reindex(isSameWorld && !areCachesStale ? snapshot.structureClock : -1);
    if (isSameWorld) objects.structureVersion = snapshot.structureVersion;
    if (snapshot.hasEmptyQueues) objects.dirtyObjects.length = objects.destroyQueue.length = 0;
    else objects.rebuildQueues();
    return isChanged;
  }
}
