import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

export interface Cost {
  readonly wallMs: number;
  readonly cpuMs: number;
  readonly peakMegabytes: number;
}

const REPORT = `data:text/javascript,if (process.getBuiltinModule('worker_threads').isMainThread)
  process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

/** Runs Node to its end, and returns its wall time in milliseconds and what it printed on stderr. */
export function runNode(args: readonly string[]): { wallMs: number; stderr: string } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${stderr}`);
  return { wallMs: performance.now() - start, stderr };
}

/** What a whole run of `retick` costs, in all of its threads. */
export function measureCost(args: readonly string[]): Cost {
  const { wallMs, stderr } = runNode(['--import', REPORT, MAIN, ...args]);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
  return { wallMs, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMegabytes: maxRSS / 1024 };
}

/** Returns the median time of each job. The jobs are interleaved, so that machine load affects all of them. */
export function measureMedians(rounds: number, ...jobs: (() => number)[]): number[] {
  const times = Array.from({ length: rounds }, () => jobs.map((job) => job()));
  return jobs.map((_, job) => times.map((round) => round[job]).sort((a, b) => a - b)[rounds >> 1]);
}
