import { describe, expect, test } from 'vitest';
import {
  Body,
  collider,
  component,
  isInsideSolid,
  moveAndCollide,
  prefab,
  Segment,
  setTile,
  tileAt,
} from '../../index.ts';
import {
  createActorPrefab,
  createHookRecorder,
  createTestWorld,
  createWallPrefab,
  EMPTY,
  findActor,
  getBody,
  stepTicks,
} from '../../testing/test-world.ts';

const OFFSETS = Array.from({ length: 16 }, (_, index) => index / 16 + index * 0.003);

describe.each([1, -1])('moving in direction %i', (direction) => {
  /** The rows as drawn when going right, and mirrored about x = 0 when going left. */
  const createDirectedWorld = (rows, objects) => {
    const width = Math.max(...rows.map((row) => row.length));
    const swap = { '/': '\\', '\\': '/', a: 'd', b: 'c', c: 'b', d: 'a' };
    const mirrored = rows.map((row) =>
      [...row.padEnd(width, '.')]
        .toReversed()
        .map((cell) => swap[cell] ?? cell)
        .join(''),
    );
    const placements = objects.map(([objectPrefab, x, y]) => [objectPrefab, x * direction, y]);
    return direction > 0
      ? createTestWorld(rows, placements)
      : createTestWorld(mirrored, placements, { left: -16 * width });
  };

  test.each([37, 120, 480])('200 tiles spanning x = 0 at %i px/s are the same as one long box', (speed) => {
    for (const offset of OFFSETS) {
      const start = [createActorPrefab({ vx: speed * direction }), (offset - 1590) * direction, -8];
      const tiles = createTestWorld(['#'.repeat(200)], [start], { left: -1600 });
      const box = createTestWorld(EMPTY, [start, [createWallPrefab(3200, 16), 0, 8]]);
      const [a, b] = [findActor(tiles), findActor(box)];
      let violationCount = 0;
      for (let tick = 0; tick < (3180 / speed) * 120; tick++) {
        tiles.step();
        box.step();
        if (
          !a.body.grounded ||
          a.body.wall !== 0 ||
          a.object.x !== b.object.x ||
          a.object.y !== -8 ||
          b.object.y !== -8
        )
          violationCount++;
      }
      expect(violationCount).toBe(0);
      expect(a.object.x * direction).toBeGreaterThan(1589);
    }
  });

  test.each([
    [1, 0],
    [0, -1],
    [-1, 0],
    [0, 1],
    [-1, -1],
  ])('boxes that share a corner let the move %i, %i through', (x, y) => {
    const { entries, part } = createHookRecorder();
    const world = createDirectedWorld(EMPTY, [
      [createActorPrefab({ gravity: 0, vx: 120 * x * direction, vy: 120 * y }, part), -6, -8],
      [createWallPrefab(16, 16), 8, 8],
    ]);
    world.step();
    const { object, body } = findActor(world);
    expect([object.x * direction, object.y, body.wall, body.ceiling]).toEqual([x - 6, y - 8, 0, false]);
    // Sliding a pixel along a side is touching it, and only then.
    expect(entries.length).toBe(x + y > 0 ? 1 : 0);
  });

  test.each([
    [16, true],
    [16.001, false],
  ])('a body %f px tall fits a 16 px corridor: %s', (height, fits) => {
    const world = createDirectedWorld(
      ['..##', '....', '..##'],
      [[createActorPrefab({ height, gravity: 0, vx: 120 * direction }), 8, 24]],
    );
    stepTicks(world, 80);
    expect(findActor(world).object.x * direction).toBeCloseTo(fits ? 88 : 26, 9);
  });

  test.each([120, 360])('a run down 1:1 and 1:2 slopes at %i px/s never leaves the ground', (speed) => {
    for (const offset of OFFSETS) {
      const world = createDirectedWorld(
        ['##\\', '###\\', '####cd', '######cd', '############'],
        [[createActorPrefab({ vx: speed * direction }), 8 + offset, -8]],
      );
      const { object, body } = findActor(world);
      while (object.x * direction < 170) {
        world.step();
        expect([body.grounded, body.wall]).toEqual([true, 0]);
      }
      expect(object.y).toBe(56);
    }
  });

  test.each([120, 360, 2400])('a real 16 px ledge at %i px/s is a fall', (speed) => {
    const world = createDirectedWorld(['##', '#'.repeat(40)], [[createActorPrefab({ vx: speed * direction }), 8, -8]]);
    const { object, body } = findActor(world);
    while (object.x * direction < 38) world.step();
    expect(body.grounded).toBe(false);
    expect(object.y).toBeLessThan(-7.5);
  });

  test.each([37, 120, 480, 2400])('a climb over flat, 1:2, 1:1 and flat at %i px/s loses no speed', (speed) => {
    for (const offset of OFFSETS) {
      const rows = ['......./####', '....../#####', '....ab######', '..ab########', '############'];
      const world = createDirectedWorld(rows, [[createActorPrefab({ vx: speed * direction }), 8 + offset, 56]]);
      const { object, body } = findActor(world);
      while (object.x * direction < 150) {
        world.step();
        expect([body.grounded, body.wall, body.vx]).toEqual([true, 0, speed * direction]);
      }
      expect(object.x * direction).toBeCloseTo(8 + offset + (speed * world.tick) / 120, 4);
      expect(object.y).toBe(-8);
    }
  });

  test.each([
    [30, true],
    [49, true],
    [51, false],
    [75, false],
  ])('a free segment at %i degrees can be walked up: %s', (degrees, walks) => {
    const rise = 100 * Math.tan((degrees * Math.PI) / 180);
    const slope = prefab(Segment({ x2: 100 * direction, y2: -rise }));
    const world = createDirectedWorld(
      ['#'.repeat(12)],
      [
        [createActorPrefab(), 8, -8],
        [slope, 32, 0],
      ],
    );
    const { object, body } = findActor(world);
    stepTicks(world, 60, () => (body.vx = 120 * direction));
    expect(object.x * direction).toBeCloseTo(walks ? 68 : 26, 5);
    // The box rides on its front corner.
    expect(object.y).toBeCloseTo(walks ? -8 - 0.42 * rise : -8, 5);
    expect(body.wall).toBe(walks ? 0 : direction);
  });

  test('a circle follows a slope at its radius', () => {
    const world = createDirectedWorld(
      ['..../', '.../#', '../##', '#####'],
      [[createActorPrefab({ radius: 6, vx: 120 * direction }), 8, 42]],
    );
    stepTicks(world, 45);
    const { object, body } = findActor(world);
    expect((80 - object.x * direction - object.y) / Math.SQRT2).toBeCloseTo(6, 5);
    expect(body.normalX * direction).toBeCloseTo(-Math.SQRT1_2, 9);
  });

  test('a top-down body slides along a diagonal at the tangential component of its velocity', () => {
    const diagonal = prefab(Segment({ x1: -100 * direction, y1: 100, x2: 100 * direction, y2: -100 }));
    const world = createDirectedWorld(EMPTY, [
      [createActorPrefab({ gravity: 0, vx: 120 * direction }), -14, 0],
      [diagonal, 0, 0],
    ]);
    stepTicks(world, 40);
    const { object } = findActor(world);
    expect(object.x * direction).toBeCloseTo(6, 5);
    expect(object.y).toBeCloseTo(-20, 5);
  });

  test('a wall at the edge of the level has no top', () => {
    const world = createTestWorld(['....'], [[createActorPrefab({ gravity: 0, vx: 1e6 * direction }), 32, -5000]], {
      edges: { left: 'wall', right: 'wall' },
    });
    world.step();
    expect(findActor(world).object.x).toBe(direction > 0 ? 58 : 6);
  });

  test('every solid shape of an object stops it', () => {
    const Nose = collider('Nose');
    const world = createDirectedWorld(
      ['....#', '.....'],
      [
        [
          createActorPrefab(
            { gravity: 0, vx: 600 * direction },
            Nose({ radius: 3, offsetX: 9 * direction, offsetY: -16 }),
          ),
          8,
          24,
        ],
      ],
    );
    stepTicks(world, 20);
    expect(findActor(world).object.x * direction).toBe(52);
  });
});

describe.each([600, 2400, 12_000, 1e7])('falling at %i px/s', (vy) => {
  test.each([{}, { radius: 8 }])('the shape %o stops on a 4 px slab, a tile, a one-way and a segment', (shape) => {
    const start = [createActorPrefab({ ...shape, vy }), 8, -333.3];
    const floors = [
      createTestWorld(EMPTY, [start, [createWallPrefab(100, 4), 0, 2]]),
      createTestWorld(['#'], [start]),
      createTestWorld(['='], [start]),
    ];
    for (const world of [...floors, createTestWorld(EMPTY, [start, [prefab(Segment({ x1: -50, x2: 50 })), 0, 0]])]) {
      stepTicks(world, 80);
      const { object, body } = findActor(world);
      expect([object.y, body.grounded, body.vy]).toEqual([-8, true, 0]);
    }
  });
});

test.each([
  [24, true],
  [24.001, false],
])('a body %f px wide falls down a 24 px shaft: %s', (width, fits) => {
  const world = createTestWorld(['#.#'], [[createActorPrefab({ width }), 36, -8]], { tileSize: 24 });
  stepTicks(world, 60);
  expect(findActor(world).object.y).toBeCloseTo(fits ? -8 + 900 / 8 : -8, 9);
});

test('a body that spawns exactly on a platform is grounded at tick 0 and does not move', () => {
  const world = createTestWorld(['##'], [[createActorPrefab(), 8, -8]]);
  const { object, body } = findActor(world);
  expect([body.grounded, body.ground.isTerrain, body.normalY]).toEqual([true, true, -1]);
  stepTicks(world, 100);
  expect([object.x, object.y]).toEqual([8, -8]);
});

test('a launch at 300 px/s peaks at v²/2g', () => {
  const world = createTestWorld(['#'], [[createActorPrefab({ vy: -300 }), 8, -8]]);
  let top = 0;
  stepTicks(world, 100, () => (top = Math.min(top, findActor(world).object.y)));
  expect(-8 - top).toBeCloseTo(50, 6);
});

test('a body slides down a slope that is too steep, and is not grounded on it', () => {
  const world = createTestWorld(EMPTY, [
    [createActorPrefab(), 10, -40],
    [prefab(Segment({ x2: 100, y2: 300 })), 0, 0],
  ]);
  const { object, body } = findActor(world);
  stepTicks(world, 80, () => expect(body.grounded).toBe(false));
  expect(object.y).toBeGreaterThan(100);
  expect(object.y + 8).toBeCloseTo(3 * (object.x - 6), 5);
});

test('a bouncing body rises to its drop height times restitution squared, and comes to rest', () => {
  const world = createTestWorld(['#'], [[createActorPrefab({ bounce: 0.5 }), 8, -108]]);
  const { object, body } = findActor(world);
  while (body.vy >= 0) world.step();
  while (body.vy < 0) world.step();
  expect(-8 - object.y).toBeCloseTo(25, 1);
  stepTicks(world, 400);
  expect([object.y, body.vy, body.grounded]).toEqual([-8, 0, true]);
});

test('a perfect bounce gains no height', () => {
  const world = createTestWorld(['#'], [[createActorPrefab({ bounce: 1 }), 8, -108]]);
  stepTicks(world, 5000, () => expect(findActor(world).object.y).toBeGreaterThan(-108.001));
});

describe('a body that overlaps a solid', () => {
  test.each([
    [
      [-19, 3],
      [-22, 3],
    ],
    [
      [20, -5],
      [22, -5],
    ],
    [
      [4, -21],
      [4, -24],
    ],
    [
      [-2, 20],
      [-2, 24],
    ],
  ])('at %j is depenetrated by the minimum translation, to %j', (from, to) => {
    const { object } = findActor(
      createTestWorld(EMPTY, [
        [createActorPrefab({ gravity: 0 }), ...from],
        [createWallPrefab(32, 32), 0, 0],
      ]),
    );
    expect([object.x, object.y]).toEqual(to);
  });

  test('leaves a circle along the line between their centres', () => {
    const { object } = findActor(
      createTestWorld(EMPTY, [
        [createActorPrefab({ gravity: 0, radius: 5 }), 6, 8],
        [prefab(Body({ type: 'static', radius: 10 })), 0, 0],
      ]),
    );
    expect(object.x).toBeCloseTo(9, 9);
    expect(object.y).toBeCloseTo(12, 9);
  });

  test('is never pushed from one tile into the next', () => {
    const world = createTestWorld(['#####', '#####', '#####'], [[createActorPrefab({ gravity: 0 }), 33, 20]]);
    expect([findActor(world).object.y, isInsideSolid(findActor(world).object)]).toEqual([-8, false]);
  });

  test('is moved out when a tile appears on it, or when code moves it into one', () => {
    const world = createTestWorld(['...', '###'], [[createActorPrefab(), 20, 8]]);
    const { object } = findActor(world);
    setTile(world, 1, 0, 'solid');
    world.step();
    expect(object.x).toBe(10);
    object.x = 12;
    world.step();
    expect(object.x).toBe(10);
  });
});

test('a tile that is removed lets a body fall, and restoring brings it back', () => {
  const world = createTestWorld(['#'], [[createActorPrefab(), 8, -8]]);
  const before = world.snapshot();
  const hash = world.hash();
  setTile(world, 0, 0, undefined);
  expect(world.hash()).not.toBe(hash);
  stepTicks(world, 10);
  expect(findActor(world).body.grounded).toBe(false);
  world.restore(before);
  expect([tileAt(world, 0, 0).collision, world.hash()]).toEqual(['solid', hash]);
});

test('layers and masks let bodies pass, and a collision requires both masks to match', () => {
  const getFinalX = (mask, wallValues) => {
    const world = createTestWorld(EMPTY, [
      [createActorPrefab({ gravity: 0, vx: 120, mask }), 0, 0],
      [createWallPrefab(16, 16, wallValues), 40, 0],
    ]);
    stepTicks(world, 60);
    return findActor(world).object.x;
  };
  expect([getFinalX(2, { layer: 2 }), getFinalX(1, { layer: 2 }), getFinalX(2, { layer: 2, mask: 4 })]).toEqual([
    26, 60, 60,
  ]);
});

test('a pit destroys a body that has no hook for it, once it is wholly inside', () => {
  const world = createTestWorld(['.'], [[createActorPrefab({ gravity: 0, vy: 120 }), 8, 8]], {
    edges: { bottom: 'pit' },
  });
  stepTicks(world, 16);
  expect(world.find('actor')).toBeDefined();
  world.step();
  expect(world.find('actor')).toBeUndefined();
});

test('a custom controller moves with moveAndCollide, and keeps its contacts through the tick', () => {
  const CustomController = component('CustomController', { update: (self) => moveAndCollide(self.object, 1, 3) });
  const world = createTestWorld(
    ['...#', '../#', '####'],
    [[createActorPrefab({ gravity: 0, walks: true }, CustomController()), 8, 0]],
  );
  stepTicks(world, 60);
  const { object } = findActor(world);
  expect([object.x, object.y, getBody(object).grounded, getBody(object).wall]).toEqual([42, 8, true, 1]);
});
