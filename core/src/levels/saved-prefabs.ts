import type { Prefab, Registry } from '../world/index.ts';
import { ROOT_PREFAB } from '../world/index.ts';
import type { Level } from './level.ts';
import { computeFingerprint, type SavedPrefab } from './saved-level-format.ts';
import { getPrefabKeys, needsStart } from './stored-object.ts';

/** A gameplay prefab that the game lists, with its key in chunk records and its entry in a save's prefab table. */
export interface ListedPrefab {
  readonly prefab: Prefab;
  readonly key: string;
  readonly saved: SavedPrefab;
}

export function listStartHooks({ parts }: Prefab): string[] {
  return parts.flatMap(({ definition }) => (needsStart(definition) ? definition.name : []));
}

/** Distinguishes prefabs of the same name by their gameplay values, in any order of parts and fields. */
function computePrefabFingerprint({ parts }: Prefab): number {
  const descriptions = parts
    .filter(({ definition }) => !definition.options.cosmetic)
    .flatMap(({ definition: { name }, values }) => [
      name,
      ...Object.entries(values).map(([field, value]) => `${name}.${field}=${JSON.stringify(value)}`),
    ]);
  return computeFingerprint(descriptions.sort());
}

export function listPrefabs(registry: Registry, { placements }: Level): ListedPrefab[] {
  const placedPrefabs = new Set(placements.map(({ prefab }) => prefab));
  return registry.prefabs.flatMap((prefab, index): ListedPrefab[] => {
    if (index <= ROOT_PREFAB || prefab.cosmetic) return [];
    const key = getPrefabKeys(registry)[index];
    const name = key.slice(0, key.lastIndexOf('/'));
    return [
      {
        prefab,
        key,
        saved: [name, computePrefabFingerprint(prefab), placedPrefabs.has(prefab), listStartHooks(prefab)],
      },
    ];
  });
}

/** The current prefab for each entry of a save's prefab table, if there is one. */
export function matchPrefabs(
  savedPrefabs: readonly SavedPrefab[],
  listedPrefabs: readonly ListedPrefab[],
  renames: ReadonlyMap<string, string>,
): (ListedPrefab | undefined)[] {
  const listedByName = Map.groupBy(listedPrefabs, ({ saved: [name] }) => name);
  const savedByName = Map.groupBy(savedPrefabs, ([name]) => name);
  return savedPrefabs.map((savedPrefab) => {
    const [name, fingerprint] = savedPrefab;
    const candidates = listedByName.get(name) ?? listedByName.get(renames.get(name)!) ?? [];
    const siblings = savedByName.get(name)!;
    if (candidates.length === 1 && siblings.length === 1) return candidates[0];
    // Prefabs with equal names and fingerprints have the same gameplay values, so their order decides.
    const matches = candidates.filter(({ saved }) => saved[1] === fingerprint);
    return matches[siblings.filter((sibling) => sibling[1] === fingerprint).indexOf(savedPrefab)] ?? matches[0];
  });
}
