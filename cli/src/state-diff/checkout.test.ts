import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { CAN_LINK_FILES } from '../../../testing/platform.ts';
import { createTempDirectory, writeFiles } from '../../test/run.ts';
import { captureOutput, TINY_LOG, createTinyGameSource } from '../../test/tiny-game.ts';
import { runDiffCommand } from '../commands/diff.ts';
import { describeError } from '../io/index.ts';

const SETTINGS = ['user.name=A', 'user.email=a@example.invalid', 'commit.gpgSign=false'].flatMap((pair) => [
  '-c',
  pair,
]);
const runGit = (cwd, ...args) => execFileSync('git', [...SETTINGS, ...args], { cwd, stdio: 'pipe' });
const formatStep = (step) => `export const STEP = ${step};`;
const formatGame = (specifier) =>
  createTinyGameSource({ top: `import { STEP } from '${specifier}';`, update: 'self.value += STEP;' });
const DIFFERENCE = { status: 1, stdout: 'The runs first differ at tick 1 (HEAD → this version):\n  dot.value 1 → 2\n' };

function commitAll(repository) {
  runGit(repository, 'init');
  runGit(repository, 'add', '--all');
  runGit(repository, 'commit', '-m', 'Commit');
  return repository;
}

/** An uncommitted project whose game, in `game/`, imports `STEP` from `specifier`. `links` maps paths to targets. */
function createProject(specifier, files = {}, links = {}) {
  const repository = createTempDirectory({
    '.gitignore': 'node_modules\ndist\n',
    'game/game.ts': formatGame(specifier),
    'game/run.replay': TINY_LOG,
    ...files,
  });
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(repository, path)), { recursive: true });
    symlinkSync(target, join(repository, path), 'junction');
  }
  return repository;
}

function diffAgainstHead(repository) {
  const game = join(repository, 'game');
  return captureOutput(() => runDiffCommand(join(game, 'run.replay'), { game, against: 'HEAD' })).catch(describeError);
}

const RULES = { 'packages/rules/package.json': '{}', 'packages/rules/index.js': formatStep(1) };
const EDITED_RULES = { 'packages/rules/index.js': formatStep(2) };
const createFailure = (pattern) => ({ status: 2, message: expect.stringMatching(pattern) });

test.each([
  ['a workspace package', 'rules', {}, { 'node_modules/rules': '../packages/rules' }],
  ['a scoped workspace package', '@my/rules', {}, { 'game/node_modules/@my/rules': '../../../packages/rules' }],
  [
    "a workspace package's own workspace dependency",
    'outer',
    { 'packages/outer/package.json': '{}', 'packages/outer/index.js': "export * from 'rules';" },
    { 'game/node_modules/outer': '../../packages/outer', 'packages/outer/node_modules/rules': '../../rules' },
  ],
  [
    'a file: dependency that is installed as a copy',
    'rules',
    {
      'game/package.json': '{ "dependencies": { "rules": "file:../packages/rules" } }',
      'game/node_modules/rules/index.js': formatStep(2),
    },
  ],
  [
    'a tsconfig alias',
    '@/rules',
    { 'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./packages/*"] } } }' },
  ],
])('an edit to %s is a difference', async (_, specifier, files, links) => {
  const repository = commitAll(createProject(specifier, { ...RULES, ...files }, links));
  expect(await diffAgainstHead(writeFiles(repository, EDITED_RULES))).toEqual(DIFFERENCE);
});

test('an unchanged workspace package that imports an installed one is the same', async () => {
  const files = {
    ...RULES,
    'packages/rules/index.js': "export * from 'step';",
    'packages/rules/node_modules/step/index.js': formatStep(1),
  };
  const repository = commitAll(createProject('rules', files, { 'node_modules/rules': '../packages/rules' }));
  expect(await diffAgainstHead(repository)).toMatchObject({ status: 0 });
});

test('a submodule is at its recorded commit, or the error names it', async () => {
  const [repository, unfetched] = [0, 1].map(() => {
    const project = createProject('../packages/rules', RULES);
    commitAll(join(project, 'packages/rules'));
    return writeFiles(commitAll(project), EDITED_RULES);
  });
  commitAll(join(repository, 'packages/rules'));
  expect(await diffAgainstHead(repository)).toEqual(DIFFERENCE);
  rmSync(join(unfetched, 'packages/rules/.git'), { recursive: true });
  expect(await diffAgainstHead(unfetched)).toEqual(createFailure(/submodule .*rules lacks the revision's commit/));
});

test('a generated file that git ignores is named as the cause', async () => {
  const files = { 'packages/rules/package.json': '{ "main": "dist/a.js" }', 'packages/rules/dist/a.js': formatStep(1) };
  const repository = commitAll(createProject('rules', files, { 'node_modules/rules': '../packages/rules' }));
  expect(await diffAgainstHead(repository)).toEqual(createFailure(/^HEAD:game\/game\.ts[^]*dist\/a\.js is ignored/));
});

test('an untracked file that the revision imports is not taken from the working tree', async () => {
  const repository = writeFiles(commitAll(createProject('./step.ts')), { 'game/step.ts': formatStep(1) });
  expect(await diffAgainstHead(repository)).toEqual(createFailure(/^HEAD:game\/game\.ts:2: .*step\.ts/));
});

test('a linked package outside the repository fails equal runs, and is a warning for unequal ones', async () => {
  const links = { 'node_modules/rules': createTempDirectory({ 'index.js': formatStep(1) }) };
  const [unchanged, edited] = [0, 1].map(() => commitAll(createProject('rules', {}, links)));
  expect(await diffAgainstHead(unchanged)).toEqual(createFailure(/index\.js is outside the repository/));

  using warn = vi.spyOn(console, 'error').mockImplementation(() => {});
  writeFiles(edited, { 'game/game.ts': formatGame('rules').replace('+= STEP', '+= 2 * STEP') });
  expect(await diffAgainstHead(edited)).toEqual(DIFFERENCE);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('is outside the repository'));
});

test.runIf(CAN_LINK_FILES)('a level behind an absolute symbolic link into the working tree is named', async () => {
  const source = createTinyGameSource().replace("['P']", "'room.txt'");
  const repository = createProject('', { 'game/game.ts': source, 'shared/room.txt': 'P' });
  symlinkSync(join(repository, 'shared/room.txt'), join(repository, 'game/room.txt'));
  writeFiles(commitAll(repository), { 'shared/room.txt': '.P' });
  expect(await diffAgainstHead(repository)).toEqual(createFailure(/room\.txt is reached through an absolute path/));
});

test('an upgraded dependency is named, but only if the game imports it', async () => {
  const formatManifest = (dependencies) => ({ 'package.json': JSON.stringify({ dependencies }) });
  const files = { 'node_modules/rules/index.js': formatStep(2), 'node_modules/lint/index.js': '' };
  const repository = commitAll(createProject('rules', { ...files, ...formatManifest({ rules: '1', lint: '1' }) }));
  writeFiles(repository, formatManifest({ rules: '1', lint: '2' }));
  expect(await diffAgainstHead(repository)).toMatchObject({ status: 0 });
  writeFiles(repository, formatManifest({ rules: '2', lint: '2' }));
  expect(await diffAgainstHead(repository)).toEqual(createFailure(/rules is installed, and the revision declares/));
});
