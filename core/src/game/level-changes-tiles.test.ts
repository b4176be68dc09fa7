import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createWorld,
  defineGame,
  generatedLevel,
  InputError,
  levelChanges,
  parseLog,
  Player,
  prefab,
  readSave,
  Recorder,
  setTile,
  textLevel,
  tile,
  tileAt,
} from '../index.ts';

// `dirt` and `stone` are indistinguishable except by identity, as tiles that differ only in art are.
const [dirt, stone, lava] = [tile(), tile(), tile({ collision: 'trigger', prefab: prefab('lava') })];
const TILES = { dirt, stone, lava, empty: undefined };
const LEGEND = { d: dirt, s: stone, l: lava };
const createRows = (columns = 20, rows = 18) => Array(rows).fill('d'.repeat(columns));
const createGame = ({ rows = createRows(), legend = LEGEND, changes = { tiles: { dirt, stone } }, ...options } = {}) =>
  defineGame({
    id: 'mine',
    singletons: [levelChanges(changes)],
    levels: { mine: textLevel(rows, legend), other: textLevel(rows, legend) },
    commands: { place: (world, column, row, name) => setTile(world, column, row, TILES[name]) },
    ...options,
  });
const playEdits = (game, edits, options?) => {
  const recorder = new Recorder(game, options);
  for (const edit of edits) recorder.command('place', ...edit);
  recorder.step();
  return recorder.world;
};
const saveEdits = (edits, game = createGame()) => JSON.parse(JSON.stringify(playEdits(game, edits).save()));
const getTileName = (world, column, row) => Object.keys(TILES).find((key) => TILES[key] === tileAt(world, column, row));
const listDropped = (world) => world.events.flatMap(({ name, value }) => (name === 'levelChangesDropped' ? value : []));
const anyEdits = fc.array(fc.tuple(fc.nat(19), fc.nat(17), fc.constantFrom(...Object.keys(TILES))), { maxLength: 40 });

test('any edits survive a save, a reordered legend and a second save', async () => {
  const reorderedGame = createGame({ legend: { l: lava, s: stone, d: dirt } });
  await fc.assert(
    fc.property(anyEdits, (edits) => {
      const save = saveEdits(edits);
      const world = createWorld(reorderedGame, { save });
      const expected = Array(20 * 18).fill('dirt');
      for (const [column, row, name] of edits) expected[row * 20 + column] = name;
      expect(expected.map((_, cell) => getTileName(world, cell % 20, Math.floor(cell / 20)))).toEqual(expected);
      expect([world.save(), listDropped(world)]).toEqual([save, []]);
    }),
    { numRuns: 30 },
  );
});

test('a game without levelChanges neither writes nor applies them', () => {
  const game = createGame({ singletons: [] });
  const edits = [[1, 1, 'empty']];
  expect(saveEdits(edits, game)).toEqual({ $format: 1, $game: 'mine', $version: 1, $level: 'mine' });
  expect(getTileName(createWorld(game, { save: saveEdits(edits) }), 1, 1)).toBe('dirt');
  expect(playEdits(game, edits).hash()).toBe(playEdits(createGame(), edits).hash());
});

test('a generated level is rebuilt from the saved seed, and its log replays', () => {
  const generateRows = (random) => createRows().map((row) => row.replaceAll('d', () => random.pick(['d', 's', '.'])));
  const game = createGame({ levels: { cave: generatedLevel(generateRows, LEGEND) } });
  const original = playEdits(game, [[3, 4, 'lava']], { seed: 77, level: 'cave(2)' });
  const recorder = new Recorder(game, { save: original.save() });
  recorder.step();
  const player = new Player(game, parseLog(String(recorder)));
  expect(player.run()).toEqual([]);
  const listTiles = (world) => Array.from({ length: 360 }, (_, cell) => getTileName(world, cell % 20, (cell / 20) | 0));
  expect(listTiles(player.world)).toEqual(listTiles(original));
});

test('saved tiles replace the changes that start makes', () => {
  const game = createGame({ start: (world) => [0, 1].forEach((column) => setTile(world, column, 0, undefined)) });
  const world = createWorld(game, { save: saveEdits([[0, 0, 'dirt']], game) });
  expect([getTileName(world, 0, 0), getTileName(world, 1, 0)]).toEqual(['dirt', 'empty']);
});

test('saved tiles apply only to the first level of a run, if the save was made there', () => {
  const game = createGame({ commands: { restart: (world) => world.goTo('mine') } });
  const save = saveEdits([[1, 1, 'empty']]);
  expect(getTileName(createWorld(game, { save, level: 'other' }), 1, 1)).toBe('dirt');
  const world = createWorld(game, { save });
  world.step({}, [['restart']]);
  expect(getTileName(world, 1, 1)).toBe('dirt');
});

const TWO_BLOCK_EDITS = [
  [1, 1, 'stone'],
  [17, 1, 'empty'],
];
test.each([
  ['a resized level', { rows: createRows(21) }, ['dirt', 'dirt'], /was 20x18, and is 21x18/],
  ['an edited block', { rows: createRows().with(5, 'd.'.padEnd(20, 'd')) }, ['dirt', 'empty'], /column 0, row 0/],
  ['a removed tile', { legend: { d: dirt } }, ['dirt', 'empty'], /"stone".* 0 tiles/],
  ['a renamed tile', { changes: { tiles: { dirt, rock: stone } } }, ['dirt', 'empty'], /"stone"/],
  ['renames', { changes: { tiles: { dirt, rock: stone }, renames: { stone: 'rock' } } }, ['stone', 'empty']],
  ['an edit that keeps collision', { rows: createRows().with(5, 's'.repeat(20)) }, ['stone', 'empty']],
])('a save loads after %s', (_, options, expected, message?) => {
  const world = createWorld(createGame(options), { save: saveEdits(TWO_BLOCK_EDITS) });
  expect([getTileName(world, 1, 1), getTileName(world, 17, 1)]).toEqual(expected);
  expect(listDropped(world)).toEqual(message ? [expect.stringMatching(message)] : []);
});

test('a tile that is named after a save was made still loads', () => {
  const legend = { '#': 'solid', s: stone };
  const rows = ['###'];
  const save = saveEdits([[1, 0, 'stone']], createGame({ rows, legend, changes: {} }));
  // The built-in tile has a name of its own, so it is no candidate.
  expect(getTileName(createWorld(createGame({ rows, legend }), { save }), 1, 0)).toBe('stone');
});

test('saving a tile without a unique name is an error', () => {
  expect(() => saveEdits([[2, 3, 'stone']], createGame({ changes: {} }))).toThrow(/column 2, row 3.*levelChanges/);
});

test.each([
  [7, '$tiles must be an array of 3 items'],
  [[20, 18, [[0, 0, 1, [[5, []]]]]], '$tiles[2][0][3][0][0] must be a tile name'],
  [[20, 18, [[1, 0, 1, [[null, [4]]]]]], '$tiles[2][0][3][0][1][0] must be a cell of the 20x18 level'],
])('a damaged $tiles is rejected with its path (%#)', ($tiles, message) => {
  const readDamagedSave = () => readSave(createGame(), { ...saveEdits([]), $tiles });
  expect(readDamagedSave).toThrow(InputError);
  expect(readDamagedSave).toThrow(message);
});

test('a save is refused past the length limit, and one just below it fits a load line', () => {
  const saveWithLength = (length) => {
    const createNamedGame = (name) => createGame({ changes: { tiles: { [name]: stone } } });
    const baseLength = JSON.stringify(saveEdits([[0, 0, 'stone']], createNamedGame('x'))).length - 1;
    return saveEdits([[0, 0, 'stone']], createNamedGame('x'.repeat(length - baseLength)));
  };
  const save = saveWithLength(1_000_000);
  expect(parseLog(String(new Recorder(createGame(), { save }))).save).toEqual(save);
  expect(() => saveWithLength(1_000_001)).toThrow('1000001 characters of JSON, over the limit of 1000000');
});
