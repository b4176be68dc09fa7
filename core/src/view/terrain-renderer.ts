import { type Art, paint } from '../art/index.ts';
import { levelOf, type Tile, type TilePlace } from '../levels/index.ts';
import { clamp } from '../math/index.ts';
import { getPhysics, type TileMap } from '../physics/index.ts';
import type { World } from '../world/index.ts';
import { type Draw, drawLayer } from '../draw/index.ts';
import { getOrInsertComputed } from '../state/index.ts';

const placeholders = new WeakMap<Tile, Art | undefined>();

/** A flat colour in the tile's shape, so that a level is playable before it has art. */
function createPlaceholderArt(kind: Tile): Art | undefined {
  if (kind.collision === 'none') return undefined;
  const height = kind.collision === 'oneWay' ? 0.25 : 1;
  const shapes = kind.shapes ?? [[0, 0, 1, 0, 1, height, 0, height]];
  return paint(40, 40, (ctx) => {
    ctx.fillStyle = kind.collision === 'trigger' ? '#d8709080' : '#66707f';
    for (const points of shapes) {
      ctx.beginPath();
      for (let index = 0; index < points.length; index += 2) ctx.lineTo(40 * points[index], 40 * points[index + 1]);
      ctx.fill();
    }
  });
}

/** Draws a level's art layers, and the tiles that have their own art. Only cells in view are visited. */
export class TerrainRenderer implements TilePlace {
  column = 0;
  row = 0;
  #tiles!: TileMap;
  readonly #aabb = new Float64Array(4);
  readonly #range = new Int32Array(4);
  readonly #isChanged = (x: number, y: number): boolean => {
    const { terrain, cells, columns } = this.#tiles;
    const column = Math.floor((x - terrain.left) / terrain.tileWidth);
    const row = Math.floor((y - terrain.top) / terrain.tileHeight);
    return this.#tiles.contains(column, row) && cells[row * columns + column] !== terrain.cells[row * columns + column];
  };

  neighbour(columnOffset: number, rowOffset: number): Tile | undefined {
    const tiles = this.#tiles;
    return tiles.getTileKind(
      clamp(this.column + columnOffset, 0, tiles.columns - 1),
      clamp(this.row + rowOffset, 0, tiles.rows - 1),
    );
  }

  /** The cells in view, as `TileMap.getCellRange` returns them. The writer must be in world space. */
  getVisibleCells({ writer }: Draw, tiles: TileMap): Int32Array {
    this.#aabb[0] = -writer.originX / writer.scale;
    this.#aabb[1] = -writer.originY / writer.scale;
    this.#aabb[2] = (writer.list.width - writer.originX) / writer.scale;
    this.#aabb[3] = (writer.list.height - writer.originY) / writer.scale;
    tiles.getCellRange(this.#aabb, this.#range);
    return this.#range;
  }

  draw(draw: Draw, world: World): void {
    const level = levelOf(world);
    const { left, top, tileWidth, tileHeight, layers } = level;
    const tiles = (this.#tiles = getPhysics(world).tiles);
    draw.writer.list.background = draw.viewport.settings.background ?? level.background ?? 0;
    for (let index = 0; index < layers.length; index++)
      drawLayer(draw, layers[index], world.time.steps, tiles.cells === level.cells ? undefined : this.#isChanged);

    draw.reset();
    const range = this.getVisibleCells(draw, tiles);
    for (this.row = range[1]; this.row <= range[3]; this.row++) {
      for (this.column = range[0]; this.column <= range[2]; this.column++) {
        const cell = this.row * tiles.columns + this.column;
        if (tiles.cells[cell] === 0) continue;
        const kind = level.kinds[tiles.cells[cell] - 1];
        const isInLayers = layers.length > 0 && tiles.cells[cell] === level.cells[cell];
        const art =
          typeof kind.art === 'function'
            ? kind.art(this)
            : (kind.art ?? (isInLayers ? undefined : getOrInsertComputed(placeholders, kind, createPlaceholderArt)));
        draw.order = kind.order ?? -1;
        if (art) draw.tile(art, left + this.column * tileWidth, top + this.row * tileHeight, tileWidth, tileHeight);
      }
    }
  }
}
