import { describe, expect, test } from 'vitest';
import { Body, component, knockBack, MovingPlatform, Platformer, prefab, Segment } from '../index.ts';
import {
  createActorPrefab,
  findActor,
  EMPTY,
  stepWithInput,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
} from '../testing/test-world.ts';

const TUNING = { maxRun: 120, gravity: 900, wallSlideSpeed: 40, wallJumpSpeed: 250, wallJumpPush: 200 };

// Each wall's face is 8 px from its centre.
const WALLS = {
  'kinematic box': (vx, vy) => createPlatformPrefab(16, 9999, { vx, vy }),
  'kinematic segment': (vx, vy, side) =>
    prefab(Body({ type: 'kinematic', vx, vy }), Segment({ x1: -8 * side, x2: -8 * side, y1: -5000, y2: 5000 })),
  'static box that a hook moves': (vx, vy) => {
    const update = ({ object }) => void Object.assign(object, { x: object.x + vx / 120, y: object.y + vy / 120 });
    return createWallPrefab(16, 9999, {}, component('Drift', { update })());
  },
};

describe.each([
  ['right', 1, 'box', {}],
  ['left', -1, 'box', {}],
  ['right', 1, 'circle', { radius: 6 }],
  ['left', -1, 'circle', { radius: 6 }],
])('holding %s (%i) with a %s', (button, side, _, shape) => {
  function createScene(wallPrefab) {
    const climber = createActorPrefab({ ...shape, vx: 120 * side }, Platformer(TUNING));
    const world = createTestWorld(EMPTY, [
      [climber, 0, 0],
      [wallPrefab, 14 * side, 0],
    ]);
    stepWithInput(world, 30, button);
    return { world, ...findActor(world), wallObject: world.objects.at(-1) };
  }

  function collectStates(world, tickCount) {
    return new Set(
      Array.from({ length: tickCount }, () => (stepWithInput(world, 1, button), world.probe('actor.state'))),
    );
  }

  describe.each(Object.entries(WALLS))('against a %s', (_name, createWall) => {
    test.each([
      [5, 0],
      [30, 0],
      [110, 0],
      [-30, 0],
      [-150, 0],
      [0, 80],
      [0, -80],
      [30, 80],
      [30, -80],
    ])('that recedes at %i px/s with vy %i, it slides in contact and can jump off', (speed, vy) => {
      const { world, object, body, wallObject } = createScene(createWall(speed * side, vy, side));
      const startY = object.y;
      expect([...collectStates(world, 120)]).toEqual(['slide']);
      expect(object.y - startY).toBeCloseTo(40, 6);
      expect((wallObject.x - object.x) * side).toBeCloseTo(14, 6);
      stepWithInput(world, 2, button, 'jump');
      expect([body.vx, body.vy, body.wall]).toEqual([-200 * side, -235, 0]);
    });
  });

  test.each(['linear', 'inOutQuad'])('it keeps sliding on a wall that reverses along a %s curve', (curve) => {
    const { world } = createScene(
      createPlatformPrefab(16, 9999, {}, MovingPlatform({ path: [30 * side, 0], speed: 50, curve })),
    );
    expect([...collectStates(world, 300)]).toEqual(['slide']);
  });

  test('it falls from a wall that recedes faster than maxRun', () => {
    const { world, wallObject } = createScene(createPlatformPrefab(16, 9999));
    wallObject.get(Body).vx = 200 * side;
    stepWithInput(world, 2, button);
    expect([...collectStates(world, 60)]).toEqual(['fall']);
  });

  test('releasing the direction or a knock-back ends the slide on a receding wall', () => {
    const { world, object, body } = createScene(createPlatformPrefab(16, 9999, { vx: 30 * side }));
    const snapshot = world.snapshot();
    stepWithInput(world, 2);
    expect([world.probe('actor.state'), body.wall]).toEqual(['fall', 0]);
    world.restore(snapshot);
    knockBack(object, -100 * side, 0, 0.2);
    stepWithInput(world, 3, button);
    expect([world.probe('actor.state'), body.vx]).toEqual(['fall', -100 * side]);
  });
});
