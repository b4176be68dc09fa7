import { InputError } from '../../state/index.ts';
import { type Box, mergeBoxes } from '../map/geometry.ts';
import type { DocumentTile } from '../map/map-document.ts';
import { decodeGids, GID_MASK } from './gids.ts';
import type { LayerJson, MapJson } from './schema.ts';
import type { TilesetTile } from './tileset.ts';

/** Gids in row-major order, over an area measured in cells. */
export interface GidGrid {
  readonly area: Box;
  readonly gids: Uint32Array;
}

/** The bounding box of a grid's non-empty cells, if it has any. */
function findUsedArea({ area, gids }: GidGrid): Box[] {
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let i = 0; i < gids.length; i++) {
    if ((gids[i] & GID_MASK) === 0) continue;
    bottom = Math.floor(i / area.width);
    top = Math.min(top, bottom);
    left = Math.min(left, i % area.width);
    right = Math.max(right, i % area.width);
  }
  if (bottom < 0) return [];
  return [{ left: area.left + left, top: area.top + top, width: right - left + 1, height: bottom - top + 1 }];
}

/** A tile layer's gids. The chunks of an infinite map are merged into one grid with the bounding box of their tiles. */
export function readGrid(
  layer: LayerJson,
  map: MapJson,
  reserveCells: (columns: number, rows: number) => void,
  file: string,
): GidGrid {
  const decode = (data: string | unknown[], area: Box): GidGrid => {
    reserveCells(area.width, area.height);
    return { area, gids: decodeGids(data, layer, area.width * area.height, file) };
  };
  if (!layer.chunks && !map.infinite) {
    if (layer.data === undefined) throw new InputError(`the layer "${layer.name}" has no data`, file);
    return decode(layer.data, { left: 0, top: 0, width: layer.width ?? map.width, height: layer.height ?? map.height });
  }
  const chunks = (layer.chunks ?? []).map(({ x, y, width, height, data }) =>
    decode(data, { left: x, top: y, width, height }),
  );
  const usedAreas = chunks.flatMap(findUsedArea);
  const area = usedAreas.length > 0 ? mergeBoxes(usedAreas) : { left: 0, top: 0, width: 0, height: 0 };
  reserveCells(area.width, area.height);
  const gids = new Uint32Array(area.width * area.height);
  for (const { area: chunkArea, gids: source } of chunks) {
    for (let i = 0; i < source.length; i++) {
      if ((source[i] & GID_MASK) === 0) continue;
      const row = chunkArea.top - area.top + Math.floor(i / chunkArea.width);
      gids[row * area.width + chunkArea.left - area.left + (i % chunkArea.width)] = source[i];
    }
  }
  return { area, gids };
}

/** Positions a tile in its cell. A tile of any size is aligned to the cell's bottom left corner. */
export function alignTileToCell(tile: TilesetTile, { tilewidth, tileheight }: MapJson): DocumentTile {
  const { box, tileset } = tile;
  const isStretched = tileset.tilerendersize === 'grid';
  let [scaleX, scaleY] = isStretched ? [tilewidth / box.width, tileheight / box.height] : [1, 1];
  if (tileset.fillmode === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
  const [scaledWidth, scaledHeight] = [box.width * scaleX, box.height * scaleY];
  const [width, height] = tile.diagonal ? [scaledHeight, scaledWidth] : [scaledWidth, scaledHeight];
  // A stretched tile is centred in a box of the cell's size, which rotates with it.
  const [spanX, spanY] = !isStretched
    ? [width, height]
    : tile.diagonal
      ? [tileheight, tilewidth]
      : [tilewidth, tileheight];
  const [gapX, gapY] = [(spanX - width) / 2, tileheight - (spanY + height) / 2];
  return { ...tile, box: { left: gapX + box.left * scaleX, top: gapY + box.top * scaleY, width, height } };
}
