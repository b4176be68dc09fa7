import { type Game, isGame, loadArt, loadGame } from '#core/game';
import { type Log, MAX_LOG_LENGTH, parseLog } from '#core/replay';
import { InputError, type ReadFile } from '#core/state';
import { formatPath, readInput } from '../io/index.ts';
import { findGame, type GameLocation } from './find-game.ts';
import { GameFiles } from './game-files.ts';
import { openLogLevel } from './log-level.ts';
import { listBundleInputs, runModule } from './run-module.ts';

/** A game that is ready to simulate, and where it came from. */
export interface Project extends GameLocation {
  readonly game: Game;
  /** Reads from the directory of the game's module. */
  readonly read: ReadFile;
  /** The absolute paths of the modules and levels that the game was loaded from. */
  readonly inputFiles: readonly string[];
  /** Reads the game's images and fonts, once, so that it can be drawn. */
  loadArt(): Promise<void>;
}

export interface OpenOptions {
  /** The `--game` option, or a game that is already loaded. */
  readonly game?: string | Project;
  /** Whether it will be drawn. */
  readonly art?: boolean;
}

export interface OpenedLog {
  /** The project's game, with the level file that the log names. */
  readonly game: Game;
  readonly log: Log;
  readonly project: Project;
}

const projects = new Map<string, Promise<Project>>();

/**
 * Loads a game and its levels, once per process. With `fresh`, it evaluates the module again and bypasses the cache.
 */
export function loadProject(location: GameLocation, { fresh = false } = {}): Promise<Project> {
  return fresh ? createProject(location) : projects.getOrInsertComputed(location.module, () => createProject(location));
}

async function createProject(location: GameLocation): Promise<Project> {
  const definition = await runModule(location.module);
  if (!isGame(definition)) {
    throw new InputError(
      'its default export is not a game. Write: export default defineGame({ … })',
      formatPath(location.module),
    );
  }
  const files = new GameFiles(location.directory);
  const game = await files.withDisplayPaths(loadGame(definition, files.read));
  const inputFiles = [...(await listBundleInputs(location.module)), ...files.requestedFiles];
  let art: Promise<void> | undefined;
  return {
    ...location,
    game,
    inputFiles,
    read: files.read,
    loadArt: () => (art ??= files.withDisplayPaths(loadArt(game, files.read))),
  };
}

/** Reads a log's file. */
export function readLog(path: string): Log {
  return parseLog(readInput(path, path, MAX_LOG_LENGTH), path);
}

/** Reads a log, and loads the game and the level that it needs. */
export async function openLog(path: string, { game: gameOption, art = false }: OpenOptions = {}): Promise<OpenedLog> {
  const log = readLog(path);
  const project = typeof gameOption === 'object' ? gameOption : await loadProject(findGame({ game: gameOption, log }));
  if (art) await project.loadArt();
  return { game: await openLogLevel(project.game, log, { art }), log, project };
}
