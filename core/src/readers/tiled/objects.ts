import {
  computeBounds,
  type Box,
  createBoxOutline,
  getCentre,
  mapOutline,
  transformOutline,
  type Point,
} from '../map/geometry.ts';
import { createBoxObjectData, type MapObjectData } from '../map/object.ts';
import type { DocumentObject } from '../map/map-document.ts';
import type { ClassFinder } from './properties.ts';
import type { ObjectJson } from './schema.ts';
import { createLocalOutline, createObjectTransform } from './shape.ts';
import type { ResolvedObject } from './templates.ts';
import type { TilesetTile } from './tileset.ts';

/**
 * The bounds of a tile object's image relative to its position, which is its bottom left unless the tileset sets
 * `objectalignment`. An image that preserves its aspect ratio is centred in the object.
 */
function computeTileObjectBox(json: ObjectJson, { box, tileset }: TilesetTile): Box {
  const [fullWidth, fullHeight] = [json.width || box.width, json.height || box.height];
  const fitScale = Math.min(fullWidth / box.width, fullHeight / box.height);
  const [width, height] =
    tileset.fillmode === 'preserve-aspect-fit'
      ? [box.width * fitScale, box.height * fitScale]
      : [fullWidth, fullHeight];
  const alignment = tileset.objectalignment === 'unspecified' ? 'bottomleft' : tileset.objectalignment;
  const anchorX = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5;
  const anchorY = alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5;
  const left = (box.left / box.width - anchorX) * width + (0.5 - anchorX) * (fullWidth - width);
  const top = (box.top / box.height - anchorY) * height + (0.5 - anchorY) * (fullHeight - height);
  return { left, top, width, height };
}

/** Converts an object to level coordinates. `offset` is its layer's offset. */
export function transformObject(
  { json, type: ownType, properties, tile }: ResolvedObject,
  offset: Point,
  layer: string,
  level: string,
  findClass: ClassFinder,
): Omit<DocumentObject, 'object'> & { data: MapObjectData } {
  const outline = tile ? createBoxOutline(computeTileObjectBox(json, tile)) : createLocalOutline(json);
  const box = computeBounds(outline.points);
  const transformPoint = createObjectTransform(json, offset);
  const shapes = tile?.shapes.length ? tile.shapes.map((shape) => transformOutline(shape, tile, box)) : [outline];
  const type = ownType || tile?.type || '';
  const data: MapObjectData = {
    ...createBoxObjectData(box, level),
    ...transformPoint(getCentre(box)),
    id: String(json.id ?? 0),
    name: json.name ?? '',
    type,
    layer,
    rotation: ((json.rotation ?? 0) * Math.PI) / 180,
    flipX: tile?.flipX ?? false,
    flipY: tile?.flipY ?? false,
    points: (json.polygon ?? json.polyline ?? []).map(transformPoint),
    text: json.text?.text ?? '',
    properties: { ...findClass(type, 'object')?.defaults, ...tile?.ownProperties, ...properties },
  };
  const alpha = json.visible === false ? 0 : Math.min(1, json.opacity ?? 1);
  return {
    data,
    // A text object never collides, even in a collision layer.
    outlines: json.text ? [] : shapes.map((shape) => mapOutline(shape, transformPoint)),
    isBottomAnchored: false,
    tile,
    depth: json.y ?? 0,
    alpha,
  };
}
