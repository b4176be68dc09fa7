import { AABB_MAX, AABB_MIN, PENETRATION_TOLERANCE, SOLID_TILE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { SHAPED, SOLID, type TileMap, TRIGGER } from '../shapes/tile-map.ts';
import { Obstacle } from './obstacle.ts';
import { ShapeCast } from './shape-cast.ts';

const BACKSTEP = 10 * PENETRATION_TOLERANCE;

/** Detects hits on faces between adjacent solid tiles, or adjacent trigger tiles of one kind. A cast ignores them. */
export class InternalFaceTest {
  readonly #tiles: TileMap;
  readonly #point = new ShapeCast();
  readonly #neighbour: Obstacle;

  constructor(shapes: Shapes, tiles: TileMap) {
    this.#tiles = tiles;
    this.#neighbour = new Obstacle(shapes, tiles);
  }

  /** Whether the contact point of `cast` on `obstacle` was inside a tile of the same region just before the hit. */
  run(cast: ShapeCast, obstacle: Obstacle, mask: number): boolean {
    if (obstacle.collider !== SOLID_TILE) return false;
    const tiles = this.#tiles;
    const point = this.#point;
    this.#findPointBeforeContact(cast, obstacle);
    const column = Math.floor((point.x - tiles.extent[0]) * tiles.size[2]);
    const row = Math.floor((point.y - tiles.extent[1]) * tiles.size[3]);
    if (!tiles.contains(column, row)) return false;
    const value = tiles.cells[row * tiles.columns + column];
    const role = tiles.roles[value];
    const isTrigger = obstacle.cell >= 0 && (tiles.roles[tiles.cells[obstacle.cell]] & TRIGGER) !== 0;
    const isSameRegion = isTrigger
      ? role & TRIGGER && tiles.proxyObjects.ints[value] === obstacle.object
      : role & SOLID;
    if (!isSameRegion || !(tiles.layers[value] & mask)) return false;
    if (!(role & SHAPED)) return true;
    for (let piece = 0; piece < this.#neighbour.countPieces(value); piece++) {
      this.#neighbour.loadTile(column, row, piece);
      if (point.intersectsObstacle(this.#neighbour)) return true;
    }
    return false;
  }

  #findPointBeforeContact(cast: ShapeCast, { box }: Obstacle): void {
    const time = cast.timeOfImpact - BACKSTEP / (Math.abs(cast.dx) + Math.abs(cast.dy));
    for (let axis = 0; axis < 2; axis++) {
      const centre = axis === 0 ? cast.x + cast.dx * time : cast.y + cast.dy * time;
      const halfSize = axis === 0 ? cast.halfWidth : cast.halfHeight;
      const normal = axis === 0 ? cast.normalX : cast.normalY;
      // Parallel to a flat face the contact is an interval, and its midpoint represents it.
      const midpoint =
        (Math.max(centre - halfSize, box[AABB_MIN + axis]) + Math.min(centre + halfSize, box[AABB_MAX + axis])) / 2;
      const coordinate = normal === 0 && halfSize > 0 ? midpoint : centre - Math.sign(normal) * halfSize;
      if (axis === 0) this.#point.x = coordinate;
      else this.#point.y = coordinate;
    }
  }
}
