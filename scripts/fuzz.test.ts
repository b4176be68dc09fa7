import { expect, test } from 'vitest';
import { isAccepted, mutateFiles, TARGETS } from './fuzz-readers.ts';

test.each(Object.keys(TARGETS))('the %s reader accepts or cleanly rejects any mutated file', async (reader) => {
  const target = TARGETS[reader];
  for (const sample of target.samples) expect(await isAccepted(target, sample)).toBe(true);
  const outcomes = new Set();
  for (let seed = 0; seed < 250; seed++) outcomes.add(await isAccepted(target, mutateFiles(target, seed)));
  expect(outcomes).toEqual(new Set([true, false]));
});

test('a crash does not count as a rejection', async () => {
  const open = async (path, read) => JSON.parse(String(await read(path)));
  await expect(isAccepted({ open }, { 'a.txt': 'not JSON' })).rejects.toThrow(SyntaxError);
});
