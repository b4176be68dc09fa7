import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { createFiles } from '../src/init/create-files.ts';
import { lockDirectory, writeAtomically } from '../src/io/index.ts';
import { getGoldenPaths, removeGolden, findStaleGoldens } from '../src/suite/golden-files.ts';
import { formatStateHeader } from '../src/suite/state-text.ts';
import { readDirectoryContents, HEADER } from '../src/suite/testing/project.ts';
import { runCli, runProcess, createTempDirectory, writeFiles } from './run.ts';
import { createTinyGameSource } from './tiny-game.ts';

/** `intercept` runs before each of these calls, and may return another path. */
const fileSystem = vi.hoisted(() => ({ intercept: undefined }));
vi.mock('node:fs', async (importOriginal) => {
  const real = await importOriginal();
  const wrap = (name) => [name, (path, ...args) => real[name](fileSystem.intercept?.(name, path) ?? path, ...args)];
  return { ...real, ...Object.fromEntries(['openSync', 'statSync', 'readdirSync'].map(wrap)) };
});
afterEach(() => void (fileSystem.intercept = undefined));

const formatLog = (names) => HEADER + names.map((name) => `1 go\nframe ${name} 8x8\n`).join('');
const formatStateFile = (name) => `${formatStateHeader(name.normalize())}\n`;
const listStaleNames = (directory, names) => findStaleGoldens(directory, names).map(({ name }) => name);

function createGoldens(storedNames, siblings = {}) {
  const files = storedNames.map((name) => [`a.goldens/${name}.state.txt`, formatStateFile(name)]);
  return join(createTempDirectory({ ...Object.fromEntries(files), ...siblings }), 'a.goldens');
}

test('a golden that another process replaces during the scan is not stale', () => {
  const directory = createGoldens(['kept', 'old']);
  fileSystem.intercept = (call) => {
    if (call === 'readdirSync') writeAtomically(join(directory, 'kept.state.txt'), formatStateFile('kept'));
  };
  expect(listStaleNames(directory, ['kept'])).toEqual(['old']);
});

test.each([
  ['Jump', 'jump'],
  ['café'.normalize('NFD'), 'café'],
  ['CAFÉ'.normalize('NFD'), 'café'],
  ['STRASSE', 'straße'],
])('%s is not stale on a file system that treats it as %s', (storedName, name) => {
  const directory = createGoldens([storedName, 'old']);
  fileSystem.intercept = (_, path) =>
    basename(path) === `${name}.state.txt` ? join(dirname(path), `${storedName}.state.txt`) : path;
  expect(listStaleNames(directory, [name])).toEqual(['old']);
});

test('a golden whose name differs in case is stale where it is a separate file', ({ skip }) => {
  const directory = createGoldens(['Jump', 'jump']);
  skip(fs.readdirSync(directory).length === 1, 'The file system ignores case.');
  expect(listStaleNames(directory, ['jump'])).toEqual(['Jump']);
});

test('a golden is not stale if the log has gained its name since it was played, or is half saved', () => {
  const directory = createGoldens(['kept', 'added', 'old'], { 'a.replay': formatLog(['kept', 'added']), 'a.ts': '' });
  expect(listStaleNames(directory, ['kept'])).toEqual(['old']);
  writeFiles(dirname(directory), { 'a.replay': '' });
  expect(listStaleNames(directory, ['kept'])).toEqual([]);
});

test("a Vitest file's goldens are not stale for a log that shares their directory", () => {
  const files = { 'a.test.ts': '', 'a.test.goldens/crate.state.txt': formatStateFile('crate') };
  expect(listStaleNames(join(createTempDirectory(files), 'a.test.goldens'), [])).toEqual([]);
});

test('two updates may remove the same golden', () => {
  const directory = createGoldens(['old']);
  for (let count = 0; count < 2; count++) removeGolden(getGoldenPaths(directory, 'old'));
  expect(fs.readdirSync(directory)).toEqual([]);
});

test('three updates at once keep all 60 goldens', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `f${index}`);
  const cwd = createTempDirectory({ 'game.ts': createTinyGameSource(), 'a.replay': formatLog(names) });
  await Promise.all([0, 1, 2].map(() => runCli(['test', '--update', '--game', '.'], { cwd })));
  const expected = names.flatMap((name) => [`${name}.png`, `${name}.state.txt`]);
  expect(fs.readdirSync(join(cwd, 'a.goldens')).sort()).toEqual(expected.sort());
  expect(await runCli(['test', '--game', '.'], { cwd })).toMatchObject({ status: 0 });
});

test('processes that write and clear one report never fail, and leave no file behind', async () => {
  const directory = join(createTempDirectory(), 'report');
  const script = `import { writeReport } from '${pathToFileURL(join(import.meta.dirname, '../src/report/write-report.ts'))}';
    const problems = [{ kind: 'frame', frame: 'f', message: 'differs', images: { actual: Buffer.from(String(process.pid)) } }];
    const failed = { file: 'a.replay', problems, updates: [], ticks: 1, frames: 1, seconds: 0 };
    for (let round = 0; round < 200; round++) writeReport(process.argv[1], round % 2 ? [] : [failed], {});`;
  const args = ['--input-type=module', '-e', script, directory];
  const outcomes = await Promise.all([0, 1, 2].map(() => runProcess(process.execPath, args)));
  expect(outcomes).toMatchObject([0, 1, 2].map(() => ({ status: 0, stderr: '' })));
  expect(readDirectoryContents(dirname(directory))).toEqual({});
});

test('concurrent builds leave one complete site', async () => {
  const directory = join(createTempDirectory(), 'site');
  const getUrl = (name) => pathToFileURL(join(import.meta.dirname, '../src/site', name));
  const script = `import { GENERATOR } from '${getUrl('document.ts')}'; import { writeSite } from '${getUrl('write-site.ts')}';
    for (let round = 0; round < 200; round++) {
      const asset = 'assets/' + process.pid + '-' + round + '.js';
      writeSite(process.argv[1], new Map([[asset, ''], ['index.html', GENERATOR + asset]]));
    }`;
  const args = ['--input-type=module', '-e', script, directory];
  const outcomes = await Promise.all([0, 1, 2].map(() => runProcess(process.execPath, args)));
  expect(outcomes).toMatchObject([0, 1, 2].map(() => ({ status: 0, stderr: '' })));
  const [asset] = /(?<=assets\/).*/.exec(fs.readFileSync(join(directory, 'index.html'), 'utf8'));
  expect(fs.readdirSync(join(directory, 'assets')).sort()).toEqual([asset, 'retick-files.txt']);
  expect(fs.readdirSync(directory).sort()).toEqual(['assets', 'index.html']);
});

test('the lock of a process that has exited is taken over', async () => {
  const { stdout: processId } = await runProcess(process.execPath, ['-p', 'String(process.pid)']);
  const directory = createTempDirectory({ '.retick-lock': processId });
  {
    using _lock = lockDirectory(directory);
    expect(readDirectoryContents(directory)).toEqual({ '.retick-lock': String(process.pid) });
  }
  expect(readDirectoryContents(directory)).toEqual({});
});

test("a failed init removes its own files, and keeps another process's in a directory that it created", () => {
  const directory = join(createTempDirectory(), 'game');
  fileSystem.intercept = (call, path) => {
    if (call === 'openSync' && path.endsWith('c.txt')) fs.writeFileSync(path, 'theirs');
  };
  const files = new Map(['a.txt', 'src/b.txt', 'c.txt'].map((name) => [name, 'ours']));
  expect(() => createFiles(directory, files)).toThrow('cannot be written');
  expect(fs.readdirSync(directory)).toEqual(['c.txt']);
});
