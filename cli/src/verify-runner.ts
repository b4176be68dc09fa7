// Bundled with a game and the core into one script, which `verify` runs in new processes and other engines.
// This file and its imports must therefore use only ECMAScript APIs.
import type { Game, ReadFile } from '#core';
import { loadGame } from '#core/game';
import { guard } from '#core/guard';
import { loadLogLevel, Player } from '#core/replay';
import { captureFullState } from './state-diff/full-state.ts';
import { compareTickHashes, type Divergence } from './verify/compare-hashes.ts';
import type { ReplayHost, ReplayResult } from './verify/replay-job.ts';

/** Runs the host's job, and reports the result to the host as JSON. */
export async function runReplayJob(definition: Game, { job, report }: ReplayHost): Promise<void> {
  const { log, snapshot, endTick, hashes } = job;
  let player: Player | undefined;
  const replayLog = (game: Game): Divergence | undefined => {
    player = new Player(game, log);
    if (hashes !== undefined) return compareTickHashes(player, hashes, { snapshot, endTick });
    player.seek(endTick);
    return { tick: endTick, state: captureFullState(player.world) };
  };
  let result: ReplayResult;
  try {
    const loadedGame = await loadGame(definition, createReader(job.gameFiles));
    const game = await loadLogLevel(loadedGame, log, createReader(job.logFiles));
    result = { divergence: guard(() => replayLog(game)) };
  } catch (error) {
    result = { error: `at tick ${player?.world.tick ?? 0}, ${error}` };
  }
  report(JSON.stringify(result));
}

function createReader(files: Readonly<Record<string, string>>): ReadFile {
  return async (path) => {
    if (!Object.hasOwn(files, path)) throw new Error(`The game reads ${path}, which the baseline run did not read.`);
    return Uint8Array.from(files[path], (byte) => byte.charCodeAt(0));
  };
}
