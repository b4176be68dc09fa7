import { InputError, type ReadFile } from '#core';

/** What an asset import evaluates to in Vite: an inlined file, a full URL, or a path from the origin. */
const URL_PATTERN = /^(data:|blob:|https?:|\/)/;
const HTML_PATTERN = /^\s*<(!doctype )?html/i;
const MAX_NAME_LENGTH = 200;

/**
 * Returns a reader that fetches a game's files. `locate` receives each URL-encoded path, and returns its URL. A path that
 * is already a URL, as from a bundler's asset import, is fetched as it is.
 */
export function fetchFiles(locate: (path: string) => string | URL): ReadFile {
  const readPath = fetchPaths(locate);
  return (path) => (URL_PATTERN.test(path) ? fetchBytes(path, path.slice(0, MAX_NAME_LENGTH)) : readPath(path));
}

/** As `fetchFiles`, but every path goes through `locate`. For Retick's own bundles, whose imports are paths. */
export function fetchPaths(locate: (path: string) => string | URL): ReadFile {
  return async (path) => fetchBytes(locate(path.split('/').map(encodeURIComponent).join('/')), path);
}

async function fetchBytes(url: string | URL, name: string): Promise<Uint8Array> {
  const response = await fetch(url).catch((error: Error) => {
    throw new InputError(`Fetch failed: ${error.message}`, name);
  });
  const contentType = response.headers.get('content-type') ?? '';
  // Vite's servers answer a request for a missing file with index.html, and no game file is HTML.
  if (response.ok && contentType.startsWith('text/html') && HTML_PATTERN.test(await response.clone().text()))
    throw new InputError('The server sent an HTML page instead of this file, so it is probably missing.', name);
  if (response.ok) return response.bytes();
  const reason = contentType.startsWith('text/plain') ? await response.text() : '';
  throw new InputError(`Fetch failed with HTTP status ${response.status}. ${reason.slice(0, 200)}`.trim(), name);
}
