import { describe, expect, test } from 'vitest';
import {
  Body,
  chunkLevel,
  component,
  cosmeticPrefab,
  createWorld,
  defineGame,
  int,
  loadGame,
  paint,
  prefab,
  ref,
  singleton,
  Sprite,
  Stage,
  textLevel,
  timer,
  Trigger,
} from '../index.ts';

const art = paint(4, 4, () => {});
const Float = component('Float', {
  cosmetic: true,
  fields: { life: timer() },
  start: (self) => void (self.life = 10),
  update(self) {
    self.object.y -= 1;
    if (self.life === 0) self.object.destroy();
  },
});
const number = cosmeticPrefab(Sprite(art), Float());
const torch = cosmeticPrefab(Sprite(art));
const Census = singleton(
  'census',
  { sprites: int() },
  { update: (self, world) => void (self.sprites = world.count(Sprite)) },
);
const Coin = component('Coin');

function createGame(row, parts = [], options = {}) {
  const legend = { t: torch, o: prefab(Trigger({ radius: 4 }), Coin(), Sprite(art)), P: prefab('player', ...parts) };
  return defineGame({ id: 'decor', singletons: [Census], levels: { first: textLevel([row], legend) }, ...options });
}

function runTicks(world, tickCount) {
  for (let tick = 0; tick < tickCount; tick++) world.step();
  return world;
}

test.each([false, true])('placed decoration changes no hash, id or state, with cosmetics %s', (cosmetics) => {
  const [bare, decorated] = ['..o.Po', 't.otPo'].map((row) => runTicks(createWorld(createGame(row), { cosmetics }), 5));
  expect([decorated.hash(), decorated.describe()]).toEqual([bare.hash(), bare.describe()]);
  expect([decorated.probe('census.sprites'), decorated.count(Sprite)]).toEqual([2, 4]);
});

test('decoration is drawn, in creation order among gameplay objects', () => {
  const world = runTicks(createWorld(createGame('totP'), { cosmetics: true }), 2);
  expect(world.all(Sprite).map(({ object }) => object.x)).toEqual([20, 60, 100]);
  const countQuads = (shown) => new Stage(shown.game.view, 960, 540).draw(shown).count;
  expect(countQuads(world) - countQuads(runTicks(createWorld(createGame('.o.P'), { cosmetics: true }), 2))).toBe(2);
});

describe.each([
  ['gameplay', false],
  ['cosmetic', true],
])('spawned by %s code', (_name, cosmetic) => {
  const Emitter = component('Emitter', { cosmetic, update: (_self, world) => void world.spawn(number, 0, 100) });
  const game = createGame('P', [Emitter()]);

  test('it moves and destroys itself, and gameplay is as without cosmetics', () => {
    const [headless, shown] = [false, true].map((cosmetics) => runTicks(createWorld(game, { cosmetics }), 50));
    expect(shown.hash()).toBe(headless.hash());
    // One is spawned on each tick, and each rises by 1 px on each of its 10 ticks.
    expect(shown.all(Float).map(({ object }) => object.y)).toEqual([91, 92, 93, 94, 95, 96, 97, 98, 99, 100]);
    expect(headless.count(Float)).toBe(0);
  });

  test('it is in snapshots', () => {
    const world = runTicks(createWorld(game, { cosmetics: true }), 4);
    const other = createWorld(game, { cosmetics: true });
    other.restore(structuredClone(world.snapshot()));
    const [expected, actual] = [world, other].map((shown) =>
      runTicks(shown, 9)
        .all(Float)
        .map(({ object }) => object.y),
    );
    expect(actual).toEqual(expected);
  });
});

test('a change of level removes it', () => {
  const world = createWorld(createGame('tP'), { cosmetics: true });
  world.goTo('first');
  expect(runTicks(world, 2).count(Sprite)).toBe(1);
});

test('a chunk spawns its decoration on each load, and stores none', async () => {
  const coin = prefab(Sprite(art));
  const createChunkWorld = async (decoration) => {
    const cells = [decoration, coin, undefined, coin];
    const blueprint = { path: 'a', prefabs: cells.filter(Boolean), load: async () => ({ columns: 2, rows: 2, cells }) };
    const pools = [{ from: 0, blueprints: [blueprint] }];
    const level = chunkLevel({
      cells: 2,
      cellSize: 50,
      radius: 80,
      pools,
      placements: [{ prefab: prefab('player'), x: 50, y: 50 }],
    });
    return createWorld(await loadGame(defineGame({ id: 'chunks', levels: { level } }), () => {}), { cosmetics: true });
  };
  const [bare, decorated] = [await createChunkWorld(undefined), await createChunkWorld(torch)];
  for (const x of [1050, 2050, 1050, 50]) {
    for (const world of [bare, decorated]) {
      world.objects.find((object) => object.has(Sprite)).x += 1;
      world.find('player').teleport(x, 50);
      runTicks(world, 2);
    }
    expect(decorated.hash()).toBe(bare.hash());
    expect(decorated.count(Sprite)).toBe(1.5 * bare.count(Sprite));
  }
});

test('it cannot become part of gameplay', () => {
  expect(() => cosmeticPrefab(Body({ radius: 1 }))).toThrow('cannot have the gameplay component Body');
  expect(() => cosmeticPrefab('torch', Sprite(art))).toThrow('no name');
  const Holder = component('Holder', { fields: { item: ref() } });
  const world = createWorld(createGame('P', [Holder()]), { cosmetics: true });
  const object = world.spawn(torch);
  expect(() => object.add(Coin())).toThrow('cannot have the gameplay component Coin');
  expect(() => (world.find('player').get(Holder).item = object)).toThrow('cannot refer to a cosmetic object');
  const Cheat = component('Cheat', { cosmetic: true, update: (_self, shown) => void shown.find('player').destroy() });
  world.spawn(cosmeticPrefab(Cheat()));
  expect(() => world.step()).toThrow('Cosmetic code cannot destroy an object');
});
