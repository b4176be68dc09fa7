import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, test } from 'vitest';
import { encodePng, readPng } from '#node';
import { createTempDirectory } from '../../test/run.ts';
import { captureOutput } from '../../test/tiny-game.ts';
import { runReplayCommand } from '../commands/replay.ts';
import { readDirectoryContents, createGameDirectory, HEADER, runLogTest } from './testing/project.ts';

const defaultGame = createGameDirectory();
const LOG = `${HEADER}60 go\nframe end 64x48\n`;

async function createUpdatedLog(log = LOG, game = defaultGame) {
  const directory = createTempDirectory({ 'a.replay': log });
  expect((await runLogTest(directory, game, { update: 'all' })).problems).toEqual([]);
  return {
    directory,
    png: join(directory, 'a.goldens/end.png'),
    state: join(directory, 'a.goldens/end.state.txt'),
  };
}

const getProblemMessages = async (...args) => (await runLogTest(...args)).problems.map(({ message }) => message);
const editFile = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));

describe('a golden', () => {
  test('fails while it is missing, and a run without update writes nothing', async () => {
    const directory = createTempDirectory({ 'a.replay': LOG });
    expect(await getProblemMessages(directory, defaultGame)).toEqual([
      expect.stringMatching(/a\.replay:4: frame end: .*end\.png is missing/),
    ]);
    expect(readDirectoryContents(directory)).toEqual({ 'a.replay': LOG });
  });

  test('fails when one channel of one pixel changes by 1, unless a tolerance allows it', async () => {
    const { directory, png } = await createUpdatedLog();
    const frame = await readPng(readFileSync(png), png);
    frame.data[4 * (5 * 64 + 7)] ^= 1;
    writeFileSync(png, encodePng(frame));
    expect((await getProblemMessages(directory, defaultGame))[0]).toContain(
      'only the drawing changed at tick 60: 1 pixel differs, by 1, at 7,5',
    );
    expect(await getProblemMessages(directory, defaultGame, { tolerance: { channel: 1 } })).toEqual([]);
    expect(await getProblemMessages(directory, defaultGame, { tolerance: { pixels: 1 } })).toEqual([]);
  });

  test('passes, and is not rewritten, after re-encoding and CRLF conversion', async () => {
    const { directory, png, state } = await createUpdatedLog();
    const canvas = createCanvas(64, 48);
    canvas.getContext('2d').drawImage(await loadImage(png), 0, 0);
    writeFileSync(png, canvas.toBuffer('image/png'));
    editFile(state, (text) => `\ufeff${text.replaceAll('\n', ' \r\n')}`);
    const before = readDirectoryContents(directory);
    expect(await runLogTest(directory, defaultGame, { update: 'all' })).toMatchObject({ problems: [], updates: [] });
    expect(readDirectoryContents(directory)).toEqual(before);
  });

  test('names the field that changed, even if the image is the same', async () => {
    const { directory } = await createUpdatedLog();
    const [, message] = await getProblemMessages(directory, createGameDirectory({ update: 'self.value += 0.5;' }));
    expect(message).toContain('dot.value 0 → 30 at tick 60.\nIn the image, nothing changed.');
  });

  describe('after a change of tuning', () => {
    const parts = {
      top: "import { tunable } from 'retick';",
      update: 'self.value += self.pace;',
      painter: "ctx.fillStyle = 'red'",
    };
    const createTunedGame = (values, camera = '') =>
      createGameDirectory(parts, (source) =>
        source
          .replace('value: float()', 'value: float(), pace: tunable(0), spare: tunable(5)')
          .replace('Dot(), ', `Dot({ ${values} }), `)
          .replace('actions:', `singletons: [Camera({ ${camera} })], actions:`),
      );
    const getFrameFailures = async (...args) =>
      (await getProblemMessages(...args)).filter((message) => message.includes('frame end'));

    test('names the tunable first, unless the log sets it, and passes if it has no effect', async () => {
      const { directory } = await createUpdatedLog(LOG, createTunedGame(''));
      expect(await getFrameFailures(directory, createTunedGame('pace: 2'))).toEqual([
        expect.stringContaining('frame end: a tunable changed: dot.pace 0 → 2.\ndot.value 0 → 120 at tick 60.'),
      ]);
      expect(await getFrameFailures(directory, createTunedGame('spare: 6'))).toEqual([]);
      const pinned = await createUpdatedLog(LOG.replace('60 go', 'set Dot.spare 1\n60 go'), createTunedGame(''));
      expect((await getFrameFailures(pinned.directory, createTunedGame('pace: 2, spare: 6')))[0]).toContain(
        'a tunable changed',
      );
    });

    test('names a cosmetic one too, and an update stores it', async () => {
      const { directory, state } = await createUpdatedLog(LOG, createTunedGame(''));
      const zoomed = createTunedGame('', 'zoom: 9');
      expect((await getFrameFailures(directory, zoomed))[0]).toContain('camera.zoom 1 → 9.\nonly the drawing changed');
      await runLogTest(directory, zoomed, { update: 'all' });
      expect(readFileSync(state, 'utf8')).toContain('\ntunable camera.zoom = 9\n');
    });
  });

  test('passes when the game gains unused fields, even ones that lengthen a probe', async () => {
    const createGameWithFields = (fields) =>
      createGameDirectory(
        {
          top: `import { bool, choice, list } from 'retick'; const Extra = component('Extra', { fields: {${fields}} });`,
        },
        (source) => source.replace('Dot(), ', 'Dot(), Extra(), '),
      );
    const { directory } = await createUpdatedLog(LOG, createGameWithFields(''));
    const extendedGame = createGameWithFields(
      "count: int(), on: bool(), mood: choice(['calm', 'cross']), bag: list(int(), 4)",
    );
    expect(await getProblemMessages(directory, extendedGame)).toEqual([]);
  });

  test.each([
    ['png', (bytes) => bytes.subarray(0, 60), /end\.png: /],
    ['png', () => 'version https://git-lfs.github.com/spec/v1\n', /end\.png: /],
    ['state', (bytes) => bytes.subarray(0, bytes.indexOf('dot.')), /end\.state\.txt: .*truncated/],
    ['state', (bytes) => `<<<<<<< HEAD\n${bytes}`, /end\.state\.txt:1: /],
  ])('with a corrupt %s file fails by name, and an update repairs it', async (fileKind, corrupt, message) => {
    const golden = await createUpdatedLog();
    const originalContents = readDirectoryContents(golden.directory);
    writeFileSync(golden[fileKind], corrupt(readFileSync(golden[fileKind])));
    expect(await getProblemMessages(golden.directory, defaultGame)).toEqual([expect.stringMatching(message)]);
    await runLogTest(golden.directory, defaultGame, { update: 'all' });
    expect(readDirectoryContents(golden.directory)).toEqual(originalContents);
  });

  test('is written by the "new" mode only if nothing that exists differs', async () => {
    const { directory, png, state } = await createUpdatedLog();
    rmSync(png);
    expect((await runLogTest(directory, defaultGame, { update: 'new' })).updates).toEqual(['wrote frame end']);
    rmSync(png);
    editFile(state, (text) => text.replace('dot.count = 60', 'dot.count = 59'));
    expect((await getProblemMessages(directory, defaultGame, { update: 'new' }))[0]).toContain(
      'dot.count 59 → 60 at tick 60',
    );
  });

  test('has the pixels that replay --frames gives at its tick, size and debug setting', async () => {
    const game = createGameDirectory(
      { top: "import { Body } from 'retick';", update: 'self.object.x += 9;', painter: "ctx.fillStyle = 'red'" },
      (source) =>
        source
          .replace("['P']", "['P'.padEnd(90, '.')]")
          .replace('Dot(), ', 'Dot(), Body({ width: 30, height: 30 }), ')
          .replace("id: 'tiny',", "id: 'tiny', start(world) { world.get(Camera).target = world.find('dot'); },"),
    );
    const frames = [
      ['wide', 200, '200x60', false],
      ['tall', 240, '60x200', true],
      ['end', 240, undefined, false],
    ];
    const { directory } = await createUpdatedLog(
      `${HEADER}200 -\nframe wide 200x60\n40 -\nframe tall 60x200 debug\nframe end\n`,
      game,
    );
    for (const [name, tick, size, debug] of frames) {
      const out = createTempDirectory();
      await captureOutput(() =>
        runReplayCommand(join(directory, 'a.replay'), { game, frames: out, at: String(tick), size, debug }),
      );
      expect(readDirectoryContents(out)[`000${tick}.png`]).toBe(
        readDirectoryContents(directory)[`a.goldens/${name}.png`],
      );
    }
  });
});

describe('a log', () => {
  test('fails if it asserts nothing', async () => {
    expect(
      (await getProblemMessages(createTempDirectory({ 'a.replay': `${HEADER}60 go\n` }), defaultGame))[0],
    ).toContain('asserts nothing');
  });

  test('names the first check that differs and the last that agreed', async () => {
    const { directory } = await createUpdatedLog(HEADER + `10 go\ncheck ${'0'.repeat(16)}\n`.repeat(4));
    const messages = await getProblemMessages(
      directory,
      createGameDirectory({ update: 'if (world.tick === 25) self.value = 1;' }),
    );
    expect(messages).toEqual([
      expect.stringMatching(/:8: the first check that differs is at tick 30.*\n.*agreed is at tick 20\. 2 of 4/),
    ]);
  });

  test('can be 0 ticks long', async () => {
    const { directory } = await createUpdatedLog(`${HEADER}frame end 8x8\nexpect dot.count = 0\n`);
    expect(await getProblemMessages(directory, defaultGame)).toEqual([]);
  });

  test.each([
    [{ update: 'if (world.tick === 7) self.value = Math.random();' }, /game\.ts:6:\d+: at tick 7, Math\.random/],
    [{ cosmetic: 'Date.now();' }, /Date\.now/],
    [{ draw: 'Math.sin(1);' }, /at tick 60, Math\.sin/],
    [{ painter: 'Math.random()' }, /Math\.random/],
  ])('fails under the guard with %j', async (parts, message) => {
    const { problems } = await runLogTest(createTempDirectory({ 'a.replay': LOG }), createGameDirectory(parts), {
      update: 'all',
    });
    expect(problems).toMatchObject([{ kind: 'error', message: expect.stringMatching(message) }]);
  });
});

describe('hidden state', () => {
  test.each([
    [
      'a counter',
      { top: 'let n = 0;', update: 'self.value = ++n;' },
      /rewound to its snapshot of tick 30.*dot\.value 31 → 61 at tick 31/,
    ],
    [
      'a flag that tick 1 resets',
      {
        top: 'let seen;',
        update: 'if (world.tick === 1) seen = false; if (world.tick === 50 && !seen) { seen = true; self.value = 1; }',
      },
      /rewound.*dot\.value 1 → 0 at tick 50/,
    ],
    [
      'a map by world',
      {
        top: 'const seen = new WeakSet();',
        update: 'if (world.tick === 5) seen.add(world); self.value = +seen.has(world);',
      },
      /new world.*dot\.value 1 → 0 at tick 31/,
    ],
    [
      'a count of runs',
      { top: 'let runs = 0;', update: 'if (world.tick === 1) self.value = ++runs;' },
      /second time from the start.*dot\.value 1 → 2 at tick 1/,
    ],
    [
      'an array that is emptied',
      { top: 'const once = [{ v: 1 }];', update: 'if (world.tick === 40) self.value = once.pop().v;' },
      /throws at tick 40.*TypeError/,
    ],
    [
      'a flag that only wrong input sets',
      { top: 'let n = 0;', update: "if (!world.input.held('go')) n = 1; self.value = n;" },
      /wrong input that is then rolled back.*dot\.value 0 → 1 at tick 1\b/,
    ],
    [
      'a counter in a draw hook',
      { top: 'let n = 0;', draw: 'draw.rect(-99, -99, 400, 400, 9 * ++n);' },
      /frame end: .*looks different/,
    ],
    [
      'a counter in a painter',
      { top: 'let n = 0;', painter: "ctx.fillStyle = n++ ? 'red' : 'blue'" },
      /frame end: .*looks different/,
    ],
    [
      'gameplay that reads a variable set by a cosmetic hook',
      { top: 'let n = 0;', cosmetic: 'n = 1;', update: 'self.value = n;' },
      /drawing the run changes its gameplay/,
    ],
  ])('is found in %s, and no update accepts it', async (_, parts, message) => {
    const log = `${HEADER}60 go\nframe end 440x440\n`;
    const directory = createTempDirectory({ 'a.replay': log });
    const { problems } = await runLogTest(directory, createGameDirectory(parts), { update: 'all' });
    expect(problems).toMatchObject([{ kind: 'hidden-state', message: expect.stringMatching(message) }]);
    expect(readDirectoryContents(directory)).toEqual({ 'a.replay': log });
  });

  test('is found late in a long log, where only wrong input changes it', async () => {
    const update = "if (world.tick > 19_000 && !world.input.held('go')) n = 1; self.value = n;";
    const directory = createTempDirectory({ 'a.replay': `${HEADER}20000 go\nexpect dot.value = 0\n` });
    expect(await getProblemMessages(directory, createGameDirectory({ top: 'let n = 0;', update }))).toEqual([
      expect.stringMatching(/wrong input.*dot\.value 0 → 1 at tick 1[89]\d{3}\b/),
    ]);
  });

  test.each(["throw new Error('no')", 'Math.random()'])('is not reported for %s under wrong input', async (code) => {
    const game = createGameDirectory({ update: `if (!world.input.held('go')) { self.value = 7; ${code}; }` });
    const directory = createTempDirectory({ 'a.replay': `${HEADER}60 go\nexpect dot.value = 0\n` });
    expect(await getProblemMessages(directory, game)).toEqual([]);
  });

  test('cannot leak from one log to the next', async () => {
    const game = createGameDirectory({
      top: 'let hasKey = false;',
      update: 'if (world.tick === 9) hasKey = true; if (world.tick === 1 && world.seed === 1) self.value = +hasKey;',
    });
    const writerLog = createTempDirectory({ 'a.replay': `${HEADER}10 -\nexpect dot.count = 10\n` });
    const readerLog = createTempDirectory({ 'a.replay': `${HEADER}seed 1\n2 -\nexpect dot.value = 1\n` });
    expect(await getProblemMessages(writerLog, game)).toEqual([]);
    expect((await getProblemMessages(readerLog, game))[0]).toContain('expected dot.value = 1, but it is 0');
  });
});
