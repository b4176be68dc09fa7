import { InputError, type ReadFile } from '../../state/index.ts';
import { parseWithSchema } from '../document.ts';
import { type Box, type Point, mergeBoxes } from '../map/geometry.ts';
import { createBoxObjectData, type MapObject, createMapObject } from '../map/object.ts';
import {
  createCellBudget,
  type GridLayer,
  type LayerBase,
  computeLayerBox,
  type ObjectLayer,
  DEFAULT_LAYER,
  type MapDocument,
  type DocumentLayer,
  type DocumentObject,
  toPalette,
} from '../map/map-document.ts';
import { NO_CLASSES } from './classes.ts';
import { type ComplexityCounter, createComplexityCounter } from './complexity-budget.ts';
import { parseTiled } from './document.ts';
import { GID_MASK } from './gids.ts';
import { alignTileToCell, readGrid } from './grid.ts';
import { transformObject } from './objects.ts';
import { type ClassFinder, readProperties } from './properties.ts';
import { Layer, type LayerJson, type MapJson, TiledMap } from './schema.ts';
import { type TemplateApplier, createTemplateApplier } from './templates.ts';
import { createImageReference, type TileFinder, createTilesetOpener } from './tileset.ts';

/** A map document with the extra fields that `tiledFacts` needs. */
export interface TiledDocument extends MapDocument {
  readonly header: MapJson;
  /** The area in cells of each non-empty tile layer, before offsets. */
  readonly areas: readonly Box[];
  readonly ownTypes: readonly string[];
}

interface Context {
  readonly file: string;
  readonly keyScope: string;
  readonly map: MapJson;
  readonly findTile: TileFinder;
  readonly findClass: ClassFinder;
  readonly applyTemplate: TemplateApplier;
  readonly reserveCells: (columns: number, rows: number) => void;
  readonly addComplexity: ComplexityCounter;
  readonly objectsById: Map<string, MapObject>;
  readonly areas: Box[];
  readonly ownTypes: string[];
}

/** A layer with the settings inherited from its groups. */
interface FlattenedLayer {
  readonly json: LayerJson;
  readonly base: LayerBase;
  readonly offset: Point;
}

function multiplyTints(a: number, b: number): number {
  const multiplyChannel = (shift: number): number =>
    Math.round((((a >> shift) & 255) * ((b >> shift) & 255)) / 255) << shift;
  return multiplyChannel(16) | multiplyChannel(8) | multiplyChannel(0);
}

function flattenLayers(
  list: readonly unknown[],
  parent: LayerBase,
  parentOffset: Point,
  context: Context,
): FlattenedLayer[] {
  const { file, findClass } = context;
  return list.flatMap((entry) => {
    const name = (entry as { name?: unknown } | null)?.name;
    const json = parseWithSchema(Layer(), entry, `Tiled layer${typeof name === 'string' ? ` ("${name}")` : ''}`, file);
    const argb = Number.parseInt((json.tintcolor ?? 'ffffff').replace('#', '').padStart(8, 'f'), 16);
    const base: LayerBase = {
      names: [json.name, ...parent.names],
      properties: {
        ...parent.properties,
        ...findClass(json.class, 'layer')?.defaults,
        ...readProperties(json.properties, file, findClass),
      },
      alpha: json.visible ? parent.alpha * Math.min(1, json.opacity) * ((argb >>> 24) / 255) : 0,
      tint: multiplyTints(parent.tint, argb),
      blend: json.mode && json.mode !== 'normal' ? json.mode : parent.blend,
      parallax: { x: parent.parallax.x * json.parallaxx, y: parent.parallax.y * json.parallaxy },
      zoom: 1,
    };
    const offset = { x: parentOffset.x + json.offsetx, y: parentOffset.y + json.offsety };
    return json.type === 'group' ? flattenLayers(json.layers, base, offset, context) : [{ json, base, offset }];
  });
}

function readGridLayer(
  { json, base, offset }: FlattenedLayer,
  { map, reserveCells, file, findTile, addComplexity, areas }: Context,
): GridLayer {
  const { area, gids } = readGrid(json, map, reserveCells, file);
  const referrer = `the layer "${json.name}"`;
  const palette = toPalette(gids, (gid) => {
    if ((gid & GID_MASK) === 0) return undefined;
    const tile = findTile(gid, referrer);
    addComplexity(tile.shapes, tile.properties, tile);
    return alignTileToCell(tile, map);
  });
  if (palette.length > 0) areas.push(area);
  return {
    ...base,
    kind: 'grid',
    left: offset.x + area.left * map.tilewidth,
    top: offset.y + area.top * map.tileheight,
    cellWidth: map.tilewidth,
    cellHeight: map.tileheight,
    columns: area.width,
    rows: area.height,
    cells: gids,
    palette,
    renderOrder: map.renderorder,
  };
}

async function readObjectLayer({ json, base, offset }: FlattenedLayer, context: Context): Promise<ObjectLayer> {
  const { file, objectsById } = context;
  const objects: DocumentObject[] = [];
  for (const ownJson of json.objects) {
    const resolvedObject = await context.applyTemplate(ownJson, context.findTile, [file]);
    const { data, ...rest } = transformObject(resolvedObject, offset, json.name, file, context.findClass);
    context.addComplexity(rest.outlines, data.properties, rest.tile);
    const object = createMapObject(data, file, objectsById, context.keyScope);
    objectsById.set(object.id, object);
    objects.push({ ...rest, object });
    context.ownTypes.push(ownJson.type || ownJson.class || '');
  }
  return { ...base, kind: 'objects', objects, sortByY: json.draworder !== 'index' };
}

async function readLayer(layer: FlattenedLayer, context: Context): Promise<DocumentLayer[]> {
  const { json, base, offset } = layer;
  if (json.type === 'tilelayer') return [readGridLayer(layer, context)];
  if (json.type === 'objectgroup') return [await readObjectLayer(layer, context)];
  if (!json.image) return [];
  const imageLayout = { left: offset.x, top: offset.y, repeatX: json.repeatx, repeatY: json.repeaty };
  return [{ ...base, ...imageLayout, kind: 'image', image: createImageReference(json, context.file) }];
}

/** An infinite map's header does not give its size, so its bounds are those of its tiles and objects. */
function computeMapBounds(map: MapJson, layers: readonly DocumentLayer[]): Box {
  const declaredBounds = { left: 0, top: 0, width: map.width * map.tilewidth, height: map.height * map.tileheight };
  if (!map.infinite) return declaredBounds;
  const boxes = layers.flatMap((layer): Box[] => {
    if (layer.kind === 'grid') return layer.palette.length > 0 ? [computeLayerBox(layer)] : [];
    const objects = layer.kind === 'objects' ? layer.objects.map(({ object }) => object) : [];
    return objects.map(({ x, y, width, height }) => ({ left: x - width / 2, top: y - height / 2, width, height }));
  });
  return boxes.length > 0 ? mergeBoxes(boxes) : declaredBounds;
}

/** Reads a map with its tilesets and templates. It reads only those images whose size affects gameplay and is undeclared. */
export async function readTiled(
  file: string,
  read: ReadFile,
  findClass = NO_CLASSES,
  keyScope = file,
): Promise<TiledDocument> {
  const map = parseTiled(await read(file), 'map', TiledMap(), file);
  if (map.orientation !== 'orthogonal') {
    throw new InputError(`this map is ${map.orientation}, and Retick reads only orthogonal maps`, file);
  }
  const openTilesets = createTilesetOpener(read, findClass);
  const context: Context = {
    file,
    keyScope,
    map,
    findTile: await openTilesets(map.tilesets, file),
    findClass,
    applyTemplate: createTemplateApplier(read, openTilesets, findClass),
    reserveCells: createCellBudget(file),
    addComplexity: createComplexityCounter(file),
    objectsById: new Map(),
    areas: [],
    ownTypes: [],
  };
  const layers: DocumentLayer[] = [];
  for (const layer of flattenLayers(map.layers, DEFAULT_LAYER, { x: 0, y: 0 }, context))
    layers.push(...(await readLayer(layer, context)));
  const bounds = computeMapBounds(map, layers);
  const properties = { ...findClass(map.class, 'map')?.defaults, ...readProperties(map.properties, file, findClass) };
  const data = { ...createBoxObjectData(bounds, file), id: '0', name: file, type: map.class ?? '', properties };
  return {
    file,
    keyScope,
    bounds,
    cell: { left: 0, top: 0, width: map.tilewidth, height: map.tileheight },
    layers,
    background: map.backgroundcolor ? Number.parseInt(map.backgroundcolor.slice(-6), 16) : undefined,
    parallaxOrigin: { x: map.parallaxoriginx, y: map.parallaxoriginy },
    map: createMapObject(data, file, context.objectsById, keyScope),
    neighbours: [],
    header: map,
    areas: context.areas,
    ownTypes: context.ownTypes,
  };
}
