import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { IS_POSIX } from '../../testing/platform.ts';

export const MAIN = join(import.meta.dirname, '../src/main.ts');

const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'retick-test-')));
afterAll(() => rmSync(root, { recursive: true, force: true }));
// Tests do not use the user's cache.
process.env.RETICK_CACHE = join(root, 'cache');

export interface ProcessResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** Writes files below a directory, and returns the directory. */
export function writeFiles(directory: string, files: Record<string, string | Uint8Array>): string {
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), data);
  }
  return directory;
}

/** A new directory outside the checkout, removed after the file's tests. */
export function createTempDirectory(files: Record<string, string | Uint8Array> = {}): string {
  return writeFiles(mkdtempSync(join(root, 'case-')), files);
}

/** Runs any program to its end. */
export function runProcess(
  program: string,
  args: string[],
  { cwd = root, env }: RunOptions = {},
): Promise<ProcessResult> {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    const child = execFile(program, args, options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}

/** Runs npm or a package's executable. On Windows these are batch files, which only a shell can start. */
export function runPackageBinary(program: string, args: string[], options?: RunOptions): Promise<ProcessResult> {
  return IS_POSIX
    ? runProcess(program, args, options)
    : runProcess('cmd.exe', ['/d', '/c', 'call', program, ...args], options);
}

/** Runs the command line from source. */
export function runCli(args: string[], options?: RunOptions): Promise<ProcessResult> {
  return runProcess(process.execPath, [MAIN, ...args], options);
}
