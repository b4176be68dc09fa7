import { parseWithSchema, resolvePath } from '../document.ts';
import { type Box, createBoxOutline } from '../map/geometry.ts';
import {
  createBoxObjectData,
  hashObjectKey,
  type MapObject,
  createMapObject,
  type Properties,
  type Property,
  Reference,
} from '../map/object.ts';
import type { DocumentObject } from '../map/map-document.ts';
import type { LdtkLevel } from './project.ts';
import { EntityReference, type FieldsJson, GridPoint, type LayerJson } from './schema.ts';

/** Converts field instances to properties. A point is a cell of `layer`, and becomes that cell's centre in pixels. */
function readFields(fields: FieldsJson, layer: LayerJson | undefined, file: string): Properties {
  const convertValue = (name: string, type: string, value: unknown): Property => {
    if (value === null || value === undefined) return null;
    if (Array.isArray(value)) return value.map((item) => convertValue(name, type, item));
    const formatName = `LDtk field ("${name}")`;
    if (type === 'EntityRef')
      return new Reference(parseWithSchema(EntityReference(), value, formatName, file).entityIid);
    if (type === 'FilePath' && typeof value === 'string') return resolvePath(file, value);
    if (type !== 'Point' || !layer) return value as Property;
    const { cx, cy } = parseWithSchema(GridPoint(), value, formatName, file);
    const size = layer.__gridSize;
    return { x: layer.__pxTotalOffsetX + (cx + 0.5) * size, y: layer.__pxTotalOffsetY + (cy + 0.5) * size };
  };
  return Object.fromEntries(
    fields.map(({ __identifier: name, __type: type, __value }) => [
      name,
      convertValue(name, type.replace(/^Array<|>$/g, ''), __value),
    ]),
  );
}

/** Reads a layer's entities, and registers each in `objectsById`. */
export function readEntities(
  layer: LayerJson,
  ldtkLevel: LdtkLevel,
  objectsById: Map<string, MapObject>,
  file: string,
): DocumentObject[] {
  return layer.entityInstances.map(
    ({ __identifier: type, __pivot: pivot, iid: id, px, width, height, fieldInstances }) => {
      const left = layer.__pxTotalOffsetX + px[0] - pivot[0] * width;
      const box = { left, top: layer.__pxTotalOffsetY + px[1] - pivot[1] * height, width, height };
      const properties = readFields(fieldInstances, layer, file);
      const data = {
        ...createBoxObjectData(box, ldtkLevel.json.identifier),
        id,
        type,
        layer: layer.__identifier,
        properties,
      };
      // An iid is unique in its project, so the key does not depend on the level's name.
      const object = { ...createMapObject(data, file, objectsById), key: hashObjectKey(id) };
      objectsById.set(id, object);
      return { object, outlines: [createBoxOutline(box)], isBottomAnchored: pivot[1] === 1, depth: 0, alpha: 0 };
    },
  );
}

/** A level as a map object, positioned relative to `originBox`, another level's bounds in world coordinates. */
export function createLevelObject(
  { json, box }: LdtkLevel,
  originBox: Box,
  objectsById: Map<string, MapObject>,
  file: string,
): MapObject {
  const worldPosition = { worldX: box.left, worldY: box.top, worldDepth: json.worldDepth };
  const properties = { ...worldPosition, ...readFields(json.fieldInstances, undefined, file) };
  const relativeBox = { ...box, left: box.left - originBox.left, top: box.top - originBox.top };
  return createMapObject(
    { ...createBoxObjectData(relativeBox, json.identifier), id: json.iid, name: json.identifier, properties },
    file,
    objectsById,
  );
}
