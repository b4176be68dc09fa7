// A child process of `retick test`. Its main thread tests logs, and a second thread runs the watchdog.
import { writeSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { sendHeartbeat, heartbeatState, WAITING } from './suite/heartbeat.ts';
import { UNCAUGHT_EXCEPTION_STATUS, WATCHDOG_FD, runWatchdog } from './suite/watchdog.ts';
import { inputChannel, type LoadedScript, scriptChannel } from './io/load-events.ts';
import type { InputMessage, Reply, Request, WorkerSettings } from './suite/worker.ts';

function sendInputs(inputFiles: readonly string[]): void {
  process.send!({ inputFiles } satisfies InputMessage, () => {});
}

async function serveRequests({ limits, reportsInputs, reportsCoverage }: WorkerSettings): Promise<void> {
  new Worker(new URL(import.meta.url), { workerData: { heartbeat: heartbeatState, limits } }).unref();
  // The game's stack frames can be below many of the engine's.
  Error.stackTraceLimit = 64;
  // Imported lazily, so that the watchdog thread does not load them.
  const [{ testLog }, { describeError }] = await Promise.all([import('./suite/test-log.ts'), import('./io/errors.ts')]);
  process.on('uncaughtException', (error) => {
    writeSync(WATCHDOG_FD, describeError(error).message);
    process.exit(UNCAUGHT_EXCEPTION_STATUS);
  });
  if (reportsInputs) {
    inputChannel.subscribe((path) => sendInputs([path as string]));
    scriptChannel.subscribe((script) => sendInputs((script as LoadedScript).inputFiles));
  }
  const collector = reportsCoverage
    ? await (await import('./coverage/collector.ts')).CoverageCollector.start()
    : undefined;
  const globalCount = Object.keys(globalThis).length;
  process.on('message', async ({ file, options }: Request) => {
    const result = await testLog(file, options, collector);
    sendHeartbeat(WAITING);
    const coverage = await collector?.takeCoverage();
    const needsRestart =
      result.problems.some(({ kind }) => kind === 'hidden-state') ||
      Object.keys(globalThis).length !== globalCount ||
      process.memoryUsage.rss() > (limits.megabytes * 2 ** 20) / 2;
    process.send!({ result, coverage, needsRestart } satisfies Reply, () => {});
  });
}

if (isMainThread) void serveRequests(JSON.parse(process.argv[2]));
else runWatchdog(workerData.heartbeat, workerData.limits);
