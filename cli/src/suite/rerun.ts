import { diffStates, type Game, type Player } from '#core';
import { findRerunDivergence, type RerunOptions } from '#core/replay';
import type { Problem } from '../report/result.ts';
import { listChangeRows } from '../state-diff/change-rows.ts';
import { summariseChanges } from '../state-diff/format-changes.ts';
import { sendHeartbeat } from './heartbeat.ts';
import { type PlaybackResult, playLog, runGuarded, startPlayer, stepTo } from './play.ts';

export const HIDDEN_STATE_ADVICE =
  'The game keeps state outside its fields, such as in a module variable. Move it into a component or a singleton.';

/** A short log gets about this many rollbacks, and a long one gets one in every `MAX_ROLLBACK_INTERVAL` ticks. */
const ROLLBACK_COUNT = 256;
const MAX_ROLLBACK_INTERVAL = 32;

interface Rerun extends RerunOptions {
  readonly description: string;
  /** Whether it uses the first run's world instead of a new one. */
  readonly reusesWorld?: boolean;
}

function listReruns({ player: { log }, midpointSnapshot: snapshot }: PlaybackResult): Rerun[] {
  return [
    { description: `rewound to its snapshot of tick ${snapshot.tick} and played on`, snapshot, reusesWorld: true },
    // Detects a variable that a start hook resets, which a rewind can miss.
    { description: `restored into a new world from its snapshot of tick ${snapshot.tick}`, snapshot },
    { description: 'played a second time from the start', endTick: snapshot.tick },
    {
      description: 'played with wrong input that is then rolled back',
      mispredictionInterval: Math.min(Math.ceil(log.ticks / ROLLBACK_COUNT), MAX_ROLLBACK_INTERVAL),
    },
  ];
}

function getRerunPlayer({ reusesWorld }: Rerun, { player }: PlaybackResult): Player {
  return reusesWorld ? player : startPlayer(player.world.game, player.log);
}

function matchesSampledHashes(rerun: Rerun, playback: PlaybackResult): boolean {
  try {
    const player = getRerunPlayer(rerun, playback);
    const options = { ...rerun, beforeTick: sendHeartbeat };
    return findRerunDivergence(player, (tick) => playback.hashes.get(tick), options) === undefined;
  } catch {
    // The first run did not throw, so this is a divergence. `locateDivergence` reproduces and reports it.
    return false;
  }
}

/** Runs every rerun of a log, and reports the first that diverges. `reloadGame` must re-evaluate the game's modules. */
export async function findHiddenState(
  playback: PlaybackResult,
  reloadGame: () => Promise<Game>,
): Promise<Problem | undefined> {
  const { log } = playback.player;
  const failedIndex = runGuarded(() =>
    listReruns(playback).findIndex((rerun) => !matchesSampledHashes(rerun, playback)),
  );
  if (failedIndex < 0) return undefined;
  const [rerunGame, baselineGame] = [await reloadGame(), await reloadGame()];
  return runGuarded(() => {
    const repeatedPlayback = playLog(rerunGame, log);
    const reruns = listReruns(repeatedPlayback);
    // The earlier reruns may have changed the hidden state.
    for (const rerun of reruns.slice(0, failedIndex)) matchesSampledHashes(rerun, repeatedPlayback);
    const rerun = reruns[failedIndex];
    const { summary, ...details } = locateDivergence(rerun, repeatedPlayback, startPlayer(baselineGame, log));
    const message = `${log.file}: when ${rerun.description}, the run ${summary}.\n${HIDDEN_STATE_ADVICE}`;
    return { kind: 'hidden-state', message, ...details };
  });
}

/** Steps `rerun` in lockstep with `baseline`, which has its own module instance, to find the exact divergent tick. */
function locateDivergence(
  rerun: Rerun,
  playback: PlaybackResult,
  baseline: Player,
): Pick<Problem, 'tick' | 'changes' | 'rows'> & { summary: string } {
  let tick = 0;
  const getBaselineHash = (nextTick: number): string => {
    tick = nextTick;
    stepTo(baseline, tick);
    return baseline.world.hash();
  };
  try {
    const player = getRerunPlayer(rerun, playback);
    if (findRerunDivergence(player, getBaselineHash, { ...rerun, beforeTick: sendHeartbeat }) === undefined)
      return { summary: 'differs, but not on every attempt' };
    const [before, after] = [baseline, player].map(({ world }) => world.describe({ tunables: true }));
    const rows = listChangeRows(before, after);
    const difference = rows.length > 0 ? summariseChanges(rows, tick) : `the hash differs at tick ${tick}`;
    return { tick, changes: diffStates(before, after), rows, summary: `differs: ${difference}` };
  } catch (error) {
    return { tick, summary: `throws at tick ${tick}, unlike the first run (${String(error)})` };
  }
}
