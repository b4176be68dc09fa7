import { IntList } from '../../state/index.ts';
import { FLAGS, PREVIOUS_Y, WEDGED, Y } from '../../world/index.ts';
import { AxisSweepTest } from '../narrow-phase/axis-sweep-test.ts';
import { Obstacle } from '../narrow-phase/obstacle.ts';
import {
  AABB_MAX,
  AABB_MIN,
  EPSILON,
  IS_TRIGGER,
  KIND,
  LAYER,
  MASK,
  NEXT,
  OBJECT,
  PENETRATION_TOLERANCE,
  SOLID_TILE,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { BLOCKS, type TileMap } from '../shapes/tile-map.ts';

/** Notified of every surface that a sweep hits, not only the first. */
export interface ContactListener {
  onContact(sweep: Sweep): void;
}

/** Finds an object's first impact with a non-dynamic solid along one axis. It changes no simulation state. */
export class Sweep {
  /** An object to pass through, or 0. */
  ignored = 0;
  ignoresOneWay = false;
  listener: ContactListener | undefined = undefined;

  // The result of the last sweep.
  hit = false;
  /** The swept object's final coordinate on the axis. */
  end = 0;
  /** The normal of the surface that was hit. See `AxisSweepTest`. */
  axialNormal = 0;
  crossNormal = 0;
  /** The swept object's shape that hit, and then the object, collider and tile cell that it hit. */
  ownShape = 0;
  object = 0;
  collider = 0;
  cell = -1;
  oneWay = false;
  /** The shortest cross-axis displacement that would clear the obstacle that was hit. */
  cornerOffset = 0;

  readonly axisTest = new AxisSweepTest();
  readonly obstacle: Obstacle;
  readonly #shapes: Shapes;
  readonly #tiles: TileMap;
  readonly #aabb = new Float64Array(4);
  readonly #cellRange = new Int32Array(4);
  readonly #candidates = new IntList();
  #distance = 0;
  #targetPosition = 0;
  #stopPosition = 0;
  #shape = 0;

  constructor(shapes: Shapes, tiles: TileMap) {
    this.#shapes = shapes;
    this.#tiles = tiles;
    this.obstacle = new Obstacle(shapes, tiles);
  }

  get normalX(): number {
    return this.axisTest.axis === 0 ? -this.axisTest.direction * this.axialNormal : this.crossNormal;
  }

  get normalY(): number {
    return this.axisTest.axis === 0 ? this.crossNormal : -this.axisTest.direction * this.axialNormal;
  }

  /** Sets the motion for `run`. A `distance` of 0 tests for a contact in `direction`. */
  setMotion(axis: number, direction: number, distance: number): void {
    this.axisTest.axis = axis;
    this.axisTest.direction = direction;
    this.#distance = distance;
  }

  /** Sweeps the object's solid shapes against tiles, the level's edges, static solids and platforms. */
  run(object: number): boolean {
    const shapes = this.#shapes;
    this.#begin(object);
    for (let shape = shapes.getFirstShape(object); shape !== 0; shape = shapes.ints[2 * shape + NEXT]) {
      if (shapes.ints[2 * shape + KIND] & IS_TRIGGER) continue;
      this.#loadShape(shape);
      if (shapes.objects.ints[2 * object + FLAGS] & WEDGED) return this.#blockWedged();
      this.#testTiles();
      if (shapes.staticSolids.live + shapes.platforms.live > 0) this.#testSolids();
    }
    return this.#finish();
  }

  /** Sweeps the object against one shape. */
  runAgainst(object: number, other: number): boolean {
    const shapes = this.#shapes;
    this.#begin(object);
    for (let shape = shapes.getFirstShape(object); shape !== 0; shape = shapes.ints[2 * shape + NEXT]) {
      if (shapes.ints[2 * shape + KIND] & IS_TRIGGER) continue;
      this.#loadShape(shape);
      this.#testShape(other);
    }
    return this.#finish();
  }

  /** A sweep ignores an edge that the body already penetrates, so a wedged body must be blocked explicitly. */
  #blockWedged(): boolean {
    this.hit = true;
    this.#stopPosition = this.axisTest.from;
    this.axialNormal = 1;
    this.crossNormal = 0;
    this.ownShape = this.#shape;
    this.object = this.#tiles.proxyObjects.ints[0];
    this.collider = SOLID_TILE;
    this.cell = -1;
    this.oneWay = false;
    this.cornerOffset = Infinity;
    return this.#finish();
  }

  #begin(object: number): void {
    const { axisTest } = this;
    axisTest.from = axisTest.direction * this.#shapes.objects.floats[object + axisTest.axis];
    this.#targetPosition = this.#stopPosition = axisTest.from + this.#distance;
    this.hit = false;
  }

  #finish(): boolean {
    const { from, direction } = this.axisTest;
    // Moving back by a rounding error keeps positions exact. A larger step back would be visible.
    this.end = direction * (this.#stopPosition < from - EPSILON ? from : this.#stopPosition) + 0;
    return this.hit;
  }

  #loadShape(shape: number): void {
    const { axisTest } = this;
    const { axis, direction } = axisTest;
    this.#shape = shape;
    axisTest.loadShape(this.#shapes, shape);
    // A box among full tiles can only hit what is ahead of its leading face. Slopes and circles can hit any part.
    const isBoxOnly = axisTest.radius === 0 && !this.#tiles.hasShapes;
    const back =
      direction *
      (axisTest.from + axisTest.leadingOffset - PENETRATION_TOLERANCE - (isBoxOnly ? 0 : 2 * axisTest.axialHalfSize));
    const front = direction * (this.#targetPosition + axisTest.leadingOffset + PENETRATION_TOLERANCE);
    const aabb = this.#aabb;
    aabb[AABB_MIN + axis] = direction > 0 ? back : front;
    aabb[AABB_MAX + axis] = direction > 0 ? front : back;
    aabb[AABB_MIN + 1 - axis] = axisTest.crossCentre - axisTest.crossHalfSize + EPSILON / 2;
    aabb[AABB_MAX + 1 - axis] = axisTest.crossCentre + axisTest.crossHalfSize - EPSILON / 2;
  }

  #testTiles(): void {
    const tiles = this.#tiles;
    const { axis, direction } = this.axisTest;
    const { cells, columns, roles, layers } = tiles;
    const mask = this.#shapes.ints[2 * this.#shape + MASK];
    const cellRange = this.#cellRange;
    tiles.getCellRange(this.#aabb, cellRange);
    const lineCount = cellRange[AABB_MAX + axis] - cellRange[AABB_MIN + axis] + 1;
    for (let step = 0; step < lineCount; step++) {
      const line = direction > 0 ? cellRange[AABB_MIN + axis] + step : cellRange[AABB_MAX + axis] - step;
      const face = direction * (tiles.extent[axis] + (direction > 0 ? line : line + 1) * tiles.size[axis]);
      if (this.hit && face - this.axisTest.leadingOffset > this.#stopPosition + PENETRATION_TOLERANCE) break;
      for (
        let crossIndex = cellRange[AABB_MIN + 1 - axis];
        crossIndex <= cellRange[AABB_MAX + 1 - axis];
        crossIndex++
      ) {
        const column = axis === 0 ? line : crossIndex;
        const row = axis === 0 ? crossIndex : line;
        const value = cells[row * columns + column];
        if (value === 0 || !(roles[value] & BLOCKS) || !(layers[value] & mask)) continue;
        for (let piece = 0, pieceCount = this.obstacle.countPieces(value); piece < pieceCount; piece++) {
          this.obstacle.loadTile(column, row, piece);
          this.#testObstacle();
        }
      }
    }
    const side = direction > 0 ? AABB_MAX + axis : AABB_MIN + axis;
    if (tiles.wallSides & (1 << side) && direction * (this.#aabb[side] - tiles.extent[side]) >= 0) {
      this.obstacle.loadEdge(side);
      this.#testObstacle();
    }
  }

  #testSolids(): void {
    const shapes = this.#shapes;
    const { axisTest } = this;
    const candidates = this.#candidates;
    const back = axisTest.direction * (axisTest.from + axisTest.leadingOffset - 2 * axisTest.axialHalfSize);
    this.#aabb[(axisTest.direction > 0 ? AABB_MIN : AABB_MAX) + axisTest.axis] = back;
    candidates.length = 0;
    shapes.staticSolids.query(this.#aabb, candidates);
    shapes.platforms.query(this.#aabb, candidates);
    // The first tested wins a near tie, so the order must not depend on the spatial hash's layout.
    if (candidates.length > 1) candidates.sort(shapes);
    for (let index = 0; index < candidates.length; index++) {
      if (shapes.ints[2 * candidates.items[index] + OBJECT] !== this.ignored) this.#testShape(candidates.items[index]);
    }
  }

  #testShape(other: number): void {
    const { ints } = this.#shapes;
    const ownShape = this.#shape;
    if (
      !(ints[2 * ownShape + MASK] & ints[2 * other + LAYER]) ||
      !(ints[2 * other + MASK] & ints[2 * ownShape + LAYER])
    )
      return;
    if (ints[2 * ownShape + OBJECT] === ints[2 * other + OBJECT]) return;
    this.obstacle.loadShape(other);
    this.#testObstacle();
  }

  #testObstacle(): void {
    const { axisTest, obstacle } = this;
    for (let edge = 0, edgeCount = axisTest.countEdges(obstacle); edge < edgeCount; edge++) {
      if (!axisTest.findImpact(obstacle, edge) || axisTest.impactPosition > this.#targetPosition + EPSILON) continue;
      if (obstacle.oneWay && !this.#isHitFromAbove()) continue;
      if (!this.hit || this.listener || axisTest.impactPosition < this.#stopPosition - EPSILON) this.#recordHit();
      else if (axisTest.impactPosition <= this.#stopPosition + EPSILON) this.#breakTie();
      this.listener?.onContact(this);
    }
  }

  /** Whether the current impact is on the top of a one-way obstacle, from above. */
  #isHitFromAbove(): boolean {
    const { axisTest, obstacle } = this;
    if (this.ignoresOneWay || (axisTest.axis === 0 ? axisTest.crossNormal >= 0 : axisTest.direction < 0)) return false;
    const { floats } = this.#shapes.objects;
    const platformDescent = floats[obstacle.object + Y] - floats[obstacle.object + PREVIOUS_Y];
    if (platformDescent > 0 && axisTest.crossNormal === 0) {
      // A platform that has just moved down from above the body's feet was not reached from above.
      const object = this.#shapes.ints[2 * this.#shape + OBJECT];
      if (floats[object + PREVIOUS_Y] > axisTest.impactPosition - platformDescent + PENETRATION_TOLERANCE) return false;
    }
    // From inside a polygon, its bottom edge also faces up.
    return obstacle.corners <= 2 || !axisTest.isWithin(obstacle);
  }

  /** Of two simultaneous hits, prefers the more horizontal surface, and then the one nearer the shape's centre. */
  #breakTie(): void {
    const { axisTest } = this;
    const stopPosition = Math.min(this.#stopPosition, axisTest.impactPosition);
    const flatnessGain = (axisTest.axis === 0 ? -1 : 1) * (axisTest.axialNormal - this.axialNormal);
    const { crossNormal } = this;
    if (flatnessGain > EPSILON) this.#recordHit();
    else if (flatnessGain > -EPSILON) {
      if (Math.abs(this.#computeCornerOffset()) > Math.abs(this.cornerOffset) + EPSILON) this.#recordHit();
      if (crossNormal * axisTest.crossNormal < 0) {
        // Two opposing slopes act as one flat surface.
        this.axialNormal = 1;
        this.crossNormal = 0;
      }
    }
    this.#stopPosition = stopPosition;
  }

  #recordHit(): void {
    const { axisTest, obstacle } = this;
    this.hit = true;
    this.#stopPosition = axisTest.impactPosition;
    this.axialNormal = axisTest.axialNormal;
    this.crossNormal = axisTest.crossNormal;
    this.ownShape = this.#shape;
    this.object = obstacle.object;
    this.collider = obstacle.collider;
    this.cell = obstacle.cell;
    this.oneWay = obstacle.oneWay;
    this.cornerOffset = this.#computeCornerOffset();
  }

  #computeCornerOffset(): number {
    const { axisTest, obstacle } = this;
    const low = obstacle.box[AABB_MIN + 1 - axisTest.axis] - axisTest.crossCentre - axisTest.crossHalfSize;
    const high = obstacle.box[AABB_MAX + 1 - axisTest.axis] - axisTest.crossCentre + axisTest.crossHalfSize;
    return -low < high ? low : high;
  }
}
