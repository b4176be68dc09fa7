import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, createTempDirectory, writeFiles } from '../../test/run.ts';
import { captureOutput, TINY_LOG, createTinyGameSource } from '../../test/tiny-game.ts';
import { runDiffCommand } from '../commands/diff.ts';
import { describeError } from '../io/index.ts';

const createGameSource = (increment: string) =>
  createTinyGameSource({
    top: "import { FROM } from 'rules';",
    update: `if (self.count >= FROM) self.value += ${increment};`,
  });

const repository = createTempDirectory({
  '.gitignore': 'node_modules\n',
  'node_modules/rules/index.js': 'export const FROM = 9;',
});
const game = join(repository, 'my gäme');
const log = join(game, 'run.replay');
const identity = ['-c', 'user.name=A', '-c', 'user.email=a@example.invalid', '-c', 'commit.gpgSign=false'];
const runGit = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd: repository, stdio: 'pipe' });

function commitBranch(name: string, files: Record<string, string>) {
  writeFiles(game, files);
  runGit('add', '--all');
  runGit('commit', '-m', `make it ${name}`);
  runGit('branch', name);
}

runGit('init');
commitBranch('empty', { 'run.replay': TINY_LOG });
commitBranch('unloadable', { 'game.ts': createGameSource('2 ** 0.5') });
commitBranch('throwing', { 'game.ts': createGameSource('null.x') });
commitBranch('slow', { 'game.ts': createGameSource('1') });
commitBranch('fast', { 'game.ts': createGameSource('2') });
writeFiles(game, { 'game.ts': `${createGameSource('2')}// An edit that is not staged.\n` });

const diffAgainst = (against: string) => captureOutput(() => runDiffCommand(log, { game, against }));
const getDiffError = (against: string) => diffAgainst(against).then(() => undefined, describeError);

function listFileStates() {
  const paths = readdirSync(repository, { recursive: true }).map((path) => join(repository, String(path)));
  return paths.map((path) => [path, statSync(path).mtimeMs, statSync(path).isFile() && readFileSync(path, 'latin1')]);
}

describe('retick diff', () => {
  it('prints the first tick and field that differ from a revision, and touches no file of the repository', async () => {
    runGit('config', 'core.splitIndex', 'true');
    const before = listFileStates();
    expect(await diffAgainst('slow')).toEqual({
      status: 1,
      stdout: 'The runs first differ at tick 10 (slow → this version):\n  dot.value 1 → 2\n',
    });
    expect(listFileStates()).toEqual(before);
  });

  it('passes when an edit changes nothing in the run', async () => {
    expect(await diffAgainst(':/make it fast')).toEqual({
      status: 0,
      stdout: expect.stringContaining('the same for 60 ticks'),
    });
  });

  it('compares with another directory, outside any repository', async () => {
    const { status, stdout } = await diffAgainst(
      createTempDirectory({ 'game.ts': createTinyGameSource({ update: 'self.object.x++;' }) }),
    );
    expect([status, stdout]).toEqual([1, expect.stringMatching(/at tick 1 .*\n {2}dot\.x \d+ → \d+\n$/)]);
  });

  it('reports which version threw, failed to load or has no game', async () => {
    expect(await getDiffError('throwing')).toEqual({
      status: 1,
      message: expect.stringMatching(/^In throwing: .*game\.ts:6:\d+: at tick 10, TypeError/),
    });
    expect(await getDiffError('unloadable')).toEqual({
      status: 2,
      message: expect.stringMatching(/^unloadable:my gäme\/game\.ts:6: .*\*\*/),
    });
    expect(await getDiffError('empty')).toEqual({
      status: 2,
      message: expect.stringContaining('is not in the revision empty'),
    });
  });

  it.each([
    'nothing',
    '',
    '--all',
    '--output=made',
    'slow; touch made',
    '$(touch made)',
    'slow..fast',
    '^slow',
    'slow:',
  ])('takes %j as the text of a revision, and finds none', async (against) => {
    expect(await getDiffError(against)).toEqual({ status: 2, message: expect.stringContaining('nor a revision') });
    expect(existsSync(join(repository, 'made'))).toBe(false);
  });

  it('rejects a name that is both a directory and a branch', async () => {
    writeFiles(game, { 'slow/game.ts': createTinyGameSource() });
    const { status, stderr } = await runCli(['diff', log, '--game', '.', '--against', 'slow'], { cwd: game });
    expect([status, stderr]).toEqual([2, expect.stringContaining('both a path and a revision')]);
  });
});
