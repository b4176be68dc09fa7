import { listLayerAssets } from '../art/index.ts';
import type { Level } from '../levels/index.ts';
import { type Asset, formatSuggestion, GameError, InputError, type ReadFile, validateOptions } from '../state/index.ts';
import { parseLevelName } from '../world/index.ts';
import { type Game, validateGame } from './define-game.ts';

/** Returns the game with all levels loaded, which is enough to simulate it. To draw it, call `loadArt` as well. */
export async function loadGame(game: Game, read: ReadFile): Promise<Game> {
  validateGame('loadGame', game);
  const sources = Object.entries(game.options.levels);
  const levels = await Promise.all(
    sources.map(async ([name, source]) => [name, game.levels.get(name) ?? (await source.load(read))] as const),
  );
  const loaded = { ...game, levels: new Map([...game.levels, ...levels]) };
  await loadAssets(loaded, listRequiredAssets(loaded, true), async (asset) => asset.loadTiming?.(read));
  return loaded;
}

/**
 * Returns the game with one more level, read from a file by the rules of its first level. `path` starts with `./`, as
 * in a log's `level` line, and becomes the level's name. `read` is relative to the log's directory.
 */
export async function loadLevelFile(
  game: Game,
  path: string,
  read: ReadFile,
  options: { readonly art?: boolean } = {},
): Promise<Game> {
  validateGame('loadLevelFile', game);
  validateOptions('loadLevelFile', options, { art: true });
  const level = await Object.values(game.options.levels)[0].withFile(path).load(read);
  if (options.art)
    await Promise.all([...new Set(level.layers.flatMap(listLayerAssets))].map((asset) => asset.load(read)));
  return { ...game, levels: new Map([...game.levels, [path, level]]) };
}

/** Whether `name` is a level of the game: one that it lists or has loaded, or a generated one with arguments. */
export function hasLevel(game: Game, name: string): boolean {
  if (Object.hasOwn(game.options.levels, name) || game.levels.has(name)) return true;
  return game.levels.get(parseLevelName(name)[0])?.generate !== undefined;
}

export function getLoadedLevel(game: Game, name: string, seed: number): Level {
  const level = game.levels.get(name);
  if (level && !level.generate) return level;
  const [sourceName] = parseLevelName(name);
  const instance = game.levels.get(sourceName)?.generate?.(name, seed);
  if (instance) return instance;
  if (game.levels.has(sourceName))
    throw new GameError(`The level ${sourceName} is not a generatedLevel, so it takes no arguments, got ${name}.`);
  const names = Object.keys(game.options.levels);
  if (names.includes(name))
    throw new GameError(`The level ${name} comes from files. Call loadGame first, and use what it returns.`);
  throw new InputError(`The game has no level "${name}". ${formatSuggestion(name, names)}`);
}

/** Reads the images and fonts of a loaded game. */
export async function loadArt(game: Game, read: ReadFile): Promise<void> {
  validateGame('loadArt', game);
  await loadAssets(game, listRequiredAssets(game, false), (asset) => asset.load(read));
}

async function loadAssets(
  game: Game,
  required: readonly Asset[],
  load: (asset: Asset) => Promise<void>,
): Promise<void> {
  // An unlisted prefab may be unused, or another game's, so its missing file must not stop this one.
  const optional = game.prefabAssets.filter((asset) => !required.includes(asset));
  await Promise.all([...required.map(load), Promise.allSettled(optional.map(load))]);
}

/** Every file-backed asset that a loaded game can draw. */
export function listAssets(game: Game): Asset[] {
  return [...new Set([...listRequiredAssets(game, true), ...game.prefabAssets])];
}

function listRequiredAssets(game: Game, withLevelFiles: boolean): Asset[] {
  const { options, registry, levels, view } = game;
  const includedLevels = [...levels].flatMap(([name, level]) =>
    withLevelFiles || name in options.levels ? level : [],
  );
  const placements = includedLevels.flatMap((level) => level.placements);
  const parts = [...registry.prefabs, ...placements].flatMap((source) => source.parts ?? []);
  const holders: unknown[] = [
    ...(options.assets ?? []),
    ...parts.flatMap(({ values }) => Object.values(values).flat()),
    ...registry.definitions.flatMap(({ layout }) => layout.cells.map(({ field }) => field.initial)),
    ...includedLevels.flatMap(({ kinds, layers }) => [
      ...kinds.map((kind) => kind.art),
      ...layers.flatMap(listLayerAssets),
    ]),
    ...(Array.isArray(view.parallax) ? view.parallax : []),
  ];
  const listHeldAssets = (holder: unknown): readonly Asset[] => {
    if (typeof holder !== 'object' || holder === null) return [];
    return 'assets' in holder ? (holder.assets as Asset[]) : 'load' in holder ? [holder as Asset] : [];
  };
  return [...new Set(holders.flatMap(listHeldAssets))];
}
