import { expect, test } from 'vitest';
import { splitLines } from './text.ts';

test('a small file of very many lines is rejected before it exhausts memory', () => {
  const maxText = '\n'.repeat(8_000_000);
  expect(splitLines(maxText, 'a.txt').length).toBe(8_000_001);
  for (const suffix of ['x', '\n', '\n\n'])
    expect(() => splitLines(maxText + suffix, 'a.txt')).toThrow('a.txt: is over the limit of 8000000 lines.');
});
