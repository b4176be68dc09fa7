import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random, seededRandom } from './index.ts';

const generateValues = (count, generate) => Array.from({ length: count }, generate);
const readFirstOutputs = (random) => generateValues(3, () => random.next()).join();

/** sfc32 as PractRand defines it, in arithmetic modulo 2^32. */
function* generateSfc32(words) {
  const modulus = 2n ** 32n;
  let [a, b, c, counter] = words.map((word) => BigInt.asUintN(32, BigInt(word)));
  for (;;) {
    const output = (a + b + counter++) % modulus;
    const rotated = c * 2n ** 21n + c / 2n ** 11n;
    [a, b, c] = [b ^ (b / 2n ** 9n), (9n * c) % modulus, (rotated + output) % modulus];
    yield Number(output) / 2 ** 32;
  }
}

/** Fails if integers below `binCount` are further from uniform than five standard deviations of chi-squared. */
function expectUniform(values, binCount) {
  const counts = generateValues(binCount, () => 0);
  for (const value of values) counts[value]++;
  const mean = values.length / binCount;
  const chiSquared = counts.reduce((sum, count) => sum + (count - mean) ** 2 / mean, 0);
  expect(counts).toHaveLength(binCount);
  expect(chiSquared).toBeLessThan(binCount - 1 + 5 * Math.sqrt(2 * (binCount - 1)));
}

test('the stream is sfc32, from any four words', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer(), { minLength: 4, maxLength: 4 }), (words) => {
      const random = new Random(Int32Array.from(words), 0);
      expect(generateValues(50, () => random.next())).toEqual([...generateSfc32(words).take(50)]);
    }),
    { examples: [[[0, 0, 0, 0]], [[-1, -1, -1, -1]]] },
  );
});

test('a copy of its four words restores a stream, and adjacent words are not modified', () => {
  const words = new Int32Array(8).fill(7);
  const random = new Random(words, 2);
  random.seed(5);
  const snapshot = words.slice();
  const first = readFirstOutputs(random);
  expect(readFirstOutputs(random)).not.toBe(first);
  expect([words[0], words[1], words[6], words[7]]).toEqual([7, 7, 7, 7]);
  words.set(snapshot);
  expect(readFirstOutputs(random)).toBe(first);
  expect(readFirstOutputs(new Random(snapshot, 2))).toBe(first);
});

test('seed discards the previous state, and treats -0 as 0', () => {
  const random = seededRandom(99);
  random.seed(3, -0);
  expect(readFirstOutputs(random)).toBe(readFirstOutputs(seededRandom(3, 0)));
});

test('keys that differ in count, order, sign, fraction or high bits give different streams', () => {
  const singles = [0, 1, -1, 0.5, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, 2 ** 53 - 1, 2 ** 53 - 2, 1 - 2 ** 53];
  const lists = [[], [0, 0, 0], ...singles.map((key) => [key]), ...singles.flatMap((a) => singles.map((b) => [a, b]))];
  expect(new Set(lists.map((keys) => readFirstOutputs(seededRandom(...keys)))).size).toBe(lists.length);
});

test("a chunk's first output is independent of its neighbours'", () => {
  const first = (x, y) => seededRandom(7, x, y).int(0, 7);
  const chunks = generateValues(10_000, (_, i) => [2 * (i % 100) - 100, 2 * Math.floor(i / 100) - 100]);
  const triples = chunks.map(([x, y]) => 64 * first(x, y) + 8 * first(x + 1, y) + first(x, y + 1));
  expectUniform(triples, 512);
});

test('int includes both ends, and is uniform even over three quarters of 2^32', () => {
  const random = seededRandom(2);
  expectUniform(
    generateValues(7000, () => random.int(-3, 3) + 3),
    7,
  );
  const wide = generateValues(3000, () => random.int(0, 3 * 2 ** 30 - 1));
  expectUniform(
    wide.map((value) => value % 3),
    3,
  );
  expectUniform(
    wide.map((value) => Math.floor(value / 2 ** 30)),
    3,
  );
});

test('int stays within fractional bounds, and never gives -0', () => {
  const random = seededRandom(3);
  const values = generateValues(100, () => random.int(-0.5, 2.5));
  expect(new Set(values)).toEqual(new Set([0, 1, 2]));
  expect(values.some((value) => Object.is(value, -0))).toBe(false);
});

test('range, chance and pick are uniform', () => {
  const random = seededRandom(4);
  expectUniform(
    generateValues(5000, () => Math.floor(random.range(-10, 10)) + 10),
    20,
  );
  expectUniform(
    generateValues(5000, () => random.pick([2, 0, 3, 1])),
    4,
  );
  expect(generateValues(10_000, () => random.chance(0.2)).filter(Boolean).length / 10_000).toBeCloseTo(0.2, 1);
});

test('chance 0 fails on the lowest output, and chance 1 succeeds on the highest', () => {
  expect(new Random(Int32Array.of(0, 0, 0, 0), 0).chance(0)).toBe(false);
  expect(new Random(Int32Array.of(-1, 0, 0, 0), 0).chance(1)).toBe(true);
});

test('an invalid argument throws an error that includes its value', () => {
  const random = seededRandom();
  expect(() => random.int(5, 4)).toThrow('int(5, 4)');
  expect(() => random.int(0, NaN)).toThrow('int(0, NaN)');
  expect(() => random.int(0, 2 ** 32)).toThrow('2^32');
  expect(() => random.pick([])).toThrow('at least one item');
  expect(() => random.seed(1, NaN)).toThrow('got NaN');
  expect(() => new Random(new Int32Array(6), 3)).toThrow('4 words');
});
