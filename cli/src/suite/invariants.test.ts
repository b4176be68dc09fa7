import { expect, test } from 'vitest';
import { createTempDirectory } from '../../test/run.ts';
import { readDirectoryContents, createGameDirectory, HEADER, runLogTest } from './testing/project.ts';

/** `dot.count` is the tick. Of 320 ticks, only every tenth is hashed. */
const INVARIANTS = `invariants: {
  'no 13': (world) => world.find('dot').get(Dot).count % 100 !== 13,
  'no 27': (world) => world.find('dot').get(Dot).count !== 27,
},`;
const createGame = (invariants) =>
  createGameDirectory({}, (source) => source.replace('actions:', `${invariants} actions:`));
const game = createGame(INVARIANTS);
const summariseProblems = ({ problems }) =>
  problems.map(({ kind, tick, message }) => [kind, tick, message.split('a.replay')[1]]);

test('an invariant that is false for one tick fails a log, and no update accepts it', async () => {
  const files = { 'a.replay': `${HEADER}320 go\nexpect world.fault = null\n` };
  const directory = createTempDirectory(files);
  expect(summariseProblems(await runLogTest(directory, game, { update: 'all' }))).toEqual([
    ['invariant', 13, ': the invariant "no 13" is first false at tick 13.'],
    ['invariant', 27, ': the invariant "no 27" is first false at tick 27.'],
  ]);
  expect(readDirectoryContents(directory)).toEqual(files);
});

test('a log that expects one invariant to be false still fails on the others', async () => {
  const log = `${HEADER}113 go\nexpect world.fault = "broken invariant: no 13"\n207 go\n`;
  expect(summariseProblems(await runLogTest(createTempDirectory({ 'a.replay': log }), game))).toEqual([
    ['invariant', 27, expect.any(String)],
  ]);
});

test('invariants are evaluated at tick 0', async () => {
  const directory = createTempDirectory({ 'a.replay': `${HEADER}1 go\nexpect dot.count = 1\n` });
  const result = await runLogTest(directory, createGame('invariants: { begun: (world) => world.tick > 0 },'));
  expect(summariseProblems(result)).toEqual([['invariant', 0, expect.stringContaining('"begun"')]]);
});
