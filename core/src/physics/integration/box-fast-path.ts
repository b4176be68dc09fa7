import { DT } from '../../math/index.ts';
import { IntList } from '../../state/index.ts';
import { FLAGS, ID, MAY_PENETRATE, OWNER, POSITION_SET, SLOT_SHIFT } from '../../world/index.ts';
import { Obstacle } from '../narrow-phase/obstacle.ts';
import {
  AABB_MAX,
  AABB_MIN,
  CEILING,
  EPSILON,
  GRAVITY,
  GROUND,
  GROUNDED,
  HALF_SIZE,
  KIND,
  LIVE,
  MASK,
  MOVED_BY_HAND,
  NEEDS_HIT_RESPONSE,
  MAX_SLOPE_TANGENT,
  NORMAL,
  OFFSET,
  PENETRATION_TOLERANCE,
  RADIUS,
  SLIP,
  VELOCITY,
  WALKS,
  WALL,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { BLOCKS, SHAPED, SOLID, type TileMap } from '../shapes/tile-map.ts';
import type { FreeRegionCache } from './free-region-cache.ts';
import { computeEndSpeed, computeFall, getStartSpeed } from './gravity.ts';
import type { Platforms } from './platforms.ts';
import { getMaxDeviation, MAX_UNSPLIT_DISTANCE } from './substepper.ts';

// Results of `#findBlocker`, besides the row offset of a solid tile's proxy object.
const CLEAR = 0;
const NEEDS_SWEEP = -1;

/**
 * A fast path for a simple box with only full solid tiles nearby. It gives the same result as `Integrator`, several
 * times faster, and leaves any other body to it. The choice of path depends only on simulation state.
 */
export class BoxFastPath {
  readonly #shapes: Shapes;
  readonly #tiles: TileMap;
  readonly #platforms: Platforms;
  readonly #freeRegionCache: FreeRegionCache;
  readonly #obstacle: Obstacle;
  readonly #aabb = new Float64Array(4);
  readonly #cellRange = new Int32Array(4);
  readonly #candidates = new IntList();

  constructor(shapes: Shapes, tiles: TileMap, platforms: Platforms, freeRegionCache: FreeRegionCache) {
    this.#freeRegionCache = freeRegionCache;
    this.#platforms = platforms;
    this.#shapes = shapes;
    this.#tiles = tiles;
    this.#obstacle = new Obstacle(shapes, tiles);
  }

  /** Moves `remainingBodies` from `index`. Returns the index of the first that needs the general path. */
  run(index: number, isTerrainListening: boolean, wereAnyPushed: boolean): number {
    const { bodies, objects, floats: shapeFloats, ints: shapeInts, simpleShapes } = this.#shapes;
    const { floats, ints } = bodies;
    const { items, length } = this.#freeRegionCache.remainingBodies;
    const { floats: positions, ints: objectInts } = objects;
    const { extent, size, columns, rows, cells, wallSides } = this.#tiles;
    const left = extent[0];
    const top = extent[1];
    const tileWidth = size[0];
    const tileHeight = size[1];
    const inverseWidth = size[2];
    const inverseHeight = size[3];
    const hasOtherGeometry = this.#tiles.hasShapes || this.#shapes.staticSolids.live + this.#shapes.platforms.live > 0;
    const simpleBoxShapes = simpleShapes.items;

    for (; index < length; index++) {
      const body = items[index];
      const row = 2 * body;
      const object = ints[row + OWNER];
      const shape = simpleBoxShapes[object >> SLOT_SHIFT];
      if (
        shape === 0 ||
        ((objectInts[2 * object + FLAGS] & (MAY_PENETRATE | POSITION_SET)) | ints[row + MOVED_BY_HAND]) !== 0
      )
        break;

      const gravity = floats[body + GRAVITY];
      const vx = floats[body + VELOCITY];
      const startSpeed = getStartSpeed(floats, body);
      const vy = computeEndSpeed(floats, body, startSpeed);
      const dx = vx * DT;
      const dy = computeFall(startSpeed, vy);
      const halfWidth = shapeFloats[shape + HALF_SIZE];
      const halfHeight = shapeFloats[shape + HALF_SIZE + 1];
      const offsetX = shapeFloats[shape + OFFSET];
      const offsetY = shapeFloats[shape + OFFSET + 1];
      let x = positions[object] + dx;
      let y = positions[object + 1];

      // The x move, in cell units. A body that is near the grid's edge, or crosses a full cell, takes the general path.
      let firstColumn = (x + offsetX - halfWidth - left) * inverseWidth;
      let lastColumn = (x + offsetX + halfWidth - left) * inverseWidth;
      const firstRow = (y + offsetY - halfHeight - top) * inverseHeight;
      const lastRow = (y + offsetY + halfHeight - top) * inverseHeight;
      const rowDelta = dy * inverseHeight;
      const epsilonX = EPSILON * inverseWidth;
      const epsilonY = EPSILON * inverseHeight;
      if (!(Math.abs(dx * inverseWidth) < 0.9 && Math.abs(rowDelta) < 0.9 && Math.abs(dy) < MAX_UNSPLIT_DISTANCE))
        break;
      const isCircle = shapeFloats[shape + RADIUS] > 0;
      // A circle or a substepped move acts like this loop only if there is nothing to hit.
      const needsOpenSpace = isCircle || Math.min(Math.abs(dx), Math.abs(dy)) > getMaxDeviation(shapeFloats, shape);
      if (
        (hasOtherGeometry || needsOpenSpace) &&
        !this.#isNeighbourhoodClear(body, object, shape, needsOpenSpace ? BLOCKS : SHAPED)
      )
        break;
      if (wereAnyPushed && this.#platforms.hasPushed(object)) break;
      const isInGrid =
        firstColumn > epsilonX &&
        lastColumn + epsilonX < columns &&
        firstRow > 0 &&
        lastRow < rows &&
        firstRow + rowDelta > epsilonY &&
        lastRow + rowDelta + epsilonY < rows;
      if (
        !isInGrid &&
        (wallSides !== 0 ||
          (columns > 0 && lastColumn > -1 && firstColumn < columns + 1 && lastRow > -1 && firstRow < rows + 1))
      )
        break;

      let wall = CLEAR;
      const column = (dx > 0 ? lastColumn + epsilonX : firstColumn - epsilonX) | 0;
      const firstCell = ((firstRow + epsilonY) | 0) * columns + column;
      const lastCell = ((lastRow - epsilonY) | 0) * columns + column;
      if (isInGrid && dx !== 0 && ((cells[firstCell] | cells[lastCell]) !== 0 || lastCell > firstCell + columns)) {
        wall = this.#findBlocker(firstCell, lastCell, columns, shapeInts[2 * shape + MASK]);
        if (wall !== CLEAR) {
          if (wall === NEEDS_SWEEP || isTerrainListening || shapeInts[2 * shape + KIND] & NEEDS_HIT_RESPONSE) break;
          if (floats[body + SLIP] !== 0 && ints[row + WALKS] === 0 && gravity === 0) break;
          x =
            dx > 0
              ? left + column * tileWidth - (halfWidth + offsetX)
              : left + (column + 1) * tileWidth + (halfWidth - offsetX);
          if ((dx > 0 ? positions[object] - x : x - positions[object]) > EPSILON) break;
          firstColumn = (x + offsetX - halfWidth - left) * inverseWidth;
          lastColumn = (x + offsetX + halfWidth - left) * inverseWidth;
        }
      }

      let floor = CLEAR;
      const leadingRow = (dy < 0 ? firstRow + rowDelta - epsilonY : lastRow + rowDelta + epsilonY) | 0;
      const leftCell = leadingRow * columns + ((firstColumn + epsilonX) | 0);
      const rightCell = leadingRow * columns + ((lastColumn - epsilonX) | 0);
      if (isInGrid && ((cells[leftCell] | cells[rightCell]) !== 0 || rightCell > leftCell + 1)) {
        const walks = gravity > 0 || ints[row + WALKS] !== 0;
        if (dy !== 0 || walks) floor = this.#findBlocker(leftCell, rightCell, 1, shapeInts[2 * shape + MASK]);
        if (floor !== CLEAR) {
          if (floor === NEEDS_SWEEP || isTerrainListening || shapeInts[2 * shape + KIND] & NEEDS_HIT_RESPONSE) break;
          if ((dy < 0 || !walks) && floats[body + SLIP] !== 0) break;
          const impactY =
            dy < 0
              ? top + (leadingRow + 1) * tileHeight + (halfHeight - offsetY)
              : top + leadingRow * tileHeight - (halfHeight + offsetY);
          if ((dy < 0 ? impactY - y : y - impactY) > EPSILON) break;
          y = impactY;
        }
      }
      if (floor === CLEAR) {
        // A body that has just left the ground may need to snap down to a slope.
        if (dy >= 0 && ints[row + GROUNDED] !== 0 && (isCircle ? floats[body + NORMAL] !== 0 : hasOtherGeometry)) break;
        y += dy;
      }

      const lands = floor !== CLEAR && dy >= 0;
      const side = wall === CLEAR ? 0 : dx > 0 ? 1 : -1;
      positions[object] = x + 0;
      positions[object + 1] = y + 0;
      if (side !== 0) floats[body + VELOCITY] = 0;
      floats[body + VELOCITY + 1] = floor !== CLEAR && (lands ? vy > 0 : vy < 0) ? 0 : vy;
      floats[body + NORMAL] = floor === CLEAR ? 0 - side : 0;
      floats[body + NORMAL + 1] = floor === CLEAR ? 0 : lands ? -1 : 1;
      ints[row + WALL] = side;
      ints[row + GROUNDED] = lands ? 1 : 0;
      ints[row + CEILING] = floor !== CLEAR && !lands ? 1 : 0;
      ints[row + GROUND] = lands ? floor : 0;
      ints[row + GROUND + 1] = lands ? objectInts[2 * floor + ID] : 0;
      if (isInGrid && side === 0) this.#freeRegionCache.cacheRegion(object, shape, lands ? floor : 0);
    }
    return index;
  }

  /** Whether a simple box can move by `distances[offset]` without a hit. False means only that a sweep is needed. */
  isClear(object: number, axis: number, direction: number, distances: Float64Array, offset: number): boolean {
    return (
      this.#freeRegionCache.containsMove(object, axis, direction, distances, offset) === 1 ||
      this.#isSweptAabbClear(object, axis, direction, distances, offset)
    );
  }

  #isSweptAabbClear(object: number, axis: number, direction: number, distances: Float64Array, offset: number): boolean {
    const shapes = this.#shapes;
    const shape = shapes.simpleShapes.items[object >> SLOT_SHIFT];
    if (shape === 0) return false;
    const { floats } = shapes;
    const { extent, size, columns, rows, cells } = this.#tiles;
    const range = Math.abs(distances[offset]) + PENETRATION_TOLERANCE;
    const x = shapes.objects.floats[object] + floats[shape + OFFSET];
    const y = shapes.objects.floats[object + 1] + floats[shape + OFFSET + 1];
    const halfWidth = floats[shape + HALF_SIZE] - EPSILON / 2;
    const halfHeight = floats[shape + HALF_SIZE + 1] - EPSILON / 2;
    const left = x - halfWidth - (axis === 0 && direction < 0 ? range : 0);
    const right = x + halfWidth + (axis === 0 && direction > 0 ? range : 0);
    const top = y - halfHeight - (axis === 1 && direction < 0 ? range : 0);
    const bottom = y + halfHeight + (axis === 1 && direction > 0 ? range : 0);
    const firstColumn = (left - extent[0]) * size[2];
    const lastColumn = (right - extent[0]) * size[2];
    const firstRow = (top - extent[1]) * size[3];
    const lastRow = (bottom - extent[1]) * size[3];
    if (firstColumn >= 0 && firstRow >= 0 && lastColumn < columns && lastRow < rows) {
      for (let row = firstRow | 0; row <= lastRow; row++) {
        for (let column = firstColumn | 0; column <= lastColumn; column++)
          if (cells[row * columns + column] !== 0) return false;
      }
    } else if (
      this.#tiles.wallSides !== 0 ||
      (lastColumn >= 0 && lastRow >= 0 && firstColumn <= columns && firstRow <= rows)
    )
      return false;
    if (shapes.staticSolids.live + shapes.platforms.live === 0) return true;
    this.#aabb[AABB_MIN] = left;
    this.#aabb[AABB_MIN + 1] = top;
    this.#aabb[AABB_MAX] = right;
    this.#aabb[AABB_MAX + 1] = bottom;
    return this.#isFreeOfSolids();
  }

  /** The one proxy object of the full solid tiles in a range of cells, or else CLEAR or NEEDS_SWEEP. */
  #findBlocker(first: number, last: number, step: number, mask: number): number {
    const { cells, roles, layers, proxyObjects } = this.#tiles;
    let blocker = CLEAR;
    for (let cell = first; cell <= last; cell += step) {
      const value = cells[cell];
      if (value === 0 || !(roles[value] & BLOCKS) || !(layers[value] & mask)) continue;
      if (roles[value] !== SOLID || (blocker !== CLEAR && blocker !== proxyObjects.ints[value])) return NEEDS_SWEEP;
      blocker = proxyObjects.ints[value];
    }
    return blocker;
  }

  /** Whether this tick's move can touch no static solid, platform or blocking tile with a role in `roleMask`. */
  #isNeighbourhoodClear(body: number, object: number, shape: number, roleMask: number): boolean {
    const shapes = this.#shapes;
    const { floats } = shapes.bodies;
    for (let axis = 0; axis < 2; axis++) {
      const centre = shapes.objects.floats[object + axis] + shapes.floats[shape + OFFSET + axis];
      const speed = Math.abs(floats[body + VELOCITY + axis]) + axis * floats[body + GRAVITY] * DT;
      const range = shapes.floats[shape + HALF_SIZE + axis] + speed * DT + PENETRATION_TOLERANCE;
      this.#aabb[AABB_MIN + axis] = centre - range;
      this.#aabb[AABB_MAX + axis] = centre + range;
    }
    // To a circle a tile's corner is a slope, which a grounded body follows down.
    if (shapes.floats[shape + RADIUS] > 0 && shapes.bodies.ints[2 * body + GROUNDED] !== 0)
      this.#aabb[AABB_MAX + 1] += MAX_SLOPE_TANGENT * Math.abs(floats[body + VELOCITY]) * DT;
    const tiles = this.#tiles;
    const { cells, columns, roles } = tiles;
    const cellRange = this.#cellRange;
    tiles.getCellRange(this.#aabb, cellRange);
    for (let row = cellRange[AABB_MIN + 1]; row <= cellRange[AABB_MAX + 1]; row++) {
      for (
        let cell = row * columns + cellRange[AABB_MIN], last = row * columns + cellRange[AABB_MAX];
        cell <= last;
        cell++
      ) {
        if (roles[cells[cell]] & roleMask && roles[cells[cell]] & BLOCKS) return false;
      }
    }
    return shapes.staticSolids.live + shapes.platforms.live === 0 || this.#isFreeOfSolids();
  }

  /** Whether `#aabb` overlaps no static solid and no platform. */
  #isFreeOfSolids(): boolean {
    const shapes = this.#shapes;
    const aabb = this.#aabb;
    const candidates = this.#candidates;
    const { box } = this.#obstacle;
    candidates.length = 0;
    shapes.staticSolids.query(aabb, candidates);
    shapes.platforms.query(aabb, candidates);
    for (let index = 0; index < candidates.length; index++) {
      if (!(shapes.ints[2 * candidates.items[index] + KIND] & LIVE)) continue;
      this.#obstacle.loadShape(candidates.items[index]);
      if (box[0] <= aabb[2] && box[2] >= aabb[0] && box[1] <= aabb[3] && box[3] >= aabb[1]) return false;
    }
    return true;
  }
}
