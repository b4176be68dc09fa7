import { rejectArgument } from '../state/index.ts';
import type { World } from '../world/index.ts';
import { type CostGrid, NO_NODE } from './cost-grid.ts';
import { getGridCache, type GridCache } from './grid-cache.ts';
import { GridSearch } from './grid-search.ts';
import { type Agent, type NavigationOptions, type Point, resolveAgent, validateCoordinate } from './options.ts';
import { defineWorldCache } from './world-cache.ts';

const CALLER = 'getDirection';
const MAX_FIELD_COUNT = 32;

export interface FlowField {
  /**
   * The unit vector from `position` along a cheapest path to `target`: zero at the target, and undefined where
   * `findPath` is. The next call overwrites it.
   */
  getDirection(world: World, position: Point, target: Point): Point | undefined;
}

/** A Dijkstra search from one target node, which runs only as far as agents have asked. */
class CachedField {
  readonly search = new GridSearch();
  grid: CostGrid | undefined;
  gridVersion = -1;
  targetNode = NO_NODE;
  isDiagonal = false;
  lastUsedTick = 0;
}

/** One world's flow fields. They are derived from its state, and are in no snapshot. */
class FlowFieldCache {
  // A class of its own keeps the floats unboxed, whatever other `{ x, y }` objects hold.
  readonly #direction = new (class Direction {
    x = 0.5;
    y = 0.5;
  })();
  readonly #world: World;
  readonly #grids: GridCache;
  readonly #fields: CachedField[] = [];
  // The previous call's inputs and field. A crowd repeats them, so most calls skip `#selectField`.
  readonly #target = new Float64Array(2);
  #agent: Agent | undefined;
  #geometryVersion = -1;
  #field: CachedField | undefined;
  #isTargetSnapped = false;

  constructor(world: World) {
    this.#world = world;
    this.#grids = getGridCache(CALLER, world);
  }

  computeDirection(agent: Agent, position: Point, target: Point): Point | undefined {
    if (!position) validatePoint('position', position);
    if (!target) validatePoint('target', target);
    const { x, y } = position;
    const { x: targetX, y: targetY } = target;
    if (!(Number.isFinite(x) && Number.isFinite(y))) validatePoint('position', position);
    if (!(Number.isFinite(targetX) && Number.isFinite(targetY))) validatePoint('target', target);
    const { geometry } = this.#grids;
    geometry.refresh();
    const isSameTarget = targetX === this.#target[0] && targetY === this.#target[1];
    if (!isSameTarget || agent !== this.#agent || geometry.version !== this.#geometryVersion)
      this.#selectField(agent, target);
    if (!this.#field) return undefined;
    const { search, targetNode } = this.#field;
    const grid = this.#field.grid!;
    const { point } = grid;
    point[0] = x;
    point[1] = y;
    const node = grid.findNode();
    if (node === NO_NODE || !search.reach(node)) return undefined;

    const nextNode = node === targetNode || grid.wasSnapped ? node : search.getSuccessor(node);
    const isLastStep = node === targetNode || (nextNode === targetNode && !this.#isTargetSnapped);
    grid.loadCentre(nextNode);
    const dx = (isLastStep ? targetX : point[0]) - x;
    const dy = (isLastStep ? targetY : point[1]) - y;
    const length = Math.sqrt(dx * dx + dy * dy) || 1;
    this.#direction.x = dx / length;
    this.#direction.y = dy / length;
    return this.#direction;
  }

  #selectField(agent: Agent, target: Point): void {
    const grid = this.#grids.getGrid(CALLER, agent);
    grid.point[0] = this.#target[0] = target.x;
    grid.point[1] = this.#target[1] = target.y;
    const targetNode = grid.findNode();
    this.#agent = agent;
    this.#geometryVersion = grid.version;
    this.#isTargetSnapped = grid.wasSnapped;
    this.#field = targetNode === NO_NODE ? undefined : this.#getField(grid, targetNode, agent.diagonal);
    if (this.#field) this.#field.lastUsedTick = this.#world.tick;
  }

  #getField(grid: CostGrid, targetNode: number, isDiagonal: boolean): CachedField {
    const fields = this.#fields;
    let oldestField: CachedField | undefined;
    let maxAge = -1;
    for (let index = 0; index < fields.length; index++) {
      const field = fields[index];
      const isCurrent = field.gridVersion === grid.version;
      if (isCurrent && field.grid === grid && field.targetNode === targetNode && field.isDiagonal === isDiagonal)
        return field;
      const age = isCurrent ? Math.abs(this.#world.tick - field.lastUsedTick) : 2;
      if (age < maxAge) continue;
      maxAge = age;
      oldestField = field;
    }
    // A field that was used on this tick or the previous one probably serves another target.
    if (!oldestField || (maxAge < 2 && fields.length < MAX_FIELD_COUNT)) fields.push((oldestField = new CachedField()));
    oldestField.grid = grid;
    oldestField.gridVersion = grid.version;
    oldestField.targetNode = targetNode;
    oldestField.isDiagonal = isDiagonal;
    oldestField.search.start(grid, targetNode, isDiagonal);
    return oldestField;
  }
}

const getFlowFieldCache = defineWorldCache('navigation flow fields', (world) => new FlowFieldCache(world));

function validatePoint(parameter: string, point: Point): void {
  if (typeof point !== 'object' || point === null) rejectArgument(CALLER, parameter, 'an object with x and y', point);
  validateCoordinate(CALLER, `${parameter}.x`, point.x);
  validateCoordinate(CALLER, `${parameter}.y`, point.y);
}

/** Defines flow fields for agents of one kind. Agents with the same target share one search. It holds no state. */
// @__NO_SIDE_EFFECTS__
export function flowField(options?: NavigationOptions): FlowField {
  const agent = resolveAgent('flowField', options);
  return Object.freeze({
    // V8 inlines this into the hook, so it is minimal: past its inlining budget, the hook's float writes would allocate.
    getDirection: (world: World, position: Point, target: Point): Point | undefined =>
      getFlowFieldCache(CALLER, world).computeDirection(agent, position, target),
  });
}
