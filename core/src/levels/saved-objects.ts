import { GameError, validateFieldValue } from '../state/index.ts';
import type { Definition, Prefab, RandomState, World } from '../world/index.ts';
import type { SavedEntry, SavedObject, SavedPrefab } from './saved-level-format.ts';
import { type ListedPrefab, listStartHooks, matchPrefabs } from './saved-prefabs.ts';
import type { SaveMapping } from './saved-tiles.ts';
import type { FieldOverrides, StoredObject, StoredValue } from './stored-object.ts';

/** Translates one reference. In a save, n > 0 is object n of the same list, and n < 0 is an object that stays loaded. */
type ReferenceMap = (reference: number) => number;

/** Imported objects have ids below those of all live objects, which are 32-bit integers. */
const IMPORTED_ID_BASE = -0x8000_0000;

export const getImportedId = (index: number): number => IMPORTED_ID_BASE - 1 - index;

function mapReferences(value: unknown, mapReference: ReferenceMap): number | number[] {
  return Array.isArray(value) ? value.map(mapReference) : mapReference(value as number);
}

/** `externalIds` are the ids of the objects that stay loaded: the followed one, then the persistent ones. */
export function exportObjects(
  world: World,
  objects: readonly StoredObject[],
  prefabs: readonly ListedPrefab[],
  externalIds: readonly number[],
): SavedObject[] {
  const { definitions } = world.objectTable.registry;
  const localReferences = new Map(objects.map(([, id], index) => [id, index + 1]));
  const mapReference: ReferenceMap = (id) => (id && (localReferences.get(id) ?? -1 - externalIds.indexOf(id))) || 0;
  return objects.map(([key, , x, y, angle, { $random, ...overrides }, ...pendingStarts]) => {
    const prefabIndex = prefabs.findIndex((listed) => listed.key === key);
    if (prefabIndex < 0) {
      throw new GameError(
        `world.save: the prefab "${key.split('/')[0]}" of the object at x=${x}, y=${y} is unlisted. Add it to prefabs in defineGame.`,
      );
    }
    const entries = pendingStarts.map((name): SavedEntry => [name, 'pending']);
    if ($random) entries.push(['$random', [$random.key, $random.drawCount, $random.spawnCount]]);
    for (const [name, values] of Object.entries(overrides)) {
      const definition = definitions.find((candidate) => candidate.name === name)!;
      if (!values) entries.push([name, 'removed']);
      else if (!hasPart(prefabs[prefabIndex].prefab, definition)) entries.push([name, 'added']);
      for (const [fieldName, value] of Object.entries(values ?? {})) {
        const { field } = definition.layout.columns.get(fieldName)!;
        const path = `${name}.${fieldName}`;
        const isReference = (field.item ?? field).kind === 'ref';
        entries.push(isReference ? [path, mapReferences(value, mapReference), 'ref'] : [path, value]);
      }
    }
    return [prefabIndex, x, y, angle, entries];
  });
}

function hasPart({ parts }: Prefab, definition: Definition): boolean {
  return parts.some((part) => part.definition === definition);
}

/** Converts a save's objects to stored objects of the current game, and reports what no longer fits. */
export class ObjectImporter {
  /** By index in the save's prefab table. */
  readonly prefabs: readonly (ListedPrefab | undefined)[];
  readonly #world: World;
  readonly #savedPrefabs: readonly SavedPrefab[];
  readonly #mapping: SaveMapping;

  constructor(world: World, saved: readonly SavedPrefab[], listed: readonly ListedPrefab[], mapping: SaveMapping) {
    this.prefabs = matchPrefabs(saved, listed, mapping.renames);
    this.#world = world;
    this.#savedPrefabs = saved;
    this.#mapping = mapping;
  }

  /** The components of `prefab` whose start hooks it did not have in the saved game, so they have never run. */
  listNewStartHooks(
    prefab: Prefab,
    savedIndex = this.prefabs.findIndex((match) => match?.prefab === prefab),
  ): string[] {
    const savedNames = (this.#savedPrefabs[savedIndex]?.[3] ?? []).map((name) => this.#findDefinition(name)?.name);
    return listStartHooks(prefab).filter((name) => !savedNames.includes(name));
  }

  /** `externalIds` are the new ids of the objects that stay loaded, in the order of `exportObjects`. */
  importObjects(objects: readonly SavedObject[], externalIds: readonly number[]): StoredObject[] {
    const mapReference: ReferenceMap = (reference) =>
      reference > 0 ? getImportedId(reference - 1) : (externalIds[-1 - reference] ?? 0);
    return objects.flatMap(([savedIndex, x, y, angle, entries], index): StoredObject[] => {
      const listed = this.prefabs[savedIndex];
      if (!listed) {
        this.#mapping.reportDropped(`The objects of "${this.#savedPrefabs[savedIndex][0]}": no prefab matches.`);
        return [];
      }
      const overrides: FieldOverrides = {};
      const pendingStarts = this.listNewStartHooks(listed.prefab, savedIndex);
      for (const entry of entries) {
        const [name, value] = entry;
        if (name === '$random') {
          const [key, drawCount, spawnCount] = value as number[];
          overrides.$random = { key, drawCount, spawnCount } satisfies RandomState;
        } else if (name.includes('.')) this.#importField(listed.prefab, overrides, entry, mapReference);
        else if (name !== '$persistent') this.#importComponent(overrides, pendingStarts, entry);
      }
      return [[listed.key, getImportedId(index), x, y, angle, overrides, ...pendingStarts]];
    });
  }

  /** Also finds a component that the game adds during play and does not list. */
  #findDefinition(savedName: string): Definition | undefined {
    const { registry } = this.#world.objectTable;
    const names = [savedName, this.#mapping.renames.get(savedName) ?? savedName];
    const findIn = (definitions: readonly Definition[] = [], name: string): Definition | undefined =>
      definitions.find((definition) => definition.name === name && !definition.isSingleton);
    const listed = findIn(registry.definitions, names[0]) ?? findIn(registry.definitions, names[1]);
    if (listed || registry.definitions.some(({ name }) => name === names[1])) return listed;
    return findIn(registry.resolveUnlisted({ definitionIds: [names[1]], prefabNames: [] })?.definitions, names[1]);
  }

  #importComponent(overrides: FieldOverrides, pendingStarts: string[], [name, state]: SavedEntry): void {
    const definition = this.#findDefinition(name);
    if (!definition) {
      if (state === 'added') this.#mapping.reportDropped(`The component ${name}: the game no longer has it.`);
    } else if (state === 'pending') pendingStarts.push(definition.name);
    else if (state === 'removed') overrides[definition.name] = null;
    else {
      // `restoreObjects` visits only the stores that the world has.
      this.#world.objectTable.getStore(definition);
      overrides[definition.name] = {};
    }
  }

  #importField(prefab: Prefab, overrides: FieldOverrides, entry: SavedEntry, mapReference: ReferenceMap): void {
    const [savedPath, value, tag] = entry;
    const { renames, reportDropped } = this.#mapping;
    for (const path of [savedPath, renames.get(savedPath) ?? savedPath]) {
      const [componentName, fieldName] = path.split('.');
      const definition = this.#findDefinition(componentName);
      const field = definition?.layout.columns.get(fieldName)?.field;
      if (!definition || !field || definition.options.cosmetic) continue;
      const values = Object.hasOwn(overrides, definition.name) ? overrides[definition.name] : undefined;
      if (values === null || (!values && !hasPart(prefab, definition))) continue;
      const isReference = (field.item ?? field).kind === 'ref';
      // A reference is validated as an empty one, which checks whether it is a list and its length.
      const comparable = !tag ? value : Array.isArray(value) ? value.map(() => undefined) : undefined;
      const error = isReference === (tag === 'ref') ? validateFieldValue(field, comparable) : 'has another type';
      if (error) return reportDropped(`A value of ${savedPath}: it ${error}.`);
      (overrides[definition.name] ??= {})[fieldName] = tag
        ? mapReferences(value, mapReference)
        : (value as StoredValue);
      return;
    }
    reportDropped(`The field ${savedPath}: its object no longer has it.`);
  }
}
