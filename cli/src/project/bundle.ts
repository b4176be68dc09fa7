import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type OutputChunk, type OutputOptions, type Plugin, rolldown } from 'rolldown';
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from 'rolldown/experimental';
import { decodeText, InputError } from '#core/state';
import { createGuardPlugin } from '../guard/plugin.ts';
import { formatPath, readInput } from '../io/index.ts';
import { createAssetPlugin } from './asset-plugin.ts';
import { createBundlingError } from './bundling-error.ts';
import { DependencyRecorder } from './dependency-recorder.ts';
import type { FileDependency } from './dependencies.ts';
import { findPackageDirectory } from './find-game.ts';
import { type GameBundle, HOST, HOST_MODULES, PUBLIC_ENTRIES } from './host-modules.ts';
import { resolveSubpathPattern } from './import-candidates.ts';
import { resolveInternalPath } from './own-package.ts';
import { rawTextPlugin } from './text-plugin.ts';

const ENTRY = '\0entry';
/** As under `retick play`, where logs are recorded. */
const ENVIRONMENT = { MODE: 'development', DEV: true, PROD: false, SSR: false, BASE_URL: '/' };

/** Bundles a game to run in this process, and lists the bundle's file dependencies. */
export async function bundleGame(
  module: string,
): Promise<{ bundle: GameBundle; dependencies: FileDependency[] | undefined }> {
  const imports: string[] = [];
  const recorder = new DependencyRecorder();
  const entry = `import * as module from 'retick:game'; ${HOST}.exported = { ...module }.default;`;
  const { chunk, files } = await runRolldown(module, entry, [createHostPlugin(imports), recorder.plugin], {
    format: 'esm',
    sourcemap: 'hidden',
    sourcemapPathTransform: (path, map) => resolve(dirname(map), path),
  });
  recorder.recordConfigFiles(files);
  const inputFiles = [...recorder.moduleFiles];
  return {
    bundle: { code: chunk.code, sourceMap: chunk.map!.toString(), imports, inputFiles },
    dependencies: recorder.dependencies,
  };
}

/**
 * One self-contained ES module, Retick's core included, for any JavaScript engine. `entry` is the source of its
 * main module, which may import `retick:game` (the game's module), `retick`, `#core/DIRECTORY` and absolute paths.
 */
export async function bundleScript(module: string, entry: string): Promise<string> {
  return (await runRolldown(module, entry, [], { format: 'esm' })).chunk.code;
}

async function runRolldown(
  module: string,
  entry: string,
  plugins: Plugin[],
  output: OutputOptions,
): Promise<{ chunk: OutputChunk; files: string[] }> {
  const directory = dirname(module);
  try {
    await using build = await rolldown({
      input: ENTRY,
      cwd: directory,
      platform: 'browser',
      plugins: [
        createEntryPlugin(module, entry),
        createAssetPlugin(directory),
        ...plugins,
        createGuardPlugin(),
        rawTextPlugin,
        jsonPlugin,
        // A computed import is rewritten to `import.meta.glob`, so that plugin comes second.
        viteDynamicImportVarsPlugin({ sourcemap: true, exclude: /node_modules/, resolver: resolveSubpathPattern }),
        viteImportGlobPlugin({ root: findPackageDirectory(directory) ?? directory, sourcemap: true }),
      ],
      // `play` runs every statement, so this must too.
      treeshake: false,
      moduleTypes: { '.css': 'empty' },
      transform: { define: { 'import.meta': JSON.stringify({ url: pathToFileURL(module), env: ENVIRONMENT }) } },
      // Left as a warning, a missing import would fail later and less clearly.
      onLog: (_, log, handle) => (log.code === 'UNRESOLVED_IMPORT' ? handle('error', log) : undefined),
    });
    const [chunk] = (await build.generate({ ...output, codeSplitting: false, minify: false })).output;
    return { chunk, files: await build.watchFiles };
  } catch (error) {
    throw createBundlingError(error, module, { isGuarded: true });
  }
}

/** Supplies the entry module, and resolves `retick` to the running installation instead of the project's. */
function createEntryPlugin(module: string, entry: string): Plugin {
  return {
    name: 'retick:entry',
    resolveId(id, importer) {
      if (id === ENTRY) return id;
      if (id === 'retick:game') return module;
      const specifier = PUBLIC_ENTRIES.get(id) ?? (importer === ENTRY && id.startsWith('#') ? id : undefined);
      if (specifier) return resolveInternalPath(specifier);
      if (!id.startsWith('retick/')) return undefined;
      const cause = `a game's module loads without a browser, so it cannot import ${id}: only retick and retick/levels.`;
      throw new InputError(`${cause} Page code belongs in page.ts.`, formatPath(importer!));
    },
    load: (id) => (id === ENTRY ? { code: entry, map: { mappings: '' } } : undefined),
  };
}

/** Replaces each of Retick's modules with one that reads its exports from the host, and lists it in `imports`. */
function createHostPlugin(imports: string[]): Plugin {
  const specifiers = new Map(Object.keys(HOST_MODULES).map((specifier) => [resolveInternalPath(specifier), specifier]));
  return {
    name: 'retick:host',
    async load(id) {
      const specifier = specifiers.get(id);
      if (!specifier) return undefined;
      imports.push(specifier);
      const names = Object.keys(await HOST_MODULES[specifier]());
      const lines = names.map((name) => `export const ${name} = ${HOST}['${specifier}'].${name};`);
      return { code: lines.join('\n'), moduleType: 'js', map: { mappings: '' } };
    },
  };
}

/** As in Vite, JSON may start with a byte-order mark. */
const jsonPlugin: Plugin = {
  name: 'retick:json',
  load: {
    filter: { id: /\.json$/ },
    handler: (id) => ({ code: decodeText(readInput(id, formatPath(id)), formatPath(id)), moduleType: 'json' }),
  },
};
