import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { bundlePage, serveFiles, type StaticSite } from '../pages.ts';

const FIXTURES = join(import.meta.dirname, '../../fixtures');
const ENTRIES = {
  'retick/levels': 'core/src/readers/index.ts',
  'retick/pixi': 'render-pixi/src/index.ts',
  retick: 'core/src/index.ts',
};

/** Serves `page.ts` with the samples' levels and art. */
export async function serveSamples(): Promise<StaticSite> {
  const files = await bundlePage(join(import.meta.dirname, 'page.ts'), ENTRIES);
  for (const path of globSync(['*/*.tmx', '*/{art,blueprints,levels}/*.{json,png,txt}'], { cwd: FIXTURES }))
    files.set(path.replaceAll('\\', '/'), readFileSync(join(FIXTURES, path)));
  return serveFiles(files);
}

/** Opens `url` on a touch screen, after running `initScript`, and waits for the sample's first frame. */
export async function openSample(
  browser: Browser,
  url: string,
  { initScript = () => {}, ...options }: BrowserContextOptions & { initScript?: () => void } = {},
): Promise<Page> {
  const tab = await browser.newPage({ viewport: { width: 360, height: 640 }, hasTouch: true, ...options });
  await tab.addInitScript(initScript);
  await tab.goto(url);
  await tab.waitForFunction(() => 'session' in globalThis || document.querySelector('.retick-error'), undefined, {
    polling: 20,
  });
  const [errorText] = await tab.locator('.retick-error').allTextContents();
  if (errorText) throw new Error(`openSample: ${url} failed to start. ${errorText}`);
  return tab;
}
