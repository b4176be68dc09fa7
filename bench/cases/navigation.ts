// findPath against easystarjs and l1-path-finder, and a flow field against straight steering.
// The targets: 10x easystarjs; 2x l1-path-finder with its preprocessing, when one tile changes every 50 queries; and
// under 1.5x the cost of a tick of straight steering.
import EasyStar from 'easystarjs';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import type { Legend, Simulation } from '../../core/src/index.ts';
import { getCpuMs, retick } from '../samples.ts';

const SIZE = 128;
const TILE_SIZE = 16;
const QUERY_COUNT = 500;
const QUERIES_PER_CHANGE = 50;
const AGENT_COUNT = 2000;
const ROUND_COUNT = 5;

/** By row and column: 1 for a wall. */
type Walls = number[][];
type Cell = readonly [column: number, row: number];

const createWalls = (isWall: (column: number, row: number) => boolean): Walls =>
  Array.from({ length: SIZE }, (_row, row) => Array.from({ length: SIZE }, (_column, column) => +isWall(column, row)));
const toPixels = (index: number): number => (index + 0.5) * TILE_SIZE;

/** Rooms of 16x16 cells, with a door of two cells at a random position in each wall. */
function createRooms(): Walls {
  const isDoor = (line: number, offset: number, axis: number): boolean =>
    [0, 1].includes((offset % 16) - retick.seededRandom(axis, line, offset >> 4).int(1, 14));
  return createWalls(
    (column, row) => (column % 16 === 0 && !isDoor(column, row, 0)) || (row % 16 === 0 && !isDoor(row, column, 1)),
  );
}

function createNoise(): Walls {
  const random = retick.seededRandom(1);
  return createWalls(() => random.chance(0.25));
}

function createLevelWorld(walls: Walls, legend: Legend = {}): Simulation {
  const rows = walls.map((line) => line.map((wall) => (wall ? '#' : '.')).join(''));
  const edges = { top: 'wall', bottom: 'wall' } as const;
  const level = retick.textLevel(rows, { '#': 'solid', ...legend }, { tileSize: TILE_SIZE, edges });
  return retick.createWorld(retick.defineGame({ id: 'navigation', actions: {}, levels: { level } }), {
    cosmetics: false,
  });
}

/** Random open cells of the main connected component. */
function pickCells(walls: Walls, count: number): Cell[] {
  const random = retick.seededRandom(2);
  const world = createLevelWorld(walls);
  const hub = toPixels(walls[65].indexOf(0, 65));
  const cells: Cell[] = [];
  while (cells.length < count) {
    const cell = [random.int(0, SIZE - 1), random.int(0, SIZE - 1)] as const;
    if (retick.findPath(world, toPixels(cell[0]), toPixels(cell[1]), hub, toPixels(65))) cells.push(cell);
  }
  return cells;
}

/** The least CPU time of each workload in milliseconds, over interleaved rounds. */
function measureInterleaved(workloads: (() => unknown)[]): number[] {
  const times = workloads.map(() => Infinity);
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const [index, runWorkload] of workloads.entries()) {
      const start = getCpuMs();
      runWorkload();
      times[index] = Math.min(times[index], getCpuMs() - start);
    }
  }
  return times;
}

interface PathFinder {
  /** Returns the number of steps. */
  query(start: Cell, target: Cell): number;
  setWall?(cell: Cell, wall: number): void;
}

function createRetickFinder(walls: Walls, diagonal: boolean): PathFinder {
  const world = createLevelWorld(walls);
  const options = { diagonal };
  return {
    query: (start, target) =>
      retick.findPath(world, toPixels(start[0]), toPixels(start[1]), toPixels(target[0]), toPixels(target[1]), options)!
        .length,
    setWall: ([column, row], wall) => retick.setTile(world, column, row, wall ? 'solid' : undefined),
  };
}

function createEasyStarFinder(walls: Walls, diagonal: boolean): PathFinder {
  const finder = new EasyStar.js();
  finder.setGrid(walls);
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  finder.disableCornerCutting();
  if (diagonal) finder.enableDiagonals();
  return {
    query(start, target) {
      let stepCount = 0;
      finder.findPath(...start, ...target, (path) => (stepCount = path.length - 1));
      finder.calculate();
      return stepCount;
    },
  };
}

function createL1Finder(walls: Walls): PathFinder {
  const grid = ndarray(walls.flat(), [SIZE, SIZE]);
  let planner = createPlanner(grid);
  return {
    query: (start, target) => planner.search(start[1], start[0], target[1], target[0], []),
    setWall([column, row], wall) {
      grid.set(row, column, wall);
      planner = createPlanner(grid);
    },
  };
}

function comparePaths(walls: Walls, peer: PathFinder, diagonal: boolean, targetRatio: number): object {
  const cells = pickCells(walls, 2 * QUERY_COUNT);
  const changedCell = [walls[64].indexOf(1, 64), 64] as const;
  const stepCounts = [0, 0];
  const [own, other] = measureInterleaved(
    [createRetickFinder(walls, diagonal), peer].map((finder, finderIndex) => () => {
      stepCounts[finderIndex] = 0;
      for (let index = 0; index < QUERY_COUNT; index++) {
        if (peer.setWall && index % QUERIES_PER_CHANGE === 0)
          finder.setWall!(changedCell, (index / QUERIES_PER_CHANGE) % 2);
        stepCounts[finderIndex] += finder.query(cells[2 * index], cells[2 * index + 1]);
      }
    }),
  );
  if (other / own < targetRatio) process.exitCode = 1;
  return {
    'Retick, µs': +((1000 * own) / QUERY_COUNT).toFixed(1),
    'peer, µs': +((1000 * other) / QUERY_COUNT).toFixed(1),
    ratio: +(other / own).toFixed(1),
    target: targetRatio,
    'steps, Retick / peer': stepCounts.join(' / '),
  };
}

/** Returns a workload of one second in which agents chase a target that walks at 120 px/s. */
function createChase(walls: Walls, usesFlowField: boolean, mask: number): () => void {
  const { Body, component, prefab } = retick;
  const field = retick.flowField({ width: 10, height: 10 });
  const target = { x: 0.5, y: 0.5 };
  const Chaser = usesFlowField
    ? component('FlowChaser', {
        update({ object }, world) {
          const direction = field.getDirection(world, object, target);
          const body = object.get(Body);
          body.vx = direction ? 60 * direction.x : 0;
          body.vy = direction ? 60 * direction.y : 0;
        },
      })
    : component('StraightChaser', {
        update({ object }) {
          const dx = target.x - object.x;
          const dy = target.y - object.y;
          const scale = 60 / (Math.sqrt(dx * dx + dy * dy) || 1);
          const body = object.get(Body);
          body.vx = dx * scale;
          body.vy = dy * scale;
        },
      });
  const agent = prefab('agent', Body({ radius: 5, layer: 2, mask }), Chaser());
  const world = createLevelWorld(walls, { a: agent });
  const cells = pickCells(walls, AGENT_COUNT);
  for (const [column, row] of cells) world.spawn(agent, toPixels(column), toPixels(row));
  const route = cells.slice(0, 4).flatMap((cell, index) => {
    const [x, y, targetX, targetY] = [...cell, ...cells[index + 1]].map(toPixels);
    return retick.findPath(world, x, y, targetX, targetY, { diagonal: false })!;
  });
  return () => {
    for (let tick = 0; tick < retick.TICKS_PER_SECOND; tick++) {
      const index = Math.floor(world.tick / TILE_SIZE);
      target.x = retick.lerp(route[index].x, route[index + 1].x, world.tick / TILE_SIZE - index);
      target.y = retick.lerp(route[index].y, route[index + 1].y, world.tick / TILE_SIZE - index);
      world.step();
    }
  };
}

function compareSteering(walls: Walls, mask: number): object {
  const [flow, straight] = measureInterleaved([createChase(walls, true, mask), createChase(walls, false, mask)]);
  if (flow / straight >= 1.5) process.exitCode = 1;
  return {
    'flow field, µs a tick': Math.round((1000 * flow) / retick.TICKS_PER_SECOND),
    'straight, µs a tick': Math.round((1000 * straight) / retick.TICKS_PER_SECOND),
    ratio: +(flow / straight).toFixed(2),
  };
}

const pathRows: Record<string, object> = {};
const steeringRows: Record<string, object> = {};
for (const [name, walls] of Object.entries({ rooms: createRooms(), noise: createNoise() })) {
  pathRows[`${name}, easystarjs`] = comparePaths(walls, createEasyStarFinder(walls, false), false, 10);
  pathRows[`${name}, easystarjs, diagonal`] = comparePaths(walls, createEasyStarFinder(walls, true), true, 10);
  pathRows[`${name}, l1-path-finder`] = comparePaths(walls, createL1Finder(walls), false, 2);
  steeringRows[`${name}, agents collide`] = compareSteering(walls, retick.ALL_LAYERS);
  steeringRows[`${name}, agents overlap`] = compareSteering(walls, 1);
}
console.table(pathRows);
console.table(steeringRows);
