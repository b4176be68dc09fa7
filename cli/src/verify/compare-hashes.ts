import type { State } from '#core';
import { findRerunDivergence, type Player, type RerunOptions } from '#core/replay';
import { captureFullState } from '../state-diff/full-state.ts';

export const HASH_LENGTH = 16;

/** The first tick at which a run differs from the baseline, and the run's state at that tick. */
export interface Divergence {
  readonly tick: number;
  readonly state: State;
}

/** Replays `player`'s log against `hashes`, the concatenated hashes of every tick from 0. */
export function compareTickHashes(player: Player, hashes: string, options?: RerunOptions): Divergence | undefined {
  const getExpectedHash = (tick: number): string => hashes.slice(tick * HASH_LENGTH, (tick + 1) * HASH_LENGTH);
  const tick = findRerunDivergence(player, getExpectedHash, options);
  return tick === undefined ? undefined : { tick, state: captureFullState(player.world) };
}
