import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolveInternalPath } from '../project/own-package.ts';

/** Values of the options of `retick repair`, by name. */
export type RepairOptions = Readonly<Record<string, string | number | undefined>>;

/** Runs `retick repair` in a child process, since a process loads each game only once. */
export async function runRepair(files: readonly string[], options: RepairOptions, signal: AbortSignal): Promise<void> {
  const flags = Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));
  const child = spawn(process.execPath, [resolveInternalPath('#cli/main'), 'repair', ...flags, '--', ...files], {
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  // Unlike the `signal` option, this waits for the exit, so that the next run does not overlap the repair's writes.
  signal.addEventListener('abort', () => child.kill('SIGINT'));
  await once(child, 'close');
}
