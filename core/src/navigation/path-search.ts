import type { CostGrid } from './cost-grid.ts';

/** Finds a cheapest path between two distinct open nodes. It searches from the target, so the path reads forwards. */
export interface PathSearch {
  /** Returns whether there is a path. */
  run(grid: CostGrid, startNode: number, targetNode: number, isDiagonal: boolean): boolean;
  /** The next node after a node of the path other than the target. */
  getSuccessor(node: number): number;
}
