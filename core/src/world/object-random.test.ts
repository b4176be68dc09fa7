import { expect, test } from 'vitest';
import { chunkLevel, component, createWorld, defineGame, float, loadGame, prefab, textLevel } from '../index.ts';

const Roller = component('Roller', {
  fields: { roll: float() },
  update: (self) => void (self.roll = self.object.random.next()),
});
const roller = prefab(Roller());
const Nest = component('Nest', { update: ({ object }, world) => void world.spawn(roller, object.x, object.y) });
const Noise = component('Noise', { update: ({ object }, world) => void (world.random.next() + object.random.next()) });
const legend = { r: roller, n: prefab(Nest()), x: prefab(Noise(), Nest()), '-': prefab() };

function play(row, { seed = 0, tickCount = 3, start } = {}) {
  const game = defineGame({ id: 'rolls', prefabs: [roller], levels: { first: textLevel([row], legend) }, start });
  const world = createWorld(game, { seed });
  for (let tick = 0; tick < tickCount; tick++) world.step();
  return world;
}

const getRollsAt = (world, x) => world.all(Roller).flatMap(({ object, roll }) => (object.x === x ? roll : []));

test("new objects and others' draws change neither a placed object's stream nor those of what it spawns", () => {
  const [before, after] = ['..r.n', 'xrrxn'].map((row) => play(row));
  expect(getRollsAt(after, 100)).toEqual(getRollsAt(before, 100));
  expect(getRollsAt(after, 180)).toEqual(getRollsAt(before, 180));
  expect(getRollsAt(before, 180)).toHaveLength(3);
});

test('streams differ by seed, by position, among siblings and among objects placed at one point', () => {
  const start = (world) => [0, 1].forEach(() => world.spawn(roller, 500, 0));
  const rolls = [0, 1].flatMap((seed) =>
    play('rrn', { seed, start })
      .all(Roller)
      .flatMap(({ roll }) => roll || []),
  );
  expect([rolls.length, new Set(rolls).size]).toEqual([12, 12]);
});

test('outputs are uniform, and those of neighbours are uncorrelated', () => {
  const [first, second] = play('--')
    .objects.slice(1)
    .map(({ random }) => random);
  const sampleCount = 32_000;
  const counts = Array.from({ length: 64 }, () => 0);
  for (let sample = 0; sample < sampleCount; sample++) counts[8 * first.int(0, 7) + second.int(0, 7)]++;
  const chiSquare = counts.reduce((sum, count) => sum + (count - sampleCount / 64) ** 2 / (sampleCount / 64), 0);
  // The 99.9th percentile for 63 degrees of freedom.
  expect(chiSquare).toBeLessThan(103.4);
});

test('a stream is outside the hash until it is drawn from, and is in snapshots', () => {
  const world = play('-');
  const [hash, snapshot] = [world.hash(), world.snapshot()];
  const { random } = world.objects[1];
  expect(world.hash()).toBe(hash);
  const value = random.next();
  expect(world.hash()).not.toBe(hash);
  world.restore(snapshot);
  expect([world.hash(), world.objects[1].random.next()]).toEqual([hash, value]);
});

test('a stream continues after its chunk is stored', async () => {
  const stone = prefab('stone');
  const blueprint = { path: 'a', prefabs: [stone], load: async () => ({ columns: 1, rows: 1, cells: [stone] }) };
  const pools = [{ from: 0, blueprints: [blueprint] }];
  const level = chunkLevel({
    cells: 1,
    cellSize: 100,
    radius: 80,
    pools,
    placements: [{ prefab: prefab('player'), x: 50, y: 50 }],
  });
  const game = await loadGame(defineGame({ id: 'chunks', levels: { level } }), () => {});
  const [stayed, travelled] = [[50], [1050, 50]].map((route) => {
    const world = createWorld(game);
    const draw = () => world.objects.find(({ name, x, y }) => name === 'stone' && x === 50 && y === 50).random.next();
    const first = draw();
    for (const x of route) {
      world.find('player').teleport(x, 50);
      world.step();
    }
    return [first, draw()];
  });
  expect(travelled).toEqual(stayed);
  expect(stayed[0]).not.toBe(stayed[1]);
});
