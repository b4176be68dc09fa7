// Checking a passing 960x540 golden of meadow, compared with Pixi in Chromium and a Playwright screenshot, in wall time.
// Neither side's time includes starting, baking or simulating.
import assert from 'node:assert/strict';
import { globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { parseLog, Player, Stage, TICKS_PER_SECOND } from '../../dist/core/index.js';
import { compareWithPng, Compositor, createFrame, encodePng } from '../../dist/render-node-canvas/index.js';
import { launchChromium } from '../../testing/chromium.ts';
import { bundlePage, serveFiles } from '../../testing/pages.ts';
import { meadow, recordPlay } from '../frames/meadow.ts';

const [WIDTH, HEIGHT] = [960, 540];
const TICKS = Array.from({ length: 20 }, (_, index) => 3 * index * TICKS_PER_SECOND);
const ROUNDS = 3;
const MEADOW = join(import.meta.dirname, '../../fixtures/meadow');

using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-bench-'));
const getFramePath = (prefix: string, tick: number): string => join(directory.path, `${prefix}${tick}.png`);
const log = recordPlay(TICKS.at(-1)!);

const player = new Player(meadow, parseLog(log), { cosmetics: true });
const stage = new Stage(meadow.view, WIDTH, HEIGHT);
const compositor = await Compositor.create();
const frame = createFrame(WIDTH, HEIGHT);
const renderFrame = (): typeof frame => compositor.render(stage.draw(player.world), frame);

const files = await bundlePage(join(import.meta.dirname, 'screenshot/page.ts'));
for (const path of globSync('levels/*', { cwd: MEADOW }))
  files.set(path.replaceAll('\\', '/'), readFileSync(join(MEADOW, path)));
const site = await serveFiles(files);
await using browser = await launchChromium();
const tab = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
await tab.goto(site.url);
await tab.evaluate(`start(${JSON.stringify(log)})`).finally(site.close);

async function takeScreenshot(): Promise<Buffer> {
  await tab.evaluate('draw()');
  return tab.screenshot();
}

interface Checker {
  seek(tick: number): unknown;
  check(tick: number): Promise<void>;
}

const retickChecker: Checker = {
  seek: (tick) => player.seek(tick),
  async check(tick) {
    const file = getFramePath('ours', tick);
    assert.equal(await compareWithPng(readFileSync(file), file, renderFrame()), undefined);
  },
};
/** The cheapest possible check: byte equality. */
const byBytes: Checker = {
  seek: (tick) => tab.evaluate(`seek(${tick})`),
  check: async (tick) => assert.ok(readFileSync(getFramePath('peer', tick)).equals(await takeScreenshot())),
};
const byPixels: Checker = {
  seek: byBytes.seek,
  async check(tick) {
    const [golden, actual] = [readFileSync(getFramePath('peer', tick)), await takeScreenshot()].map((png) =>
      PNG.sync.read(png),
    );
    assert.equal(pixelmatch(golden.data, actual.data, undefined, WIDTH, HEIGHT, { threshold: 0 }), 0);
  },
};

for (const tick of TICKS) {
  await Promise.all([retickChecker.seek(tick), byBytes.seek(tick)]);
  const png = await takeScreenshot();
  writeFileSync(getFramePath('peer', tick), png);
  writeFileSync(getFramePath('ours', tick), encodePng(renderFrame()));
  const differing = pixelmatch(PNG.sync.read(png).data, frame.data, undefined, WIDTH, HEIGHT);
  assert.ok(differing < (WIDTH * HEIGHT) / 1000, `The two draw different frames at tick ${tick}.`);
}

// Interleaved, so that machine load affects all checkers.
const times = new Map([retickChecker, byBytes, byPixels].map((checker) => [checker, [] as number[]]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [checker, samples] of times) {
    for (const tick of TICKS) {
      await checker.seek(tick);
      const start = performance.now();
      await checker.check(tick);
      samples.push(performance.now() - start);
    }
  }
}

const [retickMs, bytesMs, pixelsMs] = times
  .values()
  .map((samples) => samples.sort((a, b) => a - b)[samples.length >> 1]);
const formatRow = (peerMs: number, target: string): object => ({
  ours: Number(retickMs.toFixed(2)),
  peer: Number(peerMs.toFixed(1)),
  'peer / ours': Number((peerMs / retickMs).toFixed(1)),
  target,
});
console.table({
  'check a golden, wall ms: a screenshot, compared as bytes': formatRow(bytesMs, '30'),
  'check a golden, wall ms: a screenshot, by pngjs and pixelmatch': formatRow(pixelsMs, ''),
});
