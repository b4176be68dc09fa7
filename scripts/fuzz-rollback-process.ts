// The rollback fuzzer's `fresh-process` mode. Run as a program, this file is the child process.
import { execFileSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import { type Failure, type RestoreJob, runRestoreJob } from '../core/src/testing/fuzzer/check-game.ts';

/** Runs all of `jobs` in one new process. */
export function runInFreshProcess(jobs: readonly RestoreJob[]): Failure[] {
  const options = { input: serialize(jobs), encoding: 'utf8', maxBuffer: Infinity } as const;
  return JSON.parse(execFileSync(process.execPath, [import.meta.filename], options));
}

if (import.meta.main) {
  const failures: Failure[] = [];
  for (const job of deserialize(await buffer(process.stdin))) failures.push(...(await runRestoreJob(job)));
  console.log(JSON.stringify(failures));
}
