// Circles spawned at one point in one tick. The times are CPU time over the next second, once the code is warm.
import { Body, createWorld, defineGame, prefab, textLevel } from '../../dist/core/index.js';

const TICK_COUNT = 120;
const circle = prefab(Body({ radius: 10 }));
const edges = { left: 'open', right: 'open', bottom: 'open' } as const;
const game = defineGame({ id: 'burst', levels: { main: textLevel(['.'], {}, { edges }) }, prefabs: [circle] });

function measureBurst(count: number): object {
  const world = createWorld(game);
  const input = world.game.actions.emptyFrame();
  for (let index = 0; index < count; index++) world.spawn(circle, 0, 0);
  const times = Array.from({ length: TICK_COUNT }, () => {
    const start = process.threadCpuUsage();
    world.step(input);
    const { user, system } = process.threadCpuUsage(start);
    return (user + system) / 1000;
  });
  const total = times.reduce((sum, time) => sum + time);
  return { count, 'worst tick, ms': +Math.max(...times).toFixed(2), 'mean tick, ms': +(total / TICK_COUNT).toFixed(2) };
}

for (let round = 0; round < 10; round++) measureBurst(1000);
console.table([1000, 10_000].map(measureBurst));
