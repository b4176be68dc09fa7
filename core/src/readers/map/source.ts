import { validateEdges } from '../../levels/index.ts';
import { type OptionKeys, type ReadFile, validateOptions } from '../../state/index.ts';
import type { Prefab } from '../../world/index.ts';
import { toObjectRule } from './placements.ts';
import type { LdtkRules, MapRules } from './rules.ts';
import { listCollisionRules } from './select.ts';

const RULE_KEYS: OptionKeys<MapRules> = {
  objects: true,
  tiles: true,
  oneWay: true,
  solid: true,
  map: true,
  foreground: true,
  edges: true,
};

/** Throws on an unknown key in the rules of the function `owner`. `extraKeys` are those that it adds to `MapRules`. */
export function validateRules<Rules extends MapRules>(
  owner: string,
  rules: Rules,
  extraKeys: NoInfer<OptionKeys<Omit<Rules, keyof MapRules>>>,
): void {
  validateOptions<MapRules>(owner, rules, { ...RULE_KEYS, ...extraKeys });
  validateEdges(owner, rules.edges);
}

/** Every prefab that the rules can spawn. Throws on an invalid object rule or selector. */
export function listRulePrefabs(rules: LdtkRules): Prefab[] {
  const neighbours = typeof rules.neighbours === 'boolean' ? undefined : rules.neighbours;
  const singleRules = Object.entries({ map: rules.map, neighbours }).filter(([, entry]) => entry);
  const objectPrefabs = [...Object.entries(rules.objects ?? {}), ...singleRules].map(([key, entry]) => {
    const rule = toObjectRule(entry!, key);
    validateOptions(`The rule for "${key}"`, rule, { prefab: true, standing: true, parts: true, link: true });
    return rule.prefab;
  });
  return [...new Set([...objectPrefabs, ...listCollisionRules(rules).flatMap(({ tile }) => tile.prefab ?? [])])];
}

/**
 * Caches the result of `createState` for the levels that share files. A second request from one level invalidates it,
 * so that reloading a game reads changed files.
 */
export function createSharedLoader<T>(createState: (read: ReadFile) => T): (read: ReadFile, levelIndex: number) => T {
  let current: { read: ReadFile; served: Set<number>; value: T } | undefined;
  return (read, levelIndex) => {
    if (current?.read !== read || current.served.has(levelIndex))
      current = { read, served: new Set(), value: createState(read) };
    current.served.add(levelIndex);
    return current.value;
  };
}
