import type { ReadFile } from '../../state/index.ts';
import { countByKey } from '../document.ts';
import { mergeBoxes } from '../map/geometry.ts';
import type { GridLayer, DocumentTile } from '../map/map-document.ts';
import { type Survey, createSurvey } from '../map/survey.ts';
import { readTiled, type TiledDocument } from './read.ts';

/** A summary of a Tiled map. Sizes are in tiles, except `tileWidth` and `tileHeight`, which are in pixels. */
export interface TiledFacts {
  readonly orientation: string;
  readonly infinite: boolean;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** From the map's header, which does not give the extent of an infinite map. */
  readonly width: number;
  readonly height: number;
  /** The bounding box of an infinite map's tiles, in cells. */
  readonly usedBounds?: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
  /** Cells that hold a tile, in hidden layers too. Layers of one name are counted together. */
  readonly cellsByLayer: Record<string, number>;
  readonly flippedCells: number;
  /** By an object's own class, or else that of its template or its tile. `""` is no class. */
  readonly objectsByType: Record<string, number>;
  readonly objectsByOwnType: Record<string, number>;
  readonly selectable: Survey;
  /** Descriptions of the features that the editor shows and Retick does not draw. */
  readonly notDrawn: readonly string[];
}

function countCells({ cells, palette }: GridLayer, predicate: (tile: DocumentTile) => boolean): number {
  const weights = [0, ...palette.map((tile) => Number(predicate(tile)))];
  return cells.reduce((sum, cell) => sum + weights[cell], 0);
}

function listUndrawnFeatures({ layers }: TiledDocument): string[] {
  return layers
    .filter(({ alpha }) => alpha > 0)
    .flatMap((layer) => {
      const name = JSON.stringify(layer.names[0]);
      const hasText = layer.kind === 'objects' && layer.objects.some(({ object, alpha }) => object.text && alpha > 0);
      const isBlended = layer.blend !== 'normal' && layer.blend !== 'add';
      const blend = `the blend mode ${JSON.stringify(layer.blend)} of layer ${name}, which is drawn as Normal`;
      return [...(isBlended ? [blend] : []), ...(hasText ? [`the text objects of layer ${name}`] : [])];
    });
}

/** Summarises a Tiled map, as `retick level` does. */
export async function tiledFacts(path: string, read: ReadFile): Promise<TiledFacts> {
  const mapDocument = await readTiled(path, read);
  const { orientation, infinite, tilewidth: tileWidth, tileheight: tileHeight, width, height } = mapDocument.header;
  const cellsByLayer = new Map<string, number>();
  let flippedCells = 0;
  for (const layer of mapDocument.layers.filter((candidate) => candidate.kind === 'grid')) {
    cellsByLayer.set(layer.names[0], (cellsByLayer.get(layer.names[0]) ?? 0) + countCells(layer, () => true));
    flippedCells += countCells(layer, (tile) => tile.flipX || tile.flipY || tile.diagonal);
  }
  const usedArea = infinite && mapDocument.areas.length > 0 ? mergeBoxes(mapDocument.areas) : undefined;
  const objects = mapDocument.layers.flatMap((layer) => (layer.kind === 'objects' ? layer.objects : []));
  return {
    orientation,
    infinite,
    tileWidth,
    tileHeight,
    width,
    height,
    usedBounds: usedArea && { x: usedArea.left, y: usedArea.top, width: usedArea.width, height: usedArea.height },
    cellsByLayer: Object.fromEntries(cellsByLayer),
    flippedCells,
    objectsByType: countByKey(objects.map(({ object }) => object.type)),
    objectsByOwnType: countByKey(mapDocument.ownTypes),
    selectable: createSurvey([mapDocument]),
    notDrawn: listUndrawnFeatures(mapDocument),
  };
}
