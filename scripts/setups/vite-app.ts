import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { preview } from 'vite';
import { createRgbaPng } from '../../core/src/readers/testing/png.ts';
import { decodePng } from '../../core/src/readers/index.ts';
import { collectPageErrors } from '../../testing/pages.ts';
import { runCommand, writeFiles } from './shell.ts';

const RED = 0xff0000ff;
const BLUE = 0x0000ffff;

const MAIN = `import { Application } from 'pixi.js';
import { defineGame, image, prefab, Sprite, textLevel } from 'retick';
import { mount } from 'retick/pixi';
import inlined from './red.png';
import emitted from './bleu é.png?no-inline';

const createSquare = (path) => prefab(Sprite(image(path, { width: 32 })));
const legend = { R: createSquare(inlined), B: createSquare(emitted) };
const game = defineGame({ id: 'app', levels: { first: textLevel('room.txt', legend) } });

async function start() {
  await mount(document.getElementById('own'), game);
  const app = new Application();
  await app.init({ width: 480, height: 270, preference: 'webgl' });
  const element = document.getElementById('embedded');
  app.canvas.style.position = 'absolute';
  element.before(app.canvas);
  const session = await mount(element, game, { into: { renderer: app.renderer, container: app.stage } });
  await new Promise((resolve) => session.onFrame(resolve));
  app.render();
}
globalThis.started = start();`;

const HTML = `<!doctype html><link rel="icon" href="data:,"><style>body > div { width: 480px; height: 270px }</style>
<div id="own"></div><div id="embedded"></div><script type="module" src="/main.js"></script>`;

export interface ViteApp {
  readonly manager: string;
  readonly pixiVersion: string;
  /** Vite's `base`. */
  readonly base: string;
}

/** Builds a plain Vite app with its own Pixi. `mount` must draw imported images, on its own canvas and with `into`. */
export async function checkViteApp(directory: string, tarball: string, app: ViteApp, browser: Browser): Promise<void> {
  const { manager, pixiVersion, base } = app;
  const dependencies = { retick: 'file:retick.tgz', 'pixi.js': pixiVersion, vite: 'latest' };
  writeFiles(directory, {
    'package.json': JSON.stringify({ type: 'module', scripts: { build: `vite build --base ${base}` }, dependencies }),
    '.yarnrc.yml': 'nodeLinker: node-modules\n',
    'retick.tgz': readFileSync(tarball),
    'index.html': HTML,
    'main.js': MAIN,
    'red.png': createRgbaPng([[RED]]),
    'bleu é.png': createRgbaPng([[BLUE]]),
    'public/room.txt': 'R.B\n',
  });
  runCommand(directory, `${manager} install`);
  runCommand(directory, `${manager} run build`);
  const server = await preview({ root: directory, base, logLevel: 'silent', preview: { host: '127.0.0.1', port: 0 } });
  try {
    await using tab = await browser.newPage({ viewport: { width: 500, height: 600 } });
    const errors = collectPageErrors(tab);
    await tab.goto(server.resolvedUrls!.local[0]);
    await tab.evaluate('started');
    for (const selector of ['#own', '#embedded']) {
      const { data } = await decodePng(await tab.locator(selector).screenshot(), selector);
      const colours = new Set(
        data
          .toHex()
          .match(/.{8}/g)!
          .map((hex) => Number.parseInt(hex, 16)),
      );
      assert.deepEqual([selector, colours.has(RED), colours.has(BLUE)], [selector, true, true]);
    }
    assert.deepEqual(errors, []);
  } finally {
    await server.close();
  }
}
