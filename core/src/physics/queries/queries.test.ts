import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  Body,
  boxCast,
  isAtLedge,
  isInsideSolid,
  overlapBox,
  overlapCircle,
  overlapPoint,
  prefab,
  raycast,
  Segment,
  Trigger,
} from '../../index.ts';
import {
  createActorPrefab,
  createHookRecorder,
  createTestWorld,
  EMPTY,
  findActor,
  stepTicks,
} from '../../testing/test-world.ts';

test('a ray stops at the first tile, with its normal and cell', () => {
  const world = createTestWorld(['....', '..##'], []);
  expect(raycast(world, 0, 24, 64, 0)).toMatchObject({
    x: 32,
    y: 24,
    normalX: -1,
    normalY: 0,
    fraction: 0.5,
    column: 2,
    row: 1,
  });
  expect(raycast(world, 56, -1e6, 0, 2e6)).toMatchObject({ normalY: -1, column: 3 });
  expect(raycast(world, 0, 8, 64, 0)).toBeUndefined();
});

test('a ray along the edge between two tiles hits them', () => {
  expect(raycast(createTestWorld(['##'], []), 16, -10, 0, 40).y).toBe(0);
});

test('a ray hits circles, slopes and segments on their true surfaces', () => {
  const world = createTestWorld(
    ['/'],
    [
      [prefab(Body({ type: 'static', radius: 5 })), 100, 0],
      [prefab(Segment({ x2: 30, y2: 40 })), 200, 0],
    ],
  );
  const hits = [raycast(world, 50, 3, 100, 0), raycast(world, 4, -20, 0, 40), raycast(world, 215, -20, 0, 80)];
  const expected = [
    [96, 3, -0.8, 0.6],
    [4, 12, -Math.SQRT1_2, -Math.SQRT1_2],
    [215, 20, 0.8, -0.6],
  ];
  for (const [index, { x, y, normalX, normalY }] of hits.entries()) {
    expect([x, y, normalX, normalY]).toEqual(expected[index].map((value) => expect.closeTo(value, 4)));
  }
});

test('casts pass through what they start in, up through one-ways, and past triggers by default', () => {
  const world = createTestWorld(
    ['=', '.', '.', '.'],
    [
      [createActorPrefab({ gravity: 0 }), 8, 56],
      [prefab('zone', Trigger({ radius: 4 })), 8, 30],
    ],
  );
  expect(raycast(world, 8, 56, 0, -100)).toBeUndefined();
  expect(raycast(world, 8, 56, 0, -100, { triggers: true }).object.name).toBe('zone');
  expect(boxCast(world, { x: 20, y: -50, width: 10, height: 10 }, 0, 100)).toMatchObject({ y: -5, oneWay: true });
  expect(raycast(world, 8, 20, 0, 100, { dynamic: false })).toBeUndefined();
  expect(raycast(world, 8, 20, 0, 100, { mask: 2 })).toBeUndefined();
  expect(overlapPoint(world, 8, 56).map(({ name }) => name)).toEqual(['actor']);
  expect(overlapPoint(world, 8, 56, { ignore: world.find('actor') })).toEqual([]);
});

test('a ledge is where the ground ends, and a slope is not one', () => {
  const detectLedges = (x, y) =>
    [-1, 1].map((side) =>
      isAtLedge(findActor(createTestWorld(['###\\', '######'], [[createActorPrefab(), x, y]])).object, side),
    );
  expect([
    detectLedges(5, -8),
    detectLedges(24, -8),
    detectLedges(46, -8),
    detectLedges(58, -4),
    detectLedges(91, 8),
  ]).toEqual([
    [true, false],
    [false, false],
    [false, false],
    [false, false],
    [false, true],
  ]);
});

// Sizes and positions range over six orders of magnitude, and some shapes are coincident.
const scaled = fc
  .tuple(fc.integer({ min: -999, max: 999 }), fc.constantFrom(0, 0.013, 0.37, 0.37, 11.3, 997.1))
  .map(([a, b]) => a * b);
const size = fc
  .tuple(fc.integer({ min: 1, max: 99 }), fc.constantFrom(0.0107, 0.71, 0.71, 5.3, 301.7))
  .map(([a, b]) => a * b);
const shape = fc.record({ x: scaled, y: scaled, width: size, height: size, isRound: fc.boolean() });
const getShapeValues = ({ width, height, isRound }) => (isRound ? { radius: width / 2 } : { width, height });

function isOverlapping(a, b) {
  const getInnerHalfSize = (item, side) => (item.isRound ? 0 : item[side] / 2);
  const gapX = Math.abs(a.x - b.x) - getInnerHalfSize(a, 'width') - getInnerHalfSize(b, 'width');
  const gapY = Math.abs(a.y - b.y) - getInnerHalfSize(a, 'height') - getInnerHalfSize(b, 'height');
  const radiusSum = (a.isRound ? a.width / 2 : 0) + (b.isRound ? b.width / 2 : 0);
  return (gapX > 0 && gapY > 0 ? Math.hypot(gapX, gapY) : Math.max(gapX, gapY)) < radiusSum - 1e-6;
}

test('the spatial hash matches brute force, as shapes move and are destroyed', async () => {
  const shapes = fc.array(shape, { minLength: 30, maxLength: 120 });
  await fc.assert(
    fc.property(shapes, fc.array(shape, { minLength: 12, maxLength: 12 }), (inputs, queryShapes) => {
      const world = createTestWorld(
        EMPTY,
        inputs.map((item) => [prefab(Body({ type: 'static', ...getShapeValues(item) })), item.x, item.y]),
      );
      const objects = world.objects.filter((item) => !item.isTerrain);
      for (const [iteration, queryShape] of queryShapes.entries()) {
        const actual = queryShape.isRound
          ? overlapCircle(world, queryShape.x, queryShape.y, queryShape.width / 2)
          : overlapBox(world, queryShape.x, queryShape.y, queryShape.width, queryShape.height);
        const expected = objects.filter(
          (object, index) => object.alive && isOverlapping({ ...inputs[index], x: object.x, y: object.y }, queryShape),
        );
        expect(actual.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
        objects[iteration].destroy();
        objects[iteration + 12].teleport(queryShapes[11 - iteration].x, queryShapes[11 - iteration].y);
        if (iteration % 4 === 3) world.step();
      }
    }),
  );
});

test('the pairs that triggers report are those that brute force finds', async () => {
  await fc.assert(
    fc.property(fc.array(shape, { minLength: 20, maxLength: 70 }), (inputs) => {
      const { entries, part } = createHookRecorder();
      const createBodyParts = (index) => (index % 3 ? [] : [Body({ type: 'kinematic' })]);
      stepTicks(
        createTestWorld(
          EMPTY,
          inputs.map((item, index) => [
            prefab('zone', Trigger({ ...getShapeValues(item), layer: 1 }), part, ...createBodyParts(index)),
            item.x,
            item.y,
          ]),
        ),
        2,
      );
      expect(entries.length).toBe(inputs.flatMap((a) => inputs.filter((b) => a !== b && isOverlapping(a, b))).length);
    }),
    { numRuns: 50 },
  );
});

test('a long ray stops where ray marching first finds a tile', async () => {
  const rows = fc.array(fc.stringMatching(/^[.#]{1}[.]{6}[.#/]{2}[.]{6}[.#a]{1}$/), { minLength: 16, maxLength: 16 });
  const point = fc.integer({ min: -4000, max: 30_000 }).map((value) => value / 100 + 0.0037);
  await fc.assert(
    fc.property(rows, point, point, point, point, (lines, x, y, toX, toY) => {
      const world = createTestWorld(lines, []);
      fc.pre(overlapPoint(world, x, y).length === 0);
      const hit = raycast(world, x, y, toX - x, toY - y);
      const isSolidAt = (fraction) =>
        overlapPoint(world, x + (toX - x) * fraction, y + (toY - y) * fraction).length > 0;
      for (let step = 0; step < 100; step++) expect(isSolidAt((step / 100) * (hit?.fraction ?? 1))).toBe(false);
      if (hit) expect(overlapBox(world, hit.x, hit.y, 0.01, 0.01).length).toBe(1);
    }),
  );
});

test('an object that has not started is inside no solid, however many there are', () => {
  const world = createTestWorld(['#'], []);
  expect(
    Array.from({ length: 300 }, () => isInsideSolid(world.spawn(prefab(Body({ radius: 4 })), 8, 8))),
  ).not.toContain(true);
});

test('a gap that is narrower than two bodies is still a ledge', () => {
  const detectLedges = (x) =>
    [-1, 1].map((side) => isAtLedge(findActor(createTestWorld(['#.#'], [[createActorPrefab(), x, -8]])).object, side));
  expect([detectLedges(9), detectLedges(12), detectLedges(21), detectLedges(27)]).toEqual([
    [false, false],
    [false, true],
    [false, true],
    [true, false],
  ]);
});

test('a cast that starts inside tiles passes through all that adjoin them', () => {
  const row = createTestWorld(['####..#'], []);
  expect(raycast(row, 8, 8, 200, 0)).toMatchObject({ x: 96, column: 6 });
  expect(raycast(row, 16, 8, 200, 0)).toMatchObject({ x: 96 });
  expect(raycast(row, 64, 8, -200, 0)).toMatchObject({ x: 64, fraction: 0 });
  expect(boxCast(row, { x: 8, y: 8, width: 4, height: 4 }, 200, 0)).toMatchObject({ x: 94 });
  expect(raycast(createTestWorld(['#..####'], []), 104, 8, -200, 0)).toMatchObject({ x: 16 });
  expect(raycast(createTestWorld([...'####..#'], []), 8, 8, 0, 200)).toMatchObject({ y: 96 });
  expect(raycast(createTestWorld(['/##\\..#'], []), 14, 12, 200, 0)).toMatchObject({ x: 96 });
  expect(raycast(createTestWorld(['##...', '##...', '.....', '...##'], []), 8, 8, 100, 100)).toMatchObject({
    x: 48,
    y: 48,
  });
  expect(raycast(createTestWorld(['HHH.H'], []), 8, 8, 200, 0, { triggers: true })).toMatchObject({ x: 64 });
});

test('a cast still hits a surface that only touches what it starts in', () => {
  expect(raycast(createTestWorld(['=', '#'], []), 8, 8, 0, 100)).toMatchObject({ y: 16 });
  expect(raycast(createTestWorld(['H#'], []), 8, 8, 100, 0, { triggers: true })).toMatchObject({ x: 16 });
  const sunkBox = { x: 8, y: 13, width: 8, height: 8 };
  expect(boxCast(createTestWorld(['...#', '####'], []), sunkBox, 100, 0)).toMatchObject({ x: 44, row: 0 });
});

test('a misspelt filter key is an error', () => {
  expect(() => raycast(createTestWorld(['#'], []), 0, 0, 1, 1, { trigger: true })).toThrow('Did you mean "triggers"?');
});
