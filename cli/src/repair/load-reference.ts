import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as runningEngine from '#core';
import { type Game, InputError, type Log } from '#core';
import { needsLevelFile } from '#core/replay';
import { formatPath } from '../io/index.ts';
import { GameFiles } from '../project/game-files.ts';
import { type GameLocation, loadProject } from '../project/index.ts';
import { sendHeartbeat } from '../suite/heartbeat.ts';
import { runGuarded } from '../suite/play.ts';
import { type Engine, runModuleWithInstalledEngine } from './installed-engine.ts';

/** A version of a game on disk. */
export interface ReferenceSource {
  readonly location: GameLocation;
  /** The directory in that version that corresponds to the log's. */
  readonly logDirectory: string;
  readonly hasInstalledEngine: boolean;
}

export interface Reference {
  readonly game: Game;
  readonly engine: Engine;
  /** The absolute paths of the modules and levels that were read, when the running engine is used. */
  readonly inputFiles: readonly string[];
  readonly caveats: readonly string[];
}

/** Loads a new instance of the reference version, with its own copy of the level file that `log` names. */
export async function loadReference(source: ReferenceSource, log: Log): Promise<Reference> {
  const reference = await (source.hasInstalledEngine ? loadWithInstalledEngine : loadWithRunningEngine)(
    source.location,
  );
  if (!needsLevelFile(reference.game, log)) return reference;
  const hasOwnLevel = existsSync(join(source.logDirectory, log.level!));
  const files = new GameFiles(hasOwnLevel ? source.logDirectory : resolve(dirname(log.file)), { isConfined: true });
  const game = await files.withDisplayPaths(reference.engine.loadLevelFile(reference.game, log.level!, files.read));
  if (hasOwnLevel) return { ...reference, game, inputFiles: [...reference.inputFiles, ...files.requestedFiles] };
  const levelPath = join(dirname(log.file), log.level!);
  return { ...reference, game, caveats: [`${levelPath} is not in it, so both versions use its current contents.`] };
}

async function loadWithRunningEngine(location: GameLocation): Promise<Reference> {
  const { game, inputFiles } = await loadProject(location, { fresh: true });
  return { game, inputFiles, engine: runningEngine, caveats: [] };
}

async function loadWithInstalledEngine({ module, directory }: GameLocation): Promise<Reference> {
  const { engine, definition } = await runModuleWithInstalledEngine(module);
  if (typeof (definition as Game | undefined)?.id !== 'string')
    throw new InputError('its default export is not a game.', formatPath(module));
  const game = await engine.loadGame(definition as Game, new GameFiles(directory).read);
  return { game, engine, inputFiles: [], caveats: [] };
}

/** The message of the first `expect` line of `log` that fails on the reference. */
export function findFailedExpectation({ engine, game }: Reference, log: Log): string | undefined {
  sendHeartbeat(0);
  return runGuarded(() => {
    const player = new engine.Player(game, log);
    do {
      for (const mark of player.marks) {
        const failure = mark.kind === 'expect' && player.test(mark);
        if (failure) return failure.message;
      }
      sendHeartbeat(player.world.tick + 1);
    } while (player.step());
    return undefined;
  });
}
