import type { Tile } from '../levels/index.ts';
import type { StaticGeometry, TileMap } from '../physics/index.ts';
import { fillJumpTable } from './jump-table.ts';

export const NO_NODE = -1;

/**
 * The graph for agents of one footprint and mask. A node is a position of the footprint on the tile grid, indexed by its
 * top left cell. A border of blocked nodes spares searches a bounds check.
 */
export class CostGrid {
  /** By node: the greatest cost under the footprint, or 0 if it is blocked. */
  costs = new Uint8Array(0);
  stride = 0;
  /** Whether no open node costs more than 1. */
  isUniform = true;
  /** The `StaticGeometry.version` that it was built from. */
  version = -1;
  /** The point that `findNode` reads and `loadCentre` writes. Floats pass in fields, because V8 boxes float arguments. */
  readonly point = new Float64Array(2);
  /** Whether the last `findNode` returned a neighbour, because the point's own node is blocked. */
  wasSnapped = false;
  readonly footprintColumns: number;
  readonly footprintRows: number;
  readonly mask: number;
  readonly #tiles: TileMap;
  readonly #geometry: StaticGeometry;
  #costByValue = new Uint8Array(0);
  #jumps = new Int16Array(0);
  #jumpsVersion = -1;

  constructor(tiles: TileMap, geometry: StaticGeometry, footprintColumns: number, footprintRows: number, mask: number) {
    this.#tiles = tiles;
    this.#geometry = geometry;
    this.footprintColumns = footprintColumns;
    this.footprintRows = footprintRows;
    this.mask = mask;
  }

  rebuild(): void {
    const { columns, rows, cells } = this.#tiles;
    const stride = (this.stride = columns + 2);
    if (this.costs.length === stride * (rows + 2)) this.costs.fill(0);
    else this.costs = new Uint8Array(stride * (rows + 2));
    const { costs } = this;
    const costByValue = this.#computeTileCosts();
    let costBits = 0;
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let node = (row + 1) * stride + 1, end = node + columns; node < end; node++)
        costBits |= costs[node] = costByValue[cells[cell++]];
    }
    this.isUniform = costBits <= 1;
    this.#geometry.clearOccupiedCells(costs, stride + 1, stride, this.mask);
    for (let column = 1; column < this.footprintColumns; column++) this.#extendFootprint(1);
    for (let row = 1; row < this.footprintRows; row++) this.#extendFootprint(stride);
    this.version = this.#geometry.version;
  }

  /** The straight jumps of a uniform grid, computed on first use after a rebuild. */
  getJumpTable(): Int16Array {
    if (this.#jumpsVersion === this.version) return this.#jumps;
    if (this.#jumps.length !== 4 * this.costs.length) this.#jumps = new Int16Array(4 * this.costs.length);
    fillJumpTable(this.#jumps, this.costs, this.stride);
    this.#jumpsVersion = this.version;
    return this.#jumps;
  }

  /** The open node for `point`, or NO_NODE if it is outside the level, inside a solid or far from any open node. */
  findNode(): number {
    const { extent, size, columns, rows } = this.#tiles;
    const x = (this.point[0] - extent[0]) / size[0];
    const y = (this.point[1] - extent[1]) / size[1];
    if (!(x >= 0 && y >= 0 && x < columns && y < rows)) return NO_NODE;
    const column = Math.floor(x - (this.footprintColumns - 1) / 2) | 0;
    const row = Math.floor(y - (this.footprintRows - 1) / 2) | 0;
    const node = (row + 1) * this.stride + column + 1;
    this.wasSnapped = column < 0 || row < 0 || this.costs[node] === 0;
    return this.wasSnapped ? this.#findVisibleNeighbour(column, row) : node;
  }

  /** Writes the world position of the centre of the footprint at `node` to `point`. */
  loadCentre(node: number): void {
    const { extent, size } = this.#tiles;
    const row = (node / this.stride) | 0;
    this.point[0] = extent[0] + (node - row * this.stride - 1 + this.footprintColumns / 2) * size[0];
    this.point[1] = extent[1] + (row - 1 + this.footprintRows / 2) * size[1];
  }

  /** A point may be free although its node is blocked: beside a crate, or too near a wall for the footprint. */
  #findVisibleNeighbour(ownColumn: number, ownRow: number): number {
    const { columns, rows } = this.#tiles;
    const { point } = this;
    const { line } = this.#geometry;
    const columnRadius = (this.footprintColumns + 1) >> 1;
    const rowRadius = (this.footprintRows + 1) >> 1;
    const lastColumn = Math.min(columns - 1, ownColumn + columnRadius);
    const lastRow = Math.min(rows - 1, ownRow + rowRadius);
    let nearestNode = NO_NODE;
    let minSquaredDistance = Infinity;
    line[0] = point[0];
    line[1] = point[1];
    for (let row = Math.max(0, ownRow - rowRadius); row <= lastRow; row++) {
      for (let column = Math.max(0, ownColumn - columnRadius); column <= lastColumn; column++) {
        const node = (row + 1) * this.stride + column + 1;
        if (this.costs[node] === 0) continue;
        this.loadCentre(node);
        const dx = (line[2] = point[0]) - line[0];
        const dy = (line[3] = point[1]) - line[1];
        if (dx * dx + dy * dy >= minSquaredDistance || !this.#geometry.isLineClear(this.mask)) continue;
        minSquaredDistance = dx * dx + dy * dy;
        nearestNode = node;
      }
    }
    return nearestNode;
  }

  #computeTileCosts(): Uint8Array {
    const kinds: readonly Tile[] = this.#tiles.terrain.kinds;
    if (this.#costByValue.length <= kinds.length) this.#costByValue = new Uint8Array(kinds.length + 1);
    this.#costByValue[0] = 1;
    for (let index = 0; index < kinds.length; index++) {
      const { collision, layer = 1, cost = 1 } = kinds[index];
      const isSolid = (collision === 'solid' || collision === 'oneWay') && (layer & this.mask) !== 0;
      this.#costByValue[index + 1] = isSolid || cost === Infinity ? 0 : cost;
    }
    return this.#costByValue;
  }

  /** Merges each node with the one at `offset` from it, which makes the footprint one cell longer on that axis. */
  #extendFootprint(offset: number): void {
    const { costs } = this;
    for (let node = 0; node < costs.length - offset; node++) {
      const otherCost = costs[node + offset];
      if (costs[node] !== 0 && (otherCost === 0 || otherCost > costs[node])) costs[node] = otherCost;
    }
  }
}
