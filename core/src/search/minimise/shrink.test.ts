import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatLog, Player, seededRandom, shrink } from '../../index.ts';
import { comboGame, listInputLines, createLog, onTouch, createPlatformGame, Score } from '../testing/games.ts';

const budget = { ticks: 2_000_000 };
const pit = createPlatformGame(['..o.P.....', '#######...']);

function generateRandomLines(ticks, words) {
  const random = seededRandom(1);
  const lines = [];
  for (let count = 0, done = 0; done < ticks; done += count) {
    count = random.int(2, 40);
    lines.push(`${count} ${words.filter(() => random.chance(0.4)).join(' ') || '-'}`);
  }
  return lines;
}

test('five minutes of play that end in a three-move bug shrink to under ten lines', () => {
  const play = generateRandomLines(5 * 60 * 120, ['left', 'right', 'jump']);
  const log = createLog(...play, '120 -', '30 jump', '90 left down', '10 right jump');
  const { log: minimised, thrown, isFinished } = shrink(comboGame, log, { budget });
  expect(isFinished).toBe(true);
  expect(thrown.error.message).toMatch(/combo/);
  expect(listInputLines(minimised).length).toBeLessThan(10);
  expect(minimised.ticks).toBeLessThan(120);
  expect(() => new Player(comboGame, minimised).run()).toThrow(/combo/);
});

test('shrinking keeps the error that the log had, though another is nearer', () => {
  const createMine = (name) =>
    onTouch(name, () => {
      throw new Error(name);
    });
  const game = createPlatformGame(['a.P......b', '##########'], {}, { a: createMine('Near'), b: createMine('Far') });
  const { message } = shrink(game, createLog('60 right', '70 left', '400 right'), { budget });
  expect(message).toBe('Far');
});

test('of the expectations that fail, the one that input made fail is kept', () => {
  const log = createLog('40 left', '20 jump', '500 right', 'expect score.won = true', 'expect score.deaths = 0');
  const { log: minimised, message } = shrink(pit, log, { budget });
  expect(message).toBe('expected score.deaths = 0, but it is 1');
  expect(formatLog(minimised)).toMatch(/\n\n\d+ right\nexpect score.deaths = 0\n$/);
});

test('commands and tuning are kept where they matter, and dropped where they do not', () => {
  const commands = { give: (world, coins) => void (world.get(Score).coins += coins) };
  const game = createPlatformGame(['P....', '#####'], { commands });
  const log = createLog(
    'seed 4',
    'set gravity 900',
    '50 right',
    'do give 1',
    'set maxRun 9',
    '9 jump',
    'do give 5',
    '70 -',
  );
  const { log: minimised } = shrink(game, log, { budget, until: 'score.coins >= 5' });
  expect(formatLog(minimised)).toContain(
    'seed 4\nticks 1\nset gravity 900\n\ndo give 5\n1 -\nexpect score.coins >= 5\n',
  );
});

test.each([
  [['9 right'], undefined, /nothing in it fails/],
  [['9 right', 'check 0000000000000000'], undefined, /only its hashes differ/],
  [['9 right', 'expect score.won = true'], undefined, /with no input at all/],
  [['9 right'], 'score.coins = 1', /does not hold at any tick/],
])('a log with no failure to preserve is rejected: %j', (lines, until, cause) => {
  expect(() => shrink(pit, createLog(...lines), { budget, until })).toThrow(cause);
});

test('whatever the input and budget, the result satisfies the condition and is no longer', async () => {
  const line = fc.tuple(fc.integer({ min: 1, max: 30 }), fc.constantFrom('-', 'left', 'jump', 'left jump', 'down'));
  const property = fc.property(fc.array(line, { maxLength: 12 }), fc.integer({ min: 1, max: 4000 }), (lines, ticks) => {
    const log = createLog(...lines.map((parts) => parts.join(' ')), '200 left');
    const { log: minimised } = shrink(pit, log, { budget: { ticks }, until: 'player.x < 30' });
    const player = new Player(pit, minimised);
    expect(player.run()).toEqual([]);
    expect(player.world.probe('player.x')).toBeLessThan(30);
    expect(listInputLines(minimised).length).toBeLessThanOrEqual(lines.length + 1);
  });
  await fc.assert(property, { numRuns: 20 });
});
