import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { build } from 'rolldown';

export const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export interface StaticSite {
  readonly url: string;
  close(): void;
}

/** Serves files, by path, below a sub-path and under a policy that allows no eval and nothing inline. */
export async function serveFiles(files: ReadonlyMap<string, string | Uint8Array>): Promise<StaticSite> {
  const base = '/some/sub-path/';
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url!, 'http://127.0.0.1');
    const path = pathname.startsWith(base) ? pathname.slice(base.length) || 'index.html' : '';
    response.writeHead(files.has(path) ? 200 : pathname === '/favicon.ico' ? 204 : 404, {
      'content-type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      'content-security-policy': "default-src 'self'",
    });
    response.end(files.get(path));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`;
  return { url, close: () => void server.close().closeAllConnections() };
}

const SOURCE = { 'retick/pixi': 'render-pixi/src/index.ts', retick: 'core/src/index.ts' };
export const BUILT = { 'retick/pixi': 'dist/render-pixi/index.js', retick: 'dist/core/index.js' };

/** A script that imports `retick` and `retick/pixi`, bundled, with a page that runs it. */
export async function bundlePage(input: string, entries = SOURCE): Promise<Map<string, string | Uint8Array>> {
  const alias = Object.fromEntries(
    Object.entries(entries).map(([name, path]) => [name, join(import.meta.dirname, '..', path)]),
  );
  const { output } = await build({ input, platform: 'browser', resolve: { alias }, write: false, logLevel: 'silent' });
  const html = '<!doctype html><meta name="viewport" content="width=device-width">';
  return new Map([
    ...output.map((file) => [file.fileName, file.type === 'chunk' ? file.code : file.source] as const),
    ['index.html', `${html}<script type="module" src="${output[0].fileName}"></script>`],
  ]);
}

/** Collects a tab's uncaught errors, and the errors in its console, which include failed requests. */
export function collectPageErrors(tab: Page): string[] {
  const errors: string[] = [];
  tab.on('pageerror', (error) => errors.push(error.message));
  tab.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}

/** Clicks "Save replay", and returns the text that is downloaded. */
export async function saveReplay(tab: Page): Promise<string> {
  const button = tab.getByRole('button', { name: 'Save replay' });
  if (await tab.locator('.retick-compact').isVisible()) {
    await tab.getByRole('button', { name: 'Menu', exact: true }).click();
    if (!(await button.isVisible())) await tab.getByRole('button', { name: 'Options' }).click();
  }
  const [download] = await Promise.all([tab.waitForEvent('download'), button.click()]);
  return readFileSync(await download.path(), 'utf8');
}
