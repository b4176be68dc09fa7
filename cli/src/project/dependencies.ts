import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { resolveRealPath } from '../io/paths.ts';

/** The fingerprint functions, by kind. An unreadable path has the fingerprint of a missing one. */
const FINGERPRINTERS = {
  /** A file's contents. */
  file: (path: string): string => hash('sha256', readFileSync(path)),
  /** The path with symbolic links resolved. */
  link: (path: string): string => resolveRealPath(path),
  /** Every file that an import of this path could resolve to, with any extension or none. */
  stem: (path: string, listings: Listings): string =>
    (listings.getOrInsertComputed(dirname(path), groupNamesByStem).get(getStem(basename(path))) ?? [])
      .map((name) => `${name}>${computeFingerprint('link', join(dirname(path), name))}`)
      .join(),
  /** The contents of everything below a directory. */
  tree: (path: string): string =>
    hash(
      'sha256',
      readdirSync(path, { recursive: true, encoding: 'utf8' })
        .map((name) => name + computeFingerprint('file', join(path, name)))
        .join(),
    ),
};

/** Logs and their goldens are often named after a module, and cannot be imported. */
const IMPORTABLE = /(?<!\.replay|\.goldens)$/;

export type FingerprintKind = keyof typeof FINGERPRINTERS;

/** A path that a bundle depends on, with its fingerprint at build time. */
export type FileDependency = readonly [kind: FingerprintKind, path: string, fingerprint: string];

const getStem = (name: string): string => name.split('.')[0].normalize().toLowerCase();

/** Cached directory listings, so that a directory is read once and not once for each module. */
type Listings = Map<string, ReadonlyMap<string, string[]>>;

function groupNamesByStem(directory: string): Map<string, string[]> {
  return Map.groupBy(
    readdirSync(directory).filter((name) => IMPORTABLE.test(name)),
    getStem,
  );
}

export function computeFingerprint(kind: FingerprintKind, path: string, listings: Listings = new Map()): string {
  try {
    // Most of the paths are absent, and throwing is slow.
    return existsSync(kind === 'stem' ? dirname(path) : path) ? FINGERPRINTERS[kind](path, listings) : '';
  } catch {
    return '';
  }
}

export function areDependenciesUnchanged(dependencies: readonly FileDependency[]): boolean {
  const listings: Listings = new Map();
  return dependencies.every(([kind, path, fingerprint]) => computeFingerprint(kind, path, listings) === fingerprint);
}
