import { exec, execFile } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '#core/state';
import { createFiles, assertPathsUnused } from '../init/create-files.ts';
import { toGameId, readTree, readTemplateFiles } from '../init/template.ts';
import { Interrupt, INTERRUPTED, isSamePath, print } from '../io/index.ts';
import { resolveInternalPath, readOwnPackage } from '../project/index.ts';

/** `retick init`: creates a project in a temporary directory, and copies it to `directory` once it is complete. */
export async function runInitCommand(directory: string): Promise<number> {
  if (directory === '') throw new InputError('<dir> must not be empty. Use . for the current directory.');
  const id = toGameId(basename(resolve(directory)));
  const files = readTemplateFiles(id);
  assertPathsUnused(directory, files.keys());

  using interrupt = new Interrupt();
  using temporary = mkdtempDisposableSync(join(tmpdir(), 'retick-init-'));
  const stagingDirectory = join(temporary.path, 'project');
  createFiles(stagingDirectory, files);
  const steps = await Promise.allSettled([
    recordGoldens(stagingDirectory, temporary.path),
    packRetick(join(stagingDirectory, 'vendor'), temporary.path),
  ]);
  if (interrupt.isRaised) {
    console.error('Stopped. Nothing was written.');
    return INTERRUPTED;
  }
  const error = steps.find((step) => step.status === 'rejected')?.reason;
  if (error)
    throw new InputError(`the project could not be created. ${error.message}${error.stdout ?? ''}`.trim(), directory);
  createFiles(directory, readTree(stagingDirectory));

  const instruction = isSamePath(directory, process.cwd()) ? 'in this directory. Run' : `in ${directory}. There, run`;
  await print(`Made the game ${id} ${instruction}:\n\n  npm install\n  npm test\n  npm start\n`);
  return 0;
}

/** The running build records the hash and the golden, so they cannot be stale. */
async function recordGoldens(project: string, cache: string): Promise<void> {
  const options = { cwd: project, env: { ...process.env, RETICK_CACHE: cache } };
  await promisify(execFile)(process.execPath, [resolveInternalPath('#cli/main'), 'test', '--update'], options);
}

/** Packs the running copy of Retick, for the project to depend on. */
async function packRetick(destination: string, cache: string): Promise<void> {
  mkdirSync(destination);
  // Windows can start npm only through a shell, so paths are passed in the environment, which needs no quoting.
  const settings = {
    npm_config_pack_destination: destination,
    npm_config_cache: cache,
    npm_config_update_notifier: 'false',
  };
  const options = { cwd: readOwnPackage().directory, env: { ...process.env, ...settings } };
  const runsFromSource = resolveInternalPath('#cli/main').endsWith('.ts');
  if (runsFromSource) await promisify(exec)('npm run build', options);
  await promisify(exec)('npm pack --ignore-scripts --loglevel error', options);
}
