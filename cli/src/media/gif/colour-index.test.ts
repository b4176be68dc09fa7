import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ColourIndex } from './colour-index.ts';

// Few distinct values, so that ties and duplicates are common.
const channel = fc.oneof(fc.constantFrom(0, 1, 2, 128, 254, 255), fc.nat(255));
const colour = fc.tuple(channel, channel, channel);
const packColour = ([red, green, blue]) => red | (green << 8) | (blue << 16) | (255 << 24);

test('findNearest returns the same index as a linear search', async () => {
  await fc.assert(
    fc.property(fc.array(colour, { minLength: 1, maxLength: 255, size: 'max' }), colour, (colours, target) => {
      const distances = colours.map((entry) => entry.reduce((sum, value, i) => sum + (value - target[i]) ** 2, 0));
      const index = new ColourIndex(Int32Array.from(colours, packColour));
      expect(index.findNearest(packColour(target))).toBe(distances.indexOf(Math.min(...distances)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
