import { IntList } from '../../state/index.ts';
import { InternalFaceTest } from '../narrow-phase/internal-face-test.ts';
import { Obstacle } from '../narrow-phase/obstacle.ts';
import { ShapeCast } from '../narrow-phase/shape-cast.ts';
import {
  AABB_MAX,
  AABB_MIN,
  EPSILON,
  IS_DYNAMIC,
  IS_ONE_WAY,
  IS_TRIGGER,
  KIND,
  LAYER,
  LIVE,
  MASK,
  OBJECT,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { ONE_WAY, SOLID, type TileMap, TRIGGER } from '../shapes/tile-map.ts';

/** The `roleMask` bit for dynamic bodies. The other bits are the tile roles. */
export const DYNAMICS = 16;

/** Receives each obstacle that the cast hits. It may lower `spatialQuery.maxFraction`. */
export interface Visitor {
  visit(spatialQuery: SpatialQuery): void;
}

const STOP_AT_FIRST_HIT: Visitor = { visit: (spatialQuery) => void (spatialQuery.maxFraction = -Infinity) };

/** Visits every tile, level edge and collider that `cast` hits. */
export class SpatialQuery {
  readonly cast = new ShapeCast();
  readonly obstacle: Obstacle;
  roleMask = 0;
  mask = 0;
  /** The layers that an obstacle's own mask must match, or 0 to skip that test. */
  layer = 0;
  ignored = 0;
  /** Hits beyond this fraction of the move are ignored. */
  maxFraction = 0;
  readonly #shapes: Shapes;
  readonly #tiles: TileMap;
  readonly #aabb = new Float64Array(4);
  readonly #cellRange = new Int32Array(4);
  readonly #candidates = new IntList();
  readonly #internalFaceTest: InternalFaceTest;
  #startFraction = 0;
  #endFraction = 0;

  constructor(shapes: Shapes, tiles: TileMap) {
    this.#shapes = shapes;
    this.#tiles = tiles;
    this.obstacle = new Obstacle(shapes, tiles);
    this.#internalFaceTest = new InternalFaceTest(shapes, tiles);
  }

  run(visitor: Visitor): void {
    this.runOverTiles(visitor);
    for (let side = 0; side < 4 && this.roleMask & SOLID; side++) {
      if (!(this.#tiles.wallSides & (1 << side))) continue;
      this.obstacle.loadEdge(side);
      this.#testObstacle(visitor);
    }
    // A long cast is queried in growing intervals, so that a near hit ends the query early.
    const length = Math.abs(this.cast.dx) + Math.abs(this.cast.dy);
    for (let from = 0, interval = 128 / length; from <= this.maxFraction; from += interval, interval *= 1.5) {
      this.#startFraction = from;
      this.#endFraction = Math.min(from + interval, 1);
      this.#runOverShapes(visitor);
    }
  }

  /** Whether the hit being visited is on a face between two tiles, which only a cast that starts inside them reaches. */
  isInternalFace(): boolean {
    return this.#internalFaceTest.run(this.cast, this.obstacle, this.mask);
  }

  hasAnyHit(): boolean {
    this.run(STOP_AT_FIRST_HIT);
    return this.maxFraction < 0;
  }

  /** Traverses one column or row of cells at a time, so a long diagonal cast visits only the cells along it. */
  runOverTiles(visitor: Visitor): void {
    const { cast, obstacle } = this;
    const tiles = this.#tiles;
    const cellRange = this.#cellRange;
    this.maxFraction = 1;
    if (!(tiles.rolesInUse & this.roleMask)) return;
    const axis = Math.abs(cast.dx) >= Math.abs(cast.dy) ? 0 : 1;
    const speed = axis === 0 ? cast.dx : cast.dy;
    const start = axis === 0 ? cast.x : cast.y;
    const halfSize = (axis === 0 ? cast.halfWidth : cast.halfHeight) + EPSILON;
    this.#startFraction = 0;
    this.#endFraction = 1;
    this.#computeIntervalAabb();
    tiles.getCellRange(this.#aabb, cellRange);
    const first = cellRange[AABB_MIN + axis];
    const last = cellRange[AABB_MAX + axis];
    const isLong = Math.abs(speed) > tiles.size[axis];
    for (let step = 0; step <= last - first; step++) {
      const line = speed < 0 ? last - step : first + step;
      if (isLong) {
        const low = tiles.extent[axis] + line * tiles.size[axis] - halfSize - start;
        const high = low + tiles.size[axis] + 2 * halfSize;
        this.#startFraction = Math.max(0, (speed < 0 ? high : low) / speed);
        this.#endFraction = Math.min(1, (speed < 0 ? low : high) / speed);
        if (this.#startFraction > this.maxFraction) return;
        this.#computeIntervalAabb();
        tiles.getCellRange(this.#aabb, cellRange);
      }
      for (
        let crossIndex = cellRange[AABB_MIN + 1 - axis];
        crossIndex <= cellRange[AABB_MAX + 1 - axis];
        crossIndex++
      ) {
        const column = axis === 0 ? line : crossIndex;
        const row = axis === 0 ? crossIndex : line;
        const value = tiles.cells[row * tiles.columns + column];
        if (!(tiles.roles[value] & this.roleMask & (SOLID | ONE_WAY | TRIGGER)) || !(tiles.layers[value] & this.mask))
          continue;
        if (tiles.proxyObjects.ints[value] === this.ignored) continue;
        for (let piece = 0, pieceCount = obstacle.countPieces(value); piece < pieceCount; piece++) {
          obstacle.loadTile(column, row, piece);
          this.#testObstacle(visitor);
        }
      }
    }
  }

  #runOverShapes(visitor: Visitor): void {
    const shapes = this.#shapes;
    const { ints } = shapes;
    const candidates = this.#candidates;
    this.#computeIntervalAabb();
    candidates.length = 0;
    // The first visited wins a tie, and a cast with several intervals visits a shape in each that its AABB overlaps.
    if (this.#startFraction > 0 || this.#endFraction < 1) shapes.staticSolids.queryByAabb(this.#aabb, candidates);
    else shapes.staticSolids.query(this.#aabb, candidates);
    shapes.platforms.query(this.#aabb, candidates);
    if (this.roleMask & TRIGGER) shapes.staticTriggers.query(this.#aabb, candidates);
    if (this.roleMask & TRIGGER) shapes.movingTriggers.query(this.#aabb, candidates);
    if (this.roleMask & DYNAMICS) shapes.dynamics.query(this.#aabb, candidates);
    candidates.sort(shapes);
    for (let index = 0; index < candidates.length; index++) {
      const shape = candidates.items[index];
      const kind = ints[2 * shape + KIND];
      const role = kind & IS_TRIGGER ? TRIGGER : kind & IS_DYNAMIC ? DYNAMICS : kind & IS_ONE_WAY ? ONE_WAY : SOLID;
      if (!(kind & LIVE) || !(role & this.roleMask) || ints[2 * shape + OBJECT] === this.ignored) continue;
      // A shape on no layer, as a trigger is by default, matches only a mask of all layers.
      if (this.mask !== -1 && !(ints[2 * shape + LAYER] & this.mask)) continue;
      if (this.layer !== 0 && !(ints[2 * shape + MASK] & this.layer && ints[2 * shape + LAYER] & this.mask)) continue;
      // The first visited wins a tie, so the interval in which a shape is visited must not depend on its fat AABB.
      if (this.#endFraction < 1 && !shapes.sweptAabbOverlaps(shape, this.#aabb)) continue;
      this.obstacle.loadShape(shape);
      this.#testObstacle(visitor);
    }
  }

  #computeIntervalAabb(): void {
    const { cast } = this;
    for (let axis = 0; axis < 2; axis++) {
      const start = axis === 0 ? cast.x : cast.y;
      const speed = axis === 0 ? cast.dx : cast.dy;
      const halfSize = (axis === 0 ? cast.halfWidth : cast.halfHeight) + EPSILON;
      this.#aabb[AABB_MIN + axis] = start + speed * (speed < 0 ? this.#endFraction : this.#startFraction) - halfSize;
      this.#aabb[AABB_MAX + axis] = start + speed * (speed < 0 ? this.#startFraction : this.#endFraction) + halfSize;
    }
  }

  #testObstacle(visitor: Visitor): void {
    if (this.cast.intersectsObstacle(this.obstacle) && this.cast.timeOfImpact <= this.maxFraction) visitor.visit(this);
  }
}
