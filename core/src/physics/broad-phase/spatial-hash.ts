import { IntList } from '../../state/index.ts';

// Up to this many members, a linear scan is faster than a cell lookup.
const LINEAR_SCAN_LIMIT = 8;
const SIZE_CLASSES = 16;

/** AABBs of one size class, hashed by their top left corners into cells as large as the largest AABB. */
class SizeClassGrid {
  readonly members = new IntList();
  #count = 0;
  #cellWidth = 0;
  #cellHeight = 0;
  #bucketMask = 0;
  readonly #bucketStarts = new IntList();
  readonly #memberBuckets = new IntList();
  /** In bucket order: each AABB, and a tag with its shape and cell row. */
  #aabbs = new Float64Array(0);
  #tags = new Int32Array(0);

  build(bounds: Float64Array): void {
    const { items, length } = this.members;
    let width = 1e-3;
    let height = 1e-3;
    for (let index = 0; index < length; index++) {
      const aabbOffset = items[index] >> 1;
      width = Math.max(width, bounds[aabbOffset + 2] - bounds[aabbOffset]);
      height = Math.max(height, bounds[aabbOffset + 3] - bounds[aabbOffset + 1]);
    }
    this.#count = length;
    this.#cellWidth = width;
    this.#cellHeight = height;
    this.#bucketMask = length <= LINEAR_SCAN_LIMIT ? 0 : -1 >>> Math.clz32(2 * length);
    if (this.#tags.length < 2 * length) {
      this.#aabbs = new Float64Array(8 * length);
      this.#tags = new Int32Array(4 * length);
    }

    const starts = this.#bucketStarts.reset(this.#bucketMask + 2, 0);
    const buckets = this.#memberBuckets.reset(length, 0);
    for (let index = 0; index < length; index++) {
      const aabbOffset = items[index] >> 1;
      buckets[index] = this.#getBucket(
        Math.floor(bounds[aabbOffset] / width) | 0,
        Math.floor(bounds[aabbOffset + 1] / height) | 0,
      );
      starts[buckets[index]]++;
    }
    for (let bucket = 0; bucket <= this.#bucketMask; bucket++) starts[bucket + 1] += starts[bucket];
    for (let index = length - 1; index >= 0; index--) {
      const aabbOffset = items[index] >> 1;
      const entry = --starts[buckets[index]];
      for (let side = 0; side < 4; side++) this.#aabbs[4 * entry + side] = bounds[aabbOffset + side];
      this.#tags[2 * entry] = items[index];
      this.#tags[2 * entry + 1] = Math.floor(bounds[aabbOffset + 1] / height) | 0;
    }
  }

  /** Adjacent cells of a row get adjacent buckets, so a query reads one contiguous range for each row. */
  #getBucket(column: number, row: number): number {
    return (column + (Math.imul(row, 0x9e37_79b1) >>> 9)) & this.#bucketMask;
  }

  /** Appends to `results` each shape above `minShapeExclusive` whose AABB overlaps `aabb`. */
  query(aabb: Float64Array, minShapeExclusive: number, results: IntList): void {
    const count = this.#count;
    results.reserve(results.length + count + 1);
    if (count <= LINEAR_SCAN_LIMIT) return this.#scanEntries(0, count, aabb, minShapeExclusive, results, false, 0);
    const firstColumn = Math.floor(aabb[0] / this.#cellWidth - 1);
    const firstRow = Math.floor(aabb[1] / this.#cellHeight - 1);
    const columns = Math.floor(aabb[2] / this.#cellWidth) - firstColumn + 1;
    const rows = Math.floor(aabb[3] / this.#cellHeight) - firstRow + 1;
    if (columns * rows > count) return this.#scanEntries(0, count, aabb, minShapeExclusive, results, false, 0);

    const starts = this.#bucketStarts.items;
    const bucketCount = this.#bucketMask + 1;
    for (let rowIndex = 0; rowIndex < rows; rowIndex++) {
      const row = (firstRow + rowIndex) | 0;
      const first = this.#getBucket(firstColumn | 0, row);
      const end = first + (columns | 0);
      this.#scanEntries(starts[first], starts[Math.min(end, bucketCount)], aabb, minShapeExclusive, results, true, row);
      if (end > bucketCount)
        this.#scanEntries(0, starts[end - bucketCount], aabb, minShapeExclusive, results, true, row);
    }
  }

  #scanEntries(
    startEntry: number,
    endEntry: number,
    aabb: Float64Array,
    minShapeExclusive: number,
    results: IntList,
    filtersByRow: boolean,
    row: number,
  ): void {
    const aabbs = this.#aabbs;
    const tags = this.#tags;
    const { items } = results;
    const left = aabb[0];
    const top = aabb[1];
    const right = aabb[2];
    const bottom = aabb[3];
    let count = results.length;
    for (let entry = startEntry; entry < endEntry; entry++) {
      const shape = (items[count] = tags[2 * entry]);
      const aabbOffset = 4 * entry;
      // Branchless: the outcome is unpredictable, so mispredictions would cost more than running every test.
      const overlapsX = +(aabbs[aabbOffset] <= right) & +(aabbs[aabbOffset + 2] >= left);
      const overlapsY = +(aabbs[aabbOffset + 1] <= bottom) & +(aabbs[aabbOffset + 3] >= top);
      count += overlapsX & overlapsY & +(shape > minShapeExclusive) & (+!filtersByRow | +(tags[2 * entry + 1] === row));
    }
    results.length = count;
  }
}

/**
 * A hierarchical spatial hash. Empty space costs nothing, and each size class has its own grid, so a large AABB does
 * not force small ones into one cell. The AABB of shape `s` starts at `bounds[s >> 1]`.
 */
export class SpatialHash {
  /** The shapes that `build` inserts. */
  readonly members = new IntList();
  readonly #grids: (SizeClassGrid | undefined)[] = Array.from({ length: SIZE_CLASSES });
  /** The size classes in use, smallest first. */
  readonly #usedSizeClasses = new IntList();

  build(bounds: Float64Array): void {
    const shapes = this.members;
    if (shapes.length + this.#usedSizeClasses.length === 0) return;
    for (let index = 0; index < this.#usedSizeClasses.length; index++)
      this.#grids[this.#usedSizeClasses.items[index]]!.members.length = 0;
    let sizeClassMask = 0;
    for (let index = 0; index < shapes.length; index++) {
      const shape = shapes.items[index];
      const size = shapes.length <= LINEAR_SCAN_LIMIT ? 0 : computeSizeClass(bounds, shape >> 1);
      (this.#grids[size] ??= new SizeClassGrid()).members.push(shape);
      sizeClassMask |= 1 << size;
    }
    this.#usedSizeClasses.length = 0;
    for (let size = 0; sizeClassMask >> size !== 0; size++) {
      if (!(sizeClassMask & (1 << size))) continue;
      this.#usedSizeClasses.push(size);
      this.#grids[size]!.build(bounds);
    }
  }

  query(aabb: Float64Array, results: IntList): void {
    for (let index = 0; index < this.#usedSizeClasses.length; index++)
      this.#grids[this.#usedSizeClasses.items[index]]!.query(aabb, 0, results);
  }

  /** Appends the members that overlap `aabb`, the AABB of the member `shape`, such that each pair is found once. */
  queryUniquePairs(aabb: Float64Array, shape: number, results: IntList): void {
    const ownSizeClass =
      this.#usedSizeClasses.length === 1 ? this.#usedSizeClasses.items[0] : computeSizeClass(aabb, 0);
    for (let index = 0; index < this.#usedSizeClasses.length; index++) {
      const size = this.#usedSizeClasses.items[index];
      if (size >= ownSizeClass) this.#grids[size]!.query(aabb, size === ownSizeClass ? shape : 0, results);
    }
  }
}

/** Each class is four times the size of the one before. */
function computeSizeClass(bounds: Float64Array, aabbOffset: number): number {
  const size = Math.max(bounds[aabbOffset + 2] - bounds[aabbOffset], bounds[aabbOffset + 3] - bounds[aabbOffset + 1]);
  return (32 - Math.clz32(Math.min(size, 1e9))) >> 1;
}
