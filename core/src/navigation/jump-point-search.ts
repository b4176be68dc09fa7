import { BucketQueue } from './bucket-queue.ts';
import type { CostGrid } from './cost-grid.ts';
import {
  CLOSED,
  COLUMN_STEPS,
  DIAGONAL_LENGTH,
  DIRECTION_MASK,
  DOWN,
  FIRST_DIAGONAL,
  getNodeOffset,
  getOctileDistance,
  LEFT,
  OPEN,
  ROW_STEPS,
  STRAIGHT_LENGTH,
} from './directions.ts';
import { hasForcedNeighbour } from './jump-table.ts';
import type { PathSearch } from './path-search.ts';

/** Keeps a jump's priority increment within the bucket queue's range. */
const MAX_JUMP_STEPS = 100;

const getHorizontalPart = (diagonal: number): number => diagonal & 1;
const getVerticalPart = (diagonal: number): number => diagonal >> 1;

/** Jump point search with no corner cutting, for uniform costs and diagonal steps. Straight jumps are precomputed. */
export class JumpPointSearch implements PathSearch {
  #costs: Uint8Array = new Uint8Array(0);
  #jumps: Int16Array = new Int16Array(0);
  #stride = 0;
  #states = new Uint8Array(0);
  /** By node: the length of the jump that reached it. */
  #stepCounts = new Uint8Array(0);
  #distances = new Int32Array(0);
  readonly #queue = new BucketQueue();

  run(grid: CostGrid, goal: number, targetNode: number): boolean {
    this.#reset(grid);
    const { costs, stride } = grid;
    const jumps = this.#jumps;
    const states = this.#states;
    const distances = this.#distances;
    const queue = this.#queue;
    const goalRow = (goal / stride) | 0;
    distances[targetNode] = 0;
    queue.push(targetNode, 0);
    while (queue.length > 0) {
      const node = queue.pop();
      if (states[node] >= CLOSED) continue;
      if (node === goal) {
        this.#fillPath(goal, targetNode);
        return true;
      }
      states[node] |= CLOSED;
      const rowOffset = goalRow - ((node / stride) | 0);
      const columnOffset = goal - node - rowOffset * stride;
      const ownEstimate = getOctileDistance(columnOffset, rowOffset);
      for (let directions = node === targetNode ? 0xff : this.#pruneDirections(node); directions !== 0;) {
        const direction = 31 - Math.clz32(directions);
        directions ^= 1 << direction;
        const columnStep = COLUMN_STEPS[direction];
        const rowStep = ROW_STEPS[direction];
        const offset = columnStep + rowStep * stride;
        let stepCount = 0;
        if (direction < FIRST_DIAGONAL) {
          const jump = jumps[4 * node + direction];
          const goalSteps = columnOffset * columnStep + rowOffset * rowStep;
          const isGoalAhead = (direction <= LEFT ? rowOffset : columnOffset) === 0 && goalSteps > 0;
          stepCount = Math.min(isGoalAhead && goalSteps <= Math.abs(jump) ? goalSteps : jump, MAX_JUMP_STEPS);
        } else {
          // A diagonal jump also ends on the goal's row or column, from where a straight jump may reach it.
          for (let current = node, count = 1; stepCount === 0; count++) {
            if ((costs[current + columnStep] & costs[current + offset - columnStep] & costs[current + offset]) === 0)
              break;
            current += offset;
            if (
              jumps[4 * current + getHorizontalPart(direction)] > 0 ||
              jumps[4 * current + getVerticalPart(direction)] > 0 ||
              count * columnStep === columnOffset ||
              count * rowStep === rowOffset ||
              count === MAX_JUMP_STEPS
            )
              stepCount = count;
          }
        }
        if (stepCount <= 0) continue;
        const next = node + stepCount * offset;
        const length = stepCount * (direction < FIRST_DIAGONAL ? STRAIGHT_LENGTH : DIAGONAL_LENGTH);
        if (states[next] !== 0 && distances[next] <= distances[node] + length) continue;
        distances[next] = distances[node] + length;
        states[next] = OPEN | direction;
        this.#stepCounts[next] = stepCount;
        const estimate = getOctileDistance(columnOffset - stepCount * columnStep, rowOffset - stepCount * rowStep);
        queue.push(next, length + estimate - ownEstimate);
      }
    }
    return false;
  }

  getSuccessor(node: number): number {
    return node - getNodeOffset(this.#states[node] & DIRECTION_MASK, this.#stride);
  }

  #reset(grid: CostGrid): void {
    const nodeCount = grid.costs.length;
    if (this.#states.length === nodeCount) this.#states.fill(0);
    else {
      this.#states = new Uint8Array(nodeCount);
      this.#stepCounts = new Uint8Array(nodeCount);
      this.#distances = new Int32Array(nodeCount);
    }
    this.#costs = grid.costs;
    this.#stride = grid.stride;
    this.#jumps = grid.getJumpTable();
    this.#queue.clear();
  }

  /** A bit for each direction in which a shortest path may leave `node`, given the direction that reached it. */
  #pruneDirections(node: number): number {
    const direction = this.#states[node] & DIRECTION_MASK;
    if (direction >= FIRST_DIAGONAL)
      return (1 << direction) | (1 << getHorizontalPart(direction)) | (1 << getVerticalPart(direction));
    const isHorizontal = direction <= LEFT;
    const offset = getNodeOffset(direction, this.#stride);
    let directions = 1 << direction;
    for (let index = 0; index < 2; index++) {
      const side = isHorizontal ? DOWN + index : index;
      const diagonal = isHorizontal ? 2 * side + direction : 2 * direction + side;
      if (hasForcedNeighbour(this.#costs, node, offset, getNodeOffset(side, this.#stride)))
        directions |= (1 << side) | (1 << diagonal);
    }
    return directions;
  }

  /** Gives the nodes between the path's jump points their directions. */
  #fillPath(goal: number, targetNode: number): void {
    for (let node = goal; node !== targetNode;) {
      const direction = this.#states[node] & DIRECTION_MASK;
      const offset = getNodeOffset(direction, this.#stride);
      for (let count = this.#stepCounts[node]; count > 0; count--, node -= offset) this.#states[node] = direction;
    }
  }
}
