import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body,
  createWorld,
  findRoute,
  Platformer,
  prefab,
  RouteFollower,
  seededRandom,
  setTile,
  Surface,
  tile,
} from '../index.ts';
import { registerConstant, takeCreatedConstants } from '../state/index.ts';
import { createTestWorld, createWallPrefab, stepTicks } from '../testing/test-world.ts';

const TILE = 16;
// A jump is 300² / (2 × 900) = 50 px high, and lasts 2 × 300 / 900 s, which is 80 px at full speed.
const TUNING = { maxRun: 120, gravity: 900, jumpSpeed: 300, player: 0 };
const marker = prefab('target');
const legend = {
  '~': tile({ prefab: prefab('ice', Surface({ friction: 0.15 })) }),
  '>': tile({ prefab: prefab('conveyor', Surface({ speed: 50 })) }),
};

/** `A` is the agent and `T` is its target. */
function createScene(rows, { tuning = {}, body = { width: 12, height: 16 }, objects = [] } = {}) {
  const findSymbol = (symbol) => {
    const row = rows.findIndex((line) => line.includes(symbol));
    return [(rows[row].indexOf(symbol) + 0.5) * TILE, (row + 0.5) * TILE];
  };
  const [x, y] = findSymbol('A');
  const agentPrefab = prefab('agent', Body(body), Platformer({ ...TUNING, ...tuning }), RouteFollower());
  const world = createTestWorld(
    rows.map((line) => line.replace(/[AT]/g, '.')),
    [[agentPrefab, x, y + TILE / 2 - (body.radius ?? body.height / 2)], [marker, ...findSymbol('T')], ...objects],
    { legend, edges: { left: 'wall', right: 'wall', bottom: 'pit' } },
  );
  const [agent, target] = [world.find('agent'), world.find('target')];
  return { world, agent, target, getRoute: () => findRoute(agent, target.x, target.y) };
}

function expectArrival({ world, agent, target }, end = { x: target.x }) {
  const follower = agent.get(RouteFollower);
  follower.target = target;
  for (let tick = 0; tick < 9000 && agent.alive && follower.status !== 'arrived'; tick++) world.step();
  expect(agent.alive && follower.status).toBe('arrived');
  expect(agent.x).toBeCloseTo(end.x, 2);
  expect(agent.y).toBeCloseTo(end.y ?? target.y, 1);
}

const listMoves = (route) => route?.map(({ move }) => move).filter((move) => move !== 'walk');
const GAP = ['A............T', '#####....#####'];
const shaft = (count, row) => Array(count).fill(row);

describe('findRoute', () => {
  test.each([
    ['slopes', ['.......T', '..../###', 'A.ab####', '########'], []],
    ['a gap', GAP, ['jump']],
    ['a gap in ice', ['A..........T', '~~~~~...~~~~'], ['jump']],
    ['a wall', ['.....T', '...###', '...###', 'A..###', '######'], ['jump']],
    ['a cliff', ['A.....', ...shaft(6, '###...'), '###..T', '######'], ['drop']],
    ['a one-way platform from below', ['T..', '===', '...', 'A..', '###'], ['jump']],
    ['a one-way platform from above', ['A..', '===', '...', 'T..', '###'], ['drop']],
    ['a ladder upwards', ['....T', '##H##', ...shaft(5, '..H..'), 'A.H..', '#####'], ['climb']],
    ['a ladder downwards', ['....A', '##H##', ...shaft(5, '##H##'), 'T.H..', '#####'], ['climb']],
    ['a hanging ladder', ['....T', '##H##', ...shaft(5, '..H..'), '.....', 'A....', '#####'], ['climb']],
    ['a side exit of a ladder', ['##H##', '##H.T', ...shaft(5, '##H##'), 'A.H##', '#####'], ['climb']],
  ])('crosses %s, and the follower arrives', (_name, rows, expectedMoves) => {
    const scene = createScene(rows);
    expect(listMoves(scene.getRoute())).toEqual(expectedMoves);
    expectArrival(scene);
    expect(scene.getRoute()).toEqual([]);
  });

  test.each([120, 200, 310])('the widest gap at maxRun=%i is the ballistic range plus the body width', (maxRun) => {
    const range = (maxRun * 2 * 300) / 900 + 12;
    const createGap = (width) =>
      createScene([`A${'.'.repeat(28)}T`, `${'#'.repeat(6)}${'.'.repeat(24)}`], {
        tuning: { maxRun, cornerCorrection: 0 },
        objects: [[createWallPrefab(400, TILE), 6 * TILE + width + 200, 1.5 * TILE]],
      });
    const margin = (2 * maxRun) / 120;
    expectArrival(createGap(range - margin));
    expect(createGap(range + margin).getRoute()).toBeUndefined();
  });

  test('a retune changes the route: a 64 px wall needs jumpSpeed > √(2 × 900 × 64) = 339.4', () => {
    const scene = createScene(['....T', ...shaft(3, '...##'), 'A..##', '#####']);
    scene.world.tune('jumpSpeed', 335);
    expect(scene.getRoute()).toBeUndefined();
    scene.world.tune('jumpSpeed', 345);
    expectArrival(scene);
  });

  test('the body size changes the route', () => {
    const scene = createScene([...shaft(6, '..#..'), 'A...T', '#####']);
    expect(listMoves(scene.getRoute())).toEqual([]);
    Object.assign(scene.agent.get(Body), { height: 20, offsetY: -2 });
    expect(scene.getRoute()).toBeUndefined();
  });

  test('setTile changes the route, and a restore changes it back', () => {
    const scene = createScene(['A..........T', '##........##']);
    const snapshot = scene.world.snapshot();
    expect(scene.getRoute()).toBeUndefined();
    setTile(scene.world, 6, 1, 'solid');
    expect(listMoves(scene.getRoute())).toEqual(['jump', 'jump']);
    expectArrival(scene);
    scene.world.restore(snapshot);
    expect(scene.getRoute()).toBeUndefined();
  });

  test('changes neither the world nor the pending constants', () => {
    const { world, getRoute } = createScene(GAP);
    const { words } = world.snapshot();
    const constants = [registerConstant({ index: 0 }), registerConstant({ index: 1 })];
    expect(world.read(getRoute)).toBeDefined();
    expect(world.snapshot().words).toEqual(words);
    expect(takeCreatedConstants()).toEqual(constants.toReversed());
  });

  test('rejects invalid arguments', () => {
    const { agent, target } = createScene(GAP);
    expect(() => findRoute(target, 0, 0)).toThrow(/object must be a game object with a Platformer/);
    expect(() => findRoute(agent, NaN, 0)).toThrow(/targetX must be a finite number/);
    agent.get(Platformer).gravityDirection = -1;
    expect(() => findRoute(agent, 0, 0)).toThrow(/gravityDirection=-1 is not supported/);
  });
});

function generateScene(seed) {
  const random = seededRandom(seed);
  const [columnCount, rowCount] = [20, 12];
  const cells = Array.from({ length: rowCount }, () => Array(columnCount).fill('.'));
  cells[rowCount - 1] = cells[0].map(() => (random.chance(0.8) ? '#' : '.'));
  for (let count = 0; count < 16; count++) {
    const [column, row] = [random.int(0, columnCount - 5), random.int(3, rowCount - 2)];
    const pattern = random.pick(['#', '###', '####', '===', '=', '/#\\', 'ab#cd', '~~~', '>', 'H']);
    if (pattern !== 'H') cells[row].splice(column, pattern.length, ...pattern);
    else for (const line of cells.slice(row, Math.min(row + 6, rowCount - 1))) line[column] = 'H';
  }
  for (const [symbol, column] of [
    ['A', random.int(1, 5)],
    ['T', random.int(13, 18)],
  ]) {
    const row = random.int(2, rowCount - 2);
    for (const line of cells.slice(row - 1, row + 1)) line.fill('.', column - 1, column + 2);
    [cells[row][column], cells[row + 1][column]] = [symbol, '#'];
  }
  const tuning = {
    maxRun: random.pick([120, random.range(60, 260)]),
    jumpSpeed: random.pick([300, random.range(240, 400)]),
    accel: random.pick([2400, 500]),
    friction: random.pick([2000, 2000, 200, 0]),
    airAccel: random.pick([1600, 400]),
    coyoteTime: random.pick([0.1, 0]),
    cornerCorrection: random.pick([6, 0]),
    apexGravityMult: random.pick([1, 0.5]),
    wallSlideSpeed: random.pick([0, 0, 40]),
  };
  const body = random.pick([
    { width: 12, height: 16 },
    { width: 16, height: 16 },
    { width: 22, height: 27 },
    { radius: 7 },
  ]);
  const rows = cells.map((line) => line.join(''));
  return { rows, createCopy: () => createScene(rows, { tuning, body }), options: { tuning, body } };
}

describe('RouteFollower', () => {
  test('arrives whenever a route is returned, on random levels', async () => {
    let [runCount, routeCount] = [0, 0];
    await fc.assert(
      fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
        const scene = generateScene(seed).createCopy();
        const route = scene.getRoute();
        runCount++;
        if (!route) return;
        routeCount++;
        expectArrival(scene, route.at(-1));
      }),
      { numRuns: Number(process.env.RETICK_RUNS ?? 20) },
    );
    expect(routeCount).toBeGreaterThan(runCount / 3);
  });

  test('earlier queries do not change a route', async () => {
    await fc.assert(
      fc.asyncProperty(fc.noShrink(fc.nat()), async (seed) => {
        const { createCopy } = generateScene(seed);
        const warm = createCopy();
        for (const x of [300, 20, 150]) findRoute(warm.agent, x, seed % 170);
        expect(warm.getRoute()).toEqual(createCopy().getRoute());
      }),
      { numRuns: 4 },
    );
  });

  test('a snapshot taken in mid-jump continues identically in a fresh world', () => {
    const { world, agent, target } = createScene(['A...............T', '###....##....####']);
    agent.get(RouteFollower).target = target;
    for (let tick = 0; tick < 200 && agent.y > -20; tick++) world.step();
    expect(agent.get(Platformer).state).toBe('jump');
    const fresh = createWorld(world.game);
    fresh.restore(structuredClone(world.snapshot()));
    stepTicks(world, 400, () => {
      expect(fresh.hash()).toBe(world.hash());
      fresh.step();
    });
    expect(fresh.find('agent').get(RouteFollower).status).toBe('arrived');
  });

  test('jumps over a gap that opens while it walks', () => {
    const scene = createScene(['A..............T', '################']);
    scene.agent.get(RouteFollower).target = scene.target;
    stepTicks(scene.world, 32);
    for (const column of [4, 5, 6]) setTile(scene.world, column, 1, undefined);
    expectArrival(scene);
  });

  test('follows a target that moves, and stops when it is destroyed', () => {
    const scene = createScene(GAP);
    expectArrival(scene);
    scene.target.x = 1.5 * TILE;
    stepTicks(scene.world, 31);
    expectArrival(scene);
    scene.target.x = 4.5 * TILE;
    stepTicks(scene.world, 40);
    scene.target.destroy();
    scene.world.step();
    expect([scene.agent.get(RouteFollower).status, scene.agent.get(Platformer).moveX]).toEqual(['idle', 0]);
  });

  test('stands still if the target is unreachable', () => {
    const { world, agent, target } = createScene(['A..........T', '##........##']);
    agent.get(RouteFollower).target = target;
    stepTicks(world, 100);
    expect([agent.get(RouteFollower).status, agent.x]).toEqual(['unreachable', TILE / 2]);
  });

  test('rejects a Platformer that a player controls', () => {
    expect(() => expectArrival(createScene(GAP, { tuning: { player: 1 } }))).toThrow(
      /needs Platformer\({ player: 0 }\)/,
    );
  });
});
