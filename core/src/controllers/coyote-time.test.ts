import { describe, expect, test } from 'vitest';
import {
  Body,
  forceJump,
  knockBack,
  Ladder,
  moveAndCollide,
  component,
  Platformer,
  prefab,
  Trigger,
} from '../index.ts';
import {
  findActor,
  crate,
  EMPTY,
  createPlatformerPrefab,
  stepWithInput,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
} from '../testing/test-world.ts';

const FLOOR = [createWallPrefab(1000, 16), 0, 8];

function pressJump(world) {
  stepWithInput(world, 1, 'jump');
  return world.find('actor').get(Platformer).jumped;
}

const LAUNCHES = {
  'an up-dash': (world) => stepWithInput(world, 1, 'up', 'dash'),
  'an up-dash to the left': (world) => stepWithInput(world, 1, 'up', 'left', 'dash'),
  'an up-dash to the right': (world) => stepWithInput(world, 1, 'up', 'right', 'dash'),
  'a knock-back': (world) => knockBack(world.find('actor'), 0, -400),
  'a forced jump': (world) => forceJump(world.find('actor'), 400),
  'a write to vy': (world) => void (findActor(world).body.vy = -400),
  'a write to vy whose apex is inside coyote time': (world) => void (findActor(world).body.vy = -60),
};

describe.each(Object.entries(LAUNCHES))('after %s from the ground', (_, launch) => {
  function createLaunchedWorld(values, delayTicks) {
    const world = createTestWorld(EMPTY, [
      [createPlatformerPrefab({ dashSpeed: 480, bufferTime: 0, ...values }), 0, -8],
      FLOOR,
    ]);
    stepWithInput(world, 2);
    launch(world);
    stepWithInput(world, delayTicks);
    return world;
  }

  test.each([0, 1, 6, 11])('a press %i ticks later is no coyote jump', (delayTicks) => {
    expect(pressJump(createLaunchedWorld({}, delayTicks))).toBe(false);
  });

  test('a press uses an air jump', () => {
    const world = createLaunchedWorld({ airJumps: 1 }, 6);
    expect([pressJump(world), world.probe('actor.airJumpsUsed')]).toEqual([true, 1]);
  });

  test('landing restores the jump', () => {
    expect(pressJump(createLaunchedWorld({}, 240))).toBe(true);
  });
});

test('an up-dash that a ceiling stops gives no coyote jump, also after a restore', () => {
  const world = createTestWorld(EMPTY, [
    [createPlatformerPrefab({ dashSpeed: 480 }), 0, -8],
    FLOOR,
    [createWallPrefab(100, 8), 0, -30],
  ]);
  stepWithInput(world, 6, 'up', 'dash');
  const snapshot = world.snapshot();
  stepWithInput(world, 100);
  world.restore(snapshot);
  expect([findActor(world).body.vy, pressJump(world)]).toEqual([0, false]);
});

test('an upward moveAndCollide gives no coyote jump', () => {
  const Updraft = component('Updraft', {
    update: ({ object }, { tick }) => void (tick === 2 && moveAndCollide(object, 0, -40)),
  });
  const world = createTestWorld(EMPTY, [[createPlatformerPrefab({}, Updraft()), 0, -8], FLOOR]);
  stepWithInput(world, 4);
  expect(pressJump(world)).toBe(false);
});

test('leaving the side of a ladder gives no coyote jump', () => {
  const world = createTestWorld(EMPTY, [
    [createPlatformerPrefab(), 7, -8],
    FLOOR,
    [prefab(Trigger({ width: 8, height: 64 }), Ladder()), 0, -32],
  ]);
  stepWithInput(world, 1);
  stepWithInput(world, 6, 'up', 'right');
  expect([world.probe('actor.climbing'), pressJump(world)]).toEqual([false, false]);
});

test.each([
  ['a horizontal dash off a ledge', ['.', '#'], [], ['right', 'dash']],
  ['a run off the top of a slope', ['./', '##'], [], ['right']],
  ['a run off a rising platform', EMPTY, [[createPlatformPrefab(16, 16, { vy: -60 }), 8, 24]], ['right']],
])('%s keeps coyote time', (_, rows, objects, buttons) => {
  const world = createTestWorld(rows, [[createPlatformerPrefab({ dashSpeed: 480 }), 8, 8], ...objects]);
  while (findActor(world).body.grounded) stepWithInput(world, 1, ...buttons);
  stepWithInput(world, 3, 'right');
  expect(pressJump(world)).toBe(true);
});

test('a rider can jump off a dynamic body that has just been thrown upwards', () => {
  const world = createTestWorld(EMPTY, [[createPlatformerPrefab(), 0, -24], [crate, 0, -8], FLOOR]);
  stepWithInput(world, 5);
  world.find('crate').get(Body).vy = -200;
  stepWithInput(world, 3);
  expect(pressJump(world)).toBe(true);
});
