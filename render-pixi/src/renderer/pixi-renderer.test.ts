import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { compareFrames, Compositor, encodePng } from 'retick/node';
import { build } from 'rolldown';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { CRACK_VIEWS, createDrawList, SCENES, TILESET } from '../../../render-node-canvas/src/testing/scenes.ts';
import { launchChromium } from '../../../testing/chromium.ts';

let browser, tab, server, compositor;
const pageErrors = [];
const requested = [];

beforeAll(async () => {
  const input = fileURLToPath(new URL('testing/page.ts', import.meta.url));
  const launching = launchChromium();
  const { output } = await build({ input, platform: 'browser', write: false, logLevel: 'silent' });
  server = createServer((request, response) => {
    const chunk = output.find(({ fileName }) => request.url === `/${fileName}`);
    requested.push(chunk?.code ?? '');
    response.writeHead(200, {
      'content-type': chunk ? 'text/javascript' : 'text/html',
      'content-security-policy': "default-src 'self'",
    });
    response.end(chunk?.code ?? '<script type="module" src="/page.js"></script>');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  browser = await launching;
  tab = await browser.newPage();
  tab.on('pageerror', (error) => pageErrors.push(error.message));
  tab.on('console', (message) => /ReadPixels|CONTEXT_LOST/.test(message.text()) || pageErrors.push(message.text()));
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  const assertStarted = async () =>
    expect(await tab.evaluate(() => globalThis.page?.name), pageErrors[0]).toBe('webgl');
  await vi.waitFor(assertStarted, { timeout: 30_000 });
  compositor = await Compositor.create();
});

afterEach(() => expect(pageErrors.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  server?.close();
});

const callPage = (name, ...args) => tab.evaluate(([name, args]) => page[name](...args), [name, args]);
const decodeFrame = ({ width, height, base64 }) => ({ width, height, data: Uint8Array.fromBase64(base64) });

// The maximum difference per channel, as documented in docs/drawing.md.
test.each([
  ['unscaled', 0],
  ['flips', 0],
  ['diagonalTiles', 0],
  ['tint', 0],
  ['alpha', 0],
  ['additive', 0],
  ['flash', 1],
  ['text', 0],
  ['pixelArt', 0],
  ['pixelArtRotation', 0],
  ['scale', 2],
  ['rotation', 2],
  ['shapes', 2],
  ['landscape', 2],
  ['layers', 2],
])('Pixi draws "%s" as Node does, to within %i', async (name, channel) => {
  const inPixi = decodeFrame(await callPage('drawScene', name));
  expect(compareFrames(compositor.render(createDrawList(SCENES[name])), inPixi, { channel })?.message).toBeUndefined();
});

test('a solid map has no seams or colour bleeding, and the PNG decoder is fetched lazily', async () => {
  const hasDecoder = () => requested.some((code) => code.includes('IDAT'));
  expect(hasDecoder()).toBe(false);
  const frames = await callPage('drawTiles', [...encodePng(TILESET)], CRACK_VIEWS);
  expect(hasDecoder()).toBe(true);
  expect(frames).toHaveLength(CRACK_VIEWS.length);
  for (const frame of frames)
    expect([...new Set(new Uint32Array(decodeFrame(frame).data.buffer))]).toEqual([0xff00ff00]);
});

test('the frame is identical after each of three context restorations', async () => {
  const [first, ...restored] = await callPage('loseContext', 3);
  expect(new Set(decodeFrame(first).data).size).toBeGreaterThan(100);
  expect(restored.map((frame) => frame.base64 === first.base64)).toEqual([true, true, true]);
});

test('art is baked once for each scale, and the old textures are freed', async () => {
  const steps = await callPage('resize', [50, 50, 100, 100, 150, 200]);
  expect(steps.map(({ bakes }) => bakes)).toEqual([1, 1, 2, 2, 3, 4]);
  expect(new Set(steps.map(({ textures }) => textures)).size).toBe(1);
});

test("in another application's container it draws at that offset, clips to its frame, and leaks nothing", async () => {
  const { frame, leaked, children } = await callPage('drawEmbedded', 'rotation');
  const standalonePixels = new Uint32Array(decodeFrame(await callPage('drawScene', 'rotation')).data.buffer);
  const expected = new Uint32Array(300 * 200).fill(0xff332211);
  for (let y = 0; y < 160; y++) expected.set(standalonePixels.subarray(240 * y, 240 * (y + 1)), 300 * (y + 20) + 30);
  for (let y = 0; y < 10; y++) for (const x of [0, 290]) expected.fill(0xff0000ff, 300 * y + x, 300 * y + x + 10);
  const expectedFrame = { width: 300, height: 200, data: new Uint8Array(expected.buffer) };
  expect(compareFrames(expectedFrame, decodeFrame(frame))?.message).toBeUndefined();
  expect({ leaked, children }).toEqual({ leaked: 0, children: 0 });
});

test('destroying a renderer releases its context without affecting another renderer', async () => {
  const before = await callPage('drawScene', 'tint');
  expect(await callPage('reuseDestroyedCanvas')).toMatch(/lost its WebGL context/);
  expect((await callPage('drawScene', 'tint')).base64 === before.base64).toBe(true);
});

test('create rejects without WebGL 2', async () => {
  expect(await callPage('createWithoutWebGl')).toMatch(/WebGL 2, which this browser does not offer/);
});

test('create rejects a container from another copy of Pixi, and names the supported range', async () => {
  const { default: manifest } = await import('../../../package.json');
  const range = manifest.peerDependencies['pixi.js'];
  expect(await callPage('createInForeignContainer')).toContain(`second copy, install pixi.js ${range} and`);
  // Yarn installs no peer dependency, so it is a dependency too.
  expect(manifest.dependencies['pixi.js']).toBe(range);
});
