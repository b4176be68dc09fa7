// The parts of Tiled's JSON format that Retick reads: https://doc.mapeditor.org/en/stable/reference/json-map-format/
// Schemas are functions, so that a bundler drops them from a game that does not use this reader.
import * as v from 'valibot';
import { countSchema, extentSchema, positiveSchema, realSchema, integerSchema } from '../document.ts';

const text = () => v.optional(v.string());
const flag = () => v.optional(v.boolean());
const point = () => v.object({ x: realSchema, y: realSchema });
const colour = () => v.optional(v.pipe(v.string(), v.regex(/^#?([\da-f]{2}){3,4}$/i, 'a colour must be #rrggbb')));
const alignment = () =>
  v.picklist([
    'unspecified',
    'topleft',
    'top',
    'topright',
    'left',
    'center',
    'right',
    'bottomleft',
    'bottom',
    'bottomright',
  ]);
const imageFields = () => ({
  image: text(),
  imagewidth: v.optional(countSchema),
  imageheight: v.optional(countSchema),
  transparentcolor: colour(),
  embedded: v.optional(v.literal(false, 'the image is stored inside the file. Save it as a PNG of its own')),
});
// Tile data can hold millions of numbers, which `decodeGids` validates much faster than a schema.
const data = () => v.custom<string | unknown[]>((value) => typeof value === 'string' || Array.isArray(value));

// Before Tiled 1.2, properties and tiles were objects keyed by name or id.
function createListSchema<T>(
  item: v.GenericSchema<unknown, T>,
  toItem: (key: string, value: unknown) => unknown,
): v.GenericSchema<unknown, T[]> {
  const toList = (value: unknown): unknown =>
    typeof value !== 'object' || Array.isArray(value)
      ? value
      : Object.entries(value ?? {}).map(([key, entry]) => toItem(key, entry));
  return v.optional(v.pipe(v.unknown(), v.transform(toList), v.array(item)), []);
}

export const PropertyItem = () => v.object({ type: text(), propertytype: text(), value: v.optional(v.unknown()) });
export const PropertyList = () =>
  createListSchema(v.object({ ...PropertyItem().entries, name: v.string() }), (name, value) => ({
    name,
    value,
  }));

// No field has a default, because an omitted field is inherited from the template.
const TiledObject = () =>
  v.object({
    id: v.optional(countSchema),
    name: text(),
    type: text(),
    class: text(),
    template: text(),
    gid: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(0xffff_ffff))),
    x: v.optional(realSchema),
    y: v.optional(realSchema),
    width: v.optional(extentSchema),
    height: v.optional(extentSchema),
    rotation: v.optional(realSchema),
    opacity: v.optional(extentSchema),
    visible: flag(),
    ellipse: flag(),
    capsule: flag(),
    point: flag(),
    polygon: v.optional(v.array(point())),
    polyline: v.optional(v.array(point())),
    text: v.optional(v.object({ text: v.optional(v.string(), '') })),
    properties: PropertyList(),
  });

export const Layer = () =>
  v.object({
    ...imageFields(),
    type: v.picklist(['tilelayer', 'objectgroup', 'imagelayer', 'group']),
    name: v.optional(v.string(), ''),
    class: text(),
    visible: v.optional(v.boolean(), true),
    opacity: v.optional(extentSchema, 1),
    tintcolor: colour(),
    mode: text(),
    offsetx: v.optional(realSchema, 0),
    offsety: v.optional(realSchema, 0),
    parallaxx: v.optional(realSchema, 1),
    parallaxy: v.optional(realSchema, 1),
    repeatx: v.optional(v.boolean(), false),
    repeaty: v.optional(v.boolean(), false),
    width: v.optional(countSchema),
    height: v.optional(countSchema),
    encoding: v.optional(v.picklist(['csv', 'base64'])),
    compression: v.optional(v.picklist(['', 'gzip', 'zlib', 'zstd'])),
    data: v.optional(data()),
    chunks: v.optional(
      v.array(v.object({ x: integerSchema, y: integerSchema, width: countSchema, height: countSchema, data: data() })),
    ),
    draworder: v.optional(v.picklist(['topdown', 'index'])),
    objects: v.optional(v.array(TiledObject()), []),
    // Child layers are validated during traversal, so that an error can name its layer.
    layers: v.optional(v.array(v.unknown()), []),
    properties: PropertyList(),
  });

const Tile = () =>
  v.object({
    ...imageFields(),
    id: countSchema,
    type: text(),
    class: text(),
    x: v.optional(countSchema, 0),
    y: v.optional(countSchema, 0),
    width: v.optional(countSchema),
    height: v.optional(countSchema),
    animation: v.optional(v.array(v.object({ tileid: countSchema, duration: extentSchema })), []),
    objectgroup: v.optional(v.object({ objects: v.array(TiledObject()) })),
    properties: PropertyList(),
  });

export const Tileset = () =>
  v.object({
    ...imageFields(),
    name: v.optional(v.string(), ''),
    tilewidth: countSchema,
    tileheight: countSchema,
    columns: v.optional(countSchema),
    margin: v.optional(countSchema, 0),
    spacing: v.optional(countSchema, 0),
    tileoffset: v.optional(v.object({ x: v.optional(realSchema, 0), y: v.optional(realSchema, 0) }), {}),
    objectalignment: v.optional(alignment(), 'unspecified'),
    tilerendersize: v.optional(v.picklist(['tile', 'grid'])),
    fillmode: v.optional(v.picklist(['stretch', 'preserve-aspect-fit'])),
    tiles: createListSchema(Tile(), (id, tile) => ({ ...(tile as object), id: Number(id) })),
    tileproperties: v.optional(v.record(v.string(), PropertyList()), {}),
  });

const TilesetEntry = () => v.looseObject({ firstgid: positiveSchema, source: text() });

export const Template = () => v.object({ object: TiledObject(), tileset: v.optional(TilesetEntry()) });

export const TiledMap = () =>
  v.object({
    orientation: v.picklist(['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique']),
    renderorder: v.optional(v.picklist(['right-down', 'right-up', 'left-down', 'left-up'])),
    infinite: v.optional(v.boolean(), false),
    width: countSchema,
    height: countSchema,
    tilewidth: positiveSchema,
    tileheight: positiveSchema,
    parallaxoriginx: v.optional(realSchema, 0),
    parallaxoriginy: v.optional(realSchema, 0),
    backgroundcolor: colour(),
    class: text(),
    tilesets: v.optional(v.array(TilesetEntry()), []),
    layers: v.array(v.unknown()),
    properties: PropertyList(),
  });

// A member has the fields of a property, with `propertyType` in place of `propertytype`.
const Member = () => v.object({ name: v.string(), type: text(), propertyType: text(), value: v.optional(v.unknown()) });

export const Project = () =>
  v.object({
    propertyTypes: v.array(
      v.object({
        name: v.string(),
        type: v.picklist(['class', 'enum']),
        useAs: v.optional(v.array(v.string()), ['property']),
        members: v.optional(v.array(Member()), []),
      }),
    ),
  });

export type ObjectJson = v.InferOutput<ReturnType<typeof TiledObject>>;
export type LayerJson = v.InferOutput<ReturnType<typeof Layer>>;
export type TileJson = v.InferOutput<ReturnType<typeof Tile>>;
export type TilesetJson = v.InferOutput<ReturnType<typeof Tileset>>;
export type TilesetEntryJson = v.InferOutput<ReturnType<typeof TilesetEntry>>;
export type MapJson = v.InferOutput<ReturnType<typeof TiledMap>>;
export type PropertiesJson = v.InferOutput<ReturnType<typeof PropertyList>>;
