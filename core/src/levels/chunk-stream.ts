import { findRoot } from '../hierarchy/index.ts';
import { getPhysics } from '../physics/index.ts';
import { GameError, formatSuggestion } from '../state/index.ts';
import { markDestroyed, type GameObject, type Prefab, UNLOADED, type World } from '../world/index.ts';
import { type ChunkList, listChunksInRange, ChunkSet, isUpToDate, type ActivationRange } from './active-chunks.ts';
import { type ChunkRecord, readRecord, EMPTY_RECORD, writeRecord } from './chunk-record.ts';
import {
  matchesPrefab,
  serialiseCosmeticState,
  needsStart,
  listReferences,
  skipStartHooks,
  restoreObjects,
  storeObject,
} from './stored-object.ts';

interface CellPlacement {
  readonly prefab: Prefab;
  readonly column: number;
  readonly row: number;
}

/** The objects of a blueprint at one of its four rotations. */
export interface ChunkContents {
  readonly placements: readonly CellPlacement[];
  /** Its cosmetic objects, which are spawned on each load and never stored. */
  readonly decorations: readonly CellPlacement[];
  /** For each cell, row by row: its index in `placements`, or -1. */
  readonly placementByCell: readonly number[];
}

export interface StreamSettings extends ActivationRange {
  readonly cells: number;
  readonly cellSize: number;
  readonly follow: string;
  getContents(seed: number, x: number, y: number): ChunkContents;
}

/** For a world that starts from a saved game: writes its records, just before the first chunks load. */
export const recordImporters = new WeakMap<World, (stream: ChunkStream) => void>();

/**
 * Loads the chunks near one object, and stores the others as differences from their blueprints. An object belongs to
 * the chunk that contains it, not the one that spawned it, so it is never duplicated. Worlds share a stream, so all
 * state is in the world.
 */
export class ChunkStream {
  readonly chunkSize: number;
  readonly cellSize: number;
  readonly #settings: StreamSettings;
  readonly #sets = new WeakMap<ChunkList, ChunkSet>();

  constructor(settings: StreamSettings) {
    this.#settings = settings;
    this.cellSize = settings.cellSize;
    this.chunkSize = settings.chunkSize;
  }

  get settings(): StreamSettings {
    return this.#settings;
  }

  /** Stores every chunk, including the pinned ones. */
  unloadAllChunks(world: World): void {
    this.#activate(world, []);
  }

  update(world: World): void {
    const settings = this.#settings;
    if (world.shared.activeChunks.length === 0) recordImporters.get(world)?.(this);
    if (world.shared.activeChunks.length === 0 && !world.find(settings.follow)) this.#activateOrigin(world);
    const target = world.find(settings.follow);
    if (target && !isUpToDate(settings, world.shared.activeChunks, target)) {
      this.#activate(world, listChunksInRange(settings, target.x, target.y));
    } else if (this.#findUnloadable(world)) this.#unloadObjects(world, []);
  }

  /** The followed object may itself come from a blueprint, so until it exists, the range is centred on chunk 0, 0. */
  #activateOrigin(world: World): void {
    const { follow } = this.#settings;
    const names = world.objectTable.registry.prefabs.flatMap(({ name }) => name ?? []);
    if (!names.includes(follow)) {
      throw new GameError(
        `chunkLevel: follow must be the name of a prefab, got "${follow}". ${formatSuggestion(follow, names)}`,
      );
    }
    this.#activate(world, listChunksInRange(this.#settings, this.chunkSize / 2, this.chunkSize / 2));
  }

  #activate(world: World, chunks: ChunkList): void {
    const previous = world.shared.activeChunks;
    world.updateSharedState({ activeChunks: chunks });
    this.#unloadObjects(world, this.#subtractChunks(previous, chunks));
    for (const [x, y] of this.#subtractChunks(chunks, previous))
      world.objectTable.randoms.runPlacement(() => this.#loadChunk(world, x, y));
  }

  #getChunkSet(chunks: ChunkList): ChunkSet {
    let set = this.#sets.get(chunks);
    if (!set) this.#sets.set(chunks, (set = new ChunkSet(this.#settings, chunks)));
    return set;
  }

  #subtractChunks(chunks: ChunkList, others: ChunkList): [x: number, y: number][] {
    const set = this.#getChunkSet(others);
    const remaining: [number, number][] = [];
    for (let index = 0; index < chunks.length; index += 2) {
      if (!set.has(chunks[index], chunks[index + 1])) remaining.push([chunks[index], chunks[index + 1]]);
    }
    return remaining;
  }

  /** The first object after `previous` that is in an inactive chunk and may be unloaded. */
  #findUnloadable(world: World, previous?: GameObject): GameObject | undefined {
    this.#activeSet = this.#getChunkSet(world.shared.activeChunks);
    return world.objectTable.findNextObject(previous, this.#isUnloadable);
  }

  /** The argument of `#isUnloadable`, which is created once so that a tick allocates nothing. */
  #activeSet: ChunkSet | undefined;
  readonly #isUnloadable = (candidate: GameObject): boolean => {
    const { chunkSize } = this;
    const object = findRoot(candidate, this.#isExempt);
    if (this.#activeSet!.has(Math.floor(object.x / chunkSize) | 0, Math.floor(object.y / chunkSize) | 0)) return false;
    return !this.#isExempt(object);
  };
  readonly #isExempt = (object: GameObject): boolean =>
    object.persistent || object.isTerrain || object.name === this.#settings.follow;

  /** Cosmetic objects are destroyed, and not listed. */
  #listUnloadable(world: World): GameObject[] {
    const objects: GameObject[] = [];
    for (let object = this.#findUnloadable(world); object; object = this.#findUnloadable(world, object))
      if (world.objectTable.isCosmetic(object.rowOffset)) markDestroyed(object, UNLOADED);
      else objects.push(object);
    return objects;
  }

  /** Stores every object that is in an inactive chunk. `deactivated` lists the chunks that just became inactive. */
  #unloadObjects(world: World, deactivated: readonly [x: number, y: number][]): void {
    // Exit hooks run before serialisation, so that counts kept by enter hooks stay correct.
    getPhysics(world).endContacts(this.#listUnloadable(world));
    // Exit hooks may have moved, spawned or destroyed some.
    const unloadable = this.#listUnloadable(world).sort((a, b) => a.id - b.id);
    const getChunkKey = ({ x, y }: GameObject): string =>
      `${Math.floor(x / this.chunkSize)},${Math.floor(y / this.chunkSize)}`;
    // A hierarchy belongs to the chunk of its root.
    const objectsByChunk = Map.groupBy(unloadable, (object) => getChunkKey(findRoot(object, this.#isExempt)));
    for (const [x, y] of deactivated) {
      this.#unloadChunk(world, x, y, objectsByChunk.get(`${x},${y}`) ?? []);
      objectsByChunk.delete(`${x},${y}`);
    }
    // An object that moved or was spawned into an already inactive chunk is appended to that chunk's record.
    for (const [key, objects] of objectsByChunk) writeRecord(world, key, withObjects(readRecord(world, key), objects));
    for (const object of unloadable) markDestroyed(object, UNLOADED);
  }

  /** The world coordinate of a cell's centre along one axis. `cell` is relative to the chunk. */
  #getCellCentre(chunk: number, cell: number): number {
    return chunk * this.chunkSize + (cell + 0.5) * this.cellSize;
  }

  #loadChunk(world: World, x: number, y: number): void {
    const record = readRecord(world, `${x},${y}`);
    if (record !== EMPTY_RECORD) writeRecord(world, `${x},${y}`, EMPTY_RECORD);
    const { placements, decorations } = this.#settings.getContents(world.seed, x, y);
    for (const { prefab, column, row } of decorations)
      world.spawn(prefab, this.#getCellCentre(x, column), this.#getCellCentre(y, row));
    for (const [index, { prefab, column, row }] of placements.entries()) {
      if (record.removed[index]) continue;
      const object = world.spawn(prefab, this.#getCellCentre(x, column), this.#getCellCentre(y, row));
      if (record.started) skipStartHooks(object, []);
    }
    restoreObjects(world, record.objects, record.cosmeticStates);
  }

  #unloadChunk(world: World, x: number, y: number, objects: readonly GameObject[]): void {
    const { placements, placementByCell } = this.#settings.getContents(world.seed, x, y);
    const removed = placements.map(() => true);
    const referenced = new Set(objects.flatMap(listReferences));
    const changed: GameObject[] = [];
    let started = false;
    for (const object of objects) {
      const column = Math.floor((object.x - x * this.chunkSize) / this.cellSize);
      const row = Math.floor((object.y - y * this.chunkSize) / this.cellSize);
      const index = placementByCell[row * this.#settings.cells + column];
      const isAtPlacement =
        removed[index] && object.x === this.#getCellCentre(x, column) && object.y === this.#getCellCentre(y, row);
      if (isAtPlacement && !referenced.has(object) && matchesPrefab(object, placements[index].prefab)) {
        removed[index] = false;
        started ||= placements[index].prefab.parts.some(({ definition }) => needsStart(definition));
      } else changed.push(object);
    }
    writeRecord(world, `${x},${y}`, withObjects({ ...EMPTY_RECORD, removed, started }, changed));
  }
}

function withObjects(record: ChunkRecord, objects: readonly GameObject[]): ChunkRecord {
  return {
    ...record,
    objects: [...record.objects, ...objects.map(storeObject)],
    cosmeticStates: [
      ...record.objects.map((_, index) => record.cosmeticStates[index] ?? {}),
      ...objects.map(serialiseCosmeticState),
    ],
  };
}
