import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Body, component, float, int, isInsideSolid, prefab } from '../../index.ts';
import { createTestWorld, EMPTY } from '../../testing/test-world.ts';

const Chase = component('Chase', {
  fields: { speed: float(), targetX: float(), targetY: float() },
  update({ object, speed, targetX, targetY }) {
    const distance = Math.hypot(targetX - object.x, targetY - object.y) + 1e-9;
    const body = object.get(Body);
    body.vx = (speed * (targetX - object.x)) / distance;
    body.vy = (speed * (targetY - object.y)) / distance;
  },
});

function runTicks(world, tickCount, onTick = () => {}) {
  for (let tick = 0; tick < tickCount; tick++) {
    world.step();
    onTick();
  }
}

/** `count` objects on a grid of this pitch, each row a little offset so that no contact is symmetric. */
const createGrid = (count, columnCount, pitch, [left, top], createPrefab) =>
  Array.from({ length: count }, (_, index) => [
    createPrefab(index),
    left + pitch * (index % columnCount) + ((index * 7) % 5) / 4,
    top + pitch * Math.floor(index / columnCount),
  ]);

const listBalls = (world) => world.objects.filter(({ name }) => name === 'ball');
const createBall = (values, ...parts) =>
  prefab('ball', Body(values.width ? values : { radius: 8, ...values }), ...parts);
const createTank = (columnCount, rowCount, floor = '#'.repeat(columnCount)) => [
  ...Array.from({ length: rowCount }, () => `#${'.'.repeat(columnCount - 2)}#`),
  floor,
];

/** The mean over circles of each one's deepest penetration into another. */
function computeMeanPenetration(balls) {
  const getDepth = (a, b) => (a === b ? 0 : a.get(Body).radius + b.get(Body).radius - Math.hypot(a.x - b.x, a.y - b.y));
  return balls.reduce((sum, a) => sum + Math.max(...balls.map((b) => getDepth(a, b))), 0) / balls.length;
}

/** The 99th percentile of the change in displacement from one tick to the next. */
function measureJitter(world, objects) {
  const samples = [];
  let last = objects.map(({ movedX, movedY }) => [movedX, movedY]);
  runTicks(world, 120, () => {
    samples.push(
      ...objects.map(({ movedX, movedY }, index) => Math.hypot(movedX - last[index][0], movedY - last[index][1])),
    );
    last = objects.map(({ movedX, movedY }) => [movedX, movedY]);
  });
  return samples.sort((a, b) => a - b)[Math.floor(0.99 * samples.length)];
}

describe('a horde', () => {
  test.each([20, 80, 250, 600])('of mixed sizes at %d px/s packs calmly round a box', (speed) => {
    const chaser = (index) =>
      createBall({ radius: index % 7 === 0 ? 14 : 8 }, Chase({ speed, targetX: 150, targetY: 150 }));
    const box = [
      prefab('box', Body({ width: 16, height: 16 }), Chase({ speed: 20, targetX: 150, targetY: 150 })),
      150,
      -30,
    ];
    const world = createTestWorld(EMPTY, [...createGrid(120, 11, 30, [0, 0], chaser), box]);
    runTicks(world, 1500);
    const balls = listBalls(world);
    expect(measureJitter(world, balls)).toBeLessThan(0.2);
    expect(computeMeanPenetration(balls)).toBeLessThan(0.3 * 8);
    // The circles' area at a packing density of 0.6 is a disc of this radius.
    const packedRadius = Math.sqrt(balls.reduce((sum, ball) => sum + ball.get(Body).radius ** 2, 0) / 0.6);
    expect(Math.max(...balls.map(({ x, y }) => Math.hypot(x - 150, y - 150)))).toBeLessThan(packedRadius + 8);
  });

  test('keeps the velocity that code gave it, and passes through other layers', () => {
    const ghost = [prefab('ghost', Body({ radius: 8, layer: 2, mask: 2, vx: 120 })), -100, 30];
    const world = createTestWorld(EMPTY, [...createGrid(16, 4, 13, [0, 0], () => createBall({ vx: 30 })), ghost]);
    runTicks(world, 240);
    expect(listBalls(world).map((ball) => [ball.get(Body).vx, ball.get(Body).vy])).toEqual(Array(16).fill([30, 0]));
    expect([world.find('ghost').x, world.find('ghost').y]).toEqual([140, 30]);
  });

  test('gives each contact one enter and one exit', () => {
    const Count = component('Count', {
      fields: { open: int(), total: int() },
      onCollisionEnter: (self) => void (self.open++, self.total++),
      onCollisionExit: (self) => void self.open--,
    });
    const world = createTestWorld(
      EMPTY,
      createGrid(30, 6, 20, [0, 0], () => createBall({}, Chase({ speed: 80 }), Count())),
    );
    runTicks(world, 480);
    const balls = listBalls(world);
    for (const ball of balls) {
      const touching = balls.filter((other) => other !== ball && Math.hypot(other.x - ball.x, other.y - ball.y) < 16);
      expect(ball.get(Count).open).toBe(touching.length);
    }
    for (const [index, ball] of balls.entries()) ball.teleport(1000 * (index + 1), 0);
    world.step();
    expect(world.all(Count).filter(({ open, total }) => open !== 0 || total === 0)).toEqual([]);
  });
});

describe('a pile', () => {
  test.each([
    ['a flat floor', createTank(12, 30), 0],
    ['a valley', [...createTank(12, 28).slice(0, -1), '#\\......../#', '##\\....../##', '############'], 0],
    ['a flat floor, bouncing', createTank(12, 30), 0.4],
  ])('on %s comes to rest, grounded', (_name, rows, bounce) => {
    const world = createTestWorld(
      rows,
      createGrid(100, 8, 18, [30, 150], () => createBall({ gravity: 900, bounce })),
    );
    runTicks(world, 2400);
    const balls = listBalls(world);
    // The floor has no friction, so a bouncing ball can slide along a gap in the bottom row.
    const settled = balls.filter((ball) => bounce === 0 || !ball.get(Body).ground?.isTerrain);
    expect(Math.max(...settled.map(({ movedX, movedY }) => 120 * Math.hypot(movedX, movedY)))).toBeLessThan(0.5);
    expect(balls.filter((ball) => ball.get(Body).grounded).length).toBeGreaterThan(90);
    expect(computeMeanPenetration(balls)).toBeLessThan(1);
  });

  test('a jump from its top rises to v squared over 2 g', () => {
    const world = createTestWorld(
      createTank(8, 12),
      createGrid(20, 5, 17, [26, 100], () => createBall({ gravity: 900 })),
    );
    runTicks(world, 600);
    const [top] = listBalls(world).sort((a, b) => a.y - b.y);
    const startY = top.y;
    let minY = startY;
    top.get(Body).vy = -300;
    runTicks(world, 60, () => void (minY = Math.min(minY, top.y)));
    expect(Math.abs(startY - minY - 50)).toBeLessThan(2.5);
  });

  test('rides a platform', () => {
    const createSide = (x) => [prefab(Body({ type: 'kinematic', width: 8, height: 200, vx: 60, vy: -30 })), x, 0];
    const floor = [prefab('floor', Body({ type: 'kinematic', width: 100, height: 8, vx: 60, vy: -30 })), 0, 100];
    const balls = createGrid(15, 5, 17, [-36, 40], () => createBall({ gravity: 900 }));
    const world = createTestWorld(EMPTY, [floor, createSide(-50), createSide(50), ...balls]);
    runTicks(world, 960);
    for (const ball of listBalls(world)) expect(Math.hypot(ball.movedX - 0.5, ball.movedY + 0.25)).toBeLessThan(0.02);
  });

  test('a press crushes each circle that it leaves no room for', () => {
    const Crushed = component('Crushed', { onCrush: ({ object }) => object.destroy() });
    const press = [prefab(Body({ type: 'kinematic', width: 96, height: 16, vy: 60 })), 64, 40];
    const balls = createGrid(20, 5, 17, [26, 100], () => createBall({ gravity: 900 }, Crushed()));
    const world = createTestWorld(createTank(8, 12), [press, ...balls]);
    runTicks(world, 150);
    expect(listBalls(world)).toHaveLength(20);
    runTicks(world, 120);
    expect(listBalls(world)).toEqual([]);
  });
});

test('a lone collision, and a row, stay exact', () => {
  const world = createTestWorld(EMPTY, [
    [createBall({ vx: 120 }), 0, 0],
    [createBall({}), 17, 5],
    ...[0, 16, 32].map((x) => [createBall({ vx: x === 0 ? 120 : 0 }), x, 100]),
  ]);
  runTicks(world, 4);
  const [a, b, ...row] = listBalls(world);
  expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeCloseTo(16, 9);
  expect([row[1].x - row[0].x, row[2].x - row[1].x]).toEqual([expect.closeTo(16, 9), expect.closeTo(16, 9)]);
});

test('circles that are spawned at one point spread out at once, but never through a wall', () => {
  const open = createTestWorld(EMPTY, Array(300).fill([createBall({}), 0, 0]));
  const [start] = listBalls(open);
  for (const ball of listBalls(open)) ball.teleport(start.x, start.y);
  runTicks(open, 1);
  expect(computeMeanPenetration(listBalls(open))).toBeLessThan(2);
  const closed = createTestWorld(['########', ...createTank(8, 6)], Array(60).fill([createBall({}), 64, 64]));
  runTicks(closed, 30);
  expect(listBalls(closed).filter(({ x, y }) => Math.max(Math.abs(x - 64), Math.abs(y - 64)) > 40 + 1e-6)).toEqual([]);
});

test('bullets that are spawned at one point stay there', () => {
  const world = createTestWorld(EMPTY, Array(20).fill([createBall({ layer: 2, mask: 1 }), 5, 5]));
  runTicks(world, 2);
  expect(listBalls(world).filter(({ x, y }) => x !== 5 || y !== 5)).toEqual([]);
});

test('no crowd presses a body into a solid', async () => {
  const row = fc.array(fc.constantFrom(...'.'.repeat(20), ...'##/\\ac'), { minLength: 12, maxLength: 12 });
  const scene = fc.record({
    obstacles: fc.array(row, { minLength: 4, maxLength: 4 }),
    speed: fc.constantFrom(0, 80, 600),
    gravity: fc.constantFrom(0, 900),
    targetX: fc.integer({ min: -50, max: 270 }),
  });
  await fc.assert(
    fc.property(scene, ({ obstacles, speed, gravity, targetX }) => {
      const rows = [
        '#'.repeat(14),
        ...createTank(14, 6).slice(0, -1),
        ...obstacles.map((cells) => `#${cells.join('')}#`),
        '#'.repeat(14),
      ];
      const parts = speed > 0 ? [Chase({ speed, targetX, targetY: 300 })] : [];
      const shape = (index) => (index % 9 === 0 ? { width: 12, height: 10 } : { radius: 3 + (index % 5) });
      const world = createTestWorld(
        rows,
        createGrid(55, 11, 16, [30, 28], (index) => createBall({ ...shape(index), gravity }, ...parts)),
      );
      const balls = listBalls(world);
      runTicks(world, 180, () => {
        const stuck = balls.find(
          (ball) => isInsideSolid(ball) || Math.min(ball.x, 224 - ball.x, ball.y, 192 - ball.y) < 16,
        );
        if (stuck) expect.fail(`${stuck.label} is in a solid on tick ${world.tick}`);
      });
    }),
    { numRuns: Number(process.env.RETICK_RUNS ?? 12) },
  );
});
