import { type ChildProcess, fork } from 'node:child_process';
import type { LineCoverage } from '../coverage/line-coverage.ts';
import { resolveInternalPath } from '../project/own-package.ts';
import type { LogResult, TestOptions } from '../report/result.ts';
import { hasExceededLimit, WATCHDOG_FD, type Limits } from './watchdog.ts';

export interface Request {
  readonly file: string;
  readonly options: TestOptions;
}

/** What a worker reports besides results. It measures only what has a listener. */
export interface WorkerListeners {
  /** Receives the path of each file that a log depends on, possibly many times. */
  readonly onInput?: (path: string) => void;
  /** Receives the coverage of each log. */
  readonly onCoverage?: (coverage: LineCoverage) => void;
}

/** The child process's argument. */
export interface WorkerSettings {
  readonly limits: Limits;
  readonly reportsInputs: boolean;
  readonly reportsCoverage: boolean;
}

/** Sent before the reply, so that the inputs of a game that hangs are known. */
export interface InputMessage {
  readonly inputFiles: readonly string[];
}

export interface Reply {
  readonly result: LogResult;
  readonly coverage?: LineCoverage;
  /** The process may be contaminated or is using too much memory, and must not test another log. */
  readonly needsRestart: boolean;
}

/**
 * Tests logs sequentially in a child process, which it restarts when necessary. A worker thread is not enough: running
 * out of memory or a native crash terminates the whole process.
 */
export class TestWorker implements Disposable {
  readonly #limits: Limits;
  readonly #listeners: WorkerListeners;
  #child: ChildProcess | undefined;
  #watchdogMessage = '';

  constructor(limits: Limits, listeners: WorkerListeners = {}) {
    this.#listeners = listeners;
    this.#limits = limits;
  }

  async test(request: Request): Promise<LogResult> {
    const isReused = this.#child !== undefined;
    const child = (this.#child ??= this.#spawnChild());
    const startTime = performance.now();
    const { promise, resolve, reject } = Promise.withResolvers<Reply & { hasCrashed?: true }>();
    const onClose = (status: number | null, signal: string | null): void => {
      const cause =
        this.#watchdogMessage || `the process that ran the game ended with ${signal ?? `status ${status}`}.`;
      const kind = hasExceededLimit(this.#watchdogMessage, status) ? 'limit' : 'error';
      const problems = [{ kind, message: `${request.file}: ${cause}` }] as const;
      const seconds = (performance.now() - startTime) / 1000;
      resolve({
        result: { file: request.file, problems, updates: [], ticks: 0, frames: 0, seconds },
        needsRestart: true,
        hasCrashed: true,
      });
    };
    const onMessage = (message: Reply | InputMessage): void => {
      if ('result' in message) resolve(message);
      else for (const path of message.inputFiles) this.#listeners.onInput?.(path);
    };
    child.on('message', onMessage).once('close', onClose).once('error', reject);
    // If the process has exited, the `close` event reports it.
    child.send(request, () => {});
    const { result, needsRestart, hasCrashed, coverage } = await promise;
    child.off('message', onMessage).off('close', onClose).off('error', reject);
    // The worker was disposed during the test, so the log must not be retried.
    if (this.#child !== child) return result;
    if (coverage) this.#listeners.onCoverage?.(coverage);
    if (needsRestart) this[Symbol.dispose]();
    // State from earlier logs may have caused the crash, so the log is retried in a new process.
    return hasCrashed && isReused ? this.test(request) : result;
  }

  #spawnChild(): ChildProcess {
    const { onInput, onCoverage } = this.#listeners;
    const settings: WorkerSettings = {
      limits: this.#limits,
      reportsInputs: Boolean(onInput),
      reportsCoverage: Boolean(onCoverage),
    };
    const child = fork(resolveInternalPath('#cli/test-worker'), [JSON.stringify(settings)], {
      serialization: 'advanced',
      // The game's stdout goes to stderr, so that it cannot corrupt --json output.
      stdio: ['ignore', 2, 2, 'ipc', 'pipe'],
      // Twice the limit, so that the watchdog reports before V8 aborts.
      execArgv: [`--max-old-space-size=${2 * this.#limits.megabytes}`],
    });
    this.#watchdogMessage = '';
    child.stdio[WATCHDOG_FD]?.on('data', (text) => (this.#watchdogMessage += text));
    return child;
  }

  [Symbol.dispose](): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
