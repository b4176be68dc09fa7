// Script time for 10,000 moving sprites compared with Pixi alone, and the time to the first frame of `retick play`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { launchChromium } from '../../testing/chromium.ts';
import { BUILT, bundlePage, serveFiles } from '../../testing/pages.ts';
import { MAIN } from '../process.ts';

const round = (value: number): number => Number(value.toFixed(2));

await using browser = await launchChromium();

async function measureSprites(): Promise<void> {
  const site = await serveFiles(await bundlePage(join(import.meta.dirname, 'sprites/page.ts'), BUILT));
  const tab = await browser.newPage();
  await tab.goto(site.url);
  const [retick, pixi] = await tab.evaluate<Record<string, number>[]>('measure()').finally(site.close);
  await tab.close();
  const formatRow = (retickMs: number, pixiMs: number): object => ({
    'Retick ms': round(retickMs),
    'Pixi ms': round(pixiMs),
    ratio: round(retickMs / pixiMs),
  });
  console.table({
    'move (one tick)': formatRow(retick.move, pixi.move),
    'Stage.draw': { 'Retick ms': round(retick.list) },
    'render call': formatRow(retick.render, pixi.render),
    'all drawing': formatRow(retick.list + retick.render, pixi.render),
    'a 60 Hz frame (two ticks)': formatRow(2 * retick.move + retick.list + retick.render, pixi.move + pixi.render),
  });
}

async function measureFirstFrame(): Promise<void> {
  const tab = await browser.newPage();
  const start = performance.now();
  const server = spawn(process.execPath, [MAIN, 'play', 'meadow', '--no-open', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [url] = await once(server.stdout, 'data');
    const listening = performance.now() - start;
    await tab.goto(String(url).trim());
    await tab.waitForFunction('globalThis.retick !== undefined', undefined, { polling: 10 });
    await tab.evaluate('new Promise((resolve) => retick.onFrame(() => resolve()))');
    const drawn = performance.now() - start;
    console.table({ 'play meadow': { 'URL ms': Math.round(listening), 'first frame ms': Math.round(drawn) } });
  } finally {
    server.kill();
  }
}

await measureSprites();
await measureFirstFrame();
