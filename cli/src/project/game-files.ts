import { resolve } from 'node:path';
import { InputError, type ReadFile } from '#core/state';
import { formatPath, createFileError, isInside, readInput, resolveRealPath } from '../io/index.ts';

/** Reads files by path relative to one directory. */
export class GameFiles {
  readonly #directory: string;
  readonly #isConfined: boolean;
  readonly #requestedPaths = new Set<string>();

  /** With `isConfined`, it reads nothing outside `directory`, even through a symbolic link. */
  constructor(directory: string, { isConfined = false } = {}) {
    this.#directory = directory;
    this.#isConfined = isConfined;
  }

  readonly read: ReadFile = async (path) => {
    this.#requestedPaths.add(path);
    const file = resolve(this.#directory, path);
    const name = formatPath(file);
    if (this.#isConfined && !this.#contains(file))
      throw new InputError("is outside the log's directory, so a log may not read it.", name);
    return readInput(file, name);
  };

  /** The absolute paths of the files requested so far. */
  get requestedFiles(): string[] {
    return [...this.#requestedPaths].map((path) => resolve(this.#directory, path));
  }

  /** Readers' errors name a file by its requested path. This rewrites that to a path that the user can open. */
  async withDisplayPaths<Result>(promise: Promise<Result>): Promise<Result> {
    try {
      return await promise;
    } catch (error) {
      const path =
        error instanceof InputError &&
        [...this.#requestedPaths].find((requested) => error.message.startsWith(`${requested}:`));
      if (!path) throw error;
      throw new InputError(formatPath(resolve(this.#directory, path)) + error.message.slice(path.length));
    }
  }

  #contains(file: string): boolean {
    try {
      return isInside(this.#directory, file) && isInside(resolveRealPath(this.#directory), resolveRealPath(file));
    } catch (error) {
      throw createFileError(error, 'read', formatPath(file));
    }
  }
}

/** Wraps `read` so that it also stores each file in `files`, by path. */
export function createCapturingReader(files: Map<string, Uint8Array>, read: ReadFile): ReadFile {
  return async (path) => files.getOrInsert(path, await read(path));
}
