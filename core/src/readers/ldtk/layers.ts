import { getOrInsertComputed, InputError } from '../../state/index.ts';
import { resolvePath } from '../document.ts';
import {
  type GridLayer,
  type LayerBase,
  DEFAULT_TILE,
  type DocumentLayer,
  type DocumentTile,
  toPalette,
} from '../map/map-document.ts';
import type { LayerDefinitionJson, LayerJson, TileJson, TilesetDefinitionJson } from './schema.ts';

/** A layer instance with its definitions from the project. */
export interface LayerContext {
  readonly json: LayerJson;
  readonly base: LayerBase;
  readonly definition: LayerDefinitionJson;
  readonly tileset: TilesetDefinitionJson | undefined;
  readonly reserveCells: (columns: number, rows: number) => void;
  readonly file: string;
}

function createEmptyGrid({ json, base, reserveCells }: LayerContext): GridLayer {
  const { __cWid: columns, __cHei: rows, __gridSize: size, __pxTotalOffsetX: left, __pxTotalOffsetY: top } = json;
  reserveCells(columns, rows);
  const cells = new Uint32Array(columns * rows);
  return { ...base, kind: 'grid', left, top, cellWidth: size, cellHeight: size, columns, rows, cells, palette: [] };
}

export function readIntGridLayer(context: LayerContext): GridLayer {
  const { json, definition, file } = context;
  const grid = createEmptyGrid(context);
  if (json.intGridCsv.length !== grid.cells.length) {
    const cause = `has ${json.intGridCsv.length} cells, expected ${grid.cells.length}`;
    throw new InputError(`the layer "${json.__identifier}" ${cause}`, file);
  }
  grid.cells.set(json.intGridCsv);
  const box = { left: 0, top: 0, width: grid.cellWidth, height: grid.cellHeight };
  const palette = toPalette(grid.cells, (value): DocumentTile => {
    const entry = definition.intGridValues.find((candidate) => candidate.value === value);
    const group = definition.intGridValuesGroups.find(({ uid }) => uid === entry?.groupUid);
    const names = [entry?.identifier, group?.identifier].filter((name) => typeof name === 'string');
    const intGridLabel = [value, entry?.identifier, group?.identifier && `(${group.identifier})`]
      .filter(Boolean)
      .join(' ');
    return { ...DEFAULT_TILE, box, intGrid: [value, ...names], intGridLabel };
  });
  return { ...grid, palette };
}

/** A tile at the pixel offset `left`, `top` from its cell's top left. */
function createMapTile({ src, f, t, a }: TileJson, left: number, top: number, context: LayerContext): DocumentTile {
  const { json, definition, tileset, file } = context;
  const size = tileset?.tileGridSize ?? json.__gridSize;
  const cellMargin = json.__gridSize - size;
  const region = { left: src[0], top: src[1], width: size, height: size };
  const tags = tileset?.enumTags.filter(({ tileIds }) => tileIds.includes(t ?? -1)) ?? [];
  return {
    ...DEFAULT_TILE,
    properties: Object.fromEntries(tags.map(({ enumValueId }) => [enumValueId, true])),
    box: { ...region, left: left + cellMargin * definition.tilePivotX, top: top + cellMargin * definition.tilePivotY },
    // LDtk's built-in icons have no file.
    frames: tileset?.relPath ? [{ image: { path: resolvePath(file, tileset.relPath), region }, seconds: 0 }] : [],
    alpha: a ?? 1,
    flipX: (f & 1) !== 0,
    flipY: (f & 2) !== 0,
  };
}

/** A layer's tiles as grids, back to front: one grid for each level of stacking in a cell. */
function createTileGrids(context: LayerContext): GridLayer[] {
  const { __cWid: columns, __cHei: rows, __gridSize: size, __type: type, gridTiles, autoLayerTiles } = context.json;
  const planes: GridLayer[] = [];
  const tiles: DocumentTile[] = [];
  const tileIndices = new Map<string, number>();
  const stackDepths = new Map<number, number>();
  for (const tile of columns * rows > 0 ? [...gridTiles, ...autoLayerTiles] : []) {
    const [x, y] = tile.px;
    const column = Math.min(columns - 1, Math.max(0, Math.floor(x / size)));
    const row = Math.min(rows - 1, Math.max(0, Math.floor(y / size)));
    const [cell, left, top] = [row * columns + column, x - column * size, y - row * size];
    const depth = stackDepths.get(cell) ?? 0;
    stackDepths.set(cell, depth + 1);
    planes[depth] ??= createEmptyGrid(context);
    const key = `${tile.src[0]} ${tile.src[1]} ${tile.f} ${tile.a} ${left} ${top}`;
    planes[depth].cells[cell] = getOrInsertComputed(tileIndices, key, () =>
      tiles.push(createMapTile(tile, left, top, context)),
    );
  }
  const isDecoration = type === 'IntGrid';
  return planes.map((plane) => ({
    ...plane,
    isDecoration,
    palette: toPalette(plane.cells, (tileIndex) => tiles[tileIndex - 1]),
  }));
}

export function readTileLayers(context: LayerContext): DocumentLayer[] {
  const { json, base, tileset } = context;
  const grids = createTileGrids(context);
  const fillsCell = ({ box }: DocumentTile): boolean =>
    box.left === 0 && box.top === 0 && tileset?.tileGridSize === json.__gridSize;
  if (grids.every(({ palette }) => palette.every(fillsCell))) return grids;
  // Tiles that overlap adjacent cells must be drawn in file order, which grids do not preserve.
  const tiles = [...json.gridTiles, ...json.autoLayerTiles].map((tile) =>
    createMapTile(tile, json.__pxTotalOffsetX + tile.px[0], json.__pxTotalOffsetY + tile.px[1], context),
  );
  return [...grids.map((grid) => ({ ...grid, alpha: 0 })), { ...base, kind: 'loose', tiles }];
}
