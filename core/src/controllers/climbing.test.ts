import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body,
  button,
  collider,
  component,
  Ladder,
  MovingPlatform,
  Platformer,
  prefab,
  tile,
  Trigger,
} from '../index.ts';
import {
  createActorPrefab,
  findActor,
  EMPTY,
  stepWithInput,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
} from '../testing/test-world.ts';

const Ledge = collider('Ledge');
const LEDGE = Ledge({ width: 48, height: 4, offsetY: -30, oneWay: true });
const createLadder = (...parts) => prefab('rungs', Trigger({ width: 8, height: 64 }), Ladder(), ...parts);
const createClimber = (shape = {}, values = {}) =>
  createActorPrefab(shape, Platformer({ maxRun: 120, gravity: 900, jumpSpeed: 300, ...values }));
const legend = { T: tile({ prefab: prefab(Ladder()) }) };

/** Holds the buttons. Returns the states in order, and the minimum of `readY`. */
function recordStates(world, tickCount, buttons, readY = () => world.find('actor').y) {
  const states = [];
  let minY = Infinity;
  for (let tick = 0; tick < tickCount; tick++) {
    stepWithInput(world, 1, ...buttons);
    minY = Math.min(minY, readY());
    if (states.at(-1) !== world.probe('actor.state')) states.push(world.probe('actor.state'));
  }
  return { states, minY };
}

describe.each([
  ['box', {}],
  ['circle', { radius: 8 }],
])('a %s', (_, shape) => {
  // Every ladder has its top at y = 0, and the climber starts on a floor at y = 64.
  const createTileWorld = (symbol, values, options) =>
    createTestWorld([symbol, symbol, symbol, symbol, '#'], [[createClimber(shape, values), 8, 56]], {
      legend,
      ...options,
    });
  const createObjectWorld = (parts, values) =>
    createTestWorld(EMPTY, [
      [createClimber(shape, values), 13, 56],
      [createLadder(...parts), 8, 32],
      [createWallPrefab(99, 16), 8, 72],
    ]);

  describe.each([55, 150, 437])('that climbs at %i px/s', (climbSpeed) => {
    test.each([
      ['tiles', () => createTileWorld('T', { climbSpeed })],
      ['a trigger under a one-way', () => createObjectWorld([LEDGE], { climbSpeed })],
    ])('stands on top of %s with no hop, and climbs back down', (_name, createWorld) => {
      const world = createWorld();
      const { object, body } = findActor(world);
      stepWithInput(world, 1);
      expect(recordStates(world, 200, ['up'])).toEqual({ states: ['climb', 'idle'], minY: expect.closeTo(-8, 9) });
      expect([object.y, body.vy, body.grounded]).toEqual([-8, 0, true]);
      object.x = 8;
      stepWithInput(world, 200, 'down');
      expect(object.y).toBe(56);
    });

    test.each([
      ['tiles', () => createTileWorld('H', { climbSpeed })],
      ['a trigger', () => createObjectWorld([], { climbSpeed })],
    ])('stops at the open top of %s, and can jump or descend', (_name, createWorld) => {
      const world = createWorld();
      const { object } = findActor(world);
      stepWithInput(world, 1);
      expect(recordStates(world, 200, ['up'])).toEqual({ states: ['climb'], minY: expect.closeTo(-8, 9) });
      stepWithInput(world, 30);
      expect(object.y).toBeCloseTo(-8, 9);
      const snapshot = world.snapshot();
      expect(recordStates(world, 45, ['jump']).minY).toBeCloseTo(-58, 6);
      world.restore(snapshot);
      expect(recordStates(world, 200, ['down']).states).toEqual(['climb', 'idle']);
    });
  });

  test.each([
    ['right', 1],
    ['left', -1],
  ])('steps %s from an open top onto a floor at that height', (direction, side) => {
    const world = createTestWorld(['###H###', '###H###', '#######'], [[createClimber(shape), 56, 24]]);
    stepWithInput(world, 60, 'up');
    expect(recordStates(world, 20, [direction])).toEqual({ states: expect.not.arrayContaining(['jump']), minY: -8 });
    expect((findActor(world).object.x - 56) * side).toBeGreaterThan(16);
    expect(findActor(world).object.y).toBeCloseTo(-8, 9);
  });

  test('in a game with no up action, jump climbs to an open top, and a new press jumps', () => {
    const world = createTileWorld('H', {}, { actions: { jump: button() } });
    stepWithInput(world, 1);
    expect(recordStates(world, 120, ['jump']).minY).toBeCloseTo(-8, 9);
    stepWithInput(world, 1);
    expect(recordStates(world, 45, ['jump']).minY).toBeCloseTo(-58, 6);
  });

  const createDrift = (vx, vy, hook = 'update', order = 0) =>
    component('Drift', {
      order,
      [hook]: ({ object }) => void Object.assign(object, { x: object.x + vx / 120, y: object.y + vy / 120 }),
    })();
  const createPath = (curve) => (vx, vy) => [
    Body({ type: 'kinematic' }),
    MovingPlatform({ path: [vx / 4, vy / 4], speed: Math.hypot(vx, vy), curve }),
  ];

  describe.each([
    ['a kinematic body', (vx, vy) => [Body({ type: 'kinematic', vx, vy })]],
    ['a hook', (vx, vy) => [createDrift(vx, vy)]],
    ['a lateUpdate before the Platformer’s', (vx, vy) => [createDrift(vx, vy, 'lateUpdate')]],
    ['a lateUpdate after the Platformer’s', (vx, vy) => [createDrift(vx, vy, 'lateUpdate', 500)]],
    ['a linear path', createPath('linear')],
    ['an eased path', createPath('inOutQuad')],
  ])('on a ladder that %s moves', (name, createParts) => {
    describe.each([
      [60, 0],
      [-300, 0],
      [0, -200],
      [0, 200],
      [-70, 45],
    ])('at %i, %i px/s', (vx, vy) => {
      function createScene(...parts) {
        const world = createTestWorld(EMPTY, [
          [createClimber(shape), 0, 0],
          [createLadder(...createParts(vx, vy), ...parts), 0, 0],
        ]);
        const [{ object, body }, ladder] = [findActor(world), world.find('rungs')];
        stepWithInput(world, 3, 'up');
        return { world, body, readOffset: () => [object.x - ladder.x, object.y - ladder.y] };
      }

      test('keeps its offset, and climbs at climbSpeed relative to it', () => {
        const { world, readOffset } = createScene();
        const [x, y] = readOffset();
        for (let tick = 0; tick < 90; tick++) {
          stepWithInput(world, 1);
          expect(readOffset()).toEqual([expect.closeTo(x, 6), expect.closeTo(y, 6)]);
        }
        stepWithInput(world, 12, 'down');
        expect(readOffset()).toEqual([expect.closeTo(x, 6), expect.closeTo(y + 15, 6)]);
      });

      test.each([
        // Physics does not carry the riders of a solid that is moved after its step.
        ...(name.includes('lateUpdate') ? [] : [['a ledge', [LEDGE], ['climb', 'idle']]]),
        ['an open top', [], ['climb']],
      ])('ends on %s with no hop', (_top, parts, expectedStates) => {
        const { world, readOffset } = createScene(...parts);
        const [x] = readOffset();
        const { states, minY } = recordStates(world, 120, ['up'], () => readOffset()[1]);
        expect([states, minY]).toEqual([expectedStates, expect.closeTo(-40, 5)]);
        expect(readOffset()).toEqual([expect.closeTo(x, 5), expect.closeTo(-40, 5)]);
      });
    });
  });
});

test.each([1, 0.5, 0])('a jump off a moving ladder keeps %f of its velocity', (platformMomentum) => {
  const ladder = createLadder(Body({ type: 'kinematic', vx: 80, vy: -40 }));
  const world = createTestWorld(EMPTY, [
    [createClimber({}, { platformMomentum }), 0, 0],
    [ladder, 0, 0],
  ]);
  stepWithInput(world, 3, 'up');
  stepWithInput(world, 4, 'jump');
  const { vx, vy } = findActor(world).body;
  expect([vx, vy]).toEqual(
    [80 * platformMomentum, -300 - 40 * platformMomentum + 30].map((value) => expect.closeTo(value, 6)),
  );
});

test.each([
  [90, 0],
  [0, 200],
  [0, -200],
])('a ladder on a platform that moves at %i, %i px/s is climbed from its floor and back', (vx, vy) => {
  const lift = createPlatformPrefab(64, 16, { vx, vy }, Trigger({ width: 8, height: 64, offsetY: -40 }), Ladder());
  const world = createTestWorld(EMPTY, [
    [createClimber(), 0, -16],
    [lift, 0, 0],
  ]);
  const readOffset = () => ['x', 'y'].map((axis) => world.find('actor')[axis] - world.find('platform')[axis]);
  stepWithInput(world, 3);
  stepWithInput(world, 24, 'up');
  expect(readOffset()).toEqual([expect.closeTo(0, 6), expect.closeTo(-46, 6)]);
  expect(recordStates(world, 60, ['down']).states).toEqual(['climb', 'idle']);
  expect(readOffset()).toEqual([expect.closeTo(0, 6), expect.closeTo(-16, 6)]);
});

test.each([
  ['a kinematic body', Body({ type: 'kinematic', vx: 60 })],
  ['a late hook', component('Drift', { order: 500, lateUpdate: ({ object }) => void (object.x += 0.5) })()],
])('a ladder that %s moves does not carry its climber into a wall', (_name, part) => {
  const ladder = createLadder(part);
  const world = createTestWorld(EMPTY, [
    [createClimber(), 0, 0],
    [ladder, 0, 0],
    [createWallPrefab(16, 9999), 28, 0],
  ]);
  stepWithInput(world, 3, 'up');
  stepWithInput(world, 90);
  expect([findActor(world).object.x, world.probe('actor.state')]).toEqual([14, 'fall']);
});

test('a ladder that overlaps it does not capture the climber of a static one', () => {
  const passing = prefab(Trigger({ width: 8, height: 200 }), Ladder(), Body({ type: 'kinematic', vx: 60 }));
  const world = createTestWorld(EMPTY, [
    [createClimber(), 0, 0],
    [passing, -30, 0],
    [createLadder(), 0, 0],
  ]);
  stepWithInput(world, 3, 'up');
  stepWithInput(world, 120);
  expect([findActor(world).object.x, world.probe('actor.state')]).toEqual([0, 'climb']);
});

test('a ladder whose mask excludes the climber does not extend the one below it', () => {
  const masked = prefab(Trigger({ width: 8, height: 64, mask: 2 }), Ladder());
  const world = createTestWorld(EMPTY, [
    [createClimber(), 0, 0],
    [createLadder(), 0, 0],
    [masked, 0, -64],
  ]);
  expect(recordStates(world, 90, ['up']).minY).toBeCloseTo(-40, 9);
});

test('a rollback through other input does not change a run among moving ladders and walls', async () => {
  const input = fc.subarray(['left', 'right', 'up', 'down', 'jump', 'dash']);
  const createWorld = () =>
    createTestWorld(EMPTY, [
      [createClimber({}, { wallSlideSpeed: 40, wallJumpSpeed: 250, dashSpeed: 300 }), 0, 24],
      [createLadder(LEDGE, Body({ type: 'kinematic' }), MovingPlatform({ path: [12, -12], curve: 'inOutQuad' })), 0, 0],
      [createPlatformPrefab(16, 400, {}, MovingPlatform({ path: [20, 0], speed: 30 })), 30, 0],
      [createWallPrefab(999, 16), 0, 40],
    ]);
  await fc.assert(
    fc.property(fc.array(fc.tuple(input, input, fc.integer({ min: 1, max: 25 })), { minLength: 8 }), (steps) => {
      const [straight, rolledBack] = [createWorld(), createWorld()];
      for (const [buttons, mispredicted, tickCount] of steps) {
        const snapshot = rolledBack.snapshot();
        stepWithInput(rolledBack, 9, ...mispredicted);
        rolledBack.restore(snapshot);
        for (const world of [straight, rolledBack]) stepWithInput(world, tickCount, ...buttons);
        expect(rolledBack.hash()).toBe(straight.hash());
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
