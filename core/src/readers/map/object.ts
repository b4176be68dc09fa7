import { hashKey, InputError, formatSuggestion } from '../../state/index.ts';
import { type Box, getCentre, type Point } from './geometry.ts';

/** A property that refers to another object of the map or project. */
export class Reference {
  readonly id: string;

  constructor(id: string) {
    this.id = id;
  }
}

/** A custom property of Tiled or a field of LDtk. Colours, enums and file paths are strings; unset is `null`. */
export type Property = string | number | boolean | null | Reference | readonly Property[] | Properties;

/** Properties by name. Also represents the value of a Tiled class property. */
export interface Properties {
  readonly [name: string]: Property | undefined;
}

/** The data of a map object. Positions are in its level's pixels. */
export interface MapObjectData {
  /** Tiled's id, or LDtk's iid. */
  readonly id: string;
  readonly name: string;
  /** Tiled's class, inherited from a template or a tile, or LDtk's entity identifier. */
  readonly type: string;
  readonly layer: string;
  /** The name of the level that contains it. A reference can resolve to an object in another level. */
  readonly level: string;
  /** Its centre. */
  readonly x: number;
  readonly y: number;
  /** Its size before rotation. */
  readonly width: number;
  readonly height: number;
  /** Clockwise, in radians. */
  readonly rotation: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** The vertices of a polygon or a polyline. */
  readonly points: readonly Point[];
  /** The content of a Tiled text object. Empty for other objects. */
  readonly text: string;
  readonly properties: Properties;
}

/**
 * An object of a Tiled or LDtk map, as passed to rules. Each method reads a property as one type. A property of another
 * type, or one that is unset and has no fallback, is an error that names the file and the object.
 */
export interface MapObject extends MapObjectData {
  /**
   * A 53-bit integer, for a `float()` field, that identifies this object in every run and every save. It hashes an LDtk
   * entity's iid, or else the level and the id. A Tiled level is its map's path: after a move, set `originalPath`.
   */
  readonly key: number;
  number(name: string, fallback?: number): number;
  string(name: string, fallback?: string): string;
  boolean(name: string, fallback?: boolean): boolean;
  /** An enum, or any other string, that must be one of `options`. */
  choice<const Name extends string>(name: string, options: readonly Name[], fallback?: NoInfer<Name>): Name;
  /** Array properties. An unset property gives an empty array, and unset items are omitted. */
  numbers(name: string): number[];
  strings(name: string): string[];
  choices<const Name extends string>(name: string, options: readonly Name[]): Name[];
  /** The object that a property refers to, if it is set. */
  reference(name: string): MapObject | undefined;
  /** The objects that a list refers to. */
  references(name: string): MapObject[];
  /** The positions in an LDtk point field, or the vertices of the polyline that a property refers to. */
  path(name: string): Point[];
}

export function getOwnProperty(properties: Properties, name: string): Property | undefined {
  return Object.hasOwn(properties, name) ? properties[name] : undefined;
}

function isPoint(value: unknown): value is Point {
  return typeof (value as Point).x === 'number' && typeof (value as Point).y === 'number';
}

/** The object's label in error messages. */
export function formatObjectLabel({ id, name, type, level }: MapObjectData, file: string): string {
  return `object ${id} (${name || type || 'unnamed'})${level === file ? '' : ` in ${level}`}`;
}

/** A 53-bit hash of `text`, which a double represents exactly. */
export function hashObjectKey(text: string): number {
  const { low, high } = hashKey(text);
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}

/**
 * `objectsById` holds every object that references can resolve to, and may be filled later. `keyScope` identifies the
 * level in `key`. Saved games hold keys, so the hashed text must not change.
 */
export function createMapObject(
  data: MapObjectData,
  file: string,
  objectsById?: ReadonlyMap<string, MapObject>,
  keyScope = data.level,
): MapObject {
  const fail = (name: string, cause: string): never => {
    throw new InputError(`the property "${name}" of ${formatObjectLabel(data, file)} ${cause}`, file);
  };
  const failWithType = (name: string, expectedType: string, value: Property): never =>
    fail(name, `must be ${expectedType}, got ${JSON.stringify(value).slice(0, 80)}`);
  const createGetter =
    <T extends Property>(expectedType: string) =>
    (name: string, fallback?: T): T => {
      const value = getOwnProperty(data.properties, name) ?? fallback;
      if (value === undefined) {
        const knownNames = Object.keys(data.properties);
        return fail(
          name,
          knownNames.includes(name) ? 'is not set' : `is missing. ${formatSuggestion(name, knownNames)}`,
        );
      }
      return typeof value === expectedType ? (value as T) : failWithType(name, `a ${expectedType}`, value);
    };
  const getItems = (name: string): Property[] =>
    ([getOwnProperty(data.properties, name) ?? null] as unknown[]).flat().filter((item) => item !== null) as Property[];
  const getTypedList = <T extends Property>(name: string, expectedType: string): T[] =>
    getItems(name).map((value) =>
      typeof value === expectedType ? (value as T) : failWithType(name, `a list of ${expectedType}s`, value),
    );
  const parseChoice = <Name extends string>(name: string, options: readonly Name[], value: Property): Name =>
    options.find((option) => option === value) ?? failWithType(name, `one of ${options.join(', ')}`, value);
  const resolveReference = (name: string, value: Property): MapObject => {
    if (!(value instanceof Reference)) return failWithType(name, 'a reference', value);
    return objectsById?.get(value.id) ?? fail(name, `refers to object ${value.id}, which does not exist`);
  };
  const references = (name: string): MapObject[] => getItems(name).map((value) => resolveReference(name, value));
  const getPoints = (name: string, value: Property): readonly Point[] => {
    if (!(value instanceof Reference))
      return isPoint(value) ? [value] : failWithType(name, 'a point or a reference', value);
    const { points, x, y } = resolveReference(name, value);
    return points.length > 0 ? points : [{ x, y }];
  };
  return {
    ...data,
    key: hashObjectKey(`${keyScope} ${data.id}`),
    number: createGetter<number>('number'),
    string: createGetter<string>('string'),
    boolean: createGetter<boolean>('boolean'),
    choice: (name, options, fallback) => parseChoice(name, options, createGetter<string>('string')(name, fallback)),
    numbers: (name) => getTypedList<number>(name, 'number'),
    strings: (name) => getTypedList<string>(name, 'string'),
    choices: (name, options) => getItems(name).map((value) => parseChoice(name, options, value)),
    reference: (name) => references(name)[0],
    references,
    path: (name) => getItems(name).flatMap((value) => getPoints(name, value)),
  };
}

/** The data of an unrotated object with the bounds `box`. */
export function createBoxObjectData(box: Box, level: string): MapObjectData {
  const labels = { id: '', name: '', type: '', layer: '', level };
  const pose = { ...getCentre(box), width: box.width, height: box.height, rotation: 0, flipX: false, flipY: false };
  return { ...labels, ...pose, points: [], text: '', properties: {} };
}
