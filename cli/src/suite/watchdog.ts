import { writeSync } from 'node:fs';
import { HEARTBEAT_COUNT, IS_DEBUGGED, LOADING, TICK, WAITING } from './heartbeat.ts';

export interface Limits {
  /** The timeout for one tick or one frame. */
  readonly seconds: number;
  /** The maximum resident set size of a worker. */
  readonly megabytes: number;
}

export const DEFAULT_LIMITS: Limits = { seconds: 30, megabytes: 2048 };
/** The pipe on which a worker reports why it is terminating. */
export const WATCHDOG_FD = 4;
/** A worker's exit status after an uncaught exception. Not 1, which is the status of a killed process on Windows. */
export const UNCAUGHT_EXCEPTION_STATUS = 70;

/** Whether the watchdog killed a worker that exited with `status` after it wrote `message` to `WATCHDOG_FD`. */
export function hasExceededLimit(message: string, status: number | null): boolean {
  return message !== '' && status !== UNCAUGHT_EXCEPTION_STATUS;
}

const POLL_SECONDS = 0.05;
/** The minimum timeout for bundling and reading files, which a short tick timeout must not interrupt. */
const MIN_LOADING_TIMEOUT_SECONDS = 10;

/** Runs on its own thread in a worker process, and kills that process if the game exceeds a limit. */
export function runWatchdog(heartbeat: Int32Array, { seconds, megabytes }: Limits): void {
  const parentPid = process.ppid;
  let lastHeartbeatCount = heartbeat[HEARTBEAT_COUNT];
  // Counted in polls instead of wall time, so that a system suspend does not cause a timeout.
  let stalledSeconds = 0;
  setInterval(() => {
    stalledSeconds =
      heartbeat[HEARTBEAT_COUNT] === lastHeartbeatCount && heartbeat[TICK] !== WAITING
        ? stalledSeconds + POLL_SECONDS
        : 0;
    lastHeartbeatCount = heartbeat[HEARTBEAT_COUNT];
    const isLoading = heartbeat[TICK] <= LOADING;
    const phase = isLoading ? 'while loading' : `at tick ${heartbeat[TICK]}`;
    const timeoutSeconds = isLoading ? Math.max(seconds, MIN_LOADING_TIMEOUT_SECONDS) : seconds;
    if (process.ppid !== parentPid) killProcess('');
    if (stalledSeconds > timeoutSeconds && !heartbeat[IS_DEBUGGED]) {
      killProcess(
        `${phase}, the game made no progress for ${timeoutSeconds} s. Check for an infinite loop, or raise --timeout.`,
      );
    }
    if (process.memoryUsage.rss() > megabytes * 2 ** 20) {
      killProcess(
        `${phase}, the game used over ${megabytes} MB of memory. Check for a memory leak, or raise --memory.`,
      );
    }
  }, POLL_SECONDS * 1000);
}

function killProcess(reason: string): void {
  try {
    writeSync(WATCHDOG_FD, reason);
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
}
