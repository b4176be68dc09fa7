// The format-independent representation of a Tiled map or an LDtk level, which rules convert to a `Level`.
import type { TileLayer } from '../../art/index.ts';
import { MAX_LEVEL_CELLS } from '../../levels/index.ts';
import { InputError } from '../../state/index.ts';
import type { Box, Flips, Outline, Point } from './geometry.ts';
import type { MapObject, Properties } from './object.ts';

/** An image file, or a region of one. */
export interface ImageReference {
  readonly path: string;
  /** Pixels of this 0xRRGGBB colour are transparent. */
  readonly colourKey?: number;
  readonly region?: Box;
  /** For a tileset with no declared image width: `region` is its first tile, and the loaded image gives the column count. */
  readonly gridCell?: { readonly index: number; readonly spacing: number };
}

export interface DocumentTile extends Flips {
  readonly type: string;
  readonly properties: Properties;
  /** An IntGrid value, its name and the name of its group. */
  readonly intGrid: readonly (number | string)[];
  /** A display label for `intGrid`: `1 dirt (walls)`. */
  readonly intGridLabel?: string;
  /** Its bounds, relative to its cell's top left. */
  readonly box: Box;
  /** Collision shapes in normalised tile coordinates (0 to 1), before flipping. */
  readonly shapes: readonly Outline[];
  /** Animation frames: one for a static tile, none for an invisible one. */
  readonly frames: readonly { readonly image: ImageReference; readonly seconds: number }[];
  readonly alpha: number;
}

export interface DocumentObject {
  readonly object: MapObject;
  /** Its collision shapes in level coordinates. */
  readonly outlines: readonly Outline[];
  /** Whether its pivot in the editor is on its bottom edge. */
  readonly isBottomAnchored: boolean;
  readonly tile?: DocumentTile;
  /** The sort key in a layer with `sortByY`. */
  readonly depth: number;
  /** 0 if it is hidden. */
  readonly alpha: number;
}

/** The fields common to all layers, with group settings applied. */
export interface LayerBase {
  /** Its own name, then those of the enclosing groups. */
  readonly names: readonly string[];
  readonly properties: Properties;
  /** 0 if it is hidden. */
  readonly alpha: number;
  readonly tint: number;
  /** A Tiled blend mode. All except 'add' are drawn as 'normal'. */
  readonly blend: string;
  /** The scroll factor: layer pixels per camera pixel. */
  readonly parallax: Point;
  /** The scale at which its tiles are drawn, about the map document's `parallaxOrigin`. */
  readonly zoom: number;
}

export interface GridLayer extends LayerBase {
  readonly kind: 'grid';
  readonly left: number;
  readonly top: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly columns: number;
  readonly rows: number;
  /** Row by row: 0 is empty, and n is `palette[n - 1]`. Each tile of the palette is used. */
  readonly cells: Uint32Array;
  readonly palette: readonly DocumentTile[];
  /**
   * Whether these are the auto-layer tiles of an IntGrid layer. The layer's name then selects its values, not these
   * tiles.
   */
  readonly isDecoration?: boolean;
  readonly renderOrder?: TileLayer['renderOrder'];
}

export interface ObjectLayer extends LayerBase {
  readonly kind: 'objects';
  /** In file order, which is also spawn order. */
  readonly objects: readonly DocumentObject[];
  readonly sortByY: boolean;
}

export interface ImageLayer extends LayerBase {
  readonly kind: 'image';
  readonly image: ImageReference;
  readonly left: number;
  readonly top: number;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
}

/** Tiles that are not aligned to a grid. Each `box` is in level coordinates. They are drawn and never collide. */
export interface FreeTileLayer extends LayerBase {
  readonly kind: 'loose';
  readonly tiles: readonly DocumentTile[];
}

export type DocumentLayer = GridLayer | ObjectLayer | ImageLayer | FreeTileLayer;

export interface MapDocument {
  readonly file: string;
  /** Identifies the level in `MapObject.key`. By default `map.level`. */
  readonly keyScope?: string;
  readonly bounds: Box;
  /** The cell at the origin of the map's default grid. */
  readonly cell: Box;
  /** Back to front. */
  readonly layers: readonly DocumentLayer[];
  /** 0xRRGGBB. */
  readonly background: number | undefined;
  /** The camera centre at which every layer's parallax offset is zero. */
  readonly parallaxOrigin: Point;
  /** The map as an object, which holds its own properties. */
  readonly map: MapObject;
  /** The adjacent levels, each as an object with that level's bounds. */
  readonly neighbours: readonly MapObject[];
}

export const DEFAULT_LAYER: LayerBase = {
  names: [],
  properties: {},
  alpha: 1,
  tint: 0xffffff,
  blend: 'normal',
  parallax: { x: 1, y: 1 },
  zoom: 1,
};

export const DEFAULT_TILE: Omit<DocumentTile, 'box'> = {
  type: '',
  properties: {},
  intGrid: [],
  shapes: [],
  frames: [],
  alpha: 1,
  flipX: false,
  flipY: false,
  diagonal: false,
};

/** Returns a function to call before allocating each layer. It throws once the total exceeds `MAX_LEVEL_CELLS`. */
export function createCellBudget(file: string): (columns: number, rows: number) => void {
  let cells = 0;
  return (columns, rows) => {
    cells += Math.max(columns, 1) * Math.max(rows, 1);
    if (cells <= MAX_LEVEL_CELLS) return;
    const cause = `a layer of ${columns}x${rows} cells takes the map past the limit of ${MAX_LEVEL_CELLS} in all`;
    throw new InputError(cause, file);
  };
}

/** Replaces each non-zero value in `cells` by a one-based palette index, and returns the palette. */
export function toPalette<T>(cells: Uint32Array, createEntry: (value: number) => T | undefined): T[] {
  const palette: T[] = [];
  const paletteIndices = new Map([[0, 0]]);
  for (let i = 0; i < cells.length; i++) {
    let paletteIndex = paletteIndices.get(cells[i]);
    if (paletteIndex === undefined) {
      const entry = createEntry(cells[i]);
      paletteIndex = entry === undefined ? 0 : palette.push(entry);
      paletteIndices.set(cells[i], paletteIndex);
    }
    cells[i] = paletteIndex;
  }
  return palette;
}

/** The region of tile `index` in a tileset whose first tile is `first`. */
export function getTileRegion(first: Box, index: number, spacing: number, columnCount: number): Box {
  const left = first.left + (index % columnCount) * (first.width + spacing);
  return { ...first, left, top: first.top + Math.floor(index / columnCount) * (first.height + spacing) };
}

/** As Tiled counts them: the right margin is optional. At least 1, so that a too narrow image fails the bounds check. */
export function countTileColumns(first: Box, spacing: number, imageWidth: number): number {
  return Math.max(1, Math.floor((imageWidth - first.left + spacing) / (first.width + spacing)));
}

/** The bounds of the tile in a layer's cell, in level coordinates. */
export function computeTileBox(layer: GridLayer, cell: number, { box }: DocumentTile): Box {
  const left = layer.left + (cell % layer.columns) * layer.cellWidth + box.left;
  return { ...box, left, top: layer.top + Math.floor(cell / layer.columns) * layer.cellHeight + box.top };
}

export function computeLayerBox({ left, top, columns, rows, cellWidth, cellHeight }: GridLayer): Box {
  return { left, top, width: columns * cellWidth, height: rows * cellHeight };
}
