// What a player downloads for the `ledges` sample, gzipped, and how much of that is Pixi.
import { execFileSync } from 'node:child_process';
import { globSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { launchChromium } from '../../testing/chromium.ts';
import { serveFiles } from '../../testing/pages.ts';

const resolveFromRoot = (path: string): string => join(import.meta.dirname, '../..', path);
const GAME = resolveFromRoot('fixtures/ledges/game.ts');

/** Returns the gzipped size of the files that a browser requests from the built site. */
async function measureSiteBytes(): Promise<number> {
  using out = mkdtempDisposableSync(join(tmpdir(), 'retick-bench-'));
  execFileSync(process.execPath, [resolveFromRoot('dist/cli/main.js'), 'build', GAME, '--out', out.path]);
  const paths = globSync('**/*.*', { cwd: out.path });
  const files = new Map(paths.map((path) => [path.replaceAll('\\', '/'), readFileSync(join(out.path, path))]));
  const site = await serveFiles(files);
  await using browser = await launchChromium();
  const tab = await browser.newPage();
  const requested = new Set<string>();
  tab.on('request', (request) => requested.add(request.url().slice(site.url.length) || 'index.html'));
  await tab.goto(site.url, { waitUntil: 'networkidle' });
  await tab.getByRole('button', { name: 'Save replay' }).waitFor();
  site.close();
  return [...files].reduce((sum, [path, bytes]) => sum + (requested.has(path) ? gzipSync(bytes).length : 0), 0);
}

/** Returns the gzipped size of a bundle with all packages external. */
async function measureBundleBytes(source: string): Promise<number> {
  const { output } = await build({
    input: 'entry',
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? id : null),
        load: (id) => (id === 'entry' ? source : null),
      },
    ],
    resolve: { alias: { retick: resolveFromRoot('dist/core/index.js') } },
    tsconfig: false,
    external: /^(pixi\.js|howler|#core\/readers)/,
    write: false,
    output: { minify: true, codeSplitting: false },
  });
  return gzipSync(output[0].code).length;
}

const formatExport = (names: string, path: string): string => `export { ${names} } from ${JSON.stringify(path)};`;
const game = formatExport('default', GAME);
const sizes = {
  'the built site': await measureSiteBytes(),
  'without Pixi': await measureBundleBytes(
    game + formatExport('mount, addPauseMenu', resolveFromRoot('dist/render-pixi/index.js')),
  ),
  'the game and the core alone': await measureBundleBytes(game + formatExport('createWorld', 'retick')),
};
const formatRow = (bytes: number): object => ({
  'KB gzipped': Number((bytes / 1024).toFixed(1)),
  share: Number((bytes / sizes['the built site']).toFixed(2)),
});
console.table(Object.fromEntries(Object.entries(sizes).map(([name, bytes]) => [name, formatRow(bytes)])));
