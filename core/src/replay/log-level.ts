import { type Game, loadLevelFile } from '../game/index.ts';
import type { ReadFile } from '../state/index.ts';
import type { Log } from './log.ts';

export const isLogForGame = (game: Game, log: Log): boolean => log.game.toLowerCase() === game.id.toLowerCase();

/** False for another game's log, which `Player` rejects with a clearer error than loading its level would give. */
export function needsLevelFile(game: Game, log: Log): boolean {
  return isLogForGame(game, log) && log.level?.startsWith('./') === true;
}

/** Returns `game` with the level file that `log` names, if any. `read` takes paths relative to the log's directory. */
export async function loadLogLevel(game: Game, log: Log, read: ReadFile, { art = false } = {}): Promise<Game> {
  return needsLevelFile(game, log) ? loadLevelFile(game, log.level!, read, { art }) : game;
}
