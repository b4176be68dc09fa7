import { lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createFileError } from './files.ts';
import { retryWhileLocked, sleepSync } from './retry.ts';

const LOCK_FILE = '.retick-lock';
const POLL_INTERVAL_MS = 10;
/** A lock of this age is stale even if its process id is in use, since ids are reused. */
const MAX_LOCK_AGE_MS = 60_000;
/** `mkdir` also fails with ENOENT for a dangling symbolic link, on every attempt. */
const MAX_MKDIR_ATTEMPTS = 20;

/** Creates `directory`, and blocks until no other process holds its lock. For short, synchronous updates. */
export function lockDirectory(directory: string): Disposable {
  const lockPath = join(directory, LOCK_FILE);
  for (let attemptCount = 1; ;) {
    try {
      mkdirSync(directory, { recursive: true });
      retryWhileLocked(() => writeFileSync(lockPath, String(process.pid), { flag: 'wx' }));
      return { [Symbol.dispose]: () => retryWhileLocked(() => rmSync(lockPath, { force: true })) };
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (code === 'EEXIST' && syscall === 'open') waitForLock(lockPath);
      // The previous holder may remove the empty directory at any moment.
      else if (code !== 'ENOENT' || attemptCount++ === MAX_MKDIR_ATTEMPTS)
        throw createFileError(error, 'written', directory);
    }
  }
}

function waitForLock(lockPath: string): void {
  // A holder may release the lock and exit during the check. The file is then a new holder's.
  const owner = readOwner(lockPath);
  if (owner && isStale(owner) && readOwner(lockPath)?.createdMs === owner.createdMs) rmSync(lockPath, { force: true });
  else sleepSync(POLL_INTERVAL_MS);
}

interface LockOwner {
  /** 0 while the file is still empty. */
  readonly processId: number;
  readonly createdMs: number;
}

function readOwner(lockPath: string): LockOwner | undefined {
  const stats = lstatSync(lockPath, { throwIfNoEntry: false });
  try {
    return (
      stats && { createdMs: stats.mtimeMs, processId: stats.isFile() ? Number(readFileSync(lockPath, 'utf8')) : 0 }
    );
  } catch {
    return stats && { createdMs: stats.mtimeMs, processId: 0 };
  }
}

function isStale({ processId, createdMs }: LockOwner): boolean {
  if (Math.abs(Date.now() - createdMs) > MAX_LOCK_AGE_MS) return true;
  try {
    // Signal 0 only tests whether the process exists.
    if (processId > 0) process.kill(processId, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Removes `directory` if it is empty. Another process may be adding to it, or removing it too. */
export function removeEmptyDirectory(directory: string): void {
  try {
    rmdirSync(directory);
  } catch {
    // It has entries, is already removed, or is a symbolic link.
  }
}
