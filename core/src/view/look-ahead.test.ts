import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Body, Camera, component, moveAndCollide, prefab } from '../index.ts';
import {
  createPlatformerPrefab,
  stepWithInput,
  createPlatformPrefab,
  createTestWorld,
  stepTicks,
} from '../testing/test-world.ts';

const LOOK_AHEAD = 40;

function createFollowedWorld(objects) {
  const world = createTestWorld(['.'], objects, {
    tileSize: 8000,
    singletons: [Camera({ lookAhead: LOOK_AHEAD, deadZoneX: 0, easeX: 0 })],
    world: { cosmetics: true },
  });
  const actor = world.find('actor');
  world.get(Camera).target = actor;
  return { world, actor, getLead: () => Math.round(world.get(Camera).x - actor.x) };
}

const createDrop = (vx, values) =>
  createFollowedWorld([
    [createPlatformPrefab(1200, 16, { vx }), 4000, 4040],
    [createPlatformerPrefab(values), 4000, 4000],
  ]);

test('after a drop onto a moving platform, it points in the direction that the target moves in the world', () =>
  fc.assert(
    fc.property(
      fc.constantFrom(1, -1),
      fc.integer({ min: 5, max: 300 }),
      fc.constantFrom(0, 0.5, 1),
      (direction, speed, platformMomentum) => {
        const { world, actor, getLead } = createDrop(direction * speed, { platformMomentum });
        let expectedLead = LOOK_AHEAD;
        for (let tick = 0; tick < 90; tick++) {
          world.step();
          if (Math.abs(actor.movedX) > 1e-6) expectedLead = LOOK_AHEAD * Math.sign(actor.movedX);
          // On the landing tick, the target has its new velocity and has not moved yet.
          expect(actor.movedX === 0 ? [expectedLead, LOOK_AHEAD * direction] : [expectedLead]).toContain(getLead());
        }
        expect(getLead()).toBe(LOOK_AHEAD * direction);
      },
    ),
    { numRuns: 30 },
  ));

test.each([
  [60, -LOOK_AHEAD],
  [200, LOOK_AHEAD],
])('running left at 120 px/s on a platform that moves right at %i px/s, it is %i', (vx, expectedLead) => {
  const { world, getLead } = createDrop(vx);
  stepTicks(world, 60);
  stepWithInput(world, 90, 'left');
  expect(getLead()).toBe(expectedLead);
});

test('it follows a body that has no velocity and is moved by code', () => {
  const Walk = component('Walk', { update: ({ object }) => moveAndCollide(object, -1, 0) });
  const { world, getLead } = createFollowedWorld([[prefab('actor', Body({ radius: 4 }), Walk()), 4000, 4000]]);
  stepTicks(world, 5);
  expect(getLead()).toBe(-LOOK_AHEAD);
});
