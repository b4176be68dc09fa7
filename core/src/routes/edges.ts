import { DT } from '../math/index.ts';
import { createMove, type Move } from './move.ts';
import { HEIGHT_TOLERANCE, type MoveSimulator } from './move-simulator.ts';
import type { NodeGrid, RouteNode } from './node-grid.ts';

/** Longer than any jump, so the button is released on landing. */
const FULL_HOLD_TICKS = 1000;
/** Bounds the edges of a node, in columns on either side. */
const MAX_EDGE_COLUMNS = 32;
const MAX_LADDER_COLUMNS = 2;
/** The cost of each horizontal pixel of a move other than a walk, whose cost is 1. */
const AIR_COST_RATIO = 1.5;

/** A possible connection between two nodes. It is simulated only when a search needs it. */
export interface Edge {
  readonly from: RouteNode;
  readonly to: RouteNode;
  /** In pixels, and at least the horizontal distance. */
  readonly cost: number;
  /** The moves to try, in order. */
  readonly candidates: readonly Partial<Move>[];
  /** The first candidate that succeeds: null if none does, and undefined until they are simulated. */
  verifiedMove: Move | null | undefined;
}

/** Proposes edges from the measured extent of a jump, and verifies them by simulation. */
export class EdgeBuilder {
  readonly #simulator: MoveSimulator;
  readonly #grid: NodeGrid;
  /** The y offset after each tick of a full jump. */
  readonly #jumpOffsets: readonly number[];
  readonly #jumpHeight: number;
  readonly #apexTick: number;
  readonly #margin: number;
  readonly #hasLadders: boolean;

  constructor(simulator: MoveSimulator, grid: NodeGrid, jumpOffsets: readonly number[], hasLadders: boolean) {
    this.#simulator = simulator;
    this.#grid = grid;
    this.#jumpOffsets = jumpOffsets;
    this.#jumpHeight = Math.max(0, -Math.min(...jumpOffsets));
    this.#apexTick = Math.max(0, jumpOffsets.indexOf(-this.#jumpHeight));
    this.#margin = grid.spacing + (2 * simulator.body.radius || simulator.body.width);
    this.#hasLadders = hasLadders;
  }

  getMove(edge: Edge): Move | null {
    if (edge.verifiedMove !== undefined) return edge.verifiedMove;
    for (const candidate of edge.candidates) {
      const move = this.#simulator.verifyMove(edge.from, createMove('walk', edge.to.x, edge.to.y, candidate));
      if (move) return (edge.verifiedMove = move);
    }
    return (edge.verifiedMove = null);
  }

  listEdges(from: RouteNode): Edge[] {
    const edges: Edge[] = [];
    const addEdge = (to: RouteNode, candidates: Partial<Move>[]): void => {
      if (to === from || candidates.length === 0) return;
      const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      const cost = candidates[0].move === 'walk' ? dx : AIR_COST_RATIO * dx + dy + this.#grid.spacing;
      edges.push({ from, to, cost, candidates, verifiedMove: undefined });
    };
    if (this.#hasLadders) this.#addClimbs(from, addEdge);
    for (const to of this.#grid.getNodes(from.column)) addEdge(to, this.#listAirMoves(from, to, undefined));
    for (const direction of [-1, 1]) {
      for (const to of this.#grid.getNodes(from.column + direction))
        if (Math.abs(to.y - from.y) <= 2 * this.#margin) addEdge(to, [{ move: 'walk' }]);
      const runUp = this.#simulator.measureRunUp(from, direction, this.#margin);
      const maxDistance = runUp ? Infinity : this.#computeReach(0);
      for (let offset = 1; offset <= MAX_EDGE_COLUMNS && offset * this.#grid.spacing <= maxDistance; offset++) {
        for (const to of this.#grid.getNodes(from.column + direction * offset)) {
          if (offset * this.#grid.spacing <= this.#computeReach(to.y - from.y) + (runUp?.distance ?? 0))
            addEdge(to, this.#listAirMoves(from, to, runUp?.ticks));
        }
      }
    }
    return edges;
  }

  /** An upper bound on the horizontal distance of a jump to a node that is `dy` lower. */
  #computeReach(dy: number): number {
    const airTicks = this.#jumpOffsets.findLastIndex((offset) => offset <= dy) + 2;
    return airTicks * DT * this.#simulator.controller.maxRun + this.#margin;
  }

  /** `ledgeTick` is the tick on which a run towards `to` leaves the ground, if a ledge is near. */
  #listAirMoves(from: RouteNode, to: RouteNode, ledgeTick: number | undefined): Partial<Move>[] {
    const dy = to.y - from.y;
    const moves: Partial<Move>[] = [];
    if (-dy > this.#jumpHeight) return moves;
    const isHigher = dy < -HEIGHT_TOLERANCE;
    const isLower = dy > HEIGHT_TOLERANCE;
    const jump = { move: 'jump', holdTicks: FULL_HOLD_TICKS } as const;
    if (isLower && from.column === to.column) moves.push({ move: 'drop', holdTicks: 1 });
    if (isLower && ledgeTick !== undefined) moves.push({ move: 'drop' });
    if (isHigher) moves.push(jump);
    if (isHigher && from.column !== to.column) moves.push({ ...jump, risesFirst: true });
    if (ledgeTick !== undefined) {
      // With no coyote time, a press on the last tick on the ground has no margin for error.
      const jumpTick = Math.max(0, ledgeTick - (this.#simulator.controller.coyoteTime >= DT ? 0 : 1));
      moves.push({ ...jump, jumpTick }, { ...jump, jumpTick, holdTicks: Math.ceil(this.#apexTick / 2) });
    }
    // A full jump may land on a one-way platform above the destination.
    if (isHigher && -dy < this.#jumpHeight * 0.75) moves.push({ ...jump, holdTicks: Math.ceil(this.#apexTick / 3) });
    return moves;
  }

  #addClimbs(from: RouteNode, addEdge: (to: RouteNode, candidates: Partial<Move>[]) => void): void {
    const grid = this.#grid;
    const { feetOffset, body } = this.#simulator;
    const height = 2 * body.radius || body.height;
    for (let column = from.column - MAX_LADDER_COLUMNS; column <= from.column + MAX_LADDER_COLUMNS; column++) {
      for (const { top, bottom } of grid.getLadders(column)) {
        const isBeside = (node: RouteNode, margin: number): boolean =>
          node.y + feetOffset >= top - HEIGHT_TOLERANCE && node.y + feetOffset <= bottom + height + margin;
        if (!isBeside(from, this.#jumpHeight)) continue;
        const climb = { move: 'climb', ladderX: grid.getColumnX(column) } as const;
        for (let offset = -MAX_LADDER_COLUMNS; offset <= MAX_LADDER_COLUMNS; offset++) {
          for (const to of grid.getNodes(column + offset)) {
            if (isBeside(to, 0) && Math.abs(to.y - from.y) > HEIGHT_TOLERANCE)
              addEdge(to, to.y < from.y ? [climb, { ...climb, holdTicks: FULL_HOLD_TICKS }] : [climb]);
          }
        }
      }
    }
  }
}
