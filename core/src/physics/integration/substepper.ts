import { DT } from '../../math/index.ts';
import type { SpatialQuery } from '../queries/spatial-query.ts';
import { GRAVITY, HALF_SIZE, IS_DYNAMIC, KIND, LAYER, MASK, NEXT, PENETRATION_TOLERANCE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { BLOCKS } from '../shapes/tile-map.ts';
import type { BodyMover } from './body-mover.ts';

const MAX_SUBSTEPS = 256;
/** A diagonal move longer than this on both axes may be split even in empty space, so no fast path may take it. */
export const MAX_UNSPLIT_DISTANCE = MAX_SUBSTEPS - 2;

/** The maximum deviation of a shape from the straight line of its move: a quarter of its size, and at least a pixel. */
export function getMaxDeviation(shapeFloats: Float64Array, shape: number): number {
  return Math.max(1, Math.min(shapeFloats[shape + HALF_SIZE], shapeFloats[shape + HALF_SIZE + 1]) / 2);
}

/** Splits fast diagonal moves into substeps, because moving on x and then on y would take a bullet around a corner. */
export class Substepper {
  readonly #shapes: Shapes;
  readonly #spatialQuery: SpatialQuery;

  constructor(shapes: Shapes, spatialQuery: SpatialQuery) {
    this.#shapes = shapes;
    this.#spatialQuery = spatialQuery;
  }

  /** The number of substeps that the selected body needs for `move`. */
  countSubsteps({ object, body }: BodyMover, move: Float64Array): number {
    const shapes = this.#shapes;
    const deviation = Math.min(Math.abs(move[0]), Math.abs(move[1]));
    // One tick of gravity is ignored, so a grounded body always takes one substep.
    if (deviation <= 1 || deviation <= shapes.bodies.floats[body + GRAVITY] * DT * DT) return 1;
    let substepCount = 1;
    for (let shape = shapes.getFirstShape(object); shape !== 0; shape = shapes.ints[2 * shape + NEXT]) {
      if (!(shapes.ints[2 * shape + KIND] & IS_DYNAMIC)) continue;
      const requiredCount = Math.ceil(deviation / getMaxDeviation(shapes.floats, shape));
      if (requiredCount >= MAX_SUBSTEPS) return MAX_SUBSTEPS;
      if (requiredCount > substepCount && this.#isSolidInSweptAabb(object, shape, move)) substepCount = requiredCount;
    }
    return substepCount;
  }

  #isSolidInSweptAabb(object: number, shape: number, move: Float64Array): boolean {
    const spatialQuery = this.#spatialQuery;
    const { cast } = spatialQuery;
    cast.loadShape(this.#shapes, shape);
    cast.x += move[0] / 2;
    cast.y += move[1] / 2;
    cast.halfWidth += Math.abs(move[0]) / 2;
    cast.halfHeight += Math.abs(move[1]) / 2;
    cast.radius = 0;
    cast.depth = PENETRATION_TOLERANCE;
    spatialQuery.roleMask = BLOCKS;
    spatialQuery.mask = this.#shapes.ints[2 * shape + MASK];
    spatialQuery.layer = this.#shapes.ints[2 * shape + LAYER];
    spatialQuery.ignored = object;
    return spatialQuery.hasAnyHit();
  }
}
