import type { Simulation } from '#core/game';
import { Profiler } from '#core/profile';
import type { TickObserver } from './playback.ts';

export { formatProfile } from './profile-table.ts';

/** Attaches a profiler to `world` and to the observers that render its frames. */
export function startProfiler(world: Simulation, frameWriters: readonly TickObserver[]): Profiler {
  const profiler = new Profiler(world, () => performance.now());
  for (const writer of frameWriters) profiler.timeMethod(writer, 'onTick', 'compositing and encoding', 'drawing');
  return profiler;
}
