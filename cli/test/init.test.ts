// A project that init has made is installed and run in package.test.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runInitCommand } from '../src/commands/init.ts';
import { createFiles } from '../src/init/create-files.ts';
import { readTemplateFiles, toGameId } from '../src/init/template.ts';
import { createTempDirectory, runProcess } from './run.ts';

test('init names the files that it would overwrite, and writes nothing', async () => {
  const directory = createTempDirectory({ 'src/game.ts': 'mine', '.gitignore': 'mine' });
  await expect(runInitCommand(directory)).rejects.toThrow(
    /already has (\.gitignore, src\/game\.ts|src\/game\.ts, \.gitignore)\./,
  );
  expect(readdirSync(directory, { recursive: true }).sort()).toEqual(['.gitignore', 'src', 'src/game.ts']);
  expect(readFileSync(join(directory, 'src/game.ts'), 'utf8')).toBe('mine');
});

test('if one file cannot be written, those before it are removed', () => {
  const directory = createTempDirectory({ 'notes.txt': 'mine' });
  const files = new Map(['a.txt', 'src/deep/b.txt', 'a.txt/c.txt'].map((path) => [path, 'new']));
  expect(() => createFiles(directory, files)).toThrow('cannot be written');
  expect(readdirSync(directory)).toEqual(['notes.txt']);
});

test('with core.autocrlf, git checks out text with LF and leaves images unchanged', async () => {
  const cwd = createTempDirectory({ 'a.png': 'a\r\nb\n' });
  createFiles(cwd, readTemplateFiles('tiny'));
  for (const command of ['init', 'add .', 'checkout-index --all --prefix=clone/'])
    expect(await runProcess('git', ['-c', 'core.autocrlf=true', ...command.split(' ')], { cwd })).toMatchObject({
      status: 0,
    });
  const readClone = (path) => readFileSync(join(cwd, 'clone', path), 'utf8');
  for (const path of ['src/game.ts', 'src/levels/first.txt', 'replays/win.replay'])
    expect(readClone(path)).not.toContain('\r');
  expect(readClone('a.png')).toBe('a\r\nb\n');
});

test.each([
  ['Mon Été 2', 'mon-ete-2'],
  ["it's $(fun)", 'it-s-fun'],
  ['ゲーム', 'my-game'],
  ['Retick', 'my-game'],
])('the directory %s gives the id %s', (name, id) => {
  expect(toGameId(name)).toBe(id);
});
