import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { approach, clamp, lerp } from './index.ts';

const number = fc.oneof(
  fc.double({ min: -1e9, max: 1e9, noNaN: true }),
  fc.integer().map((n) => n / 1e7),
);

test('clamp returns the median of its three arguments, and propagates NaN', async () => {
  await fc.assert(
    fc.property(number, number, number, (value, a, b) => {
      const median = [value, a, b].toSorted((x, y) => x - y)[1];
      return clamp(value, Math.min(a, b), Math.max(a, b)) === median;
    }),
  );
  expect(clamp(NaN, 0, 1)).toBeNaN();
});

test('lerp is exact at both endpoints, and constant between equal endpoints', async () => {
  await fc.assert(
    fc.property(number, number, number, (a, b, t) => lerp(a, b, 0) === a && lerp(a, b, 1) === b && lerp(a, a, t) === a),
  );
});

test('lerp is linear within and beyond its ends', () => {
  expect([-1, 0.25, 2].map((t) => lerp(10, 30, t))).toEqual([-10, 15, 50]);
});

test('approach takes one step, or returns the target', () => {
  expect([approach(0, 10, 3), approach(0, -10, 3), approach(9, 10, 3), approach(4, 10, 0)]).toEqual([3, -3, 10, 4]);
  expect(approach(0.1, 0.3, Infinity)).toBe(0.3);
});

test('approach never overshoots, and is symmetric under negation', async () => {
  const stepRatio = fc.constantFrom(0.5, 1 - Number.EPSILON, 1 - Number.EPSILON / 2, 1, 2);
  await fc.assert(
    fc.property(number, number, stepRatio, (value, target, fraction) => {
      const step = Math.abs(target - value) * fraction;
      const next = approach(value, target, step);
      const isBetween = next >= Math.min(value, target) && next <= Math.max(value, target);
      return isBetween && approach(-value, -target, step) === -next;
    }),
    { numRuns: 1000 },
  );
});

test('approach propagates NaN', () => {
  expect([approach(NaN, 1, 1), approach(0, NaN, 1), approach(0, 1, NaN)]).toEqual([NaN, NaN, NaN]);
});
