import { execFile } from 'node:child_process';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '#core/state';
import { isInside, resolveRealPath } from '../io/index.ts';

/** Disables the settings under which writing a second index would modify the repository or run one of its hooks. */
const GIT_SAFETY_OPTIONS = [
  'core.splitIndex=false',
  'core.fsmonitor=false',
  'core.sparseCheckout=false',
  'index.sparse=false',
];

/** Returns git's stdout without its final newline. `input` goes to its stdin. */
async function runGit(directory: string, args: string[], { environment = {}, input = '' } = {}): Promise<string> {
  const options = { cwd: directory, env: { ...process.env, ...environment }, maxBuffer: Infinity };
  const result = promisify(execFile)('git', args, options);
  result.child.stdin!.on('error', () => {}).end(input);
  return (await result).stdout.replace(/\r?\n$/, '');
}

/** Returns the root of the repository that contains `directory`. Undefined if there is none, or git is missing. */
export function findRepositoryRoot(directory: string): Promise<string | undefined> {
  return runGit(directory, ['rev-parse', '--show-toplevel']).then(
    (root) => resolveRealPath(root),
    () => undefined,
  );
}

/** Resolves `revision` to a commit id, if possible. Only this id is passed to other git commands. */
export async function findCommit(repository: string, revision: string): Promise<string | undefined> {
  const resolveName = (name: string): Promise<string> =>
    runGit(repository, ['rev-parse', '--verify', '--quiet', '--end-of-options', name]);
  try {
    // In two steps, since a suffix would become part of the pattern in a name such as ":/fix the jump".
    const commit = await resolveName(`${await resolveName(revision)}^{commit}`);
    return /^[\da-f]+$/.test(commit) ? commit : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The newest first-parent ancestor of `commit` in which any of the absolute `paths` differs from `commit`. Undefined if
 * there is none.
 */
export async function findCommitBeforeChange(
  repository: string,
  commit: string,
  paths: readonly string[],
): Promise<string | undefined> {
  const pathspecs = paths.flatMap((path) => (isInside(repository, path) ? relative(repository, path) || '.' : []));
  // The paths go to stdin, since a game can have more of them than a command line holds.
  const args = ['--literal-pathspecs', 'rev-list', '--first-parent', '--max-count=1', '--stdin'];
  const changingCommit = await runGit(repository, args, { input: `${[commit, '--', ...pathspecs].join('\n')}\n` });
  return changingCommit ? findCommit(repository, `${changingCommit}^`) : undefined;
}

/** Paths are relative to the root of the repository. */
export interface CommitContents {
  readonly files: readonly string[];
  /** Submodules that are not initialised, or do not have the recorded commit. Their directories stay empty. */
  readonly missingSubmodules: readonly string[];
}

/** Writes the files of `commit` and its submodules to `destination`. `indexDirectory` receives a temporary index. */
export async function copyCommit(
  repository: string,
  commit: string,
  destination: string,
  indexDirectory: string,
): Promise<CommitContents> {
  const settings = [...GIT_SAFETY_OPTIONS, `core.hooksPath=${indexDirectory}`].flatMap((setting) => ['-c', setting]);
  const environment = { GIT_INDEX_FILE: join(indexDirectory, 'index') };
  let listing: string;
  try {
    await runGit(repository, [...settings, 'read-tree', '--no-recurse-submodules', commit], { environment });
    await runGit(repository, [...settings, 'checkout-index', '--all', `--prefix=${destination}/`], { environment });
    listing = await runGit(repository, ['ls-tree', '-r', '-z', commit]);
  } catch (error) {
    throw new InputError(`The files of ${commit} cannot be copied: ${(error as { stderr: string }).stderr.trim()}`);
  }

  const files: string[] = [];
  const missingSubmodules: string[] = [];
  // oxlint-disable-next-line no-control-regex -- `-z` ends each entry with NUL.
  for (const [, type, id, path] of listing.matchAll(/\d+ (\w+) (\w+)\t([^\0]+)/g)) {
    const submodule = join(repository, path);
    if (type !== 'commit') files.push(path);
    else if (!(await findCommit(submodule, id))) missingSubmodules.push(path);
    else {
      const nested = await copyCommit(submodule, id, join(destination, path), indexDirectory);
      for (const name of nested.files) files.push(join(path, name));
      for (const name of nested.missingSubmodules) missingSubmodules.push(join(path, name));
    }
  }
  return { files, missingSubmodules };
}

/** Those of the absolute `paths` that git ignores. */
export async function listIgnored(repository: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const args = ['-c', 'core.fsmonitor=false', 'check-ignore', '--no-index', '--stdin', '-z'];
  const input = paths.map((path) => `./${relative(repository, path)}\0`).join('');
  // The exit status is 1 if no path is ignored.
  const stdout = await runGit(repository, args, { input }).catch((error: { stdout: string }) => error.stdout);
  return stdout.split('\0').flatMap((path) => (path ? join(repository, path) : []));
}
