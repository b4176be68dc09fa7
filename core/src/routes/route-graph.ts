import { Ladder } from '../controllers/index.ts';
import { Body } from '../physics/index.ts';
import { Heap, getOrInsertComputed } from '../state/index.ts';
import type { GameObject } from '../world/index.ts';
import { type Edge, EdgeBuilder } from './edges.ts';
import { type Move, POSITION_TOLERANCE } from './move.ts';
import { HEIGHT_TOLERANCE, MoveSimulator } from './move-simulator.ts';
import { NodeGrid, type RouteNode } from './node-grid.ts';
import type { RouteInputs } from './route-inputs.ts';

const MAX_CACHED_GOALS = 64;
const OPEN_EDGES = { left: 'open', right: 'open', top: 'open', bottom: 'open' } as const;

interface Path {
  readonly cost: number;
  readonly moves: readonly Move[];
}

function measureJump(inputs: RouteInputs): number[] {
  const level = { ...inputs.level, columns: 1, rows: 1, edges: OPEN_EDGES };
  return new MoveSimulator({ ...inputs, level, colliders: [] }, new Uint16Array(1)).measureJump();
}

/** Appends `move`, or extends the last move if both are walks, so that the agent does not stop between them. */
function appendMove(moves: Move[], move: Move): void {
  if (move.move === 'walk' && moves.at(-1)?.move === 'walk') moves.pop();
  moves.push(move);
}

/** The routes for one value of `RouteInputs`. Every cache here memoises a pure function of them. */
export class RouteGraph {
  readonly inputs: RouteInputs;
  readonly grid: NodeGrid;
  readonly #simulator: MoveSimulator;
  readonly #edgeBuilder: EdgeBuilder;
  readonly #edgesByNode = new Map<RouteNode, Edge[]>();
  readonly #pathsByGoal = new Map<RouteNode, Map<RouteNode, Path | undefined>>();

  constructor(inputs: RouteInputs, cells: Uint16Array) {
    const hasLadders =
      inputs.colliders.some(({ kind }) => kind === 'trigger') ||
      inputs.level.kinds.some(({ prefab }) => prefab?.parts.some(({ definition }) => definition === Ladder.definition));
    this.inputs = inputs;
    this.#simulator = new MoveSimulator(inputs, cells);
    this.grid = new NodeGrid(this.#simulator, inputs.level);
    this.#edgeBuilder = new EdgeBuilder(this.#simulator, this.grid, measureJump(inputs), hasLadders);
  }

  /** The moves that take `object`, from its current position and velocity, to `goal`. */
  planMoves(object: GameObject, goal: RouteNode): Move[] | undefined {
    const { grounded, vx } = object.get(Body);
    const { top, rows, tileHeight } = this.inputs.level;
    let best: Path | undefined;
    for (const column of this.grid.findColumnsNear(object.x)) {
      const nodes = this.grid.getNodes(column);
      const findNode = (y: number): RouteNode | undefined =>
        nodes.find((node) => Math.abs(node.y - y) <= HEIGHT_TOLERANCE);
      const x = this.grid.getColumnX(column);
      const distance = Math.abs(x - object.x);
      const restNode = grounded && distance <= POSITION_TOLERANCE && Math.abs(vx) < 1 && findNode(object.y);
      if (restNode) return this.#findPath(restNode, goal)?.moves.slice();
      if (nodes.length === 0) continue;
      const maxY = top + (rows + 1) * tileHeight;
      const entry = this.#simulator.predictEntryMove(object, x, maxY);
      const node = entry && findNode(entry.endY);
      const path = node && this.#findPath(node, goal);
      if (!path) continue;
      const cost = path.cost + distance + (entry.move === 'walk' ? 0 : Math.abs(node.y - object.y));
      if (!best || cost < best.cost) best = { cost, moves: [{ ...entry, endY: node.y }, ...path.moves] };
    }
    const moves: Move[] = [];
    for (const move of best?.moves ?? []) appendMove(moves, move);
    return best && moves;
  }

  #findPath(start: RouteNode, goal: RouteNode): Path | undefined {
    if (this.#pathsByGoal.size > MAX_CACHED_GOALS) this.#pathsByGoal.clear();
    const pathsByStart = getOrInsertComputed(this.#pathsByGoal, goal, () => new Map<RouteNode, Path | undefined>());
    return getOrInsertComputed(pathsByStart, start, () => this.#searchPath(start, goal));
  }

  /**
   * A* with lazy edge evaluation. An edge that is known to fail is still queued, because the heap's order among equal
   * ranks would otherwise depend on earlier searches.
   */
  #searchPath(start: RouteNode, goal: RouteNode): Path | undefined {
    const queue = new Heap<{ rank: number; cost: number; edge: Edge }>();
    const incomingEdges = new Map<RouteNode, Edge | undefined>([[start, undefined]]);
    let [node, cost] = [start, 0];
    while (node !== goal) {
      for (const edge of getOrInsertComputed(this.#edgesByNode, node, (from) => this.#edgeBuilder.listEdges(from))) {
        if (incomingEdges.has(edge.to)) continue;
        queue.push({ rank: cost + edge.cost + Math.abs(goal.x - edge.to.x), cost: cost + edge.cost, edge });
      }
      let next = queue.pop();
      while (next && (incomingEdges.has(next.edge.to) || !this.#edgeBuilder.getMove(next.edge))) next = queue.pop();
      if (!next) return undefined;
      [node, cost] = [next.edge.to, next.cost];
      incomingEdges.set(node, next.edge);
    }
    const edges: Edge[] = [];
    for (let edge = incomingEdges.get(goal); edge; edge = incomingEdges.get(edge.from)) edges.push(edge);
    const moves: Move[] = [];
    for (const edge of edges.reverse()) appendMove(moves, edge.verifiedMove!);
    return { cost, moves };
  }
}
