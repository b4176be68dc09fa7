import type { LevelSource } from '../levels/index.ts';
import { getOrInsertComputed, GameError, type OptionKeys, validateOptions } from '../state/index.ts';
import { resolvePath } from './document.ts';
import { createArtCache } from './map/art.ts';
import { buildLevel } from './map/build.ts';
import type { MapRules, TiledRules } from './map/rules.ts';
import type { MapDocument } from './map/map-document.ts';
import { listRulePrefabs, createSharedLoader, validateRules } from './map/source.ts';
import { createRuleValidator } from './map/survey.ts';
import { readClasses } from './tiled/classes.ts';
import type { ClassFinder } from './tiled/properties.ts';
import { readTiled } from './tiled/read.ts';

interface MapFile {
  readonly path: string;
  /** The path that `MapObject.key` hashes. Saved games hold those hashes. */
  readonly keyPath: string;
}

function createMapFile(owner: string, path: string, originalPath = path): MapFile {
  for (const value of [path, originalPath]) {
    if (typeof value !== 'string')
      throw new GameError(`${owner}: a map's path must be a string, got ${JSON.stringify(value)}.`);
  }
  return { path: resolvePath('', path), keyPath: resolvePath('', originalPath) };
}

function assertDistinctKeyPaths(maps: readonly MapFile[]): void {
  for (const [keyPath, [first, ...others]] of Map.groupBy(maps, (map) => map.keyPath)) {
    const other = others.find(({ path }) => path !== first.path);
    if (!other) continue;
    const cause = `${first.path} and ${other.path} would share the object keys of "${keyPath}"`;
    throw new GameError(`tiledLevels: ${cause}. Give the newer map an unused path in originalPaths.`);
  }
}

function createSources(
  maps: readonly MapFile[],
  rules: TiledRules,
  requiredRules: MapRules,
  inheritedClasses?: Promise<ClassFinder>,
): LevelSource[] {
  const prefabs = listRulePrefabs(rules);
  let latestClasses = inheritedClasses;
  const getSharedState = createSharedLoader((read) => {
    const classes = (latestClasses = inheritedClasses ?? readClasses(rules.project, read));
    const mapDocuments = new Map<string, Promise<MapDocument>>();
    const loadMapDocument = (map: MapFile): Promise<MapDocument> =>
      getOrInsertComputed(mapDocuments, JSON.stringify(map), async () =>
        readTiled(map.path, read, await classes, map.keyPath),
      );
    return {
      loadMapDocument,
      artCache: createArtCache(),
      validateMatches: createRuleValidator(requiredRules, () => Promise.all(maps.map(loadMapDocument))),
    };
  });
  return maps.map((map, index) => ({
    prefabs,
    async load(read) {
      const { loadMapDocument, artCache, validateMatches } = getSharedState(read, index);
      const mapDocument = await loadMapDocument(map);
      await validateMatches(mapDocument);
      return buildLevel(mapDocument, rules, artCache);
    },
    // A log's map file has to match only `solid`. It is read from the log's directory, which cannot access the project
    // file, so it reuses the classes loaded for the game's own level.
    withFile: (other) =>
      createSources([createMapFile('withFile', other)], rules, { solid: rules.solid }, latestClasses)[0],
  }));
}

/** A level from an orthogonal Tiled map, in XML or JSON. A rule that matches nothing in it is an error. */
export function tiledLevel(
  path: string,
  options: TiledRules & {
    /** The map's path before it was moved or renamed. It keeps every `MapObject.key`, so saved games still match. */
    readonly originalPath?: string;
  } = {},
): LevelSource {
  validateRules('tiledLevel', options, { project: true, originalPath: true });
  return createSources([createMapFile('tiledLevel', path, options.originalPath)], options, options)[0];
}

/** Levels by name from several Tiled maps with one set of rules. Each rule must match something in one of them. */
export function tiledLevels<Name extends string>(
  paths: Readonly<Record<Name, string>>,
  options: TiledRules & {
    /** By level name, as `originalPath` of `tiledLevel`. */
    readonly originalPaths?: Readonly<Partial<Record<NoInfer<Name>, string>>>;
  },
): Record<Name, LevelSource> {
  validateRules('tiledLevels', options, { project: true, originalPaths: true });
  const names = Object.keys(paths) as Name[];
  const nameKeys: OptionKeys<Record<string, unknown>> = Object.fromEntries(names.map((name) => [name, true]));
  validateOptions<Record<string, unknown>>('tiledLevels: originalPaths', options.originalPaths, nameKeys);
  const originalPaths = new Map(Object.entries<string | undefined>(options.originalPaths ?? {}));
  const maps = names.map((name) => createMapFile('tiledLevels', paths[name], originalPaths.get(name)));
  assertDistinctKeyPaths(maps);
  const sources = createSources(maps, options, options);
  return Object.fromEntries(names.map((name, i) => [name, sources[i]])) as Record<Name, LevelSource>;
}
