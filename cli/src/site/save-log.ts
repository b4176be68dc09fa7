import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { parseLog } from '#core/replay';
import { InputError } from '#core/state';
import type { SaveResponse } from '#pixi/devtools';
import { formatPath, isInside, writeAtomically, isReservedFileName, resolveRealPath } from '../io/index.ts';
import { getGoldensDirectory } from '../suite/golden-files.ts';
import { runSuite } from '../suite/run-suite.ts';
import { DEFAULT_LIMITS } from '../suite/watchdog.ts';
import { findProjectRoot, type SiteGame } from './site-game.ts';

const NAME_PATTERN = /^[\p{L}\d](?:[\p{L}\d _.-]{0,78}[\p{L}\d_-])?$/u;

export interface SaveRequest {
  /** The file name, without `.replay`. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** Whether the user has agreed to replace an existing log and its goldens. */
  readonly canReplace: boolean;
}

/** Unlike `existsSync`, this is true for a dangling symbolic link. */
const hasEntry = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** `replays` beside the game's module if that exists, else in the project root. It must resolve inside the project. */
function resolveReplaysDirectory(game: SiteGame): string {
  const root = resolveRealPath(findProjectRoot(game));
  const directory = [join(game.directory, 'replays'), join(root, 'replays')].find(hasEntry);
  if (directory === undefined) return join(root, 'replays');
  const realPath = existsSync(directory) ? resolveRealPath(directory) : undefined;
  if (realPath !== undefined && isInside(root, realPath)) return realPath;
  throw new InputError('is a symbolic link that does not resolve inside the project.', formatPath(directory));
}

function validateName(name: string): void {
  if (isReservedFileName(name)) throw new InputError(`The name "${name}" is reserved on Windows.`);
  if (NAME_PATTERN.test(name)) return;
  const requirement = 'be up to 80 letters, digits, spaces, dashes and dots, and start with a letter or digit';
  throw new InputError(`A log's name must ${requirement}, got ${JSON.stringify(name.slice(0, 100))}.`);
}

function validateLog(game: SiteGame, bytes: Uint8Array, directory: string, file: string): void {
  const { game: id, level, headerLines } = parseLog(bytes, file);
  if (id.toLowerCase() !== game.id.toLowerCase())
    throw new InputError(`the log is for the game "${id}", not "${game.id}".`, file, headerLines?.game);
  if (level?.startsWith('./') && !existsSync(join(directory, level)))
    throw new InputError(`its level ${level} is not in ${formatPath(directory)}.`, file, headerLines?.level);
}

/** Writes a log into the project's `replays` directory, then updates it as `retick test --update` does. */
export async function saveLog(game: SiteGame, { name, bytes, canReplace }: SaveRequest): Promise<SaveResponse> {
  validateName(name);
  const directory = resolveReplaysDirectory(game);
  const getPath = (stem: string): string => join(directory, `${stem}.replay`);
  const isTaken = (stem: string): boolean => hasEntry(getPath(stem)) || hasEntry(getGoldensDirectory(getPath(stem)));
  const file = formatPath(getPath(name));
  validateLog(game, bytes, directory, file);
  if (isTaken(name) && !canReplace) {
    const stem = name.replace(/-\d+$/, '');
    let suffix = 2;
    while (isTaken(`${stem}-${suffix}`)) suffix++;
    return { status: 'exists', file, unusedName: `${stem}-${suffix}` };
  }
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false)
    throw new InputError('is not a regular file, so it is not replaced.', file);
  // There is no await between the checks and the write, so two requests cannot both find the name unused.
  writeAtomically(file, bytes);
  const suite = runSuite([file], { game: game.module, update: 'all', limits: DEFAULT_LIMITS });
  const [{ updates, problems }] = await Array.fromAsync(suite);
  return { status: 'saved', file, updates, problems: problems.map(({ message }) => message) };
}
