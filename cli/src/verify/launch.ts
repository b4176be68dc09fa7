import { spawn } from 'node:child_process';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import type { ReplayResult } from './replay-job.ts';
import { registerExitCleanup } from '../io/temporary.ts';

/** Distinguishes the result line from the game's own output. */
export const RESULT_PREFIX = 'retick-result ';

const MAX_OUTPUT_LINES = 8;
const MAX_OUTPUT_LINE_LENGTH = 300;

interface LaunchOptions {
  readonly timeoutMs: number;
  /** For the program's own temporary files. */
  readonly directory: string;
  /** The result as JSON, from an engine that posts it instead of printing it. */
  readonly postedResult?: Promise<string>;
}

/** Runs `program` until it reports a result, exits or times out, and then kills its process group. */
export async function launchEngine(
  program: string,
  args: string[],
  { timeoutMs, directory, postedResult }: LaunchOptions,
): Promise<ReplayResult> {
  const hasProcessGroups = process.platform !== 'win32';
  const child = spawn(program, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: hasProcessGroups,
    env: {
      ...process.env,
      TMPDIR: directory,
      TEMP: directory,
      TMP: directory,
      NO_COLOR: '1',
      DENO_NO_UPDATE_CHECK: '1',
      MOZ_CRASHREPORTER_DISABLE: '1',
    },
  });
  using _processCleanup = registerExitCleanup(() => {
    try {
      if (child.pid) process.kill(hasProcessGroups ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // The process has already exited.
    }
  });

  const { promise, resolve } = Promise.withResolvers<ReplayResult>();
  const outputLines: string[] = [];
  const resolveWithError = (cause: string): void =>
    resolve({ error: [`${basename(program)} ${cause}`, ...outputLines].join('\n') });
  const handleLine = (line: string): void => {
    const prefixIndex = line.indexOf(RESULT_PREFIX);
    if (prefixIndex >= 0) resolve(JSON.parse(line.slice(prefixIndex + RESULT_PREFIX.length)));
    else if (line.trim() && outputLines.push(line.slice(0, MAX_OUTPUT_LINE_LENGTH)) > MAX_OUTPUT_LINES)
      outputLines.shift();
  };
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', handleLine);
  void postedResult?.then((json) => handleLine(RESULT_PREFIX + json));
  child.on('error', (error) => resolveWithError(`did not start: ${error.message}`));
  child.on('close', (status, signal) => resolveWithError(`ended (${signal ?? `status ${status}`}) without a result`));
  using _timer = setTimeout(() => resolveWithError(`gave no result in ${Math.round(timeoutMs / 1000)} s`), timeoutMs);
  return await promise;
}
