import { getOrInsertComputed } from '../../state/index.ts';

/** The side of one square of a `Reach`, in pixels. */
export const REACH_SQUARE = 8;
const MAX_SQUARES = 1_000_000;

/** The positions that the players reached during a search. */
export class Reach {
  /** By level and then by row, the columns that were reached. */
  readonly #levels = new Map<string, Map<number, Set<number>>>();
  #count = 0;

  /** @internal */
  add(level: string, x: number, y: number): void {
    if (this.#count >= MAX_SQUARES) return;
    const rows = getOrInsertComputed(this.#levels, level, () => new Map());
    const columns = getOrInsertComputed(rows, Math.floor(y / REACH_SQUARE), () => new Set());
    this.#count -= columns.size;
    this.#count += columns.add(Math.floor(x / REACH_SQUARE)).size;
  }

  /** The levels that were reached, in order of first visit. */
  get levels(): string[] {
    return [...this.#levels.keys()];
  }

  /** The centres of the 8 px squares that a player's centre entered. */
  pointsIn(level: string): { x: number; y: number }[] {
    return [...(this.#levels.get(level) ?? [])].flatMap(([row, columns]) =>
      Array.from(columns, (column) => ({ x: (column + 0.5) * REACH_SQUARE, y: (row + 0.5) * REACH_SQUARE })),
    );
  }
}
