import { Console } from 'node:console';
import { GameCodeError, runGameModule } from '../io/index.ts';
import { loadCachedBundle } from './bundle-cache.ts';
import { compileBundle } from './compile-bundle.ts';
import { HOST_MODULES } from './host-modules.ts';

interface CompiledModule {
  /** Evaluates the module again, and returns its default export. */
  evaluate(): Promise<unknown>;
  readonly inputFiles: readonly string[];
}

const compiledModules = new Map<string, Promise<CompiledModule>>();

/** Runs a game's module, and returns its default export. Each call evaluates the same bundle again. */
export async function runModule(module: string): Promise<unknown> {
  return (await compiledModules.getOrInsertComputed(module, compileModule)).evaluate();
}

/** The files that the bundle of `module` was built from. */
export async function listBundleInputs(module: string): Promise<readonly string[]> {
  return (await compiledModules.getOrInsertComputed(module, compileModule)).inputFiles;
}

async function compileModule(module: string): Promise<CompiledModule> {
  const bundle = await loadCachedBundle(module);
  const { imports, inputFiles } = bundle;
  const hostModules = Object.fromEntries(
    await Promise.all(imports.map(async (name) => [name, await HOST_MODULES[name]()])),
  );
  const script = compileBundle(module, bundle);
  // What a game logs must not end up in JSON on stdout.
  const body = script.runInThisContext()(new Console(process.stderr));
  const evaluate = async (): Promise<unknown> => {
    const host = { ...hostModules };
    await runGameModule(() => body(host)).catch((error: unknown) => Promise.reject(new GameCodeError(error)));
    return host.exported;
  };
  return { evaluate, inputFiles };
}
