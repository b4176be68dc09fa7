import { InputError, type ReadFile } from '../../state/index.ts';
import { readDependency, resolvePath } from '../document.ts';
import type { Properties } from '../map/object.ts';
import { parseTiled } from './document.ts';
import { GID_MASK } from './gids.ts';
import { type ClassFinder, readProperties } from './properties.ts';
import { type ObjectJson, Template } from './schema.ts';
import type { TileFinder, TilesetOpener, TilesetTile } from './tileset.ts';

/** An object with its template applied. It has not yet inherited its tile's type and properties. */
export interface ResolvedObject {
  readonly json: ObjectJson;
  readonly type: string;
  readonly properties: Properties;
  readonly tile: TilesetTile | undefined;
}

/** `chain` is the file that contains the object, followed by the files that referred to it. */
export type TemplateApplier = (
  json: ObjectJson,
  findTile: TileFinder,
  chain: readonly string[],
) => Promise<ResolvedObject>;

const MAX_TEMPLATE_DEPTH = 16;
const SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'] as const;

/**
 * Overrides a template's fields with an object's. An empty name or size is inherited, and an own shape replaces the
 * template's.
 */
function mergeWithTemplate(base: ObjectJson, json: ObjectJson): ObjectJson {
  const ownFields = Object.fromEntries(Object.entries(json).filter(([, value]) => value !== undefined));
  const shapeSource = SHAPES.some((shape) => json[shape]) ? json : base;
  return {
    ...base,
    ...ownFields,
    ...Object.fromEntries(SHAPES.map((shape) => [shape, shapeSource[shape]])),
    name: json.name || base.name,
    width: json.width || base.width,
    height: json.height || base.height,
  };
}

export function createTemplateApplier(
  read: ReadFile,
  openTilesets: TilesetOpener,
  findClass: ClassFinder,
): TemplateApplier {
  const templates = new Map<string, ResolvedObject>();

  const loadTemplate = async (reference: string, chain: readonly string[]): Promise<ResolvedObject> => {
    const file = resolvePath(chain[0], reference);
    if (chain.includes(file) || chain.length > MAX_TEMPLATE_DEPTH) {
      const cause = chain.includes(file) ? 'form a cycle' : `exceed the nesting limit of ${MAX_TEMPLATE_DEPTH}`;
      throw new InputError(`its templates ${cause}: ${[file, ...chain].toReversed().join(' -> ')}`, chain.at(-1));
    }
    if (!templates.has(file)) {
      const bytes = await readDependency(read, file, 'template', chain[0]);
      const { object, tileset } = parseTiled(bytes, 'template', Template(), file);
      templates.set(
        file,
        await applyTemplate(object, await openTilesets(tileset ? [tileset] : [], file), [file, ...chain]),
      );
    }
    return templates.get(file)!;
  };

  const applyTemplate: TemplateApplier = async (json, findTile, chain) => {
    const base = json.template ? await loadTemplate(json.template, chain) : undefined;
    const { gid = 0 } = json;
    return {
      json: base ? mergeWithTemplate(base.json, json) : json,
      type: json.type || json.class || base?.type || '',
      properties: { ...base?.properties, ...readProperties(json.properties, chain[0], findClass) },
      tile: gid & GID_MASK ? findTile(gid, `object ${json.id ?? 0}`) : base?.tile,
    };
  };
  return applyTemplate;
}
