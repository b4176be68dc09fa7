import { join } from 'node:path';
import { Compositor, readPng } from 'retick/node';
import { parseLog, Player, Stage } from 'retick';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../testing/chromium.ts';
import { bundlePage, collectPageErrors, serveFiles } from '../../testing/pages.ts';
import game from './game.ts';

test('a game plays in a container of another Pixi application, which outlives it', async () => {
  const [browser, files] = await Promise.all([launchChromium(), bundlePage(join(import.meta.dirname, 'app.ts'))]);
  const site = await serveFiles(files);
  onTestFinished(() => (site.close(), browser.close()));
  const tab = await browser.newPage({ viewport: { width: 480, height: 300 } });
  const pageErrors = collectPageErrors(tab);
  const getPixel = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x)).subarray(0, 3)];
  const takeScreenshot = async () => readPng(await tab.screenshot(), 'screenshot');

  await tab.goto(site.url);
  await tab.evaluate('import("./app.js").then(({ session }) => void (globalThis.session = session))');
  await tab.keyboard.down('ArrowRight');
  await expect.poll(() => tab.evaluate('session.world.tick'), { timeout: 20_000 }).toBeGreaterThan(20);
  const log = await tab.evaluate('session.pause(), String(session.host.recorder)');
  expect(log).toMatch(/^\d+ right$/m);

  const player = new Player(game, parseLog(log, 'log'), { cosmetics: true });
  expect(player.run()).toEqual([]);
  const expected = (await Compositor.create()).render(new Stage(game.view, 400, 240).draw(player.world));
  const actual = await takeScreenshot();
  const getColumnColours = (frame, x, top) => [
    ...new Set(Array.from({ length: 240 }, (_, y) => `${getPixel(frame, x, top + y)}`)),
  ];
  expect(getColumnColours(expected, 200, 0).length).toBeGreaterThan(1);
  expect(getColumnColours(actual, 240, 30)).toEqual(getColumnColours(expected, 200, 0));
  expect([getPixel(actual, 44, 34), getPixel(actual, 30, 250)]).toEqual([
    [0, 255, 0],
    [255, 136, 0],
  ]);

  await tab.evaluate('session.unmount()');
  expect(getPixel(await takeScreenshot(), 240, 150)).toEqual([255, 136, 0]);
  expect(pageErrors).toEqual([]);
});
