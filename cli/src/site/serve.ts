import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer, type InlineConfig, mergeConfig, normalizePath, type ViteDevServer } from 'vite';
import { InputError } from '#core/state';
import { describeFileError, exitOnInterrupt, writeAtomically, resolveRealPath } from '../io/index.ts';
import { readOwnPackage } from '../project/index.ts';
import { createHotReloadPlugins } from './hot-reload.ts';
import { getEntryModuleId, generatePlayEntry } from './play-entry.ts';
import { createRoutesPlugin } from './routes.ts';
import { findPageModule, findProjectRoot, type ServeConfig } from './site-game.ts';
import { createViteConfig, createVirtualModule } from './vite-config.ts';

const HOST = '127.0.0.1';
/** Dependencies that are CommonJS or hundreds of files. Bundled at start-up, since a late one forces a reload. */
const BUNDLED = ['pixi.js', 'pixi.js/unsafe-eval', 'howler', '@rgrove/parse-xml'];
/** The rest are served as they are. */
const UNBUNDLED = ['retick', 'fflate', 'fzstd', 'tweakpane', 'valibot'];
/** Disk space for those bundles and their source maps. */
const CACHE_BYTES = 16 * 2 ** 20;

export interface PlayServer extends AsyncDisposable {
  readonly url: string;
  readonly vite: ViteDevServer;
}

function createPlayConfig(serveConfig: ServeConfig, cacheDir: string, port: number | undefined): InlineConfig {
  const { games, replay } = serveConfig;
  const saveToken = randomBytes(32).toString('hex');
  const options = { isGallery: games.length > 1, replay: replay?.file, saveToken };
  const entries = games.map((game) =>
    createVirtualModule(getEntryModuleId(game), () => generatePlayEntry(game, options)),
  );
  const sources = games.flatMap((game) => [game.module, findPageModule(game) ?? []].flat());
  const alias = BUNDLED.map((name) => ({
    find: new RegExp(`^${RegExp.escape(name)}$`),
    replacement: normalizePath(fileURLToPath(import.meta.resolve(name))),
  }));
  const filesRead = new Set<string>();
  const playConfig: InlineConfig = {
    appType: 'custom',
    // Under node_modules, so that the bundles are not treated as user modules.
    cacheDir: join(cacheDir, 'node_modules/.vite'),
    plugins: [
      createRoutesPlugin({ serveConfig, filesRead, saveToken }),
      createHotReloadPlugins(serveConfig, filesRead),
      ...entries,
    ],
    resolve: { alias },
    optimizeDeps: { include: BUNDLED, exclude: UNBUNDLED, entries: sources.map(escapeGlob), holdUntilCrawlEnd: false },
    server: {
      host: HOST,
      port,
      strictPort: port !== undefined,
      cors: false,
      fs: { allow: [findProjectRoot(games[0]), readOwnPackage().directory, cacheDir] },
    },
  };
  return mergeConfig(createViteConfig(games, { isGuarded: true }), playConfig);
}

const escapeGlob = (path: string): string => normalizePath(path).replaceAll(/[()[\]{}*?!+@|]/g, '\\$&');

/** Vite parses these characters as URL syntax or a Windows stream name, and would serve a page that cannot load. */
function assertServablePath(path: string): void {
  const [character] = /[#?:]/.exec(path.slice(parse(path).root.length)) ?? [];
  if (character)
    throw new InputError(`cannot be served, because its path has a "${character}". Rename or move it.`, path);
}

/** On a full disk, Vite would leave the page waiting forever. */
function assertFreeDiskSpace(directory: string): void {
  const path = join(directory, 'space-check');
  writeAtomically(path, new Uint8Array(CACHE_BYTES));
  rmSync(path);
}

/** Serves games on the loopback address. With no port, it uses the first free one from 5173. */
export async function startPlayServer(serveConfig: ServeConfig, port?: number): Promise<PlayServer> {
  for (const { module } of serveConfig.games) assertServablePath(module);
  // Without a listener, Ctrl-C would skip the removal of `cacheDir`.
  using _stop = exitOnInterrupt(() => 'Stopped before the server had started.');
  // One per server, so that bundles are never stale or shared, and the project can be read-only.
  const cacheDir = resolveRealPath(mkdtempSync(join(tmpdir(), 'retick-play-')));
  const removeCache = (): void => rmSync(cacheDir, { recursive: true, force: true });
  process.once('exit', removeCache);
  assertFreeDiskSpace(cacheDir);
  const vite = await createServer(createPlayConfig(serveConfig, cacheDir, port));

  async function close(): Promise<void> {
    await vite.close();
    removeCache();
    process.off('exit', removeCache);
  }

  try {
    await vite.listen();
  } catch (error) {
    await close();
    const cause = /in use/.test((error as Error).message) ? 'another program is using it' : describeFileError(error);
    throw new InputError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  }
  void vite.environments.client.warmupRequest(getEntryModuleId(serveConfig.games[0]));
  const url = `http://${HOST}:${(vite.httpServer!.address() as AddressInfo).port}/`;
  return { url, vite, [Symbol.asyncDispose]: close };
}
