import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Body, isAtLedge, MovingPlatform, Platformer, prefab, Segment, setHeight } from '../index.ts';
import { createPlatformerPrefab, createTestWorld, findActor, stepTicks, stepWithInput } from '../testing/test-world.ts';

const ROWS = [
  '####################',
  '#..................#',
  '#..................#',
  '#....##............#',
  '#..................#',
  '#..............#...#',
  '#..............#...#',
  '######..############',
  '####################',
];
const HEIGHT = 16 * ROWS.length;

/** A scene with slopes, a lift, a crate and a ball, or with `down` of -1 its reflection. */
function createScene(down, shape) {
  const reflect = (y) => (down > 0 ? y : HEIGHT - y);
  const values = {
    gravityDirection: down,
    cornerCorrection: 4,
    airJumps: 1,
    dashSpeed: 300,
    wallSlideSpeed: 40,
    wallJumpSpeed: 250,
  };
  const falling = { gravity: 900, gravityDirection: down };
  return createTestWorld(down > 0 ? ROWS : ROWS.toReversed(), [
    [
      prefab('actor', Body(shape), Platformer({ maxRun: 120, gravity: 900, jumpSpeed: 300, ...values })),
      70,
      reflect(100),
    ],
    [prefab(Segment({ x2: 50, y2: -20 * down })), 190, reflect(112)],
    [prefab(Body({ width: 24, height: 4 }), MovingPlatform({ path: [10, -30 * down], speed: 30 })), 32, reflect(108)],
    [prefab('crate', Body({ width: 12, height: 12, ...falling })), 150, reflect(60)],
    [prefab('ball', Body({ radius: 4, bounce: 0.7, ...falling })), 280, reflect(30)],
  ]);
}

test('with gravity inverted, a run is the reflection of the same run in the reflected level', () =>
  fc.assert(
    fc.property(
      fc.constantFrom({ width: 12, height: 16 }, { radius: 7 }),
      fc.array(fc.tuple(fc.integer({ min: 5, max: 50 }), fc.subarray(['left', 'right', 'jump', 'dash', 'up'])), {
        minLength: 8,
        maxLength: 12,
      }),
      (shape, holds) => {
        const [upright, inverted] = [1, -1].map((down) => createScene(down, shape));
        for (const [tickCount, buttons] of holds) {
          stepWithInput(upright, tickCount, ...buttons);
          stepWithInput(inverted, tickCount, ...buttons.map((button) => (button === 'up' ? 'down' : button)));
          for (const name of ['actor', 'crate', 'ball']) {
            expect(inverted.probe(`${name}.x`)).toBeCloseTo(upright.probe(`${name}.x`), 4);
            expect(HEIGHT - inverted.probe(`${name}.y`)).toBeCloseTo(upright.probe(`${name}.y`), 4);
            expect(inverted.probe(`${name}.grounded`)).toBe(upright.probe(`${name}.grounded`));
          }
          const describeActor = (world) => [world.probe('actor.state'), isAtLedge(world.find('actor'), 1)];
          expect(describeActor(inverted)).toEqual(describeActor(upright));
        }
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

test('a platformer whose gravity turns round falls to the ceiling in the time of a free fall, and back', () => {
  const world = createTestWorld(ROWS, [[createPlatformerPrefab(), 40, 104]]);
  const { object, body } = findActor(world);
  for (const [down, y] of [
    [-1, 24],
    [1, 104],
  ]) {
    stepTicks(world, 2);
    object.get(Platformer).gravityDirection = down;
    stepTicks(world, Math.floor(120 * Math.sqrt((2 * 80) / 900)));
    expect(body.grounded).toBe(false);
    world.step();
    expect([body.grounded, object.y, object.get(Platformer).landed]).toEqual([true, y, true]);
  }
  expect(() => (body.gravityDirection = 0)).toThrow('must be other than 0');
});

test.each([1, -1])('setHeight keeps the feet still, and needs headroom (down = %d)', (down) => {
  const world = createTestWorld(
    ['####', '....', '####'],
    [[createPlatformerPrefab({ gravityDirection: down }), 24, 24]],
  );
  const { object, body } = findActor(world);
  const resize = (height) => [
    setHeight(object, height),
    world.step(),
    object.y + body.offsetY + (down * body.height) / 2,
    body.height,
    body.grounded,
  ];
  expect(resize(6)).toEqual([true, undefined, 24 + 8 * down, 6, true]);
  expect(resize(16.01)).toEqual([false, undefined, 24 + 8 * down, 6, true]);
  expect(resize(16)).toEqual([true, undefined, 24 + 8 * down, 16, true]);
});
