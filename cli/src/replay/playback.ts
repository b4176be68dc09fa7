import type { Simulation } from '#core/game';
import type { Player } from '#core/replay';
import { Interrupt, Progress } from '../io/index.ts';
import { runGameCode } from '../project/index.ts';

/** Observes a replay at selected ticks. */
export interface TickObserver {
  /** Returns the first tick at or after `tick` that needs `onTick`, or Infinity. */
  next(tick: number): number;
  onTick(world: Simulation): void;
  /** Called after each time slice, even one that threw. It may wait on backpressure. */
  flush?(): Promise<void>;
  /** Called once, however the replay ends, so that output from before an error is preserved. */
  close?(isInterrupted: boolean): Promise<void> | void;
}

const SLICE_MS = 50;
/** Reading the clock costs about as much as a small game's tick. */
const TICKS_PER_CLOCK_CHECK = 256;

/** Plays a log to its end, with progress on a terminal. Returns false if Ctrl-C stopped it first. */
export async function playToEnd(player: Player, observers: readonly TickObserver[]): Promise<boolean> {
  const { world, log } = player;
  using interrupt = new Interrupt();
  using progress = new Progress();
  // A progress line would corrupt a trace that is printed to the terminal.
  const isQuiet = process.stdout.isTTY && observers.some((observer) => observer.flush);
  /** The first tick that has not been offered to the observers. */
  let nextTick = 0;

  const runBatch = (): void => {
    const requestedTicks = observers.map((observer) => observer.next(nextTick));
    const endTick = Math.min(log.ticks, nextTick + TICKS_PER_CLOCK_CHECK, ...requestedTicks);
    runGameCode(() => {
      for (let remaining = endTick - world.tick; remaining > 0; remaining--) player.step();
    }, world);
    for (const [index, observer] of observers.entries()) if (requestedTicks[index] === endTick) observer.onTick(world);
    nextTick = endTick + 1;
  };

  const runTimeSlice = (): void => {
    for (const deadline = performance.now() + SLICE_MS; nextTick <= log.ticks && performance.now() < deadline;)
      runBatch();
  };

  try {
    while (nextTick <= log.ticks && !interrupt.isRaised) {
      await interrupt.run(runTimeSlice).finally(() => Promise.all(observers.map((observer) => observer.flush?.())));
      if (!isQuiet)
        progress.show(
          `${log.file}: tick ${world.tick} of ${log.ticks}, ${Math.floor((100 * world.tick) / log.ticks)}%`,
        );
    }
  } finally {
    await Promise.all(observers.map(async (observer) => observer.close?.(nextTick <= log.ticks && interrupt.isRaised)));
  }
  return nextTick > log.ticks;
}
