// The parts of LDtk's format, from version 1.0, that Retick reads: https://ldtk.io/json/
// Schemas are functions, so that a bundler drops them from a game that does not use this reader.
import * as v from 'valibot';
import { countSchema, extentSchema, positiveSchema, realSchema, integerSchema } from '../document.ts';

const name = () => v.nullish(v.string());
const layout = () => v.nullish(v.picklist(['Free', 'GridVania', 'LinearHorizontal', 'LinearVertical']));
const pair = () => v.tuple([realSchema, realSchema]);

// These arrays can have millions of entries. A predicate validates them much faster than a schema.
const isCount = (value: unknown): boolean => Number.isInteger(value) && (value as number) >>> 0 === value;
const isPair = (value: unknown): boolean =>
  Array.isArray(value) && value[0] === (value[0] | 0) && value[1] === (value[1] | 0);

export interface TileJson {
  readonly px: readonly [number, number];
  readonly src: readonly [number, number];
  /** Bit 0 flips in x, and bit 1 in y. */
  readonly f: number;
  readonly t?: number;
  readonly a?: number;
}

function isTile(tile: Partial<TileJson> | null): boolean {
  const alpha = tile?.a ?? 1;
  return (
    isPair(tile?.px) && isPair(tile?.src) && isCount(tile?.f) && typeof alpha === 'number' && alpha >= 0 && alpha <= 1
  );
}

const values = () =>
  v.custom<number[]>((list) => Array.isArray(list) && list.every(isCount), 'must be an array of non-negative integers');
const tiles = () =>
  v.custom<TileJson[]>((list) => Array.isArray(list) && list.every(isTile), 'must be an array of tiles');
const fields = () =>
  v.optional(v.array(v.object({ __identifier: v.string(), __type: v.string(), __value: v.unknown() })), []);

export const GridPoint = () => v.object({ cx: integerSchema, cy: integerSchema });
export const EntityReference = () => v.object({ entityIid: v.string() });

const Entity = () =>
  v.object({
    __identifier: v.string(),
    __pivot: pair(),
    iid: v.string(),
    px: pair(),
    width: extentSchema,
    height: extentSchema,
    fieldInstances: fields(),
  });

const Layer = () =>
  v.object({
    __identifier: v.string(),
    __type: v.picklist(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
    __cWid: countSchema,
    __cHei: countSchema,
    __gridSize: positiveSchema,
    __opacity: extentSchema,
    __pxTotalOffsetX: realSchema,
    __pxTotalOffsetY: realSchema,
    __tilesetDefUid: v.nullish(integerSchema),
    layerDefUid: integerSchema,
    visible: v.optional(v.boolean(), true),
    intGridCsv: values(),
    gridTiles: tiles(),
    autoLayerTiles: tiles(),
    entityInstances: v.array(Entity()),
  });

export const Level = () =>
  v.object({
    identifier: v.string(),
    iid: v.string(),
    worldX: realSchema,
    worldY: realSchema,
    worldDepth: v.optional(integerSchema, 0),
    pxWid: positiveSchema,
    pxHei: positiveSchema,
    __bgColor: v.optional(v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/i, 'a colour must be #rrggbb'))),
    bgRelPath: name(),
    bgPos: name(),
    __bgPos: v.nullish(
      v.object({
        topLeftPx: pair(),
        scale: pair(),
        cropRect: v.tuple([realSchema, realSchema, extentSchema, extentSchema]),
      }),
    ),
    externalRelPath: name(),
    fieldInstances: fields(),
    layerInstances: v.nullish(v.array(Layer())),
  });

const LayerDefinition = () =>
  v.object({
    uid: integerSchema,
    parallaxFactorX: v.optional(realSchema, 0),
    parallaxFactorY: v.optional(realSchema, 0),
    parallaxScaling: v.optional(v.boolean(), true),
    tilePivotX: v.optional(realSchema, 0),
    tilePivotY: v.optional(realSchema, 0),
    intGridValues: v.optional(
      v.array(v.object({ value: countSchema, identifier: name(), groupUid: v.optional(integerSchema) })),
      [],
    ),
    intGridValuesGroups: v.optional(v.array(v.object({ uid: integerSchema, identifier: name() })), []),
  });

const TilesetDefinition = () =>
  v.object({
    uid: integerSchema,
    relPath: name(),
    tileGridSize: positiveSchema,
    enumTags: v.optional(v.array(v.object({ enumValueId: v.string(), tileIds: values() })), []),
  });

export const Project = () =>
  v.object({
    jsonVersion: v.pipe(
      v.string(),
      v.regex(/^[1-9]/, 'the project is from before LDtk 1.0. Save it again in a newer one'),
    ),
    worldLayout: layout(),
    defaultGridSize: v.optional(positiveSchema, 16),
    externalLevels: v.optional(v.boolean(), false),
    defs: v.object({ layers: v.array(LayerDefinition()), tilesets: v.array(TilesetDefinition()) }),
    levels: v.array(Level()),
    worlds: v.optional(
      v.array(v.object({ identifier: v.string(), worldLayout: layout(), levels: v.array(Level()) })),
      [],
    ),
  });

export type ProjectJson = v.InferOutput<ReturnType<typeof Project>>;
export type LevelJson = v.InferOutput<ReturnType<typeof Level>>;
export type LayerJson = v.InferOutput<ReturnType<typeof Layer>>;
export type FieldsJson = v.InferOutput<ReturnType<typeof fields>>;
export type LayerDefinitionJson = v.InferOutput<ReturnType<typeof LayerDefinition>>;
export type TilesetDefinitionJson = v.InferOutput<ReturnType<typeof TilesetDefinition>>;
