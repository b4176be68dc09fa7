import { IntList, Table } from '../../state/index.ts';
import { PREFAB, PREVIOUS_X, PREVIOUS_Y, X, Y } from '../../world/index.ts';
import {
  AABB_MAX,
  AABB_MIN,
  CACHED,
  DIRTY,
  HALF_SIZE,
  IS_TRIGGER,
  KIND,
  LAYER,
  LIVE,
  MASK,
  OBJECT,
  OFFSET,
  RADIUS,
} from '../shapes/columns.ts';
import { getContactMargin } from '../shapes/contact-margin.ts';
import type { ShapeIndex } from '../shapes/shape-index.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { isLongDiagonal, SegmentIndex } from './segment-index.ts';
import { SpatialHash } from './spatial-hash.ts';

// A cached shape has a fat AABB, enlarged by up to this margin, so that its pairs stay valid for several ticks.
const MAX_AABB_MARGIN = 16;
// A world with so few moving shapes has few pairs however large the AABBs are, and is cheap to rebuild.
const SMALL_WORLD_MOVING_COUNT = 24;
const SMALL_WORLD_AABB_MARGIN = 40;

// A position bounds row: an AABB, then the object that must stay inside it for the fat AABB to be valid, then the
// shape.
const BOUNDED_OBJECT = 8;

/**
 * A broad-phase partition of shapes that change at a similar rate. Most are cached: they have fat AABBs, in a spatial
 * hash that is seldom rebuilt. Shapes that are new, fast or outside their fat AABBs are uncached, in a second hash that
 * is rebuilt on every tick, so a few bullets do not force a rebuild of a large crowd.
 */
export class ShapeGroup implements ShapeIndex {
  readonly members = new IntList();
  /** The number of members that have not been removed. */
  live = 0;
  /** Incremented whenever the cached hash is rebuilt. */
  version = 0;
  /** The unions of the members' layers and masks, which let the broad phase skip a whole group. */
  layers = 0;
  solidMasks = 0;
  triggerMasks = 0;
  /** Also contains shapes that have since lost the CACHED bit. */
  readonly cached = new SpatialHash();
  readonly uncached = new SpatialHash();
  readonly #shapes: Shapes;
  readonly #isMoving: boolean;
  /** The static long diagonals. They are in neither hash, which is safe because a segment forms no pairs. */
  readonly #segments: SegmentIndex;
  /** Uncached members whose entry in the uncached hash is missing or stale. */
  readonly #dirty = new IntList();
  readonly #positionBounds = new Table(5);
  /** For each cached shape, by `shape >> 3`. */
  readonly #boundsRowByShape = new IntList();
  /** The number of refits of uncached shapes that were slow enough to be cached. */
  #refitCost = 0;
  readonly #lastShapeByPrefab = new Int32Array(16);
  #isFreshlyBuilt = false;

  constructor(shapes: Shapes, isMoving: boolean) {
    this.#shapes = shapes;
    this.#isMoving = isMoving;
    this.#segments = new SegmentIndex(shapes);
  }

  clear(): void {
    this.members.length = this.live = 0;
    this.#segments.clear();
    this.#rebuild();
  }

  add(shape: number): void {
    this.members.push(shape);
    this.live++;
    this.#addFilterBits(shape);
    if (this.#belongsInSegmentIndex(shape)) {
      this.#fitAabb(shape, false);
      this.#segments.add(shape);
    } else {
      this.uncached.members.push(shape);
      this.#markDirty(shape);
    }
  }

  #belongsInSegmentIndex(shape: number): boolean {
    return !this.#isMoving && isLongDiagonal(this.#shapes, shape);
  }

  /** The shape stays in its hash with no layer or mask, so a removal needs no rebuild. */
  remove(shape: number): void {
    const { ints } = this.#shapes;
    this.#evictFromCache(shape);
    ints[2 * shape + KIND] &= ~LIVE;
    ints[2 * shape + LAYER] = ints[2 * shape + MASK] = 0;
    if (this.members.length > 2 * --this.live + this.#shapes.movingCount / 4) this.#rebuild();
  }

  /** Keeps queries valid after `shape` has moved. */
  updateShape(shape: number): void {
    const kind = this.#shapes.ints[2 * shape + KIND];
    if (!this.#isMoving || kind & DIRTY) return;
    if (kind & CACHED) {
      const boundsRow = this.#boundsRowByShape.items[shape >> 3];
      if (this.#findOutOfBoundsRow(boundsRow, boundsRow + 1) > boundsRow) return;
      this.#moveToUncached(shape);
    }
    this.#markDirty(shape);
  }

  /** Keeps queries valid after any members have moved, and leaves none dirty. */
  updateAllShapes(): void {
    const { end, stride } = this.#positionBounds;
    this.#isFreshlyBuilt = false;
    for (
      let boundsRow = this.#findOutOfBoundsRow(0, end);
      boundsRow < end;
      boundsRow = this.#findOutOfBoundsRow(boundsRow + stride, end)
    )
      this.#moveToUncached(this.#positionBounds.ints[2 * boundsRow + BOUNDED_OBJECT + 1]);
    if (this.uncached.members.length > 0) this.#refitUncached();
  }

  /** Gives every moving member a new fat AABB, so that those of all groups expire together. */
  refitAll(): void {
    if (this.#isMoving && !this.#isFreshlyBuilt && this.members.length > 0) this.#rebuild();
  }

  /** Appends the shapes that touch `aabb`. The results may include removed shapes and false positives. */
  query(aabb: Float64Array, results: IntList): void {
    if (this.live === 0) return;
    this.#queryHashes(aabb, results);
    if (this.#segments.members.length > 0) this.#segments.query(aabb, results);
  }

  /** Like `query`, but also appends the segments that only overlap `aabb` with their own AABBs. */
  queryByAabb(aabb: Float64Array, results: IntList): void {
    if (this.live === 0) return;
    this.#queryHashes(aabb, results);
    this.#segments.queryByAabb(aabb, results);
  }

  #queryHashes(aabb: Float64Array, results: IntList): void {
    if (this.uncached.members.length === 0) this.cached.query(aabb, results);
    else this.#queryWithUncached(aabb, results);
  }

  #queryWithUncached(aabb: Float64Array, results: IntList): void {
    const dirty = this.#dirty;
    if (dirty.length * dirty.length > 4 * this.uncached.members.length) this.#refitUncached();
    this.#queryHash(this.cached, aabb, results, CACHED);
    this.#queryHash(this.uncached, aabb, results, 0);
    for (let index = 0; index < dirty.length; index++) results.push(dirty.items[index]);
  }

  #queryHash(hash: SpatialHash, aabb: Float64Array, results: IntList, expectedFlags: number): void {
    const { ints } = this.#shapes;
    let keptCount = results.length;
    hash.query(aabb, results);
    for (let index = keptCount; index < results.length; index++) {
      if ((ints[2 * results.items[index] + KIND] & (CACHED | DIRTY)) === expectedFlags)
        results.items[keptCount++] = results.items[index];
    }
    results.length = keptCount;
  }

  #evictFromCache(shape: number): void {
    const shapes = this.#shapes;
    if (!(shapes.ints[2 * shape + KIND] & CACHED)) return;
    shapes.ints[2 * shape + KIND] &= ~CACHED;
    shapes.cacheEvictions++;
    // A zeroed row refers to the singleton object, which never moves and so stays in bounds.
    if (this.#isMoving) this.#positionBounds.clearRow(this.#boundsRowByShape.items[shape >> 3]);
  }

  #moveToUncached(shape: number): void {
    this.#evictFromCache(shape);
    this.uncached.members.push(shape);
  }

  #markDirty(shape: number): void {
    this.#dirty.push(shape);
    this.#shapes.ints[2 * shape + KIND] |= DIRTY;
    this.#isFreshlyBuilt = false;
  }

  #addFilterBits(shape: number): void {
    const { ints } = this.#shapes;
    this.layers |= ints[2 * shape + LAYER];
    if (ints[2 * shape + KIND] & IS_TRIGGER) this.triggerMasks |= ints[2 * shape + MASK];
    else this.solidMasks |= ints[2 * shape + MASK];
  }

  #refitUncached(): void {
    const { ints, bounds, movingCount } = this.#shapes;
    const { members } = this.uncached;
    let keptCount = 0;
    for (let index = 0; index < members.length; index++) {
      const shape = members.items[index];
      ints[2 * shape + KIND] &= ~DIRTY;
      if (!(ints[2 * shape + KIND] & LIVE)) continue;
      members.items[keptCount++] = shape;
      if (!this.#isFast(shape)) this.#refitCost++;
    }
    members.length = keptCount;
    this.#dirty.length = 0;
    // A rebuild invalidates every cached pair, so it waits until the refit cost is comparable to finding them again.
    if (8 * this.#refitCost > movingCount - SMALL_WORLD_MOVING_COUNT + (this.#isMoving ? 0 : this.live))
      return this.#rebuild();
    for (let index = 0; index < keptCount; index++) this.#fitAabb(members.items[index], false);
    this.uncached.build(bounds);
  }

  #rebuild(): void {
    const shapes = this.#shapes;
    const { members, cached, uncached } = this;
    this.layers = this.solidMasks = this.triggerMasks = this.#positionBounds.end = this.#refitCost = 0;
    cached.members.length = uncached.members.length = this.#dirty.length = 0;
    if (this.#isMoving) this.#boundsRowByShape.reserve(shapes.end >> 3);
    this.#lastShapeByPrefab.fill(0);
    this.#segments.dropRemovedShapes();
    let keptCount = 0;
    for (let index = 0; index < members.length; index++) {
      const shape = members.items[index];
      const kind = shapes.ints[2 * shape + KIND] & ~(CACHED | DIRTY);
      if (kind & LIVE) {
        members.items[keptCount++] = shape;
        this.#addFilterBits(shape);
        if (this.#belongsInSegmentIndex(shape)) continue;
        const isCached = !this.#isFast(shape);
        shapes.ints[2 * shape + KIND] = isCached ? kind | CACHED : kind;
        (isCached ? cached : uncached).members.push(shape);
        this.#assignGeometryRow(shape);
        this.#fitAabb(shape, isCached && this.#isMoving);
      } else shapes.freeList.push(shape);
    }
    members.length = keptCount;
    cached.build(shapes.bounds);
    uncached.build(shapes.bounds);
    this.version++;
    this.#isFreshlyBuilt = true;
  }

  /** A removed shape's row is not reused before the next rebuild, so it stays valid as a geometry row until then. */
  #assignGeometryRow(shape: number): void {
    const { floats, ints, objects, geometryRows } = this.#shapes;
    const prefab = objects.ints[2 * ints[2 * shape + OBJECT] + PREFAB] % this.#lastShapeByPrefab.length;
    const last = this.#lastShapeByPrefab[prefab];
    let column = 0;
    while (column <= RADIUS && floats[shape + column] === floats[last + column]) column++;
    geometryRows.items[shape >> 3] = this.#lastShapeByPrefab[prefab] = column > RADIUS ? last : shape;
  }

  #getAabbMargin(shape: number): number {
    const { floats, movingCount } = this.#shapes;
    if (movingCount <= SMALL_WORLD_MOVING_COUNT) return SMALL_WORLD_AABB_MARGIN;
    // Circles pack densely, where a smaller margin halves the number of cached pairs.
    const ratio = floats[shape + RADIUS] > 0 ? 0.75 : 1.5;
    const halfSize = Math.min(floats[shape + HALF_SIZE], floats[shape + HALF_SIZE + 1]);
    return Math.min(MAX_AABB_MARGIN, Math.max(ratio * halfSize, 1));
  }

  /** Whether the world is large and `shape` would leave a fat AABB within a few ticks. */
  #isFast(shape: number): boolean {
    const { ints, objects, movingCount } = this.#shapes;
    if (!this.#isMoving || movingCount <= SMALL_WORLD_MOVING_COUNT) return false;
    const object = ints[2 * shape + OBJECT];
    const x = objects.floats[object + X] - objects.floats[object + PREVIOUS_X];
    const y = objects.floats[object + Y] - objects.floats[object + PREVIOUS_Y];
    return 3 * Math.max(Math.abs(x), Math.abs(y)) > this.#getAabbMargin(shape);
  }

  /** Computes the swept AABB for this tick. If `isFat`, adds the AABB margin and records the position bounds. */
  #fitAabb(shape: number, isFat: boolean): void {
    const { floats, ints, bounds, objects } = this.#shapes;
    const object = ints[2 * shape + OBJECT];
    const aabbMargin = isFat ? this.#getAabbMargin(shape) : 0;
    const contactMargin = getContactMargin(floats, shape);
    const boundsRow = isFat ? this.#positionBounds.extend() : 0;
    for (let axis = 0; axis < 2; axis++) {
      const position = objects.floats[object + axis];
      const previousPosition = objects.floats[object + PREVIOUS_X + axis];
      const low = Math.min(position, previousPosition) - aabbMargin;
      const high = Math.max(position, previousPosition) + aabbMargin;
      bounds[(shape >> 1) + AABB_MIN + axis] =
        low + floats[shape + OFFSET + axis] - floats[shape + HALF_SIZE + axis] - contactMargin;
      bounds[(shape >> 1) + AABB_MAX + axis] =
        high + floats[shape + OFFSET + axis] + floats[shape + HALF_SIZE + axis] + contactMargin;
      if (!isFat) continue;
      this.#positionBounds.floats[boundsRow + AABB_MIN + axis] = low;
      this.#positionBounds.floats[boundsRow + AABB_MAX + axis] = high;
    }
    if (!isFat) return;
    this.#positionBounds.ints[2 * boundsRow + BOUNDED_OBJECT] = object;
    this.#positionBounds.ints[2 * boundsRow + BOUNDED_OBJECT + 1] = shape;
    this.#boundsRowByShape.items[shape >> 3] = boundsRow;
  }

  /** The first row from `first` whose object is outside its position bounds, or else an offset >= `end`. */
  #findOutOfBoundsRow(first: number, end: number): number {
    const { floats, ints, stride } = this.#positionBounds;
    const positions = this.#shapes.objects.floats;
    let boundsRow = first;
    for (; boundsRow < end; boundsRow += stride) {
      const object = ints[2 * boundsRow + BOUNDED_OBJECT];
      const x = positions[object + X];
      const y = positions[object + Y];
      const previousX = positions[object + PREVIOUS_X];
      const previousY = positions[object + PREVIOUS_Y];
      if (
        Math.min(x, previousX) < floats[boundsRow + AABB_MIN] ||
        Math.max(x, previousX) > floats[boundsRow + AABB_MAX]
      )
        break;
      if (
        Math.min(y, previousY) < floats[boundsRow + AABB_MIN + 1] ||
        Math.max(y, previousY) > floats[boundsRow + AABB_MAX + 1]
      )
        break;
    }
    return boundsRow;
  }
}
