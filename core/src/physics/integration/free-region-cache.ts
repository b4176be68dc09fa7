import { DT } from '../../math/index.ts';
import { IntList } from '../../state/index.ts';
import { FLAGS, ID, MAY_PENETRATE, OWNER, POSITION_SET, SLOT_SHIFT, STATUS } from '../../world/index.ts';
import {
  AABB_MAX,
  AABB_MIN,
  CEILING,
  GRAVITY,
  GROUND,
  GROUNDED,
  HALF_SIZE,
  MASK,
  MOVED_BY_HAND,
  MAX_SLOPE_TANGENT,
  NORMAL,
  OBJECT,
  OFFSET,
  TYPE,
  VELOCITY,
  WALKS,
  WALL,
} from '../shapes/columns.ts';
import { FREE_REGION_STRIDE, type Shapes } from '../shapes/shapes.ts';
import { BLOCKS, SOLID, type TileMap } from '../shapes/tile-map.ts';
import { computeEndSpeed, computeFall, getStartSpeed } from './gravity.ts';
import { MAX_UNSPLIT_DISTANCE } from './substepper.ts';

// A region's row: an AABB for the object's position, then its floor object. With a floor, the AABB has zero height.
const FLOOR = 8;
// The clearance from adjacent cells, large enough that rounding cannot make a sweep hit them.
const MARGIN = 1e-3;

/**
 * On most ticks a body stays within the same cells, airborne or on a floor. This caches that collision-free region for
 * each body, and integrates within it without testing tiles. The result equals that of a sweep. Regions exclude tiles
 * and static solids, and a platform invalidates the region of any body near it.
 */
export class FreeRegionCache {
  /** The rows of the dynamic bodies that are still to be moved on this tick. */
  readonly remainingBodies = new IntList();
  /** Whether any dynamic body walks. `moveBodies` computes it, since it already visits them all. */
  anyWalkers = false;
  readonly #shapes: Shapes;
  readonly #tiles: TileMap;
  readonly #aabb = new Float64Array(4);
  readonly #cellRange = new Int32Array(4);
  readonly #candidates = new IntList();
  #allowsCorrections = false;

  constructor(shapes: Shapes, tiles: TileMap) {
    this.#shapes = shapes;
    this.#tiles = tiles;
  }

  /** Moves the bodies that stay in their regions, if `isAllowed`, and writes the others to `remainingBodies`. */
  moveBodies(isAllowed: boolean): void {
    const { bodies, objects, freeRegions } = this.#shapes;
    this.#invalidateChangedRegions();
    this.#allowsCorrections = isAllowed && this.#shapes.platforms.live === 0;
    const { floats, ints, stride, end } = bodies;
    const { floats: positions, ints: objectInts } = objects;
    const { floats: regionFloats, ints: regionInts } = freeRegions;
    this.remainingBodies.reserve(bodies.rows.length);
    const remainingBodies = this.remainingBodies.items;
    let count = 0;
    let walkerFlags = 0;
    for (let body = stride; body < end; body += stride) {
      const row = 2 * body;
      if ((ints[row + STATUS] | ints[row + TYPE]) !== 0) continue;
      const object = ints[row + OWNER];
      const region = FREE_REGION_STRIDE * (object >> SLOT_SHIFT);
      const gravity = floats[body + GRAVITY];
      walkerFlags |= +(gravity > 0) | ints[row + WALKS];
      const startSpeed = getStartSpeed(floats, body);
      const endSpeed = computeEndSpeed(floats, body, startSpeed);
      const floor = regionInts[2 * region + FLOOR];
      const x = positions[object] + floats[body + VELOCITY] * DT;
      const fromY = positions[object + 1];
      const y = floor === 0 ? fromY + computeFall(startSpeed, endSpeed) : fromY;
      const left = regionFloats[region + AABB_MIN];
      const right = regionFloats[region + AABB_MAX];
      const top = regionFloats[region + AABB_MIN + 1];
      const bottom = regionFloats[region + AABB_MAX + 1];
      const staysInRegion =
        Math.min(x, positions[object]) > left &&
        Math.max(x, positions[object]) < right &&
        Math.min(y, fromY) >= top &&
        Math.max(y, fromY) <= bottom &&
        // A body that was grounded on the previous tick may need to snap down to a slope.
        (floor === 0
          ? ints[row + GROUNDED] === 0 || y + MAX_SLOPE_TANGENT * Math.abs(x - positions[object]) <= bottom
          : startSpeed === 0 && gravity > 0) &&
        ((objectInts[2 * object + FLAGS] & (MAY_PENETRATE | POSITION_SET)) | ints[row + MOVED_BY_HAND]) === 0;
      if (!staysInRegion || !isAllowed) {
        remainingBodies[count++] = body;
        continue;
      }
      positions[object] = x;
      positions[object + 1] = y;
      floats[body + VELOCITY + 1] = floor === 0 ? endSpeed : 0;
      floats[body + NORMAL] = 0;
      floats[body + NORMAL + 1] = floor === 0 ? 0 : -1;
      ints[row + WALL] = ints[row + CEILING] = 0;
      ints[row + GROUNDED] = floor === 0 ? 0 : 1;
      ints[row + GROUND] = floor;
      ints[row + GROUND + 1] = objectInts[2 * floor + ID];
    }
    this.remainingBodies.length = count;
    this.anyWalkers = walkerFlags !== 0;
  }

  #invalidateChangedRegions(): void {
    const { changedAreas, freeRegions } = this.#shapes;
    if (changedAreas.coversLevel) freeRegions.floats.fill(0);
    else for (let area = 0; area < changedAreas.end; area += changedAreas.stride) this.#invalidateRegionsNear(area);
    // Until it is refitted, a new solid is a candidate of every query, and would prevent caching any region.
    if (changedAreas.end > 0) this.#shapes.staticSolids.updateAllShapes();
    changedAreas.clear();
  }

  /** Empties each region whose cells or floor may touch the row of `changedAreas` at `area`. */
  #invalidateRegionsNear(area: number): void {
    const { changedAreas, freeRegions, maxDynamicReach } = this.#shapes;
    const { size } = this.#tiles;
    const left = changedAreas.floats[area + AABB_MIN] - maxDynamicReach - size[0];
    const right = changedAreas.floats[area + AABB_MAX] + maxDynamicReach + size[0];
    const top = changedAreas.floats[area + AABB_MIN + 1] - maxDynamicReach - size[1];
    const bottom = changedAreas.floats[area + AABB_MAX + 1] + maxDynamicReach + size[1];
    const { floats, stride } = freeRegions;
    const { items, length } = this.#shapes.dynamics.members;
    const shapeInts = this.#shapes.ints;
    for (let index = 0; index < length; index++) {
      const region = stride * (shapeInts[2 * items[index] + OBJECT] >> SLOT_SHIFT);
      const overlapsX = +(floats[region + AABB_MIN] <= right) & +(floats[region + AABB_MAX] >= left);
      const overlapsY = +(floats[region + AABB_MIN + 1] <= bottom) & +(floats[region + AABB_MAX + 1] >= top);
      if (overlapsX & overlapsY) floats[region + AABB_MIN] = floats[region + AABB_MAX] = 0;
    }
  }

  /** 1 if an airborne object would stay in its region when moved by `distances[offset]`, or else 0. */
  containsMove(object: number, axis: number, direction: number, distances: Float64Array, offset: number): number {
    const { floats } = this.#shapes.freeRegions;
    const positions = this.#shapes.objects.floats;
    const region = FREE_REGION_STRIDE * (object >> SLOT_SHIFT);
    const from = positions[object + axis];
    const to = from + direction * distances[offset];
    const crossPosition = positions[object + 1 - axis];
    const isInsideOnAxis =
      +(Math.min(from, to) > floats[region + AABB_MIN + axis]) &
      +(Math.max(from, to) < floats[region + AABB_MAX + axis]);
    const isInsideOnCrossAxis =
      +(crossPosition > floats[region + AABB_MIN + 1 - axis]) & +(crossPosition < floats[region + AABB_MAX + 1 - axis]);
    return +this.#allowsCorrections & isInsideOnAxis & isInsideOnCrossAxis;
  }

  /** Computes the region of a simple box that has just moved inside the grid. `floor` is its ground object, or 0. */
  cacheRegion(object: number, shape: number, floor: number): void {
    const { floats, objects, freeRegions } = this.#shapes;
    const tiles = this.#tiles;
    const { extent, size, columns, cells, roles, proxyObjects } = tiles;
    const region = FREE_REGION_STRIDE * (object >> SLOT_SHIFT);
    const aabb = this.#aabb;
    const cellRange = this.#cellRange;
    for (let axis = 0; axis < 2; axis++) {
      const centre = objects.floats[object + axis] + floats[shape + OFFSET + axis];
      aabb[AABB_MIN + axis] = centre - floats[shape + HALF_SIZE + axis] + MARGIN;
      aabb[AABB_MAX + axis] = centre + floats[shape + HALF_SIZE + axis] - MARGIN;
    }
    tiles.getCellRange(aabb, cellRange);
    freeRegions.floats[region + AABB_MIN] = freeRegions.floats[region + AABB_MAX] = 0;
    for (let column = cellRange[AABB_MIN]; column <= cellRange[AABB_MAX]; column++) {
      for (let row = cellRange[AABB_MIN + 1]; row <= cellRange[AABB_MAX + 1]; row++)
        if (roles[cells[row * columns + column]] & BLOCKS) return;
      const valueBelow = floor === 0 ? 0 : cells[(cellRange[AABB_MAX + 1] + 1) * columns + column];
      if (
        floor !== 0 &&
        (roles[valueBelow] !== SOLID ||
          proxyObjects.ints[valueBelow] !== floor ||
          !(tiles.layers[valueBelow] & this.#shapes.ints[2 * shape + MASK]))
      )
        return;
    }
    if (this.#shapes.staticSolids.live > 0 && this.#isStaticSolidNear()) return;
    for (let axis = 0; axis < 2; axis++) {
      const inset = floats[shape + HALF_SIZE + axis] + MARGIN;
      const start = extent[axis] - floats[shape + OFFSET + axis];
      freeRegions.floats[region + AABB_MIN + axis] = start + cellRange[AABB_MIN + axis] * size[axis] + inset;
      freeRegions.floats[region + AABB_MAX + axis] = start + (cellRange[AABB_MAX + axis] + 1) * size[axis] - inset;
    }
    const x = objects.floats[object];
    freeRegions.floats[region + AABB_MIN] = Math.max(
      freeRegions.floats[region + AABB_MIN],
      x - MAX_UNSPLIT_DISTANCE / 2,
    );
    freeRegions.floats[region + AABB_MAX] = Math.min(
      freeRegions.floats[region + AABB_MAX],
      x + MAX_UNSPLIT_DISTANCE / 2,
    );
    freeRegions.ints[2 * region + FLOOR] = floor;
    if (floor === 0) return;
    freeRegions.floats[region + AABB_MIN + 1] = freeRegions.floats[region + AABB_MAX + 1] = objects.floats[object + 1];
    // Its top must also clear the cells above, or a horizontal move would hit them.
    if (aabb[AABB_MIN + 1] - MARGIN < extent[1] + cellRange[AABB_MIN + 1] * size[1])
      freeRegions.floats[region + AABB_MAX] = freeRegions.floats[region + AABB_MIN];
  }

  /** Whether a static solid may touch the cells of `#cellRange`. */
  #isStaticSolidNear(): boolean {
    const { extent, size } = this.#tiles;
    for (let axis = 0; axis < 2; axis++) {
      this.#aabb[AABB_MIN + axis] = extent[axis] + this.#cellRange[AABB_MIN + axis] * size[axis] - MARGIN;
      this.#aabb[AABB_MAX + axis] = extent[axis] + (this.#cellRange[AABB_MAX + axis] + 1) * size[axis] + MARGIN;
    }
    this.#candidates.length = 0;
    this.#shapes.staticSolids.query(this.#aabb, this.#candidates);
    return this.#candidates.length > 0;
  }
}
