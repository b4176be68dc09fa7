import { CHANGE_EVENT, getCodeModuleId } from './hot-reload.ts';
import { canSaveLogs } from './save-route.ts';
import type { SiteGame } from './site-game.ts';
import { formatSpecifier } from './vite-config.ts';

/** The URL prefix of Retick's routes. */
export const ROUTE_PREFIX = '/@retick';

export interface EntryOptions {
  /** Whether the page lists the samples around the game. */
  readonly isGallery: boolean;
  /** The file name of the log to watch. */
  readonly replay?: string;
  /** Authorises the page to save logs. */
  readonly saveToken: string;
}

export const getEntryModuleId = ({ id }: SiteGame): string => `virtual:retick-play/${id}`;

/** The script that `retick play` runs in the browser. */
export function generatePlayEntry(game: SiteGame, { isGallery, replay, saveToken }: EntryOptions): string {
  const generateReader = (route: string): string =>
    `fetchPaths((path) => ${JSON.stringify(`${ROUTE_PREFIX}/${route}?path=`)} + path)`;
  const lines = [
    `import { guard } from ${formatSpecifier('#core/guard')};`,
    `import { fetchPaths, showKeys, startSite, traceErrors } from ${formatSpecifier('#pixi/site')};`,
    `import { attachDevtools } from ${formatSpecifier('#pixi/devtools')};`,
    `import { load } from ${JSON.stringify(getCodeModuleId(game))};`,
    'let tools;',
    // A game that could not start has no tools, and nothing to replay.
    `import.meta.hot.on('${CHANGE_EVENT}', async (change) => {`,
    `  if (change.game === ${JSON.stringify(game.id)}) tools ? (await tools).reload(change) : location.reload();`,
    '});',
    `traceErrors('${ROUTE_PREFIX}/trace');`,
    `const read = ${generateReader(`file/${encodeURIComponent(game.id)}`)};`,
    `const session = await startSite({ load, read, guard, isDevelopment: true });`,
    // For the browser's console.
    'globalThis.retick = session;',
  ];
  if (isGallery) {
    lines.push(
      `showKeys(session, document.getElementById('keys'));`,
      // Deferred, so that rendering the thumbnails does not delay the game's start.
      `for (const image of document.querySelectorAll('img[data-src]')) image.src = image.dataset.src;`,
    );
  }
  const log = replay && `{ file: ${JSON.stringify(replay)}, read: ${generateReader('replay')} }`;
  const saveUrl = `${ROUTE_PREFIX}/save/${encodeURIComponent(game.id)}`;
  const saveEndpoint = canSaveLogs(game) ? JSON.stringify({ url: saveUrl, token: saveToken }) : undefined;
  lines.push(`tools = attachDevtools(session, { read, replay: ${log}, saveEndpoint: ${saveEndpoint} });`);
  return lines.join('\n');
}
