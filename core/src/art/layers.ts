import type { Asset } from '../state/index.ts';
import type { Art } from './art.ts';
import type { Clip } from './clip.ts';

interface LayerBase {
  readonly name: string;
  /** True by default. */
  readonly visible?: boolean;
  /** The draw order, -1 by default. Sprites default to 0, and the sort is stable. */
  readonly order?: number;
  /** 1 by default. */
  readonly opacity?: number;
  /** 0xRRGGBB, multiplied in. */
  readonly tint?: number;
  /** Uses additive blending. */
  readonly additive?: boolean;
  /** Moves everything in the layer, in world units. */
  readonly offsetX?: number;
  readonly offsetY?: number;
  /** How far it scrolls for each unit that the camera moves. 1 by default. */
  readonly parallaxX?: number;
  readonly parallaxY?: number;
  /** The centre of the view at which parallax displaces nothing. 0 by default. */
  readonly parallaxOriginX?: number;
  readonly parallaxOriginY?: number;
  /** Whether a tile or sprite is hidden once gameplay changes the terrain cell under its centre. */
  readonly followsTerrain?: boolean;
}

/** A tile's art and transform. It is aligned to the cell's bottom left corner, so a large tile extends up and right. */
export interface TileVisual {
  readonly art: Art | Clip;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** Swaps x and y, before the other flips, as Tiled does. */
  readonly flipDiagonal?: boolean;
  readonly offsetX?: number;
  readonly offsetY?: number;
  /** The size to draw at, before a diagonal flip. The art's own by default. */
  readonly width?: number;
  readonly height?: number;
  readonly alpha?: number;
}

/** A grid of tiles, whose top left corner is at the layer's offset. */
export interface TileLayer extends LayerBase {
  readonly kind: 'tiles';
  readonly columns: number;
  readonly rows: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Row by row, an index into `palette`. */
  readonly cells: Uint8Array | Uint16Array | Uint32Array;
  /** An `undefined` entry, by convention the first, is an empty cell. */
  readonly palette: readonly (TileVisual | undefined)[];
  /** The sequence in which tiles are drawn, visible where they overlap. 'right-down' by default. */
  readonly renderOrder?: 'right-down' | 'right-up' | 'left-down' | 'left-up';
}

/** One image, whose top left corner is at the layer's offset. */
export interface ImageLayer extends LayerBase {
  readonly kind: 'image';
  readonly art: Art;
  readonly repeatX?: boolean;
  readonly repeatY?: boolean;
}

/** Art stretched over a box, flipped within it, and then rotated about the box's centre. */
export interface LayerSprite {
  readonly art: Art | Clip;
  /** The centre of the box. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Radians, clockwise. */
  readonly angle?: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  readonly alpha?: number;
}

export interface SpriteLayer extends LayerBase {
  readonly kind: 'sprites';
  /** Back to front. */
  readonly sprites: readonly LayerSprite[];
}

/** A purely visual layer of a level. It is never written to. */
export type ArtLayer = TileLayer | ImageLayer | SpriteLayer;

/** The assets to load before drawing `layer`. Empty for a hidden layer. */
export function listLayerAssets(layer: ArtLayer): Asset[] {
  if (layer.visible === false) return [];
  const items = layer.kind === 'tiles' ? layer.palette : layer.kind === 'sprites' ? layer.sprites : [layer];
  return [...new Set(items.flatMap((item) => item?.art.assets ?? []))];
}
