import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { formatPath, isInside, resolveRealPath } from '../io/index.ts';
import { listAncestorDirectories } from '../project/find-game.ts';
import { createTemporaryDirectory } from '../io/temporary.ts';
import { isInstalled, linkPackages } from './installed-packages.ts';
import { copyCommit, type CommitContents, listIgnored } from './revision.ts';

/** A revision's files in a temporary directory, with its submodules and the packages that it imports. */
export class Checkout implements Disposable {
  /** Corresponds to the root of the repository. */
  readonly root: string;
  readonly #repository: string;
  readonly #directory: Disposable;
  readonly #missingSubmodules: readonly string[];
  readonly #mismatchedPackages: readonly string[];

  /** `gameDirectory` is in the working tree of `repository`, which is only read. */
  static async create(repository: string, commit: string, gameDirectory: string): Promise<Checkout> {
    using cleanup = new DisposableStack();
    const temporaryDirectory = cleanup.use(createTemporaryDirectory()).path;
    const root = join(temporaryDirectory, commit.slice(0, 7));
    const contents = await copyCommit(repository, commit, root, temporaryDirectory);
    const packageDirectories = [
      ...contents.files.filter((path) => basename(path) === 'package.json').map((path) => dirname(path)),
      ...listAncestorDirectories(relative(repository, gameDirectory) || '.'),
    ].map((path) => join(path));
    const mismatchedPackages = linkPackages({ repository, root }, packageDirectories);
    return new Checkout(repository, root, cleanup.move(), contents, mismatchedPackages);
  }

  private constructor(
    repository: string,
    root: string,
    directory: Disposable,
    contents: CommitContents,
    mismatchedPackages: readonly string[],
  ) {
    this.root = root;
    this.#repository = repository;
    this.#directory = directory;
    this.#missingSubmodules = contents.missingSubmodules;
    this.#mismatchedPackages = mismatchedPackages;
  }

  /** The path in the checkout that corresponds to `path` in the working tree. */
  mapPath(path: string): string {
    return join(this.root, relative(this.#repository, path));
  }

  /** Describes those of `revisionFiles`, the game's inputs in this checkout, that may differ from the revision. */
  describeSharedInputs(revisionFiles: readonly string[]): string[] {
    const paths = revisionFiles
      .map((path) => resolveRealPath(path))
      .filter((path) => !isInside(dirname(this.root), path));
    const descriptions = paths.flatMap((path) => {
      const mismatched = this.#mismatchedPackages.find((directory) => isInside(directory, path));
      if (mismatched) return `${formatPath(mismatched)} is installed, and the revision declares another version.`;
      if (isInstalled(this.#repository, path)) return [];
      const cause = isInside(this.#repository, path)
        ? 'is reached through an absolute path or an installed package'
        : 'is outside the repository';
      return `${formatPath(path)} ${cause}, so both versions use its current contents.`;
    });
    return [...new Set(descriptions)];
  }

  /** Describes those of `currentFiles`, the game's inputs in the working tree, that git could not supply. */
  async describeMissingInputs(currentFiles: readonly string[]): Promise<string[]> {
    const repository = this.#repository;
    const paths = currentFiles.filter((path) => isInside(repository, path) && !isInstalled(repository, path));
    const submodules = this.#missingSubmodules
      .map((name) => join(repository, name))
      .filter((directory) => paths.some((path) => isInside(directory, path)));
    const ignored = await listIgnored(
      repository,
      paths.filter((path) => !existsSync(this.mapPath(path))),
    );
    return [
      ...submodules.map((path) => `The submodule ${formatPath(path)} lacks the revision's commit. Fetch it there.`),
      ...ignored.map((path) => `${formatPath(path)} is ignored by git, so the revision does not have it.`),
    ];
  }

  [Symbol.dispose](): void {
    this.#directory[Symbol.dispose]();
  }
}
