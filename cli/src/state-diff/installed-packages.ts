import { copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isInside, resolveRealPath } from '../io/index.ts';
import { listAncestorDirectories } from '../project/find-game.ts';
import { readManifest } from '../project/manifest.ts';

/** A repository's working tree, and the directory that holds a revision's files. */
export interface TreePair {
  readonly repository: string;
  readonly root: string;
}

/** Whether `path` belongs to an installed package, as opposed to the author's own files. */
export function isInstalled(repository: string, path: string): boolean {
  return relative(repository, path).split(sep).includes('node_modules');
}

/**
 * Gives the checkout a node_modules wherever the working tree has one in `directories`, which are relative to the
 * repository, or above it. Links lead to the installed packages, except that local ones lead to the revision's own.
 * Returns the real paths of the installed packages for which the revision declares another version.
 */
export function linkPackages(trees: TreePair, directories: Iterable<string>): string[] {
  const { repository, root } = trees;
  const outerDirectories = listAncestorDirectories(repository).slice(1);
  // The nearest comes last, and so takes precedence.
  const outerPackages = outerDirectories.toReversed().flatMap((directory) => listPackages(trees, directory));
  createLinks(dirname(root), new Map(outerPackages));

  return [...new Set(directories)].flatMap((name) => {
    const [original, copy] = [join(repository, name), join(root, name)];
    // A committed symbolic link could lead into the working tree, which is only ever read.
    if (!existsSync(copy) || !isInside(root, resolveRealPath(copy))) return [];
    const packages = new Map(listPackages(trees, original));
    const currentVersions = readDependencies(original);
    const mismatched: string[] = [];
    for (const [dependency, version] of readDependencies(copy)) {
      // Some package managers install a `file:` dependency as a copy, and not as a link.
      const localPath = /^(?:file|link|portal):(.+)/.exec(version)?.[1];
      const target = localPath && !isAbsolute(localPath) && resolve(copy, localPath);
      const isLocal = target && isInside(root, target) && existsSync(target) && statSync(target).isDirectory();
      if (isLocal) packages.set(dependency, target);
      else if (version !== currentVersions.get(dependency)) mismatched.push(...findInstalled(original, dependency));
    }
    createLinks(copy, packages);
    return mismatched;
  });
}

/** Each package in `directory`'s node_modules, with its link target in the checkout. */
function listPackages({ repository, root }: TreePair, directory: string): [name: string, target: string][] {
  const modules = join(directory, 'node_modules');
  if (!existsSync(modules)) return [];
  return readdirSync(modules)
    .filter((name) => !name.startsWith('.') && existsSync(join(modules, name)))
    .flatMap((name) =>
      name.startsWith('@') ? readdirSync(join(modules, name)).map((child) => `${name}/${child}`) : name,
    )
    .filter((name) => existsSync(join(modules, name)))
    .map((name) => {
      const path = resolveRealPath(join(modules, name));
      const isLocal = isInside(repository, path) && !isInstalled(repository, path);
      return [name, isLocal ? join(root, relative(repository, path)) : path];
    });
}

function createLinks(directory: string, packages: ReadonlyMap<string, string>): void {
  const modules = join(directory, 'node_modules');
  // The revision may have committed its own.
  if (lstatSync(modules, { throwIfNoEntry: false })) return;
  for (const [name, target] of packages) {
    const link = join(modules, name);
    if (!existsSync(target)) continue;
    mkdirSync(dirname(link), { recursive: true });
    // Windows needs no privilege for a junction, but that can only lead to a directory.
    if (statSync(target).isDirectory()) symlinkSync(target, link, 'junction');
    else copyFileSync(target, link);
  }
}

function findInstalled(directory: string, name: string): string[] {
  const paths = listAncestorDirectories(directory).map((ancestor) => join(ancestor, 'node_modules', name));
  const path = paths.find((candidate) => existsSync(candidate));
  return path ? [resolveRealPath(path)] : [];
}

/** Names become paths, so only valid package names are kept. */
const PACKAGE_NAME = /^(@[\w-][\w.-]*\/)?[\w-][\w.-]*$/;

/** The versions that `directory`'s package.json declares, by package name. */
function readDependencies(directory: string): Map<string, string> {
  const { dependencies, devDependencies } = readManifest(directory);
  const entries = [devDependencies, dependencies].flatMap((versions) => Object.entries(versions ?? {}));
  return new Map(entries.filter(([name]) => PACKAGE_NAME.test(name)).map(([name, version]) => [name, String(version)]));
}
