import { BucketQueue } from './bucket-queue.ts';
import type { CostGrid } from './cost-grid.ts';
import {
  CLOSED,
  COLUMN_STEPS,
  DIAGONAL_LENGTH,
  DIRECTION_MASK,
  FIRST_DIAGONAL,
  getNodeOffset,
  getOctileDistance,
  OPEN,
  ROW_STEPS,
  STRAIGHT_LENGTH,
} from './directions.ts';
import type { PathSearch } from './path-search.ts';

/**
 * A* or Dijkstra's search from a target, for any costs. It is resumable, and closes nodes in an order that does not
 * depend on the nodes requested, so neither does a node's successor.
 */
export class GridSearch implements PathSearch {
  #grid!: CostGrid;
  #states = new Uint8Array(0);
  #distances = new Int32Array(0);
  readonly #queue = new BucketQueue();
  #isDiagonal = false;
  #usesHeuristic = false;

  run(grid: CostGrid, startNode: number, targetNode: number, isDiagonal: boolean): boolean {
    this.start(grid, targetNode, isDiagonal);
    this.#usesHeuristic = true;
    return this.reach(startNode);
  }

  /** Starts Dijkstra's search, which `reach` advances. */
  start(grid: CostGrid, targetNode: number, isDiagonal: boolean): void {
    const nodeCount = grid.costs.length;
    if (this.#states.length === nodeCount) this.#states.fill(0);
    else {
      this.#states = new Uint8Array(nodeCount);
      this.#distances = new Int32Array(nodeCount);
    }
    this.#grid = grid;
    this.#isDiagonal = isDiagonal;
    this.#usesHeuristic = false;
    this.#distances[targetNode] = 0;
    this.#queue.clear();
    this.#queue.push(targetNode, 0);
  }

  /** Searches until `goal` is closed. Returns whether it has a path to the target. */
  reach(goal: number): boolean {
    const states = this.#states;
    while (states[goal] < CLOSED) {
      if (this.#queue.length === 0) return false;
      const node = this.#queue.pop();
      if (states[node] < CLOSED) this.#expandNode(node, goal);
    }
    return true;
  }

  getSuccessor(node: number): number {
    return node - getNodeOffset(this.#states[node] & DIRECTION_MASK, this.#grid.stride);
  }

  #expandNode(node: number, goal: number): void {
    const { costs, stride } = this.#grid;
    const states = this.#states;
    const distances = this.#distances;
    const directionCount = this.#isDiagonal ? 8 : 4;
    const straightLength = this.#isDiagonal ? STRAIGHT_LENGTH : 1;
    const rowOffset = ((node / stride) | 0) - ((goal / stride) | 0);
    const columnOffset = node - goal - rowOffset * stride;
    const ownEstimate = this.#estimateCost(columnOffset, rowOffset);
    states[node] |= CLOSED;
    for (let direction = 0; direction < directionCount; direction++) {
      const columnStep = COLUMN_STEPS[direction];
      const rowStep = ROW_STEPS[direction];
      const neighbour = node + columnStep + rowStep * stride;
      if (states[neighbour] >= CLOSED || costs[neighbour] === 0) continue;
      const isDiagonalStep = direction >= FIRST_DIAGONAL;
      if (isDiagonalStep && (costs[node + columnStep] === 0 || costs[neighbour - columnStep] === 0)) continue;
      const stepCost = (isDiagonalStep ? DIAGONAL_LENGTH : straightLength) * (costs[node] + costs[neighbour]);
      if (states[neighbour] !== 0 && distances[neighbour] <= distances[node] + stepCost) continue;
      distances[neighbour] = distances[node] + stepCost;
      states[neighbour] = OPEN | direction;
      const estimate = this.#estimateCost(columnOffset + columnStep, rowOffset + rowStep);
      this.#queue.push(neighbour, stepCost + estimate - ownEstimate);
    }
  }

  /** Twice the distance, because a step costs the sum of its two nodes. */
  #estimateCost(columnOffset: number, rowOffset: number): number {
    if (!this.#usesHeuristic) return 0;
    if (this.#isDiagonal) return 2 * getOctileDistance(columnOffset, rowOffset);
    return 2 * (Math.abs(columnOffset) + Math.abs(rowOffset));
  }
}
