import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Body, component, float, prefab } from '../../index.ts';
import { createTestWorld, EMPTY, getBody, stepTicks } from '../../testing/test-world.ts';

const BOX = { width: 16, height: 16 };
const CIRCLE = { radius: 8 };
const anyMass = fc.constantFrom(0.01, 0.5, 1, 3, 100);

function createBodies(...entries) {
  const world = createTestWorld(
    EMPTY,
    entries.map(([values, x, y = 0]) => [prefab('body', Body(values)), x, y]),
  );
  return { world, objects: world.objects.filter(({ name }) => name === 'body') };
}

test('a collision conserves momentum, and kinetic energy if it is elastic', () =>
  fc.assert(
    fc.property(
      anyMass,
      anyMass,
      fc.constantFrom(BOX, CIRCLE),
      fc.integer({ min: -12, max: 12 }),
      (first, second, shape, y) => {
        const { world, objects } = createBodies(
          [{ ...shape, mass: first, bounce: 1, vx: 200 }, 0],
          [{ ...shape, mass: second, bounce: 1, vx: -50 }, 40, y],
        );
        stepTicks(world, 30);
        const sum = (read) =>
          objects.reduce((total, object) => total + getBody(object).mass * read(getBody(object)), 0);
        expect(getBody(objects[1]).vx).toBeGreaterThan(-50);
        expect(sum(({ vx }) => vx)).toBeCloseTo(200 * first - 50 * second, 6);
        expect(sum(({ vy }) => vy)).toBeCloseTo(0, 6);
        expect(sum(({ vx, vy }) => vx * vx + vy * vy)).toBeCloseTo(40_000 * first + 2500 * second, 4);
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

test.each([BOX, CIRCLE])('a body of mass 1 pushes one of mass 3 at a quarter of its speed (%j)', (shape) => {
  const { world, objects } = createBodies([{ ...shape, vx: 120 }, 0], [{ ...shape, mass: 3 }, 16]);
  stepTicks(world, 120);
  expect(objects.map(({ x }) => x)).toEqual([expect.closeTo(30, 6), expect.closeTo(46, 6)]);
});

test('boxes in a row never overlap, whatever their masses', () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(anyMass, fc.integer({ min: -120, max: 120 })), { minLength: 3, maxLength: 6 }),
      (entries) => {
        const { world, objects } = createBodies(
          ...entries.map(([mass, vx], index) => [{ ...BOX, mass, vx }, 17 * index]),
        );
        stepTicks(world, 40, () => {
          for (let index = 1; index < objects.length; index++)
            expect(objects[index].x - objects[index - 1].x).toBeGreaterThan(16 - 1e-6);
        });
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

test('a heavy circle is slowed less by a crowd than a light one', () => {
  const [light, heavy] = [1, 50].map((mass) => {
    const crowd = Array.from({ length: 60 }, (_, index) => [
      CIRCLE,
      30 + 16 * (index % 6),
      16.1 * Math.floor(index / 6) - 70,
    ]);
    const { world, objects } = createBodies([{ ...CIRCLE, mass, vx: 60 }, 0], ...crowd);
    stepTicks(world, 180);
    return 90 - objects[0].x;
  });
  expect(heavy).toBeLessThan(light / 3);
});

test("mass is hashed and described only when it is not 1, and a game's own field keeps the name", () => {
  const Cargo = component('Cargo', { fields: { mass: float(7) } });
  const world = createTestWorld(EMPTY, [[prefab('ship', Body(BOX), Cargo()), 0, 0]]);
  const listMasses = () => Object.entries(world.describe()).filter(([probe]) => probe.endsWith('mass'));
  const hash = world.hash();
  expect([world.probe('ship.mass'), listMasses()]).toEqual([7, [['ship.mass', 7]]]);
  getBody(world.find('ship')).mass = 2;
  expect(world.hash()).not.toBe(hash);
  expect(Object.fromEntries(listMasses())).toEqual({ 'ship.mass': 7, 'ship.Body.mass': 2 });
});
