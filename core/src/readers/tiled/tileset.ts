import { ImageFile } from '../../art/index.ts';
import { getOrInsertComputed, InputError, type ReadFile } from '../../state/index.ts';
import { parseWithSchema, readDependency, resolvePath } from '../document.ts';
import type { Box } from '../map/geometry.ts';
import type { Properties } from '../map/object.ts';
import {
  countTileColumns,
  getTileRegion,
  type ImageReference,
  DEFAULT_TILE,
  type DocumentTile,
} from '../map/map-document.ts';
import { parseTiled } from './document.ts';
import { decodeFlips, GID_MASK } from './gids.ts';
import { type ClassFinder, readProperties } from './properties.ts';
import { type TileJson, Tileset as TilesetSchema, type TilesetEntryJson, type TilesetJson } from './schema.ts';
import { readTileShapes } from './shape.ts';

type ImageSize = Pick<Box, 'width' | 'height'>;

interface Tileset {
  readonly json: TilesetJson;
  readonly file: string;
  readonly tiles: ReadonlyMap<number, TileJson>;
  /** By tile id, for an image collection's tiles with no declared size. An error is thrown only if its tile is used. */
  readonly imageSizes: ReadonlyMap<number, ImageSize | InputError>;
}

/** A tile whose `box` has the tile's size and the tileset's drawing offset. */
export interface TilesetTile extends DocumentTile {
  readonly tileset: TilesetJson;
  /** Excludes its class's defaults, which an object of another class does not inherit. */
  readonly ownProperties: Properties;
}

/** Finds the tile for a gid. `referrer` names the layer or object in errors. */
export type TileFinder = (gid: number, referrer: string) => TilesetTile;

/** The image that a tileset, a tile or an image layer refers to. */
export function createImageReference(
  json: { image?: string; transparentcolor?: string },
  file: string,
  region?: Box,
): ImageReference {
  const colourKey = json.transparentcolor ? Number.parseInt(json.transparentcolor.slice(-6), 16) : undefined;
  return { path: resolvePath(file, json.image ?? ''), colourKey, region };
}

function createSheetImage({ json, file }: Tileset, index: number): ImageReference {
  const { tilewidth, tileheight, margin, spacing, imagewidth } = json;
  if (tilewidth === 0) throw new InputError(`the tileset "${json.name}" must have tilewidth > 0, got 0`, file);
  const first = { left: margin, top: margin, width: tilewidth, height: tileheight };
  const columnCount = json.columns || (imagewidth && countTileColumns(first, spacing, imagewidth));
  if (columnCount) return createImageReference(json, file, getTileRegion(first, index, spacing, columnCount));
  return { ...createImageReference(json, file, first), gridCell: { index, spacing } };
}

function findTileImage(tileset: Tileset, id: number): ImageReference | undefined {
  if (tileset.json.image) return createSheetImage(tileset, id);
  const tile = tileset.tiles.get(id);
  if (!tile?.image) return undefined;
  const imageSize = tileset.imageSizes.get(id);
  if (imageSize instanceof InputError) throw imageSize;
  const width = tile.width || tile.imagewidth || imageSize!.width;
  const height = tile.height || tile.imageheight || imageSize!.height;
  return createImageReference(tile, tileset.file, { left: tile.x, top: tile.y, width, height });
}

function createTile(tileset: Tileset, id: number, gid: number, findClass: ClassFinder): TilesetTile {
  const { json, file } = tileset;
  const tile = tileset.tiles.get(id);
  const size = findTileImage(tileset, id)?.region;
  const [width, height] = [size?.width ?? json.tilewidth, size?.height ?? json.tileheight].map((side) => side || 1);
  const animationFrames = tile?.animation.length ? tile.animation : [{ tileid: id, duration: 0 }];
  const type = tile?.type || tile?.class || '';
  const propertyList = [...(json.tileproperties[id] ?? []), ...(tile?.properties ?? [])];
  const ownProperties = readProperties(propertyList, file, findClass);
  return {
    ...DEFAULT_TILE,
    ...decodeFlips(gid),
    tileset: json,
    type,
    ownProperties,
    properties: { ...findClass(type, 'tile')?.defaults, ...ownProperties },
    box: { left: json.tileoffset.x, top: json.tileoffset.y, width, height },
    shapes: readTileShapes(tile?.objectgroup?.objects ?? [], width, height),
    frames: animationFrames.flatMap(({ tileid, duration }) => {
      const image = findTileImage(tileset, tileid);
      return image ? [{ image, seconds: duration / 1000 }] : [];
    }),
  };
}

async function readImageSize(tile: TileJson, file: string, read: ReadFile): Promise<ImageSize | InputError> {
  const image = new ImageFile(createImageReference(tile, file).path);
  try {
    await image.load(read);
    return { width: image.contents.width, height: image.contents.height };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new InputError(
      `the tile image "${tile.image}" has no declared width and height, and cannot be read. ${error.message}`,
      file,
    );
  }
}

/** A collection tile's size determines its collision box, so an undeclared size is read before tick 0. */
async function loadTileset(json: TilesetJson, file: string, read: ReadFile): Promise<Tileset> {
  const tiles = new Map(json.tiles.map((tile) => [tile.id, tile]));
  const imageSizes = new Map<number, ImageSize | InputError>();
  const sizesByImage = new Map<string, Promise<ImageSize | InputError>>();
  for (const tile of json.image ? [] : tiles.values()) {
    if (!tile.image || ((tile.width || tile.imagewidth) && (tile.height || tile.imageheight))) continue;
    imageSizes.set(tile.id, await getOrInsertComputed(sizesByImage, tile.image, () => readImageSize(tile, file, read)));
  }
  return { json, file, tiles, imageSizes };
}

/** Opens the tilesets that a map or a template lists. */
export type TilesetOpener = (entries: readonly TilesetEntryJson[], file: string) => Promise<TileFinder>;

/** Each tileset file is read once, even if several templates refer to it. */
export function createTilesetOpener(read: ReadFile, findClass: ClassFinder): TilesetOpener {
  const tilesetsByPath = new Map<string, Promise<Tileset>>();
  const openTileset = async (entry: TilesetEntryJson, referrerPath: string): Promise<Tileset> => {
    if (entry.source === undefined)
      return loadTileset(parseWithSchema(TilesetSchema(), entry, 'Tiled tileset', referrerPath), referrerPath, read);
    const file = resolvePath(referrerPath, entry.source);
    return getOrInsertComputed(tilesetsByPath, file, async () => {
      const bytes = await readDependency(read, file, 'tileset', referrerPath);
      return loadTileset(parseTiled(bytes, 'tileset', TilesetSchema(), file), file, read);
    });
  };
  return async (entries, file) => {
    const ranges: { first: number; tileset: Tileset }[] = [];
    for (const entry of entries) ranges.push({ first: entry.firstgid, tileset: await openTileset(entry, file) });
    ranges.sort((a, b) => b.first - a.first);
    const tilesByGid = new Map<number, TilesetTile>();
    return (gid, referrer) =>
      getOrInsertComputed(tilesByGid, gid, () => {
        const range = ranges.find(({ first }) => first <= (gid & GID_MASK));
        if (!range) throw new InputError(`${referrer} uses tile ${gid & GID_MASK}, which is in no tileset`, file);
        return createTile(range.tileset, (gid & GID_MASK) - range.first, gid, findClass);
      });
  };
}
