import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body,
  chunkLevel,
  createWorld,
  defineGame,
  findPath,
  flowField,
  loadGame,
  prefab,
  Segment,
  setTile,
  textLevel,
  tile,
} from '../index.ts';
import { createPlatformPrefab, createTestWorld, createWallPrefab } from '../testing/test-world.ts';

const COSTS = { '.': 1, m: 3, w: 100, x: Infinity, '#': Infinity };
const legend = {
  m: tile({ collision: 'none', cost: 3 }),
  w: tile({ collision: 'none', cost: 100 }),
  x: tile({ collision: 'none', cost: Infinity }),
  g: tile({ layer: 2 }),
};
const WALLS = { left: 'wall', right: 'wall', top: 'wall', bottom: 'wall' };
const createRoom = (rows, objects = [], options = {}) =>
  createTestWorld(rows, objects, { legend, edges: WALLS, ...options });

/** The cost of the footprint whose top left cell is `column`, `row`. */
function getNodeCost({ rows, size }, [column, row]) {
  let cost = 1;
  for (let dy = 0; dy < size[1]; dy++)
    for (let dx = 0; dx < size[0]; dx++) cost = Math.max(cost, COSTS[rows[row + dy]?.[column + dx] ?? '#']);
  return cost;
}

/** Twice the documented cost of one step, or Infinity if the step is illegal. */
function getStepCost(scene, from, to) {
  const [dx, dy] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  if (Math.max(dx, dy) !== 1 || (dx + dy === 2 && !scene.diagonal)) return Infinity;
  if (getNodeCost(scene, [from[0], to[1]]) + getNodeCost(scene, [to[0], from[1]]) === Infinity) return Infinity;
  return (dx + dy === 2 ? 17 : 12) * (getNodeCost(scene, from) + getNodeCost(scene, to));
}

const listOpenNodes = (scene) =>
  scene.rows
    .flatMap((line, row) => Array.from(line, (_, column) => [column, row]))
    .filter((node) => getNodeCost(scene, node) < Infinity);

/** Dijkstra's algorithm with no queue. */
function computeDistances(scene, target) {
  const pending = listOpenNodes(scene).map((node) => ({ node, distance: `${node}` === `${target}` ? 0 : Infinity }));
  const distances = new Map();
  while (pending.length > 0) {
    const { node, distance } = pending.sort((a, b) => b.distance - a.distance || 0).pop();
    distances.set(`${node}`, distance);
    for (const other of pending)
      other.distance = Math.min(other.distance, distance + getStepCost(scene, node, other.node));
  }
  return distances;
}

const scenes = fc
  .tuple(fc.integer({ min: 2, max: 16 }), fc.constantFrom('......#', '...#', '........#mmwx'))
  .chain(([columnCount, symbols]) =>
    fc.record({
      rows: fc.array(fc.string({ unit: fc.constantFrom(...symbols), minLength: columnCount, maxLength: columnCount }), {
        minLength: 2,
        maxLength: 16,
        size: 'max',
      }),
      size: fc.constantFrom([1, 1], [1, 1], [1, 1], [2, 2], [3, 1]),
      diagonal: fc.boolean(),
      picks: fc.tuple(fc.nat(), fc.nat()),
    }),
  )
  .filter((scene) => listOpenNodes(scene).length > 0);

const getOptions = ({ size, diagonal }) => ({ width: 16 * size[0] - 3, height: 16 * size[1] - 3, diagonal });
const toPoint = ({ size }, [column, row]) => ({ x: 16 * column + 8 * size[0], y: 16 * row + 8 * size[1] });
const toNode = ({ size }, { x, y }) => [x / 16 - size[0] / 2, y / 16 - size[1] / 2];
function pickNodes(scene) {
  const nodes = listOpenNodes(scene);
  return scene.picks.map((pick) => nodes[pick % nodes.length]);
}

describe('against brute force', () => {
  test('every path is legal and costs what Dijkstra computes', async () => {
    await fc.assert(
      fc.property(scenes, (scene) => {
        const world = createRoom(scene.rows);
        const [targetNode] = pickNodes(scene);
        const target = toPoint(scene, targetNode);
        const costs = new Map();
        for (const start of listOpenNodes(scene)) {
          const { x, y } = toPoint(scene, start);
          const path = findPath(world, x, y, target.x, target.y, getOptions(scene));
          if (path) expect(path.at(-1)).toEqual(target);
          const nodes = [start, ...(path ?? []).map((point) => toNode(scene, point))];
          const cost = nodes.slice(1).reduce((sum, node, index) => sum + getStepCost(scene, nodes[index], node), 0);
          if (path && `${start}` !== `${targetNode}`) expect(cost).toBeLessThan(Infinity);
          costs.set(`${start}`, `${start}` === `${targetNode}` ? 0 : path ? cost : Infinity);
        }
        expect(costs).toEqual(computeDistances(scene, targetNode));
      }),
      { numRuns: 80 },
    );
  });

  test('every flow direction is a step of a cheapest path, whatever the order of queries', async () => {
    await fc.assert(
      fc.property(scenes, (scene) => {
        const [targetNode] = pickNodes(scene);
        const distances = computeDistances(scene, targetNode);
        const field = flowField(getOptions(scene));
        const nodes = listOpenNodes(scene);
        const sampleField = (world, order) =>
          order.map((node) => {
            const direction = field.getDirection(world, toPoint(scene, node), toPoint(scene, targetNode));
            return direction && [direction.x, direction.y];
          });
        const directions = sampleField(createRoom(scene.rows), nodes);
        expect(sampleField(createRoom(scene.rows), nodes.toReversed()).toReversed()).toEqual(directions);
        for (const [index, node] of nodes.entries()) {
          const distance = distances.get(`${node}`);
          if (distance === Infinity) expect(directions[index]).toBeUndefined();
          else if (distance === 0) expect(directions[index]).toEqual([0, 0]);
          else {
            const next = node.map((coordinate, axis) => coordinate + Math.sign(directions[index][axis]));
            expect(Math.hypot(...directions[index])).toBeCloseTo(1, 12);
            expect(getStepCost(scene, node, next) + distances.get(`${next}`)).toBe(distance);
          }
        }
      }),
      { numRuns: 60 },
    );
  });
});

test.each([true, false])('crosses a level wider than any jump, diagonal=%s', (diagonal) => {
  const wide = createRoom(Array(3).fill('.'.repeat(40_000)));
  expect(findPath(wide, 8, 8, 16 * 40_000 - 8, 40, { diagonal })).toHaveLength(diagonal ? 39_999 : 40_001);
  const square = createRoom(Array(300).fill('.'.repeat(300)));
  expect(findPath(square, 8, 8, 16 * 300 - 8, 16 * 300 - 8, { diagonal })).toHaveLength(diagonal ? 299 : 598);
});

describe('a body arrives', () => {
  const ROWS = [
    '..............',
    '..............',
    '#########...##',
    '..............',
    '..............',
    '..............',
    '..............',
    '##..##########',
    '..............',
    '..............',
  ];
  const OBSTACLES = [
    [createWallPrefab(10, 20), 100, 58],
    [prefab(Body({ type: 'static', radius: 7 })), 170, 104],
  ];
  // The target is too near the corner for a footprint of two cells.
  const target = { x: 209, y: 147 };
  const steerTo = (object, { x, y }) => {
    const length = Math.hypot(x - object.x, y - object.y) || 1;
    return { x: (x - object.x) / length, y: (y - object.y) / length };
  };
  const STRATEGIES = {
    'one path': (world, object, options) => {
      const path = findPath(world, object.x, object.y, target.x, target.y, options);
      return () => {
        if (path.length > 1 && Math.hypot(path[0].x - object.x, path[0].y - object.y) < 1) path.shift();
        return steerTo(object, path[0]);
      };
    },
    'a new path on every tick': (world, object, options) => () =>
      steerTo(object, findPath(world, object.x, object.y, target.x, target.y, options)[0]),
    'a flow field': (world, object, options) => {
      const field = flowField(options);
      return () => field.getDirection(world, object, target);
    },
  };
  const SHAPES = [{ width: 12, height: 12 }, { radius: 7 }, { width: 26, height: 26 }];
  const cases = Object.keys(STRATEGIES).flatMap((name) =>
    SHAPES.flatMap((shape) => [true, false].map((diagonal) => [name, shape, diagonal])),
  );

  test.each(cases)('by %s, as %j, diagonal=%s', (name, shape, diagonal) => {
    const world = createRoom(ROWS, [[prefab('agent', Body(shape)), 14, 14], ...OBSTACLES]);
    world.step();
    const object = world.find('agent');
    const size = shape.width ?? 2 * shape.radius;
    const getDirection = STRATEGIES[name](world, object, { width: size, height: size, diagonal });
    for (let tick = 0; tick < 1000; tick++) {
      const { x, y } = getDirection();
      Object.assign(object.get(Body), { vx: 120 * x, vy: 120 * y });
      world.step();
    }
    expect(Math.hypot(object.x - target.x, object.y - target.y)).toBeLessThan(1.5);
  });
});

describe('obstacles', () => {
  const CORRIDOR = ['.....'];
  const field = flowField();
  function canCross(world) {
    const hasPath = findPath(world, 8, 8, 72, 8) !== undefined;
    expect(field.getDirection(world, { x: 8, y: 8 }, { x: 72, y: 8 }) !== undefined).toBe(hasPath);
    return hasPath;
  }

  test('follow setTile and restore', () => {
    const world = createRoom(CORRIDOR);
    const snapshot = world.snapshot();
    expect(canCross(world)).toBe(true);
    setTile(world, 2, 0, 'solid');
    expect(canCross(world)).toBe(false);
    world.restore(snapshot);
    expect(canCross(world)).toBe(true);
  });

  test('follow a static body that is spawned, moved, restored, disabled and destroyed', () => {
    const door = prefab('door', Body({ type: 'static', width: 4, height: 16 }));
    const world = createRoom(CORRIDOR, [], { prefabs: [door] });
    expect(canCross(world)).toBe(true);
    const object = world.spawn(door, 40, 8);
    world.step();
    expect(canCross(world)).toBe(false);
    object.y = -8;
    expect(canCross(world)).toBe(true);
    world.step();
    const snapshot = world.snapshot();
    object.y = 8;
    expect(canCross(world)).toBe(false);
    world.restore(snapshot);
    expect(canCross(world)).toBe(true);
    object.y = 8;
    object.get(Body).enabled = false;
    expect(canCross(world)).toBe(true);
    object.get(Body).enabled = true;
    expect(canCross(world)).toBe(false);
    object.destroy();
    expect(canCross(world)).toBe(true);
  });

  test('follow a level change', () => {
    const levels = {
      open: textLevel(CORRIDOR, {}, { tileSize: 16 }),
      shut: textLevel(['..#..'], { '#': 'solid' }, { tileSize: 16 }),
    };
    const world = createWorld(defineGame({ id: 'levels', actions: {}, levels }));
    expect(canCross(world)).toBe(true);
    world.goTo('shut');
    world.step();
    expect(canCross(world)).toBe(false);
  });

  test.each([
    ['a dynamic body', true, prefab(Body({ width: 8, height: 8 })), 40],
    ['a kinematic body', true, createPlatformPrefab(8, 8), 40],
    ['a segment on a grid line', false, prefab(Segment({ y1: -8, y2: 8 })), 32],
  ])('with %s, the corridor is open: %s', (_, expected, obstacle, x) => {
    const world = createRoom(CORRIDOR, [[obstacle, x, 8]]);
    world.step();
    expect(canCross(world)).toBe(expected);
  });

  test('a diagonal segment separates its two sides, and leaves the rest of its AABB open', () => {
    const world = createRoom(Array(6).fill('......'), [[prefab(Segment({ x2: 96, y2: 96 })), 0, 0]]);
    world.step();
    expect(findPath(world, 88, 8, 8, 88)).toBeUndefined();
    expect(findPath(world, 24, 8, 88, 8)).toHaveLength(4);
    // Both points are in the cell at 2, 2, on opposite sides.
    expect(findPath(world, 88, 8, 42, 38)).toBeDefined();
    expect(findPath(world, 88, 8, 38, 42)).toBeUndefined();
  });

  test('mask selects the layers that block', () => {
    const world = createRoom(['..g..']);
    expect(findPath(world, 8, 8, 72, 8, { mask: 2 })).toBeUndefined();
    expect(findPath(world, 8, 8, 72, 8, { mask: 1 })).toHaveLength(4);
  });

  test('an end inside a solid or outside the level has no path', () => {
    const world = createRoom(['.#...', '.....'], [[createWallPrefab(6, 6), 56, 8]]);
    world.step();
    for (const x of [24, 56, -1, 80, 1e300]) {
      expect(findPath(world, 8, 8, x, 8)).toBeUndefined();
      expect(findPath(world, x, 8, 8, 8)).toBeUndefined();
    }
    expect(findPath(world, 8, 8, 62, 8).slice(-2)).toEqual([
      { x: 72, y: 8 },
      { x: 62, y: 8 },
    ]);
    expect(findPath(world, 8, 8, 8, 24, { width: 1e12 })).toBeUndefined();
  });

  test('a warm cache gives the results of a new world, and leaves the hash alone', async () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom('solid', legend.m, undefined)), {
      maxLength: 8,
    });
    await fc.assert(
      fc.property(scenes, edits, (scene, changes) => {
        const [start, target] = pickNodes(scene).map((node) => toPoint(scene, node));
        const sceneField = flowField(getOptions(scene));
        const runQueries = (world) => [
          findPath(world, start.x, start.y, target.x, target.y, getOptions(scene)),
          { ...sceneField.getDirection(world, start, target) },
        ];
        const [warmWorld, coldWorld] = [createRoom(scene.rows), createRoom(scene.rows)];
        for (const [column, row, kind] of changes) {
          runQueries(warmWorld);
          for (const world of [warmWorld, coldWorld])
            setTile(world, column % scene.rows[0].length, row % scene.rows.length, kind);
        }
        expect(warmWorld.hash()).toBe(coldWorld.hash());
        expect(runQueries(warmWorld)).toEqual(runQueries(coldWorld));
      }),
      { numRuns: 60 },
    );
  });
});

describe('errors', () => {
  const origin = { x: 0, y: 0 };
  test.each([
    [(world) => findPath(world, 0, 0, NaN, 0), 'findPath: targetX must be a finite number, got NaN.'],
    [() => findPath(0, 0, 0, 0), 'findPath: world must be a world, got 0.'],
    [(world) => findPath(world, 0, 0, 0, 0, { diagonals: true }), 'findPath has no option "diagonals".'],
    [() => flowField({ width: -1 }), 'flowField: width must be a finite number >= 0, got -1.'],
    [(world) => flowField().getDirection(world, origin), 'target must be an object with x and y, got undefined.'],
    [(world) => flowField().getDirection(world, { x: 1 }, origin), 'position.y must be a finite number'],
    [() => tile({ cost: 0.5 }), 'tile: cost must be an integer from 1 to 100, or Infinity, got 0.5.'],
  ])('%#: names the argument', (call, message) => {
    expect(() => call(createRoom(['..']))).toThrow(message);
  });

  test('a level of chunks has no grid', async () => {
    const blueprint = { path: 'empty', prefabs: [], load: async () => ({ columns: 1, rows: 1, cells: [undefined] }) };
    const space = chunkLevel({
      cells: 1,
      cellSize: 64,
      radius: 64,
      follow: 'terrain',
      pools: [{ from: 0, blueprints: [blueprint] }],
    });
    const world = createWorld(await loadGame(defineGame({ id: 'space', actions: {}, levels: { space } })));
    expect(() => findPath(world, 0, 0, 1, 1)).toThrow('the level must have a tile grid');
  });
});
