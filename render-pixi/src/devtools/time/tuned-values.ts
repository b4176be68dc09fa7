import type { Game, GameObject, Log, Tunable } from '#core';
import { type Definition, findTunable, tunableAffects } from '#core/world';

export type TunedValues = Map<Tunable, number>;

/** The value of each listed tunable for the tick after `tick`. */
export function getValuesAfterTick(tunables: readonly Tunable[], log: Log, tick: number): TunedValues {
  const values = new Map(tunables.flatMap((tunable) => (tunable.listed ? [[tunable, tunable.initial] as const] : [])));
  for (const entry of log.entries) {
    if (entry.tick > tick) break;
    if (entry.kind !== 'set') continue;
    const source = findTunable(tunables, entry.name, entry.value);
    for (const tunable of values.keys()) if (tunableAffects(source, tunable)) values.set(tunable, entry.value);
  }
  return values;
}

/** The tunable in `tunables` with the same name and initial value as one from an earlier build. */
export function findUnchangedTunable(tunables: readonly Tunable[], { name, initial }: Tunable): Tunable | undefined {
  return tunables.find((tunable) => tunable.name === name && tunable.initial === initial);
}

/** The entries whose value differs from the initial value in the game's code. */
export function listChangedValues(values: TunedValues): [Tunable, number][] {
  return [...values].filter(([tunable, value]) => value !== tunable.initial);
}

/** The prefab and component, or the singleton, that a tunable belongs to. */
export function getTunableOwner({ objectName, definition }: Tunable): string {
  return objectName ? `${objectName} · ${definition.name}` : definition.name;
}

/** The values that apply to the component `definition` of `target`, by field name. */
export function getComponentValues(
  values: TunedValues,
  target: GameObject,
  definition: Definition,
): Record<string, number> {
  const entries = [...values].filter(([tunable]) =>
    tunableAffects(tunable, { ...tunable, definition, objectName: target.name }),
  );
  return Object.fromEntries(entries.map(([{ fieldName }, value]) => [fieldName, value]));
}

/** The arguments of the one call in the source that `tunable` belongs to, if they can be written as literals. */
function findCallArguments({ registry }: Game, { definition, objectName }: Tunable): object | undefined {
  const parts = registry.prefabs.flatMap((prefab) => (prefab.name === objectName ? prefab.parts : []));
  const calls = new Set(parts.filter((part) => part.definition === definition));
  if (definition.isSingleton || calls.size !== 1) return undefined;
  const entries = Object.entries([...calls][0].values).filter(([, value]) => value !== undefined);
  return entries.every(([, value]) => value === null || !['object', 'function'].includes(typeof value))
    ? Object.fromEntries(entries)
    : undefined;
}

/** Formats the changed values as whole calls that keep the source's other arguments, or else as fields alone. */
export function formatAsCode(game: Game, values: TunedValues): string {
  const formatFields = (fields: object, indent: string): string =>
    Object.entries(fields)
      .map(([name, value]) => `${indent}${name}: ${typeof value === 'string' ? JSON.stringify(value) : value},`)
      .join('\n');
  const groups = Map.groupBy(listChangedValues(values), ([tunable]) => getTunableOwner(tunable));
  const snippets = [...groups.values()].map((changes) => {
    const [[tunable]] = changes;
    const { objectName, definition } = tunable;
    const changedFields = Object.fromEntries(changes.map(([{ fieldName }, value]) => [fieldName, value]));
    const callArguments = findCallArguments(game, tunable);
    if (!callArguments)
      return `// Change only these fields of ${definition.name}${objectName ? `, in the prefab ${objectName}` : ''}\n${formatFields(changedFields, '')}`;
    const call = `${definition.name}({\n${formatFields({ ...callArguments, ...changedFields }, '  ')}\n}),`;
    return objectName ? `// In the prefab ${objectName}\n${call}` : call;
  });
  return snippets.join('\n');
}
