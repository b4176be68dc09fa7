// node scripts/fuzz.ts READER SECONDS [FIRST_SEED]: fuzzes one reader, and stops at the first crash or slow case.
import { isAccepted, mutateFiles, TARGETS } from './fuzz-readers.ts';

const SLOW_MS = 10_000;

const [reader = '', seconds, firstSeed = '0'] = process.argv.slice(2);
if (!Object.hasOwn(TARGETS, reader) || !(Number(seconds) > 0) || !Number.isInteger(Number(firstSeed))) {
  console.error(`Usage: node scripts/fuzz.ts ${Object.keys(TARGETS).join('|')} SECONDS [FIRST_SEED]`);
  process.exit(2);
}

const end = performance.now() + Number(seconds) * 1000;
const counts = { read: 0, rejected: 0 };
let slowest = { ms: 0, seed: 0 };
for (let seed = Number(firstSeed); performance.now() < end; seed++) {
  const start = performance.now();
  try {
    counts[(await isAccepted(TARGETS[reader], mutateFiles(TARGETS[reader], seed))) ? 'read' : 'rejected']++;
    const ms = performance.now() - start;
    if (ms > slowest.ms) slowest = { ms, seed };
    if (ms > SLOW_MS) throw new Error(`It took ${Math.round(ms)} ms.`);
  } catch (error) {
    console.error(`${reader} failed with seed ${seed}:`, error);
    process.exit(1);
  }
}
const peak = Math.round(process.resourceUsage().maxRSS / 1024);
const worst = `slowest ${Math.round(slowest.ms)} ms (seed ${slowest.seed}), peak ${peak} MB`;
console.log(`${reader}: ${counts.read} read, ${counts.rejected} rejected, ${worst}`);
