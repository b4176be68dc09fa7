import { GameError, type HashKey, hashKey } from '../state/index.ts';
import type { ComponentType, Definition, Part } from './component.ts';
import { ConstantTable } from './constant-table.ts';
import { captureDefinitions, getPortableId } from './definition-registry.ts';
import { validatePart, type Prefab } from './prefab.ts';

/** The prefab index of an object whose unnamed prefab the game did not declare. */
const UNDECLARED = 0;
/** The prefab index of the root object, which holds the singletons. */
export const ROOT_PREFAB = 1;

/** The definitions and prefabs that a run has used and its game does not list, in serialisable form. */
export interface Unlisted {
  readonly definitionIds: readonly string[];
  readonly prefabNames: readonly string[];
}

/** The data that a game's base registry shares with its extensions. */
interface Listed {
  readonly definitions: readonly Definition[];
  readonly prefabs: readonly Prefab[];
  readonly constantTable: ConstantTable;
  readonly findDefinition: (portableId: string) => Definition | undefined;
  /** The unlisted definitions that runs in this process have used, by portable id. */
  readonly usedDefinitions: Map<string, Definition>;
  readonly registriesByKey: Map<string, Registry>;
  readonly registriesByUnlisted: WeakMap<Unlisted, Registry>;
}

/**
 * The indexed definitions and prefabs of a world. The base registry depends only on the game's options. A world that
 * uses an unlisted definition or prefab switches to an extension of it, and a restore switches to the snapshot's.
 */
export class Registry {
  /** In run order: by `order`, then as listed, and then the unlisted by name. */
  readonly definitions: readonly Definition[];
  readonly prefabs: readonly Prefab[];
  readonly nameKeys: readonly (HashKey | undefined)[];
  readonly constantTable: ConstantTable;
  /** The values of `asset` fields, by index. */
  readonly constants: readonly (object | undefined)[];
  readonly unlisted: Unlisted;
  readonly #listed: Listed;
  readonly #unlistedDefinitions: readonly Definition[];
  readonly #prefabIndexes: ReadonlyMap<Prefab, number>;

  private constructor(listed: Listed, definitions: readonly Definition[], prefabNames: readonly string[]) {
    this.#listed = listed;
    this.#unlistedDefinitions = definitions;
    this.definitions = [...listed.definitions, ...definitions].sort(
      (a, b) => (a.options.order ?? 0) - (b.options.order ?? 0),
    );
    // An unlisted prefab is identified by its name alone, so a hook can create one on each call.
    this.prefabs = [...listed.prefabs, ...prefabNames.map((name) => ({ name, parts: [] }))];
    this.#prefabIndexes = new Map(this.prefabs.map((prefab, index) => [prefab, index]));
    this.nameKeys = this.prefabs.map(({ name }) => (name === undefined ? undefined : hashKey(name)));
    this.constantTable = listed.constantTable;
    this.constants = listed.constantTable.values;
    this.unlisted = { definitionIds: definitions.map(getPortableId), prefabNames };
    const names = new Set<string>();
    for (const [index, definition] of definitions.entries())
      listed.usedDefinitions.set(this.unlisted.definitionIds[index], definition);
    for (const { name } of this.definitions) {
      if (names.has(name)) throw new GameError(`Two different components or singletons are named ${name}.`);
      names.add(name);
    }
    listed.registriesByUnlisted.set(this.unlisted, this);
  }

  /** Creates a game's base registry. */
  static create(
    components: readonly ComponentType[],
    singletons: readonly (ComponentType | Part)[],
    prefabs: readonly Prefab[],
  ): Registry {
    // A singleton listed twice keeps its last values, so that a game can set those of a built-in one.
    const parts = new Map(
      singletons.map((entry) => [
        entry.definition,
        'values' in entry ? entry : { definition: entry.definition, values: {} },
      ]),
    );
    for (const part of parts.values()) {
      const { name, isSingleton } = part.definition;
      validatePart('singletons', part);
      if (!isSingleton) throw new GameError(`${name} is listed under singletons, but is not one.`);
      if (prefabs.some((prefab) => prefab.name === name))
        throw new GameError(`A prefab and a singleton are both named ${name}.`);
    }
    for (const { definition } of components) {
      if (definition.isSingleton && !parts.has(definition))
        throw new GameError(`List ${definition.name} under singletons, not components.`);
    }
    // A set's iteration also visits what is added during it.
    const withDependants = new Set(prefabs);
    for (const { parts: ownParts } of withDependants)
      for (const dependant of ownParts.flatMap(({ dependants }) => dependants?.prefabs ?? []))
        withDependants.add(dependant);
    const allPrefabs: Prefab[] = [
      { name: undefined, parts: [] },
      { name: undefined, parts: [...parts.values()] },
      ...withDependants,
    ];
    const allParts = allPrefabs.flatMap((prefab) => prefab.parts);
    const entries = [...components, ...allParts, ...allParts.flatMap(({ dependants }) => dependants?.components ?? [])];
    const listed: Listed = {
      definitions: [...new Set(entries.map(({ definition }) => definition))],
      prefabs: allPrefabs,
      constantTable: new ConstantTable(),
      findDefinition: captureDefinitions(),
      usedDefinitions: new Map(),
      registriesByKey: new Map(),
      registriesByUnlisted: new WeakMap(),
    };
    return Registry.#getExtension(listed, [], []);
  }

  static #getExtension(listed: Listed, definitions: readonly Definition[], prefabNames: readonly string[]): Registry {
    const key = `${definitions.map(({ id }) => id)} ${prefabNames}`;
    let registry = listed.registriesByKey.get(key);
    if (!registry) listed.registriesByKey.set(key, (registry = new Registry(listed, definitions, prefabNames)));
    return registry;
  }

  /** This registry extended by one definition. */
  withDefinition(definition: Definition): Registry {
    const definitions = [...this.#unlistedDefinitions, definition].sort((a, b) => (a.name < b.name ? -1 : 1));
    return Registry.#getExtension(this.#listed, definitions, this.unlisted.prefabNames);
  }

  /** This registry extended by one prefab name. Existing prefabs keep their indexes. */
  withPrefabName(name: string): Registry {
    return Registry.#getExtension(this.#listed, this.#unlistedDefinitions, [...this.unlisted.prefabNames, name]);
  }

  /** This game's registry for a snapshot's `unlisted`, or undefined if that names an unknown definition. */
  resolveUnlisted(unlisted: Unlisted): Registry | undefined {
    const listed = this.#listed;
    const cached = listed.registriesByUnlisted.get(unlisted);
    if (cached) return cached;
    const definitions = unlisted.definitionIds.flatMap(
      (id) => listed.usedDefinitions.get(id) ?? listed.findDefinition(id) ?? [],
    );
    if (definitions.length < unlisted.definitionIds.length) return undefined;
    return Registry.#getExtension(listed, definitions, unlisted.prefabNames);
  }

  /** Undefined for a named prefab that needs `withPrefabName`. */
  getPrefabIndex(prefab: Prefab): number | undefined {
    const index = this.#prefabIndexes.get(prefab);
    if (index !== undefined || prefab.name === undefined) return index ?? UNDECLARED;
    const nameIndex = this.unlisted.prefabNames.indexOf(prefab.name);
    return nameIndex < 0 ? undefined : this.#listed.prefabs.length + nameIndex;
  }
}
