import { closeSync, existsSync, lstatSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '#core/state';
import { createFileError, removeEmptyDirectory } from '../io/index.ts';
import { listAncestorDirectories } from '../project/find-game.ts';
import type { Files } from './template.ts';

/** Throws an `InputError` if any of `paths` exists, even as a dangling symbolic link. */
export function assertPathsUnused(directory: string, paths: Iterable<string>): void {
  let existingPaths: string[];
  try {
    existingPaths = [...paths].filter((path) => lstatSync(join(directory, path), { throwIfNoEntry: false }));
  } catch (error) {
    throw createFileError(error, 'written', directory);
  }
  if (existingPaths.length > 0)
    throw new InputError(
      `already has ${existingPaths.join(', ')}. Nothing was written: choose another directory.`,
      directory,
    );
}

/** Creates all of `files` in `directory`, or none of them. It never overwrites a file. */
export function createFiles(directory: string, files: Files): void {
  assertPathsUnused(directory, files.keys());
  const createdFiles: string[] = [];
  const createdDirectories: string[] = [];
  try {
    for (const [name, data] of files) {
      const path = resolve(directory, name);
      createdDirectories.push(...createDirectories(dirname(path)));
      const descriptor = openSync(path, 'wx');
      createdFiles.push(path);
      try {
        writeFileSync(descriptor, data);
      } finally {
        closeSync(descriptor);
      }
    }
  } catch (error) {
    // Never recursively: another process may have written into a directory that this one created.
    for (const path of createdFiles) rmSync(path, { force: true });
    for (const path of createdDirectories.toReversed()) removeEmptyDirectory(path);
    throw createFileError(error, 'written', directory);
  }
}

/** Creates `directory` and its missing ancestors. Returns those that it created, outermost first. */
function createDirectories(directory: string): string[] {
  const missing = listAncestorDirectories(directory).filter((path) => !existsSync(path));
  mkdirSync(directory, { recursive: true });
  return missing.toReversed();
}
