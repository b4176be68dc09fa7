import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type BundleError } from 'rolldown';
import { createServer } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runProcess, createTempDirectory } from '../../test/run.ts';
import { findGameModules } from './modules.ts';
import { createGuardPlugin } from './plugin.ts';

/** Bundles page.ts if there is one, else game.ts. Resolves to the output's path, or rejects with the first error. */
async function bundleFiles(files: Record<string, string>, { runTime = true } = {}) {
  const directory = createTempDirectory(files);
  const hasPage = 'page.ts' in files;
  const plugin = createGuardPlugin({ game: hasPage ? join(directory, 'game.ts') : undefined, runTime });
  const file = join(directory, 'out.mjs');
  await build({ input: join(directory, hasPage ? 'page.ts' : 'game.ts'), plugins: [plugin], output: { file } }).catch(
    (error: BundleError) => Promise.reject(error.errors![0]),
  );
  return file;
}

/** Imports the bundle in a new process, which has no interceptors yet. */
async function importBundle(files: Record<string, string>, options = {}) {
  const url = JSON.stringify(pathToFileURL(await bundleFiles(files, options)));
  const code = `import(${url}).then(() => 'loaded', (error) => error.message).then((said) => console.log(said, Math.cos(0)))`;
  return (await runProcess(process.execPath, ['-e', code])).stdout.trim();
}

describe('the exponentiation operator', () => {
  it.each([
    ['x ** 3', 'pow(x, 3)'],
    ['2 ** x', 'pow(2, x)'],
    ['x **= 0.5', 'x = pow(x, 0.5)'],
    ['x ** -2', 'pow(x, -2)'],
    ['x ** 2 ** 2', 'pow(x, 2 ** 2)'],
    ['`${x /* why */ **\r\n  3}`', 'pow(x, 3)'],
  ])('%j is rejected with its file, line and replacement', async (expression, replacement) => {
    const source = `\uFEFF// é 🎮\r\nexport function f(x: number) {\r\n  return ${expression};\r\n}`;
    const bundled = bundleFiles({ 'game.ts': "export * from './rules.ts';", 'rules.ts': source });
    await expect(bundled).rejects.toThrow(/rules\.ts:3: The result of \*\*/);
    await expect(bundled).rejects.toThrow(`Use ${replacement},`);
  });

  it('is allowed for squares and BigInts, and is ignored in comments and literals', async () => {
    const game = `/** a ** b */ export const f = (x) => [x ** 2, x ** (2.0), x **= 2, 2n ** x, BigInt(x) ** x, '2 ** 3', /a*\\**/];`;
    await expect(bundleFiles({ 'game.ts': game })).resolves.toBeTruthy();
  });

  const files = {
    'page.ts': "import './page/hud.ts'; import './game.ts'; console.log(self.x ** 3);",
    'page/hud.ts': 'export const size = self.x ** 3; export type Size = number;',
    'node_modules/curve/index.js': 'export default self.x ** 3;',
  };

  it('is allowed in page code and packages', async () => {
    const game = "import 'curve'; import type { Size } from './page/hud.ts';";
    await expect(bundleFiles({ ...files, 'game.ts': game })).resolves.toBeTruthy();
  });

  it('is rejected in a module of the page that the game imports too', async () => {
    const shared = { ...files, 'game.ts': "export * from './more.ts';", 'more.ts': "import './page/hud.ts';" };
    await expect(bundleFiles(shared)).rejects.toThrow(/hud\.ts:1: /);
  });

  it('is rejected by a dev server that loads a shared module before the game', async () => {
    const root = createTempDirectory({ ...files, 'game.ts': "import './page/hud.ts';" });
    const plugins = [createGuardPlugin({ game: join(root, 'game.ts') })];
    const server = { middlewareMode: true, ws: false, watch: null, preTransformRequests: false } as const;
    const vite = await createServer({ root, plugins, server, configFile: false, logLevel: 'silent' });
    try {
      expect((await vite.transformRequest('/page.ts'))?.code).toContain('** 3');
      await expect(vite.transformRequest('/page/hud.ts')).rejects.toThrow(/hud\.ts:1: /);
    } finally {
      await vite.close();
    }
  });
});

it.each([
  "import.meta.glob(['./levels/*.ts', '!./levels/hud.ts'], { eager: true })",
  "import.meta.glob('./**/a.ts')",
  "import.meta.glob('/src/levels/a.*')",
  "import.meta.glob('#levels/a*.ts')",
  'import(`./levels/a.ts`)',
  'import(`./levels/a${self.suffix}.ts`)',
  'import(`#levels/a${self.suffix}.ts`)',
])('a dev server guards the modules that %s reaches, and no others', async (expression) => {
  const root = createTempDirectory({
    'package.json': '{ "imports": { "#levels/*": "./src/levels/*" } }',
    'src/game.ts': `export default ${expression};`,
    'src/levels/a.ts': "import '../broken.ts'; export * from '../shared.ts'; export const size = 1;",
    'src/levels/hud.ts': 'export const startTime = Date.now();',
    'src/shared.ts': 'export const seed = Math.random();',
    'src/broken.ts': 'export const = 1;',
  });
  const plugins = [createGuardPlugin({ game: join(root, 'src/game.ts') })];
  const server = { middlewareMode: true, ws: false, watch: null, preTransformRequests: false } as const;
  const vite = await createServer({ root, plugins, server, configFile: false, logLevel: 'silent' });
  onTestFinished(() => vite.close());
  const isGuarded = async (name) => (await vite.transformRequest(`/src/${name}.ts`)).code.includes('__retickEnter()');
  expect(await Promise.all(['shared', 'levels/a', 'levels/hud'].map(isGuarded))).toEqual([true, true, false]);
});

it('a game is found when the dev server has added a query to its id', async () => {
  const game = join(createTempDirectory({ 'game.ts': '' }), 'game.ts');
  expect(await findGameModules(game, dirname(game), async () => `${game}?v=1f07`)).toEqual(new Set([game]));
});

describe('top-level code', () => {
  it('is guarded in the game, after an await too, and the guard is off once it has failed', async () => {
    expect(await importBundle({ 'game.ts': 'await 0\nexport const K = Math.sin(1) // the end' })).toMatch(
      /^Math\.sin .* 1$/,
    );
  });

  it('installs the interceptors before a package can take an alias', async () => {
    const files = {
      'game.ts': "import wave from 'wave'; export const K = wave(1);",
      'node_modules/wave/index.js': 'const { cos } = Math; module.exports = (x) => cos(x);',
    };
    expect(await importBundle(files)).toMatch(/^Math\.cos /);
  });

  it('is not guarded in page code, whatever form the game takes', async () => {
    const game = `#!/usr/bin/env node\nexport function f(x: 1): 1\nexport function f(x) { return x }\nimport './more.ts'\nfor await (const x of []);\nexport default class {}`;
    const files = { 'page.ts': "import './game.ts'; console.assert(Date.now() > 0);", 'game.ts': game, 'more.ts': '' };
    expect(await importBundle(files)).toBe('loaded 1');
  });

  it('is not guarded in a production build', async () => {
    expect(await importBundle({ 'game.ts': 'export const K = Math.sin(1);' }, { runTime: false })).toBe('loaded 1');
  });
});
