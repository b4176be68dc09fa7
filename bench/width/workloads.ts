// Workloads with no peer comparison. `create(size)` returns a function that runs one repetition.
import * as retick from '../../dist/core/index.js';
import { Compositor, encodePng } from '../../dist/render-node-canvas/index.js';
import type { GameOptions, Prefab, Simulation, World } from '../../core/src/index.ts';

const { Body, component, createWorld, defineGame, float, int, MovingPlatform, paint, parseLog, Platformer, prefab } =
  retick;
const { raycast, seededRandom, Sprite, Stage, textLevel, tile, timer, Trigger } = retick;

export interface Workload {
  /** The unit of `size`. Times are reported per unit. */
  readonly unit: string;
  readonly size: number;
  create(size: number): (() => unknown) | Promise<() => unknown>;
}

const LEGEND = { '#': 'solid', '/': tile({ slope: 'up' }), '\\': tile({ slope: 'down' }) } as const;

/** Returns a closed square level of 40 px tiles, 5% of them solid. */
function createArena(side: number): string[] {
  const random = seededRandom(side);
  const isEdge = (index: number): boolean => index === 0 || index === side - 1;
  return Array.from({ length: side }, (_, row) =>
    Array.from({ length: side }, (_cell, column) =>
      isEdge(row) || isEdge(column) || random.chance(0.05) ? '#' : '.',
    ).join(''),
  );
}

function createBenchWorld(
  rows: string[],
  prefabs: Prefab[],
  start: (world: World) => void,
  options: Partial<GameOptions> = {},
): Simulation {
  const game = defineGame({ id: 'width', levels: { only: textLevel(rows, LEGEND) }, prefabs, start, ...options });
  return createWorld(game, { cosmetics: options.view !== undefined });
}

function createStepper(world: Simulation): () => void {
  const input = world.game.actions.emptyFrame();
  return () => world.step(input);
}

const Wander = component('Wander', {
  update({ object }, { tick, random }) {
    const body = object.get(Body);
    if ((tick + object.id) % 64 !== 0) return;
    body.vx = random.range(-90, 90);
    body.vy = random.range(-90, 90);
  },
});

/** Scatters objects over an arena with four tiles for each. */
function createScatteredWorld(count: number, prefabs: Prefab[], later: Prefab[] = []): Simulation {
  const side = Math.ceil(Math.sqrt(4 * count)) + 2;
  return createBenchWorld(createArena(side), [...prefabs, ...later], (world) => {
    const randomCoordinate = (): number => 20 * side + world.random.range(-20, 20) * (side - 3);
    for (let index = 0; index < count; index++)
      world.spawn(prefabs[index % prefabs.length], randomCoordinate(), randomCoordinate());
  });
}

const createWanderer = (side: number): Prefab => prefab(Body({ width: side, height: side }), Wander());

export async function createFrameRenderer(
  count: number,
  width: number,
  height: number,
  values: Parameters<typeof Sprite>[1],
): Promise<() => unknown> {
  const art = paint(32, 32, (ctx) => {
    ctx.fillStyle = '#e8455f';
    ctx.arc(16, 16, 15, 0, 7);
    ctx.fill();
  });
  const thing = prefab(Sprite(art, values));
  const spawnSprites = (world: World): void => {
    for (let index = 0; index < count; index++)
      world.spawn(thing, world.random.range(0, 780), world.random.range(0, 440));
  };
  const world = createBenchWorld(Array(11).fill('#.'.repeat(10)), [thing], spawnSprites, {
    view: { background: 0x88_ccff },
  });
  const stage = new Stage(world.game.view, width, height);
  const compositor = await Compositor.create();
  let frame = compositor.render(stage.draw(world));
  return () => (frame = compositor.render(stage.draw(world), frame));
}

export const WORKLOADS: Record<string, Workload> = {
  'spawning and destroying': {
    unit: 'bullet spawned and destroyed',
    size: 10,
    create(perTick) {
      const Fuse = component('Fuse', {
        fields: { left: timer(30) },
        update: ({ left, object }) => void (left === 0 && object.destroy()),
      });
      const bullet = prefab(Body({ width: 4, height: 4, vx: 300, layer: 2, mask: 1 }), Fuse());
      const Gun = component('Gun', {
        update(_self, world) {
          for (let shot = 0; shot < perTick; shot++)
            world.spawn(bullet, world.random.range(100, 1500), world.random.range(100, 1500));
        },
      });
      const gun = prefab(Gun());
      return createStepper(
        createBenchWorld(Array(42).fill('.'.repeat(42)), [bullet, gun], (world) => void world.spawn(gun)),
      );
    },
  },
  'a crowd under fire': {
    unit: 'body and tick',
    size: 1000,
    create(count) {
      const Sight = component('Sight', { onTriggerEnter() {} });
      const Shot = component('Shot', {
        fields: { left: timer(40) },
        update: ({ left, object }) => void (left === 0 && object.destroy()),
        onTriggerEnter: ({ object }) => object.destroy(),
      });
      const shot = prefab(Body({ type: 'kinematic', vx: 900 }), Trigger({ radius: 3 }), Shot());
      const Gun = component('Gun', {
        update({ object }, world) {
          if ((world.tick + object.id) % 500 === 0) world.spawn(shot, object.x + 20, object.y);
        },
      });
      const watcher = prefab(Body({ width: 24, height: 24 }), Trigger({ radius: 40 }), Wander(), Sight(), Gun());
      return createStepper(createScatteredWorld(count, [watcher], [shot]));
    },
  },
  'ray casts of 300 px': {
    unit: 'ray',
    size: 1000,
    create(count) {
      const world = createScatteredWorld(count, [createWanderer(24)]);
      const objects = world.objects.filter((object) => object.has(Body));
      return () =>
        objects.map((object, index) => raycast(world, object.x, object.y, 300 - (index % 600), 200 - (index % 400)));
    },
  },
  'platformers on slopes and platforms': {
    unit: 'body and tick',
    size: 100,
    create(count) {
      const Patrol = component('Patrol', {
        update({ object }, { tick }) {
          const controller = object.get(Platformer);
          controller.moveX = object.get(Body).wall ? -object.get(Body).wall : controller.moveX;
          controller.jump = (tick + 7 * object.id) % 200 < 30;
        },
      });
      const walker = prefab(
        Body({ width: 28, height: 36, layer: 2, mask: 1 }),
        Platformer({ player: 0, moveX: 1 }),
        Patrol(),
      );
      const lift = prefab(
        Body({ width: 80, height: 10, oneWay: true }),
        MovingPlatform({ path: [120, -60], curve: 'smoothstep' }),
      );
      const rows = ['', '', '', '', '../##\\....'.repeat(count / 5), '#'.repeat(2 * count)];
      return createStepper(
        createBenchWorld(rows, [walker, lift], (world) => {
          for (let index = 0; index < count; index++) world.spawn(walker, 80 * index + 40, 20);
          for (let index = 0; index < count / 10; index++) world.spawn(lift, 800 * index + 280, 130);
        }),
      );
    },
  },
  'bodies from 2 to 160 px': {
    unit: 'body and tick',
    size: 1000,
    create: (count) =>
      createStepper(
        createScatteredWorld(count, [
          ...Array.from({ length: 99 }, (_, index) => createWanderer(2 + (index % 30))),
          prefab(Body({ width: 160, height: 160, layer: 2, mask: ~1 }), Wander()),
        ]),
      ),
  },
  'one dense pile': {
    unit: 'body and tick',
    size: 100,
    create(count) {
      const crate = prefab(Body({ width: 16, height: 16, gravity: 900 }));
      const columnCount = Math.ceil(Math.sqrt(count));
      const rows = [...Array(columnCount).fill(''), '#'.repeat(columnCount)];
      return createStepper(
        createBenchWorld(rows, [crate], (world) => {
          for (let index = 0; index < count; index++)
            world.spawn(
              crate,
              20 + (index % columnCount) * 16.5 + world.random.range(0, 6),
              40 * columnCount - 10 - 18 * Math.floor(index / columnCount),
            );
        }),
      );
    },
  },
  'coins that nobody touches': {
    unit: 'coin and tick',
    size: 1000,
    create(count) {
      const Coin = component('Coin', { onTriggerEnter() {} });
      const coin = prefab(Trigger({ radius: 10 }), Coin());
      return createStepper(createScatteredWorld(count, [createWanderer(24), ...Array(count - 1).fill(coin)]));
    },
  },
  'thirty component types': {
    unit: 'hook',
    size: 3000,
    create(hooks) {
      // Real hooks are distinct functions. Closures of one function would share V8 type feedback.
      const ownFunction = (index: number): (() => void) =>
        new Function('self', `self.value += self.step + ${index};`) as () => void;
      const types = Array.from({ length: 30 }, (_, index) =>
        component(`Type${index}`, {
          fields: { value: float(), step: int(index) },
          update: ownFunction(index),
        }),
      );
      const prefabs = types.map((_, first) => prefab(...[0, 7, 13].map((offset) => types[(first + offset) % 30]())));
      return createStepper(createScatteredWorld(hooks / 3, prefabs));
    },
  },
  'many worlds in one process': {
    unit: 'world and tick',
    size: 100,
    create(count) {
      const { game } = createScatteredWorld(4, [createWanderer(24)]);
      const steps = Array.from({ length: count }, (_, seed) => createStepper(createWorld(game, { seed })));
      return () => steps.forEach((step) => step());
    },
  },
  hashing: {
    unit: 'object',
    size: 1000,
    create(count) {
      const world = createScatteredWorld(count, [createWanderer(24)]);
      for (let tick = 0; tick < 64; tick++) world.step();
      return () => world.hash();
    },
  },
  'parsing a log': {
    unit: 'line',
    size: 20_000,
    create(lines) {
      const body = Array.from({ length: lines }, (_, line) =>
        line % 6 ? `${1 + (line % 40)} right x=0.${line % 999}` : 'check 9f2c41d07a3be658',
      );
      const text = `retick-replay 1\ngame width\n${body.join('\n')}`;
      return () => parseLog(text);
    },
  },
  'loading a text level': {
    unit: 'cell',
    size: 400_000,
    create(cells) {
      const rows = createArena(Math.round(Math.sqrt(cells)));
      return () => createBenchWorld(rows, [], () => {});
    },
  },
  'baking art': {
    unit: '32 px image',
    size: 20,
    create: (count) => () => Promise.all(Array.from({ length: count }, () => createFrameRenderer(1, 64, 36, {}))),
  },
  'plain sprites in Node': { unit: 'sprite', size: 300, create: (count) => createFrameRenderer(count, 960, 540, {}) },
  'rotated, translucent sprites in Node': {
    unit: 'sprite',
    size: 300,
    create: (count) => createFrameRenderer(count, 960, 540, { angle: 0.5, alpha: 0.6 }),
  },
  'a frame and its PNG, up to 4K': {
    unit: 'thousand pixels',
    size: 829,
    async create(thousands) {
      const height = Math.round(Math.sqrt((thousands * 1000 * 9) / 16));
      const render = await createFrameRenderer(100, Math.round((height * 16) / 9), height, {});
      return () => encodePng(render() as Parameters<typeof encodePng>[0]);
    },
  },
};
