import { type Game, InputError, type ReadFile } from '#core';
import { fetchPaths } from '../session/fetch-files.ts';
import { mount, showFailure } from '../session/mount.ts';
import type { Guard, MountOptions, Page, RunOptions, Session } from '../session/types.ts';
import { assertBrowserSupported } from '../dom/browser-support.ts';
import { addStyle } from '../dom/elements.ts';
import { addHints } from './hints.ts';
import { parseQuery, QUERY_PARAMETERS, type QueryParameter } from './query.ts';

interface PageModule extends Pick<RunOptions, 'seed'> {
  readonly default: Page;
  readonly allowedQueryParameters?: readonly QueryParameter[];
}

export interface Site {
  /** Imports the game and page modules. An error thrown during import is displayed on the page. */
  load(): Promise<readonly [{ default: Game }, PageModule]>;
  readonly read: ReadFile;
  readonly guard?: Guard;
  /** Whether every query parameter applies, as under `retick play`. Otherwise only those that the page allows do. */
  readonly isDevelopment?: boolean;
}

const DOCUMENT_CSS = ':where(html, body, #game) { height: 100%; margin: 0; } :where(html) { background: #0c0e18; }';

/** Plays a game in the element `#game`, with the focus. */
export async function startSite({ load, read, guard, isDevelopment }: Site): Promise<Session> {
  const element = document.getElementById('game')!;
  addStyle(element, DOCUMENT_CSS, new AbortController().signal);
  const loadSite = async (): Promise<[Game, MountOptions]> => {
    // Before the game's top-level code, which may use a missing built-in.
    assertBrowserSupported();
    const [{ default: game }, { default: page, allowedQueryParameters = [], seed = 0 }] = await load();
    // Parsed under `retick play` too, so that an invalid list is reported before a build.
    const allowedOptions = parseQuery(location.search, allowedQueryParameters);
    const runOptions = isDevelopment ? parseQuery(location.search, QUERY_PARAMETERS) : allowedOptions;
    return [game, { ...runOptions, seed: runOptions.seed ?? seed, page, read, guard, focus: true }];
  };
  const [game, options] = await loadSite().catch((error: unknown) => {
    showFailure(element, error);
    throw error;
  });
  const session = await mount(element, game, options);
  addHints(session);
  return session;
}

/** Reads the files that a build emitted. `urls` maps each source path to its URL. */
export function readEmitted(urls: ReadonlyMap<string, string>): ReadFile {
  return fetchPaths((escaped) => {
    const path = decodeURIComponent(escaped);
    const url = urls.get(path);
    if (url === undefined) throw new InputError('The build did not copy this file.', path);
    return url;
  });
}
