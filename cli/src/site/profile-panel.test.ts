import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../../testing/chromium.ts';
import { collectPageErrors } from '../../../testing/pages.ts';
import { createTempDirectory } from '../../test/run.ts';
import { loadServeConfig } from './serve-config.ts';
import { startPlayServer } from './serve.ts';

const GAME = `import { Body, component, defineGame, int, list, prefab, textLevel } from 'retick';
const Hero = component('Hero', {
  fields: { lives: int(3), keys: list(int(), 2) },
  start(self) { self.keys.push(7); },
  update(self) { globalThis.hero = self; },
  draw() {},
});
const player = prefab('player', Body({ width: 8, height: 8 }), Hero());
export default defineGame({ id: 'tiny', levels: { room: textLevel(['P', '#'], { P: player, '#': 'solid' }) } });`;

let browser, server, tab, errors;

beforeAll(async () => {
  const serveConfig = await loadServeConfig({ game: createTempDirectory({ 'game.ts': GAME }) });
  [browser, server] = await Promise.all([launchChromium(), startPlayServer(serveConfig, 0)]);
  tab = await browser.newPage({ viewport: { width: 900, height: 520 } });
  errors = collectPageErrors(tab);
  await tab.goto(server.url);
  await clickButton('Tools');
});
afterAll(() => Promise.all([browser?.close(), server?.[Symbol.asyncDispose]()]));

const clickButton = (name) => tab.getByRole('button', { name, exact: true }).click();

test('the Profile panel lists the hooks and physics phases of a live run until Stop', async () => {
  await tab.getByRole('tab', { name: 'Profile' }).click();
  await clickButton('Start');
  for (const name of ['Hero.update', 'Hero.draw', 'body movement'])
    await tab.getByRole('cell', { name }).first().waitFor();
  await clickButton('Stop');
  const panel = tab.getByRole('tabpanel', { name: 'Profile' });
  const stoppedText = await panel.textContent();
  const stoppedTick = await tab.evaluate('retick.world.tick');
  await tab.waitForFunction(`retick.world.tick > ${stoppedTick + 70}`);
  expect(await panel.textContent()).toBe(stoppedText);
  expect(errors).toEqual([]);
});

test("Chromium's console shows the fields of a component, an object and a list", async () => {
  const client = await tab.context().newCDPSession(tab);
  await tab.waitForFunction('globalThis.hero !== undefined');
  await client.send('Runtime.enable');
  await client.send('Runtime.setCustomObjectFormatterEnabled', { enabled: true });
  const logged = new Promise((resolve) => client.once('Runtime.consoleAPICalled', resolve));
  await tab.evaluate('console.log(hero, hero.object, hero.keys)');
  const previews = (await logged).args.map(({ customPreview }) => customPreview);
  expect(previews.map(({ header }) => JSON.parse(header)[2])).toEqual([
    'Hero of player {lives: 3, keys: List(1)}',
    expect.stringMatching(/^GameObject player \{id: \d+, x: .*Hero: Hero of player/),
    'List(1) {0: 7}',
  ]);
  const { result } = await client.send('Runtime.callFunctionOn', {
    objectId: previews[0].bodyGetterId,
    functionDeclaration: 'function () { return this(); }',
    returnByValue: true,
  });
  expect(result.value[2].slice(2)).toEqual(['lives: ', '3']);
});
