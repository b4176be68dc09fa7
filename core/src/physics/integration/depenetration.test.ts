import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Body, component, isInsideSolid, moveAndCollide, prefab, Segment } from '../../index.ts';
import {
  createActorPrefab,
  createHookRecorder,
  createPlatformerPrefab,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
  EMPTY,
  findActor,
  stepTicks,
  stepWithInput,
} from '../../testing/test-world.ts';

const TUNNEL = ['########', '........', '########'];
const tunnels = {
  tiles: (body) => createTestWorld(TUNNEL, [[body, 64, 25]]),
  boxes: (body) =>
    createTestWorld(EMPTY, [
      [body, 64, 25],
      [createWallPrefab(128, 16), 64, 8],
      [createWallPrefab(128, 16), 64, 40],
    ]),
  segments: (body) =>
    createTestWorld(EMPTY, [[body, 64, 25], ...[16, 32].map((y) => [prefab(Segment({ x2: 128 })), 0, y])]),
};

describe.each(Object.keys(tunnels))('in a 16 px tunnel of %s', (material) => {
  test.each([
    [{ height: 14 }, { height: 17 }],
    [{ height: 14 }, { height: 40 }],
    [{ width: 0, height: 0, radius: 7 }, { radius: 8.5 }],
  ])('a body that grows from %o to %o does not move until it fits again', (small, large) => {
    const world = tunnels[material](createPlatformerPrefab());
    const { object, body } = findActor(world);
    Object.assign(body, small);
    object.teleport(64, 25);
    stepTicks(world, 2);
    Object.assign(body, large);
    stepWithInput(world, 30, 'right', 'jump');
    moveAndCollide(object, 0, -50);
    expect([object.x, object.y, world.fault]).toEqual([64, 25, 'actor is inside a solid']);
    Object.assign(body, small);
    stepWithInput(world, 10, 'left');
    expect([object.x < 64, object.y, world.fault]).toEqual([true, 25, null]);
  });
});

test('a body that grows in a vertical shaft crosses neither wall', () => {
  const world = createTestWorld(
    Array.from({ length: 8 }, () => '#.#'),
    [[createActorPrefab({ gravity: 0, width: 14 }), 24, 64]],
  );
  const { object, body } = findActor(world);
  body.width = 17;
  stepTicks(world, 5);
  expect([object.x, object.y]).toEqual([24, 64]);
});

test('a body that grows at the end of a tunnel moves out of it', () => {
  const world = createTestWorld(['##..', '....', '####'], [[createActorPrefab({ height: 14 }), 36, 25]]);
  const { object, body } = findActor(world);
  body.height = 20;
  stepTicks(world, 2);
  expect([object.x, object.y]).toEqual([38, 22]);
});

test.each([1, -1])('a body that grows in a concave corner on side %d leaves both surfaces', (side) => {
  const world = createTestWorld(
    [...Array.from({ length: 6 }, () => '#...#'), '#####'],
    [[createActorPrefab(), 40 + 18 * side, 88]],
  );
  const { object, body } = findActor(world);
  Object.assign(body, { width: 16, height: 24 });
  world.step();
  expect([object.x, object.y, body.grounded]).toEqual([40 + 16 * side, 84, true]);
});

describe.each([
  ['a tile', ['='], []],
  ['a static box', EMPTY, [[createWallPrefab(40, 4, { oneWay: true }), 8, 2]]],
  ['a segment', EMPTY, [[prefab(Segment({ x2: 40, oneWay: true })), -12, 0]]],
  ['a rising platform', EMPTY, [[createPlatformPrefab(40, 4, { oneWay: true, vy: -60 }), 8, 2]]],
  ['a descending platform', EMPTY, [[createPlatformPrefab(40, 4, { oneWay: true, vy: 60 }), 8, 2]]],
])('on a one-way that is %s', (_name, rows, objects) => {
  test.each([
    [{}, { height: 24 }, 12],
    [{}, { offsetY: 3 }, 11],
    [{ radius: 8 }, { radius: 12 }, 12],
  ])('%o that changes to %o still stands', (shape, change, expectedHeight) => {
    const world = createTestWorld(rows, [[createActorPrefab(shape), 8, -8], ...objects]);
    const { object, body } = findActor(world);
    stepTicks(world, 5);
    Object.assign(body, change);
    stepTicks(world, 30);
    expect(body.grounded).toBe(true);
    expect((world.find('platform')?.y ?? 2) - 2 - object.y).toBeCloseTo(expectedHeight, 9);
  });
});

test('a one-way at knee height does not lift a body whose mask changes, or that grows', () => {
  const world = createTestWorld(['=', '='], [[createActorPrefab({ height: 60 }), 8, -14]]);
  const { object, body } = findActor(world);
  body.mask = 1;
  stepTicks(world, 2);
  expect(object.y).toBe(-14);
  body.height = 64;
  stepTicks(world, 2);
  expect(object.y).toBe(-16);
});

test.each(['#', '='])('moveAndCollide stops at a floor of %s that the body has just grown into', (floor) => {
  const world = createTestWorld([floor], [[createActorPrefab(), 8, -8]]);
  const { object, body } = findActor(world);
  world.step();
  body.height = 24;
  moveAndCollide(object, 0, 100);
  expect([object.y, body.grounded]).toEqual([-12, true]);
});

test('a body that a scripted static solid crushes is not a violation', () => {
  const Drive = component('Drive', { update: ({ object }) => void (object.x += 1) });
  const { entries, part } = createHookRecorder();
  const world = createTestWorld(
    ['..#'],
    [
      [createActorPrefab({ gravity: 0 }, part), 26, 8],
      [createWallPrefab(16, 16, {}, Drive()), 8, 8],
    ],
  );
  stepTicks(world, 10, () => expect(world.fault).toBeNull());
  expect(entries.filter((entry) => entry.startsWith('crush'))).toHaveLength(1);
  expect(isInsideSolid(findActor(world).object)).toBe(true);
});

test('no sequence of resizes takes a body out of an enclosed level', async () => {
  const size = fc.integer({ min: 2, max: 70 });
  const steps = fc.array(fc.tuple(size, size, fc.subarray(['left', 'right', 'jump'])), { minLength: 12 });
  await fc.assert(
    fc.property(steps, (resizes) => {
      const world = createTestWorld(['######', '#...##', '#....#', '######'], [[createPlatformerPrefab(), 40, 40]]);
      const { object } = findActor(world);
      for (const [width, height, buttons] of resizes) {
        Object.assign(object.get(Body), { width, height });
        stepWithInput(world, 12, ...buttons);
        expect(Math.min(object.x - 16, 80 - object.x, object.y - 16, 48 - object.y)).toBeGreaterThan(0);
      }
    }),
    { numRuns: Number(process.env.RETICK_RUNS ?? 60) },
  );
});
