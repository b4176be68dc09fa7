import {
  AABB_MAX,
  AABB_MIN,
  COLLIDER,
  DIAGONAL_DOWN,
  DIAGONAL_UP,
  HALF_SIZE,
  IS_ONE_WAY,
  KIND,
  OBJECT,
  OFFSET,
  RADIUS,
  SOLID_TILE,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { ONE_WAY, SHAPED, type TileMap } from '../shapes/tile-map.ts';

// Beyond any valid coordinate, so that a level's edge acts as a half-plane.
const EDGE_EXTENT = 1e12;

/** The geometry under test: a collider, a tile or an edge of the level. */
export class Obstacle {
  /** Its AABB. */
  readonly box = new Float64Array(4);
  /** Above 0 for a circle. */
  radius = 0;
  /** The vertices of a convex polygon or a segment, as x, y, x, y. If `corners` is 0, it is a box or a circle. */
  points = new Float64Array(16);
  corners = 0;
  oneWay = false;
  object = 0;
  collider = 0;
  cell = -1;
  readonly #shapes: Shapes;
  readonly #tiles: TileMap;

  constructor(shapes: Shapes, tiles: TileMap) {
    this.#shapes = shapes;
    this.#tiles = tiles;
  }

  loadShape(shape: number): void {
    const { floats, ints, objects } = this.#shapes;
    const { box, points } = this;
    const kind = ints[2 * shape + KIND];
    this.object = ints[2 * shape + OBJECT];
    this.collider = ints[2 * shape + COLLIDER];
    this.cell = -1;
    this.oneWay = (kind & IS_ONE_WAY) !== 0;
    this.radius = floats[shape + RADIUS];
    for (let axis = 0; axis < 2; axis++) {
      const centre = objects.floats[this.object + axis] + floats[shape + OFFSET + axis];
      box[AABB_MIN + axis] = centre - floats[shape + HALF_SIZE + axis];
      box[AABB_MAX + axis] = centre + floats[shape + HALF_SIZE + axis];
    }
    this.corners = kind & (DIAGONAL_DOWN | DIAGONAL_UP) ? 2 : 0;
    if (this.corners === 0) return;
    points[0] = box[AABB_MIN];
    points[1] = box[kind & DIAGONAL_DOWN ? AABB_MIN + 1 : AABB_MAX + 1];
    points[2] = box[AABB_MAX];
    points[3] = box[kind & DIAGONAL_DOWN ? AABB_MAX + 1 : AABB_MIN + 1];
  }

  /** The number of convex pieces in the tile with the cell value `value`. */
  countPieces(value: number): number {
    const tiles = this.#tiles;
    return tiles.roles[value] & SHAPED ? tiles.terrain.kinds[value - 1].shapes!.length : 1;
  }

  loadTile(column: number, row: number, piece: number): void {
    const { extent, size, columns, cells, roles, proxyObjects } = this.#tiles;
    const { box } = this;
    this.cell = row * columns + column;
    const value = cells[this.cell];
    this.object = proxyObjects.ints[value];
    this.collider = SOLID_TILE;
    this.oneWay = (roles[value] & ONE_WAY) !== 0;
    this.radius = this.corners = 0;
    box[AABB_MIN] = extent[0] + column * size[0];
    box[AABB_MIN + 1] = extent[1] + row * size[1];
    box[AABB_MAX] = extent[0] + (column + 1) * size[0];
    box[AABB_MAX + 1] = extent[1] + (row + 1) * size[1];
    if (roles[value] & SHAPED) this.#loadPolygon(this.#tiles.terrain.kinds[value - 1].shapes![piece]);
  }

  #loadPolygon(fractions: readonly number[]): void {
    if (this.points.length < fractions.length) this.points = new Float64Array(fractions.length);
    const { box, points } = this;
    for (let axis = 0; axis < 2; axis++) {
      const origin = box[AABB_MIN + axis];
      box[AABB_MIN + axis] = Infinity;
      box[AABB_MAX + axis] = -Infinity;
      for (let index = axis; index < fractions.length; index += 2) {
        points[index] = origin + fractions[index] * this.#tiles.size[axis];
        box[AABB_MIN + axis] = Math.min(box[AABB_MIN + axis], points[index]);
        box[AABB_MAX + axis] = Math.max(box[AABB_MAX + axis], points[index]);
      }
    }
    this.corners = fractions.length >> 1;
  }

  /** Loads the half-plane beyond `side` of the level: 0 to 3 for left, top, right and bottom. */
  loadEdge(side: number): void {
    const { box } = this;
    this.object = this.#tiles.proxyObjects.ints[0];
    this.collider = SOLID_TILE;
    this.cell = -1;
    this.oneWay = false;
    this.radius = this.corners = 0;
    box[AABB_MIN] = box[AABB_MIN + 1] = -EDGE_EXTENT;
    box[AABB_MAX] = box[AABB_MAX + 1] = EDGE_EXTENT;
    box[side ^ 2] = this.#tiles.extent[side];
  }
}
