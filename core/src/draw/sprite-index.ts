import type { LayerSprite } from '../art/index.ts';

const MAX_CELL_COORDINATE = 1024;

/** The part of a layer that is in view, in the layer's own units. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A uniform grid over a layer's sprites, so that a frame's cost is independent of the level's size. */
export class SpriteIndex {
  readonly #cellSize: number;
  readonly #cells = new Map<number, number[]>();
  /** Sprites that can extend beyond the adjacent cells. Every query returns them. */
  readonly #largeSprites: number[] = [];
  readonly #cachedRange = new Int32Array(4).fill(MAX_CELL_COORDINATE * 2);
  #cachedResult: number[] = [];

  constructor(sprites: readonly LayerSprite[]) {
    const extent = sprites.reduce((max, { x, y }) => Math.max(max, Math.abs(x), Math.abs(y)), 0);
    this.#cellSize = Math.max(128, extent / MAX_CELL_COORDINATE);
    sprites.forEach(({ x, y, width, height }, index) => {
      const key = computeCellKey(this.#toCellCoordinate(x), this.#toCellCoordinate(y));
      if (Math.abs(width) + Math.abs(height) > 2 * this.#cellSize) this.#largeSprites.push(index);
      else if (this.#cells.has(key)) this.#cells.get(key)!.push(index);
      else this.#cells.set(key, [index]);
    });
  }

  /** The indices of the sprites near `view`, back to front. Cached until the view's cell range changes. */
  querySprites(view: Bounds): readonly number[] {
    const left = this.#toCellCoordinate(view.left) - 1;
    const top = this.#toCellCoordinate(view.top) - 1;
    const right = this.#toCellCoordinate(view.right) + 1;
    const bottom = this.#toCellCoordinate(view.bottom) + 1;
    const range = this.#cachedRange;
    if (range[0] === left && range[1] === top && range[2] === right && range[3] === bottom) return this.#cachedResult;
    range.set([left, top, right, bottom]);
    const candidates = [this.#largeSprites];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++)
        candidates.push(this.#cells.get(computeCellKey(column, row)) ?? []);
    }
    return (this.#cachedResult = candidates.flat().sort((a, b) => a - b));
  }

  #toCellCoordinate(position: number): number {
    return Math.max(-MAX_CELL_COORDINATE, Math.min(MAX_CELL_COORDINATE, Math.floor(position / this.#cellSize))) | 0;
  }
}

function computeCellKey(column: number, row: number): number {
  return row * MAX_CELL_COORDINATE * 4 + column;
}
