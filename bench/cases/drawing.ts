// The CPU time of a sprite in Node, and of a GIF frame beside a PNG frame.
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { recordPlay } from '../frames/meadow.ts';
import { measureCost } from '../process.ts';
import { measureMicroseconds } from '../sampling.ts';
import { createFrameRenderer } from '../width/workloads.ts';

const SPRITE_COUNT = 1000;
const FRAME_COUNT = 600;
const TICKS_PER_FRAME = 4;
const SPRITE_STYLES = {
  plain: {},
  additive: { additive: true },
  rotated: { angle: 0.5 },
  'rotated, additive': { angle: 0.5, additive: true },
  'rotated, additive, tinted, translucent': { angle: 0.5, additive: true, tint: 0xffc080, alpha: 0.6 },
};

const spriteRows: Record<string, object> = {};
for (const [name, style] of Object.entries(SPRITE_STYLES)) {
  const render = await createFrameRenderer(SPRITE_COUNT, 960, 540, style);
  measureMicroseconds(render, 500);
  spriteRows[name] = { 'µs a sprite': +(measureMicroseconds(render, 500) / SPRITE_COUNT).toFixed(1) };
}
console.table(spriteRows);

using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-bench-'));
const log = join(directory.path, 'a.replay');
writeFileSync(log, recordPlay(FRAME_COUNT * TICKS_PER_FRAME - 1));

/** The whole `retick replay` process, at 960x540. */
function measureFrame(option: string, output: string): object {
  const args = ['--game', 'meadow', '--size', '960x540', '--every', String(TICKS_PER_FRAME)];
  const { cpuMs } = measureCost(['replay', log, ...args, option, join(directory.path, output)]);
  return { 'ms a frame': +(cpuMs / FRAME_COUNT).toFixed(1) };
}
console.table({ GIF: measureFrame('--gif', 'a.gif'), PNG: measureFrame('--frames', 'frames') });
