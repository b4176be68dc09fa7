import { getOrInsertComputed, InputError, type ReadFile } from '../../state/index.ts';
import { parseJsonFile, resolvePath } from '../document.ts';
import { type ClassFinder, readProperties, type TiledClass } from './properties.ts';
import { Project } from './schema.ts';

export const NO_CLASSES: ClassFinder = () => undefined;

/** The classes of a `.tiled-project` file. A map stores only the members that differ from their defaults. */
export async function readClasses(path: string | undefined, read: ReadFile): Promise<ClassFinder> {
  if (path === undefined) return NO_CLASSES;
  const file = resolvePath('', path);
  const { propertyTypes } = parseJsonFile(Project(), await read(file), 'Tiled project', file);
  const types = propertyTypes.filter(({ type }) => type === 'class');
  const typesByName = Map.groupBy(types, ({ name }) => name);
  const classes = new Map<object, TiledClass>();
  const visitedTypes = new Set<object>();

  const resolveClass = (type: (typeof types)[number]): TiledClass =>
    getOrInsertComputed(classes, type, () => {
      if (visitedTypes.has(type)) throw new InputError(`the class "${type.name}" is a member of itself`, file);
      visitedTypes.add(type);
      const members = type.members.map(({ propertyType, ...member }) => ({ ...member, propertytype: propertyType }));
      return { members, defaults: readProperties(members, file, findClass) };
    });

  const findClass: ClassFinder = (name, use) => {
    const type = name ? typesByName.get(name)?.find(({ useAs }) => useAs.includes(use)) : undefined;
    return type && resolveClass(type);
  };
  return findClass;
}
