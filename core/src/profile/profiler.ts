import type { Simulation } from '../game/index.ts';
import { getPhysics } from '../physics/index.ts';
import { getOrInsertComputed } from '../state/index.ts';
import { Stage } from '../view/index.ts';
import type { ComponentStore, View, World } from '../world/index.ts';
import { type Method, MethodPatches } from './method-patches.ts';
import { type Profile, type Section, type SectionKind, SectionTimer } from './section-timer.ts';

/** These have no loop by component, so each call is timed. */
const EVENT_HOOKS = [
  'onTriggerEnter',
  'onTriggerStay',
  'onTriggerExit',
  'onCollisionEnter',
  'onCollisionStay',
  'onCollisionExit',
  'onCrush',
  'onPit',
] as const;

/** Times the hooks, physics phases, streaming and drawing of one world, until `detach`. It changes no state. */
export class Profiler {
  readonly #timer: SectionTimer;
  readonly #patches = new MethodPatches();
  readonly #instrumented = new Set<object>();
  /** Undefined after `detach`. */
  #world: Simulation | undefined;

  /** `clock` returns milliseconds. It is called with the determinism guard disabled. */
  constructor(world: Simulation, clock: () => number) {
    this.#world = world;
    this.#timer = new SectionTimer(clock);
    this.#instrumentStep(world);
    this.#instrumentHooks(world);
    this.#instrumentPhysics(world);
    this.#instrumentDrawing(world);
    for (const resource of world.resources) this.timeMethod(resource, 'stepCosmetic', 'particles', 'cosmetic');
  }

  /** Times `target[key]` as the row `name`. Hosts use it for their own work, such as rendering. */
  timeMethod<Target extends object>(target: Target, key: keyof Target & string, name: string, kind: SectionKind): void {
    const section = this.#timer.getSection(name, kind);
    this.#patches.wrapMethod(target, key, (original) => this.#createTimedMethod(original, () => section));
  }

  createProfile(): Profile {
    return this.#timer.createProfile();
  }

  detach(): void {
    for (const name of EVENT_HOOKS) this.#world?.objectTable.getHookDispatcher(name).setHookWrapper(undefined);
    this.#patches.restoreMethods();
    this.#world = undefined;
  }

  /** `selectSection` receives the first argument. A call for which it returns undefined is not timed. */
  #createTimedMethod(original: Method, selectSection: (argument: never) => Section | undefined): Method {
    const timer = this.#timer;
    return function (...args) {
      const section = selectSection(args[0]);
      return section ? timer.measureCall(section, original, this, args) : original.apply(this, args);
    };
  }

  #getHookSection({ definition: { name, options } }: ComponentStore, hookName: string): Section {
    const kind = hookName === 'draw' ? 'drawing' : options.cosmetic ? 'cosmetic' : 'gameplay';
    return this.#timer.getSection(`${name}.${hookName}`, kind);
  }

  #instrumentStep(world: Simulation): void {
    const timer = this.#timer;
    const section = timer.getSection('input, camera and object lifecycle', 'engine');
    let stores: readonly ComponentStore[] | undefined;
    this.#patches.wrapMethod(world, 'step', (step) => (...args) => {
      // A world gains a store when it first uses an unlisted component.
      if (stores !== world.objectTable.stores) this.#instrumentStores((stores = world.objectTable.stores));
      timer.beginTick();
      timer.measureCall(section, step, world, args);
      timer.endTick(world.tick);
    });
    const streamingSection = timer.getSection('chunks', 'streaming');
    // Levels are shared with the game's other worlds.
    const selectSection = (target: World): Section | undefined =>
      target === this.#world ? streamingSection : undefined;
    for (const { streaming } of world.game.levels.values()) {
      if (streaming)
        this.#patches.wrapMethod(streaming, 'update', (update) => this.#createTimedMethod(update, selectSection));
    }
  }

  #instrumentStores(stores: readonly ComponentStore[]): void {
    for (const store of stores) {
      if (this.#instrumented.has(store)) continue;
      this.#instrumented.add(store);
      const { name, kind } = this.#getHookSection(store, 'update');
      this.timeMethod(store, 'batchUpdate', name, kind);
      this.timeMethod(store, 'advanceTimers', 'timer fields', 'engine');
    }
  }

  #instrumentHooks({ objectTable }: World): void {
    for (const name of ['update', 'lateUpdate', 'start', 'destroy'] as const) {
      const sections = new Map<ComponentStore, Section | undefined>();
      const createSection = (store: ComponentStore): Section | undefined => {
        const { options } = store.definition;
        return options[name] && (!options.cosmetic || objectTable.world.cosmetics)
          ? this.#getHookSection(store, name)
          : undefined;
      };
      const getSection = (store: ComponentStore): Section | undefined =>
        getOrInsertComputed(sections, store, createSection);
      const dispatcher = objectTable.getHookDispatcher(name);
      this.#patches.wrapMethod(dispatcher, 'callForStore', (call) =>
        this.#createTimedMethod(call, (store: ComponentStore) =>
          store.rows.length > 0 ? getSection(store) : undefined,
        ),
      );
      this.#patches.wrapMethod(dispatcher, 'callForView', (call) =>
        this.#createTimedMethod(call, (view: View) => getSection(view._store)),
      );
    }
    for (const name of EVENT_HOOKS) {
      objectTable.getHookDispatcher(name).setHookWrapper((hook, store) => {
        const section = this.#getHookSection(store, name);
        return this.#createTimedMethod(hook, () => section) as typeof hook;
      });
    }
  }

  #instrumentPhysics(world: World): void {
    const physics = getPhysics(world);
    const { pairs, crowd, positionSolver, triggers } = physics.getPhaseObjects();
    this.timeMethod(physics, 'step', 'physics overhead', 'physics');
    this.timeMethod(physics.platforms, 'moveKinematics', 'platforms', 'physics');
    this.timeMethod(physics.platforms, 'carryAndPush', 'platforms', 'physics');
    this.timeMethod(physics, 'moveBodies', 'body movement', 'physics');
    this.timeMethod(pairs, 'beginTick', 'broad phase', 'physics');
    this.timeMethod(pairs, 'update', 'broad phase', 'physics');
    this.timeMethod(crowd, 'solve', 'crowd solver', 'physics');
    this.timeMethod(positionSolver, 'solve', 'position solver', 'physics');
    this.timeMethod(triggers, 'detectShapeOverlaps', 'triggers', 'physics');
    this.timeMethod(physics, 'detectTerrainContacts', 'terrain contacts', 'physics');
    this.timeMethod(physics.contacts, 'dispatchEvents', 'contact events', 'physics');
  }

  /** Any stage may draw `world`. Definitions are shared between worlds, so `draw` hooks are wrapped only meanwhile. */
  #instrumentDrawing(world: World): void {
    const timer = this.#timer;
    const section = timer.getSection('draw list', 'drawing');
    const measureDraw = (draw: Method, stage: unknown, args: never[]): unknown => {
      const hookPatches = new MethodPatches();
      for (const store of world.objectTable.stores) {
        hookPatches.wrapMethod(store.definition.options, 'draw', (hook) => {
          const hookSection = this.#getHookSection(store, 'draw');
          return this.#createTimedMethod(hook, () => hookSection);
        });
      }
      try {
        return timer.measureCall(section, draw, stage, args);
      } finally {
        hookPatches.restoreMethods();
      }
    };
    const isProfiled = (target: World): boolean => target === this.#world;
    this.#patches.wrapMethod(
      Stage.prototype,
      'draw',
      (draw) =>
        function (...args) {
          return isProfiled(args[0]) ? measureDraw(draw, this, args) : draw.apply(this, args);
        },
    );
  }
}
