// `retick test` on suites of meadow logs, as whole processes, compared with one `retick replay` process for each log.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAIN } from '../process.ts';

const SIZES = [1, 100, 1000];
/** The larger suites repeat these, which saves writing all their goldens. No result is cached. */
const DISTINCT_LOGS = 20;
using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-suite-'));
const root = directory.path;

function measureCommandSeconds(...args: string[]): number {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], { cwd: root, encoding: 'utf8' });
  if (status !== 0) throw new Error(`retick ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return (performance.now() - started) / 1000;
}

/** Five seconds of running and jumping, with a check each second and a 960x540 golden. */
function createLogText(index: number): string {
  const second = `${60 + index} right\n${60 - index} right jump\ncheck ${'0'.repeat(16)}\n`;
  return `retick-replay 1\ngame meadow\nseed ${index}\n${second.repeat(5)}frame end\n`;
}

function copySuite(size: number): string {
  for (let index = 0; index < size; index++) {
    for (const extension of ['.replay', '.goldens']) {
      const source = join(root, `${index % DISTINCT_LOGS}${extension}`);
      cpSync(source, join(root, `suite-${size}`, `${index}${extension}`), { recursive: true });
    }
  }
  return `suite-${size}`;
}

for (let index = 0; index < DISTINCT_LOGS; index++) writeFileSync(join(root, `${index}.replay`), createLogText(index));
const updating = measureCommandSeconds('test', '--update');
const replays = Array.from({ length: 5 }, () =>
  measureCommandSeconds('replay', '0.replay', '--frames', 'out', '--at', '600'),
);
const alone = Math.min(...replays);
const formatRow = (work: string, logs: number, seconds: number): object => ({
  work,
  logs,
  seconds: Number(seconds.toFixed(2)),
  'ms a log': Number(((1000 * seconds) / logs).toFixed(1)),
  'times the speed of a process a log': Number(((alone * logs) / seconds).toFixed(1)),
});
console.table([
  ...SIZES.map((size) => formatRow('test', size, measureCommandSeconds('test', copySuite(size)))),
  formatRow('test --jobs 1', 100, measureCommandSeconds('test', 'suite-100', '--jobs', '1')),
  formatRow('test --update, all new', DISTINCT_LOGS, updating),
]);
