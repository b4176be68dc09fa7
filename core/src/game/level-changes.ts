import {
  type ChunkStream,
  exportChunks,
  exportTiles,
  importChunks,
  importTiles,
  levelOf,
  recordImporters,
  type SavedChunks,
  type SavedTiles,
  type Tile,
  type TileLike,
  toTile,
  validateSavedChunks,
  validateSavedTiles,
} from '../levels/index.ts';
import { GameError, InputError, rejectArgument, validateOptions } from '../state/index.ts';
import { type ComponentType, GAMEPLAY, singleton, type World } from '../world/index.ts';
import type { Game } from './define-game.ts';
import { type SaveData, type SaveExtension, saveExtensions } from './saves.ts';
import { createWorld, type Simulation } from './simulation.ts';

export interface LevelChangesOptions {
  /** Names for the tiles that `setTile` places. A tile needs one if its prefab, collision and shapes are not unique. */
  readonly tiles?: Readonly<Record<string, TileLike>>;
  /** From a name in older saves to the current one: a tile, a prefab, a component or a `Component.field`. */
  readonly renames?: Readonly<Record<string, string>>;
}

/** In characters of JSON. It is below the limit of a log's `load` line, so every save can start a recorded run. */
const MAX_SAVE_LENGTH = 1_000_000;

/** A singleton that adds the current level's changed tiles and chunks to saved games. List it under `singletons`. */
export function levelChanges(options: LevelChangesOptions = {}): ComponentType {
  validateOptions('levelChanges', options, { tiles: true, renames: true });
  const tileNames = new Map(Object.entries(options.tiles ?? {}).map(([name, tile]) => [toTile(tile), name]));
  const renames = new Map(Object.entries(options.renames ?? {}));
  for (const [name, newName] of renames)
    if (typeof newName !== 'string') rejectArgument('levelChanges', `renames["${name}"]`, 'a string', newName);

  // An entry lasts from `importSave` to the start hook, both of which run within `createWorld`.
  const pendingImports = new WeakMap<World, () => void>();
  const importSave: SaveExtension['importSave'] = ({ $level, $tiles, $chunks }, { registry }, world) => {
    const messages = new Set<string>();
    const mapping = { tileNames, renames, reportDropped: (message: string) => void messages.add(message) };
    recordImporters.set(world, (stream) => {
      if ($chunks === undefined || world.level !== $level) return;
      world.objectTable.randoms.runPlacement(() =>
        importChunks(world, stream, registry, $chunks as SavedChunks, mapping),
      );
    });
    pendingImports.set(world, () => {
      recordImporters.delete(world);
      if (world.level === $level) {
        if ($tiles !== undefined) importTiles(world, $tiles as SavedTiles, mapping);
        if ($chunks !== undefined && !levelOf(world).streaming) messages.add('All chunks: the level has none now.');
      }
      for (const message of messages) world.emit('levelChangesDropped', undefined, message);
    });
  };
  const extension: SaveExtension = {
    keys: ['$tiles', '$chunks'],
    extendSave: (save, game, world) => extendSave(save, game, world, tileNames),
    validateSave,
    importSave,
  };
  const LevelChanges = singleton(
    'levelChanges',
    {},
    {
      // Before every other start hook, so that those read the saved tiles.
      order: -Number.MAX_SAFE_INTEGER,
      start(_self, world) {
        pendingImports.get(world)?.();
        pendingImports.delete(world);
      },
    },
  );
  saveExtensions.set(LevelChanges.definition, extension);
  return LevelChanges;
}

function validateSave({ $level, $tiles, $chunks }: SaveData): void {
  if ($tiles !== undefined) validateSavedTiles($tiles);
  if ($chunks !== undefined) validateSavedChunks($chunks);
  if ($level === undefined && ($tiles ?? $chunks) !== undefined)
    throw new InputError(`In the saved game, ${$tiles ? '$tiles' : '$chunks'} requires $level.`);
}

function extendSave(save: SaveData, game: Game, world: World, tileNames: ReadonlyMap<Tile, string>): SaveData {
  // A traveller may resume in the previous room, whose changes ended when it left.
  if (save.$level !== world.level) return { ...save, $seed: world.seed };
  const stream = levelOf(world).streaming as ChunkStream | undefined;
  const changes = stream
    ? { $chunks: exportChunks(copyWorld(game, world as Simulation), stream, game.registry) }
    : { $tiles: exportTiles(world, tileNames) };
  const extendedSave = { ...save, $seed: world.seed, ...changes } as unknown as SaveData;
  const { length } = JSON.stringify(extendedSave);
  if (length > MAX_SAVE_LENGTH) {
    throw new GameError(
      `world.save: with the changes to ${world.level}, the saved game has ${length} characters of JSON, over the limit of ${MAX_SAVE_LENGTH}.`,
    );
  }
  return extendedSave;
}

/** Unloading runs exit hooks and destroys objects, so it happens in a copy, which is left in the gameplay phase. */
function copyWorld(game: Game, world: Simulation): Simulation {
  const copy = createWorld(game, { level: world.level, seed: world.seed });
  copy.restore(world.snapshot());
  copy.objectTable.phaseGuard.phase = GAMEPLAY;
  return copy;
}
