// Test worlds: 16 px tiles, a 12x16 actor, gravity of 900 px/s².
import {
  Body,
  button,
  component,
  createWorld,
  defineGame,
  type GameObject,
  type GameOptions,
  Ladder,
  type Legend,
  type Part,
  Platformer,
  prefab,
  type Prefab,
  type SelfOf,
  type Simulation,
  textLevel,
  tile,
  type WorldOptions,
} from '../index.ts';
import type { TextLevelOptions } from '../levels/index.ts';

type BodyValues = Parameters<typeof Body>[0];
export type TestPlacement = readonly [prefab: Prefab, x: number, y: number];

export const LEGEND: Legend = {
  '#': 'solid',
  '=': 'oneWay',
  '/': tile({ slope: 'up' }),
  '\\': tile({ slope: 'down' }),
  a: tile({ slope: 'upLow' }),
  b: tile({ slope: 'upHigh' }),
  c: tile({ slope: 'downHigh' }),
  d: tile({ slope: 'downLow' }),
  H: tile({ collision: 'trigger', prefab: prefab('ladder', Ladder()) }),
};

export interface TestWorldOptions extends TextLevelOptions, Partial<Omit<GameOptions, 'view'>> {
  readonly legend?: Legend;
  readonly world?: WorldOptions;
}

/** Creates a world with open edges from tile `rows`, and spawns each of `objects` centred at its position. */
export function createTestWorld(
  rows: readonly string[],
  objects: readonly TestPlacement[],
  options: TestWorldOptions = {},
): Simulation {
  const { legend, world: worldOptions, tileSize = 16, edges: edgeOverrides, left, top, once, ...gameOptions } = options;
  const edges = { left: 'open', right: 'open', top: 'open', bottom: 'open', ...edgeOverrides } as const;
  const game = defineGame({
    id: 'room',
    actions: Object.fromEntries(['left', 'right', 'up', 'down', 'jump', 'dash'].map((name) => [name, button()])),
    levels: { room: textLevel(rows, { ...LEGEND, ...legend }, { tileSize, edges, left, top, once }) },
    ...gameOptions,
    prefabs: [...objects.map(([objectPrefab]) => objectPrefab), ...(options.prefabs ?? [])],
    start(world) {
      for (const [objectPrefab, x, y] of objects) world.spawn(objectPrefab, x, y);
    },
  });
  return createWorld(game, worldOptions);
}

export const EMPTY = ['.'];

export function createActorPrefab(values: BodyValues = {}, ...parts: Part[]): Prefab {
  const size = values.radius ? {} : { width: 12, height: 16 };
  return prefab('actor', Body({ ...size, gravity: 900, ...values }), ...parts);
}

/** An actor with a Platformer that runs at 120 px/s and jumps at 300 px/s. */
export function createPlatformerPrefab(values: Parameters<typeof Platformer>[0] = {}, ...parts: Part[]): Prefab {
  return createActorPrefab(
    {},
    Platformer({ maxRun: 120, gravity: 900, jumpSpeed: 300, cornerCorrection: 0, ...values }),
    ...parts,
  );
}

export const createWallPrefab = (width: number, height: number, values: BodyValues = {}, ...parts: Part[]): Prefab =>
  prefab(Body({ type: 'static', width, height, ...values }), ...parts);

export const createPlatformPrefab = (
  width: number,
  height: number,
  values: BodyValues = {},
  ...parts: Part[]
): Prefab => prefab('platform', Body({ type: 'kinematic', width, height, ...values }), ...parts);

export const crate = prefab('crate', Body({ width: 16, height: 16, gravity: 900 }));

export function findActor(world: Simulation): { object: GameObject; body: SelfOf<typeof Body> } {
  const object = world.find('actor')!;
  return { object, body: getBody(object) };
}

export const getBody = (object: GameObject): SelfOf<typeof Body> => object.get(Body);

export function stepTicks(world: Simulation, ticks: number, beforeTick?: (tick: number) => void): void {
  for (let tick = 0; tick < ticks; tick++) {
    beforeTick?.(tick);
    world.step();
  }
}

/** Steps with these buttons held. */
export function stepWithInput(world: Simulation, ticks: number, ...buttons: string[]): void {
  for (let tick = 0; tick < ticks; tick++) world.step(Object.fromEntries(buttons.map((name) => [name, true])));
}

/** Returns a part that appends each contact hook call on its object to `entries`, as `enter NAME` and so on. */
export function createHookRecorder(name = 'HookRecorder'): { entries: string[]; part: Part } {
  const entries: string[] = [];
  const createHook = (event: string) => (_self: unknown, other: GameObject) =>
    void entries.push(`${event} ${other.name}`);
  const HookRecorder = component(name, {
    onTriggerEnter: createHook('enter'),
    onTriggerExit: createHook('exit'),
    onCollisionEnter: createHook('collisionEnter'),
    onCollisionExit: createHook('collisionExit'),
    onCrush: createHook('crush'),
  });
  return { entries, part: HookRecorder() };
}
