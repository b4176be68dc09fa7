// Usage: node horde.ts [SCENE...] [--engines retick,rapier,phaser] [--rounds 1] [--frames DIRECTORY]
// Hordes and piles of circles, with quality beside speed. A scene is horde:COUNT:SEED:SPEED or pile:COUNT:SEED.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measureQuality, settleScene } from '../horde/quality.ts';
import { createScene } from '../horde/scene.ts';
import { createSimulation } from '../horde/simulations.ts';
import { compareEngines, getWarmUpMs, measureMicroseconds, type Sample } from '../sampling.ts';

const SCENES = [
  // The solver's constants were tuned on scenes of these sizes.
  ['horde:200:1:80', 'horde:2000:1:80', 'pile:100:1', 'pile:1000:1'],
  ['horde:500:71:20', 'horde:1000:72:80', 'horde:500:73:200', 'horde:500:74:600', 'pile:300:75', 'pile:1000:76'],
].flat();

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    engines: { type: 'string', default: 'retick,rapier' },
    rounds: { type: 'string', default: '1' },
    frames: { type: 'string' },
    child: { type: 'string' },
  },
});

async function runSample(engine: string, description: string): Promise<Sample> {
  const scene = createScene(description);
  const simulation = await createSimulation(engine, scene);
  const restSeconds = settleScene(scene, simulation);
  const quality = measureQuality(scene, simulation);
  const positions = simulation.getPositions();
  measureMicroseconds(simulation.step, getWarmUpMs(engine) - process.cpuUsage().user / 1000 + 300);
  const µs = measureMicroseconds(simulation.step, 500);
  if (flags.frames) {
    const { drawScene } = await import('../horde/draw-scene.ts');
    mkdirSync(flags.frames, { recursive: true });
    drawScene(scene, positions, join(flags.frames, `${description.replaceAll(':', '-')}-${engine}.png`));
  }
  return { µs, ...quality, ...(scene.kind === 'pile' && { 'rest, s': restSeconds ?? 'over 40' }) };
}

if (flags.child) console.log(JSON.stringify(await runSample(flags.child, positionals[0])));
else {
  for (const scene of positionals.length > 0 ? positionals : SCENES) {
    const args = [import.meta.filename, scene, ...(flags.frames ? ['--frames', flags.frames] : [])];
    console.log(scene);
    console.table(compareEngines(args, flags.engines.split(','), Number(flags.rounds)));
  }
}
