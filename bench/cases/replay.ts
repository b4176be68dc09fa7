// `retick replay` as a whole process: start-up time, and throughput on an hour of play.
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseLog, Player, TICKS_PER_SECOND } from '../../dist/core/index.js';
import { meadow, recordPlay } from '../frames/meadow.ts';
import { MAIN, measureMedians, runNode } from '../process.ts';

const HOUR_MS = 3_600_000;

using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-bench-'));
const [second, hour] = [join(directory.path, 'second.replay'), join(directory.path, 'hour.replay')];
const hourOfPlay = recordPlay(3600 * TICKS_PER_SECOND);
writeFileSync(second, recordPlay(TICKS_PER_SECOND));
writeFileSync(hour, hourOfPlay);

const createReplayJob = (log: string) => (): number => runNode([MAIN, 'replay', log, '--game', 'meadow']).wallMs;

function measureCoreMs(): number {
  const start = performance.now();
  new Player(meadow, parseLog(hourOfPlay)).run();
  return performance.now() - start;
}

// The first run bundles the game, if the cache does not have it.
createReplayJob(second)();
const [bare, short] = measureMedians(21, () => runNode(['-e', '0']).wallMs, createReplayJob(second));
const [long, core] = measureMedians(3, createReplayJob(hour), measureCoreMs);

console.table({
  'one second of meadow': {
    ms: Math.round(short),
    result: `${(short / bare).toFixed(1)}x node -e 0`,
    target: 'at most 4x',
  },
  'an hour of meadow': { ms: Math.round(long), result: `${Math.round(HOUR_MS / long)}x real time`, target: '2500x' },
  'the core alone, warm, on that hour': {
    ms: Math.round(core),
    result: `${Math.round(HOUR_MS / core)}x real time`,
    target: '',
  },
});
