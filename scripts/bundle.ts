// Bundles the workspace in the current directory into dist/<workspace>.
// Its entries are each src/*.ts and, outside cli, each src/<directory>/index.ts.
import { chmodSync, globSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, normalize } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type CodeSplittingGroup, type Plugin, type RenderedChunk } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };

const workspace = basename(process.cwd());
const isCli = workspace === 'cli';
const sources = globSync(isCli ? 'src/*.ts' : ['src/index.ts', 'src/*/index.ts'], { exclude: ['**/*.test.ts'] });
const getEntryName = (file: string): string =>
  dirname(file) === 'src' ? basename(file, '.ts') : basename(dirname(file));

/** The modules of a chunk, as prefixes of their paths below `src/`. */
interface Chunk {
  readonly name: string;
  readonly include: readonly string[];
  readonly exclude?: readonly string[];
}

// Node takes almost a millisecond to load each module, so everything that `replay` needs is in a few chunks.
const CHUNKS: Record<string, Chunk[]> = {
  core: [{ name: 'engine', include: [''], exclude: ['readers/', 'profile/', 'index.ts'] }],
  cli: [
    { name: 'cache-directory', include: ['io/cache-directory.ts'] },
    { name: 'project', include: ['project/index.ts', 'io/'], exclude: ['io/options.ts'] },
    { name: 'program', include: ['commands/program.ts', 'commands/replay.ts'] },
  ],
};
const chunks = CHUNKS[workspace] ?? [];

// Module ids are real paths, and on Windows the working directory may differ in letter case or have short names.
const sourceDirectory = realpathSync.native('src');
const hasPrefix = (id: string, prefix: string): boolean =>
  normalize(id).startsWith(join(sourceDirectory, prefix || '/'));

function createGroup({ name, include, exclude = [] }: Chunk): CodeSplittingGroup {
  return {
    name,
    test: (id) => include.some((prefix) => hasPrefix(id, prefix)) && !exclude.some((prefix) => hasPrefix(id, prefix)),
  };
}

/** A stale prefix would otherwise only slow down start-up. */
const chunkValidator: Plugin = {
  name: 'validate-chunks',
  renderStart() {
    const ids = [...this.getModuleIds()];
    const prefixes = chunks.flatMap(({ include, exclude = [] }) => [...include, ...exclude]);
    const stale = prefixes.filter((prefix) => !ids.some((id) => hasPrefix(id, prefix)));
    if (stale.length > 0) this.error(`CHUNKS.${workspace} has prefixes that match no module: ${stale.join(', ')}.`);
  },
};

/** Every command loads it, and it loads 6 ms faster when bundled. */
const BUNDLED = 'commander';

const PACKAGES = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

function isExternal(id: string, importer?: string): boolean {
  // Helpers that the compiler adds are bundled with our own code.
  if (id.startsWith('.') || isAbsolute(id) || id.includes('@oxc-project/runtime')) return false;
  if (id === BUNDLED) return false;
  if (/^(#|node:)/.test(id) || PACKAGES.some((name) => id === name || id.startsWith(`${name}/`))) return true;
  throw new Error(`${importer} imports ${id}, which is not a dependency, so users would not have it.`);
}

/** A copy of a package must carry its licence. */
function getLicenceBanner({ moduleIds }: RenderedChunk): string {
  const entry = new URL(import.meta.resolve(BUNDLED));
  if (!moduleIds.some((id) => id.startsWith(dirname(fileURLToPath(entry))))) return '';
  return `/*! This file includes ${BUNDLED}.\n\n${readFileSync(new URL('LICENSE', entry), 'utf8')}*/`;
}

/** An `import` of a Node built-in module evaluates all its lazy exports. `getBuiltinModule` does not. */
const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  renderChunk: (code) =>
    code.replaceAll(
      /^import (\{[^}]*\}|[\w$]+) from ("node:[^"]+");$/gm,
      (_, names: string, id: string) => `const ${names.replaceAll(' as ', ': ')} = process.getBuiltinModule(${id});`,
    ),
};

await build({
  plugins: [lazyBuiltins, chunkValidator],
  input: Object.fromEntries(sources.map((file) => [getEntryName(file), `./${file}`])),
  external: isExternal,
  platform: 'neutral',
  // Column offsets must be literals in the hot loops: V8 does not fold imported constants.
  optimization: { inlineConst: { mode: 'all', pass: 4 } },
  output: {
    dir: `../dist/${workspace}`,
    cleanDir: true,
    chunkFileNames: 'chunks/[name]-[hash].js',
    codeSplitting: { groups: chunks.map(createGroup) },
    postBanner: getLicenceBanner,
  },
});

// npm marks the command executable when it links it, and a rebuild would undo that.
if (isCli) chmodSync('../dist/cli/main.js', 0o755);
