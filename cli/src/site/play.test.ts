import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { IS_POSIX, CAN_LINK_FILES } from '../../../testing/platform.ts';
import { parseLog, Player } from '#core';
import { compareFrames, readPng } from '#node';
import { launchChromium } from '../../../testing/chromium.ts';
import { collectPageErrors, saveReplay } from '../../../testing/pages.ts';
import { MAIN, runCli, createTempDirectory } from '../../test/run.ts';
import { runPlayCommand } from '../commands/play.ts';
import { createFrameRenderer } from '../media/draw-frame.ts';
import { findGame, loadProject } from '../project/index.ts';
import { loadServeConfig } from './serve-config.ts';
import { startPlayServer } from './serve.ts';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

const waitForTick = (tab, tick) => tab.waitForFunction((tick) => globalThis.retick?.world.tick > tick, tick);

describe('retick play, with no game', () => {
  let child, url, tab, errors;

  beforeAll(async () => {
    child = spawn(process.execPath, [MAIN, 'play', '--no-open', '--port', '0'], { cwd: createTempDirectory() });
    url = String((await once(child.stdout, 'data'))[0]).trim();
    tab = await browser.newPage({ viewport: { width: 560, height: 420 }, hasTouch: true });
    errors = collectPageErrors(tab);
    await tab.goto(`${url}?seed=7`);
    await waitForTick(tab, 0);
  });

  afterAll(async () => {
    await tab?.close();
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual(IS_POSIX ? [0, null] : [null, 'SIGINT']);
  });

  test('plays meadow at once, by keys and by touch, and the command line replays the log to the same hashes', async () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    const hrefs = await tab.evaluate(() => [...document.links].map((link) => link.search));
    expect(hrefs).toEqual(['meadow', 'salvage', 'cavern', 'ledges'].map((id) => `?game=${id}`));
    expect(await tab.evaluate('document.querySelector("canvas").getContext("webgl2") !== null')).toBe(true);

    await tab.keyboard.down('ArrowRight');
    await tab.keyboard.press('Space');
    await waitForTick(tab, (await tab.evaluate('retick.world.tick')) + 120);
    await tab.keyboard.up('ArrowRight');
    await tab.touchscreen.tap(280, 200);
    const touchPoints = await tab.evaluate(() =>
      ['left', 'jump'].map((name, id) => {
        const { x, y } = document.querySelector(`[data-control=${name}]`).getBoundingClientRect();
        return { x: x + 20, y: y + 20, id };
      }),
    );
    const devtools = await tab.context().newCDPSession(tab);
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await tab.waitForFunction('retick.world.input.held("left") && retick.world.input.held("jump")');
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

    const live = await tab.evaluate('retick.pause(), { ticks: retick.world.tick, hash: retick.world.hash() }');
    const log = await saveReplay(tab);
    for (const line of [/^seed 7$/m, /^\d+ right jump$/m, /^\d+ left jump$/m, /^check [^]+^check /m])
      expect(log).toMatch(line);
    const { status, stdout } = await runCli(['replay', 'play.replay', '--json'], {
      cwd: createTempDirectory({ 'play.replay': log }),
    });
    expect([status, JSON.parse(stdout)]).toMatchObject([0, live]);
    expect(errors).toEqual([]);
  });

  // docs/browser.md states this bound.
  test('draws meadow as Node does, to within 3 in any channel', async () => {
    const [log, dataUrl] = await tab.evaluate(async () => {
      const { host } = globalThis.retick;
      globalThis.retick.pause();
      globalThis.retick.restart();
      for (let tick = 0; tick < 200; tick++) host.recorder.step({ right: true, jump: tick > 170 });
      host.show({ world: host.recorder.world, advance: () => 1 });
      await new Promise((resolve) => globalThis.retick.onFrame(resolve));
      return [String(host.recorder), document.querySelector('canvas').toDataURL()];
    });
    const inPixi = await readPng(Uint8Array.fromBase64(dataUrl.split(',')[1]), 'canvas');
    const project = await loadProject(findGame({ game: 'meadow' }));
    await project.loadArt();
    const player = new Player(project.game, parseLog(log, 'log'), { cosmetics: true });
    expect(player.run()).toEqual([]);
    const inNode = (await createFrameRenderer(player.world, inPixi))();
    expect(compareFrames(inNode, inPixi, { channel: 3 })?.message).toBeUndefined();
  });

  test('reports that a port is in use', async () => {
    const port = Number(new URL(url).port);
    await expect(runPlayCommand('ledges', { port, open: false })).rejects.toThrow(
      `port ${port}: another program is using it`,
    );
  });
});

describe("retick play, with an author's project", () => {
  const GAME = `import { button, component, defineGame, prefab, textLevel } from 'retick';
import speed from 'old-package';
import room from '../levels/room.txt';

enum Key { Luck = 'luck' }

const Dice = component('Dice', {
  fields: {},
  update(self, world) {
    if (world.input.held(Key.Luck)) self.object.x += speed * Math.random();
  },
});

export default defineGame({
  id: 'dice',
  title: '</title>Dice',
  actions: { luck: button('Space') },
  levels: { room: textLevel(room, { P: prefab('player', Dice()) }) },
});`;
  const PAGE = `import badge from './badge.svg';
export default async (session) => session.hud.append(String(Math.random() < 1), await (await fetch(badge)).text());`;
  let directory, server;

  beforeAll(async () => {
    directory = createTempDirectory({
      'secret.txt': 'hush',
      'secret.ts': 'export default "hush";',
      'my jeu (é)/package.json': '{ "retick": "src/game.ts" }',
      'my jeu (é)/.env': 'hush',
      'my jeu (é)/node_modules/old-package/index.js': 'module.exports = 2;',
      'my jeu (é)/node_modules/old-package/package.json': '{}',
      'my jeu (é)/src/game.ts': GAME,
      'my jeu (é)/src/page.ts': PAGE,
      'my jeu (é)/src/badge.svg': '<svg/>',
      'my jeu (é)/levels/room.txt': '.P.',
    });
    for (const name of CAN_LINK_FILES ? ['txt', 'ts'] : [])
      symlinkSync(join(directory, `secret.${name}`), join(directory, `my jeu (é)/src/link.${name}`));
    server = await startPlayServer(await loadServeConfig({ game: join(directory, 'my jeu (é)') }), 0);
  });

  afterAll(() => server[Symbol.asyncDispose]());

  test("guards game code and not the page's, names the author's line, and loads the page once", async () => {
    const tab = await browser.newPage({ viewport: { width: 400, height: 300 } });
    let loads = 0;
    tab.on('load', () => loads++);
    await tab.goto(server.url);
    await waitForTick(tab, 0);
    expect([await tab.title(), await tab.textContent('.retick')]).toEqual([
      '</title>Dice',
      expect.stringContaining('true<svg/>'),
    ]);
    await tab.keyboard.press('Space');
    const shown = () => tab.textContent('.retick-error');
    await expect.poll(shown, { timeout: 10_000 }).toMatch(/Math\.random is called by game code at .*src\/game\.ts:10:/);
    await tab.getByRole('button', { name: 'Save replay' }).click();
    await tab.getByText('It fails, so no goldens were drawn.').waitFor();
    expect(readFileSync(join(directory, 'my jeu (é)/replays/dice.replay'), 'utf8')).toMatch(/\n1 luck\n$/);
    expect(loads).toBe(1);
    await tab.close();
  });

  test('listens on the loopback address only', () => {
    expect(server.vite.httpServer.address()).toMatchObject({ address: '127.0.0.1' });
  });

  test.runIf(CAN_LINK_FILES)(
    'serves nothing outside the project, and nothing to a request with another Host header',
    async () => {
      const request = async (path, headers?) => {
        const [response] = await once(get(server.url, { path: encodeURI(path), headers }), 'response');
        return `${response.statusCode} ${Buffer.concat(await response.toArray())}`;
      };
      const file = '/@retick/file/dice?path=';
      expect(await request(`${file}../levels/room.txt`)).toBe('200 .P.');
      expect(await request(`${file}../levels/room.txt`, { host: 'other.test' })).toMatch(/^403/);
      const inProject = [
        '/../secret.txt',
        '/.env',
        '/src/link.txt',
        '/src/link.txt?raw',
        '/src/link.ts',
        '/src/link?import',
      ];
      const absolute = ['secret.txt', 'secret.txt?import&raw', 'secret.ts'].flatMap((name) =>
        ['/@fs', '/@id/', '', file].map((prefix) => prefix + join(directory, name)),
      );
      for (const path of [
        ...inProject,
        ...absolute,
        ...['../../secret.txt', 'link.txt', '../.env'].map((name) => file + name),
      ]) {
        const response = await request(path);
        expect(response, path).toMatch(/^4\d\d /);
        expect(response, path).not.toContain('hush');
      }
    },
  );
});
