import { InputError, type ReadFile, formatSuggestion } from '../../state/index.ts';
import { parseJsonFile, readDependency, resolvePath } from '../document.ts';
import type { Box } from '../map/geometry.ts';
import { type LayerJson, Level, type LevelJson, Project as ProjectSchema, type ProjectJson } from './schema.ts';

/** One level of a project. */
export interface LdtkLevel {
  readonly json: LevelJson;
  /** Front to back. */
  readonly layers: readonly LayerJson[];
  /** The name of its world, in a project that has several. */
  readonly world: string | undefined;
  /** Its bounds in world coordinates. */
  readonly box: Box;
}

export interface Project {
  readonly file: string;
  readonly json: ProjectJson;
  readonly levels: readonly LdtkLevel[];
}

async function loadExternalLevel(level: LevelJson, file: string, read: ReadFile): Promise<LevelJson> {
  if (level.layerInstances) return level;
  if (!level.externalRelPath) throw new InputError(`the level ${level.identifier} has no layers`, file);
  const path = resolvePath(file, level.externalRelPath);
  const bytes = await readDependency(read, path, `level ${level.identifier}`, file);
  const json = parseJsonFile(Level(), bytes, 'LDtk level', path);
  if (!json.layerInstances) throw new InputError(`the level ${level.identifier} has no layers`, path);
  return json;
}

/** Reads a project with its external levels, and none of its images. */
export async function readProject(file: string, read: ReadFile): Promise<Project> {
  const json = parseJsonFile(ProjectSchema(), await read(file), 'LDtk project', file);
  const worlds = [{ identifier: undefined, worldLayout: json.worldLayout, levels: json.levels }, ...json.worlds];
  const levels: LdtkLevel[] = [];
  for (const { identifier: world, worldLayout, levels: entries } of worlds) {
    // Linear layouts store no positions: each level starts where the previous one ends.
    let [left, top] = [0, 0];
    for (const level of await Promise.all(entries.map((entry) => loadExternalLevel(entry, file, read)))) {
      if (!worldLayout?.startsWith('Linear')) [left, top] = [level.worldX, level.worldY];
      const box = { left, top, width: level.pxWid, height: level.pxHei };
      levels.push({ json: level, layers: level.layerInstances!, world, box });
      if (worldLayout === 'LinearVertical') top += box.height;
      else left += box.width;
    }
  }
  return { file, json, levels };
}

/** The level whose identifier or iid is `level`, or the first if `level` is undefined. */
export function findLevel({ levels, file }: Project, level: string | undefined, world: string | undefined): LdtkLevel {
  const candidates = levels.filter((ldtkLevel) => world === undefined || ldtkLevel.world === world);
  if (world !== undefined && candidates.length === 0) {
    const worldNames = levels.flatMap((ldtkLevel) => ldtkLevel.world ?? []);
    throw new InputError(`there is no world "${world}". ${formatSuggestion(world, worldNames)}`, file);
  }
  if (candidates.length === 0) throw new InputError('the project has no levels', file);
  if (level === undefined) return candidates[0];
  const matches = candidates.filter(({ json }) => json.identifier === level || json.iid === level);
  if (matches.length === 1) return matches[0];
  if (matches.length > 1) {
    const worlds = matches.map((ldtkLevel) => ldtkLevel.world).join(', ');
    throw new InputError(`several worlds have a level "${level}". Set \`world\` to one of ${worlds}.`, file);
  }
  const levelNames = candidates.map(({ json }) => json.identifier);
  throw new InputError(`there is no level "${level}". ${formatSuggestion(level, levelNames)}`, file);
}

/** The levels of the same world and depth that share a border segment with `ldtkLevel`, or overlap it. */
export function findNeighbours(ldtkLevel: LdtkLevel, { levels }: Project): LdtkLevel[] {
  const a = ldtkLevel.box;
  return levels.filter((other) => {
    const b = other.box;
    const overlapX = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
    const overlapY = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
    const isSamePlane = other.world === ldtkLevel.world && other.json.worldDepth === ldtkLevel.json.worldDepth;
    return other !== ldtkLevel && isSamePlane && overlapX >= 0 && overlapY >= 0 && overlapX + overlapY > 0;
  });
}
