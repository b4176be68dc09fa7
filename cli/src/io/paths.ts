// Every comparison of paths goes through these functions. Tests pass `path.win32` as `platformPath`.
// oxlint-disable-next-line no-restricted-imports
import { realpathSync } from 'node:fs';
import nodePath from 'node:path';

type PlatformPath = typeof nodePath.win32;

/**
 * Resolves symbolic links. Unlike `realpathSync`, it also expands Windows short names, such as `ALEXAN~1`, and restores
 * letter case, as Vite and rolldown do for module ids.
 */
export function resolveRealPath(path: string): string {
  return realpathSync.native(path);
}

/** On Windows, this ignores letter case and the kind of slash. The caller resolves symbolic links. */
export function isSamePath(first: string, second: string, platformPath: PlatformPath = nodePath): boolean {
  return platformPath.relative(first, second) === '';
}

/** Whether `path` is `directory` or is below it. The caller resolves symbolic links. */
export function isInside(directory: string, path: string, platformPath: PlatformPath = nodePath): boolean {
  const relativePath = platformPath.relative(directory, path);
  return relativePath.split(platformPath.sep)[0] !== '..' && !platformPath.isAbsolute(relativePath);
}

/** Formats `path` for a message, with forward slashes: relative if it is below `cwd`, else absolute. */
export function formatPathFrom(cwd: string, path: string, platformPath: PlatformPath = nodePath): string {
  const absolutePath = platformPath.resolve(cwd, path);
  const text = isInside(cwd, absolutePath, platformPath) ? platformPath.relative(cwd, absolutePath) : absolutePath;
  return text.replaceAll(platformPath.sep, '/') || '.';
}

/** Whether Windows treats the file name `name` as a device, which it does with any extension. */
export function isReservedFileName(name: string): boolean {
  return /^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i.test(name);
}
