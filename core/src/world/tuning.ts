import { validateFieldValue, type Field, InputError, rejectArgument, formatSuggestion } from '../state/index.ts';
import { type Registry, ROOT_PREFAB } from './registry.ts';
import type { Definition } from './component.ts';
import { getInitialValue } from './prefab.ts';
import { compareSuggestionOrder } from './unknown-property.ts';
import { getFields, type View } from './view.ts';
import type { World } from './world.ts';

/** A number that a log's `set` line or the tuning panel can change. */
export interface Tunable {
  /** `owner.field`, where the owner is a singleton, a named prefab or a component. */
  readonly name: string;
  readonly definition: Definition;
  readonly fieldName: string;
  readonly field: Field;
  /** The name of the prefab that it applies to. If undefined, it applies to every object that has the component. */
  readonly objectName?: string;
  /** Its value in the game's code. */
  readonly initial: number;
  /** False for `Component.field` if a named prefab has the component: an unqualified name then means the prefab's. */
  readonly listed: boolean;
}

/** One tuned value. It is retained, so that it also applies to objects spawned later. */
export interface TuningOverride {
  readonly component: string;
  readonly field: string;
  readonly objectName?: string;
  readonly value: number;
}

export function listTunables({ definitions, prefabs }: Registry): Tunable[] {
  const tunablesByName = new Map<string, Tunable>();
  for (const definition of definitions) {
    const owners = prefabs.filter(({ parts }) => parts.some((part) => part.definition === definition));
    const namedOwners = owners.filter(({ name }) => name !== undefined);
    for (const { name: fieldName, field } of definition.layout.columns.values()) {
      if (!field.tunable) continue;
      const addTunable = (name: string, prefab = prefabs[ROOT_PREFAB], listed = true): void => {
        const initial = getInitialValue(prefab, definition, fieldName) as number;
        if (tunablesByName.has(name)) return;
        tunablesByName.set(name, {
          name,
          definition,
          fieldName,
          field,
          objectName: listed ? prefab.name : undefined,
          initial,
          listed,
        });
      };
      for (const prefab of namedOwners) {
        const isAmbiguous = prefab.parts.some(
          (part) => part.definition !== definition && part.definition.layout.columns.get(fieldName)?.field.tunable,
        );
        addTunable(
          isAmbiguous ? `${prefab.name}.${definition.name}.${fieldName}` : `${prefab.name}.${fieldName}`,
          prefab,
        );
      }
      addTunable(`${definition.name}.${fieldName}`, owners[0], namedOwners.length === 0);
    }
  }
  return [...tunablesByName.values()];
}

/** Finds `owner.field`, or an unqualified field that only one owner has, and validates `value` for it. */
export function findTunable(tunables: readonly Tunable[], name: string, value: number): Tunable {
  if (typeof name !== 'string') rejectArgument('tune', 'name', 'a string', name);
  const listed = tunables.filter((tunable) => tunable.listed);
  const exactMatch = tunables.find((tunable) => tunable.name === name);
  const matches = exactMatch ? [exactMatch] : listed.filter((tunable) => tunable.fieldName === name);
  if (matches.length === 0) {
    const candidates = listed.toSorted((a, b) => compareSuggestionOrder(a.definition, b.definition));
    const knownNames = candidates.map((tunable) => (name.includes('.') ? tunable.name : tunable.fieldName));
    throw new InputError(`The game has no tunable "${name}". ${formatSuggestion(name, knownNames)}`);
  }
  if (matches.length > 1)
    throw new InputError(`"${name}" could be ${matches.map((tunable) => tunable.name).join(' or ')}.`);
  const validationError = validateFieldValue(matches[0].field, value);
  if (validationError) throw new InputError(`${matches[0].name} ${validationError}.`);
  return matches[0];
}

/** An override with no `objectName` applies to every object that has the component. */
function matchesScope(
  scope: Omit<TuningOverride, 'value'>,
  component: string,
  field: string,
  objectName?: string,
): boolean {
  return scope.component === component && scope.field === field && (scope.objectName ?? objectName) === objectName;
}

/** Whether setting `source` changes `target` too, as `Platformer.gravity` does `player.gravity`. */
export function tunableAffects(source: Tunable, target: Tunable): boolean {
  const scope = { component: source.definition.name, field: source.fieldName, objectName: source.objectName };
  return matchesScope(scope, target.definition.name, target.fieldName, target.objectName);
}

/** The value that `set` lines have assigned to a field of the objects named `objectName`, if any. */
export function findTunedValue(
  world: World,
  { definition, fieldName, objectName }: Pick<Tunable, 'definition' | 'fieldName' | 'objectName'>,
): number | undefined {
  return world.shared.tuning.findLast((entry) => matchesScope(entry, definition.name, fieldName, objectName))?.value;
}

export function setTuningOverride(world: World, { definition, fieldName, objectName }: Tunable, value: number): void {
  const override: TuningOverride = { component: definition.name, field: fieldName, objectName, value };
  const others = world.shared.tuning.filter(
    (other) => other.objectName !== objectName || !matchesScope(other, definition.name, fieldName, objectName),
  );
  world.updateSharedState({ tuning: [...others, override] });
  for (const view of world.objectTable.getStore(definition).rows) applyOverride(view, override);
}

export function applyTuning(view: View): void {
  const { tuning } = view._store.objects.world.shared;
  for (let index = 0; index < tuning.length; index++) applyOverride(view, tuning[index]);
}

function applyOverride(view: View, override: TuningOverride): void {
  if (matchesScope(override, view._store.definition.name, override.field, view.object.name))
    getFields(view)[override.field] = override.value;
}
