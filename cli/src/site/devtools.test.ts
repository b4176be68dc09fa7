import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../../../testing/chromium.ts';
import { collectPageErrors } from '../../../testing/pages.ts';
import { runCli, createTempDirectory, writeFiles } from '../../test/run.ts';
import { loadServeConfig } from './serve-config.ts';
import { startPlayServer } from './serve.ts';

/** The hero is at full speed from its first tick, so at 120 px/s it goes a pixel a tick. `hook` is on line 5. */
const heroSource = ({
  maxRun = 120,
  hook = '',
} = {}) => `import { Body, component, int, Platformer, prefab, singleton } from 'retick';
export const Score = singleton('score', { best: int() });
const Hero = component('Hero', {
  lateUpdate(self, world) {
    ${hook}
    world.get(Score).best = Math.max(world.get(Score).best, Math.round(self.object.x));
  },
});
const moves = Platformer({ maxRun: ${maxRun}, accel: 1e6, friction: 1e6, airAccel: 1e6, airFriction: 1e6 });
export const hero = prefab('player', Body({ width: 20, height: 20 }), moves, Hero());
`;

const gameSource = (right = 'right') => `import { button, defineGame, prefab, textLevel, Trigger } from 'retick';
import { hero, Score } from './hero.ts';
export default defineGame({
  id: 'tiny',
  actions: { ${right}: button('ArrowRight'), jump: button('Space'), map: button('F2') },
  singletons: [Score],
  outcomes: ['score.best'],
  levels: { first: textLevel('room.txt', { '#': 'solid', P: hero, o: prefab('gem', Trigger({ radius: 9 })) }) },
});
`;

const PAGE = `import { Score } from './hero.ts';
export default (session) => {
  session.on('jumped', () => (globalThis.jumps = (globalThis.jumps ?? 0) + 1));
  session.onFrame((world) => (session.hud.textContent = 'best ' + world.get(Score).best));
};`;

const createLevelText = (row) => `${row.padEnd(200, '.')}\n${'#'.repeat(200)}\n`;
const createLogText = (...lines) => ['retick-replay 1', 'game tiny', ...lines, ''].join('\n');
/** Ten seconds to the right, with a jump on tick 101. */
const RUN = ['100 right', '10 right jump', '1090 right'];
const START_X = 20;
const FILES = {
  'package.json': '{ "retick": "game.ts" }',
  'game.ts': gameSource(),
  'hero.ts': heroSource(),
  'page.ts': PAGE,
  'room.txt': createLevelText('P.o'),
};

let browser, directory, server, tab, errors;

beforeAll(async () => {
  directory = createTempDirectory(FILES);
  [browser, server] = await Promise.all([
    launchChromium(),
    loadServeConfig({ game: directory }).then((serveConfig) => startPlayServer(serveConfig, 0)),
  ]);
});
afterAll(() => Promise.all([browser?.close(), server?.[Symbol.asyncDispose]()]));
afterEach(async () => {
  await tab.close();
  expect(errors).toEqual([]);
});

async function visit(url = server.url) {
  tab = await browser.newPage({
    viewport: { width: 900, height: 420 },
    // Software WebGL costs time for every pixel.
    deviceScaleFactor: 0.5,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  errors = collectPageErrors(tab);
  await tab.goto(url);
  await button('Tools').waitFor();
}

const button = (name) => tab.getByRole('button', { name, exact: true });
const probe = (name) => tab.evaluate((name) => globalThis.retick.world.probe(name), name);
const tick = () => tab.evaluate('retick.world.tick');
const waitUntil = (condition) => tab.waitForFunction(condition);
const waitForText = (text) => tab.getByText(text).first().waitFor();
const press = async (...keys) => {
  for (const key of keys) await tab.keyboard.press(key);
};

async function downloadLog() {
  const [download] = await Promise.all([tab.waitForEvent('download'), tab.evaluate('retick.saveReplay()')]);
  return readFileSync(await download.path(), 'utf8');
}

async function seek(to) {
  await tab.locator(`[aria-label=Tick][max]`).fill(String(to));
  await waitUntil(`retick.world.tick === ${to}`);
}

function drop(name, text) {
  return tab.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [name, text],
  );
}

async function watch(text, targetTick, name = 'run.replay') {
  await drop(name, text);
  await waitForText(name);
  await seek(targetTick);
}

async function runRight(ticks) {
  await tab.keyboard.down('ArrowRight');
  await waitUntil(`retick.world.probe('player.x') > ${(await probe('player.x')) + ticks}`);
  await tab.keyboard.up('ArrowRight');
}

async function edit(files, message) {
  await tab.evaluate(() => document.querySelector('.rt-notice p')?.remove());
  writeFiles(directory, files);
  await tab.locator('.rt-notice').getByText(message).waitFor();
}

async function replayInCli(text) {
  writeFiles(directory, { 'saved.replay': text });
  const { status, stdout, stderr } = await runCli(['replay', 'saved.replay', '--json'], { cwd: directory });
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

describe('time travel', () => {
  test('wrapped buttons take no height from the lanes, and terrain is listed apart', async () => {
    const wall = `W: prefab(Body({ type: 'static', width: 40, height: 40 })), P: hero`;
    const game = gameSource()
      .replace('{ button,', '{ Body, button,')
      .replace('P: hero', wall)
      .replace('map:', 'a: button(), b: button(), map:');
    const own = createTempDirectory({ ...FILES, 'game.ts': game, 'room.txt': createLevelText('P.oW') });
    await using site = await startPlayServer(await loadServeConfig({ game: own }), 0);
    await visit(site.url);
    await tab.setViewportSize({ width: 960, height: 600 });
    await press('F4');
    await tab.addStyleTag({ content: '.rt-status { flex-basis: 100% !important }' });
    // The ruler and the marks, and then five lanes of 11 px text.
    await waitUntil(`document.querySelector('.rt-lanes').offsetHeight >= 38 + 5 * 11`);
    await waitUntil(
      `document.querySelector('.retick').offsetHeight + document.querySelector('.rt-bottom').offsetHeight === 600`,
    );
    expect(await tab.getByLabel('Object').locator('option').allTextContents()).toEqual([
      'World and singletons',
      'player',
      'gem',
      'Solid at 140, 20',
    ]);
    await tab.goto('about:blank');
  });

  test('a play is rewound, branched and made a passing test, by keyboard alone', async () => {
    await visit();
    await runRight(150);
    // These are the game's keys, or unbound, until it is paused. It binds F2, so the tools take F4.
    await press('F2', 'f', 'Home');
    expect(await tab.locator('.rt-dock').count()).toBe(0);
    await press('F4');
    await waitForText('This run');
    const end = await tick();
    await press('Shift+ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowRight');
    expect(await tick()).toBe(end - 121);
    const x = await probe('player.x');

    await press('f', 'i');
    const getFocusedLabel = () => tab.evaluate('document.activeElement.ariaLabel');
    for (let count = 0; count < 20 && (await getFocusedLabel()) !== 'Expect player.x'; count++) await press('Tab');
    await press('Enter');
    await waitForText(`Expecting player.x = ${x} at tick ${end - 121}.`);
    await press('F4');
    // Closing the tools takes over at the displayed tick.
    await waitUntil('!retick.host.source');
    await press('Space');
    await waitUntil('globalThis.jumps === 1');
    await press('F4');
    await press('Shift+S');
    await tab.getByLabel('Log name').waitFor();
    await press('b', 'u', 'g', 'Enter');
    await waitForText(`bug.replay: wrote frame tick-${end - 121}.`);
    const text = readFileSync(join(directory, 'replays/bug.replay'), 'utf8');
    expect(text).toMatch(new RegExp(`frame tick-${end - 121}\\nexpect player.x = ${x}\\n[^]*^\\d+ jump$`, 'm'));
    expect(text).toContain(`expect score.best = ${Math.round(x)}\n`);

    expect(await runCli(['test', 'replays'], { cwd: directory })).toMatchObject({ status: 0 });

    // The discarded branch is archived.
    await tab.getByLabel('Earlier recordings').selectOption('0');
    await waitUntil(`retick.world.tick === ${end}`);
  });

  test('a dropped log is scrubbed without events, played at any speed, and inspected by a click', async () => {
    await visit();
    await drop('<img src=x>.replay', createLogText('5 rihgt'));
    await waitForText('<img src=x>.replay:3: The game has no action "rihgt". Did you mean "right"?');
    await drop('far.replay', createLogText('level ./far.txt', '5 -'));
    await waitForText(/far\.replay:3: .* retick play --replay far\.replay/);

    await watch(createLogText(...RUN.toSpliced(2, 0, 'frame air', 'expect player.x = 0')), 0);
    await tab.evaluate('globalThis.jumps = 0');
    await press('End', 'Home', 'PageDown');
    expect([await tick(), await probe('player.x'), await tab.evaluate('jumps')]).toEqual([110, START_X + 110, 0]);
    await press('m');
    await button('expect player.x = 0 at tick 110, but it is 130').waitFor();

    await seek(0);
    await press(']', ']', ']', ']', ']', 'Space');
    await waitUntil('retick.world.tick === 1200');
    expect([await tab.getByLabel('Speed', { exact: true }).inputValue(), await tab.evaluate('jumps')]).toEqual([
      '16',
      1,
    ]);

    await press('Home');
    // The clock is set as each frame is drawn, and a click is mapped through the last frame.
    await waitForText(/^0 \/ 1200$/);
    const onGem = await tab.evaluate(() => {
      const [from, to] = [0, 100].map((coordinate) =>
        globalThis.retick.host.toWorld({ clientX: coordinate, clientY: coordinate }),
      );
      const { x, y } = globalThis.retick.world.find('gem');
      return [(100 * (x - from.x)) / (to.x - from.x), (100 * (y - from.y)) / (to.y - from.y)];
    });
    await tab.mouse.click(...onGem);
    await button('Expect gem.radius').click();
    expect(await downloadLog()).toMatch(/^expect gem\.radius = 9\n100 right$/m);
  });

  test('--replay opens a log on its own level file, and follows edits to that file', async () => {
    const logs = createTempDirectory({
      'a.replay': createLogText('level ./own room.txt', ...RUN),
      'own room.txt': createLevelText('..P'),
    });
    await using own = await startPlayServer(
      await loadServeConfig({ game: directory, replay: join(logs, 'a.replay') }),
      0,
    );
    await visit(own.url);
    await waitForText('a.replay');
    await seek(300);
    expect(await probe('player.x')).toBe(START_X + 80 + 300);
    writeFiles(logs, { 'own room.txt': createLevelText('...P') });
    await waitForText('Reloaded, and replayed to tick 300.');
    expect(await probe('player.x')).toBe(START_X + 120 + 300);
    await tab.goto('about:blank');
  });
});

describe('the tuning panel', () => {
  test('puts a change in the log, which the command line replays to the same hashes', async () => {
    await visit();
    const isLoaded = () => tab.evaluate('performance.getEntries().some(({ name }) => name.includes("tweakpane"))');
    await tab.evaluate('performance.clearResourceTimings()');
    await button('Tools').click();
    expect(await isLoaded()).toBe(false);
    await tab.getByRole('tab', { name: 'Tuning' }).click();
    for (const [name, value] of [
      ['jumpSpeed', '600'],
      ['gravity', '9000'],
    ]) {
      await tab.getByLabel(`player.${name}`, { exact: true }).fill(value);
      await press('Enter');
    }
    expect(await isLoaded()).toBe(true);
    // v² / 2g, with a gravity that is past the end of its slider.
    await waitForText('20.0 px');
    await button('Copy as code').click();
    await waitForText('Copied');
    expect(await tab.evaluate('navigator.clipboard.readText()')).toContain(
      '  airFriction: 1000000,\n  gravity: 9000,\n  jumpSpeed: 600,\n})',
    );

    await press('Space');
    await waitUntil('globalThis.jumps === 1');
    const live = await tab.evaluate('retick.pause(), { ticks: retick.world.tick, hash: retick.world.hash() }');
    const text = await downloadLog();
    expect(text).toMatch(/^set player\.gravity 9000$[^]+ jump$/m);
    expect(await replayInCli(text)).toMatchObject(live);

    await button('Reset').click();
    // v² / 2g with the defaults, 640 and 1800.
    await waitForText('113.8 px');
    await waitForText(/^Recording$/);
    expect(await downloadLog()).not.toContain('set ');
  });
});

describe('hot reload', () => {
  test('replays to the same tick under each edit, and loses nothing to an error or a reload of the page', async () => {
    await visit();
    await watch(createLogText(...RUN), 600);
    // Saving adds the hash and the outcome, which the edits will make untrue.
    await watch(await downloadLog(), 500, 'checked.replay');

    await edit({ 'hero.ts': heroSource({ maxRun: 240 }) }, 'Reloaded, and replayed to tick 500.');
    expect([await tick(), await probe('player.x')]).toEqual([500, START_X + 1000]);
    await Promise.all([
      waitForText('Differs from the recorded play by tick 1200'),
      waitForText('best 1020'),
      waitForText('Clear ghost'),
    ]);
    await edit({ 'room.txt': createLevelText('.P') }, 'Reloaded');
    expect(await probe('player.x')).toBe(START_X + 40 + 1000);

    await edit({ 'room.txt': createLevelText('.P?') }, /room\.txt:1: column 3/);
    await edit({ 'room.txt': createLevelText('P'), 'hero.ts': heroSource({ hook: 'if (;' }) }, /hero\.ts:5: /);
    await edit({ 'hero.ts': heroSource({ hook: 'if (world.tick === 200) throw new Error("<b>ouch");' }) }, '<b>ouch');
    await Promise.all([waitForText('The game throws at tick 200'), waitForText(/hero\.ts:5:\d+/)]);
    expect(await tick()).toBe(199);
    await edit({ 'game.ts': gameSource('east') }, 'The game has no action "right"');
    await edit({ 'game.ts': gameSource(), 'hero.ts': heroSource({ maxRun: 360 }) }, 'replayed to tick 500');

    // Not even a page that cannot start loses it.
    await edit({ 'game.ts': `throw new Error('too soon');${gameSource()}` }, 'too soon');
    await tab.reload();
    await tab.locator('.retick-error').waitFor();
    writeFiles(directory, { 'game.ts': gameSource() });
    await waitForText('500 / 1200');
    expect(errors.splice(0)).toEqual(['too soon']);
    expect(await probe('player.x')).toBe(START_X + 1500);
    const text = await downloadLog();
    await waitForText(`score.best = ${START_X + 1200} is rewritten to ${START_X + 3600}`);
    expect(await replayInCli(text)).toMatchObject({ ticks: 1200 });
  });

  test('leaves a live run playing and the tools closed, and a reload of the page archives that run', async () => {
    writeFiles(directory, FILES);
    await visit();
    await runRight(60);
    await waitUntil('retick.world.probe("player.vx") === 0');
    const distance = ((await probe('player.x')) - START_X) / (await probe('player.maxRun'));
    await edit({ 'hero.ts': heroSource({ maxRun: 480 }) }, 'Reloaded');
    expect(await probe('player.x')).toBeCloseTo(START_X + 480 * distance);
    await runRight(10);
    expect(await tab.locator('.rt-dock').count()).toBe(0);
    const x = await tab.waitForFunction('retick.world.probe("player.vx") === 0').then(() => probe('player.x'));
    await replayInCli(await downloadLog());

    await tab.reload();
    await button('Tools').click();
    expect(await probe('player.x')).toBe(START_X);
    await tab.getByLabel('Earlier recordings').selectOption('0');
    await waitUntil(`retick.world.probe('player.x') === ${x}`);
  });
});

describe('messages and focus', () => {
  test("errors name the author's line, and last until their cause is fixed", async () => {
    writeFiles(directory, FILES);
    await visit();
    await watch(createLogText(...RUN), 10);
    await edit({ 'hero.ts': heroSource().replace('maxRun:', 'maxRn:') }, /hero\.ts:(9|10):\d+/);
    await edit(
      { 'hero.ts': `\n${heroSource().replace('singleton }', 'singleton, Bdy }')}void [Bdy].length;` },
      /hero\.ts:2:\d+: .*"Bdy"/,
    );
    await press('f');
    await waitForText('Marked the frame');
    expect(await tab.getByText('Not reloaded').count()).toBe(1);
    await edit(
      { 'hero.ts': heroSource({ hook: 'if (world.input.held("map")) throw new Error("no map");' }) },
      /^Reloaded/,
    );
    expect(await tab.getByText('Not reloaded').count()).toBe(0);

    await press('Escape');
    await waitUntil('retick.world.tick > 20');
    await press('F2');
    await tab.locator('.retick-error').waitFor();
    expect(errors.splice(0)).toEqual([expect.stringContaining('no map')]);
    await edit({ 'hero.ts': heroSource() }, 'Reloaded');
    expect(await tab.getByText('no map').count()).toBe(0);
  });

  test('each control keeps its own keys, and the timeline gets the rest', async () => {
    await visit();
    await watch(createLogText('1 jump'), 1, 'first.replay');
    await watch(createLogText(...RUN), 10);
    for (const [label, value] of [
      ['Speed', '2'],
      ['Object', 'world'],
    ]) {
      const list = tab.getByLabel(label, { exact: true });
      const startTick = await tick();
      await list.focus();
      await list.selectOption(value);
      expect(await tab.evaluate('document.activeElement.ariaLabel')).toBe('Tick');
      await list.press('ArrowRight');
      expect([await list.inputValue(), await tick()]).toEqual([value, startTick + 1]);
    }
    await tab.getByRole('tab', { name: 'Marks' }).focus();
    await press('Enter', 'Enter');
    await tab.getByLabel('Frame name').pressSequentially('ab');
    await press('Escape');
    expect(await tab.getByLabel('Frame name').inputValue()).toBe('');
    await tab.getByLabel('Earlier recordings').press('ArrowDown');
    await waitUntil(`document.querySelector('select:open')`);
    expect([await tick(), await tab.locator('.rt-status').textContent()]).toEqual([12, 'run.replay']);
  });
});

test('a log that an edit breaks is repaired, and saved over its file only on request', async () => {
  const text = createLogText('# Far enough.', '600 right', 'expect score.best >= 620', 'frame end');
  writeFiles(directory, { ...FILES, 'replays/far.replay': text });
  await visit();
  await watch(text, 600, 'far.replay');
  await edit(
    { 'room.txt': `${createLevelText('....#').split('\n')[0]}\n`.repeat(5) + createLevelText('P...#') },
    'Reloaded',
  );
  await button('Repair').click();
  await waitForText('Not repaired: the route is blocked');
  await edit({ 'room.txt': FILES['room.txt'], 'hero.ts': heroSource({ maxRun: 116 }) }, 'Reloaded');
  await waitForText('score.best >= 620 fails at tick 600: it is 600');
  await press('r');
  await waitForText('Repaired, with 1 edit');
  await press('End');
  expect(await probe('score.best')).toBeGreaterThanOrEqual(620);

  await button('Save replay').click();
  const replaceButton = button('Replace far.replay');
  await replaceButton.waitFor();
  const readSavedLog = () => readFileSync(join(directory, 'replays/far.replay'), 'utf8');
  expect([await tab.getByLabel('Log name').inputValue(), readSavedLog()]).toEqual(['far-2', text]);
  await replaceButton.click();
  await waitForText('far.replay: wrote frame end.');
  expect(readSavedLog()).toMatch(/^# Far enough\.\n62\d right\nexpect score.best >= 620$/m);
});

test('the timeline fits a narrow window, with every button showing', async () => {
  await visit();
  await button('Tools').click();
  for (const width of [640, 1000]) {
    await tab.setViewportSize({ width, height: 420 });
    const outside = await tab.evaluate(() => {
      const parts = [...document.querySelectorAll('.rt-transport > *, .rt-timeline *')];
      for (const part of parts) part.hidden = false;
      const boxes = parts.map((part) => part.getBoundingClientRect());
      return boxes.filter(({ right, bottom }) => right > innerWidth || bottom > innerHeight).length;
    });
    expect(outside, `at ${width} px`).toBe(0);
  }
});
