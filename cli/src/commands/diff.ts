import { findDivergentTick, type HashSource, Player } from '#core/replay';
import { GameError, InputError } from '#core/state';
import { formatChangeLines } from '../state-diff/format-changes.ts';
import { formatCaveats, loadOtherVersion } from '../state-diff/other-version.ts';
import { describeError, GameCodeError, print, runInterruptible } from '../io/index.ts';
import { findGame, runGameCode, loadProject, openLog, type Project, readLog } from '../project/index.ts';
import { captureFullState } from '../state-diff/full-state.ts';

export interface DiffOptions {
  readonly game?: string;
  readonly against: string;
}

const MAX_LISTED_CHANGES = 40;
const CURRENT_VERSION = 'this version';

/** `retick diff LOG --against REF_OR_PATH`: returns 0 if both versions give the same hash on every tick, else 1. */
export async function runDiffCommand(path: string, { game, against }: DiffOptions): Promise<number> {
  const currentProject = await loadProject(findGame({ game, log: readLog(path) }), { fresh: true });
  const currentPlayer = await createPlayer(path, currentProject);
  const { project: otherProject, caveats } = await loadOtherVersion(against, currentProject);
  const otherPlayer = await createPlayer(path, otherProject).catch((error: unknown) => {
    throw prefixErrorWithVersion(error, against);
  });

  const { ticks } = currentPlayer.log;
  const getOtherHash = createHashSource(otherPlayer, against);
  const getCurrentHash = createHashSource(currentPlayer, CURRENT_VERSION);
  const tick = await runInterruptible(
    () => findDivergentTick(getOtherHash, getCurrentHash, 0, ticks),
    () => `${path}: stopped at tick ${otherPlayer.world.tick} of ${ticks}.`,
  );
  if (tick !== undefined) {
    const [before, after] = [otherPlayer, currentPlayer].map(({ world }) => captureFullState(world));
    const lines = formatChangeLines(before, after, MAX_LISTED_CHANGES);
    await print(`The runs first differ at tick ${tick} (${against} → ${CURRENT_VERSION}):\n  ${lines.join('\n  ')}\n`);
    if (caveats.length > 0) console.error(`${against} may not be exact:\n${formatCaveats(caveats)}`);
    return 1;
  }
  if (caveats.length > 0)
    throw new InputError(`No difference was found, but ${against} could not be reproduced:\n${formatCaveats(caveats)}`);
  await print(`${against} and ${CURRENT_VERSION} play ${path} the same for ${ticks} ticks.\n`);
  return 0;
}

async function createPlayer(path: string, project: Project): Promise<Player> {
  const { game, log } = await openLog(path, { game: project });
  return runGameCode(() => new Player(game, log));
}

function createHashSource(player: Player, version: string): HashSource {
  return (tick) => {
    try {
      runGameCode(() => player.seek(tick), player.world);
      return player.world.hash();
    } catch (error) {
      throw prefixErrorWithVersion(error, version);
    }
  };
}

function prefixErrorWithVersion(error: unknown, version: string): unknown {
  if (!(error instanceof InputError || error instanceof GameCodeError || error instanceof GameError)) return error;
  const { message, status } = describeError(error);
  const prefixedMessage = `In ${version}: ${message}`;
  return status === 2 ? new InputError(prefixedMessage) : new GameError(prefixedMessage);
}
