import { writeSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Script } from 'node:vm';
import { runUnguarded } from '#core/guard';

/** The exit status for SIGINT: 128 + 2. */
export const INTERRUPTED = 130;

const CALLBACK_KEY = Symbol.for('retick.work');
const callbackScript = new Script(`globalThis[Symbol.for('${CALLBACK_KEY.description}')]()`);

/**
 * Catches Ctrl-C while in scope. A SIGINT listener is not enough: it never runs during an infinite loop in game code,
 * and it disables the default handler that would end the loop.
 */
export class Interrupt implements Disposable {
  isRaised = false;
  readonly #raise = (): void => void (this.isRaised = true);

  constructor() {
    process.once('SIGINT', this.#raise);
  }

  /** Runs a synchronous `callback`. Ctrl-C aborts it at any point, without running its `finally` blocks. */
  async run(callback: () => void): Promise<void> {
    // A pending signal must be delivered to the listener first.
    await setImmediate();
    if (this.isRaised) return;
    try {
      Object.assign(globalThis, { [CALLBACK_KEY]: callback });
      // `runUnguarded` also restores the guard's state if `callback` is aborted.
      runUnguarded(() => callbackScript.runInThisContext({ breakOnSigint: true, displayErrors: false }));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
      this.#raise();
    }
  }

  [Symbol.dispose](): void {
    process.off('SIGINT', this.#raise);
  }
}

/**
 * Prints `message` and returns the exit status. `console.error` prints nothing once Ctrl-C has aborted a call to it.
 */
export function printInterruptMessage(message: string): number {
  writeSync(2, `${process.stderr.isTTY ? '\r\x1b[K' : ''}${message}\n`);
  return INTERRUPTED;
}

/** Runs a synchronous `callback`. Ctrl-C, even in an infinite loop, exits with `message`. */
export async function runInterruptible<Result>(callback: () => Result, message: () => string): Promise<Result> {
  using interrupt = new Interrupt();
  let result!: Result;
  await interrupt.run(() => void (result = callback()));
  return interrupt.isRaised ? process.exit(printInterruptMessage(message())) : result;
}

/** While in scope, Ctrl-C exits with `message`. Use it only while no game code runs in this process. */
export function exitOnInterrupt(message: () => string): Disposable {
  const exitWithMessage = (): never => process.exit(printInterruptMessage(message()));
  process.once('SIGINT', exitWithMessage);
  return { [Symbol.dispose]: () => void process.off('SIGINT', exitWithMessage) };
}

const getLoadingMessage = (): string => 'Stopped while the game was loading.';
let loadingListener: Disposable | undefined;

/** Until `runGameModule` is called, Ctrl-C reports that the game was loading. */
export function beginLoading(): Disposable {
  return (loadingListener = exitOnInterrupt(getLoadingMessage));
}

/** Evaluates a game's module, which may loop forever, and removes the listener of `beginLoading`. */
export async function runGameModule(run: () => Promise<void>): Promise<void> {
  const listener = loadingListener;
  loadingListener = undefined;
  if (!listener) return run();
  // A pending signal is lost with its listener. It takes two event loop iterations to guarantee a poll phase.
  await setImmediate();
  await setImmediate();
  listener[Symbol.dispose]();
  return runInterruptible(run, getLoadingMessage);
}
