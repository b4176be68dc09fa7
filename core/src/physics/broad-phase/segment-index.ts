import { IntList, Table } from '../../state/index.ts';
import {
  AABB_MAX,
  AABB_MIN,
  DIAGONAL_DOWN,
  DIAGONAL_UP,
  HALF_SIZE,
  KIND,
  LIVE,
  OBJECT,
  OFFSET,
  SHAPE_STRIDE,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { SpatialHash } from './spatial-hash.ts';

/** In pixels: the shorter side of a piece's AABB, unless that needs more than MAX_PIECE_COUNT pieces. */
const PIECE_SIZE = 48;
const MAX_PIECE_COUNT = 256;
/** In pixels. It far exceeds the tolerances and rounding errors of the narrow phase. */
const MARGIN = 1 / 16;

/** Whether `shape` is a diagonal segment whose AABB is mostly empty space. */
export function isLongDiagonal({ floats, ints }: Shapes, shape: number): boolean {
  return (ints[2 * shape + KIND] & (DIAGONAL_DOWN | DIAGONAL_UP)) !== 0 && countPieces(floats, shape) > 1;
}

function countPieces(shapes: Float64Array, shape: number): number {
  const size = 2 * Math.min(shapes[shape + HALF_SIZE], shapes[shape + HALF_SIZE + 1]);
  return Math.min(Math.ceil(size / PIECE_SIZE), MAX_PIECE_COUNT);
}

/** Static long diagonal segments, hashed as chains of small AABBs, so that a query returns only those near it. */
export class SegmentIndex {
  /** The first `#hashedCount` are in the hashes. Queries scan the others, until that has cost as much as a rebuild. */
  readonly members = new IntList();
  #hashedCount = 0;
  #scanCost = 0;
  readonly #shapes: Shapes;
  readonly #segmentHash = new SpatialHash();
  /** Pieces are numbered like shapes, so piece `p` has its AABB at `p >> 1` and its segment at `p >> 3`. */
  readonly #pieceHash = new SpatialHash();
  readonly #pieceBounds = new Table(4);
  readonly #pieceSegments = new IntList();
  readonly #candidates = new IntList();
  /** By `shape >> 3`: 1 if the current query has returned it. All are 0 between queries. */
  readonly #isReturned = new IntList();

  constructor(shapes: Shapes) {
    this.#shapes = shapes;
  }

  /** `shapes.bounds` must hold the AABB of `shape`. */
  add(shape: number): void {
    this.members.push(shape);
    this.#isReturned.reserve((shape >> 3) + 1);
  }

  /** Call it before the rows of removed shapes are reused. */
  dropRemovedShapes(): void {
    const { items, length } = this.members;
    let keptCount = 0;
    for (let index = 0; index < length; index++)
      if (this.#shapes.ints[2 * items[index] + KIND] & LIVE) items[keptCount++] = items[index];
    this.members.length = keptCount;
    if (keptCount < length) this.#hashedCount = 0;
  }

  clear(): void {
    this.members.length = this.#hashedCount = 0;
  }

  /** Appends each segment that may touch `aabb`, once. */
  query(aabb: Float64Array, results: IntList): void {
    const candidates = this.#candidates;
    const isReturned = this.#isReturned.items;
    const firstResult = results.length;
    this.#amortiseRebuild();
    candidates.length = 0;
    if (this.#hashedCount > 0) this.#pieceHash.query(aabb, candidates);
    for (let index = 0; index < candidates.length; index++) {
      const shape = this.#pieceSegments.items[candidates.items[index] >> 3];
      if (isReturned[shape >> 3] !== 0 || !this.#touchesAabb(shape, aabb)) continue;
      isReturned[shape >> 3] = 1;
      results.push(shape);
    }
    for (let index = firstResult; index < results.length; index++) isReturned[results.items[index] >> 3] = 0;
    for (let index = this.#hashedCount; index < this.members.length; index++)
      if (this.#touchesAabb(this.members.items[index], aabb)) results.push(this.members.items[index]);
  }

  /** Appends each segment whose AABB may overlap `aabb`. */
  queryByAabb(aabb: Float64Array, results: IntList): void {
    this.#amortiseRebuild();
    if (this.#hashedCount > 0) this.#segmentHash.query(aabb, results);
    for (let index = this.#hashedCount; index < this.members.length; index++) results.push(this.members.items[index]);
  }

  /** A separating axis test on x, y and the segment's normal. */
  #touchesAabb(shape: number, aabb: Float64Array): boolean {
    const { floats, ints, objects } = this.#shapes;
    const object = ints[2 * shape + OBJECT];
    const halfWidth = (aabb[AABB_MAX] - aabb[AABB_MIN]) / 2;
    const halfHeight = (aabb[AABB_MAX + 1] - aabb[AABB_MIN + 1]) / 2;
    const x = aabb[AABB_MIN] + halfWidth - objects.floats[object] - floats[shape + OFFSET];
    const y = aabb[AABB_MIN + 1] + halfHeight - objects.floats[object + 1] - floats[shape + OFFSET + 1];
    const reachX = Math.abs(halfWidth) + MARGIN;
    const reachY = Math.abs(halfHeight) + MARGIN;
    const run = floats[shape + HALF_SIZE];
    const rise = floats[shape + HALF_SIZE + 1];
    const distance = Math.abs(x * rise - (ints[2 * shape + KIND] & DIAGONAL_DOWN ? y : -y) * run);
    return !(Math.abs(x) > run + reachX || Math.abs(y) > rise + reachY || distance > reachX * rise + reachY * run);
  }

  #amortiseRebuild(): void {
    this.#scanCost += this.members.length - this.#hashedCount;
    if (this.#scanCost > MAX_PIECE_COUNT * this.members.length) this.#rebuildHashes();
  }

  #rebuildHashes(): void {
    const { items, length } = this.members;
    this.#hashedCount = length;
    this.#scanCost = this.#segmentHash.members.length = this.#pieceHash.members.length = 0;
    // A hash never returns member 0.
    this.#pieceBounds.end = this.#pieceBounds.stride;
    this.#pieceSegments.length = 1;
    for (let index = 0; index < length; index++) {
      this.#segmentHash.members.push(items[index]);
      this.#addPieces(items[index]);
    }
    this.#segmentHash.build(this.#shapes.bounds);
    this.#pieceHash.build(this.#pieceBounds.floats);
  }

  #addPieces(shape: number): void {
    const { floats, ints, objects } = this.#shapes;
    if (!(ints[2 * shape + KIND] & LIVE)) return;
    const pieceCount = countPieces(floats, shape);
    for (let piece = 0; piece < pieceCount; piece++) {
      const row = this.#pieceBounds.extend();
      this.#pieceHash.members.push(SHAPE_STRIDE * this.#pieceSegments.length);
      this.#pieceSegments.push(shape);
      for (let axis = 0; axis < 2; axis++) {
        const halfSize = floats[shape + HALF_SIZE + axis];
        const start = objects.floats[ints[2 * shape + OBJECT] + axis] + floats[shape + OFFSET + axis] - halfSize;
        const step = axis === 1 && ints[2 * shape + KIND] & DIAGONAL_UP ? pieceCount - 1 - piece : piece;
        this.#pieceBounds.floats[row + AABB_MIN + axis] = start + (2 * halfSize * step) / pieceCount - MARGIN;
        this.#pieceBounds.floats[row + AABB_MAX + axis] = start + (2 * halfSize * (step + 1)) / pieceCount + MARGIN;
      }
    }
  }
}
