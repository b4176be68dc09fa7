import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { resolveTsconfig, TsconfigCache } from 'rolldown/experimental';
import { findPackageDirectory, listAncestorDirectories } from './find-game.ts';
import { type Manifest, readManifest } from './manifest.ts';

const isPathSpecifier = (specifier: string): boolean => specifier.startsWith('.') || isAbsolute(specifier);

/**
 * Lists every path that the bundler may probe to resolve an import, without extensions added. It ignores precedence
 * and export conditions: a surplus candidate costs one check, and a missing one would leave a stale bundle in use.
 */
export class ImportCandidates {
  readonly #tsconfigCache = new TsconfigCache();
  readonly #manifests = new Map<string, Manifest>();

  list(specifier: string, importer: string): string[] {
    const directory = dirname(importer);
    const scope = findPackageDirectory(directory);
    const paths = new Set<string>();
    // This set grows while it is iterated, since a mapping may lead to another.
    const specifiers = new Set([specifier]);
    for (const current of specifiers) {
      const targets = scope ? this.#listScopeTargets(current, scope) : [];
      for (const target of targets) specifiers.add(isPathSpecifier(target) ? resolve(scope!, target) : target);
      const direct = isPathSpecifier(current)
        ? [resolve(directory, current)]
        : this.#listPackagePaths(current, directory);
      for (const path of [...direct, ...this.#listTsconfigPaths(current, importer)]) paths.add(path);
    }
    return [...paths].flatMap((path) => {
      const { main, module, browser } = this.#readManifest(path);
      return [path, ...listStrings([main, module, browser]).map((entry) => resolve(path, entry))];
    });
  }

  /** The targets of `imports`, of a `browser` map and of a self-reference, in the importer's own package. */
  #listScopeTargets(specifier: string, scope: string): string[] {
    const { name, imports, exports, browser } = this.#readManifest(scope);
    const { packageName, subpath } = splitSpecifier(specifier);
    return [
      ...matchPatterns(imports, specifier),
      ...(typeof browser === 'object' ? listStrings(browser) : []),
      ...(packageName === name ? listExportTargets(exports, subpath) : []),
    ];
  }

  #listPackagePaths(specifier: string, directory: string): string[] {
    if (specifier.startsWith('#')) return [];
    const { packageName, subpath } = splitSpecifier(specifier);
    const roots = [
      ...listAncestorDirectories(directory).map((ancestor) => join(ancestor, 'node_modules')),
      ...(process.env.NODE_PATH?.split(delimiter) ?? []).filter(Boolean),
    ];
    return roots.flatMap((root) => {
      const packageDirectory = resolve(root, packageName);
      const { exports, browser } = this.#readManifest(packageDirectory);
      const targets = ['.', subpath, ...listExportTargets(exports, subpath), ...listStrings(browser)];
      return targets.map((target) => resolve(packageDirectory, target));
    });
  }

  #listTsconfigPaths(specifier: string, importer: string): string[] {
    // The resolver has made all of these absolute.
    const options = resolveTsconfig(importer, this.#tsconfigCache)?.tsconfig.compilerOptions ?? {};
    const { paths, baseUrl, rootDirs = [] } = options;
    if (!isPathSpecifier(specifier))
      return [...matchPatterns(paths, specifier), ...(baseUrl ? [resolve(baseUrl, specifier)] : [])];
    const path = resolve(dirname(importer), specifier);
    return rootDirs
      .filter((root) => path.startsWith(root))
      .flatMap((root) => rootDirs.map((otherRoot) => join(otherRoot, path.slice(root.length))));
  }

  #readManifest(directory: string): Manifest {
    return this.#manifests.getOrInsertComputed(directory, readManifest);
  }
}

/** Maps the `#levels/*.ts` of a computed import through package.json `imports`, provided that it has one target. */
export function resolveSubpathPattern(pattern: string, importer: string): string | undefined {
  const scope = findPackageDirectory(dirname(importer));
  const targets = new Set(scope ? matchPatterns(readManifest(scope).imports, pattern) : []);
  return targets.size === 1 ? resolve(scope!, ...targets) : undefined;
}

function splitSpecifier(specifier: string): { packageName: string; subpath: string } {
  const packageName = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { packageName, subpath: `.${specifier.slice(packageName.length)}` };
}

function listExportTargets(exports: unknown, subpath: string): string[] {
  const hasSubpaths = Object.keys(exports ?? {}).some((key) => key.startsWith('.'));
  return matchPatterns(hasSubpaths ? exports : { '.': exports }, subpath);
}

/** The targets of every key of `patterns` that matches `specifier`. A `*` or a final `/` in a key matches any text. */
function matchPatterns(patterns: unknown, specifier: string): string[] {
  return Object.entries(patterns ?? {}).flatMap(([key, targets]) => {
    if (key === specifier) return listStrings(targets);
    if (key.endsWith('/') && specifier.startsWith(key))
      return listStrings(targets).map((target) => target + specifier.slice(key.length));
    const [prefix, suffix] = key.split('*');
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
    const match = specifier.slice(prefix.length, specifier.length - suffix.length);
    return listStrings(targets).map((target) => target.replaceAll('*', () => match));
  });
}

/** Every string in nested conditions and fallback arrays. */
function listStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(listStrings) : [];
}
