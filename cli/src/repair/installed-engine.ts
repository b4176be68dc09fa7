import { Console } from 'node:console';
import { createRequire, findPackageJSON } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Retick from '#core';
import { loadCachedBundle } from '../project/bundle-cache.ts';
import { compileBundle } from '../project/compile-bundle.ts';
import { HOST_MODULES, PUBLIC_ENTRIES } from '../project/host-modules.ts';
import { readOwnPackage } from '../project/own-package.ts';
import { resolveRealPath } from '../io/paths.ts';

export type Engine = typeof Retick;

/** The directory of the Retick package that `module` resolves. Undefined if there is none, or it is the running one. */
export function findInstalledEngine(module: string): string | undefined {
  try {
    const directory = resolveRealPath(dirname(findPackageJSON('retick', module)!));
    return directory === resolveRealPath(readOwnPackage().directory) ? undefined : directory;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND') return undefined;
    throw error;
  }
}

/** Evaluates a game's module with the Retick package that its own project has installed. */
export async function runModuleWithInstalledEngine(module: string): Promise<{ engine: Engine; definition: unknown }> {
  const importEntry = (name: string): Promise<Engine> =>
    import(pathToFileURL(createRequire(module).resolve(name)).href);
  const bundle = await loadCachedBundle(module);
  const host: Record<string, unknown> = {};
  for (const specifier of bundle.imports) {
    // The guard is not a public entry: it patches this process's globals, so there is only one.
    const entry = PUBLIC_ENTRIES.entries().find(([, internal]) => internal === specifier);
    host[specifier] = await (entry ? importEntry(entry[0]) : HOST_MODULES[specifier]());
  }
  await compileBundle(module, bundle).runInThisContext()(new Console(process.stderr))(host);
  return { engine: await importEntry('retick'), definition: host.exported };
}
