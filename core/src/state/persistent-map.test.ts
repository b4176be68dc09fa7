import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findChangedKeys, EMPTY_MAP, listEntries, getEntry, withEntry } from './persistent-map.ts';

// Keys that begin and end alike, and values from none to longer than a leaf, some of which look like entries.
const KEYS = Array.from({ length: 120 }, (_, index) => `${index % 12},${Math.floor(index / 12)}`);
const value = fc.option(fc.constantFrom('', 'f', '1,1=x', 'ab'.repeat(30), 'é'.repeat(300)), {
  nil: undefined,
  freq: 3,
});
const changes = fc.array(fc.tuple(fc.constantFrom(...KEYS), value), { maxLength: 200, size: 'max' });
const applyChanges = (list, start = EMPTY_MAP) => list.reduce((map, [key, text]) => withEntry(map, key, text), start);
const createModel = (list) => new Map([...new Map(list)].filter(([, text]) => text !== undefined));

test('a persistent map matches a Map, and later changes do not mutate it', async () => {
  await fc.assert(
    fc.property(changes, changes, (first, later) => {
      const map = applyChanges(first);
      applyChanges(later, map);
      const model = createModel(first);
      expect(KEYS.map((key) => getEntry(map, key))).toEqual(KEYS.map((key) => model.get(key)));
      expect(listEntries(map).sort()).toEqual([...model].sort());
    }),
    { numRuns: 40 },
  );
});

test('its hash and its shape depend on its entries, not on insertion order', async () => {
  await fc.assert(
    fc.property(changes, (list) => {
      expect(applyChanges(list)).toEqual(applyChanges([...createModel(list)].reverse()));
      expect(applyChanges([...list, ...KEYS.map((key) => [key, undefined])])).toEqual(EMPTY_MAP);
    }),
    { numRuns: 40 },
  );
});

test('exactly the keys whose values differ are listed as changed, and any such key changes the hash', async () => {
  await fc.assert(
    fc.property(changes, changes, (first, later) => {
      const [from, to] = [applyChanges(first), applyChanges([...first, ...later])];
      const differing = KEYS.filter((key) => createModel(first).get(key) !== getEntry(to, key));
      expect(new Set(findChangedKeys(from, to))).toEqual(new Set(differing));
      expect(from.low === to.low && from.high === to.high).toBe(differing.length === 0);
    }),
    { numRuns: 40 },
  );
});
