import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { isDebuggerEnabled } from '../io/debugger.ts';
import type { LogResult, TestOptions } from '../report/result.ts';
import type { Limits } from './watchdog.ts';
import { TestWorker, type WorkerListeners } from './worker.ts';

export interface SuiteOptions extends TestOptions {
  readonly limits: Limits;
  /** The maximum worker count. Defaults to the number of cores. */
  readonly jobs?: number;
}

export interface RunControls extends WorkerListeners {
  /** Aborting it kills the workers, and makes the run throw. */
  readonly signal?: AbortSignal;
}

/** Workers are slow to warm up, so a small suite starts extra ones only after `EXTRA_WORKER_DELAY_MS`. */
const MAX_SMALL_SUITE_SIZE = 24;
const EXTRA_WORKER_DELAY_MS = 1000;

/** Tests logs in parallel, and yields the results in the order of `files`. */
export async function* runSuite(
  files: readonly string[],
  suite: SuiteOptions,
  { signal, ...listeners }: RunControls = {},
): AsyncGenerator<LogResult> {
  signal?.throwIfAborted();
  const { limits, jobs = availableParallelism(), ...options } = suite;
  // A debugger sees only this process. --watch and --coverage need workers, which report to their listeners.
  if (isDebuggerEnabled() && !listeners.onInput && !listeners.onCoverage) {
    const { testLog } = await import('./test-log.ts');
    for (const file of files) yield await testLog(file, options);
    return;
  }
  const queue = files.map((file) => ({ file, ...Promise.withResolvers<LogResult>() }));
  const results = queue.map(({ promise }) => promise);
  // Prevents an unhandled rejection before the result is awaited below.
  for (const result of results) result.catch(() => {});

  const workers: TestWorker[] = [];
  const stopWorkers = (): void => {
    for (const job of queue.splice(0)) job.reject(signal?.reason);
    for (const worker of workers) worker[Symbol.dispose]();
  };
  signal?.addEventListener('abort', stopWorkers);

  const runWorker = async (index: number): Promise<void> => {
    if (index > 0 && files.length <= MAX_SMALL_SUITE_SIZE)
      await setTimeout(EXTRA_WORKER_DELAY_MS, undefined, { ref: false });
    using worker = new TestWorker(limits, listeners);
    workers.push(worker);
    for (let job; (job = queue.shift());) await worker.test({ file: job.file, options }).then(job.resolve, job.reject);
  };
  for (let index = 0; index < Math.min(jobs, files.length); index++) void runWorker(index);
  try {
    // Each result is released once yielded, since it may hold images.
    for (let result; (result = results.shift());) {
      const logResult = await result;
      signal?.throwIfAborted();
      yield logResult;
    }
  } finally {
    queue.length = 0;
    signal?.removeEventListener('abort', stopWorkers);
  }
}
