// A child process of `retick repair`. Its main thread runs jobs, and a second thread runs the watchdog.
import { writeSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import type { Reply, Request } from './repair/worker.ts';
import { heartbeatState, LOADING, sendHeartbeat, WAITING } from './suite/heartbeat.ts';
import { type Limits, runWatchdog, WATCHDOG_FD } from './suite/watchdog.ts';

const sendReply = (reply: Reply): void => void process.send!(reply, () => {});

async function serveRequests(limits: Limits): Promise<void> {
  new Worker(new URL(import.meta.url), { workerData: { heartbeat: heartbeatState, limits } }).unref();
  // The game's stack frames can be below many of the engine's.
  Error.stackTraceLimit = 64;
  // Imported lazily, so that the watchdog thread does not load them.
  const [jobs, { describeError }] = await Promise.all([import('./repair/jobs.ts'), import('./io/errors.ts')]);
  process.on('uncaughtException', (error) => {
    writeSync(WATCHDOG_FD, describeError(error).message);
    process.exit(1);
  });
  const globalCount = Object.keys(globalThis).length;
  process.on('message', async ({ name, job }: Request) => {
    sendHeartbeat(LOADING);
    const reply = await jobs[name](job, (ticks) => sendReply({ ticks })).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: describeError(error) }),
    );
    sendHeartbeat(WAITING);
    const needsRestart =
      Object.keys(globalThis).length !== globalCount || process.memoryUsage.rss() > (limits.megabytes * 2 ** 20) / 2;
    sendReply({ ...reply, needsRestart });
  });
}

if (isMainThread) void serveRequests(JSON.parse(process.argv[2]));
else runWatchdog(workerData.heartbeat, workerData.limits);
