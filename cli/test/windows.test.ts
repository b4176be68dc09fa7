// Commands under simulated Windows behaviour.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { IS_POSIX } from '../../testing/platform.ts';
import { writeAtomically } from '../src/io/index.ts';
import { loadServeConfig } from '../src/site/serve-config.ts';
import { startPlayServer } from '../src/site/serve.ts';
import { testLog } from '../src/suite/test-log.ts';
import { HEADER } from '../src/suite/testing/project.ts';
import { hasExceededLimit, UNCAUGHT_EXCEPTION_STATUS } from '../src/suite/watchdog.ts';
import { createTempDirectory, writeFiles } from './run.ts';
import { createTinyGameSource } from './tiny-game.ts';

// A link stands for a short name, which only `realpathSync.native` expands.
vi.mock('node:fs', async (importOriginal) => {
  const real = await importOriginal();
  const realpathSync = Object.assign((path) => path, { native: real.realpathSync.native });
  return { ...real, realpathSync, renameSync: vi.fn(real.renameSync) };
});

test('play serves Pixi and the game when their paths have short names', async () => {
  const root = createTempDirectory({ 'Alexander/game/game.ts': createTinyGameSource() });
  const shortPath = join(root, 'ALEXAN~1');
  fs.symlinkSync(join(root, 'Alexander'), shortPath, 'junction');
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, shortPath);
  onTestFinished(() => void vi.unstubAllEnvs());
  await using server = await startPlayServer(await loadServeConfig({ game: join(shortPath, 'game') }), 0);
  const renderer = join(import.meta.dirname, '../../render-pixi/src/renderer/pixi-renderer.ts');
  const { code } = await server.vite.environments.client.transformRequest(renderer);
  const [, pixiUrl] = /"([^"]*deps\/pixi[^"]*)"/.exec(code);
  for (const url of [pixiUrl, '/game.ts']) expect((await fetch(new URL(url, server.url))).status, url).toBe(200);
});

test('a write succeeds once a virus scanner releases the file', () => {
  const path = join(createTempDirectory({ 'a.txt': 'old' }), 'a.txt');
  using _platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  fs.renameSync.mockImplementationOnce(() => {
    throw Object.assign(new Error('locked'), { code: 'EPERM' });
  });
  writeAtomically(path, 'new');
  expect(fs.readFileSync(path, 'utf8')).toBe('new');
});

test('a timeout is recognised without a signal', () => {
  // A killed process has status 1 on Windows, and none elsewhere.
  expect([1, null].map((status) => hasExceededLimit('no progress', status))).toEqual([true, true]);
  expect(hasExceededLimit('TypeError', UNCAUGHT_EXCEPTION_STATUS)).toBe(false);
  expect(hasExceededLimit('', 1)).toBe(false);
});

async function createReservedGolden() {
  const game = createTempDirectory({ 'game.ts': createTinyGameSource(), 'a.replay': `${HEADER}1 go\nframe con 8x8\n` });
  const run = async (update) => (await testLog(join(game, 'a.replay'), { game, update })).problems;
  expect(await run('all')).toEqual([]);
  return { game, run, goldens: join(game, 'a.goldens') };
}

test('a frame with a reserved name is written, compared and removed under an escaped one', async () => {
  const { game, run, goldens } = await createReservedGolden();
  expect(await run('none')).toEqual([]);
  expect(await run('all')).toEqual([]);
  expect(fs.readdirSync(goldens).sort()).toEqual(['_con.png', '_con.state.txt']);
  writeFiles(game, { 'a.replay': `${HEADER}1 go\nframe end 8x8\n` });
  await run('all');
  expect(fs.readdirSync(goldens).sort()).toEqual(['end.png', 'end.state.txt']);
});

test.runIf(IS_POSIX)('an existing golden with a reserved name is still used', async () => {
  const { run, goldens } = await createReservedGolden();
  for (const name of ['con.png', 'con.state.txt']) fs.renameSync(join(goldens, `_${name}`), join(goldens, name));
  expect(await run('none')).toEqual([]);
  expect(await run('all')).toEqual([]);
  expect(fs.readdirSync(goldens).sort()).toEqual(['con.png', 'con.state.txt']);
});
