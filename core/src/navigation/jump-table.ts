import { FIRST_DIAGONAL, getNodeOffset, LEFT } from './directions.ts';

/** Keeps entries within 16 bits. An extra jump point changes no path's cost. */
const MAX_DISTANCE = 30_000;

/** Whether a straight step by `offset` into `node` has just passed an obstacle's corner on the side at `sideOffset`. */
export const hasForcedNeighbour = (costs: Uint8Array, node: number, offset: number, sideOffset: number): boolean =>
  costs[node + sideOffset] > costs[node + sideOffset - offset];

/**
 * Writes `jumps[4 * node + direction]` for each open node and straight direction of a uniform grid: the number of steps
 * to the next jump point or, if an obstacle comes first, minus the number of free steps.
 */
export function fillJumpTable(jumps: Int16Array, costs: Uint8Array, stride: number): void {
  for (let direction = 0; direction < FIRST_DIAGONAL; direction++) {
    const offset = getNodeOffset(direction, stride);
    const sideOffset = direction <= LEFT ? stride : 1;
    // An entry depends on the next node's, so the scan runs against the direction.
    const scanStep = offset > 0 ? -1 : 1;
    for (let node = offset > 0 ? costs.length - 1 : 0; node >= 0 && node < costs.length; node += scanStep) {
      if (costs[node] === 0) continue;
      const next = node + offset;
      const nextJump = jumps[4 * next + direction];
      let jump = nextJump > 0 ? nextJump + 1 : nextJump - 1;
      if (costs[next] === 0) jump = 0;
      else if (
        hasForcedNeighbour(costs, next, offset, sideOffset) ||
        hasForcedNeighbour(costs, next, offset, -sideOffset) ||
        Math.abs(jump) > MAX_DISTANCE
      )
        jump = 1;
      jumps[4 * node + direction] = jump;
    }
  }
}
