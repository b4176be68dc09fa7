import { type ActionSet, Input } from '../input/index.ts';
import { Random } from '../math/index.ts';
import {
  EMPTY_MAP,
  GameError,
  isDeferred,
  rejectArgument,
  rejectDeferred,
  rejectUnknownProperties,
  type PersistentMap,
  formatSuggestion,
  type SyncResult,
  Table,
} from '../state/index.ts';
import type { Registry } from './registry.ts';
import type { ComponentType, Part } from './component.ts';
import type { StateValue } from './describe.ts';
import { EventQueue, type GameEvent } from './events.ts';
import { GameObject, rejectComponent } from './game-object.ts';
import { formatLevelName, parseLevelName } from './level-name.ts';
import { COSMETIC, GAMEPLAY, READ_ONLY } from './phase-guard.ts';
import { ObjectTable } from './object-table.ts';
import type { Prefab } from './prefab.ts';
import { type Resource, type ResourceType, resourceTypes } from './resource.ts';
import { Spawner } from './spawner.ts';
import { type ComponentStore, RESUMING } from './component-store.ts';
import { Time } from './time.ts';
import type { TuningOverride } from './tuning.ts';
import { DECLARE_FIELD, suggestField } from './unknown-property.ts';
import { getUnlistedSingleton } from './unlisted-singleton.ts';

/** The state that snapshots share and do not copy. It is serialisable and immutable. */
export interface SharedState {
  readonly seed: number;
  readonly level: string;
  readonly nextLevel?: string;
  /** The start position in the next level of the persistent object with this `id`. */
  readonly arrival?: { readonly id: number; readonly x: number; readonly y: number };
  /** The level of the `Traveller`'s resume point. */
  readonly resumeLevel?: string;
  readonly tuning: readonly TuningOverride[];
  /** The fields of the initial save that no listed singleton declares. They initialise unlisted saved singletons. */
  readonly unlistedSaveFields: Readonly<Record<string, StateValue>>;
  /** By cell, the tiles that differ from the level's. */
  readonly tiles: PersistentMap;
  /** By chunk, how an inactive one differs from its blueprint, and its cosmetic state. */
  readonly chunks: PersistentMap;
  readonly chunkCosmetics: PersistentMap;
  /** The active chunks, as x, y, x, y and so on. */
  readonly activeChunks: readonly number[];
}

interface Arrival {
  readonly x: number;
  readonly y: number;
  readonly traveller?: GameObject;
}

/** The arguments of a generated level, with or without an arrival. */
type Destination = Arrival | (Partial<Arrival> & { readonly args: readonly number[] });

/** The `world.` probes whose values come from upper layers. */
interface ProbeReaders {
  findViolation(): string | null;
  getTileName(column: number, row: number): string;
}

export interface WorldSetup {
  readonly registry: Registry;
  readonly actions: ActionSet;
  readonly levelNames: readonly string[];
  readonly seed: number;
  readonly cosmetics: boolean;
  readonly probeReaders: ProbeReaders;
}

export const LEVEL_STATE = {
  tiles: EMPTY_MAP,
  chunks: EMPTY_MAP,
  chunkCosmetics: EMPTY_MAP,
  activeChunks: [],
} as const;

// Integer columns of the single row of `counters`.
export const LAST_ID = 0;
const LAST_COSMETIC_ID = 1;
export const GAMEPLAY_RANDOM = 2;
const COSMETIC_RANDOM = 6;

/** One run of a game, as passed to its hooks. */
export class World {
  readonly input: Input;
  readonly time: Time;
  /** @internal Whether cosmetic code runs. */
  readonly cosmetics: boolean;
  /** @internal */
  readonly objectTable: ObjectTable;
  /** @internal */
  readonly counters = new Table(5);
  /** @internal The tables that a snapshot copies besides the stores. */
  readonly tables: readonly Table[];
  /** @internal Sorted by name. */
  readonly resources: readonly Resource[];
  /** @internal */
  readonly probeReaders: ProbeReaders;
  /** @internal */
  shared: SharedState;
  /** @internal */
  readonly eventQueue = new EventQueue();
  /** @internal */
  readonly cosmeticRandom: Random;
  /** @internal */
  readonly spawner: Spawner;
  readonly #random: Random;
  readonly #resourcesByIndex: readonly Resource[];
  readonly #levelNames: readonly string[];

  /** @internal */
  constructor({ registry, actions, levelNames, seed, cosmetics, probeReaders }: WorldSetup) {
    this.cosmetics = cosmetics;
    this.shared = { seed, level: '', tuning: [], unlistedSaveFields: {}, ...LEVEL_STATE };
    this.input = new Input(actions);
    this.objectTable = new ObjectTable(this, registry);
    this.spawner = new Spawner(this.objectTable);
    this.time = new Time(this.objectTable.phaseGuard);
    this.#levelNames = levelNames;
    this.counters.append();
    this.#random = new Random(this.counters.ints, GAMEPLAY_RANDOM);
    this.#random.seed(seed, 0);
    this.cosmeticRandom = new Random(this.counters.ints, COSMETIC_RANDOM);
    this.cosmeticRandom.seed(seed, 1);
    this.probeReaders = probeReaders;
    this.#resourcesByIndex = resourceTypes.map((type) => type.create(this));
    // Module order may differ between two processes that exchange snapshots.
    this.resources = resourceTypes.toSorted((a, b) => (a.name < b.name ? -1 : 1)).map((type) => this.getResource(type));
    const resourceTables = this.resources.flatMap(({ tables }) => tables);
    this.tables = [this.counters, this.time.table, this.input.table, this.objectTable, ...resourceTables];
    Object.freeze(this.#random);
    Object.freeze(this.cosmeticRandom);
  }

  static {
    rejectUnknownProperties(this, ({ objectTable, tick }, property) => {
      const knownNames = ['input', 'time', 'random', 'tick', 'seed', 'level'];
      const hint = suggestField(objectTable.getHandle(0), property, knownNames);
      return `At tick ${tick}, world has no property "${property}". ${hint}`;
    });
    rejectUnknownProperties(Random, (_random, property) => `Random has no property "${property}". ${DECLARE_FIELD}`);
  }

  /** The number of the tick that is running, or of the last one that ran. Tick 0 is the state before any input. */
  get tick(): number {
    return this.time.tick;
  }

  /** The seed from the log. */
  get seed(): number {
    return this.shared.seed;
  }

  /** The name of the current level. */
  get level(): string {
    return this.shared.level;
  }

  /** The arguments that the current level was generated with. They are also in its name, as in `dungeon(2)`. */
  get levelArgs(): number[] {
    return parseLevelName(this.level)[1];
  }

  /** Seeded random numbers. Cosmetic hooks use a separate stream, so they cannot advance the gameplay stream. */
  get random(): Random {
    const { phaseGuard } = this.objectTable;
    if (phaseGuard.phase === READ_ONLY) throw phaseGuard.createPhaseError('draw random numbers');
    return phaseGuard.phase === COSMETIC ? this.cosmeticRandom : this.#random;
  }

  /** @internal */
  getResource<Value extends Resource>({ index }: ResourceType<Value>): Value {
    return this.#resourcesByIndex[index] as Value;
  }

  /** A singleton's fields. */
  get<View>(singleton: ComponentType<View>): View {
    const definition = singleton?.definition ?? rejectArgument('world.get', 'singleton', 'a singleton', singleton);
    if (!definition.isSingleton)
      throw new GameError(`${definition.name} is not a singleton. Use object.get or world.each.`);
    const objects = this.objectTable;
    return (objects.findStore(definition) ?? getUnlistedSingleton(objects, definition)).rows[0] as View;
  }

  /** The oldest living object whose prefab is named `name`. */
  find(name: string): GameObject | undefined {
    if (typeof name !== 'string') rejectArgument('world.find', 'name', "a prefab's name", name);
    const rowOffset = this.objectTable.nameIndex.findOldest(name);
    return rowOffset === 0 ? undefined : this.objectTable.getHandle(rowOffset);
  }

  /** Visits each living object that has a component, oldest first, and then any that gained it during this tick. */
  each<View>(component: ComponentType<View>, visit: (self: View) => SyncResult): void {
    const store = this.objectTable.findStore(component?.definition ?? rejectComponent('world.each', component));
    if (typeof visit !== 'function') rejectArgument('world.each', 'visit', 'a function', visit);
    for (let row = 0, count = store?.rows.length ?? 0; row < count; row++) {
      if (!this.#isVisible(store!, row)) continue;
      const result = visit(store!.rows[row] as View);
      if (result !== undefined && isDeferred(result)) rejectDeferred('The callback of world.each');
    }
  }

  /** The views that `each` visits, in a new array. It allocates, so avoid it in per-tick code. */
  all<View>(component: ComponentType<View>): View[] {
    if (!component?.definition) rejectComponent('world.all', component);
    const views: View[] = [];
    this.each(component, (self) => views.push(self));
    return views;
  }

  /** How many living objects have a component. */
  count(component: ComponentType): number {
    const store = this.objectTable.findStore(component?.definition ?? rejectComponent('world.count', component));
    if (!store) return 0;
    return store.liveCount - (this.#hidesCosmeticObjects(store) ? store.countCosmeticObjects() : 0);
  }

  /** Gameplay cannot see cosmetic objects, since they depend on whether the world is shown. */
  #hidesCosmeticObjects(store: ComponentStore): boolean {
    return store.definition.options.cosmetic === true && this.objectTable.phaseGuard.phase === GAMEPLAY;
  }

  #isVisible(store: ComponentStore, row: number): boolean {
    if (store.getRowStatus(row) > RESUMING) return false;
    return !this.#hidesCosmeticObjects(store) || !this.objectTable.isCosmetic(store.rows[row].object.rowOffset);
  }

  /** Creates an object, which is accessible immediately and starts on the next tick. `parts` are added to it. */
  spawn(prefab: Prefab, x = 0, y = 0, ...parts: Part[]): GameObject {
    const object = this.spawnAlone(prefab, x, y);
    for (let index = 0; index < parts.length; index++) object.add(parts[index]);
    this.spawnDependants(object, prefab, false);
    return object;
  }

  /** @internal */
  spawnDependants(object: GameObject, { parts }: Prefab, isRestored: boolean): void {
    for (let index = 0; index < parts.length; index++) parts[index].dependants?.spawn(object, isRestored);
  }

  /** @internal Spawns an object without its children. */
  spawnAlone(prefab: Prefab, x: number, y: number): GameObject {
    const { phaseGuard, randoms } = this.objectTable;
    const { ints } = this.counters;
    const isCosmetic = prefab?.cosmetic === true;
    if (!isCosmetic || phaseGuard.phase !== COSMETIC) phaseGuard.assertGameplayPhase('spawn an object');
    const id = isCosmetic ? --ints[LAST_COSMETIC_ID] : ++ints[LAST_ID];
    const object = this.spawner.spawn(prefab, id, x, y, ints[LAST_ID]);
    // No hook would ever destroy it here. Placed ones stay, for a world with cosmetics that restores a snapshot.
    if (isCosmetic && !this.cosmetics && !randoms.isPlacing) this.objectTable.headlessObjects.push(object.rowOffset);
    return object;
  }

  /**
   * At the end of this tick, destroys every object that is not persistent and starts the named level. `arrival` puts the
   * centre of a persistent object, by default the one named `player`, at a position in that level. `args` are a
   * generated level's.
   */
  goTo(level: string, destination?: Destination): void {
    this.objectTable.phaseGuard.assertGameplayPhase('change the level');
    if (typeof level !== 'string') rejectArgument('world.goTo', 'level', "a level's name", level);
    if (Array.isArray(destination))
      rejectArgument('world.goTo', 'destination', 'an object, such as { args: [2] }', destination);
    const [sourceName, nameArgs] = parseLevelName(level);
    const { args = nameArgs, x, y, traveller: named } = (destination ?? {}) as Partial<Arrival> & { args?: number[] };
    if (!Array.isArray(args) || !args.every((value) => Number.isInteger(value) && Math.abs(value) < 1e15))
      rejectArgument('world.goTo', 'args', 'an array of integers of up to 15 digits', String(args));
    const hasOnlyArgs = args !== nameArgs && (x ?? y ?? named) === undefined;
    const arrival = hasOnlyArgs ? undefined : (destination as Arrival | undefined);
    if (arrival) validateArrival(arrival);
    if (!this.#levelNames.includes(sourceName)) {
      throw new GameError(`The game has no level "${level}". ${formatSuggestion(level, this.#levelNames)}`);
    }
    const traveller = arrival && (arrival.traveller ?? this.find('player'));
    if (arrival && !traveller?.persistent) {
      const cause = traveller
        ? `${traveller.label} is not persistent. Add Persistent() to it`
        : 'no object is named player';
      throw new GameError(`At tick ${this.tick}, goTo("${level}") has an arrival position, but ${cause}.`);
    }
    this.updateSharedState({
      nextLevel: formatLevelName(sourceName, args),
      arrival: traveller && { id: traveller.id, x: arrival.x, y: arrival.y },
    });
  }

  /** Emits an event to the host, which can then play a sound or open a menu. */
  emit(name: string, source?: GameObject, value?: GameEvent['value']): void {
    const { phaseGuard } = this.objectTable;
    if (phaseGuard.phase === READ_ONLY) throw phaseGuard.createPhaseError('emit an event');
    if (typeof name !== 'string') rejectArgument('world.emit', 'name', 'a string', name);
    if (source && !(source instanceof GameObject)) rejectArgument('world.emit', 'source', 'a game object', source);
    this.eventQueue.push(name, this.tick, source, value);
  }

  /** @internal */
  updateSharedState(change: Partial<SharedState>): void {
    this.shared = { ...this.shared, ...change };
  }
}

/** Other keys are allowed, since a game object or a placement serves as a position. */
function validateArrival({ x, y, traveller }: Arrival): void {
  if (!Number.isFinite(x)) rejectArgument('world.goTo', 'arrival.x', 'a finite number', x);
  if (!Number.isFinite(y)) rejectArgument('world.goTo', 'arrival.y', 'a finite number', y);
  if (traveller !== undefined && !(traveller instanceof GameObject))
    rejectArgument('world.goTo', 'arrival.traveller', 'a game object', traveller);
}
