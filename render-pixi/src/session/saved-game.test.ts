import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { parseLog, Player } from '#core';
import { launchChromium } from '../../../testing/chromium.ts';
import { bundlePage, collectPageErrors, serveFiles } from '../../../testing/pages.ts';
import game from './testing/game.ts';

const SAVE_KEY = 'retick:toy:slot:save';
const SAVE = { $format: 1, $game: 'toy', $version: 1, $level: 'room', 'purse.coins': 500, 'purse.jumps': 0 };
const CONFLICT_TITLE = 'Replace your saved game?';

let browser, site, context, tab, errors;

async function openTab() {
  const page = await context.newPage();
  await page.goto(site.url);
  return page;
}

beforeAll(async () => {
  const launching = launchChromium();
  site = await serveFiles(await bundlePage(join(import.meta.dirname, 'testing/page.ts')));
  browser = await launching;
  context = await browser.newContext({ viewport: { width: 500, height: 400 } });
  tab = await openTab();
  errors = collectPageErrors(tab);
});

afterEach(async () => {
  await tab.evaluate('session.unmount(), localStorage.clear()');
  expect(errors.splice(0)).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
});

const writeText = (text, key = SAVE_KEY) => tab.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text]);
const readText = (page = tab, key = SAVE_KEY) => page.evaluate((key) => localStorage.getItem(key), key);
const readCoins = async (page?, key?) => JSON.parse(await readText(page, key))['purse.coins'];
const getMenuTitles = () => tab.locator('.retick-menu h2').allTextContents();
const getNotices = () => tab.locator('.retick-notice').allTextContents();

async function startPage(save?, page = tab) {
  if (save !== undefined) await writeText(typeof save === 'string' ? save : JSON.stringify(save));
  await page.evaluate('start({ page: (pageSession) => (welcomePage(pageSession), addPauseMenu(pageSession)) })');
}

/** Waits out the 0.4 s for which an unrequested menu ignores input, then clicks the item. */
async function chooseItem(label, page = tab) {
  await page.evaluate('run(60)');
  await page.getByText(label, { exact: true }).dispatchEvent('click');
}

const reachCheckpoint = (coins, page = tab) =>
  page.evaluate(`session.command('earn', ${coins}), session.command('emit', 'checkpoint'), run(2)`);

describe('the page of the 0.1.0 manual', () => {
  test('saves for a first-time player, without a menu or a notice', async () => {
    await startPage();
    await reachCheckpoint(3);
    await reachCheckpoint(4);
    expect([await readCoins(), await getMenuTitles(), await getNotices()]).toEqual([7, [], []]);
  });

  test('continues a save, keeps its unknown fields, and logs a run that replays', async () => {
    await startPage({ ...SAVE, 'purse.gems': 9 });
    await chooseItem('Continue');
    await reachCheckpoint(7);
    expect(JSON.parse(await readText())).toEqual({ ...SAVE, 'purse.coins': 507, 'purse.gems': 9 });
    const player = new Player(game, parseLog(await tab.evaluate('String(session.host.recorder)')));
    expect([player.run(), player.world.probe('purse.coins')]).toEqual([[], 507]);
  });

  test('replaces the whole save at the first checkpoint after New game', async () => {
    await startPage({ ...SAVE, 'purse.gems': 9 });
    await chooseItem('New game');
    expect(await readCoins()).toBe(500);
    await reachCheckpoint(1);
    expect([JSON.parse(await readText()), await getMenuTitles()]).toEqual([{ ...SAVE, 'purse.coins': 1 }, []]);
  });

  test('keeps the save after Escape, asks once, and then shows a notice', async () => {
    await startPage(SAVE);
    await tab.keyboard.press('Escape');
    await reachCheckpoint(0);
    expect(await getMenuTitles()).toEqual([CONFLICT_TITLE]);
    await tab.evaluate('run(60)');
    await tab.keyboard.press('Enter');
    await reachCheckpoint(0);
    expect([await readCoins(), await getMenuTitles()]).toEqual([500, []]);
    expect(await getNotices()).toEqual(['Not saved. Your other saved game has been kept.']);
  });

  test.each([
    ['Keep it', 500],
    ['Load it', 502],
    ['Replace it', 3],
  ])('asks after Continue and Restart, and "%s" leaves %i coins', async (label, expectedCoins) => {
    await startPage(SAVE);
    await chooseItem('Continue');
    await tab.keyboard.press('Escape');
    await chooseItem('Restart');
    await reachCheckpoint(1);
    expect(await readCoins()).toBe(500);
    await chooseItem(label);
    await reachCheckpoint(2);
    expect([await readCoins(), await getMenuTitles()]).toEqual([expectedCoins, []]);
  });

  test.each([
    ['{"purse.coins": 1', 'is damaged'],
    ['{"$version": 9}', 'is from a newer version of this game'],
  ])('reports %s in plain words, and keeps it until it is erased', async (text, reason) => {
    await startPage(text);
    const message = await tab.locator('.retick-menu p').textContent();
    expect(message).toContain(`cannot be loaded, and has been left as it is. It ${reason}.`);
    expect(message).not.toMatch(/JSON|position|\$/);
    await chooseItem('Play without saving');
    await reachCheckpoint(1);
    expect([await readText(), await getNotices()]).toEqual([text, [expect.stringContaining(reason)]]);
    await tab.evaluate('session.unmount()');
    await startPage();
    await chooseItem('Erase it');
    await reachCheckpoint(1);
    expect(await readCoins()).toBe(1);
  });

  test('notifies the player when storage is full, until a save succeeds', async () => {
    await startPage();
    await tab.evaluate(() => {
      for (let length = 2 ** 23; length >= 1; length /= 2) {
        try {
          localStorage.setItem(`filler${length}`, 'x'.repeat(length));
        } catch {}
      }
    });
    await reachCheckpoint(1);
    expect([await readText(), await getNotices()]).toEqual([null, [expect.stringContaining('full or blocked')]]);
    await tab.evaluate('localStorage.clear()');
    await reachCheckpoint(1);
    expect([await readCoins(), await getNotices()]).toEqual([2, []]);
  });

  test('notifies the player when storage is forbidden', async () => {
    await using blockedTab = await openTab();
    await blockedTab.evaluate(() => {
      Object.defineProperty(globalThis, 'localStorage', {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    });
    await startPage(undefined, blockedTab);
    await reachCheckpoint(1, blockedTab);
    expect(await blockedTab.getByRole('alert').textContent()).toContain('full or blocked');
  });
});

describe('two tabs', () => {
  async function saveInOtherTab(coins) {
    const expectedCoins = (await readCoins()) + coins;
    await using otherTab = await openTab();
    await startPage(undefined, otherTab);
    await chooseItem('Continue', otherTab);
    await reachCheckpoint(coins, otherTab);
    await expect.poll(() => readCoins(), { timeout: 20_000 }).toBe(expectedCoins);
  }

  test('continue from the newest save, and never overwrite an unseen one', async () => {
    await startPage(SAVE);
    await saveInOtherTab(100);
    await chooseItem('Continue');
    await reachCheckpoint(1);
    expect(await readCoins()).toBe(601);

    await saveInOtherTab(100);
    await reachCheckpoint(1);
    expect([await readCoins(), await getMenuTitles()]).toEqual([701, [CONFLICT_TITLE]]);
    await saveInOtherTab(100);
    await chooseItem('Replace it');
    await tab.evaluate('run(1)');
    expect([await readCoins(), await getMenuTitles()]).toEqual([801, [CONFLICT_TITLE]]);
  });

  test('ask before a new game replaces a save that was written after its title opened', async () => {
    await startPage(SAVE);
    await saveInOtherTab(100);
    await chooseItem('New game');
    await reachCheckpoint(1);
    expect([await readCoins(), await getMenuTitles()]).toEqual([600, [CONFLICT_TITLE]]);
  });
});

describe('a saved game', () => {
  const branchAt = (tick) =>
    tab.evaluate(`{ const player = new Player(session.game, session.host.recorder.log, { cosmetics: true });
      player.seek(${tick});
      session.host.takeOver(new session.host.recorder.constructor(player)); }`);

  test('keeps saving after a page swap and a branch at the last tick, and asks after a rewind', async () => {
    await startPage();
    await reachCheckpoint(5);
    await tab.evaluate('session.host.setPage(undefined)');
    await branchAt('session.world.tick');
    expect(await tab.evaluate('session.command("earn", 5), run(1), savedGame(session).store()')).toBe(true);
    await branchAt(1);
    expect(await tab.evaluate('run(1), savedGame(session).store()')).toBe(false);
    expect(await readCoins()).toBe(10);
  });

  test('is neither written nor erased by a replay, a bot or a run that does not own it', async () => {
    await writeText(JSON.stringify(SAVE));
    await tab.evaluate(async () => {
      await start({}, { attract: { bot: () => ({ x: 1 }) } });
      const saves = savedGame(session);
      globalThis.results = [];
      session.on('died', () => results.push([saves.erase(), saves.store()]));
      session.restart({ save: saves.load() });
      session.command('earn', 1);
      session.command('emit', 'died');
      run(2);
      const player = new globalThis.Player(session.game, session.host.recorder.log, { cosmetics: true });
      session.host.show({
        world: player.world,
        advance: () => (player.step(), session.host.announce(player.world), 1),
      });
      run(1);
      session.restart();
    });
    await tab.keyboard.press('Space');
    await tab.evaluate('session.command("emit", "died"), run(1)');
    expect([await tab.evaluate('results'), await readCoins()]).toEqual([Array(3).fill([false, false]), 500]);
  });

  test('is erased by an event of the run that owns it', async () => {
    await startPage(SAVE);
    await chooseItem('Continue');
    await tab.evaluate('session.on("died", savedGame(session).erase), session.command("emit", "died"), run(1)');
    expect(await readText()).toBe(null);
  });

  test('is owned per slot, and startNewGame replaces only its own', async () => {
    const otherKey = 'retick:toy:slot:other';
    await writeText(JSON.stringify({ ...SAVE, 'purse.coins': 900 }), otherKey);
    await startPage(SAVE);
    await tab.evaluate('globalThis.other = savedGame(session, "other"), other.load()');
    await chooseItem('New game');
    expect(await tab.evaluate('run(1), other.store()')).toBe(false);
    await chooseItem('Keep it');
    await tab.evaluate('other.startNewGame({ seed: 3 })');
    await reachCheckpoint(1);
    expect(await tab.evaluate('[other.store(), other.isStored, session.world.seed]')).toEqual([true, true, 3]);
    expect([await readCoins(), await readCoins(tab, otherKey)]).toEqual([500, 1]);
  });

  test("keeps its failure notice when another slot's store succeeds", async () => {
    await startPage('{');
    await chooseItem('Play without saving');
    await reachCheckpoint(1);
    expect(await tab.evaluate('savedGame(session, "other").store()')).toBe(true);
    expect(await getNotices()).toEqual([expect.stringContaining('damaged')]);
  });

  test('is not replaced through a New game item whose confirmation was cancelled', async () => {
    await startPage(SAVE);
    await tab.evaluate(() => {
      const select = () => openMenu(session, { title: 'Sure?', items: [{ label: 'No' }] });
      session.host.closeMenus();
      openMenu(session, { title: 'Title', items: [{ label: 'New game', select }] });
    });
    await chooseItem('New game');
    await chooseItem('No');
    await reachCheckpoint(1);
    expect(await readCoins()).toBe(500);
  });

  test('passes a failure to onFailure instead of showing a notice, and stores nothing at tick 0', async () => {
    await writeText('{');
    const reasons = await tab.evaluate(async () => {
      await start();
      const reasons = [];
      const saves = savedGame(session, 'save', { onFailure: (_, reason) => reasons.push(reason) });
      run(1);
      saves.store();
      saves.erase();
      session.restart();
      saves.store();
      return reasons;
    });
    expect([reasons, await getNotices(), await readText()]).toEqual([['damaged'], [], null]);
  });
});
