import type { World } from '../world/index.ts';
import { type CostGrid, NO_NODE } from './cost-grid.ts';
import { getGridCache } from './grid-cache.ts';
import { GridSearch } from './grid-search.ts';
import { HadlockSearch } from './hadlock-search.ts';
import { JumpPointSearch } from './jump-point-search.ts';
import { type NavigationOptions, type Point, resolveAgent, validateCoordinate } from './options.ts';
import type { PathSearch } from './path-search.ts';
import { defineWorldCache } from './world-cache.ts';

const getSearches = defineWorldCache('navigation searches', () => ({
  weighted: new GridSearch(),
  straight: new HadlockSearch(),
  diagonal: new JumpPointSearch(),
}));

/** The searches break ties differently, so the choice must depend only on the world's state and the options. */
function selectSearch(world: World, grid: CostGrid, isDiagonal: boolean): PathSearch {
  const { weighted, straight, diagonal } = getSearches('findPath', world);
  if (!grid.isUniform) return weighted;
  return isDiagonal ? diagonal : straight;
}

function findNodeAt(grid: CostGrid, x: number, y: number): number {
  grid.point[0] = x;
  grid.point[1] = y;
  return grid.findNode();
}

function getCentre(grid: CostGrid, node: number): Point {
  grid.loadCentre(node);
  return { x: grid.point[0], y: grid.point[1] };
}

/**
 * A cheapest path around solid tiles and static bodies, as one point for each step. It omits the start and ends exactly
 * at the target. Returns undefined if there is none, or if either end is inside a solid or outside the level.
 */
export function findPath(
  world: World,
  x: number,
  y: number,
  targetX: number,
  targetY: number,
  options?: NavigationOptions,
): Point[] | undefined {
  const cache = getGridCache('findPath', world);
  validateCoordinate('findPath', 'x', x);
  validateCoordinate('findPath', 'y', y);
  validateCoordinate('findPath', 'targetX', targetX);
  validateCoordinate('findPath', 'targetY', targetY);
  const agent = resolveAgent('findPath', options);
  const grid = cache.getGrid('findPath', agent);
  const startNode = findNodeAt(grid, x, y);
  const isStartSnapped = grid.wasSnapped;
  const targetNode = findNodeAt(grid, targetX, targetY);
  if (startNode === NO_NODE || targetNode === NO_NODE) return undefined;

  const path: Point[] = [];
  if (startNode !== targetNode) {
    const search = selectSearch(world, grid, agent.diagonal);
    if (!search.run(grid, startNode, targetNode, agent.diagonal)) return undefined;
    // Without the start's own node, an agent that searches again on every tick never turns back to its cell's centre.
    let node = isStartSnapped ? startNode : search.getSuccessor(startNode);
    for (; node !== targetNode; node = search.getSuccessor(node)) path.push(getCentre(grid, node));
    if (grid.wasSnapped) path.push(getCentre(grid, targetNode));
  }
  path.push({ x: targetX, y: targetY });
  return path;
}
