import type { Snapshot } from '../game/index.ts';
import { guard, runUnguarded } from '../guard/index.ts';
import { Mispredictor } from './misprediction.ts';
import type { Player } from './player.ts';

/** Returns a run's hash at `tick`, or undefined to skip that tick. It is called with non-decreasing ticks. */
export type HashSource = (tick: number) => string | undefined;

/** Returns the first tick from `startTick` to `endTick`, inclusive, at which two runs have different hashes. */
export function findDivergentTick(
  getExpectedHash: HashSource,
  getActualHash: HashSource,
  startTick: number,
  endTick: number,
): number | undefined {
  for (let tick = startTick; tick <= endTick; tick++) {
    const expectedHash = getExpectedHash(tick);
    if (expectedHash !== undefined && expectedHash !== getActualHash(tick)) return tick;
  }
  return undefined;
}

/** Variations of a replay that change no hash, unless the game has hidden state: state outside its snapshots. */
export interface RerunOptions {
  /** Restored before the first tick. */
  readonly snapshot?: Snapshot;
  /** Defaults to the end of the log. */
  readonly endTick?: number;
  /** Rolls back each tick and runs it again. */
  readonly repeatsTicks?: boolean;
  /** Runs wrong input and rolls it back at every multiple of this tick count. */
  readonly mispredictionInterval?: number;
  /** Called before each tick, with the number of that tick. */
  readonly beforeTick?: (tick: number) => void;
}

/** Replays `player`'s log from its current tick. Returns the first divergent tick, if any, and stops the player there. */
export function findRerunDivergence(
  player: Player,
  getExpectedHash: HashSource,
  { snapshot, endTick = player.log.ticks, repeatsTicks, mispredictionInterval, beforeTick }: RerunOptions = {},
): number | undefined {
  const { world } = player;
  // Each mispredicted tick has its own guard, so that a forbidden call that the log never reaches fails no outer one.
  const mispredictor = new Mispredictor(player, { runTick: (step) => runUnguarded(() => guard(step)) });
  let previousState: Snapshot | undefined;
  const runTick = (): void => {
    beforeTick?.(world.tick + 1);
    if (mispredictionInterval && world.tick % mispredictionInterval === 0) mispredictor.mispredictAndRestore();
    if (repeatsTicks) previousState = world.snapshot(previousState);
    player.step();
    // A second attempt could conceal a divergence in the first.
    if (!previousState || world.hash() !== getExpectedHash(world.tick)) return;
    world.restore(previousState);
    player.step();
  };
  const getActualHash = (tick: number): string => {
    for (let remaining = tick - world.tick; remaining > 0; remaining--) runTick();
    return world.hash();
  };
  if (snapshot) world.restore(snapshot);
  return findDivergentTick(getExpectedHash, getActualHash, world.tick, endTick);
}
