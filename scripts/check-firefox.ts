// Builds each sample's site and opens it in Firefox, where it must draw a picture and report no error.
import { once } from 'node:events';
import { globSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createTemporaryDirectory } from '../cli/src/io/temporary.ts';
import { findGame, loadProject } from '../cli/src/project/index.ts';
import { bundleSite } from '../cli/src/site/bundle-site.ts';
import { getFirefoxArguments } from '../cli/src/verify/browsers.ts';
import { launchEngine } from '../cli/src/verify/launch.ts';
import { CONTENT_TYPES } from '../testing/pages.ts';

const MIN_COLOUR_COUNT = 20;

// A WebGL canvas is readable only in the frame that draws it, so this reads it after each animation frame callback.
const MONITOR = `<script>
const report = (result) => fetch('/result', { method: 'POST', body: JSON.stringify(result) });
addEventListener('error', ({ message }) => report({ error: message }));
addEventListener('unhandledrejection', ({ reason }) => report({ error: String(reason) }));
const requestFrame = requestAnimationFrame;
requestAnimationFrame = (callback) => requestFrame((time) => {
  callback(time);
  const canvas = document.querySelector('#game canvas');
  if (!canvas) return;
  const context = new OffscreenCanvas(160, 90).getContext('2d');
  context.drawImage(canvas, 0, 0, 160, 90);
  if (new Set(new Uint32Array(context.getImageData(0, 0, 160, 90).data.buffer)).size >= ${MIN_COLOUR_COUNT}) report({});
});
</script>`;

async function findSampleError(directory: string): Promise<string | undefined> {
  const files = new Map(await bundleSite(await loadProject(findGame({ game: directory }), { fresh: true })));
  files.set('index.html', String(files.get('index.html')).replace('<script', `${MONITOR}<script`));
  const postedResult = Promise.withResolvers<string>();
  const server = createServer((request, response) => {
    if (request.url === '/result') return void text(request).then(postedResult.resolve, () => {});
    const path = decodeURIComponent(request.url!.slice(1)) || 'index.html';
    const headers = { 'content-type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream' };
    response.writeHead(files.has(path) ? 200 : 404, headers).end(files.get(path));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    using profile = createTemporaryDirectory();
    const args = [...getFirefoxArguments(profile.path), `http://127.0.0.1:${(server.address() as AddressInfo).port}/`];
    const options = { timeoutMs: 90_000, directory: profile.path, postedResult: postedResult.promise };
    return (await launchEngine(process.env.RETICK_FIREFOX ?? 'firefox-esr', args, options)).error;
  } finally {
    server.close().closeAllConnections();
  }
}

process.chdir(join(import.meta.dirname, '..'));
for (const directory of globSync('fixtures/*/replays').map(dirname).sort()) {
  const error = await findSampleError(directory).catch(String);
  console.log(error ? `FAIL  ${directory}: ${error}` : `ok    ${directory} draws in Firefox`);
  if (error) process.exitCode = 1;
}
