// Counts garbage collections over a million steady ticks or draw lists.
import { execFileSync } from 'node:child_process';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { createWorld, seededRandom, Stage } from '../../dist/core/index.js';
import type { Game } from '../../core/src/index.ts';
import { allocationFreeGame } from '../allocation-game.ts';
import { meadow } from '../frames/meadow.ts';
import { crowd, swarm } from '../physics/workloads.js';
import * as adapter from '../physics/peers/retick.js';

function createStepper(game: Game, cosmetics: boolean, draws: boolean): (tick: number) => void {
  const world = createWorld(game, { level: Object.keys(game.options.levels).at(-1), cosmetics });
  const stage = new Stage(game.view);
  const random = seededRandom(1);
  const { actions } = game;
  const inputs = Array.from({ length: 64 }, () =>
    actions.fillFrame(actions.emptyFrame(), {
      right: random.chance(0.5),
      left: random.chance(0.5),
      jump: random.chance(0.4),
    }),
  );
  return (tick) => {
    world.step(inputs[(tick >> 5) & 63]);
    if (draws) stage.draw(world);
  };
}

const CASES: Record<string, [count: number, make: () => (tick: number) => void]> = {
  'crowd of 20': [1e6, () => adapter.platformer(crowd(20)).step],
  'swarm of 20': [1e6, () => adapter.swarm(swarm(20)).step],
  platformer: [1e6, () => createStepper(allocationFreeGame, false, false)],
  'platformer with cosmetics': [1e6, () => createStepper(allocationFreeGame, true, false)],
  'platformer with a draw list each tick': [1e6, () => createStepper(allocationFreeGame, true, true)],
  meadow: [1e6, () => createStepper(meadow, false, false)],
  'meadow with cosmetics': [1e6, () => createStepper(meadow, true, false)],
  'meadow with a draw list each tick': [1e5, () => createStepper(meadow, true, true)],
};

const [name] = process.argv.slice(2);
if (name) {
  const [ticks, createStep] = CASES[name];
  const step = createStep();
  const runTicks = (from: number, count: number): void => {
    for (let tick = from; tick < from + count; tick++) step(tick);
  };
  for (let round = 0; round < 10; round++) runTicks((round * ticks) / 20, ticks / 20);
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().total_allocated_bytes;
  runTicks(ticks / 2, ticks);
  const bytes = getHeapStatistics().total_allocated_bytes - before;
  console.log(
    JSON.stringify({
      ticks,
      collections: profiler.stop()!.statistics.length,
      'bytes a tick': Number((bytes / ticks).toFixed(1)),
    }),
  );
} else {
  const measureInChild = (caseName: string): unknown =>
    JSON.parse(execFileSync(process.execPath, [import.meta.filename, caseName], { encoding: 'utf8' }));
  console.table(Object.fromEntries(Object.keys(CASES).map((caseName) => [caseName, measureInChild(caseName)])));
}
