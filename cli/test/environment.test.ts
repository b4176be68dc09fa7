import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { IS_POSIX } from '../../testing/platform.ts';
import { createRgbaPng } from '../../core/src/readers/testing/png.ts';
import { runPlayCommand } from '../src/commands/play.ts';
import { createGameSource, createLogText, createProjectFiles } from './games.ts';
import { MAIN, runCli, createTempDirectory, writeFiles } from './run.ts';

test.runIf(IS_POSIX).concurrent.each([
  ['test --update', 'Stopped after 0 of 1 log.'],
  ['verify a.replay', 'a.replay: stopped before its first run had ended.'],
  ['diff a.replay --against .', 'a.replay: stopped at tick 5 of 10.'],
  ['explore a.replay', 'a.replay: stopped at tick 5 of 10.'],
  ['shrink a.replay --out b.replay', 'Stopped. Nothing was written.'],
])('Ctrl-C ends %s in an infinite loop, reports it and writes nothing', async (command, message) => {
  const hooks = "update(_, world) { if (world.tick === 5) for (console.log('stuck'); ; ); }";
  const cwd = createTempDirectory(createProjectFiles({ 'game.ts': createGameSource({ hooks }) }));
  const child = spawn(process.execPath, [MAIN, ...command.split(' ')], { cwd });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text)).once('data', () => child.kill('SIGINT'));
  const [status] = await once(child, 'close');
  expect({ status, stderr }).toEqual({ status: 130, stderr: `stuck\n${message}\n` });
  expect(readdirSync(cwd).sort()).toEqual(['a.replay', 'game.ts', 'package.json']);
});

test.runIf(IS_POSIX).concurrent.each([
  ['its module loops forever', 'stuck', "for (console.log('stuck'); ; );", []],
  // Node runs this first. It sends the signal once Retick is listening, which is before the game is bundled.
  ['it is bundled', 'listening', '', ['--import', './interrupt.mjs']],
])('Ctrl-C reports that the game was loading, while %s', async (_, expectedOutput, extra, flags) => {
  const interruptScript = `process.on('newListener', function onListener(name) {
    if (name !== 'SIGINT') return;
    process.off('newListener', onListener);
    console.error('listening');
    process.nextTick(() => process.kill(process.pid, 'SIGINT'));
  });`;
  const cwd = createTempDirectory(
    createProjectFiles({ 'game.ts': createGameSource({ extra }), 'interrupt.mjs': interruptScript }),
  );
  const child = spawn(process.execPath, [...flags, MAIN, 'replay', 'a.replay'], { cwd });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text)).once('data', () => extra && child.kill('SIGINT'));
  const [status] = await once(child, 'close');
  expect({ status, stderr }).toEqual({
    status: 130,
    stderr: `${expectedOutput}\nStopped while the game was loading.\n`,
  });
});

test.each(IS_POSIX ? ['#', ':'] : ['#'])(
  'play rejects a directory with a %s, which it could not serve',
  async (character) => {
    const directory = writeFiles(join(createTempDirectory(), `C${character} games`), createProjectFiles());
    await expect(runPlayCommand(directory, { port: 0, open: false })).rejects.toThrow(`its path has a "${character}"`);
  },
);

test('a project saved on Windows, in a directory with spaces and accents, has the same hash and pixels', async () => {
  const frames = [0, 1].map((x) => ({ frame: { x, y: 0, w: 1, h: 1 }, duration: 50 }));
  const meta = { image: 'héros bleu.png', frameTags: [{ name: 'walk', from: 0, to: 1 }] };
  const source = createGameSource({
    extra: "import { atlas } from 'retick/levels'; const walk = atlas('héros.json', { scale: 20 }).clip('walk');",
    art: 'walk',
    speed: 'walk.ticks',
    level: "'pré vert.txt'",
  });
  const texts = createProjectFiles({
    'game.ts': source,
    'héros.json': JSON.stringify({ frames, meta }, undefined, 2),
    'pré vert.txt': '....\nP...\n####\n',
    'a.replay': createLogText('7 right', 'frame end 160x90'),
  });
  const image = { 'héros bleu.png': createRgbaPng([[0xff0000ff, 0x0000ffff]]) };
  const clean = createTempDirectory({ ...texts, ...image });
  expect(await runCli(['test', '--update'], { cwd: clean })).toMatchObject({ status: 0 });

  const read = (path) => readFileSync(join(clean, path));
  const typed = {
    ...texts,
    'pré vert.txt': '\np\n####\n\n',
    'a.replay': String(read('a.replay')).replace(/^\w+ \w+$/gm, (line) => line.toUpperCase()),
  };
  const files = {
    ...Object.fromEntries(
      Object.entries(typed).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', ' \r\n')}`]),
    ),
    ...image,
    'a.goldens/end.png': read('a.goldens/end.png'),
    'a.goldens/end.state.txt': String(read('a.goldens/end.state.txt')).replaceAll('\n', '\r\n'),
  };
  expect(typed['a.replay']).toMatch(/^CHECK /m);
  const cwd = writeFiles(join(createTempDirectory(), 'Jeu d’été (100%)'), files);
  expect(await runCli(['test'], { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining('1 frame') });
});
