// `retick verify` on logs of meadow, with the processes that it starts, compared with `retick replay` of the same logs.
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TICKS_PER_SECOND } from '../../dist/core/index.js';
import { recordPlay } from '../frames/meadow.ts';
import { MAIN, measureMedians, runNode } from '../process.ts';

const [SHORT, LONG] = [10, 100];

using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-bench-'));
const getLogPath = (seconds: number): string => join(directory.path, `${seconds}.replay`);
for (const seconds of [SHORT, LONG]) writeFileSync(getLogPath(seconds), recordPlay(seconds * TICKS_PER_SECOND));

const createJob = (command: string, seconds: number) => (): number =>
  runNode([MAIN, command, getLogPath(seconds), '--game', 'meadow']).wallMs;
const [short, long, shortReplay, longReplay] = measureMedians(
  3,
  ...['verify', 'replay'].flatMap((command) => [createJob(command, SHORT), createJob(command, LONG)]),
);

const formatRow = (seconds: number, verifyMs: number, replayMs: number): object => ({
  'wall ms': Math.round(verifyMs),
  'ms a second of play': Math.round(verifyMs / seconds),
  'times replay': Number((verifyMs / replayMs).toFixed(1)),
});
console.table({
  [`verify ${SHORT} s of meadow`]: formatRow(SHORT, short, shortReplay),
  [`verify ${LONG} s of meadow`]: formatRow(LONG, long, longReplay),
});
