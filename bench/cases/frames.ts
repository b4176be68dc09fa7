// Writing and checking 960x540 frames of meadow, compared with @napi-rs/canvas. With --memory, it also writes 20,000 frames.
import assert from 'node:assert/strict';
import { mkdtempDisposableSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { type DrawList, parseLog, Player, Stage } from '../../dist/core/index.js';
import { compareWithPng, Compositor, createFrame } from '../../dist/render-node-canvas/index.js';
import { CanvasPeer } from '../frames/canvas-peer.ts';
import { meadow, recordPlay } from '../frames/meadow.ts';
import { type Cost, measureCost } from '../process.ts';

const [WIDTH, HEIGHT] = [960, 540];
/** A minute, at the usual every second tick. */
const FRAMES = 3600;
/** The peers are slow, so they draw an even sample of the same frames. */
const SAMPLED_TICKS = Array.from({ length: 60 }, (_, index) => (index * 2 * FRAMES) / 60);

using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-bench-'));
const getFramePath = (prefix: string, tick: number): string =>
  join(directory.path, `${prefix}${String(tick).padStart(6, '0')}.png`);
const getMeanSize = (prefix: string): number =>
  SAMPLED_TICKS.reduce((sum, tick) => sum + statSync(getFramePath(prefix, tick)).size, 0) / SAMPLED_TICKS.length;

function writeFrames(count: number): Cost {
  rmSync(join(directory.path, 'ours'), { recursive: true, force: true });
  writeFileSync(join(directory.path, 'a.replay'), recordPlay(2 * count - 1));
  return measureCost([
    'replay',
    join(directory.path, 'a.replay'),
    '--game',
    'meadow',
    '--frames',
    join(directory.path, 'ours'),
  ]);
}

/** Measures `work` per sampled frame on a second pass, after baking and JIT warm-up. */
async function measurePerFrame(work: (list: DrawList, tick: number) => unknown): Promise<Omit<Cost, 'peakMegabytes'>> {
  const player = new Player(meadow, parseLog(readFileSync(join(directory.path, 'a.replay'))), { cosmetics: true });
  const stage = new Stage(meadow.view, WIDTH, HEIGHT);
  let [wallMs, cpuMs] = [0, 0];
  for (const tick of [...SAMPLED_TICKS, ...SAMPLED_TICKS]) {
    if (tick === 0) [wallMs, cpuMs] = [0, 0];
    player.seek(tick);
    const list = stage.draw(player.world);
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    await work(list, tick);
    const { user, system } = process.cpuUsage(cpu);
    wallMs += performance.now() - start;
    cpuMs += (user + system) / 1000;
    // The canvas frees its buffers only between iterations of the event loop.
    await setImmediate();
  }
  return { wallMs: wallMs / SAMPLED_TICKS.length, cpuMs: cpuMs / SAMPLED_TICKS.length };
}

const rows: Record<string, object> = {};
function addComparison(name: string, ours: number, peer: number, target = ''): void {
  rows[name] = {
    ours: Number(ours.toFixed(2)),
    peer: Number(peer.toFixed(2)),
    'peer / ours': Number((peer / ours).toFixed(1)),
    target,
  };
}

// Retick's time covers the process: start-up, baking, simulation and writing. The peer's covers drawing and writing.
const written = writeFrames(FRAMES);
const compositor = await Compositor.create();
const frame = createFrame(WIDTH, HEIGHT);
const checked = await measurePerFrame(async (list, tick) => {
  const file = getFramePath('ours/', tick);
  assert.equal(await compareWithPng(readFileSync(file), file, compositor.render(list, frame)), undefined);
});

for (const bakes of [false, true]) {
  const peer = new CanvasPeer(WIDTH, HEIGHT, { bakes });
  const [name, targets] = bakes ? ['baked canvases', []] : ['canvas redraw', ['6', '10', '0.67', '8']];
  const peerWritten = await measurePerFrame((list, tick) =>
    writeFileSync(getFramePath('peer', tick), peer.draw(list).toBuffer('image/png')),
  );
  const peerChecked = await measurePerFrame((list, tick) => {
    const golden = PNG.sync.read(readFileSync(getFramePath('peer', tick)));
    assert.equal(pixelmatch(golden.data, peer.draw(list).data(), undefined, WIDTH, HEIGHT, { threshold: 0 }), 0);
  });
  addComparison(`write a PNG, CPU ms: ${name}`, written.cpuMs / FRAMES, peerWritten.cpuMs, targets[0]);
  addComparison(`write a PNG, wall ms: ${name}`, written.wallMs / FRAMES, peerWritten.wallMs, targets[1]);
  addComparison(`file size, kB: ${name}`, getMeanSize('ours/') / 1000, getMeanSize('peer') / 1000, targets[2]);
  addComparison(`check a golden, CPU ms: ${name}`, checked.cpuMs, peerChecked.cpuMs, targets[3]);
}
console.table(rows);

console.log(`Peak memory: ${Math.round(written.peakMegabytes)} MB over ${FRAMES} frames.`);
if (process.argv.includes('--memory')) {
  console.log(
    `Peak memory: ${Math.round(writeFrames(20_000).peakMegabytes)} MB over 20000 frames. The target is 300 MB.`,
  );
}
