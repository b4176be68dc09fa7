import { expect, test } from 'vitest';
import { hashText, mix32, seededRandom } from './index.ts';

test('flipping any input bit of mix32 flips each output bit about half the time', () => {
  const random = seededRandom(1);
  const pairs = Array.from({ length: 1000 }, () => [random.int(0, 2 ** 32 - 1), random.int(0, 2 ** 32 - 1)]);
  const rates = [];
  for (let input = 0; input < 64; input++) {
    const [hashBit, wordBit] = input < 32 ? [1 << input, 0] : [0, 1 << (input - 32)];
    const changes = pairs.map(([hash, word]) => mix32(hash, word) ^ mix32(hash ^ hashBit, word ^ wordBit));
    for (let output = 0; output < 32; output++)
      rates.push(changes.filter((bits) => (bits >>> output) & 1).length / 1000);
  }
  // Five standard deviations of the mean of 1,000 fair Bernoulli trials.
  expect(Math.min(...rates)).toBeGreaterThan(0.42);
  expect(Math.max(...rates)).toBeLessThan(0.58);
});

test('small pairs, in either order, all mix to different values, and none to zero', () => {
  const hashes = new Set(Array.from({ length: 40_000 }, (_, i) => mix32(Math.floor(i / 200), i % 200)));
  expect(hashes.size).toBe(40_000);
  expect(hashes.has(0)).toBe(false);
});

test('strings that differ by order, case, padding, accent or seed have different 32-bit hashes', () => {
  const texts = ['', '\0', '\0\0', 'a', 'a\0', 'A', 'ab', 'ba', 'e', 'é', '\u0161', '🙂', '🙃'];
  const hashes = [0, 1, -1].flatMap((seed) => texts.map((text) => hashText(text, seed)));
  expect(new Set(hashes).size).toBe(hashes.length);
  expect([...Int32Array.from(hashes)]).toEqual(hashes);
});
