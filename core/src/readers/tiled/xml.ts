// Tiled's XML and JSON formats are equivalent, so XML is converted to the JSON structure and shares its reader.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../state/index.ts';
import { assertNestingLimit, createNestingError } from '../document.ts';

type Json = Record<string, unknown>;

const MAX_TAGS = 5_000_000;
const NUMERIC_ATTRIBUTES =
  /^(id|x|y|gid|firstgid|tileid|width|height|tile(width|height|count)|columns|margin|spacing|duration|rotation|opacity|(offset|parallax|parallaxorigin)[xy])$/;
const BOOLEAN_ATTRIBUTES = /^(visible|infinite|repeat[xy])$/;
const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

function getChildren(element: XmlElement | undefined, name?: string): XmlElement[] {
  return (element?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && (name === undefined || node.name === name),
  );
}

// Non-numeric text is returned unchanged, so that the schema reports it.
function parseNumber(text: string): number | string {
  return text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text);
}

function parseBoolean(text: string): boolean {
  return /^\s*(1|true)\s*$/i.test(text);
}

function convertPropertyValue(element: XmlElement): unknown {
  const { type, value = element.text } = element.attributes;
  if (type === 'list') return getChildren(element, 'item').map(convertProperty);
  if (type === 'class') return convertProperties(element);
  if (type === 'bool') return parseBoolean(value);
  return type === 'int' || type === 'float' || type === 'object' ? parseNumber(value || '0') : value;
}

function convertProperty(element: XmlElement): Json {
  return { ...element.attributes, value: convertPropertyValue(element) };
}

function convertProperties(element: XmlElement): Json[] {
  return getChildren(getChildren(element, 'properties')[0], 'property').map(convertProperty);
}

function convertAttributes(element: XmlElement): Json {
  const json: Json = { properties: convertProperties(element) };
  for (const [name, text] of Object.entries(element.attributes)) {
    json[name] = NUMERIC_ATTRIBUTES.test(name)
      ? parseNumber(text)
      : BOOLEAN_ATTRIBUTES.test(name)
        ? parseBoolean(text)
        : text;
  }
  return json;
}

function convertImageElement(element: XmlElement): Json {
  const [image] = getChildren(element, 'image');
  if (!image) return convertAttributes(element);
  const { source, width: imagewidth, height: imageheight, trans: transparentcolor } = convertAttributes(image);
  const embedded = getChildren(image, 'data').length > 0;
  return { ...convertAttributes(element), image: source, imagewidth, imageheight, transparentcolor, embedded };
}

function convertObject(element: XmlElement): Json {
  const json = convertAttributes(element);
  for (const { name, attributes, text } of getChildren(element)) {
    if (name === 'text') json.text = { text };
    if (name === 'ellipse' || name === 'capsule' || name === 'point') json[name] = true;
    if (name !== 'polygon' && name !== 'polyline') continue;
    json[name] = (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
      const [x, y] = pair.split(',').map(parseNumber);
      return { x, y };
    });
  }
  return json;
}

function convertTileData(element: XmlElement, encoding: string | undefined): unknown {
  return encoding ? element.text : getChildren(element, 'tile').map((tile) => parseNumber(tile.attributes.gid ?? '0'));
}

function convertLayer(element: XmlElement): Json {
  const json: Json = { ...convertImageElement(element), type: LAYER_TYPES.get(element.name) };
  // Only an image layer's x and y are in pixels. They are its position if it has no offset.
  if (json.type === 'imagelayer' && json.offsetx === undefined) {
    json.offsetx = json.x;
    json.offsety ??= json.y;
  }
  const [data] = getChildren(element, 'data');
  if (!data)
    return { ...json, objects: getChildren(element, 'object').map(convertObject), layers: convertLayers(element) };
  const { encoding, compression } = data.attributes;
  const chunks = getChildren(data, 'chunk').map((chunk) => ({
    ...convertAttributes(chunk),
    data: convertTileData(chunk, encoding),
  }));
  return {
    ...json,
    encoding,
    compression,
    ...(chunks.length > 0 ? { chunks } : { data: convertTileData(data, encoding) }),
  };
}

function convertLayers(element: XmlElement): Json[] {
  return getChildren(element)
    .filter((child) => LAYER_TYPES.has(child.name))
    .map(convertLayer);
}

function convertTile(element: XmlElement): Json {
  return {
    ...convertImageElement(element),
    objectgroup: getChildren(element, 'objectgroup').map(convertLayer)[0],
    animation: getChildren(getChildren(element, 'animation')[0], 'frame').map(convertAttributes),
  };
}

function convertTileset(element: XmlElement): Json {
  return {
    ...convertImageElement(element),
    tileoffset: getChildren(element, 'tileoffset').map(convertAttributes)[0],
    tiles: getChildren(element, 'tile').map(convertTile),
  };
}

function parseRoot(text: string, file: string): XmlElement {
  let tagCount = 0;
  for (let offset = text.indexOf('<'); offset >= 0; offset = text.indexOf('<', offset + 1)) tagCount++;
  if (tagCount > MAX_TAGS) {
    throw new InputError(`the file exceeds the limit of ${MAX_TAGS} tags. Save its layers as CSV or Base64.`, file);
  }
  try {
    return parseXml(text.trimStart()).root!;
  } catch (error) {
    if (!(error instanceof XmlError)) throw createNestingError(file);
    const skippedLineCount = text.slice(0, text.indexOf('<')).split('\n').length - 1;
    const cause = error.message.split(/ \(line \d|\n/)[0].slice(0, 160);
    throw new InputError(`this is not valid XML: ${cause}`, file, error.line + skippedLineCount);
  }
}

/** Converts an XML map, tileset or template to the structure of Tiled's JSON format. */
export function xmlToJson(text: string, file: string): Json {
  const root = parseRoot(text, file);
  assertNestingLimit(root, (node) => getChildren(node as XmlElement), file);
  const type = root.name;
  if (type === 'tileset') return { ...convertTileset(root), type };
  const tilesets = getChildren(root, 'tileset').map(convertTileset);
  if (type === 'template')
    return { type, tileset: tilesets[0], object: getChildren(root, 'object').map(convertObject)[0] };
  return { ...convertAttributes(root), type, tilesets, layers: convertLayers(root) };
}
