import { hasLevel } from '#core/game';
import { formatLog, parseLog, Player } from '#core/replay';
import { decodeText, InputError, formatSuggestion } from '#core/state';
import { readInput, runInterruptible } from '../io/index.ts';
import { findGame, runGameCode, loadProject, type OpenedLog, openLog } from '../project/index.ts';

export interface StartFlags {
  readonly game?: string;
  readonly level?: string;
}

/** The log that a search starts from, with its text. Without a file, it is the beginning of a level. */
export async function openStart(path: string | undefined, flags: StartFlags): Promise<OpenedLog & { text: string }> {
  const { level } = flags;
  if (path !== undefined) {
    if (level !== undefined) throw new InputError('A log specifies its own level. Pass a log or --level, not both.');
    return { ...(await openLog(path, flags)), text: decodeText(readInput(path), path) };
  }
  const project = await loadProject(findGame({ game: flags.game }));
  const { game } = project;
  if (level !== undefined && !hasLevel(game, level)) {
    throw new InputError(`The game has no level "${level}". ${formatSuggestion(level, game.levels.keys())}`, '--level');
  }
  const file = `${game.id}.replay`;
  const text = formatLog({ file, game: game.id, level, seed: 0, save: undefined, ticks: 0, entries: [] });
  return { game, project, log: parseLog(text, file), text };
}

/** Replays the starting log, and prints its first failure. Every extension of a failing log would also fail. */
export async function validateStartLog({ game, log }: OpenedLog): Promise<boolean> {
  const player = runGameCode(() => new Player(game, log));
  const failures = await runInterruptible(
    () => runGameCode(() => player.run(), player.world),
    () => `${log.file}: stopped at tick ${player.world.tick} of ${log.ticks}.`,
  );
  if (failures.length === 0) return true;
  console.error(failures[0].message);
  console.error('A search must start from a log that passes. Correct or remove the lines that fail.');
  return false;
}

/** Runs a search under the guard. `outcome` is printed on Ctrl-C. */
export function runSearch<Result>(search: () => Result, outcome = 'Nothing was written.'): Promise<Result> {
  return runInterruptible(
    () => runGameCode(search),
    () => `Stopped. ${outcome}`,
  );
}
