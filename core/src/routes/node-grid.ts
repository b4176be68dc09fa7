import type { Level } from '../levels/index.ts';
import { getOrInsertComputed } from '../state/index.ts';
import { HEIGHT_TOLERANCE, type MoveSimulator, type Point } from './move-simulator.ts';

/** A position of the agent's object in which it stands at rest. */
export interface RouteNode extends Point {
  readonly column: number;
}

/** A vertical run of ladder, in world y. */
export interface LadderSpan {
  readonly top: number;
  bottom: number;
}

/** The standing positions and ladders on evenly spaced columns. Each column is scanned when it is first needed. */
export class NodeGrid {
  /** One tile, or half of one for a wider body, which then fits in a shaft of two tiles. */
  readonly spacing: number;
  readonly #simulator: MoveSimulator;
  readonly #level: Level;
  readonly #firstX: number;
  readonly #columnCount: number;
  readonly #nodesByColumn = new Map<number, RouteNode[]>();
  readonly #laddersByColumn = new Map<number, LadderSpan[]>();

  constructor(simulator: MoveSimulator, level: Level) {
    const { radius, width, offsetX } = simulator.body;
    const columnsPerTile = (2 * radius || width) > level.tileWidth ? 2 : 1;
    this.#simulator = simulator;
    this.#level = level;
    this.spacing = level.tileWidth / columnsPerTile;
    this.#firstX = level.left + level.tileWidth / 2 - offsetX;
    this.#columnCount = level.columns * columnsPerTile;
  }

  getColumnX(column: number): number {
    return this.#firstX + column * this.spacing;
  }

  /** The columns on either side of an object's `x`, nearest first. */
  findColumnsNear(x: number): number[] {
    const position = (x - this.#firstX) / this.spacing;
    const nearest = Math.round(position);
    return [nearest, position < nearest ? nearest - 1 : nearest + 1];
  }

  /** From top to bottom. */
  getNodes(column: number): readonly RouteNode[] {
    if (column < 0 || column >= this.#columnCount) return [];
    return getOrInsertComputed(this.#nodesByColumn, column, () => this.#scanNodes(column));
  }

  getLadders(column: number): readonly LadderSpan[] {
    return getOrInsertComputed(this.#laddersByColumn, column, () => this.#scanLadders(column));
  }

  /** The node nearest to a point, among the first at or below it in each adjacent column. */
  findNodeUnder(x: number, y: number): RouteNode | undefined {
    const { feetOffset, body } = this.#simulator;
    const computeDistance = (node: RouteNode): number =>
      Math.abs(node.x + body.offsetX - x) + Math.abs(node.y + feetOffset - y);
    const minY = y - feetOffset - this.#level.tileHeight / 2;
    const [nearest, other] = this.findColumnsNear(x - body.offsetX).map((column) =>
      this.getNodes(column).find((node) => node.y >= minY),
    );
    // The further column is only for a point that overhangs its ledge.
    const reach = this.spacing;
    const isOverhanging = other && Math.abs(other.x + body.offsetX - x) < reach;
    return isOverhanging && (!nearest || computeDistance(other) + reach < computeDistance(nearest)) ? other : nearest;
  }

  #scanNodes(column: number): RouteNode[] {
    const { top, rows, tileHeight } = this.#level;
    const simulator = this.#simulator;
    const x = this.getColumnX(column);
    const step = tileHeight / 2;
    const nodes: RouteNode[] = [];
    simulator.resetWorld();
    for (let index = 0; index <= 2 * rows; index++) {
      const y = simulator.findGround(x, top + index * step - simulator.feetOffset, step);
      if (y !== undefined && y - (nodes.at(-1)?.y ?? -Infinity) > HEIGHT_TOLERANCE) nodes.push({ column, x, y });
    }
    return nodes;
  }

  #scanLadders(column: number): LadderSpan[] {
    const { top, rows, tileHeight } = this.#level;
    const x = this.getColumnX(column) + this.#simulator.body.offsetX;
    const spans: LadderSpan[] = [];
    for (let row = 0, lastRow = -2; row < rows; row++) {
      if (!this.#simulator.hasLadderAt(x, top + (row + 0.5) * tileHeight)) continue;
      if (lastRow !== row - 1) spans.push({ top: top + row * tileHeight, bottom: 0 });
      spans.at(-1)!.bottom = top + (row + 1) * tileHeight;
      lastRow = row;
    }
    return spans;
  }
}
