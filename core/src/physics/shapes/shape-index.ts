import type { IntList } from '../../state/index.ts';

/** A spatial index over one group of shapes. `ShapeGroup` in the broad phase implements and documents it. */
export interface ShapeIndex {
  readonly members: IntList;
  readonly live: number;
  clear(): void;
  add(shape: number): void;
  remove(shape: number): void;
  updateShape(shape: number): void;
  updateAllShapes(): void;
  query(aabb: Float64Array, results: IntList): void;
  queryByAabb(aabb: Float64Array, results: IntList): void;
}
