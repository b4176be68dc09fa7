import type { CostGrid } from './cost-grid.ts';
import { DOWN, getNodeOffset, LEFT, RIGHT, UP } from './directions.ts';
import type { PathSearch } from './path-search.ts';

// A node's state starts as its cost: 0 if it is blocked, or 1. A visit makes it `2 * direction + 2`.
const UNVISITED = 1;

/** Pushes `node` if it is unvisited, and returns the new stack length. A branch here would be unpredictable. */
function visitNode(states: Uint8Array, stack: Int32Array, length: number, node: number, direction: number): number {
  const state = states[node];
  const isUnvisited = state & UNVISITED;
  states[node] = state + (-isUnvisited & (2 * direction + 1));
  stack[length] = node;
  return length + isUnvisited;
}

/**
 * Hadlock's algorithm, for uniform costs and straight steps. It needs no distances or priority queue: each round takes
 * every possible step towards the goal, and then one step away from it.
 */
export class HadlockSearch implements PathSearch {
  #states = new Uint8Array(0);
  #stack = new Int32Array(0);
  /** The nodes that the current round has expanded. */
  #roundNodes = new Int32Array(0);
  #stride = 0;

  run({ costs, stride }: CostGrid, goal: number, targetNode: number): boolean {
    if (this.#states.length !== costs.length) {
      this.#states = new Uint8Array(costs.length);
      this.#stack = new Int32Array(costs.length);
      this.#roundNodes = new Int32Array(costs.length);
    }
    this.#stride = stride;
    const states = this.#states;
    const stack = this.#stack;
    const roundNodes = this.#roundNodes;
    const goalRow = (goal / stride) | 0;
    states.set(costs);
    let length = visitNode(states, stack, 0, targetNode, RIGHT);
    while (length > 0) {
      let roundCount = 0;
      while (length > 0) {
        const node = (roundNodes[roundCount++] = stack[--length]);
        if (node === goal) return true;
        const rowOffset = goalRow - ((node / stride) | 0);
        const columnOffset = goal - node - rowOffset * stride;
        const isLeft = columnOffset >>> 31;
        const isUp = rowOffset >>> 31;
        const horizontal = columnOffset === 0 ? node : node + 1 - 2 * isLeft;
        const vertical = rowOffset === 0 ? node : node + stride - 2 * isUp * stride;
        // The axis with the larger gap is pushed last and so tried first, which keeps both axes available for longest.
        if (Math.abs(columnOffset) > Math.abs(rowOffset)) {
          length = visitNode(states, stack, length, vertical, DOWN + isUp);
          length = visitNode(states, stack, length, horizontal, RIGHT + isLeft);
        } else {
          length = visitNode(states, stack, length, horizontal, RIGHT + isLeft);
          length = visitNode(states, stack, length, vertical, DOWN + isUp);
        }
      }
      for (let index = roundCount - 1; index >= 0; index--) {
        const node = roundNodes[index];
        length = visitNode(states, stack, length, node + 1, RIGHT);
        length = visitNode(states, stack, length, node - 1, LEFT);
        length = visitNode(states, stack, length, node + stride, DOWN);
        length = visitNode(states, stack, length, node - stride, UP);
      }
    }
    return false;
  }

  getSuccessor(node: number): number {
    return node - getNodeOffset((this.#states[node] >> 1) - 1, this.#stride);
  }
}
