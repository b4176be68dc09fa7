import { Platformer } from '../controllers/index.ts';
import { levelOf } from '../levels/index.ts';
import { getPhysics } from '../physics/index.ts';
import { GameError, getOrInsertComputed, rejectArgument } from '../state/index.ts';
import { GameObject, type World } from '../world/index.ts';
import type { Move } from './move.ts';
import { RouteGraph } from './route-graph.ts';
import { areInputsEqual, readRouteInputs } from './route-inputs.ts';

const MAX_CACHED_GRAPHS = 16;

/** One move of a route, and the object's position when it ends. */
export interface RouteStep {
  readonly move: 'walk' | 'jump' | 'drop' | 'climb';
  readonly x: number;
  readonly y: number;
}

/** Most recently used first. */
const graphsByWorld = /* @__PURE__ */ new WeakMap<World, RouteGraph[]>();

function getGraph(object: GameObject): RouteGraph {
  const { world } = object;
  const inputs = readRouteInputs(object);
  const graphs = getOrInsertComputed(graphsByWorld, world, (): RouteGraph[] => []);
  const index = graphs.findIndex((graph) => areInputsEqual(graph.inputs, inputs));
  graphs.unshift(
    index < 0 ? new RouteGraph(inputs, getPhysics(world).tiles.cells.slice()) : graphs.splice(index, 1)[0],
  );
  graphs.length = Math.min(graphs.length, MAX_CACHED_GRAPHS);
  return graphs[0];
}

export function planMoves(object: GameObject, targetX: number, targetY: number): Move[] | undefined {
  const { world } = object;
  if (levelOf(world).streaming)
    throw new GameError(`${object.label} cannot find a route in ${world.level}: chunk levels are not supported.`);
  if (object.get(Platformer).gravityDirection < 0)
    throw new GameError(`${object.label} cannot find a route: gravityDirection=-1 is not supported.`);
  const graph = getGraph(object);
  const goal = graph.grid.findNodeUnder(targetX, targetY);
  return goal && graph.planMoves(object, goal);
}

/**
 * The moves by which an object's Platformer can reach the ground under a point, or undefined if none are found. The
 * array is empty if the object stands there already.
 */
export function findRoute(object: GameObject, targetX: number, targetY: number): RouteStep[] | undefined {
  if (!(object instanceof GameObject) || !object.has(Platformer))
    rejectArgument('findRoute', 'object', 'a game object with a Platformer', object);
  if (!Number.isFinite(targetX)) rejectArgument('findRoute', 'targetX', 'a finite number', targetX);
  if (!Number.isFinite(targetY)) rejectArgument('findRoute', 'targetY', 'a finite number', targetY);
  return planMoves(object, targetX, targetY)?.map(({ move, endX, endY }) => ({ move, x: endX, y: endY }));
}
