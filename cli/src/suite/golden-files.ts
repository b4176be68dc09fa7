import { lstatSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '#core';
import { decodeText, splitLines } from '#core/state';
import { createFileError, readInput, writeAtomically, isReservedFileName, retryWhileLocked } from '../io/index.ts';
import { readLog } from '../project/index.ts';
import { formatStateHeader } from './state-text.ts';

const STATE_EXTENSION = '.state.txt';
/** Escapes a name that Windows reserves, on every platform. No frame name starts with it. */
const RESERVED_NAME_PREFIX = '_';

/** The two files of a golden frame. */
export interface Golden {
  readonly name: string;
  readonly png: string;
  readonly state: string;
}

export interface FileWrite {
  readonly path: string;
  readonly data: Uint8Array | string;
}

/** `NAME.goldens`, beside a log or a test file. Any other extension stays, so `a.bak` cannot claim `a.replay`'s. */
export function getGoldensDirectory(owner: string): string {
  return `${owner.replace(/\.(replay|[cm]?[jt]sx?)$/i, '')}.goldens`;
}

/** `name` has passed the log parser's rule for frame names, so it holds no path. */
export function getGoldenPaths(directory: string, name: string): Golden {
  // A golden that already exists under its reserved name keeps it.
  const isEscaped = isReservedFileName(name) && !hasEntry(directory, `${name}.png`);
  return createGolden(directory, name, isEscaped ? RESERVED_NAME_PREFIX + name : name);
}

function createGolden(directory: string, name: string, stem: string): Golden {
  return { name, png: join(directory, `${stem}.png`), state: join(directory, stem + STATE_EXTENSION) };
}

/** It lists `directory`, since on Windows a device name exists in every directory. */
function hasEntry(directory: string, name: string): boolean {
  return (
    statSync(directory, { throwIfNoEntry: false })?.isDirectory() === true && readdirSync(directory).includes(name)
  );
}

function parseStateFileName(directory: string, fileName: string): Golden {
  const stem = fileName.slice(0, -STATE_EXTENSION.length);
  const unescaped = stem.slice(RESERVED_NAME_PREFIX.length);
  const isEscaped = stem.startsWith(RESERVED_NAME_PREFIX) && isReservedFileName(unescaped);
  return createGolden(directory, isEscaped ? unescaped : stem, stem);
}

/** An untrusted checkout can contain a symbolic link to any file, so nothing is written through one. */
function assertNoSymbolicLinks(paths: readonly string[]): void {
  const link = paths.find((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
  if (link) throw new InputError('is a symbolic link, and an update never writes through one.', link);
}

/** Each write is atomic, so repeating an interrupted update completes it. */
export function writeAll(directory: string, writes: readonly FileWrite[]): void {
  if (writes.length > 0) assertNoSymbolicLinks([directory, ...writes.map(({ path }) => path)]);
  for (const { path, data } of writes) writeAtomically(path, data);
}

/**
 * The goldens that Retick wrote into `directory`, identified by their state files, that neither `names` nor any other
 * owner of the directory refers to. It never compares inodes, which change whenever a concurrent update replaces a file.
 */
export function findStaleGoldens(directory: string, names: readonly string[]): Golden[] {
  if (!lstatSync(directory, { throwIfNoEntry: false })?.isDirectory()) return [];
  const unreferenced = readdirSync(directory, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(STATE_EXTENSION))
    .map(({ name }) => parseStateFileName(directory, name))
    .filter(({ name }) => !names.includes(name));
  // Read after the listing, so that it covers every golden that a run of a newer log has written.
  const currentNames = unreferenced.length > 0 ? readCurrentFrameNames(directory) : undefined;
  if (!currentNames) return [];
  const namesByKey = Map.groupBy(new Set([...names, ...currentNames]), foldName);
  return unreferenced.filter((golden) => {
    // Where the file system ignores case or normalises Unicode, an equivalent name is the same file. Only another
    // header proves a separate file. The named one is read first, since an update only ever writes that header.
    const isSeparateFile = (name: string): boolean =>
      name.normalize() !== golden.name.normalize() && isGeneratedGolden(getGoldenPaths(directory, name));
    return (namesByKey.get(foldName(golden.name)) ?? []).every(isSeparateFile) && isGeneratedGolden(golden);
  });
}

/** Equal for any two names that a file system may treat as one. */
function foldName(name: string): string {
  return name.normalize('NFKD').toLowerCase().toUpperCase().normalize('NFKD');
}

/** The frame names of the logs that own `directory`, as they are on disk now. Undefined if they cannot be known. */
function readCurrentFrameNames(directory: string): string[] | undefined {
  const parent = dirname(directory);
  const owners = readdirSync(parent).filter((name) => getGoldensDirectory(name) === basename(directory));
  // `a.test.ts` shares `a.test.goldens` with `a.test.replay`, and only running it would give its names.
  if (owners.some((name) => /\.(test|spec)\.[cm]?[jt]sx?$/i.test(name))) return undefined;
  try {
    return owners
      .filter((name) => /\.replay$/i.test(name))
      .flatMap((name) => readLog(join(parent, name)).entries)
      .flatMap((entry) => (entry.kind === 'frame' ? [entry.name] : []));
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function isGeneratedGolden({ name, state }: Golden): boolean {
  try {
    return splitLines(decodeText(readInput(state), state))[0].trim() === formatStateHeader(name.normalize());
  } catch {
    return false;
  }
}

/** The state file is removed last, since it marks the image as generated. */
export function removeGolden({ png, state }: Golden): void {
  for (const path of [png, state]) {
    try {
      // A concurrent update may have removed it already.
      retryWhileLocked(() => rmSync(path, { force: true }));
    } catch (error) {
      throw createFileError(error, 'written', path);
    }
  }
}
