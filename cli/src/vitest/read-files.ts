import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import type { ReadFile } from '#core';
import { formatPath, readInput } from '../io/index.ts';

/** Vitest has no public accessor for the root of the running project. */
declare const __vitest_worker__: { readonly config: { readonly root: string } };

/**
 * Returns a reader for `loadGame` and `loadArt`. `directory` is that of the game's module, as a file URL or a path
 * relative to the test file. The reader also accepts the URL that an asset import evaluates to under Vitest.
 */
export function readFiles(directory: string | URL): ReadFile {
  if (typeof directory !== 'string' && !(directory instanceof URL))
    throw new TypeError("readFiles needs the path or URL of the game's directory.");
  const base =
    directory instanceof URL ? fileURLToPath(directory) : resolve(dirname(expect.getState().testPath!), directory);
  return async (path) => {
    if (path.startsWith('data:')) return (await fetch(path)).bytes();
    const file = path.startsWith('/') ? resolveAssetUrl(path, __vitest_worker__.config.root) : resolve(base, path);
    return readInput(file, formatPath(file));
  };
}

/** Vite's URL for a file is its path from `root`, or `/@fs/` and its absolute path if it is outside `root`. */
function resolveAssetUrl(url: string, root: string): string {
  // A map's references are appended to its URL without encoding, so a `%` may be literal.
  const path = url.replace(/\?.*/, '').replaceAll(/(%[\dA-F]{2})+/g, decodeURIComponent);
  return path.startsWith('/@fs/') ? path.replace(/^\/@fs(\/(?=[a-z]:))?/i, '') : join(root, path);
}
