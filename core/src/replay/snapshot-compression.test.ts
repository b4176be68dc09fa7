import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compressSnapshot, decompressSnapshot } from './snapshot-compression.ts';

test('any words round-trip through compression', async () => {
  const word = fc.oneof(fc.integer({ min: -2, max: 3 }), fc.integer());
  const property = fc.property(fc.array(word, { maxLength: 200, size: 'max' }), (list) => {
    const words = Int32Array.from(list);
    expect(decompressSnapshot(compressSnapshot(words))).toEqual(words);
  });
  await fc.assert(property);
});

test('rows that differ in one word of sixteen compress to under a quarter', () => {
  const words = Int32Array.from({ length: 1600 }, (_, index) => (index % 16 === 5 ? 1000 + index : index % 16));
  expect(compressSnapshot(words).length).toBeLessThan(words.length / 4);
});
