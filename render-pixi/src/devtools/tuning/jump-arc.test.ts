import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { simulateJump } from './jump-arc.ts';

test('a held jump follows the parabola of its speed and gravity, at any distance', async () => {
  const between = (min, max) => fc.integer({ min, max });
  const property = fc.property(between(200, 900), between(600, 4000), between(0, 900), (jumpSpeed, gravity, maxRun) => {
    const { height, seconds, distance } = simulateJump({ jumpSpeed, gravity, maxRun, maxFall: 2000 }, Infinity);
    expect(height).toBeCloseTo((jumpSpeed * jumpSpeed) / (2 * gravity), 0);
    expect(Math.abs(seconds - (2 * jumpSpeed) / gravity)).toBeLessThan(1.01 / 120);
    expect(distance).toBeCloseTo(maxRun * seconds, 3);
  });
  await fc.assert(property, { numRuns: 40 });
});

test('a tapped jump rises for one tick, then applies jumpCut', () => {
  const { height } = simulateJump({ jumpSpeed: 600, gravity: 1200, lowJumpMult: 1, jumpCut: 0.5 }, 1);
  expect(height).toBeCloseTo(595 / 120 + (295 * 295) / 2400, 1);
});

test('a jump with no gravity is truncated after five seconds', () => {
  expect(simulateJump({ gravity: 0 }, Infinity).seconds).toBe(5);
});
