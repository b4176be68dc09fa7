import { mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolveRealPath } from './paths.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const pendingCleanups = new Set<() => void>();

const runPendingCleanups = (): void => [...pendingCleanups].toReversed().forEach((cleanup) => cleanup());
const exitOnSignal = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);

/** Runs `cleanup` on disposal or process exit. Signals wait for the event loop meanwhile, so avoid long synchronous work. */
export function registerExitCleanup(cleanup: () => void): Disposable {
  const setListeners = (method: 'on' | 'off'): void => {
    process[method]('exit', runPendingCleanups);
    for (const signal of SIGNALS) process[method](signal, exitOnSignal);
  };
  if (pendingCleanups.size === 0) setListeners('on');
  pendingCleanups.add(cleanup);
  return {
    [Symbol.dispose]() {
      cleanup();
      pendingCleanups.delete(cleanup);
      if (pendingCleanups.size === 0) setListeners('off');
    },
  };
}

/** Creates a directory that only the current user can read, and removes it on disposal or process exit. */
export function createTemporaryDirectory(): Disposable & { readonly path: string } {
  const path = resolveRealPath(mkdtempSync(join(tmpdir(), 'retick-')));
  // Retries, because a browser that was just killed may still be writing.
  return { path, ...registerExitCleanup(() => rmSync(path, { recursive: true, force: true, maxRetries: 10 })) };
}
