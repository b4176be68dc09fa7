import { execFileSync } from 'node:child_process';
import { cpSync, globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPng } from '#node';
import { createTempDirectory, writeFiles } from '../../test/run.ts';
import { captureOutput } from '../../test/tiny-game.ts';
import { runRepairCommand } from '../commands/repair.ts';
import { describeError } from '../io/index.ts';
import { testLog } from '../suite/test-log.ts';

/** The player moves `step` pixels a tick while `go` is held, up to `maxX`. */
function createGameSource({ step = '2', maxX = 9999, imports = '', update = '' } = {}) {
  return `import { button, component, defineGame, int, paint, prefab, Sprite, textLevel ${imports} } from 'retick';
const Walker = component('Walker', {
  fields: { distance: int() },
  update(self, world) {
    if (!world.input.held('go') || self.object.x >= ${maxX}) return;
    self.object.x += ${step};
    self.distance += ${step};
    ${update}
  },
});
const legend = { P: prefab('player', Walker(), Sprite(paint(8, 8, (ctx) => ctx.fillRect(0, 0, 8, 8)))) };
export default defineGame({
  id: 'walk',
  actions: { go: button('Space') },
  levels: { room: textLevel(['P.........'], legend) },
});
`;
}

/** With a step of 2 pixels. A step of 3 needs 40 ticks for the same 120 pixels. */
const LOG = 'retick-replay 1\r\ngame walk\r\nticks 70\r\n\r\n10 -\r\n60  go # walk\r\nexpect player.distance = 120\r\n';
const REPAIRED_LOG = new RegExp(
  `^${RegExp.escape(LOG.replace('70', '50').replace('60', '40'))}check [\\da-f]{16}\r\n$`,
);

function commitFiles(directory, files) {
  const settings = ['user.name=A', 'user.email=a@example.invalid', 'commit.gpgSign=false'].flatMap((pair) => [
    '-c',
    pair,
  ]);
  const runGit = (...args) => execFileSync('git', [...settings, ...args], { cwd: directory, stdio: 'pipe' });
  writeFiles(directory, files);
  runGit('init');
  runGit('add', '--all');
  runGit('commit', '-m', 'Commit');
  return runGit('rev-parse', 'HEAD').toString().slice(0, 7);
}

const readText = (...parts) => readFileSync(join(...parts), 'utf8');

function readTree(directory) {
  const paths = globSync('**/*', { cwd: directory }).filter((path) => statSync(join(directory, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(directory, path), 'base64')]));
}

function runRepair(game, options = {}) {
  return captureOutput(() => runRepairCommand([game], { game, report: createTempDirectory(), jobs: 1, ...options }));
}

async function runRepairAsJson(game, options) {
  const { status, stdout } = await runRepair(game, { ...options, json: true });
  return { status, ...JSON.parse(stdout) };
}

test('it finds the newest passing commit, and rewrites only the failing logs, for any job count', async () => {
  const project = createTempDirectory({
    'framed.replay': `${LOG}frame end 64x36\r\n`,
    'idle.replay': 'retick-replay 1\ngame walk\n5   -\nexpect player.distance = 0',
  });
  commitFiles(project, {
    'game.ts': createGameSource({ update: "if (self.distance === 60) world.emit('half', 0, 0);" }),
  });
  expect(await testLog(join(project, 'framed.replay'), { game: project, update: 'all' })).toMatchObject({
    problems: [],
  });
  const passingCommit = commitFiles(project, { 'notes.txt': '' });
  commitFiles(project, { 'game.ts': 'export default {' });
  commitFiles(project, { 'game.ts': createGameSource({ step: '3' }) });
  commitFiles(project, { 'notes.txt': 'Unrelated' });
  writeFiles(project, { 'uncommitted.replay': LOG });
  const copy = createTempDirectory();
  cpSync(project, copy, { recursive: true });
  const filesBefore = readTree(project);

  const { status, logs, report } = await runRepairAsJson(project);
  expect(status).toBe(0);
  expect(logs.map((log) => log.status)).toEqual(['repaired', 'passed', 'repaired']);
  expect(logs[0]).toMatchObject({
    reference: passingCommit,
    ticks: { before: 70, after: 50 },
    edits: [{ line: 6, before: '60 go', after: '40 go' }],
    changes: [{ change: 'lost', kind: 'event', name: 'half', tick: 40 }],
  });
  expect(readText(project, 'uncommitted.replay')).toMatch(REPAIRED_LOG);
  expect(readTree(project)['idle.replay']).toBe(filesBefore['idle.replay']);
  expect(readFileSync(logs[0].frames[0].before, 'base64')).toBe(filesBefore[join('framed.goldens', 'end.png')]);
  expect(readText(report)).toContain('lost event half at tick 40');

  const { stdout } = await runRepair(copy, { jobs: 2 });
  expect(stdout).toContain(
    `framed.replay: 1 line changed, 70 → 50 ticks (against ${passingCommit})\n  lost event half`,
  );
  expect(readTree(copy)).toEqual(readTree(project));
  expect(await runRepairAsJson(project)).toMatchObject({ status: 0, passed: 3 });
});

test('a blocked route is located and drawn, and nothing is written', async () => {
  const against = createTempDirectory({ 'game.ts': createGameSource() });
  const project = createTempDirectory({ 'game.ts': createGameSource({ maxX: 60 }), 'a.replay': `${LOG}frame end\n` });
  const filesBefore = readTree(project);
  const { status, logs } = await runRepairAsJson(project, { against, ticks: 20_000 });
  expect(status).toBe(1);
  expect(logs[0].blocked).toMatchObject({ line: 6, position: { level: 'room' } });
  expect(logs[0].blocked.position.x).toBeGreaterThanOrEqual(60);
  expect((await readPng(readFileSync(logs[0].map), 'map')).width).toBeGreaterThan(300);
  expect(readTree(project)).toEqual(filesBefore);
});

test('a revision uses its own copy of a level file', async () => {
  const log = 'retick-replay 1\ngame walk\nlevel ./side.txt\n60 go\nexpect player.x > 135\nexpect player.x < 145\n';
  const project = createTempDirectory({ 'game.ts': createGameSource(), 'a.replay': log });
  commitFiles(project, { 'side.txt': 'P.........\n' });
  // The start moves one 40-pixel tile, from x = 20, so the log fails on any version that reads the current file.
  commitFiles(project, { 'side.txt': '.P........\n' });
  expect(await runRepairAsJson(project)).toMatchObject({ status: 0, repaired: 1 });
  const [tickCount] = /^\d+(?= go)/m.exec(readText(project, 'a.replay'));
  expect(Math.abs(60 + 2 * tickCount - 140)).toBeLessThan(5);
});

test('a path with its own Retick is loaded and played by that engine', async () => {
  // Its `clamp` differs from the running engine's, and works only while its own Player runs a tick.
  const engineSource = `import { Player as BasePlayer } from '${new URL('../../../core/src/index.ts', import.meta.url)}';
export * from '${new URL('../../../core/src/index.ts', import.meta.url)}';
let isStepping = false;
export class Player extends BasePlayer {
  step() {
    isStepping = true;
    try { return super.step(); } finally { isStepping = false; }
  }
}
export const clamp = () => (isStepping ? 2 : 0);`;
  const gameSource = createGameSource({ imports: ', clamp', step: 'clamp(3, 0, 9)' });
  const against = createTempDirectory({
    'game.ts': gameSource,
    'node_modules/retick/package.json': '{ "name": "retick", "type": "module", "exports": "./index.js" }',
    'node_modules/retick/index.js': engineSource,
  });
  const project = createTempDirectory({ 'game.ts': gameSource, 'a.replay': LOG });
  expect(await runRepairAsJson(project, { against })).toMatchObject({ status: 0, repaired: 1 });
  expect(readText(project, 'a.replay')).toMatch(REPAIRED_LOG);
});

test('a missing reference is an error that names the cause', async () => {
  const project = createTempDirectory({ 'game.ts': createGameSource({ step: '3' }), 'a.replay': LOG });
  expect(await runRepair(project)).toEqual({ status: 2, stdout: expect.stringContaining('git finds no repository') });
  commitFiles(project, {});
  expect(await runRepair(project)).toEqual({
    status: 1,
    stdout: expect.stringMatching(/do not hold on any commit[^]*expected player\.distance = 120, but it is 180/),
  });
  expect(await runRepair(project, { against: 'typo' }).catch(describeError)).toEqual({
    status: 2,
    message: expect.stringContaining('nor a revision'),
  });
  expect(readText(project, 'a.replay')).toBe(LOG);
});
