import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launchChromium } from '../../../testing/chromium.ts';
import { createTempDirectory } from '../../test/run.ts';
import { loadServeConfig } from './serve-config.ts';
import { startPlayServer } from './serve.ts';

const createGameSource = (title, reward) => `import { defineGame, int, singleton, textLevel } from 'retick';
const Purse = singleton('purse', { coins: int() }, { saved: true });
export default defineGame({
  id: 'tiny',
  title: '${title}',
  singletons: [Purse],
  commands: { earn: (world) => void ((world.get(Purse).coins += ${reward}), world.emit('checkpoint')) },
  levels: { first: textLevel(['.'], {}) },
});`;
const PAGE = `import { savedGame } from 'retick/pixi';
export default (session) => {
  const saves = savedGame(session);
  session.on('checkpoint', () => saves.store());
};`;

test('a hot reload keeps saving, unless the new code replays to different saved fields', async () => {
  const directory = createTempDirectory({
    'package.json': '{ "retick": "game.ts" }',
    'game.ts': createGameSource('First', 500),
    'page.ts': PAGE,
  });
  await using server = await startPlayServer(await loadServeConfig({ game: directory }), 0);
  await using browser = await launchChromium();
  const tab = await browser.newPage({ viewport: { width: 400, height: 300 } });
  await tab.goto(server.url);
  await tab.getByRole('button', { name: 'Tools' }).waitFor();

  async function earnCoins() {
    await tab.evaluate('retick.command("earn"), retick.host.step()');
    return tab.evaluate(() => JSON.parse(localStorage['retick:tiny:slot:save'])['purse.coins']);
  }
  async function reloadGame(title, reward) {
    writeFileSync(join(directory, 'game.ts'), createGameSource(title, reward));
    await tab.waitForFunction(`retick.game.options.title === '${title}' && !retick.host.source`);
  }

  expect(await earnCoins()).toBe(500);
  await reloadGame('Second', 500);
  expect(await earnCoins()).toBe(1000);
  await reloadGame('Third', 0);
  expect(await earnCoins()).toBe(1000);
  await tab.getByRole('dialog', { name: 'Replace your saved game?' }).waitFor();
});
