import { expect, test } from 'vitest';
import { DT, toTicks } from './index.ts';

test('a duration becomes the nearest integer tick count', () => {
  expect([0, 0.004, 0.005, 0.08, 0.1, 1].map(toTicks)).toEqual([0, 0, 1, 10, 12, 120]);
});

test('any number of ticks up to an hour round-trips through seconds', () => {
  const hour = Array.from({ length: 432_000 }, (_, ticks) => ticks);
  expect(hour.filter((ticks) => toTicks(ticks * DT) !== ticks)).toEqual([]);
});
