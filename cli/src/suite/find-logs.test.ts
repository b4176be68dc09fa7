import { symlinkSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../test/run.ts';
import { findLogs, selectShard } from './find-logs.ts';

test('logs are found once each and in order, outside node_modules and hidden directories', () => {
  const names = [
    'b.replay',
    'a/é 2.REPLAY',
    'a/Z.replay',
    'a.txt',
    'node_modules/x.replay',
    '.git/x.replay',
    'a/._Z.replay',
  ];
  const directory = createTempDirectory(Object.fromEntries(names.map((name) => [name, ''])));
  symlinkSync(directory, join(directory, 'loop'), 'junction');
  const findRelativeLogs = (...paths) =>
    findLogs(paths.map((path) => join(directory, path))).map((file) => relative(directory, file).replaceAll(sep, '/'));
  expect(findRelativeLogs('b.replay', '.', 'a', 'loop/b.replay')).toEqual(['a/Z.replay', 'a/é 2.REPLAY', 'b.replay']);
  expect(findRelativeLogs('.git')).toEqual(['.git/x.replay']);
  expect(() => findRelativeLogs('c.replay')).toThrow('c.replay: there is no such file');
});

test('shards are disjoint, complete and even', async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(fc.string()), fc.integer({ min: 1, max: 12 }), (logs, count) => {
      const shards = Array.from({ length: count }, (_, index) => selectShard(logs, `${index + 1}/${count}`));
      expect(shards.flat().sort()).toEqual(logs.toSorted());
      for (const shard of shards) expect(Math.abs(shard.length - logs.length / count)).toBeLessThan(1);
    }),
  );
});

test.each(['0/2', '3/2', '1', '1/0', 'a/b', '1.5/2', ''])('the shard "%s" is rejected', (shard) => {
  expect(() => selectShard([], shard)).toThrow('--shard takes I/N');
});
