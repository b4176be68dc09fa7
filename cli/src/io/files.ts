import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { InputError } from '#core/state';
import { inputChannel } from './load-events.ts';
import { formatPathFrom } from './paths.ts';

const MAX_FILE_BYTES = 512 * 1024 * 1024;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or directory',
  ENOTDIR: 'a component of its path is a file, not a directory',
  EEXIST: 'a file with that name exists',
  EISDIR: 'it is a directory',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program has locked it',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is exceeded',
  EFBIG: 'the file is larger than the system allows',
  ELOOP: 'its symbolic links form a loop',
  ENAMETOOLONG: 'its name is too long',
};

/** Describes the cause of a failed file operation. */
export function describeFileError(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? message;
}

/** A failed file operation as an `InputError`: `path: cannot be read: permission is denied.` */
export function createFileError(error: unknown, action: 'read' | 'written', path: string): InputError {
  return error instanceof InputError
    ? error
    : new InputError(`cannot be ${action}: ${describeFileError(error)}.`, path);
}

/** Formats `path` for a message: relative if it is below the current directory, else absolute. */
export function formatPath(path: string): string {
  return formatPathFrom(process.cwd(), path);
}

/** Reads a regular file. Any failure is an `InputError` that refers to the file as `name`. */
export function readInput(path: string, name = path, maxBytes = MAX_FILE_BYTES): Uint8Array {
  inputChannel.publish(path);
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile())
      throw new InputError(stats.isDirectory() ? 'is a directory, not a file.' : 'is not a regular file.', name);
    if (stats.size > maxBytes) throw new InputError(`is over the limit of ${maxBytes >> 20} MB.`, name);
    return readFileSync(descriptor);
  } catch (error) {
    throw createFileError(error, 'read', name);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
