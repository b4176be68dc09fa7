import type { IncomingMessage } from 'node:http';
import { join, resolve } from 'node:path';
import { isFileLoadingAllowed, normalizePath, type Plugin, type ViteDevServer } from 'vite';
import { InputError } from '#core/state';
import { describeError, readInput, resolveRealPath } from '../io/index.ts';
import { renderDocument, ICON } from './document.ts';
import { renderGallery, renderThumbnail } from './gallery.ts';
import { type HttpResponse, sendResponse } from './http-response.ts';
import { getEntryModuleId, ROUTE_PREFIX } from './play-entry.ts';
import { canSaveLogs, handleSaveRequest } from './save-route.ts';
import type { ServeConfig } from './site-game.ts';
import { findImportLocation, mapSourceLocation } from './source-location.ts';

export interface RouteContext {
  readonly serveConfig: ServeConfig;
  /** The routes add each file that a game reads, so that a change to it reloads the game. */
  readonly filesRead: Set<string>;
  readonly saveToken: string;
}

const BINARY_TYPE = 'application/octet-stream';
const FORBIDDEN: HttpResponse = [403, 'text/plain', "This file is private, or outside the game's project."];

function findRealPath(path: string): string | undefined {
  try {
    return normalizePath(resolveRealPath(path));
  } catch {
    return undefined;
  }
}

/** Vite checks a path as it is written, so by itself it would follow a symbolic link out of the project. */
function isForbidden({ environments }: ViteDevServer, path: string): boolean {
  const realPath = findRealPath(path);
  return realPath !== undefined && !isFileLoadingAllowed(environments.client.config, realPath);
}

function renderPage({ games }: ServeConfig, url: URL): HttpResponse {
  const game = games.find(({ id }) => id === url.searchParams.get('game')) ?? games[0];
  const { head = '', body } = games.length > 1 ? renderGallery(games, game) : {};
  const icon = `<link rel="icon" href="${ROUTE_PREFIX}/icon">`;
  const script = `/@id/__x00__${getEntryModuleId(game)}`;
  return [200, 'text/html', renderDocument({ title: game.title, script, head: icon + head, body })];
}

/** Returns the response to a request, or undefined to pass it on to Vite. */
async function handleRequest(
  server: ViteDevServer,
  { serveConfig, filesRead, saveToken }: RouteContext,
  request: IncomingMessage,
): Promise<HttpResponse | undefined> {
  const url = new URL(`http://127.0.0.1${request.url}`);
  const pathname = decodeURIComponent(url.pathname);
  if (pathname === '/' || pathname === '/index.html') return renderPage(serveConfig, url);
  if (pathname.toLowerCase().startsWith('/__open-in-editor')) return FORBIDDEN;
  if (!pathname.startsWith(`${ROUTE_PREFIX}/`)) {
    const absolutePath = pathname.replace(/^\/@(?:fs|id)\/+([a-z]:)?/i, (_, drive = '/') => drive);
    const file = absolutePath === pathname ? join(server.config.root, pathname) : absolutePath;
    return isForbidden(server, file) ? FORBIDDEN : undefined;
  }

  const [route, id] = pathname.slice(ROUTE_PREFIX.length + 1).split('/');
  const game = serveConfig.games.find((candidate) => candidate.id === id);
  const getParameter = (name: string): string => url.searchParams.get(name) ?? '';
  const path = getParameter('path');
  if (route === 'icon') return [200, 'image/svg+xml', ICON];
  if (route === 'trace')
    return [200, 'application/json', JSON.stringify(mapSourceLocation(server, getParameter('location')))];
  if (route === 'trace-import')
    return [200, 'text/plain', findImportLocation(server, getParameter('specifier'), getParameter('name')) ?? ''];
  if (route === 'save' && game && canSaveLogs(game)) return handleSaveRequest(request, url, game, saveToken);
  if (route === 'thumbnail' && game) return [200, 'image/png', await renderThumbnail(game)];
  if (route === 'replay' && serveConfig.replay?.files.has(path))
    return [200, BINARY_TYPE, serveConfig.replay.files.get(path)!];
  if (route !== 'file' || !game) return undefined;
  const file = resolve(game.directory, path);
  if (isForbidden(server, file)) return FORBIDDEN;
  filesRead.add(normalizePath(file));
  const bytes = readInput(file, path);
  server.watcher.add(file);
  return [200, BINARY_TYPE, bytes];
}

/** Serves the page and the files that a game reads, and denies access outside the project. */
export function createRoutesPlugin(context: RouteContext): Plugin {
  return {
    name: 'retick:routes',
    configureServer(server) {
      server.middlewares.use(async (request, response, next) => {
        try {
          const result = await handleRequest(server, context, request);
          if (result) sendResponse(response, result);
          else next();
        } catch (error) {
          sendResponse(response, [error instanceof InputError ? 404 : 400, 'text/plain', describeError(error).message]);
        }
      });
    },
  };
}
