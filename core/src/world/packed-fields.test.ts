import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  bool,
  choice,
  component,
  createWorld,
  diffStates,
  float,
  grid,
  int,
  parseLog,
  Player,
  prefab,
  singleton,
  text,
} from '../index.ts';
import { createBlueprint, createChunkWorld, teleportToChunk } from '../levels/testing/chunks.ts';
import { createTestWorld, EMPTY } from '../testing/test-world.ts';

function createState(fields) {
  const type = singleton('map', fields, { saved: true });
  const world = createTestWorld(EMPTY, [], { singletons: [type] });
  const reload = () => createWorld(world.game, { save: JSON.parse(JSON.stringify(world.save())) });
  return { world, self: world.get(type), type, reload };
}

const ITEMS = [
  [bool(), fc.boolean()],
  [bool(true), fc.boolean()],
  [choice(['a', 'b', 'c'], 'c'), fc.constantFrom('a', 'b', 'c')],
  [int(-3, { min: -7, max: 9 }), fc.integer({ min: -7, max: 9 })],
  [int(5, { min: 0 }), fc.maxSafeNat().map((value) => value % 2 ** 31)],
  [int(-1), fc.integer()],
];

describe('a grid', () => {
  test.each(ITEMS)('behaves as an array of arrays, also through a saved game (%#)', (item, anyItem) =>
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(6), fc.nat(4), anyItem), { maxLength: 40 }), (writes) => {
        const { world, self, type, reload } = createState({ before: int(1), cells: grid(item, 7, 5), after: int(2) });
        const expected = Array.from({ length: 5 }, () => Array(7).fill(item.initial));
        for (const [column, row, value] of writes) self.cells.set(column, row, (expected[row][column] = value));
        const read = ({ cells }) => expected.map((items, row) => items.map((_, column) => cells.get(column, row)));
        const loaded = reload();
        expect([read(self), read(loaded.get(type)), self.before, self.after]).toEqual([expected, expected, 1, 2]);
        expect(loaded.hash()).toBe(world.hash());
      }),
      { seed: 1, numRuns: 30 },
    ),
  );

  test('takes one bit of a snapshot for each boolean', () => {
    const getSize = (fields) => createState(fields).world.snapshot().words.byteLength;
    // A store has one unused row, and a snapshot's buffer has up to as much again to spare.
    expect(getSize({ seen: grid(bool(), 128, 128) }) - getSize({})).toBeLessThanOrEqual((4 * 128 * 128) / 8 + 64);
  });

  test('is hashed, restored, probed and diffed by cell', () => {
    const { world, self } = createState({ seen: grid(bool(), 40, 30) });
    const [hash, state, snapshot] = [world.hash(), world.describe(), world.snapshot()];
    self.seen.set(33, 20, true);
    expect(world.hash()).not.toBe(hash);
    expect(diffStates(state, world.describe())).toEqual([{ probe: 'map.seen(33,20)', before: undefined, after: true }]);
    expect([world.probe('map.seen(33,20)'), world.probe('map.seen(20,29)')]).toEqual([true, false]);
    world.restore(snapshot);
    expect([world.hash(), self.seen.get(33, 20), self.seen.get(-1, 0)]).toEqual([hash, false, undefined]);
    self.seen.fill(true);
    expect(world.probe('map.seen(39,29)')).toBe(true);
  });

  test.each([
    [({ self }) => self.cells.set(2, 0, 1), /map\.cells has no cell 2,0: it is 2x2/],
    [({ self }) => self.cells.set(0.5, 0, 1), /no cell 0\.5,0/],
    [({ self }) => self.cells.set(0, 0, 4), /map\.cells: each item must be at most 3, got 4/],
    [({ self }) => (self.cells[0] = 1), /no property "0"/],
    [({ self, world }) => world.read(() => self.cells.set(0, 0, 1)), /change map\.cells/],
    [({ world }) => world.probe('map.cells'), /such as cells\(0,0\)/],
    [({ world }) => createWorld(world.game, { save: { cells: [[1, 3]] } }), /map\.cells must be up to 2 rows/],
    [() => grid(float(), 2, 2), /item must be bool\(\), choice\(\) or int\(\)/],
  ])('rejects a mistake (%#)', (run, error) => {
    expect(() => run(createState({ cells: grid(int(0, { min: 0, max: 3 }), 2, 2) }))).toThrow(error);
  });
});

describe('text', () => {
  test('holds any string, and its hash does not depend on what it held before', () =>
    fc.assert(
      fc.property(fc.array(fc.string({ unit: 'binary', maxLength: 4 }), { minLength: 1 }), (values) => {
        const { world, self, type, reload } = createState({ name: text(9, 'Ada'), after: int(2) });
        for (const value of values) self.name = value;
        const loaded = reload();
        expect([world.probe('map.name'), loaded.get(type).name, self.after]).toEqual([values.at(-1), values.at(-1), 2]);
        expect(loaded.hash()).toBe(world.hash());
      }),
      { seed: 1, numRuns: 50 },
    ));

  test('that is too long is an error', () => {
    const { self } = createState({ name: text(3) });
    expect(() => (self.name = 'four')).toThrow('map.name must be a string of length 3 or less, got "four"');
  });
});

test("a log's conditions read both", () => {
  const { world } = createState({ name: text(9, 'Ada L'), seen: grid(bool(), 2, 2) });
  const run = (line) => new Player(world.game, parseLog(`retick-replay 1\ngame room\n1 -\n${line}`)).run().length;
  expect(
    ['map.name = "Ada L"', 'map.seen(1,1) = false', 'map.seen(1,1) = true'].map((line) => run(`expect ${line}`)),
  ).toEqual([0, 0, 1]);
});

test('a chunk stores both', async () => {
  const Sign = component('Sign', { fields: { words: text(12), marks: grid(bool(), 3, 3) } });
  const blueprint = createBlueprint('S... .... .... ....', { S: prefab('sign', Sign({ words: 'north' })) });
  const world = await createChunkWorld({ starters: [{ x: 0, y: 0, blueprint }] });
  world.find('sign').get(Sign).words += '=\n"é';
  world.find('sign').get(Sign).marks.set(2, 1, true);
  teleportToChunk(world, 100, 0);
  teleportToChunk(world, 0, 0);
  expect([world.probe('sign.words'), world.probe('sign.marks(2,1)')]).toEqual(['north=\n"é', true]);
});
