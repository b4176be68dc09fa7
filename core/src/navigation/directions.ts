// Integer step lengths, so that every engine breaks ties alike. 17 / 12 is within 0.2% of the square root of 2.
export const STRAIGHT_LENGTH = 12;
export const DIAGONAL_LENGTH = 17;

// A direction indexes these. The first four are straight, and the rest diagonal.
export const COLUMN_STEPS: readonly number[] = [1, -1, 0, 0, 1, -1, 1, -1];
export const ROW_STEPS: readonly number[] = [0, 0, 1, -1, 1, 1, -1, -1];
export const RIGHT = 0;
export const LEFT = 1;
export const DOWN = 2;
export const UP = 3;
export const FIRST_DIAGONAL = 4;

// A node's state in a search is 0 until it is reached, and then these bits and the direction that reached it.
export const DIRECTION_MASK = 7;
export const OPEN = 8;
export const CLOSED = 16;

/** The difference in node index of one step. */
export const getNodeOffset = (direction: number, stride: number): number =>
  COLUMN_STEPS[direction] + ROW_STEPS[direction] * stride;

/** The length of the shortest path with diagonal steps and no obstacles. */
export function getOctileDistance(columnOffset: number, rowOffset: number): number {
  const columnGap = Math.abs(columnOffset);
  const rowGap = Math.abs(rowOffset);
  const diagonalSaving = (2 * STRAIGHT_LENGTH - DIAGONAL_LENGTH) * Math.min(columnGap, rowGap);
  return STRAIGHT_LENGTH * (columnGap + rowGap) - diagonalSaving;
}
