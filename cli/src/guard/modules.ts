import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'rolldown';
import { viteDynamicImportVarsPlugin, viteImportGlobPlugin } from 'rolldown/experimental';
import { type ESTree, parseSync } from 'rolldown/utils';
import { resolveRealPath } from '../io/paths.ts';

const RETICK_ROOT = fileURLToPath(new URL('../..', import.meta.resolve('#core')));
const RETICK_CODE = /^(dist|(core|cli|render-pixi|render-node-canvas)[\\/]src)[\\/]/;

/** Whether `file` is a user script, as opposed to data, a package or Retick itself. */
export function isUserModule(file: string): boolean {
  if (!isAbsolute(file) || !/\.[cm]?[jt]sx?$/i.test(file) || /[\\/]node_modules[\\/]/.test(file)) return false;
  return !RETICK_CODE.test(relative(RETICK_ROOT, file));
}

/** Returns undefined on a syntax error, which the bundler reports in more detail. */
export function parseModule(file: string, code: string): ESTree.Program | undefined {
  const { program, errors } = parseSync(file, code);
  return errors.length === 0 ? program : undefined;
}

/**
 * Finds the user modules that `game` imports, directly or not. A dev server loads them in any order, so this bundles
 * the game in advance, with the plugins that expand globs and computed imports. `root` is the base of absolute globs.
 */
export async function findGameModules(
  game: string,
  root: string,
  resolveId: (source: string, importer: string) => Promise<string | undefined>,
): Promise<ReadonlySet<string>> {
  // Vite adds a query to the id of a sample, which is under node_modules.
  const [entry] = ((await resolveId(game, game)) ?? resolveRealPath(game)).split('?');
  const modules = new Set<string>();
  const collector: Plugin = {
    name: 'retick:game-modules',
    async resolveId(source, importer) {
      const id = importer === undefined ? entry : ((await resolveId(source, importer)) ?? source);
      return { id, external: id !== entry && !isUserModule(id) };
    },
    load: (id) => void modules.add(id),
  };
  const plugins = [collector, viteDynamicImportVarsPlugin({ resolver: resolveId }), viteImportGlobPlugin({ root })];
  // The caller's own build reports any error, when it reaches that module.
  await build({ input: entry, plugins, write: false, logLevel: 'silent' }).catch(() => {});
  return modules;
}
