import { findRoot } from '../hierarchy/index.ts';
import { listEntries } from '../state/index.ts';
import { type GameObject, markDestroyed, type Prefab, type Registry, UNLOADED, type World } from '../world/index.ts';
import { listChunksInRange } from './active-chunks.ts';
import { EMPTY_RECORD, readRecord, writeRecord } from './chunk-record.ts';
import type { ChunkContents, ChunkStream, StreamSettings } from './chunk-stream.ts';
import { computeFingerprint, type SavedChunk, type SavedChunks } from './saved-level-format.ts';
import { exportObjects, getImportedId, ObjectImporter } from './saved-objects.ts';
import { type ListedPrefab, listPrefabs } from './saved-prefabs.ts';
import type { SaveMapping } from './saved-tiles.ts';
import { restoreObjects, storeObject } from './stored-object.ts';
import { levelOf } from './tiles.ts';

/** It covers only which cells are occupied, so that renaming a prefab keeps it. */
function computeChunkFingerprint({ placements }: ChunkContents): number {
  return computeFingerprint(placements.map(({ column, row }) => [column, row]));
}

/** The gameplay objects that a save holds: all but the terrain and the followed object's hierarchy. */
function listSaveableObjects(world: World, { follow }: StreamSettings): GameObject[] {
  const isFollowed = ({ name }: GameObject): boolean => name === follow;
  return world.objectTable
    .listObjects()
    .filter((object) => !object.isTerrain && !isFollowed(findRoot(object, isFollowed)));
}

function getCellCentre({ chunkSize, cellSize }: StreamSettings, chunk: number, cell: number): number {
  return chunk * chunkSize + (cell + 0.5) * cellSize;
}

/** Unloads every chunk of `world`, so pass a copy of the running one. `registry` is the game's base registry. */
export function exportChunks(world: World, stream: ChunkStream, registry: Registry): SavedChunks {
  const { settings } = stream;
  stream.unloadAllChunks(world);
  const prefabs = listPrefabs(registry, levelOf(world));
  const prefabIndexes = new Map(prefabs.map(({ prefab }, index) => [prefab, index]));
  // What remains is the persistent objects and their descendants.
  const remainingObjects = listSaveableObjects(world, settings);
  const externalIds = [world.find(settings.follow)?.id ?? 0, ...remainingObjects.map(({ id }) => id)];
  const persistentObjects = exportObjects(world, remainingObjects.map(storeObject), prefabs, externalIds);
  for (const [index, [, , , , entries]] of persistentObjects.entries())
    if (remainingObjects[index].persistent) entries.push(['$persistent', true]);
  const chunks = listEntries(world.shared.chunks).map(([key]): SavedChunk => {
    const [x, y] = key.split(',').map(Number);
    const contents = settings.getContents(world.seed, x, y);
    const { removed, started, objects } = readRecord(world, key);
    const removedByPrefab = Map.groupBy(
      contents.placements.filter((_, index) => removed[index]),
      ({ prefab }) => prefabIndexes.get(prefab)!,
    );
    return [
      x,
      y,
      computeChunkFingerprint(contents),
      started,
      Array.from(removedByPrefab, ([index, group]) => [
        index,
        group.map(({ column, row }) => row * settings.cells + column),
      ]),
      exportObjects(world, objects, prefabs, externalIds),
    ];
  });
  return [settings.cells, settings.cellSize, prefabs.map(({ saved }) => saved), persistentObjects, chunks];
}

/** Writes a save's records into a level whose placements have been spawned, and whose chunks have not been loaded. */
export function importChunks(
  world: World,
  { settings }: ChunkStream,
  registry: Registry,
  [cells, cellSize, savedPrefabs, persistentObjects, chunks]: SavedChunks,
  mapping: SaveMapping,
): void {
  if (cells !== settings.cells || cellSize !== settings.cellSize) {
    return mapping.reportDropped(
      `All chunks: cells and cellSize were ${cells} and ${cellSize}, and are ${settings.cells} and ${settings.cellSize}.`,
    );
  }
  const prefabs = listPrefabs(registry, levelOf(world));
  const importer = new ObjectImporter(world, savedPrefabs, prefabs, mapping);

  // The save holds the level's initial objects, except those of prefabs that the level did not place at the time.
  const wasPlaced = (listed: ListedPrefab): boolean =>
    savedPrefabs.some(([, , isPlaced], index) => isPlaced && importer.prefabs[index] === listed);
  const newPrefabs = prefabs.filter((listed) => listed.saved[2] && !wasPlaced(listed)).map(({ prefab }) => prefab);
  const replacedObjects = listSaveableObjects(world, settings).filter(
    (object) => !newPrefabs.includes(registry.prefabs[findRoot(object, () => false).prefabIndex]),
  );
  for (const object of replacedObjects) markDestroyed(object, UNLOADED);

  // Saved references need the followed object's id, so one that a blueprint spawns cannot wait for its chunk.
  const followedPlacement = world.find(settings.follow) ? undefined : spawnFollowedObject(world, settings);
  const externalIds = [world.find(settings.follow)?.id ?? 0];
  const restoredById = restoreObjects(world, importer.importObjects(persistentObjects, externalIds), []);
  for (const [index, [, , , , entries]] of persistentObjects.entries()) {
    const object = restoredById.get(getImportedId(index));
    if (object) object.persistent = entries.some(([name]) => name === '$persistent');
    externalIds.push(object?.id ?? 0);
  }

  const keysByPrefab = new Map(prefabs.map(({ prefab, key }) => [prefab, key]));
  for (const chunk of chunks) {
    if (!importChunk(world, settings, chunk, { importer, externalIds, keysByPrefab }))
      mapping.reportDropped(`Chunk ${chunk[0]}, ${chunk[1]}: its blueprint is not the one that was saved.`);
  }
  if (!followedPlacement) return;
  const record = readRecord(world, followedPlacement.key);
  const removed = Array.from({ length: Math.max(record.removed.length, followedPlacement.index + 1) }, (_, index) =>
    Boolean(record.removed[index] || index === followedPlacement.index),
  );
  writeRecord(world, followedPlacement.key, { ...record, removed });
}

/** Spawns the followed object from the chunks that a new run loads first. Returns its chunk and placement index. */
function spawnFollowedObject(world: World, settings: StreamSettings): { key: string; index: number } | undefined {
  const chunks = listChunksInRange(settings, settings.chunkSize / 2, settings.chunkSize / 2);
  for (let offset = 0; offset < chunks.length; offset += 2) {
    const [x, y] = [chunks[offset], chunks[offset + 1]];
    const { placements } = settings.getContents(world.seed, x, y);
    const index = placements.findIndex(({ prefab }) => prefab.name === settings.follow);
    if (index < 0) continue;
    const { prefab, column, row } = placements[index];
    world.spawn(prefab, getCellCentre(settings, x, column), getCellCentre(settings, y, row));
    return { key: `${x},${y}`, index };
  }
  return undefined;
}

interface ImportContext {
  readonly importer: ObjectImporter;
  readonly externalIds: readonly number[];
  readonly keysByPrefab: ReadonlyMap<Prefab, string>;
}

/** Returns false, and writes nothing, if the chunk's blueprint has changed. */
function importChunk(
  world: World,
  settings: StreamSettings,
  [x, y, fingerprint, started, removedGroups, savedObjects]: SavedChunk,
  { importer, externalIds, keysByPrefab }: ImportContext,
): boolean {
  const contents = settings.getContents(world.seed, x, y);
  if (fingerprint !== computeChunkFingerprint(contents)) return false;
  const { placements, placementByCell } = contents;
  const removed = placements.map(() => false);
  for (const [savedIndex, cells] of removedGroups) {
    for (const cell of cells) {
      const placement = placements[placementByCell[cell]];
      if (!placement || placement.prefab !== importer.prefabs[savedIndex]?.prefab) return false;
      removed[placementByCell[cell]] = true;
    }
  }
  const objects = importer.importObjects(savedObjects, externalIds);
  // `started` skips every start hook, so an object with a new one is stored individually.
  for (const [index, { prefab, column, row }] of placements.entries()) {
    const pendingStarts = started && !removed[index] ? importer.listNewStartHooks(prefab) : [];
    if (pendingStarts.length === 0) continue;
    removed[index] = true;
    const position = [getCellCentre(settings, x, column), getCellCentre(settings, y, row)] as const;
    objects.push([
      keysByPrefab.get(prefab)!,
      getImportedId(savedObjects.length + index),
      ...position,
      0,
      {},
      ...pendingStarts,
    ]);
  }
  writeRecord(world, `${x},${y}`, { ...EMPTY_RECORD, removed, started, objects });
  return true;
}
