import type { InputFrame, NamedInput } from '../input/index.ts';
import { type Level, spawnPlacements } from '../levels/index.ts';
import { getPhysics, type Physics } from '../physics/index.ts';
import { GameError, InputError, isDeferred, rejectArgument, rejectDeferred, validateOptions } from '../state/index.ts';
import { fitView } from '../draw/index.ts';
import { Camera, stepCamera } from '../view/index.ts';
import {
  compactStores,
  compileProbe,
  COSMETIC,
  describeWorld,
  markDestroyed,
  findTunable,
  freeDestroyedObjects,
  type GameEvent,
  type GameObject,
  GAMEPLAY,
  hashWorld,
  LEVEL_STATE,
  IDLE,
  type Probe,
  READ_ONLY,
  ROOT_PREFAB,
  runDestroyHooks,
  startPending,
  type State,
  type StateValue,
  type ComponentStore,
  destroyHeadlessObjects,
  detachDestroyedComponents,
  isGameplayDestroyPending,
  setTuningOverride,
  World,
} from '../world/index.ts';
import { type Game, validateGame } from './define-game.ts';
import { type Command, runCommand, validateCommands } from './commands.ts';
import { getLoadedLevel } from './load-game.ts';
import { WORLD_OPTION_KEYS, type WorldOptions } from './world-options.ts';
import { findViolation } from './violations.ts';
import { Schedule } from './schedule.ts';
import {
  exportSave,
  importSave,
  getSavedLevel,
  getSavedPosition,
  getRunSeed,
  type SaveData,
  getTravelHooks,
} from './saves.ts';
import { declareConstants } from './snapshot-constants.ts';
import { type Snapshot, SnapshotCodec } from './snapshot.ts';

const NO_INPUT: NamedInput = {};
const NO_COMMANDS: readonly Command[] = [];
// Bounds each loop at the end of a tick, in which hooks can keep triggering each other.
const MAX_ITERATIONS = 1000;

/** A world with the API for hosts and tests: stepping, snapshots and hashes. */
export class Simulation extends World {
  readonly game: Game;
  readonly #physics: Physics;
  readonly #snapshots: SnapshotCodec;
  readonly #frame: InputFrame;
  readonly #probes = new Map<string, Probe>();
  /** The stores that the schedules, physics and snapshots were set up for. */
  #stores: readonly ComponentStore[];
  #gameplaySchedule!: Schedule;
  #cosmeticSchedule!: Schedule;
  #level!: Level;
  /** True after a tick or a restore threw, which leaves the state inconsistent. */
  #isInconsistent = false;

  /** @internal */
  constructor(game: Game, options: WorldOptions) {
    const { registry, actions } = game;
    const levelNames = Object.keys(game.options.levels);
    const {
      level = getSavedLevel(game, options.save) ?? levelNames[0],
      seed = 0,
      tuning = {},
      save,
      cosmetics = false,
      view = fitView(game.view, 960, 540),
    } = options;
    if (!Number.isSafeInteger(seed)) throw new InputError(`seed must be an integer, got ${seed}.`);
    super({
      registry,
      actions,
      levelNames: [...new Set([...levelNames, ...game.levels.keys()])],
      seed: getRunSeed(options),
      cosmetics,
      probeReaders: {
        findViolation: () => this.read((world) => findViolation(world, game.options.invariants)),
        getTileName: (column, row) => this.#physics.tiles.getTileName(column, row),
      },
    });
    this.game = game;
    declareConstants(game);
    this.#physics = getPhysics(this);
    this.#snapshots = new SnapshotCodec(this);
    this.#frame = actions.emptyFrame();
    this.#stores = this.objectTable.stores;
    this.#scheduleStores();

    this.spawner.spawn(registry.prefabs[ROOT_PREFAB], 0, 0, 0);
    this.resize(view.width, view.height);
    if (save !== undefined) importSave(game, this, save);
    for (const [name, value] of Object.entries(tuning)) this.tune(name, value);
    this.objectTable.phaseGuard.phase = GAMEPLAY;
    this.#changeLevel(level, getSavedPosition(save, level));
    this.#endTick();
    getTravelHooks(game)?.checkStart(this);
    this.objectTable.phaseGuard.phase = COSMETIC;
    if (cosmetics) stepCamera(this);
    this.objectTable.phaseGuard.phase = IDLE;
  }

  /** Runs one tick of 1/120 s: `world.step({ right: true })`. */
  step(input: InputFrame | NamedInput = NO_INPUT, commands = NO_COMMANDS): void {
    const { phaseGuard } = this.objectTable;
    if (this.#isInconsistent || phaseGuard.phase !== IDLE) throw this.#createStepError();
    const frame = input instanceof Float64Array ? input : this.game.actions.fillFrame(this.#frame, input);
    if (frame.length !== this.#frame.length)
      rejectArgument('step', 'input.length', String(this.#frame.length), frame.length);
    if (commands !== NO_COMMANDS) validateCommands(commands);
    this.#isInconsistent = true;
    try {
      this.#runTick(frame, commands);
      this.#isInconsistent = false;
    } finally {
      phaseGuard.phase = IDLE;
    }
  }

  /** One tick, from top to bottom. */
  #runTick(frame: InputFrame, commands: readonly Command[]): void {
    const objects = this.objectTable;
    objects.phaseGuard.phase = GAMEPLAY;
    this.eventQueue.count = 0;
    this.input.applyFrame(frame, !this.time.stepped);
    // Hit-stop and slow motion skip gameplay on some ticks.
    const runsGameplay = this.time.advance();

    if (runsGameplay) objects.savePreviousPositions();
    if (runsGameplay && objects.hasPending) this.#startPending();
    for (let index = 0; index < commands.length; index++) runCommand(this, this.game, commands[index]);
    if (runsGameplay) {
      this.#gameplaySchedule.runUpdate();
      this.#physics.step();
      this.#gameplaySchedule.runLateUpdate();
      this.#level.streaming?.update(this);
    }
    this.#endTick();

    if (!this.cosmetics) return;
    objects.phaseGuard.phase = COSMETIC;
    if (runsGameplay) {
      this.#cosmeticSchedule.runUpdate();
      this.#cosmeticSchedule.runLateUpdate();
      for (let index = 0; index < this.resources.length; index++) this.resources[index].stepCosmetic?.();
    }
    if (objects.destroyQueue.length > 0 || objects.hasRemoved) this.#endTick();
    stepCamera(this);
  }

  #startPending(): void {
    this.#syncStores();
    startPending(this.objectTable);
  }

  /** Picks up the stores of unlisted components. They are inert until they start, so this never runs during physics. */
  #syncStores(): void {
    const { stores } = this.objectTable;
    if (stores === this.#stores) return;
    this.#physics.onStoresChange();
    this.#stores = stores;
    this.#scheduleStores();
  }

  #scheduleStores(): void {
    this.#gameplaySchedule = new Schedule(this.objectTable, false);
    this.#cosmeticSchedule = new Schedule(this.objectTable, true);
    this.#snapshots.listTables();
  }

  #endTick(): void {
    const objects = this.objectTable;
    if (objects.destroyQueue.length > 0) this.#processDestroyQueue();
    for (let iteration = 0; this.shared.nextLevel !== undefined; iteration++) {
      this.#assertIterationLimit(iteration, 'change the level');
      this.#changeLevel(this.shared.nextLevel);
    }
    if (objects.headlessObjects.length > 0) {
      destroyHeadlessObjects(objects);
      this.#processDestroyQueue();
    }
    if (objects.hasRemoved) compactStores(objects);
    if (objects.dirtyObjects.length > 0) this.#physics.refresh();
  }

  /** Runs exit hooks, while both objects are readable, and then destroy hooks. Either may destroy more objects. */
  #processDestroyQueue(): void {
    const objects = this.objectTable;
    // A refresh is gameplay, so it must not depend on whether a cosmetic object was destroyed.
    const affectsPhysics = isGameplayDestroyPending(objects);
    for (let iteration = 0, processedCount = 0; processedCount < objects.destroyQueue.length; iteration++) {
      this.#assertIterationLimit(iteration, 'destroy objects');
      objects.destroyQueue.sort(objects);
      processedCount = objects.destroyQueue.length;
      if (affectsPhysics) this.#physics.contacts.dispatchDestroyedExits();
      runDestroyHooks(objects, processedCount);
    }
    detachDestroyedComponents(objects);
    if (affectsPhysics) this.#physics.refresh();
    freeDestroyedObjects(objects);
  }

  #changeLevel(name: string, savedPosition?: readonly [number, number]): void {
    const objects = this.objectTable;
    const level = getLoadedLevel(this.game, name, this.seed);
    const listLevelObjects = (): GameObject[] =>
      objects.listObjects(true).filter((object) => !object.persistent || object.isTerrain);
    for (let iteration = 0; listLevelObjects().length > 0; iteration++) {
      this.#assertIterationLimit(iteration, 'spawn objects');
      for (const object of listLevelObjects()) markDestroyed(object, 0);
      this.#processDestroyQueue();
    }
    const { arrival } = this.shared;
    this.updateSharedState({ ...LEVEL_STATE, level: name, nextLevel: undefined, arrival: undefined });
    this.#level = level;
    this.#physics.tiles.setTerrain(level);
    for (const resource of this.resources) resource.onLevelStart?.();
    Object.assign(this.get(Camera), { cut: true, roomWidth: 0 });
    objects.randoms.runPlacement(() => {
      this.#physics.tiles.spawnProxyObjects();
      spawnPlacements(this, level, arrival);
      if (savedPosition) getTravelHooks(this.game)?.resumeAt(this, ...savedPosition);
      if (isDeferred(this.game.options.start?.(this))) rejectDeferred('start');
    });
    level.streaming?.update(this);
    for (let iteration = 0; objects.hasPending; iteration++) {
      this.#assertIterationLimit(iteration, 'spawn objects');
      this.#startPending();
    }
    this.#processDestroyQueue();
    this.#physics.refresh();
    this.#physics.initialiseBodies();
  }

  #assertIterationLimit(iteration: number, action: string): void {
    if (iteration >= MAX_ITERATIONS)
      throw new GameError(`At tick ${this.tick}, hooks ${action} without end (limit: ${MAX_ITERATIONS} iterations).`);
  }

  #createStepError(): GameError {
    if (this.objectTable.phaseGuard.phase !== IDLE)
      return new GameError('A world cannot be stepped from one of its own hooks.');
    return new GameError(`Tick ${this.tick} threw an error and is incomplete. Restore a snapshot to continue.`);
  }

  /** The events emitted during the latest tick. Restoring a snapshot leaves none. */
  get events(): readonly GameEvent[] {
    return this.eventQueue.copy();
  }

  /** The first invariant that is false or body that is inside a solid, or null. It is the probe `world.fault`. */
  get fault(): string | null {
    return this.probeReaders.findViolation();
  }

  /** Every living object, oldest first. */
  get objects(): GameObject[] {
    return this.objectTable.listObjects();
  }

  /** Copies the state. If `reused` is passed, it overwrites that snapshot and allocates nothing. */
  snapshot(reused?: Snapshot): Snapshot {
    if (reused && !reused.words) rejectArgument('world.snapshot', 'reused', 'a snapshot', reused);
    this.#syncStores();
    return this.#snapshots.capture(reused);
  }

  /** Restores a snapshot from any world of this game. No hook runs. */
  restore(snapshot: Snapshot): void {
    if (!(snapshot?.words instanceof Int32Array)) rejectArgument('world.restore', 'snapshot', 'a snapshot', snapshot);
    const objects = this.objectTable;
    if (objects.phaseGuard.phase !== IDLE) throw new GameError('A world cannot be restored from one of its own hooks.');
    // Both can throw, so they come before any change.
    const registry = this.#snapshots.resolveRegistry(snapshot);
    const level = getLoadedLevel(this.game, snapshot.shared.level, snapshot.shared.seed);
    const hasOtherRegistry = registry !== objects.registry;
    if (hasOtherRegistry) objects.setRegistry(registry);
    this.#syncStores();
    const areCachesStale = this.#isInconsistent || hasOtherRegistry;
    this.#isInconsistent = true;
    const isChanged = this.#snapshots.restore(snapshot, areCachesStale);
    this.#isInconsistent = false;
    objects.hookStore = undefined;
    objects.headlessObjects.length = this.eventQueue.count = 0;
    this.#level = level;
    this.#physics.tiles.setTerrain(level);
    this.#physics.invalidateCaches(isChanged);
    if (this.cosmetics && !snapshot.cosmetics) this.get(Camera).cut = true;
  }

  /** The 64-bit hash of gameplay state, as 16 hex digits. */
  hash(): string {
    return hashWorld(this);
  }

  /** Reads a field by name, such as `player.x`. It is null while there is no such object. */
  probe(name: string): StateValue {
    let probe = this.#probes.get(name);
    if (typeof name !== 'string') rejectArgument('world.probe', 'name', "a string such as 'player.x'", name);
    if (!probe) this.#probes.set(name, (probe = compileProbe(this.game.registry, name)));
    return probe(this);
  }

  /** All gameplay state by probe name. */
  describe(options?: { tunables?: boolean }): State {
    validateOptions('world.describe', options, { tunables: true });
    return describeWorld(this, options);
  }

  /** Sets a tunable, named as in a log's `set` line, for existing and future objects. */
  tune(name: string, value: number): void {
    setTuningOverride(this, findTunable(this.game.tunables, name, value), value);
  }

  /** Sets the size of the view in world units. It affects only cosmetic state. */
  resize(width: number, height: number): void {
    Object.assign(this.get(Camera), { viewWidth: width, viewHeight: height });
  }

  /** The fields of the singletons that are marked as saved. */
  save(): SaveData {
    return exportSave(this.game, this);
  }

  /** Calls a bot, an invariant or any other code that may read gameplay state and must not change it. */
  read<Result>(reader: (world: World) => Result): Result {
    const { phaseGuard } = this.objectTable;
    if (typeof reader !== 'function') rejectArgument('world.read', 'reader', 'a function', reader);
    const { phase } = phaseGuard;
    phaseGuard.phase = READ_ONLY;
    try {
      return reader(this);
    } finally {
      phaseGuard.phase = phase;
    }
  }
}

/** Starts a run of a game, at tick 0. If its levels come from files, pass the result of `loadGame`. */
export function createWorld(game: Game, options: WorldOptions = {}): Simulation {
  validateGame('createWorld', game);
  validateOptions('createWorld', options, WORLD_OPTION_KEYS);
  return new Simulation(game, options);
}
