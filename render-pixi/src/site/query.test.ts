import { expect, test } from 'vitest';
import { parseQuery } from './query.ts';

test.each([
  [[], { level: undefined, seed: undefined }],
  [['seed'], { level: undefined, seed: 7 }],
  [['level'], { level: 'finale', seed: undefined }],
  [['level', 'seed'], { level: 'finale', seed: 7 }],
])('only the parameters in %j apply', (allowedNames, expected) => {
  expect(parseQuery('?level=finale&seed=7', allowedNames)).toEqual(expected);
});

test('an invalid list of parameters is rejected', () => {
  expect(() => parseQuery('', ['levle'])).toThrow('Did you mean "level"?');
  expect(() => parseQuery('', 'level')).toThrow('must be an array, got "level"');
});
