import { mkdtempDisposableSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { aim, button, parseLog, Player, prefab } from '../../core/src/index.ts';
import { createGame, type Limits } from './limit.ts';

const HEADER = 'retick-replay 1\ngame limits\n';

function playLog(lines: string): void {
  const game = createGame(prefab('dot'), { actions: { a: button('KeyA'), ...aim('x', 'y') } });
  new Player(game, parseLog(Buffer.from(HEADER + lines), 'big.replay')).run();
}

/** Repeats `lines`, and pads with blank lines, so that the log has exactly `bytes` bytes. */
function repeatToSize(bytes: number, lines: string): string {
  const bodyLength = bytes - HEADER.length;
  return lines.repeat(Math.floor(bodyLength / lines.length)).padEnd(bodyLength, '\n');
}

export const LOGS: Limits = {
  'ticks in a log': {
    maximum: 43_200_000,
    expectedError: /big.replay:3: .* 43200000 ticks/,
    run: (n) => playLog(`${n} -`),
  },
  'bytes in a log of aiming': {
    maximum: 128 * 2 ** 20,
    expectedError: /big.replay: .* 128 MB/,
    run: (n) => playLog(repeatToSize(n, '1 x=1234.567 y=-765.432\n1 a x=1240.001 y=-760.25\n')),
  },
  'lines in a log': {
    maximum: 8_000_000,
    expectedError: /big.replay: .* 8000000 lines/,
    run: (n) => playLog('1 a\n'.repeat(n - 2)),
  },
  'characters in a line': {
    maximum: 2 ** 20,
    expectedError: /big.replay:3: .* 1048576/,
    run: (n) => playLog('#'.repeat(n)),
  },
  'nesting of a saved game': {
    maximum: 200,
    expectedError: /big.replay:3: .* 200 levels/,
    run: (n) => parseLog(`${HEADER}load ${'['.repeat(n)}${']'.repeat(n)}`, 'big.replay'),
  },
  "characters in a frame's name": {
    maximum: 80,
    expectedError: /up to 80/,
    run: (n) => playLog(`frame ${'f'.repeat(n)}`),
  },
  'units in a side of a view': {
    maximum: 100_000,
    expectedError: /100000/,
    run: (n) => playLog(`view ${n}x${n}\n1 -`),
  },
  'pixels in a side of a golden': { maximum: 8192, expectedError: /8192/, run: (n) => playLog(`frame f ${n}x${n}`) },
  'distance of aim': { maximum: 1e9, expectedError: /1000000000/, run: (n) => playLog(`1 x=${n}`) },
  'bytes in any file': {
    maximum: 512 * 2 ** 20,
    expectedError: /big.bin: .* 512 MB/,
    async run(n) {
      const { readInput } = await import('../../cli/src/io/index.ts');
      using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-limits-'));
      const path = join(directory.path, 'big.bin');
      writeFileSync(path, '');
      truncateSync(path, n);
      readInput(path);
    },
  },
  // Only the first of verify's runs is made.
  'ticks to verify': {
    maximum: 4_320_000,
    expectedError: /the limit for verify is 4320000/,
    async run(n) {
      const { BaselineRun } = await import('../../cli/src/verify/baseline-run.ts');
      const log = parseLog(`${HEADER}${n} -`, 'big.replay');
      return new BaselineRun({ game: createGame(prefab('dot')), log, project: undefined as never });
    },
  },
};
