import { dirname, resolve } from 'node:path';
import type { Game } from '#core/game';
import { loadLogLevel, type Log, needsLevelFile } from '#core/replay';
import { createCapturingReader, GameFiles } from './game-files.ts';

interface LogLevelOptions {
  readonly art?: boolean;
  /** Receives each file that is read, by its path relative to the log's directory. */
  readonly capturedFiles?: Map<string, Uint8Array>;
}

/** Returns `game` with the level file that `log` names, if any. Reads are confined to the log's directory. */
export async function openLogLevel(game: Game, log: Log, { art, capturedFiles }: LogLevelOptions): Promise<Game> {
  if (!needsLevelFile(game, log)) return game;
  const files = new GameFiles(resolve(dirname(log.file)), { isConfined: true });
  const readFile = capturedFiles ? createCapturingReader(capturedFiles, files.read) : files.read;
  return files.withDisplayPaths(loadLogLevel(game, log, readFile, { art }));
}
