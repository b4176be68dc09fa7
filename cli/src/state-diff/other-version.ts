import { existsSync } from 'node:fs';
import { isAbsolute, sep } from 'node:path';
import { GameError, InputError } from '#core/state';
import { describeError, formatPath, GameCodeError, isInside } from '../io/index.ts';
import { findPackageDirectory } from '../project/find-game.ts';
import { findGame, type GameLocation, loadProject, type Project } from '../project/index.ts';
import { Checkout } from './checkout.ts';
import { findCommit, findRepositoryRoot } from './revision.ts';

export interface OtherVersion {
  readonly project: Project;
  /** Why `project` may not be the game as it was at the revision: a sentence for each input that git did not supply. */
  readonly caveats: readonly string[];
}

const MAX_LISTED_CAVEATS = 10;

/** Loads the version of a game that `--against` names: a path, or a revision of the repository that holds it. */
export async function loadOtherVersion(against: string, current: Project): Promise<OtherVersion> {
  const revision = await resolveAgainst(against, current);
  if (revision) return loadRevision(revision.repository, revision.commit, against, current);
  return { project: await loadProject(findGame({ game: against }), { fresh: true }), caveats: [] };
}

/** Returns the commit that `--against` names, or undefined if it names a path. Throws if it is neither or both. */
export async function resolveAgainst(
  against: string,
  current: GameLocation,
): Promise<{ repository: string; commit: string } | undefined> {
  const isPath = existsSync(against);
  const hasPathSyntax = isAbsolute(against) || /^\.\.?([\\/]|$)/.test(against);
  const repository = hasPathSyntax ? undefined : await findRepositoryRoot(current.directory);
  const commit = repository && (await findCommit(repository, against));
  if (isPath && commit)
    throw new InputError(`"${against}" is both a path and a revision. Write ./${against} or "${against}^0".`);
  if (isPath) return undefined;
  if (repository && commit) return { repository, commit };
  if (hasPathSyntax) throw new InputError('there is no such file or directory.', against);
  const revisionClause = repository
    ? `nor a revision in ${repository}`
    : 'and git finds no repository that contains the game';
  throw new InputError(`--against "${against}" is not a file or a directory, ${revisionClause}.`);
}

/** Indented lines that list `caveats`, and say how to avoid them. */
export function formatCaveats(caveats: readonly string[]): string {
  const omittedCount = caveats.length - MAX_LISTED_CAVEATS;
  return [
    ...caveats.slice(0, MAX_LISTED_CAVEATS),
    ...(omittedCount > 0 ? [`… and ${omittedCount} more.`] : []),
    'To compare exactly, install and build the revision in another directory, and give that path to --against.',
  ]
    .map((line) => `  ${line}`)
    .join('\n');
}

/** The path in `checkout` of the game's module, or of its package. `name` is the revision's, for the error. */
export function findRevisionModule(
  checkout: Checkout,
  repository: string,
  current: GameLocation,
  name: string,
): string {
  // The module may have been renamed since, in which case the revision's package.json gives its path.
  const packageDirectory = current.origin === 'package' ? findPackageDirectory(current.directory) : undefined;
  const game = [current.module, packageDirectory]
    .flatMap((path) => (path && isInside(repository, path) ? checkout.mapPath(path) : []))
    .find((path) => existsSync(path));
  if (!game) throw new InputError(`is not in the revision ${name}.`, formatPath(current.module));
  return game;
}

/** Rewrites the checkout's temporary paths in `message` as `name:path`. */
export function labelRevisionPaths(message: string, checkout: Checkout, name: string): string {
  return message.replaceAll(formatPath(checkout.root) + sep, `${name}:`);
}

async function loadRevision(repository: string, commit: string, name: string, current: Project): Promise<OtherVersion> {
  // A project has read all that a replay needs once it is loaded, so the checkout can then be removed.
  using checkout = await Checkout.create(repository, commit, current.directory);
  const game = findRevisionModule(checkout, repository, current, name);
  const missingInputs = await checkout.describeMissingInputs(current.inputFiles);
  try {
    const project = await loadProject(findGame({ game }), { fresh: true });
    return { project, caveats: [...missingInputs, ...checkout.describeSharedInputs(project.inputFiles)] };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof GameCodeError)) throw error;
    const { message, status } = describeError(error);
    const revisionMessage = labelRevisionPaths(message, checkout, name);
    if (missingInputs.length > 0) throw new InputError(`${revisionMessage}\n${formatCaveats(missingInputs)}`);
    throw status === 2 ? new InputError(revisionMessage) : new GameError(revisionMessage);
  }
}
