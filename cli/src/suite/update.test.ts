import * as fs from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { CAN_LINK_FILES } from '../../../testing/platform.ts';
import { parseLog } from '#core';
import { createTempDirectory, writeFiles } from '../../test/run.ts';
import { appendCheck, replaceChecks } from './edit-log.ts';
import { readDirectoryContents, createGameDirectory, HEADER, runLogTest } from './testing/project.ts';

const disk = vi.hoisted(() => ({ renamesLeft: Infinity }));
vi.mock('node:fs', async (original) => {
  const real = await original();
  const renameSync = (from, to) => {
    if (to.includes('case-') && disk.renamesLeft-- <= 0) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    real.renameSync(from, to);
  };
  return { ...real, renameSync };
});

const defaultGame = createGameDirectory();
const WRONG_HASH = 'ABCDEF0123456789';
const runUpdate = (directory, game = defaultGame) => runLogTest(directory, game, { update: 'all' });

test('an update changes nothing in a log but its wrong hashes', async () => {
  const log = (a, b) =>
    `\ufeffRetick-Replay 1\r\ngame tiny # é\r\n\r\n10\tgo\r\n  CHECK\t${a}  # was ${WRONG_HASH}\r\n5 -\rexpect dot.count=15\ncheck ${b}`;
  const directory = createTempDirectory({ 'a.replay': log(WRONG_HASH, WRONG_HASH) });
  expect((await runUpdate(directory)).updates).toEqual(['rewrote 2 checks']);
  const text = fs.readFileSync(join(directory, 'a.replay'), 'utf8');
  expect(text).toBe(log(...text.match(/\b[\da-f]{16}\b/g)));
  expect((await runLogTest(directory, defaultGame)).problems).toEqual([]);
});

test('edits keep every other character, whatever the line endings and comments', async () => {
  const ending = fc.constantFrom('\n', '\r\n', '\r');
  const comment = fc.string().map((text) => ` # ${text}`);
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.boolean(), comment), { minLength: 1 }),
      ending,
      fc.boolean(),
      (lines, end, isEnded) => {
        const correctHash = 'f'.repeat(16);
        const createLogText = (hash) =>
          [
            'retick-replay 1',
            'game g',
            ...lines.map(([isWrong, commentText]) => `check ${isWrong ? hash : WRONG_HASH}${commentText}`),
          ].join(end) + (isEnded ? end : '');
        const hashes = new Map(lines.flatMap(([isWrong], index) => (isWrong ? [[index + 3, correctHash]] : [])));
        expect(replaceChecks(createLogText(WRONG_HASH), hashes)).toBe(createLogText(correctHash));
        const longer = appendCheck(createLogText(WRONG_HASH), correctHash);
        expect(longer).toBe(`${createLogText(WRONG_HASH)}${isEnded ? '' : end}check ${correctHash}${end}`);
        expect(parseLog(longer).entries.at(-1)).toMatchObject({ kind: 'check', hash: correctHash });
      },
    ),
  );
});

test('a log without a check gains one, once', async () => {
  const directory = createTempDirectory({ 'a.replay': `${HEADER}60 go # run` });
  expect((await runUpdate(directory)).updates).toEqual(['added a final check']);
  expect(readDirectoryContents(directory)['a.replay']).toMatch(/\n60 go # run\ncheck [\da-f]{16}\n$/);
  expect(await runUpdate(directory)).toMatchObject({ problems: [], updates: [] });
});

test.each([
  ['rewrite a check', `check ${WRONG_HASH}\n`],
  ['add a check', ''],
])('two concurrent updates that %s both pass, and the edit is made once', async (_, lastLine) => {
  const directory = createTempDirectory({ 'a.replay': `${HEADER}60 go\n${lastLine}` });
  const results = await Promise.all([runUpdate(directory), runUpdate(directory)]);
  expect(results.flatMap(({ problems }) => problems)).toEqual([]);
  expect(results.flatMap(({ updates }) => updates)).toHaveLength(1);
  expect(readDirectoryContents(directory)['a.replay']).toMatch(/\n60 go\ncheck [\da-f]{16}\n$/);
});

test.each([`61 go\ncheck ${WRONG_HASH}\n`, `60 go\ncheck ${'0'.repeat(16)}\n`])(
  'a log that is edited to %j during its update is not overwritten',
  async (body) => {
    const directory = createTempDirectory({ 'a.replay': `${HEADER}60 go\ncheck ${WRONG_HASH}\n` });
    const pendingUpdate = runUpdate(directory);
    writeFiles(directory, { 'a.replay': HEADER + body });
    expect((await pendingUpdate).problems).toMatchObject([{ message: expect.stringContaining('was edited') }]);
    expect(readDirectoryContents(directory)).toEqual({ 'a.replay': HEADER + body });
  },
);

test.each([
  ['an expect fails', 'expect dot.count = 1\n', defaultGame],
  [
    'the game throws after the frame',
    '',
    createGameDirectory({ update: "if (world.tick === 20) throw new Error('no');" }),
  ],
  [
    'a later frame cannot be drawn',
    'frame late 8x8\n',
    createGameDirectory({ draw: "if (world.tick === 20) throw new Error('no');" }),
  ],
])('nothing is written or removed if %s', async (_, ending, game) => {
  const directory = createTempDirectory({ 'a.replay': `${HEADER}frame old 8x8\n` });
  await runUpdate(directory);
  writeFiles(directory, { 'a.replay': `${HEADER}10 go\nframe new 8x8\ncheck ${WRONG_HASH}\n10 -\n${ending}` });
  const before = readDirectoryContents(directory);
  expect((await runUpdate(directory, game)).problems).not.toEqual([]);
  expect(readDirectoryContents(directory)).toEqual(before);
});

test('an update removes the goldens that the log no longer names, and no other file', async () => {
  const directory = createTempDirectory({ 'a.replay': `${HEADER}frame kept 8x8\nframe Old 8x8\nframe café 8x8\n` });
  await runUpdate(directory);
  const goldens = join(directory, 'a.goldens');
  fs.copyFileSync(join(goldens, 'Old.png'), join(goldens, 'copy.png'));
  fs.copyFileSync(join(goldens, 'Old.state.txt'), join(goldens, 'copy.state.txt'));
  writeFiles(goldens, { 'sketch.png': 'mine', 'notes.state.txt': 'mine', 'Old.txt': 'mine', 'sub/Old.png': 'mine' });
  writeFiles(directory, { 'a.replay': `${HEADER}frame kept 8x8\n` });
  expect((await runLogTest(directory, defaultGame)).problems).toEqual([]);
  expect((await runUpdate(directory)).updates).toEqual([
    'added a final check',
    'removed frame Old',
    'removed frame café',
  ]);
  expect(Object.keys(readDirectoryContents(goldens)).sort().join(' ')).toBe(
    'Old.txt copy.png copy.state.txt kept.png kept.state.txt notes.state.txt sketch.png sub/Old.png',
  );
});

test('an update that stops at any write leaves complete files, and the next one finishes it', async () => {
  const start = createTempDirectory({ 'a.replay': `${HEADER}frame old 8x8\nframe one 8x8\n` });
  await runUpdate(start);
  writeFiles(start, { 'a.replay': `${HEADER}5 go\nframe one 9x9\nframe two 8x8\ncheck ${WRONG_HASH}\n` });
  const before = readDirectoryContents(start);
  const copyStartDirectory = () => {
    const directory = createTempDirectory();
    fs.cpSync(start, directory, { recursive: true });
    return directory;
  };
  const finished = copyStartDirectory();
  await runUpdate(finished);
  const after = readDirectoryContents(finished);
  // Two files for each frame, and the log.
  for (let writes = 0; writes < 5; writes++) {
    const directory = copyStartDirectory();
    disk.renamesLeft = writes;
    expect((await runUpdate(directory)).problems[0].message).toContain('the disk is full');
    disk.renamesLeft = Infinity;
    const current = readDirectoryContents(directory);
    for (const name of Object.keys({ ...before, ...current }))
      expect([before[name], after[name] ?? before[name]]).toContain(current[name]);
    await runUpdate(directory);
    expect(readDirectoryContents(directory)).toEqual(after);
  }
});

test.runIf(CAN_LINK_FILES).each([
  ['a.goldens', '.'],
  ['a.goldens/end.png', 'end.png'],
  ['a.goldens/end.state.txt', 'nothing yet'],
  ['a.replay', 'a.replay'],
])('nothing is written through a link at %s', async (link, target) => {
  const files = { 'a.replay': `${HEADER}frame end 8x8\n`, 'end.png': 'precious' };
  const [outside, directory] = [createTempDirectory(files), createTempDirectory({ ...files, 'a.goldens/keep': '' })];
  fs.rmSync(join(directory, link), { recursive: true, force: true });
  fs.symlinkSync(join(outside, target), join(directory, link));
  expect((await runUpdate(directory)).problems).toMatchObject([
    { kind: 'input', message: expect.stringContaining('symbolic link') },
  ]);
  expect(readDirectoryContents(outside)).toEqual(files);
});

test.each(['../up', '..', '/tmp/x', 'a\\b', 'c:x'])('the frame name %s is rejected', async (name) => {
  const directory = createTempDirectory({ 'a.replay': `${HEADER}frame ${name}\n` });
  expect((await runUpdate(directory)).problems).toMatchObject([{ kind: 'input' }]);
  expect(Object.keys(readDirectoryContents(directory))).toEqual(['a.replay']);
});
