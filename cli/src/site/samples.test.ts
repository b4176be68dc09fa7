import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../../testing/chromium.ts';
import { collectPageErrors, saveReplay } from '../../../testing/pages.ts';
import { runCli, createTempDirectory } from '../../test/run.ts';
import { listSampleIds } from '../project/find-game.ts';
import { loadServeConfig } from './serve-config.ts';
import { startPlayServer } from './serve.ts';

let browser, server;
beforeAll(async () => {
  [browser, server] = await Promise.all([
    launchChromium(),
    loadServeConfig({}).then((serveConfig) => startPlayServer(serveConfig, 0)),
  ]);
});
afterAll(() => Promise.all([browser?.close(), server?.[Symbol.asyncDispose]()]));

test.each(listSampleIds())('a play of %s is saved, and the command line replays it to the same hash', async (id) => {
  await using tab = await browser.newPage({ viewport: { width: 480, height: 420 }, deviceScaleFactor: 0.5 });
  tab.setDefaultTimeout(90_000);
  const errors = collectPageErrors(tab);
  await tab.goto(`${server.url}?game=${id}`);
  await tab.waitForFunction('globalThis.retick?.world.tick > 0');
  if (id === 'salvage') await tab.getByRole('button', { name: 'New game' }).click();

  await tab.keyboard.down('ArrowRight');
  await tab.keyboard.press('Space');
  await tab.waitForFunction(
    (tick) => globalThis.retick.world.tick > tick + 130,
    await tab.evaluate('retick.world.tick'),
  );
  await tab.keyboard.up('ArrowRight');
  const expected = await tab.evaluate('retick.pause(), { ticks: retick.world.tick, hash: retick.world.hash() }');
  const log = await saveReplay(tab);
  expect(log).toMatch(new RegExp(`^game ${id}$[^]*^\\d+ (right|x=1)`, 'm'));

  const { status, stdout, stderr } = await runCli(['replay', 'play.replay', '--json'], {
    cwd: createTempDirectory({ 'play.replay': log }),
  });
  expect([status, stderr, errors]).toEqual([0, '', []]);
  expect(JSON.parse(stdout)).toMatchObject(expected);
});
