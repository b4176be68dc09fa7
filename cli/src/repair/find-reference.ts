import { dirname, join, relative, resolve } from 'node:path';
import { GameError, InputError } from '#core/state';
import { isInside, resolveRealPath } from '../io/index.ts';
import { findPackageDirectory } from '../project/find-game.ts';
import { findGame, type GameLocation } from '../project/index.ts';
import { Checkout } from '../state-diff/checkout.ts';
import { findRevisionModule, labelRevisionPaths, resolveAgainst } from '../state-diff/other-version.ts';
import { findCommit, findCommitBeforeChange, findRepositoryRoot } from '../state-diff/revision.ts';
import { findInstalledEngine } from './installed-engine.ts';
import type { ReferenceCheck } from './jobs.ts';
import type { ReferenceSource } from './load-reference.ts';

export interface FoundReference {
  readonly name: string;
  readonly source: ReferenceSource;
  readonly caveats: readonly string[];
}

export interface ReferenceQuery {
  readonly file: string;
  readonly location: GameLocation;
  /** Plays the log on a version of the game. */
  checkSource(source: ReferenceSource): Promise<ReferenceCheck>;
}

interface Candidate extends Pick<ReferenceCheck, 'rejection' | 'caveats'> {
  readonly source?: ReferenceSource;
  /** The paths in the working tree whose history decides the next commit to try. */
  readonly watchedPaths: readonly string[];
}

const MAX_SEARCHED_VERSIONS = 50;

/** Finds each log's reference. A commit is checked out once, and stays on disk until disposal. */
export class ReferenceFinder implements AsyncDisposable {
  readonly #against: string | undefined;
  readonly #checkouts = new Map<string, Promise<Checkout>>();

  constructor(against: string | undefined) {
    this.#against = against;
  }

  /** Throws a `GameError` if the log passes on no candidate, and an `InputError` if there is no usable candidate. */
  async findReference(query: ReferenceQuery): Promise<FoundReference> {
    const name = this.#against;
    if (name === undefined) return this.#searchHistory(query);
    const version = await resolveAgainst(name, query.location);
    const { source, rejection, caveats } = await (version
      ? this.#checkCommit(query, version.repository, version.commit, name)
      : checkPath(query, name));
    if (!rejection) return { name, source: source!, caveats };
    const details = [rejection.message, ...caveats].join('\n');
    if (rejection.isLoadError) throw new InputError(`the reference ${name} does not load:\n${details}`);
    throw new GameError(`it fails on the reference ${name} too:\n${details}`);
  }

  async #searchHistory(query: ReferenceQuery): Promise<FoundReference> {
    const advice = 'Pass --against with a revision or a directory in which it passes.';
    const repository = await findRepositoryRoot(query.location.directory);
    let commit = repository && (await findCommit(repository, 'HEAD'));
    if (!repository || !commit) {
      const cause = repository ? `${repository} has no commits` : 'git finds no repository that contains the game';
      throw new InputError(`it has no reference version, because ${cause}.\n${advice}`);
    }
    let newestRejection: string | undefined;
    let versionCount = 0;
    for (; commit && versionCount < MAX_SEARCHED_VERSIONS; versionCount++) {
      const name = commit.slice(0, 7);
      const { source, rejection, caveats, watchedPaths } = await this.#checkCommit(query, repository, commit, name);
      if (!rejection) return { name, source: source!, caveats };
      newestRejection ??= [`At ${name}: ${rejection.message}`, ...caveats].join('\n');
      commit = await findCommitBeforeChange(repository, commit, watchedPaths);
    }
    const scope = commit ? `any of the game's last ${versionCount} committed versions` : 'any commit';
    throw new GameError(
      `its expect lines do not hold on ${scope}.\n${newestRejection}\n${advice} After an engine upgrade, that directory needs the old Retick installed.`,
    );
  }

  async #checkCommit(query: ReferenceQuery, repository: string, commit: string, name: string): Promise<Candidate> {
    const { file, location } = query;
    const checkout = await this.#checkouts.getOrInsertComputed(`${commit} ${location.directory}`, () =>
      Checkout.create(repository, commit, location.directory),
    );
    const logDirectory = resolveRealPath(dirname(file));
    let source: ReferenceSource;
    try {
      source = {
        location: findGame({ game: findRevisionModule(checkout, repository, location, name) }),
        logDirectory: isInside(repository, logDirectory) ? checkout.mapPath(logDirectory) : logDirectory,
        hasInstalledEngine: false,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const rejection = { message: labelRevisionPaths(error.message, checkout, name), isLoadError: true };
      return { rejection, caveats: [], watchedPaths: [location.module, ...listManifests(location)] };
    }
    const { rejection, currentFiles, referenceFiles, caveats } = await query.checkSource(source);
    const revisionFiles = referenceFiles.flatMap((path) =>
      isInside(checkout.root, path) ? join(repository, relative(checkout.root, path)) : [],
    );
    return {
      source,
      rejection: rejection && { ...rejection, message: labelRevisionPaths(rejection.message, checkout, name) },
      caveats: [
        ...caveats,
        ...(await checkout.describeMissingInputs(currentFiles)),
        ...checkout.describeSharedInputs(referenceFiles.filter((path) => !isInside(logDirectory, path))),
      ],
      watchedPaths: [
        // The inputs of a version that does not load are unknown.
        ...(revisionFiles.length > 0 ? revisionFiles : [location.directory, ...currentFiles]),
        ...listManifests(location),
      ],
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const result of await Promise.allSettled(this.#checkouts.values()))
      if (result.status === 'fulfilled') result.value[Symbol.dispose]();
  }
}

function listManifests({ directory }: GameLocation): string[] {
  const packageDirectory = findPackageDirectory(directory);
  return packageDirectory ? [join(packageDirectory, 'package.json')] : [];
}

async function checkPath({ file, location, checkSource }: ReferenceQuery, path: string): Promise<Candidate> {
  const referenceLocation = findGame({ game: path });
  const source = {
    location: referenceLocation,
    logDirectory: resolve(referenceLocation.directory, relative(location.directory, resolveRealPath(dirname(file)))),
    hasInstalledEngine: findInstalledEngine(referenceLocation.module) !== undefined,
  };
  return { source, ...(await checkSource(source)), watchedPaths: [] };
}
