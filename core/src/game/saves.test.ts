import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, defineGame, int, list, parseLog, Player, Recorder, singleton, textLevel } from '../index.ts';

const createGame = (fields, saves?) =>
  defineGame({
    id: 'saver',
    singletons: [singleton('bag', fields, { saved: true })],
    saves,
    levels: { only: textLevel(['.'], {}) },
  });
const HEADER = { $format: 1, $game: 'saver', $version: 1, $level: 'only' };
const SAVE = { ...HEADER, 'bag.coins': 500, 'bag.keys': [3] };
const renamedGame = createGame({ gold: int() });

test('a field renamed without a migration is preserved, and a later migration recovers it', () => {
  const resaved = createWorld(renamedGame, { save: createWorld(renamedGame, { save: SAVE }).save() }).save();
  expect(resaved).toEqual({ ...SAVE, 'bag.gold': 0 });

  const migrate = ({ 'bag.coins': coins, ...fields }) => ({ ...fields, 'bag.gold': coins });
  const migrated = createWorld(createGame({ gold: int() }, { version: 2, migrate }), { save: resaved }).save();
  expect(migrated).toEqual({ ...HEADER, $version: 2, 'bag.gold': 500, 'bag.keys': [3] });
});

test('unknown fields affect no hash, and do not reach a run that starts without the save', () => {
  const world = createWorld(renamedGame, { save: SAVE });
  const freshWorld = createWorld(renamedGame);
  expect(world.hash()).toBe(freshWorld.hash());
  expect(freshWorld.save()).toEqual({ ...HEADER, 'bag.gold': 0 });
});

test('unknown fields survive a log, a seek and a branch', () => {
  const recorder = new Recorder(renamedGame, { save: SAVE });
  for (let tick = 0; tick < 3; tick++) recorder.step();
  const player = new Player(renamedGame, parseLog(String(recorder)));
  expect(player.run()).toEqual([]);
  player.seek(1);
  expect(new Recorder(player).world.save()).toEqual({ ...SAVE, 'bag.gold': 0 });
});

test('an unqualified field name is not saved in addition to its qualified name', () => {
  expect(createWorld(renamedGame, { save: { ...HEADER, gold: 4 } }).save()).toEqual({ ...HEADER, 'bag.gold': 4 });
});

test('a migration that edits a list in place leaves the save unchanged', () => {
  const migrate = (fields) => (fields['bag.keys'].push(9), fields);
  const game = createGame({ keys: list(int(), 4) }, { version: 2, migrate });
  const save = structuredClone(SAVE);
  expect([1, 2].map(() => createWorld(game, { save }).probe('bag.keys'))).toEqual([
    [3, 9],
    [3, 9],
  ]);
  expect(save).toEqual(SAVE);
});

test('any JSON value under an unknown name round-trips', async () => {
  const names = fc.string().map((name) => `removed.${name}`);
  await fc.assert(
    fc.property(fc.dictionary(names, fc.jsonValue({ maxDepth: 2 })), (unknownFields) => {
      const save = { ...HEADER, 'bag.gold': 7, ...unknownFields };
      expect(createWorld(renamedGame, { save }).save()).toEqual(save);
    }),
    { numRuns: 50 },
  );
});
