import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { IS_POSIX } from '../../../testing/platform.ts';
import { createTempDirectory, MAIN, runCli, writeFiles } from '../../test/run.ts';
import { createTinyGameSource, TINY_LOG } from '../../test/tiny-game.ts';

test('reruns after each kind of change, and survives a syntax error and a hang', { timeout: 120_000 }, async () => {
  const root = createTempDirectory({
    'shared/step.ts': 'export const STEP = 1;',
    'game/package.json': '{}',
    'game/room.txt': 'P',
    'game/game.ts': createTinyGameSource({
      top: "import { STEP } from '../shared/step.ts';",
      update: "self.value += STEP; if (STEP < 0) for (console.log('hanging'); ; );",
    }).replace("['P']", "'room.txt'"),
    'game/a.replay': TINY_LOG,
  });
  const child = spawn(process.execPath, [MAIN, 'test', '--watch', '--game', 'game.ts'], { cwd: join(root, 'game') });
  onTestFinished(() => void child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const waitForOutput = async (pattern) => {
    await vi.waitFor(() => expect(output).toMatch(pattern), { timeout: 30_000 });
    output = '';
  };
  const saveAtomically = (path, text) => renameSync(join(writeFiles(root, { temp: text }), 'temp'), join(root, path));

  await waitForOutput(/^PASS a\.replay[^]*Watching for changes\.\n$/);
  saveAtomically('game/b.replay', `${TINY_LOG}expect dot.value = 120\n`);
  await waitForOutput(/PASS a[^]*FAIL b[^]*npx retick repair b\.replay --game game\.ts\n[^]*Watching/);
  saveAtomically('shared/step.ts', 'export const STEP = 2;');
  await waitForOutput(/^\nChanged: \S*step\.ts\nPASS b\.replay\nPASS a[^]*Watching/);
  rmSync(join(root, 'game/b.replay'));
  saveAtomically('shared/step.ts', 'export const STEP = ;');
  await waitForOutput(/step\.ts:1[^]*1 failed \(1 log[^]*Watching/);
  saveAtomically('shared/step.ts', 'export const STEP = -1;');
  await waitForOutput(/hanging/);
  saveAtomically('shared/step.ts', 'export const STEP = 1;');
  await waitForOutput(/^\nChanged: \S*step\.ts\nPASS a[^]*Watching/);
  saveAtomically('game/room.txt', '.');
  await waitForOutput(/Changed: room\.txt\nFAIL a[^]*Watching/);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual(IS_POSIX ? [130, null] : [null, 'SIGINT']);
});

test.each(['--update', '--json'])('--watch rejects %s', async (option) => {
  const { status, stderr } = await runCli(['test', '--watch', option]);
  expect(status).toBe(2);
  expect(stderr).toContain(`--watch cannot be used with ${option}`);
});
