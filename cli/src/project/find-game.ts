import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import type { Log } from '#core/replay';
import { decodeText, InputError, formatSuggestion } from '#core/state';
import { formatPath, readInput, resolveRealPath } from '../io/index.ts';
import { readOwnPackage } from './own-package.ts';

/** Where a game is. Its paths are absolute, with symbolic links resolved. */
export interface GameLocation {
  /** The module whose default export is the game. */
  readonly module: string;
  /** The module's directory, which the game's paths are relative to. */
  readonly directory: string;
  readonly origin: 'option' | 'package' | 'sample';
}

export interface GameQuery {
  /** The command-line value: a module, a directory, or a sample's id. */
  readonly game?: string;
  /** The log to be run. Its id chooses a sample when nothing else names a game, and is never taken as a path. */
  readonly log?: Pick<Log, 'file' | 'game' | 'headerLines'>;
  /** The sample to fall back on when there is no log either. */
  readonly sample?: string;
}

/** The extensions that a module may have. */
export const SCRIPT_EXTENSIONS = ['.ts', '.js', '.mts', '.mjs', '.tsx', '.jsx'];

/** `--game`, else the game that the nearest package.json names under "retick", else a sample by id. */
export function findGame({ game, log, sample }: GameQuery = {}): GameLocation {
  if (game !== undefined) {
    const module = existsSync(game) ? resolveGameModule(game) : findSampleModule(game);
    if (module) return createGameLocation(module, existsSync(game) ? 'option' : 'sample');
    throw new InputError(
      `there is no such file or directory, and no such sample. ${formatSuggestion(game, listSampleIds())}`,
      game,
    );
  }
  const declaredModule = findDeclaredModule(process.cwd());
  if (declaredModule) return createGameLocation(declaredModule, 'package');

  const id = log?.game ?? sample;
  const module = id && findSampleModule(id);
  if (module) return createGameLocation(module, 'sample');
  const advice = 'Pass --game PATH, or name its module under "retick" in package.json.';
  if (id === undefined)
    throw new InputError(`There is no game here. ${advice} The samples are ${listSampleIds().join(', ')}.`);
  throw new InputError(
    `the game "${id}" is not a sample. ${advice} ${formatSuggestion(id, listSampleIds())}`,
    log?.file,
    log?.headerLines?.game,
  );
}

/** The module that the nearest package.json at or above `directory` names under "retick". */
export function findDeclaredModule(directory: string): string | undefined {
  return listAncestorDirectories(directory).values().map(findModuleInManifest).find(Boolean);
}

/** `directory` and its ancestors, innermost first. */
export function listAncestorDirectories(directory: string): string[] {
  return dirname(directory) === directory ? [directory] : [directory, ...listAncestorDirectories(dirname(directory))];
}

/** The nearest directory at or above `directory` that has a package.json. */
export function findPackageDirectory(directory: string): string | undefined {
  return listAncestorDirectories(directory).find((ancestor) => existsSync(join(ancestor, 'package.json')));
}

function createGameLocation(path: string, origin: GameLocation['origin']): GameLocation {
  const module = resolveRealPath(path);
  return { module, directory: dirname(module), origin };
}

function resolveGameModule(path: string): string {
  if (statSync(path).isDirectory()) return findModuleInManifest(path) ?? findModuleInDirectory(path);
  if (SCRIPT_EXTENSIONS.includes(extname(path))) return path;
  throw new InputError("is not a game's module, which is a TypeScript or JavaScript file.", formatPath(path));
}

function findModuleInDirectory(directory: string): string {
  const candidates = ['game', 'src/game'].flatMap((name) =>
    SCRIPT_EXTENSIONS.map((extension) => join(directory, name + extension)),
  );
  const module = candidates.find((path) => existsSync(path));
  if (module) return module;
  throw new InputError(
    'has no game.ts or src/game.ts, and no package.json that names a game under "retick".',
    formatPath(directory),
  );
}

function findModuleInManifest(directory: string): string | undefined {
  const path = join(directory, 'package.json');
  if (!existsSync(path)) return undefined;
  const name = formatPath(path);
  let declaredPath: unknown;
  try {
    declaredPath = JSON.parse(decodeText(readInput(path, name), name))?.retick;
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError(error.message, name) : error;
  }
  if (declaredPath === undefined) return undefined;
  if (typeof declaredPath !== 'string')
    throw new InputError(`"retick" must be the path of the game's module, such as "src/game.ts".`, name);
  const target = resolve(directory, declaredPath.replaceAll('\\', '/'));
  if (!existsSync(target)) throw new InputError(`"retick" names ${declaredPath}, and there is no such file.`, name);
  return statSync(target).isDirectory() ? findModuleInDirectory(target) : resolveGameModule(target);
}

const getSamplePath = (...parts: string[]): string => join(readOwnPackage().directory, 'fixtures', ...parts);

/** The ids of the sample games. */
export function listSampleIds(): string[] {
  return readdirSync(getSamplePath()).filter((id) => existsSync(getSamplePath(id, 'game.ts')));
}

function findSampleModule(id: string): string | undefined {
  const sampleId = listSampleIds().find((candidate) => candidate === id.toLowerCase());
  return sampleId && getSamplePath(sampleId, 'game.ts');
}
