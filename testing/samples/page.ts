// Starts the sample named by the URL's fragment, as a built site does. Its animation frames are stepped manually.
import { Draw } from '../../core/src/draw/index.ts';
import * as pixi from '../../render-pixi/src/index.ts';
import { fetchPaths, startSite } from '../../render-pixi/src/site/index.ts';
import { auditLayout, recordCanvasText } from './audit-layout.ts';
import { SAMPLES } from './loaders.js';

const requestBrowserFrame = requestAnimationFrame.bind(globalThis);
const pendingFrames = new Map<number, FrameRequestCallback>();
let [now, requestCount] = [0, 0];
globalThis.requestAnimationFrame = (callback) => (pendingFrames.set(++requestCount, callback), requestCount);
globalThis.cancelAnimationFrame = (request) => void pendingFrames.delete(request);
performance.now = () => now;

// Software WebGL is slow, and layout needs only the draw hooks. `?draw` keeps it, for screenshots.
if (location.search !== '?draw') pixi.PixiRenderer.prototype.draw = () => {};
const canvasText = recordCanvasText(Draw.prototype);

/** Runs one frame whose duration is `tickCount` ticks. */
function runFrame(tickCount = 0): void {
  now += (tickCount * 1000) / 120;
  canvasText.length = 0;
  const callbacks = [...pendingFrames.values()];
  pendingFrames.clear();
  for (const callback of callbacks) callback(now);
}

/** Resolves after the browser has run its resize observers. */
const waitForLayout = (): Promise<void> => new Promise((resolve) => requestBrowserFrame(() => setTimeout(resolve)));

const name = location.hash.slice(1);
document.body.append(Object.assign(document.createElement('main'), { id: 'game' }));
const read = fetchPaths((path) => `${name}/${path}`);
const session = await startSite({ load: SAMPLES[name], read });
let isRunning = false;
session.onFrame(() => (isRunning = true));
while (!isRunning) await waitForLayout().then(() => runFrame());

/** Runs frames of 4 ticks until `isDone`. */
function runUntil(isDone: () => unknown): void {
  for (let frameCount = 0; !isDone(); frameCount++) {
    if (frameCount === 1000) throw new Error(`runUntil: ${isDone} is still false after ${frameCount} frames.`);
    runFrame(4);
  }
}

function dispatchKey(type: string, code: string): void {
  session.element.dispatchEvent(new KeyboardEvent(type, { code }));
}

const getTopMenu = (): Element | undefined => [...document.querySelectorAll('.retick-menu')].at(-1);
const findItem = (label: string): HTMLElement | undefined =>
  [...(getTopMenu()?.querySelectorAll<HTMLElement>('.retick-item') ?? [])].find(
    (item) => item.firstElementChild!.textContent === label,
  );

async function audit(): Promise<string[]> {
  await Promise.resolve();
  runFrame();
  await Promise.resolve();
  for (const animation of document.getAnimations()) animation.finish();
  return auditLayout(session.element, canvasText);
}

async function attachTools(): Promise<void> {
  const { attachDevtools } = await import('../../render-pixi/src/devtools/index.ts');
  await attachDevtools(session, { read });
}

Object.assign(globalThis, pixi, {
  attachTools,
  runFrame,
  runUntil,
  waitForLayout,
  dispatchKey,
  getTopMenu,
  findItem,
  audit,
  session,
});
