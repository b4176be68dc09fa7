import { describe, expect, test } from 'vitest';
import { Body, isInsideSolid, MovingPlatform, prefab, Segment } from '../../index.ts';
import {
  crate,
  createActorPrefab,
  createHookRecorder,
  createPlatformerPrefab,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
  EMPTY,
  findActor,
  getBody,
  stepTicks,
  stepWithInput,
} from '../../testing/test-world.ts';

const findCrates = (world) => world.objects.filter((item) => item.name === 'crate');

describe.each([false, true])('on a lift with oneWay %s', (oneWay) => {
  test.each([30, -30, 240, -240])('at %i px/s, that reverses, walking is the same as on static ground', (speed) => {
    const world = createTestWorld(EMPTY, [
      [createPlatformerPrefab(), 0, -13],
      [createPlatformPrefab(2000, 8, { oneWay }), 0, 0],
    ]);
    const staticWorld = createTestWorld(EMPTY, [
      [createPlatformerPrefab(), 0, -13],
      [createPlatformPrefab(2000, 8, { oneWay }), 0, 0],
    ]);
    const lift = world.find('platform');
    const { object, body } = findActor(world);
    let landings = 0;
    for (let tick = 0; tick < 400; tick++) {
      getBody(lift).vy = tick < 20 ? 0 : Math.floor(tick / 70) % 2 ? speed : -speed;
      stepWithInput(world, 1, 'right');
      stepWithInput(staticWorld, 1, 'right');
      landings += world.events.filter(({ name }) => name === 'landed').length;
      if (tick < 20) continue;
      expect(body.ground).toBe(lift);
      expect(lift.y - object.y).toBeCloseTo(12, 9);
    }
    expect(landings).toBe(1);
    expect(object.x).toBe(findActor(staticWorld).object.x);
  });

  test.each([73.7, -73.7])('moving sideways at %f px/s, a rider keeps its offset', (vx) => {
    const world = createTestWorld(EMPTY, [
      [createActorPrefab(), 3.3, -12],
      [createPlatformPrefab(40, 8, { oneWay, vx }), 0, 0],
    ]);
    stepTicks(world, 1200);
    expect(world.find('platform').x).toBeCloseTo(10 * vx, 9);
    expect(Math.abs(findActor(world).object.x - world.find('platform').x - 3.3)).toBeLessThan(1e-9);
  });
});

test.each([1, -1])(
  "a solid's side pushes a falling actor horizontally, and does not change its fall (%i)",
  (direction) => {
    const world = createTestWorld(EMPTY, [
      [createActorPrefab(), 0, 0],
      [createPlatformPrefab(16, 2000, { vx: 240 * direction }), -20 * direction, 0],
    ]);
    const baseline = createTestWorld(EMPTY, [[createActorPrefab(), 0, 0]]);
    stepTicks(world, 60, () => baseline.step());
    expect(findActor(world).object.x * direction).toBeCloseTo(114, 9);
    expect(findActor(world).object.y).toBe(findActor(baseline).object.y);
  },
);

describe.each([60, 600])('a one-way rising at %i px/s', (speed) => {
  test.each([
    ['stands', { vy: 0 }, ['#']],
    ['falls', { vy: 200 }, EMPTY],
    ['rises slower', { vy: -30, gravity: 0, walks: true }, EMPTY],
  ])('catches and carries an actor who %s', (_, values, rows) => {
    const world = createTestWorld(rows, [
      [createActorPrefab(values), 8, -8],
      [createPlatformPrefab(40, 4, { oneWay: true, vy: -speed }), 8, 12.3],
    ]);
    stepTicks(world, 120);
    const { object, body } = findActor(world);
    expect(world.find('platform').y - object.y).toBeCloseTo(10, 9);
    expect(body.ground.name).toBe('platform');
  });
});

describe.each([
  ['down', 0, 1],
  ['up', 0, -1],
  ['right', 1, 0],
  ['left', -1, 0],
])('a solid that closes on an actor going %s', (_, x, y) => {
  /**
   * The actor, 16 px square, touches a wall. The pusher stops `gap` px from the wall, and overlaps `overlap` px of the
   * actor's side.
   */
  const runCrush = (gap, overlap, nudge = 0) => {
    const { entries, part } = createHookRecorder();
    const crossOffset = 24 - overlap;
    const pusher = createPlatformPrefab(
      32,
      32,
      {},
      MovingPlatform({ path: [x * (40 - gap), y * (40 - gap)], speed: 70, wait: 100 }),
    );
    const world = createTestWorld(EMPTY, [
      [createActorPrefab({ width: 16, gravity: y > 0 ? 900 : 0, nudge }, part), 0, 0],
      [createWallPrefab(x ? 16 : 200, y ? 16 : 200), 16 * x, 16 * y],
      [pusher, -48 * x + crossOffset * Math.abs(y), -48 * y + crossOffset * Math.abs(x)],
    ]);
    const { object } = findActor(world);
    stepTicks(world, 120, () => expect(object.x * x + object.y * y).toBeLessThanOrEqual(1e-9));
    return { crushes: entries.filter((entry) => entry.startsWith('crush')), moved: x ? object.y : object.x };
  };

  test.each([
    [16, []],
    [15, ['crush platform']],
    [0, ['crush platform']],
  ])('leaving %i px reports %j', (gap, crushes) => {
    expect(runCrush(gap, 16)).toEqual({ crushes, moved: 0 });
  });

  test.each([
    [1, -1],
    [2, -2],
  ])('overlapping %i px nudges it aside', (overlap, moved) => {
    expect(runCrush(0, overlap, 3)).toEqual({ crushes: [], moved });
  });

  test('overlapping 6 px crushes it', () => {
    expect(runCrush(0, 6, 3)).toEqual({ crushes: ['crush platform'], moved: 0 });
  });
});

test('a solid that presses a crate onto an actor crushes the actor, once', () => {
  const { entries, part } = createHookRecorder();
  const world = createTestWorld(
    ['###'],
    [
      [createActorPrefab({}, part), 24, -8],
      [crate, 24, -24],
      [createPlatformPrefab(32, 8, { vy: 60 }), 24, -40],
    ],
  );
  stepTicks(world, 24);
  expect(entries.filter((entry) => entry.startsWith('crush'))).toEqual(['crush platform']);
  expect(findActor(world).object.y).toBeLessThanOrEqual(-8);
});

describe.each([1, -1])('pushing in direction %i', (direction) => {
  test.each([false, true])('five crates end in a row 80 px long against a wall (reversed: %s)', (isReversed) => {
    const crates = [30, 50, 71, 93.5, 120].map((x) => [crate, x * direction, -8]);
    const objects = [
      [createActorPrefab(), 0, -8],
      ...crates,
      [createWallPrefab(16, 64), 208 * direction, -32],
      [createWallPrefab(1000, 16), 0, 8],
    ];
    const world = createTestWorld(EMPTY, isReversed ? objects.toReversed() : objects);
    const { object, body } = findActor(world);
    const getPositions = () =>
      findCrates(world)
        .map((item) => item.x * direction)
        .toSorted((a, b) => a - b);
    stepTicks(world, 600, () => {
      body.vx = 120 * direction;
      for (const [index, x] of getPositions().entries())
        expect(x - (getPositions()[index - 1] ?? -99)).toBeGreaterThan(16 - 1e-9);
    });
    for (const [index, x] of getPositions().entries()) expect(x).toBeCloseTo(128 + 16 * index, 9);
    expect(object.x * direction).toBeCloseTo(114, 9);
    expect([body.vx, body.wall]).toEqual([0, direction]);
  });

  test('an actor walks over a row of crates without ghost collisions', () => {
    for (let offset = 0; offset < 1; offset += 0.01) {
      const crates = [0, 16, 32, 48].map((x) => [crate, x * direction, -8]);
      const world = createTestWorld(EMPTY, [
        [createActorPrefab({ vx: 120 * direction }), offset * direction, -24],
        ...crates,
        [createWallPrefab(999, 16), 0, 8],
      ]);
      stepTicks(world, 45);
      expect(findActor(world).object.x * direction).toBeCloseTo(offset + 45, 9);
      expect(findCrates(world).map(({ x }) => Math.abs(x))).toEqual([0, 16, 32, 48]);
    }
  });

  test('a crate can be pushed up a slope', () => {
    const ramp = prefab(Segment({ x2: 200 * direction, y2: -100 }));
    const world = createTestWorld(EMPTY, [
      [createActorPrefab(), 0, -8],
      [crate, 20 * direction, -8],
      [ramp, 40 * direction, 0],
      [createWallPrefab(999, 16), 0, 8],
    ]);
    stepTicks(world, 300, () => (findActor(world).body.vx = 120 * direction));
    const [pushed] = findCrates(world);
    expect(pushed.x * direction).toBeGreaterThan(150);
    expect(pushed.y + 8).toBeCloseTo(-(pushed.x * direction + 8 - 40) / 2, 5);
  });

  test('a bullet cannot pass through a thin dynamic body', () => {
    const plate = prefab('plate', Body({ width: 2, height: 40 }));
    const world = createTestWorld(EMPTY, [
      [createActorPrefab({ width: 2, height: 2, gravity: 0, vx: 12_000 * direction }), 0, 0],
      [plate, 150 * direction, 0],
    ]);
    stepTicks(world, 5, () =>
      expect((world.find('plate').x - findActor(world).object.x) * direction).toBeGreaterThan(2 - 1e-9),
    );
  });
});

test.each([
  ['tiles', ['#'], []],
  ['a one-way', ['='], []],
  ['a rising lift', EMPTY, [[createPlatformPrefab(40, 8, { vy: -90 }), 8, 4]]],
  ['a lift moving diagonally down', EMPTY, [[createPlatformPrefab(40, 8, { vy: 240, vx: 50 }), 8, 4]]],
])('a stack of ten crates on %s keeps its height', (_, rows, objects) => {
  const world = createTestWorld(rows, [
    ...[3, 7, 0, 9, 1, 5, 2, 8, 4, 6].map((level) => [crate, 8, -8 - 16 * level]),
    ...objects,
  ]);
  const crates = findCrates(world);
  for (let tick = 0; tick < 600; tick++) {
    world.step();
    expect(crates[2].y - crates[3].y).toBeCloseTo(144, 9);
    expect(crates[2].x - crates[3].x).toBeCloseTo(0, 9);
  }
  expect(crates.map((item) => [getBody(item).grounded, getBody(item).vy])).toEqual(crates.map(() => [true, 0]));
});

test('a falling stack with gaps lands as an exact stack', () => {
  const world = createTestWorld(
    ['#'],
    [0, 1, 2, 3, 4].map((level) => [crate, 8, -500 - 21.7 * level]),
  );
  const crates = findCrates(world);
  stepTicks(world, 300, () => {
    for (let level = 1; level < 5; level++) expect(crates[level - 1].y - crates[level].y).toBeGreaterThan(16 - 1e-9);
  });
  expect(crates[4].y).toBeCloseTo(-72, 9);
});

describe('two dynamic bodies that overlap', () => {
  const solveOverlap = (first, second, x, y) => {
    const world = createTestWorld(EMPTY, [
      [prefab('a', Body(first)), 0, 0],
      [prefab('b', Body(second)), x, y],
    ]);
    world.step();
    return ['a.x', 'a.y', 'b.x', 'b.y'].map((probe) => Math.round(world.probe(probe) * 1e9) / 1e9 + 0);
  };
  const box = { width: 20, height: 20 };

  test('share the correction along the axis of least penetration', () => {
    expect(solveOverlap(box, box, 16, 3)).toEqual([-2, 0, 18, 3]);
    expect(solveOverlap(box, box, 3, -14)).toEqual([0, 3, 3, -17]);
  });

  test('separate along the line of centres if they are circles', () => {
    expect(solveOverlap({ radius: 10 }, { radius: 10 }, 6, 8)).toEqual([-3, -4, 9, 12]);
  });

  test('separate from the face or the corner if one is a circle', () => {
    expect(solveOverlap(box, { radius: 10 }, 16, 2)).toEqual([-2, 0, 18, 2]);
    expect(solveOverlap(box, { radius: 10 }, 13, 14)).toEqual([-1.5, -2, 14.5, 16]);
  });
});

test('two equal bouncing bodies swap velocities', () => {
  const ball = (name, vx) => prefab(name, Body({ radius: 8, bounce: 1, vx }));
  const world = createTestWorld(EMPTY, [
    [ball('a', 120), 0, 0],
    [ball('b', 0), 40.5, 0],
  ]);
  stepTicks(world, 60);
  expect([world.probe('a.vx'), world.probe('b.vx')]).toEqual([0, 120]);
});

test('bodies spawned at one position separate until none overlap, and none enters the walls', () => {
  const smallCrate = prefab('crate', Body({ width: 8, height: 8 }));
  const world = createTestWorld(
    Array.from({ length: 20 }, (_, row) => (row % 19 ? `#${'.'.repeat(18)}#` : '#'.repeat(20))),
    Array.from({ length: 60 }, (_, index) => [smallCrate, 160 + (index % 7) * 0.3, 160 + (index % 11) * 0.2]),
  );
  stepTicks(world, 120);
  const crates = findCrates(world);
  expect(crates.filter(isInsideSolid)).toEqual([]);
  expect(
    crates.filter((a) => crates.some((b) => a !== b && Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) < 8 - 1e-6))
      .length,
  ).toBe(0);
});

test('a moving platform visits its waypoints at its speed, waits, and returns', () => {
  const world = createTestWorld(EMPTY, [
    [createPlatformPrefab(8, 8, {}, MovingPlatform({ path: [60, 0, 60, 30], speed: 60, wait: 0.5 })), 10, 10],
  ]);
  const stepAndGetPosition = (ticks) => (
    stepTicks(world, ticks),
    ['platform.x', 'platform.y'].map((probe) => Math.round(world.probe(probe) * 1e6) / 1e6)
  );
  expect([60, 60, 60, 60, 60, 60, 60, 120].map(stepAndGetPosition)).toEqual([
    [40, 10],
    [70, 10],
    [70, 10],
    [70, 40],
    [70, 40],
    [70, 10],
    [70, 10],
    [10, 10],
  ]);
});
