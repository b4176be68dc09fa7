import { InputError } from '../../state/index.ts';
import { parseWithSchema, resolvePath } from '../document.ts';
import { type Properties, type Property, Reference } from '../map/object.ts';
import { type PropertiesJson, PropertyItem, PropertyList } from './schema.ts';

/** A class of a Tiled project. */
export interface TiledClass {
  readonly members: PropertiesJson;
  readonly defaults: Properties;
}

/** Finds a class by name, among those whose `useAs` includes `use`. */
export type ClassFinder = (
  name: string | undefined,
  use: 'property' | 'map' | 'layer' | 'object' | 'tile',
) => TiledClass | undefined;

function readValue(
  { name, type, propertytype, value }: PropertiesJson[number],
  file: string,
  findClass: ClassFinder,
): Property {
  const formatName = `Tiled property ("${name}")`;
  if (type === 'int' || type === 'float' || type === 'object' || typeof value === 'number') {
    if (typeof value !== 'number' || !Number.isFinite(value)) {
      throw new InputError(`the property "${name}" must be a finite number`, file);
    }
    if (type !== 'object') return value;
    return value === 0 ? null : new Reference(String(value));
  }
  if (typeof value === 'string') return type === 'file' && value ? resolvePath(file, value) : value;
  if (typeof value === 'boolean') return value;
  if (type !== 'class' && (value === null || value === undefined)) return null;
  if (type !== 'class' && Array.isArray(value)) {
    return value.map((item) =>
      readValue({ ...parseWithSchema(PropertyItem(), item, formatName, file), name }, file, findClass),
    );
  }
  const { members = [], defaults } = findClass(propertytype, 'property') ?? {};
  // JSON omits member types, so only the class distinguishes a path from a string, or a reference from a number.
  const typedMembers = parseWithSchema(PropertyList(), value, formatName, file).map((ownMember) => ({
    ...members.find((member) => member.name === ownMember.name),
    ...ownMember,
  }));
  return { ...defaults, ...readProperties(typedMembers, file, findClass) };
}

/** Converts a property list to values by name. Paths become relative to the game's directory, as `file` is. */
export function readProperties(list: PropertiesJson, file: string, findClass: ClassFinder): Properties {
  return Object.fromEntries(list.map((property) => [property.name, readValue(property, file, findClass)]));
}
