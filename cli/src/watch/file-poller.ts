import { type Dirent, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';

/** Files that are watched even if no run has read them: logs, source code and its configuration. */
const SOURCE_NAME = /\.(?:replay|[cm]?[jt]sx?)$|^(?:package|tsconfig.*)\.json$/i;

/** Returns '' for a path that is missing or unreadable. */
function getFileVersion(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
  } catch {
    return '';
  }
}

/**
 * Detects changes to a test run's inputs. It polls by path, because `fs.watch` loses a file that an editor replaces
 * and cannot watch one whose directory does not exist yet.
 */
export class FilePoller {
  readonly #roots: readonly string[];
  /** The version of each input file when it was read or last polled. */
  readonly #inputVersions = new Map<string, string>();
  #sourceVersions = new Map<string, string>();
  #files: ReadonlySet<string> = new Set();
  #errorText = '';

  /** `roots` are the absolute paths of the directories to search. */
  constructor(roots: readonly string[]) {
    this.#roots = roots;
    this.pollChanges();
  }

  addInput(path: string): void {
    this.#inputVersions.getOrInsertComputed(resolve(path), getFileVersion);
  }

  /** A bundle that fails to build reports no inputs, so the files that `errorText` names are watched. */
  setErrorText(errorText: string): void {
    this.#errorText = errorText;
    for (const [, path] of errorText.matchAll(/(?:^|: )((?:\w:)?[^:\n]+):\d+/gm)) this.addInput(path.trim());
  }

  /** Returns the absolute paths that were changed, added or removed since the previous call. */
  pollChanges(): string[] {
    const files = new Set(this.#roots.flatMap(listFiles));
    const changes = [...files.difference(this.#files)].filter((path) => this.#isPossibleInput(path));
    const sourceVersions = new Map<string, string>();
    for (const path of files) if (SOURCE_NAME.test(basename(path))) sourceVersions.set(path, getFileVersion(path));
    for (const path of new Set([...sourceVersions.keys(), ...this.#sourceVersions.keys()]))
      if (sourceVersions.get(path) !== this.#sourceVersions.get(path)) changes.push(path);
    for (const [path, previousVersion] of this.#inputVersions) {
      const version = sourceVersions.get(path) ?? getFileVersion(path);
      if (version !== previousVersion) changes.push(path);
      this.#inputVersions.set(path, version);
    }
    this.#files = files;
    this.#sourceVersions = sourceVersions;
    return [...new Set(changes)];
  }

  /** Whether a new file may resolve a failed import, or match an `import.meta.glob` pattern. */
  #isPossibleInput(path: string): boolean {
    const isSibling = (input: string): boolean => dirname(input) === dirname(path) && extname(input) === extname(path);
    return this.#errorText.includes(`/${basename(path)}`) || this.#inputVersions.keys().some(isSibling);
  }
}

/** Skips node_modules, and names that start with a dot, which include editors' and Retick's temporary files. */
function listFiles(directory: string): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(directory, { withFileTypes: true });
  } catch {
    // The directory may be removed at any time.
    return [];
  }
  return entries.flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    const path = join(directory, entry.name);
    return entry.isDirectory() ? listFiles(path) : path;
  });
}
