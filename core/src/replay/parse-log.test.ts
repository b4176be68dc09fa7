import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../state/index.ts';
import { formatLog } from './format-log.ts';
import { parseLog } from './parse-log.ts';

const parseLine = (line) => parseLog(`retick-replay 1\ngame walk\n${line}`, 'a.replay');
const getLogContents = ({ level, seed, save, entries }) => [
  level,
  seed,
  save,
  entries.map((entry) => ({ ...entry, line: 0 })),
];

test.each([
  ['set = -1.5', '"set" takes a tunable and a number'],
  ['level ""', '"level" needs a name or a file'],
  ['load {"coins":1e999}', 'The saved game has a number that is too large'],
  ['expect bag.items = [-1e999]', 'The value must be a number'],
  ['expect a" = "\\u0023"', 'A probe must not contain quotation marks'],
])('%s, which cannot be serialised again, is rejected', (line, cause) => {
  expect(() => parseLine(line)).toThrow(`a.replay:3: ${cause}`);
});

test('a saved game that is nested deeper than the stack is rejected', () => {
  expect(() => parseLine(`load ${'['.repeat(100_000)}${']'.repeat(100_000)}`)).toThrow(
    'a.replay:3: The saved game is nested',
  );
});

test('a level name keeps leading whitespace', () => {
  expect(parseLog(formatLog(parseLine('level " a"'))).level).toBe(' a');
});

test('any valid line round-trips through formatLog and parseLog', async () => {
  const keyword = fc.constantFrom('level', 'seed', 'load', 'set', 'view', 'do', 'expect', 'expect a =', 'frame', '2');
  const words = ['a', 'debug', 'true', '1', '1e21', '1e999', '2x3', './', '""', '"\\u0023"', '" a"', '[1]', '["', '"]'];
  const token = fc.constantFrom(...words, ...'   ="#\\-[]\u00a0\u0301');
  const lines = fc.property(keyword, fc.array(token, { maxLength: 5 }), (first, tokens) => {
    let log;
    try {
      log = parseLine(`${first} ${tokens.join('')}`);
    } catch (error) {
      return error instanceof InputError;
    }
    expect(getLogContents(parseLog(formatLog(log)))).toEqual(getLogContents(log));
    return true;
  });
  await fc.assert(lines, { numRuns: 2000 });
});
