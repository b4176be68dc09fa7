import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runProcess, createTempDirectory, writeFiles } from '../test/run.ts';
import { createRgbaPng } from '../../core/src/readers/testing/png.ts';
import { createTinyGameSource } from '../test/tiny-game.ts';
import { readDirectoryContents, HEADER } from './suite/testing/project.ts';

const ROOT = join(import.meta.dirname, '../..');

// Retick is left to Node, as it is once it has been installed.
const CONFIG = `export default {
  resolve: { alias: ${JSON.stringify({ 'retick/vitest': join(ROOT, 'cli/src/vitest.ts'), retick: join(ROOT, 'core/src/index.ts') })} },
  test: { testTimeout: 60_000, server: { deps: { external: [/\\/(core|cli)\\/src\\//] } } },
};`;

const TESTS = `import { createWorld, defineGame } from 'retick';
import 'retick/vitest';
import { expect, test } from 'vitest';
import game from './game.ts';

const world = createWorld(game, { cosmetics: true });
world.step();
test('log', () => expect('a.replay').toPassReplay());
test('world', () => expect(world).toMatchGolden('first', { size: { width: 32, height: 18 } }));
test('misuse', async () => {
  await expect(expect(world).toMatchGolden('../out')).rejects.toThrow("A frame's name");
  await expect(expect(world).toMatchGolden('FIRST')).rejects.toThrow('Another test');
  await expect(expect(world).not.toMatchGolden('x')).rejects.toThrow('"not"');
  await expect(expect({}).toMatchGolden('x')).rejects.toThrow('needs a world');
  await expect(expect('a.replay').toPassReplay({ timout: 1 })).rejects.toThrow(/no option "timout".*timeout/);
  await expect(expect('a.replay').toPassReplay({ tolerance: 2 })).rejects.toThrow('must be an object, got 2');
  await expect(expect(world).toMatchGolden('x', { debugg: true })).rejects.toThrow('no option "debugg"');
  await expect(expect(world).toMatchGolden('x', { size: { w: 1 } })).rejects.toThrow('size has no option "w"');
  await expect(expect(world).toMatchGolden('x', { tolerance: { pixel: 1 } })).rejects.toThrow('no option "pixel"');
  const randomWorld = createWorld(defineGame({ ...game.options, commands: { roll: () => Math.random() } }));
  expect(() => randomWorld.step({}, [['roll']])).toThrow('Math.random');
});`;

test("the matchers follow Vitest's conventions for CI, new goldens and -u", async () => {
  const cwd = createTempDirectory({
    'package.json': '{"type":"module","retick":"test/game.ts"}',
    'vitest.config.js': CONFIG,
    'test/game.ts': createTinyGameSource(),
    'test/a.replay': `${HEADER}60 go\nframe end 32x18\n`,
    'test/a.test.ts': TESTS,
  });
  symlinkSync(
    join(ROOT, 'node_modules/vitest'),
    join(writeFiles(join(cwd, 'node_modules'), { keep: '' }), 'vitest'),
    'junction',
  );
  const listGoldens = () =>
    Object.keys(readDirectoryContents(join(cwd, 'test'))).filter((name) => name.endsWith('.png'));
  /** The first failure of each test. */
  const runVitest = async (CI, ...args) => {
    const bin = join(ROOT, 'node_modules/vitest/vitest.mjs');
    const env = { CI, GITHUB_ACTIONS: undefined, UPDATE_SNAPSHOT: undefined };
    await runProcess(process.execPath, [bin, 'run', '--reporter=json', '--outputFile=out.json', ...args], { cwd, env });
    const [{ assertionResults }] = JSON.parse(readFileSync(join(cwd, 'out.json'), 'utf8')).testResults;
    return assertionResults.map(({ failureMessages }) => failureMessages[0] ?? 'passed');
  };
  const stringContaining = (text) => expect.stringContaining(text);

  expect(await runVitest('true')).toEqual([
    stringContaining('end.png is missing'),
    stringContaining('first.png is missing'),
    'passed',
  ]);
  expect(listGoldens()).toEqual([]);
  expect(await runVitest(undefined)).toEqual(['passed', 'passed', 'passed']);
  expect(listGoldens().sort()).toEqual(['a.goldens/end.png', 'a.test.goldens/first.png']);

  writeFiles(cwd, { 'test/game.ts': createTinyGameSource({ update: 'self.value += 2;' }) });
  expect(await runVitest(undefined)).toEqual([
    stringContaining('dot.value 0 → 120 at tick 60'),
    stringContaining('dot.value 0 → 2 at tick 1'),
    'passed',
  ]);
  expect(
    Object.keys(readDirectoryContents(join(cwd, 'retick-report'))).filter((name) => name.endsWith('.html')),
  ).toHaveLength(2);

  expect(await runVitest('true', '-u')).toEqual(['passed', 'passed', 'passed']);
  expect(readDirectoryContents(cwd)['test/a.goldens/end.state.txt']).toContain('dot.value = 120');
  expect(readDirectoryContents(cwd)['test/a.test.goldens/first.state.txt']).toContain('dot.value = 2');
});

test("under `projects`, a test finds its own project's game and reads imported assets", async () => {
  const png = createRgbaPng([[0xff0000ff, 0x0000ffff]]);
  const cwd = createTempDirectory({
    'package.json': '{"type":"module","retick":"other.ts"}',
    'other.ts': 'throw new Error("This is the game of another project.");',
    'vitest.config.js': "export default { test: { projects: ['games/*'] } };",
    'shared.png': png,
    'games/one/package.json': '{"type":"module","retick":"src/game.ts"}',
    'games/one/vitest.config.js': CONFIG,
    'games/one/src/game.ts': createTinyGameSource({ update: 'self.value += 1;' }),
    'games/one/src/héros bleu.png': png,
    'games/one/test/a.replay': `${HEADER}60 go\nexpect dot.value = 60\n`,
    'games/one/test/a.test.ts': `import { readFiles } from 'retick/vitest';
      import { expect, test } from 'vitest';
      import hero from '../src/héros bleu.png';
      import inlined from '../src/héros bleu.png?inline';
      import shared from '../../../shared.png';
      const read = readFiles('../src');
      test('log', () => expect('a.replay').toPassReplay());
      test.each([hero, inlined, shared, 'héros bleu.png'])('%s', async (path) => {
        expect([...(await read(path))]).toEqual([${[...png]}]);
      });
      test('missing', () => expect(read('none.png')).rejects.toThrow('games/one/src/none.png: cannot be read'));`,
  });
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const bin = join(ROOT, 'node_modules/vitest/vitest.mjs');
  const { stdout, stderr } = await runProcess(process.execPath, [bin, 'run', '--no-cache', '--configLoader=native'], {
    cwd,
    env: { NO_COLOR: '1' },
  });
  expect(stdout + stderr).toMatch(/Tests +6 passed \(6\)/);
});
