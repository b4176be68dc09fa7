import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Body, isInsideSolid, prefab, Segment, tile, TopDown } from '../../index.ts';
import {
  createActorPrefab,
  createPlatformerPrefab,
  createTestWorld,
  EMPTY,
  findActor,
  stepTicks,
  stepWithInput,
} from '../../testing/test-world.ts';

describe.each([1, -1])('in direction %d', (direction) => {
  test.each([0.02, 0.2, 1])('a running jump keeps its speed under a segment ceiling of gradient %d', (gradient) => {
    const ceiling = prefab(Segment({ x2: 60 * direction, y2: 60 * gradient }));
    for (let startX = 0; startX < 4; startX += 0.37) {
      const world = createTestWorld(EMPTY, [
        [createPlatformerPrefab(), startX * direction, 24],
        [ceiling, 0, 0],
      ]);
      const { object, body } = findActor(world);
      Object.assign(body, { vx: 120 * direction, vy: -300 });
      let hasHitCeiling = false;
      for (let tick = 0; tick < 30; tick++) {
        world.step({ [direction > 0 ? 'right' : 'left']: true, jump: true });
        hasHitCeiling ||= body.ceiling;
      }
      expect([hasHitCeiling, body.vx, isInsideSolid(object)]).toEqual([true, 120 * direction, false]);
      expect(object.x * direction).toBeCloseTo(startX + 30, 5);
    }
  });

  test.each([{}, { radius: 6 }])('%o keeps its speed under a ceiling of sloped tiles', (shape) => {
    const corner = direction > 0 ? [0, 0, 1, 0, 1, 0.5] : [0, 0, 1, 0, 0, 0.5];
    const world = createTestWorld(
      ['v'],
      [[createActorPrefab({ ...shape, vx: 120 * direction, vy: -60 }), 8 - 14 * direction, 11]],
      {
        legend: { v: tile({ shapes: [corner] }) },
      },
    );
    stepTicks(world, 24);
    expect(findActor(world).body.vx).toBe(120 * direction);
  });

  test('a ceiling that comes down to the floor, or to a crate, is a wall', () => {
    const ceiling = [prefab(Segment({ x2: 30 * direction, y2: 20 })), 40, -42];
    const bigCrate = [prefab(Body({ width: 80, height: 16, gravity: 900 })), 40, -8];
    const onCrate = createTestWorld(
      ['#####'],
      [[createPlatformerPrefab(), 40 - 10 * direction, -24], ceiling, bigCrate],
    );
    const onFloor = createTestWorld(['#####'], [[createPlatformerPrefab(), 40 - 10 * direction, -24], ceiling], {
      top: -16,
    });
    for (const world of [onCrate, onFloor]) {
      stepWithInput(world, 120, direction > 0 ? 'right' : 'left');
      const { object } = findActor(world);
      expect(object.x).toBeCloseTo(40 + (15 - 6) * direction, 5);
      expect(object.y).toBeCloseTo(-24, 6);
      expect(isInsideSolid(object)).toBe(false);
    }
  });
});

/** Holds a direction into the corner of two segments that leave the origin at these angles. Returns the last positions. */
function pressIntoCorner(shape, angles, [x, y], maxSpeed = 220) {
  const toRadians = (degrees) => (degrees * Math.PI) / 180;
  const segments = angles
    .map(toRadians)
    .map((angle) => [prefab(Segment({ x2: 400 * Math.cos(angle), y2: 400 * Math.sin(angle) })), 0, 0]);
  const bisector = toRadians((angles[0] + angles[1]) / 2);
  const walker = prefab('actor', Body(shape), TopDown({ player: 0, moveX: x, moveY: y, maxSpeed }));
  const world = createTestWorld(EMPTY, [[walker, 40 * Math.cos(bisector), 40 * Math.sin(bisector)], ...segments]);
  const { object } = findActor(world);
  stepTicks(world, 480);
  const positions = [];
  stepTicks(world, 20, () => positions.push([object.x, object.y]));
  return positions;
}

const computeSpread = (positions) =>
  Math.max(...positions.map(([x, y]) => Math.hypot(x - positions[0][0], y - positions[0][1])));

test.each([{ width: 12, height: 16 }, { radius: 6 }])('%o comes to rest in the corner of two segments', (shape) => {
  const positions = pressIntoCorner(shape, [165, 285], [1, 1]);
  expect(computeSpread(positions)).toBe(0);
  // The box's corner fits the vertex. The circle stops radius / sin(60 degrees) from it, on the bisector.
  const [x, y] = shape.radius ? [0, 1].map(() => -6 / Math.sin(Math.PI / 3) / Math.SQRT2) : [-6, -8];
  expect(Math.hypot(positions[0][0] - x, positions[0][1] - y)).toBeLessThan(0.5);
});

test('a body that is pressed into any corner comes to rest', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom({ width: 12, height: 16 }, { radius: 6 }),
      fc.integer({ min: 0, max: 359 }),
      fc.integer({ min: 40, max: 160 }),
      fc.double({ min: -0.6, max: 0.6, noNaN: true }),
      fc.constantFrom(120, 220, 600),
      (shape, bisector, opening, bias, maxSpeed) => {
        // Within this cone, the input has a component towards the vertex along both segments.
        const heading = ((bisector + 180 + (bias * (180 - opening)) / 2) * Math.PI) / 180;
        const angles = [bisector - opening / 2, bisector + opening / 2];
        const positions = pressIntoCorner(shape, angles, [Math.cos(heading), Math.sin(heading)], maxSpeed);
        expect(computeSpread(positions)).toBeLessThan(1e-3);
      },
    ),
    { numRuns: Number(process.env.RETICK_RUNS ?? 60) },
  );
});
