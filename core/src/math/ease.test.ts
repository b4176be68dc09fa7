import { expect, test } from 'vitest';
import { ease, EASE_NAMES } from './index.ts';

const times = Array.from({ length: 1001 }, (_, i) => i / 1000);

test('the names list every curve', () => {
  expect(EASE_NAMES).toEqual(Object.keys(ease));
});

test.each(EASE_NAMES)('%s starts at exactly 0 and ends at exactly 1', (name) => {
  expect([ease[name](0), ease[name](1)]).toEqual([0, 1]);
});

test.each([
  ['linear', 1 / 4, 3 / 4],
  ['inQuad', 1 / 16, 9 / 16],
  ['outQuad', 7 / 16, 15 / 16],
  ['inOutQuad', 1 / 8, 7 / 8],
  ['inCubic', 1 / 64, 27 / 64],
  ['outCubic', 37 / 64, 63 / 64],
  ['inOutCubic', 1 / 16, 15 / 16],
  ['smoothstep', 5 / 32, 27 / 32],
])('%s is monotonic, and equals %d at t=0.25 and %d at t=0.75', (name, expectedFirst, expectedSecond) => {
  const values = times.map(ease[name]);
  expect(values).toEqual(values.toSorted((a, b) => a - b));
  expect([ease[name](0.25), ease[name](0.75)]).toEqual([expectedFirst, expectedSecond]);
});

test('outBack peaks at 1.1', () => {
  expect(Math.max(...times.map(ease.outBack))).toBeCloseTo(1.1, 5);
});
