// A test page whose animation frames are stepped manually.
import { defineGame, type GameOptions, Player } from '#core';
import * as pixi from '../../index.ts';
import { options } from './game.ts';
import welcomePage from './welcome-page.ts';

const pendingFrames = new Map<number, FrameRequestCallback>();
let [now, requestCount] = [0, 0];
globalThis.requestAnimationFrame = (callback) => (pendingFrames.set(++requestCount, callback), requestCount);
performance.now = () => now;
globalThis.cancelAnimationFrame = (request) => void pendingFrames.delete(request);

function runFrame(milliseconds: number): void {
  now += milliseconds;
  const callbacks = [...pendingFrames.values()];
  pendingFrames.clear();
  for (const callback of callbacks) callback(now);
}

/** Runs one frame whose duration is `ticks` ticks. */
const run = (ticks: number): void => runFrame((ticks * 1000) / 120);

const box = document.body.appendChild(document.createElement('div'));
document.body.append(document.createElement('input'));
document.body.style.cssText = 'margin: 0; height: 3000px';

async function start(mountOptions: pixi.MountOptions = {}, changes: Partial<GameOptions> = {}): Promise<void> {
  box.style.cssText = 'width: 400px; height: 300px';
  scrollTo(0, 0);
  const session = await pixi.mount(box, defineGame({ ...options, ...changes }), { focus: true, ...mountOptions });
  Object.assign(globalThis, { session });
  let isRunning = false;
  const stop = session.onFrame(() => (isRunning = true));
  while (!isRunning) await new Promise((resolve) => setTimeout(() => resolve(runFrame(0))));
  stop();
  // Half a tick ahead, so that rounding never moves a tick into another frame.
  run(0.5);
}

Object.assign(globalThis, { ...pixi, Player, options, welcomePage, box, start, run, pendingFrames });
