// Each pair of wall, ceiling, slope, one-way and moving platform. Every case runs in both directions.
import { describe, expect, test } from 'vitest';
import { isInsideSolid, prefab, Segment } from '../index.ts';
import {
  createActorPrefab,
  findActor,
  createHookRecorder,
  EMPTY,
  createPlatformerPrefab,
  stepWithInput,
  createPlatformPrefab,
  createTestWorld,
  stepTicks,
  createWallPrefab,
} from '../testing/test-world.ts';

describe.each([1, -1])('facing %i', (direction) => {
  const forwardAction = direction > 0 ? 'right' : 'left';
  const floor = [createWallPrefab(1000, 16), 0, 8];
  const createRamp = (oneWay = false) => [prefab(Segment({ x2: 100 * direction, y2: -100, oneWay })), 20, 0];
  const createScene = (...objects) => {
    const world = createTestWorld(
      EMPTY,
      objects.map(([objectPrefab, x, y]) => [objectPrefab, x * direction, y]),
    );
    const { object, body } = findActor(world);
    const getPosition = () => [object.x * direction, object.y].map((value) => Math.round(value * 1e4) / 1e4 + 0);
    return { world, object, body, getPosition };
  };

  test('wall and ceiling: a diagonal move into their corner stops exactly in it', () => {
    const { world, body, getPosition } = createScene(
      [createActorPrefab({ gravity: 0, vx: 999 * direction, vy: -999 }), 0, 0],
      [createWallPrefab(16, 200), 48, 0],
      [createWallPrefab(200, 16), 0, -48],
    );
    stepTicks(world, 10, () => Object.assign(body, { vx: 999 * direction, vy: -999 }));
    expect([...getPosition(), body.wall, body.ceiling]).toEqual([34, -32, direction, true]);
  });

  test('wall and slope: a climb ends at the wall, still on the ground', () => {
    const { world, body, getPosition } = createScene([createPlatformerPrefab(), 0, -8], floor, createRamp(), [
      createWallPrefab(16, 200),
      68,
      -100,
    ]);
    stepWithInput(world, 120, forwardAction);
    expect([...getPosition(), body.wall, body.grounded]).toEqual([54, -48, direction, true]);
  });

  test('ceiling and slope: a climb ends where the gap is the height of the body', () => {
    const { world, body, getPosition } = createScene([createPlatformerPrefab(), 0, -8], floor, createRamp(), [
      createWallPrefab(400, 16),
      0,
      -58,
    ]);
    stepWithInput(world, 120, forwardAction);
    expect([...getPosition(), body.wall, body.grounded]).toEqual([48, -42, direction, true]);
  });

  test('wall and one-way: a jump along the wall passes up through it and lands on top', () => {
    const { world, getPosition } = createScene(
      [createPlatformerPrefab(), 0, -8],
      floor,
      [createWallPrefab(16, 200), 14, -100],
      [createWallPrefab(100, 4, { oneWay: true }), 0, -30],
    );
    stepWithInput(world, 120, forwardAction, 'jump');
    expect(getPosition()).toEqual([0, -40]);
  });

  test('ceiling and one-way: with no clearance above it, a jump does not end up on it', () => {
    const { world, getPosition } = createScene(
      [createPlatformerPrefab(), 0, -8],
      floor,
      [createWallPrefab(100, 16), 0, -53],
      [createWallPrefab(100, 4, { oneWay: true }), 0, -28],
    );
    stepWithInput(world, 120, 'jump');
    expect(getPosition()).toEqual([0, -8]);
  });

  test('slope and one-way: a climb passes up through it, and the descent steps onto it', () => {
    const { world, body, getPosition } = createScene([createPlatformerPrefab(), 0, -8], floor, createRamp(), [
      createWallPrefab(200, 4, { oneWay: true }),
      0,
      -38,
    ]);
    for (let tick = 0; tick < 200; tick++) {
      stepWithInput(world, 1, tick < 90 ? forwardAction : direction > 0 ? 'left' : 'right');
      expect([body.grounded, body.wall]).toEqual([true, 0]);
    }
    expect(getPosition()[1]).toBe(-48);
  });

  test('a one-way slope is climbed from its foot, and walked through from behind', () => {
    const climber = createScene([createActorPrefab({ vx: 120 * direction }), 0, -8], floor, createRamp(true));
    const walker = createScene([createActorPrefab({ vx: -120 * direction }), 60, -8], floor, createRamp(true));
    stepTicks(climber.world, 60, () => walker.world.step());
    expect([climber.getPosition(), walker.getPosition()]).toEqual([
      [60, -54],
      [0, -8],
    ]);
  });

  test('wall and platform: a rider is pushed off by the wall, and not crushed', () => {
    const { entries, part } = createHookRecorder();
    const { world, object, getPosition } = createScene(
      [createActorPrefab({}, part), 0, -12],
      [createPlatformPrefab(40, 8, { vx: 120 * direction }), 0, 0],
      [createWallPrefab(16, 40), 38, -24],
    );
    stepTicks(world, 80, () => expect(isInsideSolid(object)).toBe(false));
    expect(getPosition()[0]).toBe(24);
    expect(getPosition()[1]).toBeGreaterThan(0);
    expect(entries).not.toContain('crush platform');
  });

  test.each([
    [false, 1],
    [true, 0],
  ])('ceiling and platform (oneWay %s): a rider stops at the ceiling, with %i crushes', (oneWay, crushes) => {
    const { entries, part } = createHookRecorder();
    const { world, object } = createScene(
      [createActorPrefab({}, part), 0, -12],
      [createPlatformPrefab(40, 8, { vy: -120, oneWay }), 0, 0],
      [createWallPrefab(100, 16), 0, -58],
    );
    stepTicks(world, 60, () => expect(object.y).toBeGreaterThanOrEqual(-42));
    expect(entries.filter((entry) => entry === 'crush platform').length).toBe(crushes);
  });

  test('slope and platform: a pusher drives an actor up the slope', () => {
    const { world, body, getPosition } = createScene([createActorPrefab(), 0, -8], floor, createRamp(), [
      createPlatformPrefab(16, 400, { vx: 120 * direction }),
      -14,
      0,
    ]);
    stepTicks(world, 60);
    expect([...getPosition(), body.grounded]).toEqual([60, -54, true]);
  });

  test('a sloped platform carries a rider who walks up it', () => {
    const sloped = createPlatformPrefab(
      2,
      2,
      { vx: 60 * direction, vy: -60 },
      Segment({ x1: -100 * direction, y1: 50, x2: 100 * direction, y2: -50 }),
    );
    const { world, body, getPosition } = createScene(
      [createActorPrefab({ vx: 60 * direction }), 14, -18],
      [sloped, 0, 0],
    );
    stepTicks(world, 120, () => expect(body.grounded).toBe(true));
    expect(getPosition()).toEqual([134, -108]);
  });

  test('one-way and platform: a lift going down leaves its rider on a one-way, and one going up takes it through', () => {
    const oneWay = [createWallPrefab(100, 4, { oneWay: true }), 0, 2];
    const descending = createScene(
      [createActorPrefab(), 0, -42],
      [createPlatformPrefab(40, 8, { vy: 120 }), 0, -30],
      oneWay,
    );
    const ascending = createScene(
      [createActorPrefab(), 0, 28],
      [createPlatformPrefab(40, 8, { vy: -120 }), 0, 40],
      oneWay,
    );
    stepTicks(descending.world, 90, () => ascending.world.step());
    expect([descending.getPosition(), ascending.getPosition()]).toEqual([
      [0, -8],
      [0, -62],
    ]);
  });

  test('two lifts side by side are one floor', () => {
    const lift = createPlatformPrefab(40, 8, { vy: -200, vx: 30 * direction });
    const { world, body, getPosition } = createScene(
      [createActorPrefab({ vx: 120 * direction }), 0, -12],
      [lift, 0, 0],
      [lift, 40, 0],
    );
    stepTicks(world, 48, () => expect([body.grounded, body.wall]).toEqual([true, 0]));
    expect(getPosition()).toEqual([60, -92]);
  });
});
