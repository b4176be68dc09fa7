import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type DevEnvironment, type EnvironmentModuleNode, isCSSRequest, normalizePath, type Plugin } from 'vite';
import { isUserModule } from '../guard/modules.ts';
import { createBundlingError } from '../project/bundling-error.ts';
import { GameFiles } from '../project/game-files.ts';
import type { ServeConfig, SiteGame } from './site-game.ts';
import { generateLoadFunction, createVirtualModule } from './vite-config.ts';

export const CHANGE_EVENT = 'retick:change';
/** An editor's "save all", or a checkout, is one change. */
const DEBOUNCE_MS = 40;

/** The module that exports a game's `load`. Importing it under a new URL evaluates the game's modules again. */
export const getCodeModuleId = ({ id }: SiteGame): string => `virtual:retick-code/${id}`;

const isUserNode = ({ file }: EnvironmentModuleNode): boolean => file !== null && isUserModule(file);

/** Whether `module` is a user script, or data that one imports. Vite hot-swaps style sheets itself. */
function isPartOfGame(module: EnvironmentModuleNode): boolean {
  const isData = !/\.[cm]?[jt]sx?$/i.test(module.file ?? '') && !isCSSRequest(module.url);
  return isUserNode(module) || (isData && module.importers.values().some(isUserNode));
}

/** Compiles a game on the server, since a browser reports a syntax error only as a failed fetch. */
async function findCompileError(environment: DevEnvironment, root: EnvironmentModuleNode): Promise<string | undefined> {
  const modules = new Set([root]);
  for (const module of modules) {
    try {
      await environment.transformRequest(module === root ? root.id! : module.url);
    } catch (error) {
      return stripVTControlCharacters(createBundlingError(error, module.file ?? module.url).message);
    }
    for (const imported of module.importedModules) if (isPartOfGame(imported)) modules.add(imported);
  }
  return undefined;
}

/** Rereads `file` if the served log uses it. Returns whether the page must reload the level. */
async function refreshReplay({ replay }: ServeConfig, file: string): Promise<boolean> {
  const path = replay?.files.keys().find((name) => normalizePath(resolve(replay.directory, name)) === file);
  if (!replay || path === undefined) return false;
  const bytes = await new GameFiles(replay.directory, { isConfined: true }).read(path).catch(() => undefined);
  // An editor may remove a file before it writes the new one, which is then another change.
  if (bytes) replay.files.set(path, bytes);
  // The log itself is read only by a page that is loading.
  return bytes !== undefined && path !== replay.file;
}

/**
 * Notifies the page when a game's code, or a file that it has read, changes. All user modules are invalidated, not only
 * those that Vite would choose, so that no module retains a stale image or level.
 */
export function createHotReloadPlugins(serveConfig: ServeConfig, filesRead: ReadonlySet<string>): Plugin[] {
  let timer: NodeJS.Timeout | undefined;

  async function notifyClients(environment: DevEnvironment): Promise<void> {
    const { moduleGraph, hot } = environment;
    const time = Date.now();
    const visited = new Set<EnvironmentModuleNode>();
    const roots = serveConfig.games.map((game) => moduleGraph.getModuleById(`\0${getCodeModuleId(game)}`));
    for (const module of moduleGraph.idToModuleMap.values()) {
      if (isPartOfGame(module) || roots.includes(module)) moduleGraph.invalidateModule(module, visited, time, true);
    }
    for (const [index, root] of roots.entries()) {
      if (!root) continue;
      const game = serveConfig.games[index];
      const url = `/@id/__x00__${getCodeModuleId(game)}?t=${time}`;
      hot.send(CHANGE_EVENT, { game: game.id, url, compileError: await findCompileError(environment, root) });
    }
  }

  const watcher: Plugin = {
    name: 'retick:hot-reload',
    applyToEnvironment: ({ name }) => name === 'client',
    configureServer({ watcher }) {
      const { replay } = serveConfig;
      if (replay) watcher.add([...replay.files.keys()].map((path) => resolve(replay.directory, path)));
    },
    async hotUpdate({ file, modules }) {
      const isLevelOfLog = await refreshReplay(serveConfig, file);
      if (!isLevelOfLog && !filesRead.has(file) && !modules.some(isPartOfGame)) return undefined;
      clearTimeout(timer);
      timer = setTimeout(() => void notifyClients(this.environment), DEBOUNCE_MS);
      // With no module left to update, Vite does not reload the page.
      return [];
    },
    closeBundle: () => clearTimeout(timer),
  };
  const sources = serveConfig.games.map((game) =>
    createVirtualModule(getCodeModuleId(game), () => `export const load = ${generateLoadFunction(game)};`),
  );
  return [watcher, ...sources];
}
