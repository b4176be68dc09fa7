import type { Tile } from '../../levels/index.ts';
import { getOrInsertComputed, InputError } from '../../state/index.ts';
import {
  type Box,
  listCollidingEdges,
  isBox,
  isConvex,
  mapOutline,
  type Outline,
  type Point,
  normaliseOutline,
} from './geometry.ts';
import { createCellBudget } from './map-document.ts';

type Shapes = NonNullable<Tile['shapes']>;

const MAX_KINDS = 0xffff;
// Walls and one-way tops derived from a grid are up to three times its size, and must stay within `MAX_COORDINATE`.
const MAX_EXTENT = 100_000_000;
// Hand-drawn shapes often extend slightly outside their tile.
const SHAPE_TOLERANCE_PIXELS = 1;

/** A level's collision grid, mutable while the map's layers are added. */
export class CollisionGrid {
  readonly left: number;
  readonly top: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly columns: number;
  readonly rows: number;
  readonly cells: Uint16Array;
  readonly kinds: Tile[] = [];
  /** For each kind, the rule's tile from which it was derived. */
  readonly #baseTiles: Tile[] = [];
  readonly #kindIndices = new Map<Tile, Map<string, number>>();
  readonly #mergeCache = new Map<number, number>();
  readonly #file: string;

  /** A grid that covers `bounds` and is aligned to `cell`. */
  constructor(bounds: Box, cell: Box, file: string) {
    this.tileWidth = cell.width;
    this.tileHeight = cell.height;
    this.left = cell.left + Math.floor((bounds.left - cell.left) / cell.width) * cell.width;
    this.top = cell.top + Math.floor((bounds.top - cell.top) / cell.height) * cell.height;
    this.columns = Math.max(1, Math.ceil((bounds.left + bounds.width - this.left) / cell.width));
    this.rows = Math.max(1, Math.ceil((bounds.top + bounds.height - this.top) / cell.height));
    createCellBudget(file)(this.columns, this.rows);
    const [right, bottom] = [this.left + this.columns * cell.width, this.top + this.rows * cell.height];
    const extent = Math.max(-this.left, -this.top, right, bottom);
    if (extent > MAX_EXTENT) {
      throw new InputError(
        `the level extends ${extent} px from the origin, which exceeds the limit of ${MAX_EXTENT}`,
        file,
      );
    }
    this.cells = new Uint16Array(this.columns * this.rows);
    this.#file = file;
  }

  /** The one-based index of the kind for `base` with `shapes`. That kind is `base` itself if the shapes are equal. */
  getKindIndex(base: Tile, shapes: Shapes | undefined): number {
    const indicesByShapes = getOrInsertComputed(this.#kindIndices, base, () => new Map());
    return getOrInsertComputed(indicesByShapes, JSON.stringify(shapes ?? null), (key) => {
      if (this.kinds.length === MAX_KINDS) {
        throw new InputError(`the map exceeds the limit of ${MAX_KINDS} different collision tiles`, this.#file);
      }
      this.#baseTiles.push(base);
      return this.kinds.push(key === JSON.stringify(base.shapes ?? null) ? base : { ...base, shapes });
    });
  }

  /**
   * The kind index for outlines in pixels from a cell's top left: 0 if nothing collides, undefined if they exceed the
   * cell.
   */
  fitOutlines(base: Tile, outlines: readonly Outline[]): number | undefined {
    const { tileWidth, tileHeight } = this;
    const isInsideCell = (value: number, size: number): boolean =>
      value >= -SHAPE_TOLERANCE_PIXELS && value <= size + SHAPE_TOLERANCE_PIXELS;
    if (
      !outlines.every(({ points }) =>
        points.every(({ x, y }) => isInsideCell(x, tileWidth) && isInsideCell(y, tileHeight)),
      )
    ) {
      return undefined;
    }
    const normaliseCoordinate = (value: number, size: number): number => Math.min(1, Math.max(0, value / size));
    const flattenPoints = (points: readonly Point[]): number[] => points.flatMap(({ x, y }) => [x, y]);
    const shapes: number[][] = [];
    for (const outline of outlines) {
      const shape = normaliseOutline(
        mapOutline(outline, ({ x, y }) => ({
          x: normaliseCoordinate(x, tileWidth),
          y: normaliseCoordinate(y, tileHeight),
        })),
      );
      if (isBox(shape) && flattenPoints(shape.points).every(Number.isInteger))
        return this.getKindIndex(base, undefined);
      if (isConvex(shape)) shapes.push(flattenPoints(shape.points));
      else for (const edge of listCollidingEdges(shape, base.collision === 'oneWay')) shapes.push(flattenPoints(edge));
    }
    return shapes.length > 0 ? this.getKindIndex(base, shapes) : 0;
  }

  /** The single kind equivalent to two kinds in one cell, or 0 if there is none. */
  #mergeKinds(lower: number, upper: number): number {
    const [a, b] = [this.kinds[lower - 1], this.kinds[upper - 1]];
    const base = this.#baseTiles[lower - 1];
    if (base === this.#baseTiles[upper - 1]) {
      return this.getKindIndex(base, a.shapes && b.shapes && [...new Set([...a.shapes, ...b.shapes])]);
    }
    const isSuperset = (cover: Tile, other: Tile): boolean =>
      other.collision === 'none' ||
      (cover.collision === 'solid' &&
        !cover.shapes &&
        cover.layer === other.layer &&
        other.collision !== 'trigger' &&
        !other.prefab);
    return isSuperset(b, a) ? upper : isSuperset(a, b) ? lower : 0;
  }

  #getMergedKind(existingKind: number, kind: number): number {
    if (existingKind === 0 || existingKind === kind) return kind;
    return getOrInsertComputed(this.#mergeCache, existingKind * 0x1_0000 + kind, () =>
      this.#mergeKinds(existingKind, kind),
    );
  }

  /**
   * Adds `kind` to `block`, in cells relative to `column`, `row`. Atomic: pass 0 checks every cell, and pass 1 writes.
   */
  add(column: number, row: number, block: Box, kind: number): boolean {
    const { cells, columns } = this;
    const left = column + block.left;
    const top = row + block.top;
    if (left < 0 || top < 0 || left + block.width > columns || top + block.height > this.rows) return false;
    for (let pass = 0; pass < 2 && kind !== 0; pass++) {
      for (let y = top; y < top + block.height; y++) {
        for (let cellIndex = y * columns + left; cellIndex < y * columns + left + block.width; cellIndex++) {
          const mergedKind = this.#getMergedKind(cells[cellIndex], kind);
          if (mergedKind === 0) return false;
          if (pass === 1) cells[cellIndex] = mergedKind;
        }
      }
    }
    return true;
  }
}
