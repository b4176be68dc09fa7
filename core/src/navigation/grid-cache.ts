import { getPhysics, StaticGeometry, type TileMap } from '../physics/index.ts';
import { GameError } from '../state/index.ts';
import type { World } from '../world/index.ts';
import { CostGrid } from './cost-grid.ts';
import type { Agent } from './options.ts';
import { defineWorldCache } from './world-cache.ts';

const MAX_CELL_COUNT = 4_194_304;
const MAX_GRID_COUNT = 16;

/** One world's cost grids. They are derived from its state, and are in no snapshot. */
export class GridCache {
  readonly geometry: StaticGeometry;
  readonly #tiles: TileMap;
  readonly #grids: CostGrid[] = [];

  constructor(world: World) {
    const physics = getPhysics(world);
    this.geometry = new StaticGeometry(physics);
    this.#tiles = physics.tiles;
  }

  /** The up-to-date grid for `agent`. `caller` names the function in errors. */
  getGrid(caller: string, { width, height, mask }: Agent): CostGrid {
    const { columns, rows, size } = this.#tiles;
    if (columns === 0) throw new GameError(`${caller}: the level must have a tile grid, and a chunkLevel has none.`);
    if (columns * rows > MAX_CELL_COUNT)
      throw new GameError(`${caller}: the level must have at most ${MAX_CELL_COUNT} cells, got ${columns}x${rows}.`);
    this.geometry.refresh();
    // Every footprint that is larger than the level blocks all nodes.
    const footprintColumns = Math.min(columns + 1, Math.ceil(width / size[0]) || 1) | 0;
    const footprintRows = Math.min(rows + 1, Math.ceil(height / size[1]) || 1) | 0;
    const grid = this.#getOrCreateGrid(footprintColumns, footprintRows, mask);
    if (grid.version !== this.geometry.version) grid.rebuild();
    return grid;
  }

  #getOrCreateGrid(footprintColumns: number, footprintRows: number, mask: number): CostGrid {
    const grids = this.#grids;
    for (let index = 0; index < grids.length; index++) {
      const grid = grids[index];
      if (grid.footprintColumns === footprintColumns && grid.footprintRows === footprintRows && grid.mask === mask)
        return grid;
    }
    if (grids.length === MAX_GRID_COUNT) grids.shift();
    grids.push(new CostGrid(this.#tiles, this.geometry, footprintColumns, footprintRows, mask));
    return grids.at(-1)!;
  }
}

export const getGridCache = defineWorldCache('navigation grids', (world) => new GridCache(world));
