/** Windows reports these while another process, such as a virus scanner, has the file open. */
const SHARING_VIOLATION_CODES = ['EPERM', 'EACCES', 'EBUSY'];
/** About 2.5 s in total. */
const RETRY_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

export function sleepSync(durationMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);
}

/** Runs a file `operation`. On Windows, it retries with exponential backoff while the file is locked. */
export function retryWhileLocked(operation: () => void, platform = process.platform, sleep = sleepSync): void {
  for (const delayMs of platform === 'win32' ? RETRY_DELAYS_MS : []) {
    try {
      return operation();
    } catch (error) {
      if (!SHARING_VIOLATION_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      sleep(delayMs);
    }
  }
  operation();
}
