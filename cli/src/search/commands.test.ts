import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readPng } from '#node';
import { runCli, createTempDirectory } from '../../test/run.ts';
import { runExploreCommand } from '../commands/explore.ts';
import { runShrinkCommand } from '../commands/shrink.ts';
import { runSolveCommand } from '../commands/solve.ts';

const GAME = `
import { Body, bool, button, component, defineGame, Platformer, prefab, singleton, textLevel, Trigger } from 'retick';
const Score = singleton('score', { won: bool() });
const Finish = component('Finish', { onTriggerEnter: (_self, _other, world) => void (world.get(Score).won = true) });
const Mine = component('Mine', { onTriggerEnter() { throw new Error('The mine went off'); } });
const legend = {
  '#': 'solid',
  P: prefab('player', Body({ width: 28, height: 36 }), Platformer()),
  F: prefab(Trigger({ radius: 9 }), Finish()),
  x: prefab(Trigger({ radius: 9 }), Mine()),
};
export default defineGame({
  id: 'tiny',
  actions: { left: button(), right: button() },
  singletons: [Score],
  levels: { first: textLevel(['x..P..F', '#######'], legend), walled: textLevel(['P.#F', '####'], legend) },
});`;
const HEAD = 'retick-replay 1\ngame tiny\n';
const game = join(createTempDirectory({ 'game.ts': GAME }), 'game.ts');
const flags = { game, ticks: 20_000 };
const until = 'score.won = true';

/** Runs a command in this process, in a new directory, on its file a.replay if it has one. */
async function run(command, files, options) {
  const directory = createTempDirectory(files);
  const path = (name) => join(directory, name);
  const output = { stdout: '', stderr: '' };
  using _write = vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((output.stdout += text)));
  using _log = vi.spyOn(console, 'log').mockImplementation((text) => (output.stdout += `${text}\n`));
  using _error = vi.spyOn(console, 'error').mockImplementation((text) => (output.stderr += `${text}\n`));
  const outputPaths = Object.fromEntries(['out', 'map'].map((name) => [name, options[name] && path(options[name])]));
  const status = await command('a.replay' in files ? path('a.replay') : undefined, {
    ...flags,
    ...options,
    ...outputPaths,
  });
  return { status, ...output, path, read: (name) => readFileSync(path(name), 'utf8') };
}

/** Tests a point of a map's first level, which has a margin of 24 px under a caption of 28. */
async function createGreenPixelTest(file) {
  const { data, width } = await readPng(readFileSync(file), file);
  return (x, y) => {
    const [red, green] = data.subarray(4 * ((y + 24 + 28) * width + x + 24));
    return green - red > 100;
  };
}

test('solve keeps comments and line ends, corrects ticks, and can write over its own log', async () => {
  const text = '# Mine\r\nretick-replay 1\r\ngame tiny\r\nTicks  10 # of 10\r\n10 -  # wait';
  const { status, read } = await run(runSolveCommand, { 'a.replay': text }, { until, out: 'a.replay' });
  const [, ticks, added] = /Ticks {2}(\d+) [^]*\r\n(\d+) right\r\nexpect score.won = true\r\ncheck \w+\r\n$/.exec(
    read('a.replay'),
  );
  expect([status, Number(ticks)]).toEqual([0, 10 + Number(added)]);
  expect(read('a.replay').startsWith(text.replace('10', ticks))).toBe(true);
});

test('with no log, a search starts in the first level, or in the one that --level names', async () => {
  expect((await run(runSolveCommand, {}, { until })).stdout).toMatch(
    /^retick-replay 1\ngame tiny\nticks (\d+)\n\1 right\nexpect/,
  );
  const exploreLevel = async (level) =>
    (await run(runExploreCommand, {}, { level, ticks: 5000, out: 'failures' })).status;
  expect([await exploreLevel(undefined), await exploreLevel('walled')]).toEqual([1, 0]);
  await expect(exploreLevel('waled')).rejects.toThrow('Did you mean "walled"?');
  await expect(run(runSolveCommand, { 'a.replay': HEAD }, { until, level: 'first' })).rejects.toThrow('not both');
});

test('with no --out, stdout contains only the log', async () => {
  const { stdout } = await run(runSolveCommand, { 'a.replay': HEAD }, { until });
  expect(stdout).toMatch(/^retick-replay 1\ngame tiny\n\d+ right\nexpect .*\ncheck \w+\n$/);
});

test('finding nothing exits 1, writes no log, and draws the map', async () => {
  const options = { until, out: 'b.replay', map: 'map.png', ticks: 5000 };
  const { status, stderr, path } = await run(runSolveCommand, { 'a.replay': `${HEAD}level walled` }, options);
  expect([status, existsSync(path('b.replay'))]).toEqual([1, false]);
  expect(stderr).toMatch(
    /Found no way to score.won = true[^]*There may still be one[^]*under `progress` in defineGame/,
  );
  const isGreen = await createGreenPixelTest(path('map.png'));
  expect([isGreen(20, 22), isGreen(125, 22)]).toEqual([true, false]);
});

test('the map shows every level that was reached, side by side', async () => {
  const source = GAME.replace("throw new Error('The mine went off');", "arguments[2].goTo('walled');");
  const options = { game: join(createTempDirectory({ 'game.ts': source }), 'game.ts'), map: 'map.png', ticks: 5000 };
  const { stderr, path } = await run(runExploreCommand, {}, { ...options, out: 'failures' });
  expect(stderr).toContain('in 2 levels');
  const isGreen = await createGreenPixelTest(path('map.png'));
  const second = 7 * 40 + 2 * 24;
  expect([isGreen(140, 22), isGreen(second + 20, 22), isGreen(second + 125, 22)]).toEqual([true, true, false]);
});

test('a level file is copied with the log to another directory, but never replaces a different one', async () => {
  const files = { 'a.replay': `${HEAD}level ./rooms/é 1.txt`, 'rooms/é 1.txt': 'F.P\n###' };
  const { read } = await run(runSolveCommand, files, { until, out: 'out/b.replay' });
  expect(read('out/rooms/é 1.txt')).toBe('F.P\n###');
  const conflict = run(runSolveCommand, { ...files, 'out/rooms/é 1.txt': 'P' }, { until, out: 'out/b.replay' });
  await expect(conflict).rejects.toThrow(/would play another level/);
});

test('a log that already fails is not extended', async () => {
  const { status, stdout, stderr } = await run(
    runSolveCommand,
    { 'a.replay': `${HEAD}1 -\nexpect player.x = 0` },
    { until },
  );
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain('a.replay:4');
});

test.each([
  [{ until: 'score.wn = true' }, /--until: .*Did you mean "won"/],
  [{ until: 'won' }, /--until: "won" is not a condition/],
  [{ until, ticks: 0 }, /--ticks must be at least 1/],
  [{ until, out: '.' }, /is a directory/],
  [{ until, out: 'a.replay/b.replay' }, /is not a directory/],
])('solve rejects %o before it searches', async (options, cause) => {
  await expect(run(runSolveCommand, { 'a.replay': HEAD }, options)).rejects.toThrow(cause);
});

test('shrink writes the shorter log, and prints its failure', async () => {
  const files = { 'a.replay': `${HEAD}20 right\n300 -\n200 left` };
  const { status, stdout, read } = await run(runShrinkCommand, files, { out: 'b.replay' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/The mine went off\nCut 520 ticks in 3 lines to \d+ ticks in 1 line/);
  expect(read('b.replay')).toMatch(/\n\n\d+ left\n/);
});

test('explore exits 0 and writes nothing when it finds nothing', async () => {
  const { status, path } = await run(
    runExploreCommand,
    { 'a.replay': `${HEAD}level walled` },
    { out: 'out', ticks: 5000 },
  );
  expect([status, existsSync(path('out'))]).toEqual([0, false]);
});

test("explore exits 1, names the author's line, and does not overwrite an earlier run's log", async () => {
  const cwd = createTempDirectory({ 'a.replay': HEAD, 'failures/the-mine-went-off.replay': 'mine' });
  const { status, stdout } = await runCli(
    ['explore', 'a.replay', '--game', game, '--budget', '600', '--ticks', '20000'],
    { cwd },
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(/game\.ts:5:\d+: at tick \d+, The mine went off/);
  expect(readdirSync(join(cwd, 'failures')).sort()).toEqual(['the-mine-went-off-2.replay', 'the-mine-went-off.replay']);
});
