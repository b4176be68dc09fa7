import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Body, component, createWorld, moveAndCollide, prefab, Segment } from '../../index.ts';
import {
  crate,
  createActorPrefab,
  createHookRecorder,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
  EMPTY,
  findActor,
  getBody,
  stepTicks,
} from '../../testing/test-world.ts';

const GRAVITY = 900;
const SHAPES = [{ radius: 6 }, { width: 12, height: 12 }];

/** Kinetic plus potential energy for unit mass, with the potential measured up from `floorY`. */
function computeEnergy(object, floorY) {
  const { vx, vy, gravity } = getBody(object);
  return (vx * vx + vy * vy) / 2 + gravity * (floorY - object.y);
}

describe.each(SHAPES)('%o', (shape) => {
  test.each([
    [1, 'tiles'],
    [-1, 'tiles'],
    [1, 'segment'],
    [-1, 'segment'],
  ])('keeps its energy off a 1:1 slope, in direction %d, made of %s', (direction, material) => {
    const slope = direction > 0 ? ['.../', '../#', './##', '/###'] : ['\\...', '#\\..', '##\\.', '###\\'];
    const segment = [prefab(Segment({ x2: 64 * direction, y2: -64 })), 32 - 32 * direction, 64];
    const ball = [createActorPrefab({ ...shape, bounce: 1, vx: 400 * direction }), 32 - 50 * direction, 20];
    const world = material === 'tiles' ? createTestWorld(slope, [ball]) : createTestWorld(EMPTY, [ball, segment]);
    const { object, body } = findActor(world);
    const energy = computeEnergy(object, 64);
    stepTicks(world, 20);
    expect(body.vy).toBeLessThan(-250);
    expect(computeEnergy(object, 64) / energy).toBeCloseTo(1, 9);
  });

  describe.each([
    ['vx', 1],
    ['vx', -1],
    ['vy', 1],
    ['vy', -1],
  ])('along %s, direction %d', (velocity, direction) => {
    const getPosition = (distance) => (velocity === 'vx' ? [distance * direction, 0] : [0, distance * direction]);

    // v' = u + e (u - v), for a paddle of infinite mass at speed u.
    test.each([
      [-100, 60, 1, 220],
      [0, 60, 1, 120],
      [30, 60, 1, 90],
      [-100, 60, 0.5, 140],
      [-100, -60, 1, -20],
      [-2000, 60, 1, 2120],
    ])('at %d, off a paddle at %d, with bounce %d, leaves at %d', (speed, paddleSpeed, bounce, expected) => {
      for (let gap = 20; gap < 21.4; gap += 0.17) {
        const { entries, part } = createHookRecorder();
        const ball = createActorPrefab({ ...shape, gravity: 0, bounce, [velocity]: speed * direction }, part);
        const paddle = createPlatformPrefab(16, 16, { [velocity]: paddleSpeed * direction });
        const world = createTestWorld(EMPTY, [
          [ball, ...getPosition(gap)],
          [paddle, 0, 0],
        ]);
        stepTicks(world, 60);
        expect(findActor(world).body[velocity]).toBeCloseTo(expected * direction, 9);
        expect(entries).toEqual(['collisionEnter platform', 'collisionExit platform']);
      }
    });

    test('a static body that code moves is a paddle too', () => {
      const axis = velocity === 'vx' ? 'x' : 'y';
      const Drive = component('Drive', { update: ({ object }) => void (object[axis] += 0.5 * direction) });
      const world = createTestWorld(EMPTY, [
        [createActorPrefab({ ...shape, gravity: 0, bounce: 1 }), ...getPosition(20)],
        [createWallPrefab(16, 16, {}, Drive()), 0, 0],
      ]);
      stepTicks(world, 60);
      expect(findActor(world).body[velocity]).toBeCloseTo(120 * direction, 6);
    });
  });

  test.each([-60, 60])('comes to rest on a lift at %d px/s, and is then carried', (vy) => {
    const world = createTestWorld(EMPTY, [
      [createActorPrefab({ ...shape, bounce: 0.5 }), 0, -50],
      [createPlatformPrefab(40, 8, { vy }), 0, 0],
    ]);
    const { object, body } = findActor(world);
    stepTicks(world, 360);
    stepTicks(world, 60, () => {
      expect([body.grounded, body.vy]).toEqual([true, 0]);
      expect(world.find('platform').y - object.y).toBeCloseTo(10, 9);
    });
  });

  test('gains no height from perfect bounces on a crate', () => {
    const world = createTestWorld(
      ['#'],
      [
        [crate, 8, -8],
        [createActorPrefab({ ...shape, bounce: 1 }), 8, -100],
      ],
    );
    const { object } = findActor(world);
    const energy = computeEnergy(object, -22);
    stepTicks(world, 2400);
    expect(computeEnergy(object, -22) / energy).toBeCloseTo(1, 2);
  });

  test('gains no energy when a fast diagonal move ends at a wall', () => {
    const world = createTestWorld(EMPTY, [
      [createActorPrefab({ ...shape, bounce: 1, vx: 3000, vy: 3000 }), 0, 0],
      [createWallPrefab(10, 1000), 20, 0],
    ]);
    const { object, body } = findActor(world);
    const energy = computeEnergy(object, 0);
    world.step();
    expect(body.vx).toBe(-3000);
    expect(computeEnergy(object, 0) / energy).toBeCloseTo(1, 9);
  });
});

test('moveAndCollide reflects the velocity that the body has, whatever moved before', () => {
  const world = createTestWorld(
    ['###'],
    [
      [createActorPrefab({ bounce: 0.8 }), 8, -100],
      [createActorPrefab({ vy: 77 }), 40, -300],
    ],
  );
  stepTicks(world, 3);
  const snapshot = world.snapshot();
  const rolledBack = createWorld(world.game);
  stepTicks(rolledBack, 50);
  rolledBack.restore(snapshot);
  const fresh = createWorld(world.game);
  fresh.restore(snapshot);
  for (const candidate of [world, rolledBack, fresh]) {
    const { object, body } = findActor(candidate);
    body.vy = 300;
    moveAndCollide(object, 0, 200);
    expect(body.vy).toBeCloseTo(-240, 9);
  }
});

test('a pile of bouncing bodies never gains energy', async () => {
  const rows = ['######', ...Array.from({ length: 8 }, () => '#....#'), '######'];
  const speed = fc.integer({ min: -600, max: 600 });
  const bodies = fc.array(fc.record({ vx: speed, vy: speed, isRound: fc.boolean() }), { minLength: 2, maxLength: 24 });
  await fc.assert(
    fc.property(bodies, fc.constantFrom(0, GRAVITY), fc.constantFrom(0.3, 0.9, 1), (values, gravity, bounce) => {
      const objects = values.map(({ vx, vy, isRound }, index) => [
        prefab('ball', Body({ ...SHAPES[isRound ? 0 : 1], vx, vy, gravity, bounce })),
        24 + 16 * (index % 4),
        136 - 16 * Math.floor(index / 4),
      ]);
      const world = createTestWorld(rows, objects);
      const balls = world.objects.filter(({ name }) => name === 'ball');
      const computeTotal = () => balls.reduce((sum, ball) => sum + computeEnergy(ball, 144), 0);
      const initialEnergy = computeTotal();
      let maxEnergy = 0;
      stepTicks(world, 360, () => void (maxEnergy = Math.max(maxEnergy, computeTotal())));
      // Lifting overlapped bodies apart may add potential energy, but no more than a pixel's worth for each.
      expect(maxEnergy).toBeLessThanOrEqual(initialEnergy * (1 + 1e-9) + gravity * balls.length);
    }),
    { numRuns: Number(process.env.RETICK_RUNS ?? 40) },
  );
});
