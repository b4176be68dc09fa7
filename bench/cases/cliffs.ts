// Usage: node cliffs.ts [FILTER]
// Workloads that defeat a naive cache, each beside a baseline that does not, at two sizes. Times are CPU time.
import * as retick from '../../dist/core/index.js';
import type { Prefab, Simulation, World } from '../../core/src/index.ts';

const { Body, component, createWorld, defineGame, levelOf, prefab, Segment, setTile, textLevel, Trigger } = retick;

const TILE_SIZE = 40;
const ROLLBACK_TICKS = 8;
const ROUND_COUNT = 7;
const ROUND_MICROSECONDS = 25_000;

interface Case {
  readonly size: number;
  /** Returns one repetition of the workload, or of its baseline. */
  create(size: number, isBaseline: boolean): () => void;
}

const Wander = component('Wander', {
  update({ object }, { tick, random }) {
    if ((tick + object.id) % 64 !== 0) return;
    const body = object.get(Body);
    body.vx = random.range(-90, 90);
    body.vy = random.range(-90, 90);
  },
});
const box = prefab(Body({ width: 12, height: 12 }), Wander());

/** An object's hook that runs `update` on each tick. */
function createScript(update: (world: World) => unknown): Prefab {
  return prefab(component('Script', { update: (_self, world) => void update(world) })());
}

function spawnAtRandom(world: World, kind: Prefab): void {
  const extent = (levelOf(world).columns - 2) * TILE_SIZE;
  world.spawn(kind, world.random.range(2 * TILE_SIZE, extent), world.random.range(2 * TILE_SIZE, extent));
}

/** A walled square level with four tiles for each of `size` objects, and `count` objects of each prefab. */
function createArena(size: number, population: readonly (readonly [Prefab, number])[]): Simulation {
  const side = Math.ceil(Math.sqrt(4 * size)) + 2;
  const rows = Array.from({ length: side }, (_, row) =>
    row % (side - 1) === 0 ? '#'.repeat(side) : `#${'.'.repeat(side - 2)}#`,
  );
  const start = (world: World): void => {
    for (const [kind, count] of population) for (let index = 0; index < count; index++) spawnAtRandom(world, kind);
  };
  const levels = { arena: textLevel(rows, { '#': 'solid' }) };
  return createWorld(defineGame({ id: 'cliffs', levels, prefabs: population.map(([kind]) => kind), start }));
}

function createStepper(world: Simulation): () => void {
  const input = world.game.actions.emptyFrame();
  return () => world.step(input);
}

/** On each tick, destroys the oldest object named like `kind` and spawns another. */
function createChurn(kind: Prefab): Prefab {
  return createScript((world) => {
    world.find(kind.name!)!.destroy();
    spawnAtRandom(world, kind);
  });
}

/** Every object calls `lookUp` on each tick, while objects spawn and die. The baseline's hooks are empty. */
function defineLookupCase(lookUp: (world: World) => unknown): Case {
  return {
    size: 1000,
    create(size, isBaseline) {
      const Seeker = component('Seeker', { update: (_self, world) => void (isBaseline || lookUp(world)) });
      const seeker = prefab('seeker', Seeker(), Trigger({ radius: 4 }));
      const spark = prefab('spark');
      const Emitter = component('Emitter', {
        update({ object }, world) {
          if (object.id % 16 === 0) world.spawn(spark).destroy();
          if (!isBaseline) lookUp(world);
        },
      });
      const emitter = prefab(Emitter());
      return createStepper(
        createArena(size, [
          [seeker, size],
          [emitter, size],
          [spark, 0],
          [createChurn(seeker), 1],
        ]),
      );
    },
  };
}

const CASES: Readonly<Record<string, Case>> = {
  count: defineLookupCase((world) => world.count(Trigger)),
  find: defineLookupCase((world) => world.find('seeker')),
  'find, no match': defineLookupCase((world) => world.find('absent')),
  // The baseline spawns and destroys a dynamic body.
  'static churn': {
    size: 2000,
    create(size, isBaseline) {
      const crate = prefab('crate', Body({ width: 20, height: 20, type: isBaseline ? 'dynamic' : 'static' }));
      return createStepper(
        createArena(size, [
          [box, size],
          [crate, 10],
          [createChurn(crate), 1],
        ]),
      );
    },
  },
  // The baseline changes no tile.
  setTile: {
    size: 2000,
    create(size, isBaseline) {
      const toggle = createScript((world) => isBaseline || setTile(world, 5, 5, levelOf(world).kinds[world.tick % 2]));
      return createStepper(
        createArena(size, [
          [box, size],
          [toggle, 1],
        ]),
      );
    },
  },
  // The baseline runs the same ticks with no restore. Both take one snapshot.
  rollback: {
    size: 1000,
    create(size, isBaseline) {
      const coin = prefab(Trigger({ radius: 6 }));
      const bullet = prefab('bullet', Body({ width: 4, height: 4, vx: 200 }), Trigger({ radius: 4 }));
      const world = createArena(size, [
        [coin, size],
        [box, 4],
        [bullet, 20],
        [createChurn(bullet), 1],
      ]);
      const step = createStepper(world);
      const snapshot = world.snapshot();
      return () => {
        if (!isBaseline) world.restore(snapshot);
        step();
        world.snapshot(snapshot);
        for (let tick = 1; tick < ROLLBACK_TICKS; tick++) step();
      };
    },
  },
  // Parallel segments 400 px apart, across the whole level. The baseline has none.
  'diagonal segments': {
    size: 500,
    create(size, isBaseline) {
      const length = Math.sqrt(4 * size) * TILE_SIZE;
      const segment = prefab(Segment({ x2: length, y2: length }));
      const world = createArena(size, [
        [box, size],
        [segment, 0],
      ]);
      for (let x = -length; x < length && !isBaseline; x += 400) world.spawn(segment, x, 0);
      return createStepper(world);
    },
  },
};

function measureMicroseconds(work: () => void): number {
  const start = process.threadCpuUsage();
  let callCount = 0;
  let elapsed = 0;
  while (elapsed < ROUND_MICROSECONDS) {
    for (const end = callCount + 1 + (callCount >> 2); callCount < end; callCount++) work();
    const { user, system } = process.threadCpuUsage(start);
    elapsed = user + system;
  }
  return elapsed / callCount;
}

function measureCase({ size, create }: Case): object {
  const works = [size, 10 * size].flatMap((count) => [create(count, false), create(count, true)]);
  // Interleaved, so that machine load affects all four. The first rounds are the warm-up.
  const rounds = Array.from({ length: 2 * ROUND_COUNT }, () => works.map(measureMicroseconds)).slice(ROUND_COUNT);
  const [small, smallBaseline, large, largeBaseline] = works.map(
    (_, index) => rounds.map((round) => round[index]).toSorted((a, b) => a - b)[ROUND_COUNT >> 1],
  );
  return {
    size,
    µs: Math.round(small),
    '÷ baseline': +(small / smallBaseline).toFixed(2),
    'µs at 10x': Math.round(large),
    '÷ baseline at 10x': +(large / largeBaseline).toFixed(2),
    'cost per object at 10x': +(large / small / 10).toFixed(2),
  };
}

const selectedCases = Object.entries(CASES).filter(([name]) => name.includes(process.argv[2] ?? ''));
console.table(Object.fromEntries(selectedCases.map(([name, workload]) => [name, measureCase(workload)])));
