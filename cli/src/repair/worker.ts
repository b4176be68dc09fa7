import { type ChildProcess, fork } from 'node:child_process';
import { GameError, InputError } from '#core/state';
import type { ErrorReport } from '../io/errors.ts';
import { resolveInternalPath } from '../project/own-package.ts';
import { type Limits, WATCHDOG_FD } from '../suite/watchdog.ts';
import type { Job, ReferenceCheck, RepairProposal } from './jobs.ts';

interface JobResults {
  readonly checkReference: ReferenceCheck;
  readonly proposeRepair: RepairProposal;
}

export interface Request {
  readonly name: keyof JobResults;
  readonly job: Job;
}

type FinalReply = ({ readonly result: unknown } | { readonly error: ErrorReport }) & {
  /** The process has gained a global variable or is using too much memory, and must not run another job. */
  readonly needsRestart: boolean;
};

/** A job sends any number of tick counts, and then a final reply. */
export type Reply = { readonly ticks: number } | FinalReply;

/** The worker process exited during a job: it crashed, or exceeded a limit. */
export class WorkerExitError extends GameError {}

/** Runs jobs sequentially in a child process, which it restarts after a crash or disposal. */
export class RepairWorker implements Disposable {
  readonly #limits: Limits;
  #child: ChildProcess | undefined;
  #watchdogMessage = '';

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  async runJob<Name extends keyof JobResults>(
    name: Name,
    job: Job,
    onProgress?: (ticks: number) => void,
  ): Promise<JobResults[Name]> {
    const child = (this.#child ??= this.#spawnChild());
    const { promise, resolve, reject } = Promise.withResolvers<JobResults[Name]>();
    const onMessage = (reply: Reply): void => {
      if ('ticks' in reply) return onProgress?.(reply.ticks);
      if (reply.needsRestart) this[Symbol.dispose]();
      if ('result' in reply) resolve(reply.result as JobResults[Name]);
      else reject(new (reply.error.status === 2 ? InputError : GameError)(reply.error.message));
    };
    const onClose = (status: number | null, signal: string | null): void => {
      const cause = `the process that ran the game ended with ${signal ?? `status ${status}`}.`;
      reject(new WorkerExitError(this.#watchdogMessage || cause));
    };
    child.on('message', onMessage).once('close', onClose).once('error', reject);
    // If the process has exited, the `close` event reports it.
    child.send({ name, job } satisfies Request, () => {});
    try {
      return await promise;
    } finally {
      child.off('message', onMessage).off('close', onClose).off('error', reject);
    }
  }

  #spawnChild(): ChildProcess {
    const child = fork(resolveInternalPath('#cli/repair-worker'), [JSON.stringify(this.#limits)], {
      serialization: 'advanced',
      // The game's stdout goes to stderr, so that it cannot corrupt --json output.
      stdio: ['ignore', 2, 2, 'ipc', 'pipe'],
      // Twice the limit, so that the watchdog reports before V8 aborts.
      execArgv: [`--max-old-space-size=${2 * this.#limits.megabytes}`],
    });
    this.#watchdogMessage = '';
    child.stdio[WATCHDOG_FD]?.on('data', (text) => (this.#watchdogMessage += text));
    return child.once('close', () => this.#child === child && (this.#child = undefined));
  }

  [Symbol.dispose](): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
