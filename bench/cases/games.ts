// Usage: node games.ts [GAME...] [--engines retick,rapier,phaser] [--rounds 1] [--profile]
// Six games written as an author would, beside the same rules on each peer. --profile runs `retick replay --profile`.
import { execFileSync } from 'node:child_process';
import { globSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadPeer } from '../peers/peer.ts';
import { MAIN } from '../process.ts';
import { getCpuMs, retick } from '../samples.ts';
import { compareEngines, getWarmUpMs, type Sample } from '../sampling.ts';

const GAMES_DIRECTORY = join(import.meta.dirname, '../games');
/** Each game has reached its full population after the first of these. */
const [START_TICKS, TIMED_TICKS] = [1200, 1200];

interface Run {
  step(tick: number): void;
  getEventCount(): number;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    engines: { type: 'string', default: 'retick,rapier,phaser' },
    rounds: { type: 'string', default: '1' },
    profile: { type: 'boolean' },
    child: { type: 'string' },
  },
});

async function loadRunFactory(engine: string, name: string): Promise<() => Run> {
  if (engine !== 'retick') {
    const [{ createGame }, createPeer] = [await import(`../games/${name}/peer.ts`), await loadPeer(engine)];
    return () => {
      const stats = { events: 0 };
      return { step: createGame(createPeer, stats), getEventCount: () => stats.events };
    };
  }
  const { Stats } = await import('../games/common.ts');
  const { default: definition } = await import(`../games/${name}/game.ts`);
  const game = await retick.loadGame(definition, (path) => readFile(join(GAMES_DIRECTORY, name, path)));
  return () => {
    const [world, input] = [retick.createWorld(game), game.actions.emptyFrame()];
    return { step: () => world.step(input), getEventCount: () => world.get(Stats).events };
  };
}

/** Plays the game from its start until the engine is warm, and reports the last run. */
async function runSample(engine: string, name: string): Promise<Sample> {
  const createRun = await loadRunFactory(engine, name);
  const warmTime = getCpuMs() + getWarmUpMs(engine);
  for (;;) {
    const run = createRun();
    for (let tick = 0; tick < START_TICKS; tick++) run.step(tick);
    const start = getCpuMs();
    for (let tick = 0; tick < TIMED_TICKS; tick++) run.step(START_TICKS + tick);
    if (start >= warmTime) return { µs: (1000 * (getCpuMs() - start)) / TIMED_TICKS, events: run.getEventCount() };
  }
}

function printProfile(name: string): void {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-bench-'));
  const log = join(directory.path, `${name}.replay`);
  writeFileSync(log, `retick-replay 1\ngame ${name}\n${START_TICKS + 2 * TIMED_TICKS} -\n`);
  const args = [MAIN, 'replay', log, '--game', join(GAMES_DIRECTORY, name, 'game.ts'), '--profile'];
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

if (flags.child) console.log(JSON.stringify(await runSample(flags.child, positionals[0])));
else {
  // The games are imported dynamically, after samples.ts has registered the hook that resolves `retick`.
  (await import('../games/big-world/layout.ts')).writeProject();
  const names = globSync('*/game.ts', { cwd: GAMES_DIRECTORY }).map(dirname).toSorted();
  for (const name of positionals.length > 0 ? positionals : names) {
    console.log(name);
    if (flags.profile) printProfile(name);
    else console.table(compareEngines([import.meta.filename, name], flags.engines.split(','), Number(flags.rounds)));
  }
}
