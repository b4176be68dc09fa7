import { readdirSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { bundleGame } from '../src/project/bundle.ts';
import { loadCachedBundle } from '../src/project/bundle-cache.ts';
import { createTempDirectory, writeFiles } from './run.ts';

vi.mock('../src/project/bundle.ts', { spy: true });

beforeEach(() => {
  vi.stubEnv('RETICK_CACHE', createTempDirectory());
  vi.mocked(bundleGame).mockClear();
});

const exportString = (word) => `export default '${word}';`;
const reexportFrom = (source) => `export { default } from '${source}';`;

test('an unchanged game is bundled once, even when logs and frames appear beside it', async () => {
  const directory = createTempDirectory({ 'game.ts': reexportFrom('./word'), 'word.ts': exportString('before') });
  const first = await loadCachedBundle(join(directory, 'game.ts'));
  writeFiles(directory, { 'game.replay': '', 'frames/000000.png': '' });
  expect(await loadCachedBundle(join(directory, 'game.ts'))).toEqual(first);
  expect(bundleGame).toHaveBeenCalledOnce();
});

const formatTsconfig = (compilerOptions) => JSON.stringify({ compilerOptions });
const ALIASED = {
  'tsconfig.json': formatTsconfig({ paths: { '@/*': ['./overrides/*', './src/*'], word: ['./lib/w'] } }),
};

/** The specifier, the file that it first resolves to, the new file that takes precedence, and the other files. */
const NEW_FILES = {
  'a file beside an aliased directory': ['@/value', 'src/value/index.ts', 'src/value.ts', ALIASED],
  'a file in an earlier target of paths': ['@/a/b', 'src/a/b.ts', 'overrides/a/b.ts', ALIASED],
  'another extension behind an alias': ['@/a/b', 'src/a/b.js', 'src/a/b.ts', ALIASED],
  'an alias that shadows a package': ['word', 'node_modules/word/index.js', 'lib/w/index.ts', ALIASED],
  'a file below baseUrl': [
    'word',
    'node_modules/word/index.js',
    'lib/word.ts',
    { 'tsconfig.json': formatTsconfig({ baseUrl: './lib' }) },
  ],
  'a file in an earlier entry of rootDirs': [
    './word',
    'b/word.ts',
    'a/word.ts',
    { 'tsconfig.json': formatTsconfig({ rootDirs: ['./src', './a', './b'] }) },
  ],
  'a nearer package that is one file': ['word', 'node_modules/word/index.js', 'src/node_modules/word.js'],
  "a file beside a package's subdirectory": ['@a/b/c', 'node_modules/@a/b/c/index.js', 'node_modules/@a/b/c.js'],
  'a subpath in a nearer package': [
    'word/sub',
    'node_modules/word/sub.js',
    'src/node_modules/word/sub.js',
    { 'src/node_modules/word/index.js': '' },
  ],
  "a package's entry that was missing": [
    'word',
    'node_modules/word/index.js',
    'node_modules/word/dist/main.js',
    { 'node_modules/word/package.json': '{ "main": "dist/main.js" }' },
  ],
  'a nearer package behind package.json imports': [
    '#word',
    'node_modules/word/sub/index.js',
    'node_modules/word/sub.js',
    { 'package.json': '{ "imports": { "#word": { "default": "word/sub" } } }' },
  ],
};

function createNewFileCase(specifier, oldFile, newFile, otherFiles = {}) {
  return {
    files: { 'src/game.ts': reexportFrom(specifier), [oldFile]: exportString('before'), ...otherFiles },
    change: (directory) => writeFiles(directory, { [newFile]: exportString('after') }),
  };
}

const CHANGES = {
  'an edit that keeps the size and the time': {
    files: { 'src/game.ts': reexportFrom('./word'), 'src/word.ts': exportString('before') },
    change(directory) {
      const { atime, mtime } = statSync(join(directory, 'src/word.ts'));
      writeFiles(directory, { 'src/word.ts': exportString('after!') });
      utimesSync(join(directory, 'src/word.ts'), atime, mtime);
    },
  },
  'a new file that an import prefers': {
    files: { 'src/game.ts': reexportFrom('./word'), 'src/word/index.ts': exportString('before') },
    change: (directory) => writeFiles(directory, { 'src/word.ts': exportString('after') }),
  },
  'a nearer package': {
    files: { 'src/game.ts': reexportFrom('word'), 'node_modules/word/index.js': exportString('before') },
    change: (directory) => writeFiles(directory, { 'src/node_modules/word/index.js': exportString('after') }),
  },
  "a package's new entry": {
    files: {
      'src/game.ts': reexportFrom('word'),
      'node_modules/word/index.js': exportString('before'),
      'node_modules/word/b.js': exportString('after'),
    },
    change: (directory) => writeFiles(directory, { 'node_modules/word/package.json': '{ "main": "b.js" }' }),
  },
  'a link that leads elsewhere': {
    files: {
      'src/game.ts': reexportFrom('./link/word'),
      'a/word.ts': exportString('before'),
      'b/word.ts': exportString('after'),
    },
    prepare: (directory) => symlinkSync('../a', join(directory, 'src/link'), 'junction'),
    change(directory) {
      rmSync(join(directory, 'src/link'));
      symlinkSync('../b', join(directory, 'src/link'), 'junction');
    },
  },
  'a new match for a glob': {
    files: {
      'src/game.ts': "export default import.meta.glob('./words/*.ts', { eager: true });",
      'src/words/a.ts': exportString('before'),
    },
    change: (directory) => writeFiles(directory, { 'src/words/b.ts': exportString('after') }),
  },
  ...Object.fromEntries(Object.entries(NEW_FILES).map(([name, row]) => [name, createNewFileCase(...row)])),
  'a new match for a computed import': {
    files: {
      'src/game.ts': 'export default (name) => import(`./words/${name}.ts`);',
      'src/words/a.ts': exportString('before'),
    },
    change: (directory) => writeFiles(directory, { 'src/words/b.ts': exportString('after') }),
  },
  'a referenced tsconfig that comes to include the importer': {
    files: {
      'src/game.ts': reexportFrom('word'),
      'tsconfig.json': '{ "files": [], "references": [{ "path": "./app.json" }] }',
      'app.json': '{ "include": ["other"] }',
      'node_modules/word/index.js': exportString('before'),
      'b.ts': exportString('after'),
    },
    change: (directory) => writeFiles(directory, { 'app.json': formatTsconfig({ paths: { word: ['./b.ts'] } }) }),
  },
  'a text import': {
    files: { 'src/game.ts': reexportFrom('./word.txt?raw'), 'src/word.txt': 'before' },
    change: (directory) => writeFiles(directory, { 'src/word.txt': 'after' }),
  },
  'a tsconfig.json that another extends': {
    files: {
      'src/game.ts': 'export default class { before = 1; after; }',
      'tsconfig.json': '{ "extends": "./settings/base.json" }',
      'settings/base.json': '{ "compilerOptions": { "useDefineForClassFields": false } }',
    },
    change: (directory) =>
      writeFiles(directory, { 'settings/base.json': '{ "compilerOptions": { "useDefineForClassFields": true } }' }),
  },
};

test.each(Object.entries(CHANGES))('the cache is invalidated by %s', async (_, { files, prepare, change }) => {
  const directory = createTempDirectory(files);
  prepare?.(directory);
  const { code } = await loadCachedBundle(join(directory, 'src/game.ts'));
  expect(code).toContain('before');
  expect(code).not.toContain('after');
  change(directory);
  expect((await loadCachedBundle(join(directory, 'src/game.ts'))).code).toContain('after');
});

test('a game with aliases and packages is bundled once, even when unrelated files appear', async () => {
  const directory = createTempDirectory({
    ...ALIASED,
    'src/game.ts': `import 'other'; ${reexportFrom('@/value')}`,
    'src/value/index.ts': exportString('word'),
    'node_modules/other/index.js': '',
  });
  await loadCachedBundle(join(directory, 'src/game.ts'));
  writeFiles(directory, { 'src/notes.md': '', 'retick-report/index.html': '', 'node_modules/third/index.js': '' });
  await loadCachedBundle(join(directory, 'src/game.ts'));
  expect(bundleGame).toHaveBeenCalledOnce();
});

test('after any sequence of new files, the cache gives what the bundler does', async () => {
  const locations = ['src', 'overrides', 'lib', 'node_modules/word', 'src/node_modules/word'];
  const paths = locations.flatMap((root) =>
    ['a.js', 'a.ts', 'a/index.js', 'a/index.ts'].map((name) => `${root}/${name}`),
  );
  const specifiers = fc.constantFrom('./a', './a.js', '@/a', '#/a', '#x/a', 'word/a', 'a');
  const property = fc.asyncProperty(
    specifiers,
    fc.shuffledSubarray(paths, { minLength: 6, maxLength: 6 }),
    async (specifier, added) => {
      const directory = createTempDirectory({
        'src/game.ts': reexportFrom(specifier),
        'package.json': '{ "imports": { "#x/*": ["./overrides/*.js", "./lib/*.js"], "#/*": "word/*" } }',
        'tsconfig.json': formatTsconfig({ baseUrl: '.', paths: { '@/*': ['overrides/*', 'src/*'], '*': ['lib/*'] } }),
      });
      const module = join(directory, 'src/game.ts');
      for (const path of added) {
        writeFiles(directory, { [path]: exportString(path) });
        const expected = await bundleGame(module).then(({ bundle }) => bundle.code, String);
        expect(await loadCachedBundle(module).then(({ code }) => code, String)).toBe(expected);
      }
    },
  );
  await fc.assert(property, { numRuns: 12 });
});

test('a cache that is damaged, or cannot be written, changes nothing', async () => {
  const module = join(createTempDirectory({ 'game.ts': exportString('word') }), 'game.ts');
  const first = await loadCachedBundle(module);
  const games = join(process.env.RETICK_CACHE, 'games');
  writeFileSync(join(games, readdirSync(games)[0]), '{"bundle":');
  expect(await loadCachedBundle(module)).toEqual(first);
  vi.stubEnv('RETICK_CACHE', module);
  expect(await loadCachedBundle(module)).toEqual(first);
});
