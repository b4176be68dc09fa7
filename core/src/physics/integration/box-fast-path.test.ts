import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Body, collider, isAtLedge, MovingPlatform, prefab, tile } from '../../index.ts';
import { createTestWorld } from '../../testing/test-world.ts';

const DuplicateShape = collider('DuplicateShape');
const legend = { i: tile({ prefab: prefab('ice') }), g: tile({ layer: 2 }) };
const slopesAsSolids = { '/': 'solid', '\\': 'solid', a: 'solid', b: 'solid', c: 'solid', d: 'solid' };
const cells = fc
  .array(fc.constantFrom(...'.'.repeat(24), ...'####=/igH'), { minLength: 10, maxLength: 10 })
  .map((row) => row.join(''));
const speed = fc.oneof(fc.constant(0), fc.integer({ min: -400, max: 400 }), fc.integer({ min: -3000, max: 3000 }));
const size = fc.oneof(fc.constantFrom(8, 16, 32), fc.double({ min: 1, max: 40, noNaN: true }));
const shape = fc.record({
  width: size,
  height: size,
  offsetX: fc.constantFrom(0, 2.5),
  offsetY: fc.constantFrom(0, -3),
  mask: fc.constantFrom(1, -1),
});
const bodyValues = fc.record({
  gravity: fc.constantFrom(0, 900),
  maxFall: fc.constantFrom(0, 200),
  slip: fc.constantFrom(0, 3),
  walks: fc.boolean(),
});

const coordinate = fc.integer({ min: 0, max: 40 }).map((value) => 4 * value);
const solids = fc.array(
  fc.record({
    x: coordinate,
    y: coordinate,
    path: fc.option(fc.tuple(coordinate, coordinate)),
    oneWay: fc.boolean(),
    tick: coordinate,
  }),
  { maxLength: 4 },
);

function createSolidPrefab({ path, oneWay }) {
  const body = Body({ type: 'static', width: 24, height: 8, oneWay });
  return path ? prefab(body, MovingPlatform({ path: path.map((value) => value / 2 - 40), speed: 90 })) : prefab(body);
}

test('a simple box moves exactly as it does through the general sweep', async () => {
  await fc.assert(
    fc.property(
      fc.array(cells, { minLength: 10, maxLength: 10 }),
      fc.boolean(),
      shape,
      bodyValues,
      fc.array(fc.tuple(speed, speed), { minLength: 12, maxLength: 12 }),
      solids,
      (rows, hasSlopes, box, values, velocities, others) => {
        const prefabs = others.map(createSolidPrefab);
        // A second, identical shape changes nothing, but forces the general path.
        const options = {
          prefabs,
          legend: { ...legend, ...(hasSlopes ? {} : slopesAsSolids) },
          edges: hasSlopes || box.mask > 0 ? { left: 'wall', right: 'wall', top: 'wall', bottom: 'wall' } : {},
        };
        const worlds = [[], [DuplicateShape(box)]].map((parts) =>
          createTestWorld(rows, [[prefab('box', Body({ ...box, ...values }), ...parts), 72, 72]], options),
        );
        const formatState = (world) => {
          const { object, vx, vy, grounded, wall, ceiling, ground, normalX, normalY } = world.find('box').get(Body);
          const ledges = [isAtLedge(object, -1), isAtLedge(object, 1)];
          return [object.x, object.y, vx, vy, grounded, wall, ceiling, ground?.id, normalX, normalY, ledges].join();
        };
        for (let tick = 0; tick < 240; tick++) {
          for (const world of worlds) {
            const body = world.find('box').get(Body);
            body.vx = velocities[Math.floor(tick / 20)][0];
            if (tick % 20 === 0) body.vy = velocities[tick / 20][1];
            for (const [index, other] of others.entries())
              if (other.tick === tick) world.spawn(prefabs[index], other.x, other.y);
            world.step();
          }
          if (formatState(worlds[0]) !== formatState(worlds[1]))
            expect(formatState(worlds[0]), `tick ${tick}`).toBe(formatState(worlds[1]));
        }
      },
    ),
    { numRuns: Number(process.env.RETICK_RUNS ?? 150) },
  );
});
