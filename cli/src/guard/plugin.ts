import { fileURLToPath } from 'node:url';
import type { Plugin } from 'rolldown';
import { findGameModules, isUserModule, parseModule } from './modules.ts';
import { rejectExponentiation } from './exponentiation.ts';
import { guardTopLevel, RUNTIME } from './top-level.ts';

export interface GuardOptions {
  /**
   * The absolute path of the game's module, for a bundle that also contains page code. Only this module and its
   * transitive imports are then game code. By default, all user modules are.
   */
  readonly game?: string;
  /** Whether the game's top-level code runs under the run-time guard. True by default; false for a shipped site. */
  readonly runTime?: boolean;
}

interface ViteHooks {
  readonly enforce: 'pre';
  configResolved(config: { readonly root: string }): void;
}

const RUNTIME_ID = `\0${RUNTIME}`;

/**
 * A plugin for rolldown and Vite that rejects `**` in a game's modules with an `InputError`. It also installs the run-
 * time guard's interceptors before the game or its packages load, and guards the game's top-level code.
 */
export function createGuardPlugin({ game, runTime = true }: GuardOptions = {}): Plugin & ViteHooks {
  let root = process.cwd();
  let gameModules: Promise<ReadonlySet<string>> | undefined;
  return {
    name: 'retick:guard',
    enforce: 'pre',
    configResolved(config) {
      root = config.root;
    },
    watchChange() {
      gameModules = undefined;
    },
    resolveId: { filter: { id: new RegExp(`^${RUNTIME}$`) }, order: 'pre', handler: () => RUNTIME_ID },
    load: {
      filter: { id: new RegExp(`^${RUNTIME_ID}$`) },
      handler: () => ({ code: createRuntimeSource(), moduleSideEffects: true }),
    },
    transform: {
      order: 'pre',
      async handler(code, id) {
        const [file] = id.split('?');
        if (!isUserModule(file)) return null;
        if (game !== undefined) {
          gameModules ??= findGameModules(game, root, async (source, importer) => {
            // With this flag, Vite maps a pattern such as `#levels/*.ts` although no file has that name.
            const custom = { 'vite:import-glob': { isSubImportsPattern: /^#.*\*/.test(source) } };
            return (await this.resolve(source, importer, { custom }))?.id;
          });
          if (!(await gameModules).has(file)) return null;
        }
        const program = parseModule(file, code);
        if (!program) return null;
        rejectExponentiation(program, code, file);
        return runTime && program.sourceType === 'module' ? guardTopLevel(program, code) : null;
      },
    },
  };
}

function createRuntimeSource(): string {
  const path = JSON.stringify(fileURLToPath(import.meta.resolve('#core/guard')));
  return `import { installGuard } from ${path}; export { enterModule, leaveModule } from ${path}; installGuard();`;
}
