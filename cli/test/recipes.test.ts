import { join } from 'node:path';
import { createWorld } from 'retick';
import { expect, test } from 'vitest';
import { readPage } from './markdown.ts';
import { createTempDirectory } from './run.ts';

const { fences } = readPage('docs/recipes.md');
const sourceById = new Map(fences.map(({ code }) => [code.match(/id: '(\w+)'/)[1], code]));
const directory = createTempDirectory(Object.fromEntries([...sourceById].map(([id, code]) => [`${id}.ts`, code])));

/** Starts the recipe with that game id, and records its input so that `expectExactRestore` can repeat it. */
async function startRecipe(id, seed = 0) {
  const { default: game } = await import(join(directory, `${id}.ts`));
  const options = { seed, cosmetics: true };
  const world = createWorld(game, options);
  const history = [];

  function step(tickCount, input = {}) {
    for (let index = 0; index < tickCount; index++) {
      world.step(input);
      history[world.tick] = { input, hash: world.hash() };
    }
  }

  /** Steps until `condition` is true, and returns the number of ticks taken. */
  function stepUntil(condition, input = {}) {
    let tickCount = 0;
    for (; !condition(); tickCount++) {
      if (tickCount === 1000) throw new Error(`${condition} is still false after 1000 ticks`);
      step(1, input);
    }
    return tickCount;
  }

  /** Restores `snapshot` into a new world and into this one, and compares the hash of every later tick. */
  function expectExactRestore(snapshot) {
    for (const target of [createWorld(game, options), world]) {
      target.restore(snapshot);
      const expected = history.slice(target.tick + 1);
      expect(expected.length).toBeGreaterThan(10);
      expect(expected.map(({ input }) => (target.step(input), target.hash()))).toEqual(
        expected.map(({ hash }) => hash),
      );
    }
  }

  return { world, probe: (name) => world.probe(name), step, stepUntil, expectExactRestore };
}

test('the page has exactly the recipes that this file tests', () => {
  expect([...sourceById.keys()]).toEqual(['damage', 'weapon', 'status', 'cutscene', 'dungeon', 'grapple']);
});

test('damage: a hit knocks the player back, and hits are at least a second apart', async () => {
  const { world, probe, step, stepUntil, expectExactRestore } = await startRecipe('damage');
  const right = { right: true };
  stepUntil(() => probe('player.points') === 2, right);
  const [hitX, hitY, hitTick] = [probe('player.x'), probe('player.y'), world.tick];
  step(12, right);
  expect(probe('player.x')).toBeLessThan(hitX - 15);
  expect(probe('player.y')).toBeLessThan(hitY - 10);
  const snapshot = world.snapshot();

  // The player walks back into the spikes and stays in them.
  stepUntil(() => probe('player.x') > hitX, right);
  stepUntil(() => probe('player.points') === 1);
  expect(world.tick - hitTick).toBe(120);
  step(40);
  stepUntil(() => Math.abs(probe('player.x') - probe('spikes.x')) < 34, right);
  stepUntil(() => probe('player.x') === null);
  expect(world.tick - hitTick).toBe(240);
  expectExactRestore(snapshot);
});

test('weapon: each swing hits once, on the side that the player faces', async () => {
  const { world, probe, step, expectExactRestore } = await startRecipe('weapon');
  const getPoints = () => [probe('leftDummy.points'), probe('rightDummy.points')];
  step(30);
  expect(getPoints()).toEqual([2, 2]);
  step(10, { attack: true });
  const snapshot = world.snapshot();
  step(60, { attack: true });
  expect(getPoints()).toEqual([2, 1]);

  step(1, { left: true });
  expect(probe('sword.x')).toBeCloseTo(probe('player.x') - 26);
  for (const expected of [1, null]) {
    step(1, { attack: true });
    step(30);
    expect(getPoints()).toEqual([expected, 1]);
  }
  expectExactRestore(snapshot);
});

test('status: poison takes a point every half second for two seconds', async () => {
  const { probe, stepUntil } = await startRecipe('status');
  stepUntil(() => probe('world.count(Poisoned)') === 1, { right: true });
  expect(stepUntil(() => probe('world.count(Poisoned)') === 0)).toBe(240);
  expect(probe('player.points')).toBe(6);
});

test('status: a second dose extends the duration and does not stack', async () => {
  const { world, probe, step, stepUntil, expectExactRestore } = await startRecipe('status');
  stepUntil(() => probe('world.count(Mushroom)') === 1, { right: true });
  const firstDoseTick = world.tick;
  step(20, { right: true });
  const snapshot = world.snapshot();
  stepUntil(() => probe('world.count(Mushroom)') === 0, { right: true });
  expect(stepUntil(() => probe('world.count(Poisoned)') === 0)).toBe(240);
  expect(probe('player.points')).toBe(10 - Math.ceil((world.tick - firstDoseTick - 1) / 60));
  expectExactRestore(snapshot);
});

test.each([
  { skips: false, expectedTicks: 240 + 120 },
  { skips: true, expectedTicks: 120 },
])(
  'cutscene: takes the controls, raises the gate and returns them (skips: $skips)',
  async ({ skips, expectedTicks }) => {
    const { world, probe, step, stepUntil, expectExactRestore } = await startRecipe('cutscene');
    const gateY = probe('gate.y');
    stepUntil(() => probe('intro.playing'), { right: true });
    stepUntil(() => probe('intro.caption') === 'The gate is opening.', { left: true });
    expect(probe('player.x')).toBeGreaterThanOrEqual(probe('intro.x') + 60);
    const captionTick = world.tick;
    step(60, { left: true, skip: skips });
    const snapshot = world.snapshot();
    stepUntil(() => probe('intro.finished'));
    expect(Math.abs(world.tick - captionTick - expectedTicks)).toBeLessThanOrEqual(1);
    expect([probe('gate.y'), probe('intro.caption')]).toEqual([gateY - 80, '']);

    // The trigger does not start it again.
    stepUntil(() => probe('player.x') < probe('intro.x') - 30, { left: true });
    stepUntil(() => probe('player.x') > probe('gate.x') + 40, { right: true });
    expect(probe('gate.y')).toBe(gateY - 80);
    expectExactRestore(snapshot);
  },
);

/** The cells from the player to the stairs, by breadth-first search over the tile probes. */
function findRoute(probe) {
  const getCell = (name) => ['x', 'y'].map((axis) => Math.floor(probe(`${name}.${axis}`) / 40));
  const routes = new Map([[String(getCell('player')), [getCell('player')]]]);
  for (const route of routes.values()) {
    const [column, row] = route.at(-1);
    for (const cell of [
      [column + 1, row],
      [column, row + 1],
      [column, row - 1],
    ]) {
      if (!routes.has(String(cell)) && probe(`world.tile(${cell})`) === 'empty')
        routes.set(String(cell), [...route, cell]);
    }
  }
  return routes.get(String(getCell('stairs')));
}

test.each([1, 2])('dungeon: the stairs of seed %i lead to a larger floor', async (seed) => {
  const { world, probe, step, expectExactRestore } = await startRecipe('dungeon', seed);
  let snapshot;
  for (const floor of [1, 2]) {
    expect(probe('stairs.x')).toBe((12 + 4 * floor - 1.5) * 40);
    const level = world.level;
    for (const [index, [column, row]] of findRoute(probe).entries()) {
      if (index > 0) expect(probe(`player.visited(${column},${row})`)).toBe(false);
      for (let tickCount = 0; world.level === level && tickCount < 200; tickCount++) {
        const [dx, dy] = [column * 40 + 20 - probe('player.x'), row * 40 + 20 - probe('player.y')];
        const distance = Math.hypot(dx, dy);
        if (distance < 10) break;
        step(1, { x: Math.trunc((dx / distance) * 100) / 100, y: Math.trunc((dy / distance) * 100) / 100 });
      }
      if (index > 0 && world.level === level) expect(probe(`player.visited(${column},${row})`)).toBe(true);
      if (index === 5) snapshot ??= world.snapshot();
    }
    expect(world.level).toBe(`floor(${floor + 1})`);
  }
  expectExactRestore(snapshot);
});

test('grapple: the player swings over the pit within the length of the rope', async () => {
  const { world, probe, step, stepUntil, expectExactRestore } = await startRecipe('grapple');
  const hook = { hook: true, right: true };
  step(1, hook);
  // The ray leaves (60, 188) at 45 degrees, and the ceiling is at y = 40.
  expect(probe('player.anchorX')).toBeCloseTo(208);
  expect(probe('player.anchorY')).toBeCloseTo(40);
  step(40, hook);
  const snapshot = world.snapshot();
  stepUntil(() => {
    const distance = Math.hypot(probe('player.x') - 208, probe('player.y') - 40);
    expect(distance).toBeLessThanOrEqual(probe('player.Rope.length') + 0.01);
    return probe('player.x') > 260;
  }, hook);
  const releaseSpeed = probe('player.vx');
  step(1, { right: true });
  expect(probe('world.count(Rope)')).toBe(0);
  expect(probe('player.vx')).toBeGreaterThan(releaseSpeed - 20);
  stepUntil(() => probe('player.grounded'), { right: true });
  expect(probe('player.x')).toBeGreaterThan(320 - 12);
  expect(probe('player.y')).toBeCloseTo(188);
  expectExactRestore(snapshot);
});
