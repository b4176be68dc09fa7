// The differential rollback fuzzer. Exits with 1 if a generated game desyncs, throws or exceeds the speed limit.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { checkGame, type Failure, type RestoreJob } from '../core/src/testing/fuzzer/check-game.ts';
import { formatFailure, formatScene } from '../core/src/testing/fuzzer/format-failure.ts';
import { shrinkFailure } from '../core/src/testing/fuzzer/shrink-failure.ts';
import { runInFreshProcess } from './fuzz-rollback-process.ts';

const USAGE = `Usage: node scripts/fuzz-rollback.ts SECONDS [--seed N] [--games N] [--shrink] [--keep KEY,KEY]
  SECONDS   How long to start new games for. 0 runs one game
  --seed    The first game's seed. Later games count up from it. Random by default
  --games   Stops after this many games
  --shrink  Minimises each failing game, and prints its scene
  --keep    Keeps only these elements of the scene, as --shrink prints them`;
const GAMES_PER_PROCESS = 50;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string' },
    games: { type: 'string' },
    shrink: { type: 'boolean' },
    keep: { type: 'string' },
  },
});
const seconds = Number(positionals[0]);
const firstSeed = Number(values.seed ?? randomInt(1e9));
const maxGameCount = Number(values.games ?? Infinity);
if (!(seconds >= 0 && maxGameCount >= 1) || !Number.isSafeInteger(firstSeed) || firstSeed < 0) {
  console.error(USAGE);
  process.exit(2);
}

const failedSeeds = new Set<number>();

async function reportFailures(failures: readonly Failure[]): Promise<void> {
  for (const failure of failures) {
    console.log(formatFailure(failure));
    const { seed } = failure.id;
    if (values.shrink && !failedSeeds.has(seed)) {
      const smallest = await shrinkFailure(failure);
      console.log(`  Minimised: ${formatFailure(smallest)}\n${await formatScene(smallest)}`);
      console.log(`  node scripts/fuzz-rollback.ts 0 --seed ${seed} --keep ${smallest.id.keptKeys}\n`);
    }
    failedSeeds.add(seed);
  }
}

const deadline = performance.now() + 1000 * seconds;
const restoreJobs: RestoreJob[] = [];
let seed = firstSeed;
for (let isDone = false; !isDone;) {
  const { failures, restoreJob } = await checkGame({ seed: seed++, keptKeys: values.keep?.split(',') });
  await reportFailures(failures);
  if (restoreJob) restoreJobs.push(restoreJob);
  isDone = performance.now() >= deadline || seed - firstSeed >= maxGameCount;
  if (isDone || restoreJobs.length === GAMES_PER_PROCESS)
    await reportFailures(runInFreshProcess(restoreJobs.splice(0)));
}
console.log(`${failedSeeds.size} of ${seed - firstSeed} games failed (seeds ${firstSeed} to ${seed - 1}).`);
process.exitCode = failedSeeds.size > 0 ? 1 : 0;
