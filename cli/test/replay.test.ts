import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { IS_POSIX } from '../../testing/platform.ts';
import { readPng } from '#node';
import { runReplayCommand } from '../src/commands/replay.ts';
import { describeError, print } from '../src/io/index.ts';
import { createGameSource, createLogText, createProjectFiles, START_X } from './games.ts';
import { MAIN, runCli, runProcess, createTempDirectory, writeFiles } from './run.ts';

vi.mock('../src/io/output.ts');

const tiny = createTempDirectory(createProjectFiles());

/** Runs the command in this process. */
async function replayLog(text, options = {}) {
  const file = join(createTempDirectory({ 'a.replay': text }), 'a.replay');
  let [stdout, stderr] = ['', ''];
  vi.mocked(print).mockImplementation(async (more) => void (stdout += more));
  using _ = vi.spyOn(console, 'error').mockImplementation((line) => (stderr += `${line}\n`));
  const status = await runReplayCommand(file, { game: tiny, ...options }).catch((error) => {
    stderr += describeError(error).message;
    return describeError(error).status;
  });
  return { status, stdout, stderr: stderr.replaceAll(file, 'a.replay') };
}

const computeHash = async (...lines) =>
  JSON.parse((await replayLog(createLogText(...lines), { json: true })).stdout).hash;
const readFrame = (directory, name) => readPng(readFileSync(join(directory, name)), name);

function spawnReplay(args, cwd) {
  const child = spawn(process.execPath, [MAIN, 'replay', ...args], { cwd });
  let stderr = '';
  child.stderr.on('data', (more) => (stderr += more));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, stderr })) };
}

describe('checks and expectations', () => {
  test('a log whose assertions are true passes', async () => {
    const hash = await computeHash('10 right');
    const { status, stdout } = await replayLog(
      createLogText('4 right', '6 right', `check ${hash}`, `expect player.x = ${START_X + 10}`),
      { json: true },
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      ticks: 10,
      hash,
      passed: true,
      outcomes: { 'score.coins': 3 },
      marks: { check: 1, expect: 1 },
    });
  });

  test('the first failing check is reported, and every failing expectation', async () => {
    const [good, bad] = [`check ${await computeHash('5 right')}`, `check ${'0'.repeat(16)}`];
    const lines = ['expect player.x < 0', '5 right', good, '5 -', bad, '900 -', bad, 'expect score.coins = 4'];
    const { status, stderr } = await replayLog(createLogText(...lines));
    expect(status).toBe(1);
    expect(stderr.trim().split('\n')).toEqual([
      `a.replay:3: at tick 0, expected player.x < 0, but it is ${START_X}`,
      expect.stringMatching(/^a\.replay:7: at tick 10, .*last matched at tick 5/),
      'a.replay:10: at tick 910, expected score.coins = 4, but it is 3',
    ]);
  });

  test.each([
    [createLogText('5 rihgt'), {}, /^a\.replay:3: .*Did you mean "right"/],
    [createLogText().replace('tiny', 'meadow'), {}, /^a\.replay:2: the log is for the game "meadow"/],
    [createLogText('5 -'), { trace: 'player.z' }, /^--trace: /],
    [createLogText('5 -'), { trace: 'player.x', json: true }, /Choose one/],
    [createLogText('5 -'), { at: '3' }, /--at needs --frames/],
    [createLogText('5 -'), { frames: tiny, at: '6' }, /^--at: a\.replay ends at tick 5/],
    [createLogText('5 -'), { frames: tiny, at: '1,,2' }, /is not a tick/],
    [createLogText('5 -'), { frames: tiny, every: 0 }, /at least 1/],
    [createLogText('5 -'), { frames: tiny, size: '8193x1' }, /^--size: .*8192/],
    [
      createLogText('5 -'),
      { frames: join(tiny, 'game.ts') },
      /game\.ts: cannot be written: a file with that name exists/,
    ],
    [createLogText('5 -'), { gif: 'a.replay' }, /ends in \.gif/],
  ])('bad input %# exits 2 and prints no result', async (text, options, message) => {
    expect(await replayLog(text, options)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describe('frames', () => {
  test.each([
    [{}, [0, 2, 4, 6]],
    [{ every: 3 }, [0, 3, 6]],
    [{ at: 'end, 1,1' }, [1, 7]],
    [{ at: '1', every: 5 }, [0, 1, 5]],
  ])('%j draws the ticks %j', async (options, ticks) => {
    const frames = join(createTempDirectory(), 'new', 'frames');
    await replayLog(createLogText('7 right'), { frames, size: '16x9', ...options });
    expect(readdirSync(frames)).toEqual(ticks.map((tick) => `00000${tick}.png`));
  });

  test('a frame shows the view that its size allows', async () => {
    const frames = createTempDirectory();
    // The view is 100 units high, so a unit is 2 pixels, and the 120x80 level is in the middle of 300x100.
    await replayLog(createLogText('10 right'), { frames, at: 'end', size: '600x200' });
    const { width, height, data } = await readFrame(frames, '000010.png');
    const red = [...new Uint32Array(data.buffer, data.byteOffset, width * height).entries()].filter(
      ([, pixel]) => pixel === 0xff0000ff,
    );
    expect([width, height, red.length]).toEqual([600, 200, 40 * 40]);
    expect(red[0][0] % width).toBe(2 * (90 + START_X + 10 - 10));
  });

  test('a frame is the same whichever others are drawn, and whichever thread encodes it', async () => {
    const log = 'retick-replay 1\ngame meadow\n100 right\n20 right jump\n90 right dash\n';
    const [all, few, debug] = [createTempDirectory(), createTempDirectory(), createTempDirectory()];
    await replayLog(log, { game: 'meadow', frames: all });
    await replayLog(log, { game: 'meadow', frames: few, at: '2,130,210' });
    await replayLog(log, { game: 'meadow', frames: debug, at: '130', debug: true });
    expect(readdirSync(all)).toHaveLength(106);
    const same = (a, b, name) => readFileSync(join(a, name)).equals(readFileSync(join(b, name)));
    expect(readdirSync(few).map((name) => same(all, few, name))).toEqual([true, true, true]);
    expect(same(all, debug, '000130.png')).toBe(false);
  });

  test('a write that fails on another thread fails the command', async () => {
    const frames = createTempDirectory({ '000000.png/in-the-way': '' });
    const { status, stderr } = await replayLog(createLogText('200 right'), { frames });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/000000\.png: cannot be written: it is a directory/)]);
  });

  test('when the game throws, the frames and the animation up to there are kept', async () => {
    const game = createTempDirectory({
      'game.ts': createGameSource({ hooks: "update(_, world) { if (world.tick === 9) throw new Error('no'); }" }),
    });
    const [frames, gif] = [createTempDirectory(), join(createTempDirectory(), 'bug.gif')];
    const { status, stderr } = await replayLog(createLogText('20 right'), { game, frames, gif, size: '64x36' });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/game\.ts:5:\d+: at tick 9, no/)]);
    expect(readdirSync(frames).at(-1)).toBe('000008.png');
    expect(readFileSync(gif, 'latin1')).toMatch(/^GIF89a@.\$.*;$/s);
  });

  test.each([
    ['a draw hook', { hooks: 'draw() { Math.sin(1); }' }, /game\.ts:5:\d+: at tick 0, Math\.sin/],
    [
      'a painter',
      { extra: 'const noise = paint(9, 9, () => Math.random());', art: 'noise' },
      /game\.ts:2:\d+: Math\.random/,
    ],
  ])('%s runs under the guard', async (_, parts, message) => {
    const { status, stderr } = await replayLog(createLogText('1 -'), {
      game: createTempDirectory({ 'game.ts': createGameSource(parts) }),
      frames: createTempDirectory(),
    });
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});

describe('as a process', () => {
  const hooks =
    "update(_, world) { if (world.tick === 2) console.log('hello'); while (world.tick === 300 && world.input.held('right')); }";
  const cwd = createTempDirectory(
    createProjectFiles({
      'game.ts': createGameSource({ hooks }),
      'long.replay': createLogText('40000000 -'),
      'stuck.replay': createLogText('400 right'),
    }),
  );

  test('a trace is only JSON Lines, from tick 0 to the end, whatever the game logs', async () => {
    const { status, stdout, stderr } = await runCli(['replay', 'a.replay', '--trace', 'player.x, score.coins'], {
      cwd,
    });
    const lines = Array.from(
      { length: 11 },
      (_, tick) => `{"tick":${tick},"player.x":${START_X + tick},"score.coins":3}\n`,
    );
    expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: lines.join(''), stderr: 'hello\n' });
  });

  test('a comma in brackets does not end a probe', async () => {
    const { stdout } = await replayLog(createLogText(), { trace: 'world.tile(99,98),player.x world.tile( 97, 96 )' });
    expect(Object.keys(JSON.parse(stdout))).toEqual(['tick', 'world.tile(99,98)', 'player.x', 'world.tile(97,96)']);
  });

  test('a closed pipe ends a trace quietly, and not as a pass', async () => {
    const { child, ended } = spawnReplay(['long.replay', '--trace', 'player.x'], cwd);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await ended).toEqual({ status: 141, stderr: 'hello\n' });
  });

  test.runIf(IS_POSIX)(
    'Ctrl-C stops even an infinite loop, and leaves only complete frames and no animation',
    async () => {
      const { child, ended } = spawnReplay(
        ['stuck.replay', '--frames', 'stuck', '--gif', 'stuck.gif', '--size', '320x180'],
        cwd,
      );
      await vi.waitUntil(() => existsSync(join(cwd, 'stuck/000298.png')), { timeout: 60_000 });
      child.kill('SIGINT');
      expect(await ended).toEqual({
        status: 130,
        stderr: expect.stringMatching(/stuck\.replay: stopped at tick (298|299|300) of 400/),
      });
      expect(readdirSync(join(cwd, 'stuck'))).toHaveLength(150);
      expect(existsSync(join(cwd, 'stuck.gif'))).toBe(false);
    },
  );

  test.runIf(IS_POSIX)('a full disk leaves the existing frame unchanged', async () => {
    writeFiles(cwd, { 'full/000000.png': 'older' });
    const { status, stderr } = await runProcess(
      'sh',
      ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, MAIN, 'replay', 'a.replay', '--frames', 'full'],
      { cwd },
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^full\/000000\.png: cannot be written: [^\n]*\n$/)]);
    expect(readdirSync(join(cwd, 'full'))).toEqual(['000000.png']);
    expect(readFileSync(join(cwd, 'full/000000.png'), 'utf8')).toBe('older');
  });

  test('bad usage exits 2, and help exits 0', async () => {
    const [wrong, help] = await Promise.all([runCli(['replya']), runCli(['replay', '--help'])]);
    expect(wrong).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('Did you mean replay?') });
    expect(help).toEqual({ status: 0, stdout: expect.stringContaining('--trace'), stderr: '' });
  });
});
