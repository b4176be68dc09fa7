import type { LevelSource } from '../levels/index.ts';
import { InputError } from '../state/index.ts';
import { resolvePath } from './document.ts';
import { findLevel, readProject } from './ldtk/project.ts';
import { createMapDocuments } from './ldtk/map-documents.ts';
import { createArtCache } from './map/art.ts';
import { buildLevel } from './map/build.ts';
import type { LdtkRules, MapRules } from './map/rules.ts';
import type { MapDocument } from './map/map-document.ts';
import { listRulePrefabs, createSharedLoader, validateRules } from './map/source.ts';
import { createRuleValidator } from './map/survey.ts';

function assertNeighboursListed({ neighbours, map, file }: MapDocument, listedLevels: readonly string[]): void {
  const missing = neighbours.find(({ name }) => !listedLevels.includes(name));
  if (!missing) return;
  const cause = `${map.name} has the neighbour ${missing.name}, which is not among the levels given to ldtkLevels`;
  throw new InputError(`${cause}. Add it, or move it away in LDtk.`, file);
}

function createSources(
  path: string,
  levels: readonly (string | undefined)[],
  rules: LdtkRules,
  requiredRules: MapRules,
  listedLevels?: readonly string[],
): LevelSource[] {
  const prefabs = listRulePrefabs(rules);
  const getSharedState = createSharedLoader(async (read) => {
    const project = await readProject(resolvePath('', path), read);
    const mapDocuments = createMapDocuments(project);
    return {
      project,
      mapDocuments,
      artCache: createArtCache(),
      validateMatches: createRuleValidator(requiredRules, async () => [...mapDocuments.values()]),
    };
  });
  return levels.map((level, index) => ({
    prefabs,
    async load(read) {
      const { project, mapDocuments, artCache, validateMatches } = await getSharedState(read, index);
      const mapDocument = mapDocuments.get(findLevel(project, level, rules.world))!;
      await validateMatches(mapDocument);
      if (listedLevels && rules.neighbours) assertNeighboursListed(mapDocument, listedLevels);
      return buildLevel(mapDocument, rules, artCache);
    },
    // A log's project file supplies its first level, and has to match only `solid`.
    withFile: (otherPath) =>
      createSources(otherPath, [undefined], { ...rules, world: undefined }, { solid: rules.solid })[0],
  }));
}

/**
 * One level of an LDtk project: the one whose identifier or iid is `level`, by default the first. A rule that matches
 * nothing in the project is an error.
 */
export function ldtkLevel(path: string, options: LdtkRules & { readonly level?: string } = {}): LevelSource {
  validateRules('ldtkLevel', options, { level: true, world: true, neighbours: true });
  const { level, ...rules } = options;
  return createSources(path, [level], rules, rules)[0];
}

/** Several levels of an LDtk project, keyed by name. The project is read once for all of them. */
export function ldtkLevels<const Name extends string>(
  path: string,
  levels: readonly Name[],
  rules: LdtkRules,
): Record<Name, LevelSource> {
  validateRules('ldtkLevels', rules, { world: true, neighbours: true });
  const sources = createSources(path, levels, rules, rules, levels);
  return Object.fromEntries(levels.map((name, i) => [name, sources[i]])) as Record<Name, LevelSource>;
}
