import { type Field, float, InputError, int, formatSuggestion } from '../state/index.ts';
import type { Registry } from './registry.ts';
import type { Definition } from './component.ts';
import { getSerialisableValue, type StateValue, getTileName, TRANSFORM_FIELDS, WORLD_FIELDS } from './describe.ts';
import type { GameObject } from './game-object.ts';
import { compareSuggestionOrder, listFieldNames } from './unknown-property.ts';
import type { View } from './view.ts';
import type { World } from './world.ts';

/** Reads one field of a world. It returns null while the object or its component does not exist. */
export type Probe = (world: World) => StateValue;

/** A probe's reader, and the types that it can return. */
export interface ResolvedProbe {
  readonly read: Probe;
  /** The declarations of the fields that it may read: several if its name omits the component, and none for text. */
  readonly fields: readonly Field[];
  /** Whether it belongs to an object, which may not exist. */
  readonly isObjectField: boolean;
}

const COUNT_FIELD = int(0, { min: 0 });
const NUMERIC_WORLD_FIELDS: Readonly<Record<string, Field>> = {
  steps: COUNT_FIELD,
  spawned: COUNT_FIELD,
  timeScale: float(),
};

function createWorldProbe(read: Probe, field?: Field): ResolvedProbe {
  return { read, fields: field ? [field] : [], isObjectField: false };
}

/**
 * Compiles `name.field` or `name.Component.field` to a reader. The name is a singleton, a named prefab or a label such
 * as `Coin@12`. It is checked against the game here, so a misspelling is an error before any tick runs.
 */
export function compileProbe(registry: Registry, text: string): Probe {
  return resolveProbe(registry, text).read;
}

export function resolveProbe(registry: Registry, text: string): ResolvedProbe {
  const [owner, ...path] = text.split('.');
  if (path.length > 1 && path.at(-1) === 'length' && !registry.definitions.some(({ name }) => name === path.at(-2))) {
    const name = text.slice(0, -'.length'.length);
    const { read, fields, isObjectField } = resolveProbe(registry, name);
    if (!fields.some(({ item }) => item)) throw new InputError(`${name} is not a list, so it has no length.`);
    return {
      read: (world) => (read(world) as StateValue[] | null)?.length ?? null,
      fields: [COUNT_FIELD],
      isObjectField,
    };
  }
  if (path.length < 1 || path.length > 2)
    throw new InputError(`"${text}" is not a probe. Write name.field, such as player.x.`);
  if (owner === 'world') return resolveWorldProbe(registry, path.join('.'));
  const gameplay = registry.definitions.filter(({ options }) => !options.cosmetic);

  const singleton = gameplay.find(({ name, isSingleton }) => isSingleton && name === owner);
  if (singleton) return resolveFieldProbe(text, [singleton], [], path, (world) => world.objectTable.getHandle(0));

  const components = gameplay.filter(({ isSingleton }) => !isSingleton);
  const id = /@(\d+)$/.exec(owner)?.[1];
  if (id) return resolveFieldProbe(text, [], components, path, createIdLookup(Number(id)));

  const prefabs = registry.prefabs.filter(({ name }) => name === owner);
  if (prefabs.length === 0) {
    const singletons = gameplay.filter(({ isSingleton }) => isSingleton);
    const names = [...singletons, ...registry.prefabs].flatMap(({ name }) => name ?? []);
    throw new InputError(`The game has no object or singleton named "${owner}". ${formatSuggestion(owner, names)}`);
  }
  const prefabDefinitions = new Set(prefabs.flatMap(({ parts }) => parts.map(({ definition }) => definition)));
  const own = components.filter((definition) => prefabDefinitions.has(definition));
  return resolveFieldProbe(text, own, components, path, (world) => world.find(owner));
}

/** An object keeps its row for life, so the look-up scans only if the row of its last result has another `id`. */
function createIdLookup(id: number): (world: World) => GameObject | undefined {
  const hasId = (object: GameObject): boolean => object.id === id;
  let rowOffset = 0;
  return ({ objectTable }) => {
    const object = objectTable.resolve(rowOffset, id) ?? objectTable.findNextObject(undefined, hasId);
    rowOffset = object?.rowOffset ?? 0;
    return object;
  };
}

function resolveWorldProbe({ definitions, prefabs }: Registry, field: string): ResolvedProbe {
  if (Object.hasOwn(WORLD_FIELDS, field)) return createWorldProbe(WORLD_FIELDS[field], NUMERIC_WORLD_FIELDS[field]);
  if (field === 'fault') return createWorldProbe((world) => world.probeReaders.findViolation());
  const cell = /^tile\((\d+,\d+)\)$/.exec(field)?.[1];
  if (cell) return createWorldProbe((world) => getTileName(world, cell));
  const countedName = /^count\((.+)\)$/.exec(field)?.[1];
  if (!countedName) {
    const knownNames = [...Object.keys(WORLD_FIELDS), 'fault', 'tile(COLUMN,ROW)', 'count(NAME)'];
    throw new InputError(`world has no field "${field}". ${formatSuggestion(field, knownNames)}`);
  }
  const components = definitions.filter(({ options, isSingleton }) => !options.cosmetic && !isSingleton);
  const definition = components.find(({ name }) => name === countedName);
  if (definition) return createWorldProbe((world) => world.count({ definition }), COUNT_FIELD);
  const names = [...components.toSorted(compareSuggestionOrder), ...prefabs].flatMap(({ name }) => name ?? []);
  if (names.includes(countedName))
    return createWorldProbe((world) => world.objectTable.nameIndex.countObjects(countedName), COUNT_FIELD);
  throw new InputError(
    `The game has no component or prefab named "${countedName}". ${formatSuggestion(countedName, names)}`,
  );
}

/** `own` are the components that the object starts with, and `others` those that it might gain. */
function resolveFieldProbe(
  text: string,
  own: readonly Definition[],
  others: readonly Definition[],
  path: readonly string[],
  findObject: (world: World) => GameObject | undefined,
): ResolvedProbe {
  const [lastPart, component] = path.toReversed();
  const [, field = lastPart, ...cell] = /^(.+)\((\d+),(\d+)\)$/.exec(lastPart) ?? [];
  const [column, row] = cell.map(Number);
  const readField = (view: View): StateValue => {
    const target = view._store.definition.layout.columns.get(field)!;
    const grid = target.field.codec?.grid;
    if (!grid) return getSerialisableValue(view, target);
    return grid.hasCell(column, row)
      ? grid.readCell(view._store.ints, view._intOffset + target.offset, column, row)
      : null;
  };
  const transform = TRANSFORM_FIELDS.find((name) => name === lastPart);
  const isObjectField = !own[0]?.isSingleton;
  if (transform && !component && isObjectField) {
    const read: Probe = (world) => {
      const object = findObject(world);
      return object ? object[transform] || 0 : null;
    };
    return { read, fields: [float()], isObjectField };
  }
  const hasField = (definition: Definition): boolean =>
    (!component || definition.name === component) && listFieldNames(definition).includes(field);
  const candidates = own.some(hasField) ? own.filter(hasField) : others.filter(hasField);
  const required = candidates.filter(({ layout }) => !layout.columns.get(field)!.field.optional);
  const matches = required.length > 0 ? required : candidates;
  const owner = text.split('.')[0];
  if (matches.length === 0) {
    const suggested = (own.length > 0 ? own : others).toSorted(compareSuggestionOrder);
    const knownNames = suggested.flatMap((definition) =>
      listFieldNames(definition).map((name) => (component ? `${definition.name}.${name}` : name)),
    );
    if (isObjectField) knownNames.push(...TRANSFORM_FIELDS);
    throw new InputError(`${owner} has no field "${path.join('.')}". ${formatSuggestion(path.join('.'), knownNames)}`);
  }
  if (matches.length > 1 && own.some(hasField)) {
    throw new InputError(`${text} could be ${matches.map(({ name }) => `${owner}.${name}.${field}`).join(' or ')}.`);
  }
  const read: Probe = (world) => {
    const object = findObject(world);
    if (!object) return null;
    for (let index = 0; index < matches.length; index++) {
      const view = world.objectTable.getStore(matches[index]).getView(object.rowOffset);
      if (view) return readField(view);
    }
    // The object may have swapped the prefab's component for another that has the same field.
    for (const store of isObjectField ? world.objectTable.stores : []) {
      const view = store.getView(object.rowOffset);
      if (view && !store.definition.options.cosmetic && hasField(store.definition)) return readField(view);
    }
    return null;
  };
  const getField = ({ layout }: Definition): Field => layout.columns.get(field)!.field;
  const grid = getField(matches[0]).codec?.grid;
  if (grid ? !grid.hasCell(column, row) : cell.length > 0) {
    const hint = grid ? `Name a cell inside the grid, such as ${field}(0,0).` : `${field} is not a grid.`;
    throw new InputError(`"${text}" is not a probe. ${hint}`);
  }
  if (grid) return { read, fields: [grid.item], isObjectField };
  // A condition may expect a replacement's values, but a field of another kind only shares the name by chance.
  const replacements = others.filter(
    (definition) => hasField(definition) && getField(definition).kind === getField(matches[0]).kind,
  );
  return { read, fields: [...new Set([...matches, ...replacements])].map(getField), isObjectField };
}
