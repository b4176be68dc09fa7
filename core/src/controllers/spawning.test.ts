import { describe, expect, test } from 'vitest';
import { Body, MovingPlatform, Platformer, prefab, Segment } from '../index.ts';
import {
  createActorPrefab,
  findActor,
  crate,
  EMPTY,
  stepWithInput,
  createPlatformPrefab,
  createTestWorld,
  createWallPrefab,
} from '../testing/test-world.ts';

const FLOOR = [createWallPrefab(1000, 16), 0, 24];

// Every support has its surface at y = 0, under x = 0.
const SUPPORTS = {
  'a dynamic crate': [[crate, 0, 8], FLOOR],
  'a dynamic ball': [[prefab(Body({ radius: 8, gravity: 900 })), 0, 8], FLOOR],
  'a stack of crates': [
    [crate, 0, 8],
    [crate, 0, 24],
    [createWallPrefab(100, 16), 0, 40],
  ],
  'a crate on a descending platform': [
    [crate, 0, 8],
    [createPlatformPrefab(100, 16, { vy: 60 }), 0, 24],
  ],
  'a horizontal platform': [[createPlatformPrefab(40, 16, { vx: 90 }), 0, 8]],
  'a rising platform': [[createPlatformPrefab(40, 16, { vy: -90 }), 0, 8]],
  'a descending one-way platform': [[createPlatformPrefab(40, 16, { vy: 90, oneWay: true }), 0, 8]],
  'a MovingPlatform': [[prefab(Body({ width: 40, height: 16 }), MovingPlatform({ path: [60, 60] })), 0, 8]],
  'a segment': [[prefab(Segment({ x1: -20, x2: 20 })), 0, 0]],
};

function collectEvents(world, tickCount) {
  return Array.from(
    { length: tickCount },
    () => (stepWithInput(world, 1), world.events.map(({ name }) => name)),
  ).flat();
}

describe.each([
  ['box', {}],
  ['circle', { radius: 8 }],
])('a %s Platformer', (_, shape) => {
  const player = createActorPrefab(shape, Platformer({ gravity: 900 }));

  describe.each(Object.entries(SUPPORTS))('that spawns exactly on %s', (_name, objects) => {
    test.each(['before', 'after'])('%s it emits no landed', (order) => {
      const world = createTestWorld(
        EMPTY,
        order === 'before' ? [[player, 0, -8], ...objects] : [...objects, [player, 0, -8]],
      );
      expect(collectEvents(world, 10)).toEqual([]);
      expect(world.probe('actor.state')).toBe('idle');
    });

    test('during play emits no landed, and can jump on its first tick', () => {
      const world = createTestWorld(EMPTY, objects, { prefabs: [player] });
      stepWithInput(world, 5);
      const support = world.objects.find((object) => !object.isTerrain);
      world.spawn(player, support.x, support.y - (support.has(Segment) ? 8 : 16));
      const snapshot = world.snapshot();
      expect(collectEvents(world, 10)).toEqual([]);
      world.restore(snapshot);
      stepWithInput(world, 1, 'jump');
      expect(world.probe('actor.jumped')).toBe(true);
    });
  });

  test.each([1, -1])('that spawns exactly on a 1:1 slope of direction %i emits no landed', (side) => {
    // A box touches with a corner, 6 px from its centre, and a circle along the normal.
    const y = 8 - (shape.radius ? 8 * Math.SQRT2 : 14);
    const segment = prefab(Segment({ x1: -20 * side, y1: 20, x2: 20 * side, y2: -20 }));
    const onTiles = createTestWorld([side > 0 ? '/' : '\\'], [[player, 8, y]]);
    const onSegment = createTestWorld(EMPTY, [
      [player, 8, y],
      [segment, 8, 8],
    ]);
    for (const world of [onTiles, onSegment])
      expect([collectEvents(world, 10), findActor(world).body.grounded]).toEqual([[], true]);
  });

  describe.each(['tiles', ...Object.keys(SUPPORTS).filter((name) => !/one-way|segment/.test(name))])(
    'that spawns embedded in %s',
    (name) => {
      test.each([
        [0.5, 'at the start'],
        [7, 'at the start'],
        [3, 'during play'],
      ])('by %f px %s emits no landed until it jumps', (depth, time) => {
        const [rows, objects] = name === 'tiles' ? [['###'], []] : [EMPTY, SUPPORTS[name]];
        const x = name === 'tiles' ? 24 : 0;
        const isInitial = time === 'at the start';
        const world = createTestWorld(rows, isInitial ? [[player, x, depth - 8], ...objects] : objects, {
          prefabs: [player],
        });
        if (!isInitial) world.spawn(player, x, depth - 8);
        expect([collectEvents(world, 10), world.probe('actor.state')]).toEqual([[], 'idle']);
        stepWithInput(world, 1, 'jump');
        expect(collectEvents(world, 120)).toEqual(['landed']);
      });
    },
  );

  test('that spawns embedded in the side of a crate, above the floor, lands once', () => {
    const box = prefab(Body({ width: 16, height: 64, gravity: 900 }));
    expect(collectEvents(createTestWorld(EMPTY, [[player, 13, -8], [box, 0, -16], FLOOR]), 60)).toEqual(['landed']);
  });

  test('that spawns 1 px above a crate lands once', () => {
    expect(collectEvents(createTestWorld(EMPTY, [[player, 0, -9], [crate, 0, 8], FLOOR]), 30)).toEqual(['landed']);
  });
});
