import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createFileError } from './files.ts';
import { resolveRealPath } from './paths.ts';
import { retryWhileLocked } from './retry.ts';

/** The file being written. An `Interrupt` can abort the write before its cleanup runs. */
let temporaryPath: string | undefined;
process.on('exit', removeTemporaryFile);

function removeTemporaryFile(): void {
  if (temporaryPath !== undefined && existsSync(temporaryPath)) rmSync(temporaryPath);
  temporaryPath = undefined;
}

/**
 * Writes a file atomically, and creates its directory. An existing file is intact after a full disk or Ctrl-C, and a
 * symbolic link is followed. Any failure is an `InputError`.
 */
export function writeAtomically(path: string, data: string | Uint8Array | Iterable<Uint8Array>): void {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe must not be replaced, and opening a directory throws.
    if (stats && !stats.isFile()) return writeParts(openSync(path, 'w'), data);
    const target = stats ? resolveRealPath(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    temporaryPath = join(dirname(target), `.retick-${crypto.randomUUID()}.tmp`);
    writeParts(openSync(temporaryPath, 'wx', stats?.mode), data);
    retryWhileLocked(() => renameSync(temporaryPath!, target));
    temporaryPath = undefined;
  } catch (error) {
    removeTemporaryFile();
    throw createFileError(error, 'written', path);
  }
}

function writeParts(descriptor: number, data: string | Uint8Array | Iterable<Uint8Array>): void {
  try {
    for (const part of typeof data === 'string' || data instanceof Uint8Array ? [data] : data)
      writeFileSync(descriptor, part);
  } finally {
    closeSync(descriptor);
  }
}
