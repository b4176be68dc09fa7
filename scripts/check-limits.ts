// Checks each limit of docs/limits.md in its own process: the maximum must succeed, and maximum + 1 must be rejected
// with the expected error. `node scripts/check-limits.ts [WORD]` checks the limits whose names contain WORD.
import { spawnSync } from 'node:child_process';
import { GameError, InputError } from '../core/src/index.ts';
import { FILES } from './limits/files.ts';
import type { Limit } from './limits/limit.ts';
import { LOGS } from './limits/logs.ts';
import { WORLDS } from './limits/worlds.ts';

const LIMITS = { ...LOGS, ...WORLDS, ...FILES };
const MAX_HEAP_MEGABYTES = 2048;
const MAX_MEGABYTES = 3072;
/** CPU time, including the generation of the input. */
const MAX_SECONDS = { rejected: 10, works: 60 };
const HANG_SECONDS = 600;

/** Runs `operation`, and returns its time and memory use. Throws if either exceeds its maximum. */
async function measureCost(side: keyof typeof MAX_SECONDS, operation: () => unknown): Promise<string> {
  const before = process.cpuUsage();
  await operation();
  const { user, system } = process.cpuUsage(before);
  const seconds = (user + system) / 1e6;
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  const cost = `${side} in ${seconds.toFixed(1)} s and ${megabytes} MB`;
  if (seconds > MAX_SECONDS[side] || megabytes > MAX_MEGABYTES) throw new Error(`${cost}, which exceeds the maximum`);
  return cost;
}

async function assertRejectsExcess({ maximum, expectedError, run }: Limit): Promise<void> {
  try {
    await run(maximum + 1);
  } catch (error) {
    if ((error instanceof InputError || error instanceof GameError) && expectedError.test(error.message)) return;
    throw new Error(`maximum + 1 threw ${error}`, { cause: error });
  }
  throw new Error('maximum + 1 was not rejected');
}

async function checkInProcess(limit: Limit): Promise<void> {
  try {
    const rejected = await measureCost('rejected', () => assertRejectsExcess(limit));
    console.log(`${await measureCost('works', () => limit.run(limit.maximum))}; ${rejected}`);
  } catch (error) {
    console.log((error as Error).message);
    process.exitCode = 1;
  }
}

function checkInChildProcess(name: string): boolean {
  const args = [`--max-old-space-size=${MAX_HEAP_MEGABYTES}`, import.meta.filename, '--here', name];
  const options = { encoding: 'utf8', timeout: HANG_SECONDS * 1000, killSignal: 'SIGKILL' } as const;
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, args, options);
  const outcome = stdout.trim() || (/^FATAL.*/m.exec(stderr)?.[0] ?? `ended by ${signal ?? stderr}`);
  console.log(`${status === 0 ? 'ok  ' : 'FAIL'}  ${name} (${LIMITS[name].maximum}): ${outcome}`);
  return status === 0;
}

const [word = '', name] = process.argv.slice(2);
if (word === '--here') await checkInProcess(LIMITS[name]);
else {
  const names = Object.keys(LIMITS).filter((limitName) => limitName.includes(word));
  const passed = names.filter(checkInChildProcess).length;
  console.log(`${passed} passed, ${names.length - passed} failed`);
  process.exitCode = passed > 0 && passed === names.length ? 0 : 1;
}
