import { type Action, ActionSet, type NamedInput } from '../input/index.ts';
import type { Level, LevelSource } from '../levels/index.ts';
import { Body, Segment, TERRAIN_PREFAB, Trigger } from '../physics/index.ts';
import {
  type Asset,
  GameError,
  InputError,
  type OptionKeys,
  rejectArgument,
  type SyncResult,
  validateCallback,
  validateOptions,
} from '../state/index.ts';
import { Camera, type GameView } from '../view/index.ts';
import {
  Registry,
  compileProbe,
  type ComponentType,
  isPrefab,
  listTunables,
  type Part,
  type Prefab,
  type StateValue,
  takePrefabAssets,
  type Tunable,
  type World,
} from '../world/index.ts';

export type CommandArgument = string | number;

interface SaveOptions {
  /** Increment it when `migrate` gains a step. Adding or removing a field needs neither. 1 by default. */
  readonly version?: number;
  /** Converts the fields of an older save to the current version. */
  migrate?(fields: Record<string, StateValue>, fromVersion: number): Record<string, StateValue>;
}

export interface GameOptions {
  /** The value of a log's `game` line: one word. */
  readonly id: string;
  readonly title?: string;
  readonly actions?: Readonly<Record<string, Action>>;
  /** From 1 to 4. */
  readonly players?: number;
  /** A run starts in the first, unless its log names another. */
  readonly levels: Readonly<Record<string, LevelSource>>;
  /** Each is a singleton, or a singleton called with initial values. */
  readonly singletons?: readonly (ComponentType | Part)[];
  /** Prefabs that are only spawned during play, so that logs can name them. */
  readonly prefabs?: readonly Prefab[];
  /** Components to run first, in this order. The rest run in the order of their prefabs, and then by name. */
  readonly components?: readonly ComponentType[];
  /** File-backed art outside prefabs, tiles and parallax layers, and constants that cannot be copied. */
  readonly assets?: readonly object[];
  readonly view?: GameView;
  /** Runs each time that a level begins: after its objects are spawned, and before they start. */
  start?(world: World): SyncResult;
  /** State changes that a menu can request. Each call is a `do` line in the log, and runs at the start of a tick. */
  readonly commands?: Readonly<Record<string, (world: World, ...args: never[]) => SyncResult>>;
  /** Probes that describe how a run ended, such as `score.won`. Recorded logs end by expecting them. */
  readonly outcomes?: readonly string[];
  /** Probes that distinguish stages of progress, to guide `solve` and `explore`. */
  readonly progress?: readonly string[];
  /** Predicates that must be true after every tick, by name. `explore` searches for input that makes one false. */
  readonly invariants?: Readonly<Record<string, (world: World) => boolean>>;
  /** A bot that plays in the browser until the first user input, and again after `resumeAfter` idle seconds. */
  readonly attract?: { bot(world: World): NamedInput; readonly resumeAfter?: number };
  readonly saves?: SaveOptions;
}

/** A validated game. It holds no state of a run, so any number of worlds can share it. */
export interface Game {
  readonly id: string;
  readonly options: GameOptions;
  readonly view: GameView;
  readonly actions: ActionSet;
  readonly tunables: readonly Tunable[];
  /** The loaded levels. Those that come from files are added by `loadGame`. */
  readonly levels: ReadonlyMap<string, Level>;
  /** @internal */
  readonly registry: Registry;
  /** @internal The assets of the prefabs created since the previous game was defined, listed or not. */
  readonly prefabAssets: readonly Asset[];
}

const OPTION_KEYS: OptionKeys<GameOptions> = {
  id: true,
  title: true,
  actions: true,
  players: true,
  levels: true,
  singletons: true,
  prefabs: true,
  components: true,
  assets: true,
  view: true,
  start: true,
  commands: true,
  outcomes: true,
  progress: true,
  invariants: true,
  attract: true,
  saves: true,
};

function validateGameOptions(options: GameOptions): void {
  if (typeof options !== 'object' || options === null) rejectArgument('defineGame', 'options', 'an object', options);
  validateOptions('defineGame', options, OPTION_KEYS);
  const { attract, saves } = options;
  validateOptions('attract', attract, { bot: true, resumeAfter: true });
  validateOptions('saves', saves, { version: true, migrate: true });
  for (const key of ['singletons', 'prefabs', 'components', 'assets', 'outcomes', 'progress'] as const) {
    if (!Array.isArray(options[key] ?? [])) rejectArgument('defineGame', key, 'an array', options[key]);
  }
  for (const key of ['actions', 'levels', 'commands', 'invariants'] as const) {
    const value = options[key] ?? {};
    if (typeof value !== 'object' || Array.isArray(value))
      rejectArgument('defineGame', key, 'an object with named entries', value);
  }
  for (const key of ['commands', 'invariants'] as const) {
    for (const [name, callback] of Object.entries(options[key] ?? {})) validateCallback(`${key}.${name}`, callback);
  }
  validateCallback('start', options.start);
  if (attract) validateCallback('attract.bot', attract.bot ?? null);
  validateCallback('saves.migrate', saves?.migrate);
  if (typeof options.view?.parallax === 'function') validateCallback('view.parallax', options.view.parallax);
}

/** Validates a game's definition. Make the result its module's default export. */
export function defineGame(options: GameOptions): Game {
  validateGameOptions(options);
  const { id, actions = {}, players = 1, singletons = [], prefabs = [], components = [], view = {} } = options;
  if (typeof id !== 'string' || !/^[\p{L}\d][\p{L}\d_-]*$/u.test(id)) {
    throw new GameError(`defineGame: id must be one word of letters, digits and dashes, got ${JSON.stringify(id)}.`);
  }
  const sources = Object.entries(options.levels ?? {});
  if (sources.length === 0) throw new GameError(`The game ${id} needs at least one level.`);
  for (const [name, source] of sources) {
    if (!/^[\p{L}\d][\p{L}\d_ .-]*$/u.test(name))
      throw new GameError(`The level name "${name}" must be letters, digits and dashes.`);
    if (!source?.prefabs)
      throw new GameError(`The level ${name} must be created by textLevel or another level reader.`);
  }
  if (!prefabs.every(isPrefab)) throw new GameError('defineGame: each item of prefabs must be the result of prefab().');
  if (![...singletons, ...components].every((item) => item?.definition)) {
    throw new GameError(
      'defineGame: each item of singletons and components must be the result of singleton() or component().',
    );
  }

  const registry = Registry.create(
    [Body, Trigger, Segment, ...components],
    [Camera, ...singletons],
    [TERRAIN_PREFAB, ...sources.flatMap(([, source]) => source.prefabs), ...prefabs],
  );
  for (const key of ['outcomes', 'progress'] as const) {
    try {
      for (const probe of options[key] ?? []) compileProbe(registry, probe);
    } catch (error) {
      throw error instanceof InputError
        ? new GameError(`In ${key}: ${error.message} Is it listed under singletons or prefabs?`)
        : error;
    }
  }
  const levels = new Map(sources.flatMap(([name, { level }]) => (level ? [[name, level] as const] : [])));
  return {
    id,
    options,
    view,
    actions: new ActionSet(actions, players),
    tunables: listTunables(registry),
    levels,
    registry,
    prefabAssets: takePrefabAssets(),
  };
}

export function isGame(value: unknown): value is Game {
  return typeof value === 'object' && value !== null && 'registry' in value && 'actions' in value;
}

/** Throws unless `game` is a game. `method` names the call in the message. */
export function validateGame(method: string, game: Game): void {
  if (!isGame(game)) rejectArgument(method, 'game', 'the result of defineGame or loadGame', game);
}
