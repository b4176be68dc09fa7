import type { Placement, Tile } from '../../levels/index.ts';
import { InputError } from '../../state/index.ts';
import { MAX_COORDINATE, prefab } from '../../world/index.ts';
import { createBodyPlacements } from './bodies.ts';
import {
  computeBounds,
  type Box,
  createBoxOutline,
  isBox,
  mapOutline,
  type Outline,
  transformOutline,
  normaliseOutline,
  mergeBoxes,
} from './geometry.ts';
import { CollisionGrid } from './grid.ts';
import { type GridLayer, computeLayerBox, type MapDocument, type DocumentTile } from './map-document.ts';
import type { RuleTarget } from './select.ts';

/** Returns the tile kind that the rules assign to a rule target, if any. */
export type TileChooser = (ruleTarget: RuleTarget) => Tile | undefined;

/** A layer with the tile kind of each palette entry. */
interface CollisionLayer {
  readonly layer: GridLayer;
  readonly tiles: readonly (Tile | undefined)[];
}

/** The collision of one palette entry: `kind` over `block` if it fits the grid, otherwise `outlines`. */
interface TileFootprint {
  readonly tile: Tile;
  readonly outlines: readonly Outline[];
  readonly kind: number | undefined;
  readonly block: Box;
}

type OutlineEmitter = (outline: Outline, tile: Tile) => void;

const MAX_BLOCK_CELLS = 64;
const ONE_CELL: Box = { left: 0, top: 0, width: 1, height: 1 };

/** A tile's shapes in pixels from its cell's top left. The shapes of the rule's `tile` override those of `source`. */
function computeTileOutlines(source: DocumentTile, tile: Tile): Outline[] {
  const ruleShapes = tile.shapes?.map((shape) => ({
    points: shape.flatMap((x, i) => (i % 2 === 0 ? [{ x, y: shape[i + 1] }] : [])),
    closed: shape.length > 4,
  }));
  const shapes = ruleShapes ?? (source.shapes.length > 0 ? source.shapes : [createBoxOutline(ONE_CELL)]);
  return shapes.map((shape) => transformOutline(shape, source, source.box));
}

function toCellUnits({ left, top, width, height }: Box, { tileWidth, tileHeight }: CollisionGrid): Box | undefined {
  const cells = {
    left: left / tileWidth,
    top: top / tileHeight,
    width: width / tileWidth,
    height: height / tileHeight,
  };
  return Object.values(cells).every(Number.isInteger) ? cells : undefined;
}

function computeFootprint(source: DocumentTile, tile: Tile, grid: CollisionGrid): TileFootprint {
  const outlines = computeTileOutlines(source, tile);
  const block =
    outlines.length === 1 &&
    isBox(normaliseOutline(outlines[0])) &&
    toCellUnits(computeBounds(outlines[0].points), grid);
  if (block && block.width * block.height <= MAX_BLOCK_CELLS) {
    const height = tile.collision === 'oneWay' ? 1 : block.height;
    return { tile, outlines, kind: grid.getKindIndex(tile, undefined), block: { ...block, height } };
  }
  return { tile, outlines, kind: grid.fitOutlines(tile, outlines), block: ONE_CELL };
}

function rasteriseLayer({ layer, tiles }: CollisionLayer, grid: CollisionGrid, emitOutline: OutlineEmitter): void {
  const { cells, columns, cellWidth, cellHeight } = layer;
  const footprints = [undefined, ...tiles.map((tile, i) => tile && computeFootprint(layer.palette[i], tile, grid))];
  const layerCell = toCellUnits(
    { left: layer.left - grid.left, top: layer.top - grid.top, width: cellWidth, height: cellHeight },
    grid,
  );
  const emitFootprint = ({ outlines, tile }: TileFootprint, left: number, top: number): void => {
    for (const outline of outlines)
      emitOutline(
        mapOutline(outline, ({ x, y }) => ({ x: x + left, y: y + top })),
        tile,
      );
  };
  for (let cell = 0; cell < cells.length; cell++) {
    const footprint = footprints[cells[cell]];
    if (!footprint) continue;
    const column = cell % columns;
    const row = (cell - column) / columns;
    const isInGrid =
      layerCell !== undefined &&
      footprint.kind !== undefined &&
      grid.add(
        layerCell.left + column * layerCell.width,
        layerCell.top + row * layerCell.height,
        footprint.block,
        footprint.kind,
      );
    if (!isInGrid) emitFootprint(footprint, layer.left + column * cellWidth, layer.top + row * cellHeight);
  }
}

/** A grid with the smallest cell size among `layers`, covering them and the map's bounds. */
function createGrid(mapDocument: MapDocument, layers: readonly GridLayer[]): CollisionGrid {
  const [finest] = layers.toSorted((a, b) => a.cellWidth - b.cellWidth);
  const cell = finest
    ? { left: finest.left, top: finest.top, width: finest.cellWidth, height: finest.cellHeight }
    : mapDocument.cell;
  return new CollisionGrid(mergeBoxes([mapDocument.bounds, ...layers.map(computeLayerBox)]), cell, mapDocument.file);
}

/** Fills the collision grid from tile layers. Objects, and tiles that do not fit the grid, go to `addPlacement`. */
export function buildCollision(
  mapDocument: MapDocument,
  chooseTile: TileChooser,
  addPlacement: (placement: Placement) => void,
): { grid: CollisionGrid; layers: GridLayer[] } {
  const emptyPrefab = prefab();
  const emitOutline: OutlineEmitter = (outline, tile) => {
    const { width, height } = computeBounds(outline.points);
    if (!(Math.max(width, height) <= MAX_COORDINATE)) {
      throw new InputError(
        `a collision shape exceeds the limit of ${MAX_COORDINATE} px in width or height`,
        mapDocument.file,
      );
    }
    createBodyPlacements(outline, tile, emptyPrefab).forEach(addPlacement);
  };
  const collisionLayers = mapDocument.layers
    .filter((layer) => layer.kind === 'grid')
    .map((layer) => ({ layer, tiles: layer.palette.map((tile) => chooseTile({ layer, tile })) }))
    .filter(({ tiles }) => tiles.some(Boolean));
  const layers = collisionLayers.map(({ layer }) => layer);
  const grid = createGrid(mapDocument, layers);
  // Blocking tiles are added first, so that in a cell that also has a trigger, the trigger becomes the object.
  for (const isBlockingPass of [true, false]) {
    for (const { layer, tiles } of collisionLayers) {
      const passTiles = tiles.map((tile) =>
        tile && (tile.collision !== 'trigger') === isBlockingPass ? tile : undefined,
      );
      if (passTiles.some(Boolean)) rasteriseLayer({ layer, tiles: passTiles }, grid, emitOutline);
    }
  }
  for (const layer of mapDocument.layers) {
    for (const { object, tile: source, outlines } of layer.kind === 'objects' ? layer.objects : []) {
      const tile = chooseTile({ layer, object, tile: source });
      if (tile) for (const outline of outlines) emitOutline(outline, tile);
    }
  }
  return { grid, layers };
}
