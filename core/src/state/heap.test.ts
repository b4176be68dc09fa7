import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Heap } from './heap.ts';

test('pop returns items in ascending order of rank', async () => {
  const property = fc.property(fc.array(fc.integer({ min: 0, max: 20 })), (ranks) => {
    const heap = new Heap();
    for (const rank of ranks) heap.push({ rank });
    expect(ranks.map(() => heap.pop().rank)).toEqual(ranks.toSorted((a, b) => a - b));
    expect(heap.pop()).toBeUndefined();
  });
  await fc.assert(property);
});
