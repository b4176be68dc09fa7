import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parseLog, Player } from '#core';
import { launchChromium } from '../../../testing/chromium.ts';
import { collectPageErrors, saveReplay, serveFiles } from '../../../testing/pages.ts';
import { runCli, createTempDirectory } from '../../test/run.ts';
import { runBuildCommand } from '../commands/build.ts';
import { findGame, loadProject } from '../project/index.ts';
import { bundleSite } from './bundle-site.ts';
import { GENERATOR } from './document.ts';
import { writeSite } from './write-site.ts';

const readFixture = (path) => readFileSync(join(import.meta.dirname, '../../../fixtures', path));
const GAME = `import { button, component, defineGame, image, prefab, Sprite, textLevel } from 'retick';
const Jumper = component('Jumper', {
  fields: {},
  update: (self, world) => void (world.input.pressed('jump') && world.emit('jumped')),
});
const legend = { P: prefab('player', Jumper(), Sprite(image('../art/héros #1.png'))) };
export default defineGame({
  id: 'tiny',
  actions: { jump: button('Space') },
  levels: { first: textLevel(['P'], legend), second: textLevel('levels/second 100%.txt', legend) },
});`;
const PAGE = `import { addSound } from 'retick/pixi';
import './page.css';
export const allowedQueryParameters = ['level', 'seed'];
export default function page(session) {
  addSound(session, { events: { jumped: new URL('./jump.wav', import.meta.url) }, music: new URL('./tune.wav', import.meta.url) });
}`;
const createProject = (changes = {}) =>
  createTempDirectory({
    'package.json': '{ "retick": "src/game.ts" }',
    'art/héros #1.png': readFixture('salvage/blueprints/grove.png'),
    'src/game.ts': GAME,
    'src/page.ts': PAGE,
    'src/page.css': '.retick { color: rgb(1, 2, 3) !important }',
    'src/jump.wav': readFixture('meadow/sounds/jump.wav'),
    'src/tune.wav': readFixture('meadow/sounds/finish.wav'),
    'src/levels/second 100%.txt': '..P',
    ...changes,
  });

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

test('a built site plays, sounds and saves a replay, from a sub-path and with no eval or inline code', async () => {
  const cwd = createProject();
  expect(await runCli(['build'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  const paths = globSync('**/*.*', { cwd: join(cwd, 'dist') });
  const files = new Map(paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(cwd, 'dist', path))]));
  expect(Buffer.concat([...files.values()]).toString()).not.toMatch(
    new RegExp(`tweakpane|retick\\.guard|${RegExp.escape(cwd)}`, 'i'),
  );
  const site = await serveFiles(files);
  onTestFinished(site.close);

  const tab = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const errors = collectPageErrors(tab);
  await tab.addInitScript(() => {
    globalThis.played = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      // Howler unlocks audio with a buffer of one sample.
      if (this.buffer.length > 1) played.push(this.loop ? 'music' : 'effect');
      start.apply(this, args);
    };
  });
  await tab.goto(`${site.url}?level=second&seed=3`);
  await tab.waitForSelector('[aria-pressed]');
  const afterJump = async () => (await tab.keyboard.press('Space'), tab.evaluate('[...new Set(played)].sort()'));
  await expect.poll(afterJump, { timeout: 20_000 }).toEqual(['effect', 'music']);
  expect(await tab.evaluate(() => getComputedStyle(document.querySelector('.retick')).color)).toBe('rgb(1, 2, 3)');

  await tab.getByRole('button', { name: 'Sound' }).click();
  const before = parseLog(await saveReplay(tab), 'log').ticks;
  await tab.evaluate('played.length = 0');
  await tab.keyboard.press('Space');
  const log = parseLog(await saveReplay(tab), 'log');
  expect(log.entries.some(({ held, tick }) => held === 'jump' && tick >= before)).toBe(true);
  expect(await tab.evaluate('played')).toEqual([]);
  expect(log).toMatchObject({ level: 'second', seed: 3 });
  expect(new Player((await loadProject(findGame({ game: cwd }))).game, log).run()).toEqual([]);

  await tab.reload();
  expect(await tab.getAttribute('[aria-pressed]', 'aria-pressed')).toBe('false');
  expect(errors).toEqual([]);

  await tab.goto(pathToFileURL(join(cwd, 'dist/index.html')).href);
  expect(await tab.textContent('#game')).toContain('needs a web server');
});

test('a built site ignores ?level and ?seed unless its page allows them', async () => {
  const page = PAGE.replace(/export const allowed.*/, '');
  const site = await serveFiles(
    await bundleSite(await loadProject(findGame({ game: createProject({ 'src/page.ts': page }) }))),
  );
  onTestFinished(site.close);
  await using tab = await browser.newPage({ viewport: { width: 400, height: 300 } });
  await tab.goto(`${site.url}?level=second&seed=3`);
  const { level, seed = 0 } = parseLog(await saveReplay(tab), 'log');
  expect([level, seed]).toEqual([undefined, 0]);
});

test("with the seed 'random', each run of a built site logs a seed of its own", async () => {
  const cwd = createProject({ 'src/page.ts': `${PAGE}\nexport const seed = 'random';` });
  const site = await serveFiles(await bundleSite(await loadProject(findGame({ game: cwd }))));
  onTestFinished(site.close);
  await using tab = await browser.newPage({ viewport: { width: 400, height: 300 } });
  const readSeed = async (query) => (await tab.goto(site.url + query), parseLog(await saveReplay(tab), 'log').seed);
  expect(await readSeed('')).not.toBe(await readSeed(''));
  expect(await readSeed('?seed=3')).toBe(3);
});

test.each([
  ['**', { 'src/game.ts': `${GAME}\nexport const cube = (x) => x ** 3;` }, /game\.ts:12: The result of \*\*/],
  ['a missing sound', { 'src/page.ts': PAGE.replace('jump.wav', 'jmup.wav') }, /no file for new URL\(.*jmup\.wav/],
  ['a missing image', { 'src/game.ts': GAME.replace('#1', '#2') }, /#2\.png: cannot be read/],
  ['a broken page', { 'src/page.ts': '\nexport default (;' }, /page\.ts:2: /],
])('%s is rejected, and nothing is written', async (_, changes, message) => {
  const directory = createProject(changes);
  const out = join(directory, 'site');
  await expect(runBuildCommand(directory, { out })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
  expect(existsSync(out)).toBe(false);
});

test('a build removes what an earlier one wrote, and nothing else', () => {
  const out = createTempDirectory({
    CNAME: '',
    'assets/mine.js': '',
    'assets/retick-files.txt': '../CNAME\nassets/../CNAME\nCNAME',
  });
  for (const name of ['old', 'new'])
    writeSite(
      out,
      new Map([
        [`assets/${name}.js`, ''],
        ['index.html', GENERATOR],
      ]),
    );
  const listFiles = () =>
    globSync(['*', 'assets/*'], { cwd: out })
      .map((path) => path.replace('\\', '/'))
      .sort();
  const expected = ['CNAME', 'assets', 'assets/mine.js', 'assets/new.js', 'assets/retick-files.txt', 'index.html'];
  expect(listFiles()).toEqual(expected);

  writeFileSync(join(out, 'index.html'), 'Mine');
  expect(() =>
    writeSite(
      out,
      new Map([
        ['assets/other.js', ''],
        ['index.html', GENERATOR],
      ]),
    ),
  ).toThrow('was not written by Retick');
  expect([listFiles(), readFileSync(join(out, 'index.html'), 'utf8')]).toEqual([expected, 'Mine']);
});
