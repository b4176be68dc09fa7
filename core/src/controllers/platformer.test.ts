import { describe, expect, test } from 'vitest';
import { component, forceJump, knockBack, Ladder, Platformer, prefab, Respawn, Segment, Trigger } from '../index.ts';
import {
  findActor,
  EMPTY,
  createPlatformerPrefab,
  stepWithInput,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
} from '../testing/test-world.ts';

const FLOOR = [createWallPrefab(1e5, 16), 0, 8];

function createScene(values, objects = [FLOOR], start = [0, -8], ...parts) {
  const world = createTestWorld(EMPTY, [[createPlatformerPrefab(values, ...parts), ...start], ...objects]);
  return { world, ...findActor(world), self: world.find('actor').get(Platformer) };
}

/** Holds jump for `heldTicks`, and measures the jump. */
function measureJump(values, heldTicks = 999) {
  const { world, object, body } = createScene(values);
  let height = 0;
  let apexTick = 0;
  do {
    world.step({ jump: world.tick < heldTicks });
    if (-8 - object.y > height + 1e-9) [height, apexTick] = [-8 - object.y, world.tick];
  } while (!body.grounded);
  return { height, apexTick, ticks: world.tick };
}

describe.each([
  ['right', 'left', 1],
  ['left', 'right', -1],
])('running %s', (forward, backward, direction) => {
  const rates = { maxRun: 300, accel: 1200, friction: 600, airAccel: 480, airFriction: 120 };

  test.each([
    ['on the ground', -8, 1200, 600],
    ['in the air', -1e5, 480, 120],
  ])('%s has its own acceleration and friction, added when turning', (_, y, accel, friction) => {
    const { world, body } = createScene(rates, [FLOOR], [0, y]);
    const stepAndGetSpeed = (ticks, ...buttons) => (stepWithInput(world, ticks, ...buttons), body.vx * direction);
    expect(stepAndGetSpeed(12, forward)).toBeCloseTo(accel / 10, 9);
    expect(stepAndGetSpeed(120, forward)).toBe(300);
    expect(stepAndGetSpeed(12)).toBeCloseTo(300 - friction / 10, 9);
    expect(stepAndGetSpeed(12, backward)).toBeCloseTo(300 - friction / 10 - (accel + friction) / 10, 9);
  });

  test.each([
    [0.1, 1, true],
    [0.1, 12, true],
    [0.1, 13, false],
    [0, 1, false],
  ])('with %f s of coyote time, a press on air tick %i jumps: %s', (coyoteTime, airTick, jumps) => {
    const world = createTestWorld(['###'], [[createPlatformerPrefab({ coyoteTime }, Respawn()), 24, -8]], {
      edges: { bottom: 'pit' },
      tileSize: 16,
    });
    const { object, body } = findActor(world);
    for (const _ of ['first', 'after a respawn']) {
      while (body.grounded) stepWithInput(world, 1, forward);
      stepWithInput(world, airTick - 1, forward);
      stepWithInput(world, 1, forward, 'jump');
      expect(body.vy < 0).toBe(jumps);
      while (!object.teleported) stepWithInput(world, 1, forward);
      expect([object.y, body.grounded, body.vx]).toEqual([-8, true, 0]);
      expect(Math.abs(object.x - 24)).toBeLessThanOrEqual(18);
      stepWithInput(world, 30);
    }
  });

  test.each([
    [4, 3, true],
    [4, 5, false],
    [0, 1, false],
  ])('corner correction of %i px clears a ceiling that covers %i px: %s', (cornerCorrection, overlap, clears) => {
    const { world, object } = createScene({ cornerCorrection }, [
      FLOOR,
      [createWallPrefab(20, 8), (16 - overlap) * direction, -30],
    ]);
    stepWithInput(world, 40, 'jump');
    expect(object.x * direction + 0).toBe(clears ? -overlap : 0);
    expect(object.y < -57.9).toBe(clears);
  });

  test('a wall slide caps the fall, and a wall jump leaves the wall', () => {
    const { world, body, self } = createScene(
      { wallSlideSpeed: 40, wallJumpSpeed: 250, wallJumpPush: 100 },
      [[createWallPrefab(16, 9999), 14 * direction, 0]],
      [0, 0],
    );
    stepWithInput(world, 60, forward);
    expect([body.vy, self.state, self.wallSide]).toEqual([40, 'slide', direction]);
    stepWithInput(world, 6, forward, 'jump');
    expect(body.vy).toBeCloseTo(-250 + 900 / 20, 9);
    expect([body.vx, self.facing]).toEqual([-100 * direction, -direction]);
  });

  test('with wallSlideSpeed and wallJumpSpeed at 0, a wall does not affect a fall', () => {
    const { world, body } = createScene({}, [[createWallPrefab(16, 9999), 14 * direction, 0]], [0, 0]);
    stepWithInput(world, 59, forward);
    stepWithInput(world, 1, forward, 'jump');
    expect(body.vy).toBeCloseTo(450, 9);
  });

  test('a dash covers its speed times its time, horizontally, once in the air', () => {
    const { world, object, self } = createScene(
      { dashSpeed: 600, dashTime: 0.1, dashCooldown: 0, facing: direction },
      [],
      [0, 0],
    );
    stepWithInput(world, 1, 'dash');
    expect([self.dashed, self.state, world.events.map(({ name }) => name)]).toEqual([true, 'dash', ['dashed']]);
    stepWithInput(world, 11);
    expect([object.x * direction, object.y]).toEqual([60, 0]);
    stepWithInput(world, 5);
    stepWithInput(world, 1, 'dash');
    expect(self.state).toBe('fall');
  });

  test.each([
    [1, 0],
    [0, -80],
  ])('with platformMomentum %i, a jump on a moving platform lands %i px along it', (platformMomentum, landing) => {
    const { world, object, body } = createScene({ platformMomentum }, [
      [createPlatformPrefab(400, 16, { vx: 120 * direction }), 0, 8],
    ]);
    stepWithInput(world, 5);
    stepWithInput(world, 100, 'jump');
    expect([body.grounded, Math.abs(body.vx)]).toEqual([true, 0]);
    expect(Math.abs((object.x - world.find('platform').x) * direction - landing)).toBeLessThan(1.01);
  });

  test('it can jump on every tick of a run down a slope', () => {
    for (let ticks = 1; ticks < 60; ticks += 3) {
      const { world, self } = createScene(
        { coyoteTime: 0, maxRun: 360, accel: 1e6 },
        [[prefab(Segment({ x2: 400 * direction, y2: 400 })), 0, 0]],
        [6 * direction, -8],
      );
      stepWithInput(world, ticks, forward);
      stepWithInput(world, 1, forward, 'jump');
      expect(self.jumped).toBe(true);
    }
  });

  test.each([
    [0, 3, 3],
    [7, 3, 3],
    [-11, 2, 5],
  ])('dropped at x = %i into a V of slopes %i:1 and %i:1, it rests and can jump', (x, left, right) => {
    const sides = [
      [prefab(Segment({ x2: -50 * direction, y2: -50 * left })), 0, 0],
      [prefab(Segment({ x2: 50 * direction, y2: -50 * right })), 0, 0],
    ];
    const { world, object, body, self } = createScene({}, sides, [x * direction, -120]);
    stepWithInput(world, 120);
    const restPosition = [object.x, object.y];
    for (let tick = 0; tick < 20; tick++) {
      stepWithInput(world, 1);
      expect([object.x, object.y, body.grounded]).toEqual([...restPosition, true]);
    }
    // The V is 12 px wide at its feet.
    expect(object.y + 8).toBeCloseTo(-12 / (1 / left + 1 / right), 4);
    stepWithInput(world, 1, 'jump');
    expect(self.jumped).toBe(true);
  });
});

test('a full jump rises v²/2g, and a tap a third of that', () => {
  expect(measureJump({}).height).toBeCloseTo(50, 6);
  const speedAtRelease = 300 - 900 / 120;
  expect(measureJump({}, 1).height).toBeCloseTo(50 - speedAtRelease ** 2 / 1800 + speedAtRelease ** 2 / 5400, 1);
  expect(measureJump({ lowJumpMult: 1 }, 1).height).toBeCloseTo(50, 6);
});

test('the jump cut scales the speed once, on release', () => {
  expect(measureJump({ lowJumpMult: 1, jumpCut: 0.5 }, 12).height).toBeCloseTo(25.5 + 105 ** 2 / 1800, 1);
});

test('a jump can be specified as a height and a time', () => {
  expect(measureJump({ jumpHeight: 90, timeToApex: 0.4 })).toMatchObject({
    height: expect.closeTo(90, 6),
    apexTick: 48,
  });
  expect(measureJump({ jumpHeight: 72 }).height).toBeCloseTo(72, 2);
});

test('lower gravity at the apex doubles the time spent there', () => {
  const extra = measureJump({ apexGravityMult: 0.5, apexSpeed: 60 }).ticks - measureJump({}).ticks;
  expect(extra).toBeGreaterThanOrEqual(13);
  expect(extra).toBeLessThanOrEqual(16);
});

test('a fall is capped', () => {
  const { world, body } = createScene({ maxFall: 200 }, []);
  stepWithInput(world, 120);
  expect(body.vy).toBe(200);
});

test.each([
  [0.12, 14, true],
  [0.12, 15, false],
  [0, 1, false],
  [0, 0, true],
])('with a buffer of %f s, a press %i ticks early jumps: %s', (bufferTime, leadTicks, jumps) => {
  const createDrop = () => createScene({ bufferTime }, [FLOOR], [0, -100]);
  const probe = createDrop();
  while (!probe.body.grounded) probe.world.step();
  const { world, self } = createDrop();
  stepWithInput(world, probe.world.tick - leadTicks);
  stepWithInput(world, leadTicks + 1, 'jump');
  expect(self.jumped).toBe(jumps);
});

test('holding jump jumps once, and spawning on the ground is no landing', () => {
  const { world, self } = createScene({ airJumps: 1 });
  const history = [];
  for (let tick = 0; tick < 400; tick++) {
    stepWithInput(world, 1, ...(tick > 5 ? ['jump'] : []));
    history.push(...world.events.map(({ name }) => name), ...(self.stateTicks === 0 ? [self.state] : []));
  }
  expect(history).toEqual(['jumped', 'jump', 'fall', 'landed', 'idle']);
});

test('air jumps are counted, and reset on landing', () => {
  const { world, self } = createScene({ airJumps: 2, bufferTime: 0 });
  const tapJump = () => (stepWithInput(world, 3), stepWithInput(world, 1, 'jump'), self.jumped);
  expect([tapJump(), tapJump(), tapJump(), tapJump()]).toEqual([true, true, true, false]);
  stepWithInput(world, 200);
  expect([tapJump(), tapJump()]).toEqual([true, true]);
});

test.each([0, 240, -240])('down and jump drops through a one-way that moves at %i px/s', (vy) => {
  const { world, object } = createScene({}, [[createPlatformPrefab(40, 4, { oneWay: true, vy }), 0, 2]]);
  stepWithInput(world, 5);
  stepWithInput(world, 60, 'down', 'jump');
  expect(object.y).toBeGreaterThan(world.find('platform').y + 20);
});

test('down and jump is a jump where any of the ground is solid', () => {
  const world = createTestWorld(['=#'], [[createPlatformerPrefab(), 14, -8]]);
  stepWithInput(world, 1, 'down', 'jump');
  expect(world.probe('actor.jumped')).toBe(true);
});

test("a rising platform's speed is added to a jump", () => {
  const { world, body } = createScene({}, [[createPlatformPrefab(40, 16, { vy: -200 }), 0, 8]]);
  stepWithInput(world, 5);
  stepWithInput(world, 1, 'jump');
  expect(body.vy).toBeCloseTo(-500 + 7.5, 6);
});

test('it climbs a ladder, stops on it, reaches the platform at its top, and descends', () => {
  const ladder = prefab(Trigger({ width: 8, height: 64 }), Ladder());
  const { world, object, self } = createScene({ climbSpeed: 60 }, [
    FLOOR,
    [ladder, 0, -32],
    [createWallPrefab(48, 4, { oneWay: true }), 0, -62],
  ]);
  const stepAndGetState = (ticks, ...buttons) => (stepWithInput(world, ticks, ...buttons), [object.y, self.state]);
  expect([stepAndGetState(1), stepAndGetState(40, 'up'), stepAndGetState(40)]).toEqual([
    [-8, 'idle'],
    [-28, 'climb'],
    [-28, 'climb'],
  ]);
  expect([stepAndGetState(200, 'up'), stepAndGetState(200, 'down')]).toEqual([
    [-72, 'idle'],
    [-8, 'idle'],
  ]);
});

test('a knock-back disables input for its duration, and a release shortens a forced jump', () => {
  const { world, object, body } = createScene({}, [], [0, 0]);
  knockBack(object, -200, -100, 0.1);
  stepWithInput(world, 12, 'right', 'jump');
  expect([body.vx, body.vy]).toEqual([-200, -10]);
  stepWithInput(world, 1, 'right');
  expect(body.vx).toBeGreaterThan(-200);
  forceJump(object, 300);
  stepWithInput(world, 4);
  expect(body.vy).toBe(-300 + 90);
});

test('an AI that sets the input fields moves exactly as a player does', () => {
  const Bot = component('Bot', {
    update: ({ object }, { tick }) => void Object.assign(object.get(Platformer), { moveX: 1, jump: tick % 50 > 20 }),
  });
  const bot = createScene({ player: 0 }, [FLOOR], [0, -8], Bot());
  const human = createScene({});
  for (let tick = 1; tick < 300; tick++) {
    bot.world.step({ left: true });
    human.world.step({ right: true, jump: tick % 50 > 20 });
    expect([bot.object.x, bot.object.y]).toEqual([human.object.x, human.object.y]);
  }
});

test('starting in the air gives no coyote time', () => {
  const { world, self } = createScene({}, []);
  stepWithInput(world, 1, 'jump');
  expect(self.jumped).toBe(false);
});
