import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Player } from '#core';
import { createFrame, encodePng } from '#node';
import { describeError } from '../src/io/index.ts';
import { bundleScript } from '../src/project/bundle.ts';
import { findGame, runGameCode, loadProject, openLog } from '../src/project/index.ts';
import { createGameSource, createLogText, createProjectFiles, START_X } from './games.ts';
import { createTempDirectory } from './run.ts';

afterEach(() => vi.restoreAllMocks());

function enterDirectory(files, below = '.') {
  const directory = createTempDirectory(files);
  vi.spyOn(process, 'cwd').mockReturnValue(join(directory, below));
  return directory;
}

async function play(files, prepare = (_directory) => {}) {
  const directory = enterDirectory(createProjectFiles(files));
  prepare(directory);
  const { game, log } = await openLog(join(directory, files['logs/b.replay'] ? 'logs/b.replay' : 'a.replay'), {
    art: true,
  });
  const player = runGameCode(() => new Player(game, log));
  runGameCode(() => player.run(), player.world);
  return player.world;
}

const getErrorReport = (files, prepare?) => play(files, prepare).then(() => expect.unreachable(), describeError);

describe('finding the game', () => {
  const log = { file: 'a.replay', game: 'ledges', headerLines: { game: 2 } };

  test('the option comes first, then the nearest package.json that names one, then a sample', () => {
    const directory = enterDirectory(
      createProjectFiles({ 'other/src/game.js': '', 'tools/package.json': '{}' }),
      'tools',
    );
    expect(findGame({ game: join(directory, 'other'), log }).module).toBe(join(directory, 'other/src/game.js'));
    expect(findGame({ game: directory }).module).toBe(join(directory, 'game.ts'));
    expect(findGame({ log })).toEqual({ module: join(directory, 'game.ts'), directory, origin: 'package' });
    enterDirectory({});
    expect(findGame({ log }).module).toBe(join(import.meta.dirname, '../../fixtures/ledges/game.ts'));
  });

  test("a log's id is never treated as a directory", () => {
    enterDirectory({ 'tiny/game.ts': createGameSource() });
    expect(() => findGame({ log: { ...log, game: 'tiny' } })).toThrow(/^a\.replay:2: the game "tiny" is not a sample/);
    expect(() => findGame({ log: { ...log, game: '../fixtures/ledges' } })).toThrow('is not a sample');
  });

  test('a package.json may have a byte-order mark and Windows slashes', () => {
    const directory = enterDirectory({ 'package.json': '\uFEFF{ "retick": "src\\\\main.ts" }\r\n', 'src/main.ts': '' });
    expect(findGame().module).toBe(join(directory, 'src/main.ts'));
  });

  test.each([
    ['{ "retick": ', /^package\.json: .*JSON/],
    ['{ "retick": 3 }', /must be the path/],
    ['{ "retick": "gone.ts" }', /names gone\.ts, and there is no such file/],
  ])('the package.json %s is rejected, with no fallback to a sample', (text, message) => {
    enterDirectory({ 'package.json': text });
    expect(() => findGame({ log })).toThrow(message);
  });
});

describe('loading a game', () => {
  test('it may use all that Vite allows', async () => {
    const extra = `import { Speed } from './parts'; import { bonus } from './data.json'; import twice from 'twice';
      import hero from './art/héro 1.png'; import note from './note.md?raw'; import './style.css';
      const found = Object.keys(import.meta.glob('./parts/*.ts')).length;
      const { later } = await import('./parts/later');
      if (hero !== 'art/héro 1.png' || import.meta.hot) throw new Error(hero);`;
    const world = await play({
      'game.ts': createGameSource({
        extra,
        speed: 'twice(Speed.Fast) + bonus + Number(note) + found + later',
        art: 'image(hero)',
      }),
      'parts/index.ts': 'export enum Speed { Slow, Fast = 5 }',
      'parts/later.ts': 'export const later = 10000;',
      'data.json': '\uFEFF{ "bonus": 100 }',
      'note.md': '1000',
      'style.css': 'body { margin: 0 }',
      'art/héro 1.png': encodePng(createFrame(2, 2)),
      'node_modules/twice/package.json': '{ "main": "lib.js" }',
      'node_modules/twice/lib.js': 'const loadedAt = Date.now(); module.exports = (x) => (loadedAt ? 2 * x : 0);',
    });
    expect(world.probe('player.x')).toBe(START_X + 10 * 11_112);
  });

  test('it gets this Retick, whichever the project has installed', async () => {
    const world = await play({ 'node_modules/retick/index.js': 'throw new Error("the wrong copy");' });
    expect(world.probe('player.x')).toBe(START_X + 10);
  });

  test('it is loaded once, unless a fresh copy is asked for', async () => {
    enterDirectory(createProjectFiles());
    const first = await loadProject(findGame());
    expect(await loadProject(findGame())).toBe(first);
    expect((await loadProject(findGame(), { fresh: true })).game.options).not.toBe(first.game.options);
  });

  test('as one script, it runs where there is nothing but JavaScript', async () => {
    const directory = createTempDirectory(createProjectFiles());
    const entry = `import game from 'retick:game'; import { createWorld } from '#core/game';
      const world = createWorld(game); world.step({ right: true }); result.x = world.probe('player.x');`;
    const result = {};
    await runInNewContext(await bundleScript(join(directory, 'game.ts'), entry), { result, queueMicrotask });
    expect(result).toEqual({ x: START_X + 1 });
  });
});

describe("errors point at the author's line", () => {
  test.each([
    ['a syntax error', { extra: 'const a = ;' }, 2, /^game\.ts:2: .*\n +const a = ;\n {14}\^$/],
    ['a missing import', { extra: "import './gone';" }, 2, /^game\.ts:2: .*\.\/gone/],
    ['a Node import', { extra: "import 'node:fs';" }, 2, /^game\.ts:2: .*node:fs/],
    [
      'a misspelt export',
      { extra: "import { Bodi } from 'retick'; Bodi();" },
      2,
      /^game\.ts:2: "Bodi" is not exported by "retick"/,
    ],
    ['page code', { extra: "import 'retick/pixi';" }, 2, /^game\.ts: .*page\.ts/],
    ['an inexact operator', { extra: 'export const a = (x) => x ** 1.5;' }, 2, /^game\.ts:2.*\*\*/],
    ['a bad definition', { extra: "component('no good', {});" }, 1, /^game\.ts:2:1: .*no good/],
    ['bad inline rows', { level: "['P?']" }, 1, /^game\.ts:12:\d+: .*"\?"/],
    [
      'Math.random at load',
      { extra: 'export const a = [Math.random()].sort();' },
      1,
      /^game\.ts:2:\d+: Math\.random is called by game code\. /,
    ],
    [
      'the clock in a hook',
      { hooks: 'update(self) { self.object.y = Date.now(); }' },
      1,
      /^game\.ts:5:\d+: at tick 1, Date\.now/,
    ],
    [
      'a throw in a hook',
      { hooks: 'update(_, world) { if (world.tick === 7) world.a.b; }' },
      1,
      /^game\.ts:5:\d+: at tick 7, TypeError: /,
    ],
    ['a throw of no Error', { hooks: "update() { throw 'oops'; }" }, 1, /^at tick 1, .*'oops'/],
    [
      'infinite recursion',
      { extra: 'const f = (n) => f(n + 1) + 1;', hooks: 'update() { f(0); }' },
      1,
      /^game\.ts:2:\d+: at tick 1, RangeError/,
    ],
    ['a missing image', { art: "image('art/gone.png')" }, 2, /^art\/gone\.png: cannot be read: there is no such file/],
  ])('%s', async (_, parts, status, message) => {
    const report = await getErrorReport({ 'game.ts': createGameSource(parts) });
    expect(report).toEqual({ status, message: expect.stringMatching(message) });
    expect(report.message).not.toMatch(/core\/src|cli\/src|retick-game|node:internal/);
  });

  test('a throw in another file reports that line, and then its callers', async () => {
    const { message } = await getErrorReport({
      'game.ts': createGameSource({ extra: "import { fail } from './lib/fail';", hooks: 'start() { fail(); }' }),
      'lib/fail.ts': 'type Gone = 1;\r\n\r\nexport function fail(): Gone {\r\n  throw new Error("no");\r\n}\r\n',
    });
    expect(message).toMatch(/^lib\/fail\.ts:4:9: no\n +throw new Error\("no"\);\n +\^\n +called from game\.ts:5:/);
  });

  test('a module with no game reports the expected export', async () => {
    expect((await getErrorReport({ 'game.ts': 'export const a = 1;' })).message).toMatch(
      /^game\.ts: .*export default defineGame/,
    );
  });
});

describe("a log's level file", () => {
  const log = { 'logs/b.replay': createLogText('level ./rooms/a b.txt', '1 -') };

  test("is read from the log's directory", async () => {
    expect((await play({ ...log, 'logs/rooms/a b.txt': '..P\n###' })).probe('player.x')).toBe(START_X + 80);
  });

  test('reports errors with its own path and line', async () => {
    const report = await getErrorReport({ ...log, 'logs/rooms/a b.txt': 'P\n#?' });
    expect(report).toEqual({ status: 2, message: expect.stringMatching(/^logs\/rooms\/a b\.txt:2: column 2/) });
  });

  test('cannot be a link to a file outside that directory', async () => {
    const { message } = await getErrorReport({ ...log, 'outside/a b.txt': 'P' }, (directory) => {
      symlinkSync(join(directory, 'outside'), join(directory, 'logs/rooms'), 'junction');
      expect(existsSync(join(directory, 'logs/rooms/a b.txt'))).toBe(true);
    });
    expect(message).toMatch(/outside the log's directory/);
  });

  test('cannot be a directory', async () => {
    const { message } = await getErrorReport(log, (directory) =>
      mkdirSync(join(directory, 'logs/rooms/a b.txt'), { recursive: true }),
    );
    expect(message).toBe('logs/rooms/a b.txt: is a directory, not a file.');
  });
});
