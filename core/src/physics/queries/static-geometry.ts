import { Table } from '../../state/index.ts';
import type { Physics } from '../physics.ts';
import { ALL_LAYERS } from '../body.ts';
import {
  DIAGONAL_DOWN,
  DIAGONAL_UP,
  EPSILON,
  HALF_SIZE,
  KIND,
  KINEMATIC,
  LAYER,
  LIVE,
  MASK,
  OBJECT,
  OFFSET,
  RADIUS,
  TYPE,
} from '../shapes/columns.ts';
import { SOLID } from '../shapes/tile-map.ts';
import type { SpatialQuery, Visitor } from './spatial-query.ts';

// A solid's row, all floats. Adding an axis to CENTRE or EXTENT picks x or y.
const CENTRE = 0;
const EXTENT = 2;
const CIRCLE_RADIUS = 4;
/** The sign of a diagonal segment's slope, or 0. */
const SLOPE_SIGN = 5;
const LAYERS = 6;
const STRIDE = 7;

/** The tiles and the solids that are neither dynamic nor kinematic. It is a cache, and no result depends on its order. */
export class StaticGeometry implements Visitor {
  /** Incremented by `refresh` if the geometry has changed. */
  version = 0;
  /** The input of `isLineClear`: x and y of one end, then of the other. */
  readonly line = new Float64Array(4);
  readonly #physics: Physics;
  readonly #solids = new Table(STRIDE);
  readonly #row = new Float64Array(STRIDE);
  readonly #aabb = new Float64Array(4);
  readonly #cellRange = new Int32Array(4);
  #tilesVersion = -1;
  #solidsVersion = -1;

  constructor(physics: Physics) {
    this.#physics = physics;
  }

  refresh(): void {
    const { tiles, shapes } = this.#physics;
    this.#physics.refresh();
    if (this.#solidsVersion !== shapes.solidsVersion) this.#collectSolids();
    if (this.#tilesVersion !== tiles.version) this.version++;
    this.#tilesVersion = tiles.version;
  }

  /** Zeroes `cells[origin + row * stride + column]` for each cell that a solid on a layer in `mask` overlaps. */
  clearOccupiedCells(cells: Uint8Array, origin: number, stride: number, mask: number): void {
    const { floats, end } = this.#solids;
    const range = this.#cellRange;
    for (let solid = 0; solid < end; solid += STRIDE) {
      if (!(floats[solid + LAYERS] & mask)) continue;
      for (let axis = 0; axis < 2; axis++) {
        // Touching is not overlapping, except that a segment on a grid line occupies the cells on both sides.
        const extent = floats[solid + EXTENT + axis];
        const halfSize = extent > 2 * EPSILON ? extent - EPSILON : 3 * EPSILON;
        this.#aabb[axis] = floats[solid + CENTRE + axis] - halfSize;
        this.#aabb[2 + axis] = floats[solid + CENTRE + axis] + halfSize;
      }
      this.#physics.tiles.getCellRange(this.#aabb, range);
      for (let row = range[1]; row <= range[3]; row++) {
        for (let column = range[0]; column <= range[2]; column++)
          if (this.#overlapsCell(solid, column, row)) cells[origin + row * stride + column] = 0;
      }
    }
  }

  /** Whether `line` neither starts in nor crosses a solid tile or static solid on a layer in `mask`. */
  isLineClear(mask: number): boolean {
    const { spatialQuery, shapes } = this.#physics;
    const { cast } = spatialQuery;
    const { line } = this;
    shapes.updatePlatformGroup();
    // The bias keeps the line from passing along the edge between two tiles.
    cast.x = line[0] + 2 * EPSILON;
    cast.y = line[1] + 2 * EPSILON;
    cast.dx = line[2] - line[0];
    cast.dy = line[3] - line[1];
    cast.halfWidth = cast.halfHeight = cast.radius = cast.depth = 0;
    spatialQuery.roleMask = SOLID;
    spatialQuery.mask = mask;
    spatialQuery.layer = ALL_LAYERS;
    spatialQuery.ignored = 0;
    spatialQuery.run(this);
    return spatialQuery.maxFraction >= 0;
  }

  visit(spatialQuery: SpatialQuery): void {
    if (!this.#isKinematic(spatialQuery.obstacle.object)) spatialQuery.maxFraction = -Infinity;
  }

  #isKinematic(object: number): boolean {
    const { bodies } = this.#physics.shapes;
    return bodies.isActiveAt(object) && bodies.ints[2 * bodies.getRowOffset(object) + TYPE] === KINEMATIC;
  }

  /** Compares as it copies, because `solidsVersion` also changes with each restore and with kinematic bodies. */
  #collectSolids(): void {
    const { shapes } = this.#physics;
    const { ints } = shapes;
    const solids = this.#solids;
    let offset = 0;
    let hasChanged = false;
    // A static solid that game code has moved is in the group of platforms.
    for (let group = 0; group < 2; group++) {
      const { items, length } = (group === 0 ? shapes.staticSolids : shapes.platforms).members;
      for (let index = 0; index < length; index++) {
        const shape = items[index];
        if (!(ints[2 * shape + KIND] & LIVE) || ints[2 * shape + MASK] === 0) continue;
        if (this.#isKinematic(ints[2 * shape + OBJECT])) continue;
        this.#loadRow(shape);
        if (offset === solids.end) {
          solids.extend();
          hasChanged = true;
        }
        for (let column = 0; column < STRIDE; column++, offset++) {
          hasChanged ||= solids.floats[offset] !== this.#row[column];
          solids.floats[offset] = this.#row[column];
        }
      }
    }
    if (hasChanged || offset !== solids.end) this.version++;
    solids.end = offset;
    this.#solidsVersion = shapes.solidsVersion;
  }

  #loadRow(shape: number): void {
    const { floats, ints, objects } = this.#physics.shapes;
    const row = this.#row;
    const kind = ints[2 * shape + KIND];
    for (let axis = 0; axis < 2; axis++) {
      row[CENTRE + axis] = objects.floats[ints[2 * shape + OBJECT] + axis] + floats[shape + OFFSET + axis];
      row[EXTENT + axis] = floats[shape + HALF_SIZE + axis];
    }
    row[CIRCLE_RADIUS] = floats[shape + RADIUS];
    row[SLOPE_SIGN] = kind & DIAGONAL_DOWN ? 1 : kind & DIAGONAL_UP ? -1 : 0;
    row[LAYERS] = ints[2 * shape + LAYER];
  }

  /** For a cell that overlaps the solid's AABB. */
  #overlapsCell(solid: number, column: number, row: number): boolean {
    const { floats } = this.#solids;
    const { extent, size } = this.#physics.tiles;
    const dx = extent[0] + (column + 0.5) * size[0] - floats[solid + CENTRE];
    const dy = extent[1] + (row + 0.5) * size[1] - floats[solid + CENTRE + 1];
    const radius = floats[solid + CIRCLE_RADIUS];
    if (radius > 0) {
      const gapX = Math.max(0, Math.abs(dx) - size[0] / 2);
      const gapY = Math.max(0, Math.abs(dy) - size[1] / 2);
      return gapX * gapX + gapY * gapY < radius * radius;
    }
    if (floats[solid + SLOPE_SIGN] === 0) return true;
    // The separating axis test on the segment's normal.
    const normalX = floats[solid + EXTENT + 1];
    const normalY = floats[solid + EXTENT];
    const distance = Math.abs(dx * normalX - floats[solid + SLOPE_SIGN] * dy * normalY);
    return distance < (size[0] * normalX + size[1] * normalY) / 2;
  }
}
