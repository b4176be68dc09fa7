import { basename } from 'node:path';
import { build, createLogger, type InlineConfig, mergeConfig, type Plugin, type Rolldown } from 'vite';
import { type Game, InputError, loadArt, loadGame } from '#core';
import { escapeHtml } from '../io/escape-html.ts';
import { createBundlingError } from '../project/bundling-error.ts';
import { createCapturingReader } from '../project/game-files.ts';
import type { Project } from '../project/index.ts';
import { runModule } from '../project/run-module.ts';
import { renderDocument, FROM_DISK_SCRIPT, ICON } from './document.ts';
import { createSiteGame } from './site-game.ts';
import { generateLoadFunction, formatSpecifier, createViteConfig } from './vite-config.ts';

/** A site's files, by path. */
export type SiteFiles = ReadonlyMap<string, string | Uint8Array>;

const ENTRY = 'virtual:retick-site';

/** Collects every file that a game reads, by loading a new instance of it. A game reads only before tick 0. */
async function collectGameFiles(project: Project): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const read = createCapturingReader(files, project.read);
  await loadArt(await loadGame((await runModule(project.module)) as Game, read), read);
  return files;
}

/** The site's entry module. Each file name has a content hash, so no cache can mix two versions of a game. */
function createEntryPlugin(project: Project, files: ReadonlyMap<string, Uint8Array>): Plugin {
  return {
    name: ENTRY,
    resolveId: (id) => (id === ENTRY ? `\0${ENTRY}` : undefined),
    load(id) {
      if (id !== `\0${ENTRY}`) return undefined;
      const urlEntries = [...files].map(([path, source]) => {
        const reference = this.emitFile({ type: 'asset', name: basename(path), source });
        return `[${JSON.stringify(path)}, import.meta.ROLLUP_FILE_URL_${reference}]`;
      });
      return `import { readEmitted, startSite } from ${formatSpecifier('#pixi/site')};
        startSite({ load: ${generateLoadFunction(project)}, read: readEmitted(new Map([${urlEntries.join(', ')}])) });`;
    },
  };
}

/** Vite only warns about a `new URL` of a missing file, and the site would be built without it. */
function createStrictLogger(): Pick<InlineConfig, 'customLogger'> {
  const logger = createLogger('warn');
  const warnOnce = (message: string): void => {
    const [url] = /new URL\(.*\)(?= doesn't exist)/s.exec(message) ?? [];
    if (url) throw new InputError(`There is no file for ${url}.`);
    logger.warnOnce(message);
  };
  return { customLogger: { ...logger, warnOnce, error: () => {} } };
}

/** Builds a game's static site in memory. Every URL in it is relative. */
export async function bundleSite(project: Project): Promise<SiteFiles> {
  await project.loadArt();
  const buildConfig: InlineConfig = {
    ...createStrictLogger(),
    base: './',
    plugins: [createEntryPlugin(project, await collectGameFiles(project))],
    build: {
      write: false,
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input: { site: ENTRY },
        // Servers and hosts disagree about any other character.
        output: { sanitizeFileName: (name) => name.replaceAll(/[^\w./-]/g, '_') },
        checks: { pluginTimings: false },
      },
    },
  };
  const { output } = (await build(mergeConfig(createViteConfig([project], { isGuarded: false }), buildConfig)).catch(
    (error: unknown) => {
      throw createBundlingError(error, project.module);
    },
  )) as Rolldown.RolldownOutput;

  const entry = output.find((file) => file.type === 'chunk' && file.isEntry) as Rolldown.OutputChunk;
  const links = entry.imports.map((path) => `<link rel="modulepreload" href="./${escapeHtml(path)}">`);
  const head = [
    `<link rel="icon" href="./assets/retick.svg">`,
    `<script defer src="./assets/from-disk.js"></script>`,
    ...links,
  ].join('\n');
  return new Map<string, string | Uint8Array>([
    ...output.map((file) => [file.fileName, file.type === 'chunk' ? file.code : file.source] as const),
    ['assets/retick.svg', ICON],
    ['assets/from-disk.js', FROM_DISK_SCRIPT],
    ['index.html', renderDocument({ title: createSiteGame(project).title, script: `./${entry.fileName}`, head })],
  ]);
}
