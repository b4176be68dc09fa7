import { join } from 'node:path';
import { type InlineConfig, normalizePath, type Plugin } from 'vite';
import { createGuardPlugin } from '../guard/plugin.ts';
import { isInside, isSamePath } from '../io/index.ts';
import { ASSET_PATTERN, createAssetPlugin } from '../project/asset-plugin.ts';
import { PUBLIC_ENTRIES } from '../project/host-modules.ts';
import { type GameLocation, resolveInternalPath } from '../project/index.ts';
import { rawTextPlugin } from '../project/text-plugin.ts';
import { findPageModule, findProjectRoot } from './site-game.ts';

const BROWSER_ENTRIES = new Map([...PUBLIC_ENTRIES, ['retick/pixi', '#pixi']]);
const DEFAULT_PAGE = 'virtual:retick-page';

/** Formats a path, or an internal specifier such as `#core`, as a string literal for generated code. */
export function formatSpecifier(path: string): string {
  return JSON.stringify(normalizePath(path.startsWith('#') ? resolveInternalPath(path) : path));
}

/** The source of a site's `load`. A game with no page of its own gets the pause menu. */
export function generateLoadFunction(game: GameLocation): string {
  const modules = [game.module, findPageModule(game) ?? DEFAULT_PAGE];
  return `() => Promise.all([${modules.map((path) => `import(${formatSpecifier(path)})`).join(', ')}])`;
}

export function createVirtualModule(id: string, source: () => string): Plugin {
  return {
    name: id,
    resolveId: (requestedId) => (requestedId === id ? `\0${id}` : undefined),
    load: (requestedId) => (requestedId === `\0${id}` ? source() : undefined),
  };
}

/** Resolves `retick` to the running installation instead of the project's, as `replay` does. */
const entriesPlugin: Plugin = {
  name: 'retick:entries',
  enforce: 'pre',
  resolveId(id, importer) {
    const specifier = BROWSER_ENTRIES.get(id);
    return specifier && this.resolve(normalizePath(resolveInternalPath(specifier)), importer);
  },
};

/** An asset import evaluates to a path in game code, and to a URL in page code. */
function createPageAssetPlugin(game: GameLocation): Plugin {
  const isPageCode = (file: string): boolean => {
    const pageModule = findPageModule(game);
    return (pageModule !== undefined && isSamePath(file, pageModule)) || isInside(join(game.directory, 'page'), file);
  };
  return {
    name: 'retick:page-files',
    enforce: 'pre',
    resolveId: {
      filter: { id: ASSET_PATTERN },
      async handler(id, importer) {
        if (!importer || !isPageCode(importer)) return undefined;
        const file = await this.resolve(id.replace(/\?url$/, ''), importer);
        // With this query, Vite handles the file and the asset plugin does not.
        return file && `${file.id}?url&no-inline`;
      },
    },
  };
}

/** The configuration that `play` and `build` share. A project's Vite configuration is ignored, as it is by `replay`. */
export function createViteConfig(games: readonly GameLocation[], { isGuarded }: { isGuarded: boolean }): InlineConfig {
  return {
    root: findProjectRoot(games[0]),
    configFile: false,
    envDir: false,
    publicDir: false,
    clearScreen: false,
    logLevel: 'warn',
    resolve: { tsconfigPaths: true },
    plugins: [
      entriesPlugin,
      ...games.map(createPageAssetPlugin),
      createAssetPlugin(games[0].directory) as Plugin,
      rawTextPlugin as Plugin,
      createVirtualModule(DEFAULT_PAGE, () => `export { addPauseMenu as default } from 'retick/pixi';`),
      ...games.map(({ module }) => createGuardPlugin({ game: module, runTime: isGuarded }) as Plugin),
    ],
  };
}
