import { basename, dirname, resolve } from 'node:path';
import { CompiledLog } from '#core/replay';
import { readInput } from '../io/index.ts';
import { listSampleIds } from '../project/find-game.ts';
import { openLogLevel } from '../project/log-level.ts';
import { findGame, type GameLocation, loadProject, openLog } from '../project/index.ts';
import { sortSampleIds } from './gallery.ts';
import { createSiteGame, type ServeConfig } from './site-game.ts';

/** Loads the game in Node first, so that its errors are reported as `retick replay` reports them. */
export async function loadServeConfig({ game, replay }: { game?: string; replay?: string }): Promise<ServeConfig> {
  if (replay !== undefined) return loadReplayConfig(replay, game);
  const location = findGame({ game, sample: 'meadow' });
  const isGallery = game === undefined && location.origin === 'sample';
  const locations = isGallery ? sortSampleIds(listSampleIds()).map(findSample) : [location];
  return {
    games: await Promise.all(locations.map(async (gameLocation) => createSiteGame(await loadProject(gameLocation)))),
  };
}

const findSample = (id: string): GameLocation => findGame({ sample: id });

/** A log can be in any directory, so only the files that it needs are served. */
async function loadReplayConfig(path: string, gameOption: string | undefined): Promise<ServeConfig> {
  const { game, log, project } = await openLog(path, { game: gameOption });
  void new CompiledLog(game, log);
  const file = basename(path);
  const files = new Map([[file, readInput(path)]]);
  await openLogLevel(project.game, log, { art: true, capturedFiles: files });
  return { games: [createSiteGame(project)], replay: { file, directory: resolve(dirname(path)), files } };
}
