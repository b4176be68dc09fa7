import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Body, component, prefab, Trigger } from '../index.ts';
import { createTestWorld, EMPTY, stepTicks } from '../testing/test-world.ts';

/** A bullet that is destroyed at its first hit, and the list of its hits. */
function createBullet(shape, velocity, ...parts) {
  const hits = [];
  function recordHit({ object }, other, _world, { x, y, column, row }) {
    hits.push({ name: other.name, x, y, column, row });
    object.destroy();
  }
  const Stop = component('Stop', { onCollisionEnter: recordHit, onTriggerEnter: recordHit });
  return { hits, bullet: prefab(Body({ ...shape, ...velocity, layer: 4, mask: 1 }), Stop(), ...parts) };
}

test('at any speed a bullet hits an isolated tile on its path, and misses one that its path clears', async () => {
  // The tile is from 64 to 80 on both axes.
  const rows = ['', '', '', '', '....#', '', '', '', '.........'];
  const shapes = fc.constantFrom({ radius: 3 }, { width: 6, height: 6 });
  const speeds = fc.constantFrom(600, 1500, 3000, 12_000);
  await fc.assert(
    fc.property(shapes, speeds, fc.integer({ min: 40, max: 117 }), (shape, speed, centiradians) => {
      const [directionX, directionY] = [Math.cos(centiradians / 100), Math.sin(centiradians / 100)];
      const { hits, bullet } = createBullet(shape, { vx: speed * directionX, vy: speed * directionY });
      stepTicks(createTestWorld(rows, [[bullet, 8, 8]]), 30);
      const getDistanceToLine = (x, y) => Math.abs((x - 8) * directionY - (y - 8) * directionX);
      const clearance = getDistanceToLine(72, 72) - 8 * (directionX + directionY);
      if (clearance > 6) expect(hits).toEqual([]);
      if (clearance < 1) expect(hits).toMatchObject([{ column: 4, row: 4 }]);
      for (const { x, y } of hits) expect(getDistanceToLine(x, y)).toBeLessThan(1.5);
    }),
    { numRuns: 200 },
  );
});

test('a fast bullet hits the nearest object, whatever the spawn order, and reports the hit position', () => {
  const createTargetPrefab = (name) => prefab(name, Body({ type: 'static', width: 10, height: 10, layer: 2 }));
  const { hits, bullet } = createBullet({ radius: 1 }, { vx: 24_000 }, Trigger({ width: 2, height: 2, mask: 2 }));
  const targets = [
    [createTargetPrefab('far'), 90, 8],
    [createTargetPrefab('near'), 50, 8],
  ];
  stepTicks(createTestWorld(['........#'], [...targets, [bullet, 8, 8]]), 2);
  expect(hits).toMatchObject([{ name: 'near', x: expect.closeTo(44), y: 8 }]);
});

test('a fast diagonal move in empty space is exact', () => {
  const world = createTestWorld(EMPTY, [[prefab('shot', Body({ radius: 2, vx: 12_000, vy: -6000 })), 0, 0]]);
  stepTicks(world, 3);
  expect([world.probe('shot.x'), world.probe('shot.y')]).toEqual([300, -150]);
});

test('a thrown body that lands and slides off a ledge within one tick is not on the ground', () => {
  const thrown = prefab('thrown', Body({ width: 4, height: 4, gravity: 900, vx: 7200, vy: 2400 }));
  const world = createTestWorld(['', '##....'], [[thrown, 4, 10]]);
  world.step();
  expect(['x', 'y', 'grounded'].map((field) => world.probe(`thrown.${field}`))).toEqual([
    expect.closeTo(64),
    14,
    false,
  ]);
});
