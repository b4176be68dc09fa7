import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Plugin } from 'rolldown';
import { RUNTIME } from '../guard/top-level.ts';
import { type FileDependency, type FingerprintKind, computeFingerprint } from './dependencies.ts';
import { listAncestorDirectories } from './find-game.ts';
import { PUBLIC_ENTRIES } from './host-modules.ts';
import { ImportCandidates } from './import-candidates.ts';
import { resolveInternalPath } from './own-package.ts';

/** Records everything that could change a bundle: sources, configuration, import resolution, and Retick itself. */
export class DependencyRecorder {
  /** The files that were loaded as modules. */
  readonly moduleFiles = new Set<string>();
  readonly #dependencies = new Map<string, FileDependency>();
  readonly #candidates = new ImportCandidates();
  readonly #tsconfigFiles = new Set<string>();
  /** Yarn's Plug'n'Play resolves from its own table, into archives. */
  #isComplete = process.versions.pnp === undefined;

  constructor() {
    const main = resolveInternalPath('#cli/main');
    // A built entry imports its chunks by content hash, so its fingerprint covers them.
    if (main.endsWith('.ts')) this.#recordPath('tree', dirname(main));
    else this.#recordPath('file', main);
    this.#recordPath('file', resolveInternalPath('rolldown/package.json'));
    // These decide which names a game can import.
    for (const entry of ['#core', '#core/readers', '#core/guard']) this.#recordPath('file', resolveInternalPath(entry));
  }

  /** Undefined if the bundle has dependencies that cannot be fingerprinted. */
  get dependencies(): FileDependency[] | undefined {
    return this.#isComplete ? [...this.#dependencies.values()] : undefined;
  }

  /** Each hook fingerprints a path before the bundler reads it, so a change during the build invalidates the entry. */
  readonly plugin: Plugin = {
    name: 'retick:dependencies',
    resolveId: { order: 'pre', handler: (source, importer) => this.#recordImport(source.split('?')[0], importer) },
    load: (id) => this.#recordModule(id.split('?')[0]),
    transform: {
      order: 'pre',
      // Patterns of files: a glob, or an import whose path is computed.
      filter: { code: /\bmeta\s*\.\s*glob|\bimport\s*\(\s*([^'"\s]|['"][^'"]*['"]\s*[+.])/ },
      handler: () => void (this.#isComplete = false),
    },
  };

  /** For files that the bundler read by itself, such as a tsconfig.json that another extends. */
  recordConfigFiles(files: readonly string[]): void {
    for (const file of files) if (file.endsWith('.json')) this.#recordPath('file', file);
  }

  #recordImport(source: string, importer: string | undefined): void {
    if (importer === undefined || !isAbsolute(importer) || PUBLIC_ENTRIES.has(source) || source === RUNTIME) return;
    for (const path of this.#candidates.list(source, importer)) this.#recordCandidate(path);
  }

  /** Records whatever an import of `path` could resolve to: a file with any extension, or a directory's entry. */
  #recordCandidate(path: string): void {
    // Most candidates are in a node_modules that does not exist, and one dependency then covers them all.
    const missingAncestor = listAncestorDirectories(dirname(path)).findLast((ancestor) => !existsSync(ancestor));
    if (missingAncestor) return this.#recordPath('link', missingAncestor);
    this.#recordPath('stem', path);
    if (!existsSync(path) || !statSync(path).isDirectory()) return;
    this.#recordPath('stem', join(path, 'index'));
    this.#recordPath('file', join(path, 'package.json'));
  }

  #recordModule(file: string): void {
    if (!isAbsolute(file)) return;
    this.moduleFiles.add(file);
    this.#recordPath('file', file);
    this.#recordPath('stem', file);
    for (const directory of listAncestorDirectories(dirname(file))) {
      this.#recordPath('file', join(directory, 'package.json'));
      this.#recordTsconfig(join(directory, 'tsconfig.json'));
    }
  }

  /** Also follows `extends` and `references`, since any of those files may come to include a module. */
  #recordTsconfig(file: string): void {
    if (this.#tsconfigFiles.has(file)) return;
    this.#tsconfigFiles.add(file);
    this.#recordPath('file', file);
    if (!existsSync(file) || !statSync(file).isFile()) return;
    // The file may have comments, so it is searched and not parsed. A false match only adds a dependency.
    const values = readFileSync(file, 'utf8').match(/(?<="(?:extends|path)"\s*:\s*)(?:\[[^\]]*\]|"[^"]*")/g) ?? [];
    for (const [, source] of values.join().matchAll(/"([^"]*)"/g)) {
      for (const path of [resolve(dirname(file), source), ...this.#candidates.list(source, file)]) {
        this.#recordCandidate(path);
        const targets = [path, `${path}.json`, join(path, 'tsconfig.json')];
        for (const target of targets) if (target.endsWith('.json') && existsSync(target)) this.#recordTsconfig(target);
      }
    }
  }

  #recordPath(kind: FingerprintKind, path: string): void {
    this.#dependencies.getOrInsertComputed(`${kind} ${path}`, () => [kind, path, computeFingerprint(kind, path)]);
  }
}
