import {
  Art,
  type ArtLayer,
  type Clip,
  clip,
  image,
  type LayerSprite,
  region,
  type TileVisual,
} from '../../art/index.ts';
import { getOrInsertComputed } from '../../state/index.ts';
import { type Box, getCentre } from './geometry.ts';
import { findObjectRule } from './placements.ts';
import type { MapRules } from './rules.ts';
import {
  countTileColumns,
  getTileRegion,
  type GridLayer,
  type ObjectLayer,
  type ImageReference,
  type MapDocument,
  type DocumentLayer,
  type DocumentTile,
} from './map-document.ts';

/** A cache that creates art without reading files. Levels that share it share images and textures. */
export interface ArtCache {
  getArt(reference: ImageReference): Art;
  tile(tile: DocumentTile): Art | Clip | undefined;
}

interface Context {
  readonly mapDocument: MapDocument;
  readonly rules: MapRules;
  readonly artCache: ArtCache;
}

const BACKGROUND_ORDER = -2;
const FOREGROUND_ORDER = 100;
const MIN_FRAME_SECONDS = 0.001;

function cropArt(sheet: Art, { left, top, width, height }: Box): Art {
  return region(sheet, left, top, width || 1, height || 1);
}

export function createArtCache(): ArtCache {
  const artCache = new Map<string, Art>();
  const getArt = ({ path, colourKey, region: box, gridCell }: ImageReference): Art =>
    getOrInsertComputed(artCache, JSON.stringify([path, colourKey, box, gridCell]), () => {
      if (!box) return image(path, { colourKey });
      const sheet = getArt({ path, colourKey });
      if (!gridCell) return cropArt(sheet, box);
      const { index, spacing } = gridCell;
      return new Art(sheet.assets, () => {
        const columnCount = countTileColumns(box, spacing, sheet.width);
        return cropArt(sheet, getTileRegion(box, index, spacing, columnCount)).resolved;
      });
    });
  const tile = ({ frames }: DocumentTile): Art | Clip | undefined => {
    const frameArts = frames.map((frame) => getArt(frame.image));
    const seconds = frames.map((frame) => frame.seconds || MIN_FRAME_SECONDS);
    return frames.length > 1 ? clip(frameArts, { seconds }) : frameArts[0];
  };
  return { getArt, tile };
}

function applyZoom(
  { left, top, width, height }: Box,
  { zoom }: DocumentLayer,
  { parallaxOrigin: { x, y } }: MapDocument,
): Box {
  return {
    left: left + (left - x) * (zoom - 1),
    top: top + (top - y) * (zoom - 1),
    width: width * zoom,
    height: height * zoom,
  };
}

function createTileVisual(tile: DocumentTile, layer: GridLayer, { rules, artCache }: Context): TileVisual | undefined {
  const art = artCache.tile(tile);
  if (!art || findObjectRule(rules, { layer, tile })) return undefined;
  const { box, flipX, flipY, diagonal, alpha } = tile;
  const [width, height] = (diagonal ? [box.height, box.width] : [box.width, box.height]).map(
    (side) => side * layer.zoom,
  );
  const [offsetX, offsetY] = [box.left * layer.zoom, (box.top + box.height - layer.cellHeight) * layer.zoom];
  return { art, flipX, flipY, flipDiagonal: diagonal, offsetX, offsetY, width, height, alpha };
}

function createObjectSprites(layer: ObjectLayer, { rules, artCache }: Context): LayerSprite[] {
  const sortedObjects = layer.sortByY ? layer.objects.toSorted((a, b) => a.depth - b.depth) : layer.objects;
  return sortedObjects.flatMap(({ object, tile, alpha }) => {
    const art = tile && alpha > 0 && !findObjectRule(rules, { layer, object, tile }) && artCache.tile(tile);
    const { x, y, width, height, rotation: angle, flipX, flipY } = object;
    if (!art) return [];
    if (!tile.diagonal) return [{ art, x, y, width, height, angle, flipX, flipY, alpha }];
    // A diagonal flip equals a y flip followed by a 90° rotation.
    return [
      { art, x, y, width: height, height: width, angle: angle + Math.PI / 2, flipX: flipY, flipY: !flipX, alpha },
    ];
  });
}

function createArtLayer(layer: DocumentLayer, context: Context): ArtLayer | undefined {
  const { mapDocument, artCache } = context;
  const name = layer.names[0] ?? '';
  if (layer.kind === 'image') {
    const { left: offsetX, top: offsetY, repeatX, repeatY } = layer;
    return { kind: 'image', name, art: artCache.getArt(layer.image), offsetX, offsetY, repeatX, repeatY };
  }
  if (layer.kind === 'grid') {
    const { columns, rows, cells, renderOrder } = layer;
    const palette = [undefined, ...layer.palette.map((tile) => createTileVisual(tile, layer, context))];
    const firstCell = applyZoom(
      { left: layer.left, top: layer.top, width: layer.cellWidth, height: layer.cellHeight },
      layer,
      mapDocument,
    );
    const gridGeometry = {
      offsetX: firstCell.left,
      offsetY: firstCell.top,
      tileWidth: firstCell.width,
      tileHeight: firstCell.height,
    };
    return palette.some(Boolean)
      ? { kind: 'tiles', name, columns, rows, cells, palette, renderOrder, ...gridGeometry }
      : undefined;
  }
  const createFreeSprite = (tile: DocumentTile): LayerSprite[] => {
    const art = artCache.tile(tile);
    const box = applyZoom(tile.box, layer, mapDocument);
    const { flipX, flipY, alpha } = tile;
    return art ? [{ art, ...getCentre(box), width: box.width, height: box.height, flipX, flipY, alpha }] : [];
  };
  const sprites = layer.kind === 'loose' ? layer.tiles.flatMap(createFreeSprite) : createObjectSprites(layer, context);
  return sprites.length > 0 ? { kind: 'sprites', name, sprites } : undefined;
}

/** The visible layers, without the tiles and objects that rules spawn. `collisionLayers` fill the collision grid. */
export function createArtLayers(
  mapDocument: MapDocument,
  rules: MapRules,
  artCache: ArtCache,
  collisionLayers: readonly DocumentLayer[],
): ArtLayer[] {
  const topSpawnLayerIndex = mapDocument.layers.findLastIndex(
    (layer) =>
      layer.kind === 'objects' &&
      layer.objects.some(({ object, tile }) => findObjectRule(rules, { layer, object, tile })),
  );
  const terrainNames = new Set(collisionLayers.map((layer) => layer.names[0]));
  return mapDocument.layers.flatMap((layer, index) => {
    const content = layer.alpha > 0 && createArtLayer(layer, { mapDocument, rules, artCache });
    if (!content) return [];
    const isForeground =
      rules.foreground?.some((name) => layer.names.includes(name)) ??
      (topSpawnLayerIndex >= 0 && index > topSpawnLayerIndex);
    return {
      ...content,
      order: isForeground ? FOREGROUND_ORDER : BACKGROUND_ORDER,
      opacity: layer.alpha,
      tint: layer.tint,
      additive: layer.blend === 'add',
      parallaxX: layer.parallax.x,
      parallaxY: layer.parallax.y,
      parallaxOriginX: mapDocument.parallaxOrigin.x,
      parallaxOriginY: mapDocument.parallaxOrigin.y,
      followsTerrain: terrainNames.has(content.name),
    };
  });
}
