import { expect, test } from 'vitest';
import { Body, component, createWorld, int, overlapPoint, Persistent, prefab, textLevel, tile } from '../index.ts';
import {
  createActorPrefab,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
  EMPTY,
  findActor,
  stepTicks,
} from '../testing/test-world.ts';

/** Steps a world beside one that is restored from it before each tick, and so has no caches. */
function expectSameWithoutCaches(world, tickCount, edit = () => {}) {
  for (let tick = 0; tick < tickCount; tick++) {
    const fresh = createWorld(world.game);
    fresh.restore(world.snapshot());
    for (const candidate of [world, fresh]) {
      edit(candidate, tick);
      candidate.step();
    }
    expect(world.describe(), `tick ${world.tick}`).toEqual(fresh.describe());
  }
}

test('onCrush reports the pusher with the deepest penetration, whatever the pair order', () => {
  const Crushed = component('Crushed', {
    fields: { pusherId: int() },
    onCrush: (self, pusher) => void (self.pusherId ||= pusher.id),
  });
  const createBoxPrefab = (name, height) => prefab(name, Body({ width: 20, height }), Crushed());
  for (const speeds of [
    [240, 180],
    [180, 240],
  ]) {
    const world = createTestWorld(EMPTY, [
      [createWallPrefab(20, 400), 410, 80],
      [createPlatformPrefab(20, 20, { vx: speeds[0] }), 330, 60],
      [createPlatformPrefab(20, 20, { vx: speeds[1] }), 330, 100],
      [createBoxPrefab('upper', 20), 350, 60],
      [createBoxPrefab('lower', 20), 350, 100],
      [createBoxPrefab('middle', 60), 370, 80],
      [createBoxPrefab('last', 60), 390, 80],
    ]);
    expectSameWithoutCaches(world, 6, (candidate, tick) => {
      if (tick === 0) candidate.find('upper').get(Body).mask = 1;
    });
    const fastest = world.objects.find((object) => object.maybe(Body)?.vx === 240);
    expect(world.find('last').get(Crushed).pusherId).toBe(fastest.id);
  }
});

test('a persistent body refers to the new terrain after its level restarts', () => {
  const companion = prefab('companion', Persistent());
  const traveller = createActorPrefab({}, Persistent());
  const legend = { i: tile({ prefab: prefab('ice') }) };
  const levels = {
    first: textLevel(['.'], {}),
    rink: textLevel(['...', '...', 'iii', '...'], legend, { tileSize: 16 }),
  };
  const world = createTestWorld(EMPTY, [], { levels, prefabs: [traveller, companion] });
  world.spawn(companion);
  const body = world.spawn(traveller, 24, 24).get(Body);
  world.goTo('rink');
  stepTicks(world, 4);
  // The ice is then spawned into the companion's row.
  world.find('companion').destroy();
  world.goTo('rink');
  expectSameWithoutCaches(world, 4);
  expect(body.ground?.name).toBe('ice');
});

test.each([1, -1])(
  'a very fast diagonal move among 300 px tiles rounds identically on every path, in direction %d',
  (direction) => {
    const start = 450 - 140 * direction;
    const body = createActorPrefab({ width: 2, height: 2, gravity: 0 });
    const world = createTestWorld(['...', '...', '...'], [[body, start + 0.3, start + 0.1]], { tileSize: 300 });
    expectSameWithoutCaches(world, 4, (candidate, tick) => {
      if (tick === 3) Object.assign(findActor(candidate).body, { vx: 33_000 * direction, vy: 33_001 * direction });
    });
  },
);

test('a query from a cosmetic hook does not change gameplay', () => {
  const Probe = component('Probe', { cosmetic: true, start: (_self, world) => void overlapPoint(world, 0, 0) });
  const Vanish = component('Vanish', { update: ({ object }) => void (object.get(Body).enabled = false) });
  const decoy = createWallPrefab(4, 4, {}, Probe(), Vanish());
  const positions = [false, true].map((cosmetics) => {
    const objects = [
      [createActorPrefab({ gravity: 0 }), 26, 8],
      [createPlatformPrefab(16, 16, { vx: 120 }), 8, 8],
    ];
    const world = createTestWorld(['..#'], objects, { prefabs: [decoy], world: { cosmetics } });
    stepTicks(world, 8);
    world.spawn(decoy, 500, 500);
    stepTicks(world, 2);
    return [findActor(world).object.x, findActor(world).object.y];
  });
  expect(positions).toEqual([
    [26, 8],
    [26, 8],
  ]);
});
