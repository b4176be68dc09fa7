import { formatSuggestion, GameError, isDeferred, rejectArgument, rejectDeferred } from '../state/index.ts';
import type { World } from '../world/index.ts';
import type { CommandArgument, Game } from './define-game.ts';

/** A call of one of the game's commands: its name, and then its arguments. */
export type Command = readonly [name: string, ...args: CommandArgument[]];

export function validateCommands(commands: readonly Command[]): void {
  if (!Array.isArray(commands) || !commands.every(Array.isArray))
    rejectArgument('step', 'commands', "an array of arrays, such as [['buy', 'sword']]", commands);
}

export function assertCommandExists({ options: { commands = {} } }: Game, name: string): void {
  if (!Object.hasOwn(commands, name))
    throw new GameError(`The game has no command "${name}". ${formatSuggestion(name, Object.keys(commands))}`);
}

export function runCommand(world: World, game: Game, [name, ...args]: Command): void {
  assertCommandExists(game, name);
  if (isDeferred(game.options.commands![name](world, ...(args as never[])))) rejectDeferred(`commands.${name}`);
}
