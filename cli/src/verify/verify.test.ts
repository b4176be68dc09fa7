import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { IS_POSIX } from '../../../testing/platform.ts';
import { createTempDirectory } from '../../test/run.ts';
import { type Parts, captureOutput, TINY_LOG, createTinyGameSource } from '../../test/tiny-game.ts';
import { runVerifyCommand } from '../commands/verify.ts';
import { describeError } from '../io/index.ts';
import { findEngines } from './engines.ts';
import { launchEngine } from './launch.ts';

afterEach(() => void vi.unstubAllEnvs());

async function verifyGame(parts: Parts, { files = {}, engines = false } = {}) {
  const game = createTempDirectory({ 'game.ts': createTinyGameSource(parts), 'run.replay': TINY_LOG, ...files });
  const { status, stdout } = await captureOutput(() => runVerifyCommand(join(game, 'run.replay'), { game, engines }));
  return { status, stdout, failed: [...stdout.matchAll(/^FAIL +([^:]+)/gm)].map((match) => match[1]) };
}

const ROLLBACK = 'rolling back and rerunning every tick';
const SECOND_RUN = 'a second run in one process';
const RESTORE = 'restoring into fresh processes';
const WIDE = 'cosmetics and drawing at 1680x720';
const TALL = 'cosmetics and drawing at 390x844';

describe('retick verify', () => {
  it('passes a deterministic game with a level file, a view and random numbers, and leaves no files behind', async () => {
    const temporaryDirectory = createTempDirectory();
    vi.stubEnv('TMPDIR', temporaryDirectory);
    const { status, stdout } = await verifyGame(
      { top: 'await 0;', update: 'self.value += sin(world.random.next()) ** 2;', draw: 'world.get(Camera).viewWidth;' },
      {
        files: {
          'run.replay': TINY_LOG.replace('60 go', 'level ./é.txt\nview 300x200\n60 go'),
          'é.txt': '\uFEFF.P\r\n',
        },
      },
    );
    expect(stdout).toContain('played the same for 60 ticks in all 6 checks.');
    expect([status, readdirSync(temporaryDirectory)]).toEqual([0, []]);
  });

  it('finds a counter in a module variable, and names the tick and the field', async () => {
    const { status, stdout, failed } = await verifyGame({
      top: 'let hits = 0;',
      update: 'if (self.count >= 6) self.value = ++hits;',
    });
    expect(stdout).toContain(`${ROLLBACK}: the run first differs at tick 7\n        dot.value 1 → 2\n`);
    expect([status, failed]).toEqual([1, [ROLLBACK, SECOND_RUN, RESTORE]]);
  });

  it('finds a flag that is set once and never reset', async () => {
    const { stdout, failed } = await verifyGame({
      top: 'let late = 0;',
      update: 'if (self.count === 40) late = 1; self.value = late;',
    });
    expect(stdout).toContain(`${SECOND_RUN}: the run first differs at tick 1\n        dot.value 0 → 1\n`);
    expect(failed).toEqual([ROLLBACK, SECOND_RUN, RESTORE]);
  });

  it('finds state that changes only under input that the log does not contain', async () => {
    const { status, stdout, failed } = await verifyGame({
      top: 'let wasReleased = 0;',
      update: "if (!world.input.held('go')) wasReleased = 1; self.value = wasReleased;",
    });
    expect(stdout).toContain(
      `${ROLLBACK}: after wrong input is rolled back, the run first differs at tick 1\n        dot.value 0 → 1\n`,
    );
    expect([status, failed]).toEqual([1, [ROLLBACK]]);
  });

  it('passes a game that throws, or calls Math.random, only under wrong input', async () => {
    const { status, failed } = await verifyGame({
      update:
        "if (!world.input.held('go')) { self.value = 7; if (world.tick % 2) Math.random(); throw new Error('no'); }",
    });
    expect([status, failed]).toEqual([0, []]);
  });

  it('finds a value in a closure that only a fresh process lacks', async () => {
    const { stdout, failed } = await verifyGame({
      top: 'const memory = (() => { let kept = 0; return { set: (to) => (kept = to), get: () => kept }; })();',
      update: 'if (self.count === 3) memory.set(9); if (self.count === 44) self.value = memory.get();',
    });
    expect(stdout).toContain('restored at tick 40, the run first differs at tick 45\n        dot.value 9 → 0\n');
    expect(failed).toEqual([RESTORE]);
  });

  it('finds a viewport that leaks into gameplay on narrow screens only', async () => {
    const { stdout, failed } = await verifyGame({
      top: 'let isNarrow = false;',
      cosmetic: 'isNarrow = world.get(Camera).viewWidth < world.get(Camera).viewHeight;',
      update: 'if (isNarrow) self.value = 5;',
    });
    expect(stdout).toContain('differs at tick 2\n        dot.value 0 → 5\n');
    expect(failed).toEqual([TALL]);
  });

  it('finds a draw hook and a painter that write to what gameplay reads', async () => {
    const { stdout, failed } = await verifyGame({
      top: 'let drawn = 0, painted = 0;',
      draw: 'drawn = 1;',
      painter: 'painted = 10',
      update: 'self.value = drawn + painted;',
    });
    expect(stdout).toContain('differs at tick 1\n        dot.value 0 → 11\n');
    expect(failed).toEqual([WIDE, TALL]);
  });

  it('finds a value from the process, and a painter that calls Math.random', async () => {
    const { stdout, failed } = await verifyGame({
      update: 'self.value = process.pid;',
      painter: 'ctx.globalAlpha = Math.random()',
    });
    expect(failed).toEqual(['a fresh process', RESTORE, WIDE, TALL]);
    expect(stdout).toMatch(/game\.ts:15:\d+: .*Math\.random/);
  });

  it('fails a deterministic run whose check and expect lines fail', async () => {
    const log = 'retick-replay 1\ngame tiny\ncheck 0123456789abcdef\nexpect dot.count = 1\n';
    const { status, stdout } = await verifyGame({}, { files: { 'run.replay': log } });
    expect(stdout).toMatch(/run\.replay:3: at tick 0, the state's hash.*\n.*run\.replay:4: .*expected dot\.count = 1/);
    expect([status, stdout.includes('but failed its check or expect lines')]).toEqual([1, true]);
  });

  it('rejects a log of more than ten hours before playing it', async () => {
    const files = { 'run.replay': 'retick-replay 1\ngame tiny\n4320001 go\n' };
    const error = await verifyGame({}, { files }).catch(describeError);
    expect(error).toEqual({ status: 2, message: expect.stringContaining('ten hours') });
  });
});

describe('retick verify --engines', () => {
  // A real engine that differs in one way, and starts at once. scripts/check-engines.ts runs the real others.
  function createFakeEngine(prelude: string): string {
    const directory = createTempDirectory({ jsc: `#!${process.execPath}\n${prelude}\nimport(process.argv[3]);\n` });
    chmodSync(join(directory, 'jsc'), 0o755);
    return directory;
  }

  it.runIf(IS_POSIX)('names the engine, tick and field that differ, and the engines that it did not find', async () => {
    vi.stubEnv('PATH', createFakeEngine('Number.prototype.toLocaleString = () => "1234";'));
    const update = "if (self.count === 20) self.value = (1234).toLocaleString('en').length;";
    const { status, stdout, failed } = await verifyGame({ update }, { engines: true });
    expect(stdout).toContain('JavaScriptCore: the run first differs at tick 21\n        dot.value 5 → 4\n');
    expect(stdout).toMatch(/Not found, so not tried: .*Bun, Deno\./);
    expect([status, failed]).toEqual([1, ['JavaScriptCore']]);
  });

  it('takes a program from the environment, and rejects a path that is not executable', () => {
    expect(findEngines({ RETICK_BUN: process.execPath }).available.map(({ name }) => name)).toContain('Bun');
    expect(() => findEngines({ RETICK_FIREFOX: createTempDirectory() })).toThrow(
      /RETICK_FIREFOX must be the path of an executable file, got /,
    );
  });

  it('does not pass an engine that crashes, exits without a result or hangs', async () => {
    const getLaunchError = async (code: string, timeoutMs = 60_000) =>
      (await launchEngine(process.execPath, ['-e', code], { timeoutMs, directory: createTempDirectory() })).error;
    expect(await getLaunchError('console.error("no memory"); process.exit(3)')).toMatch(/status 3.*\nno memory/);
    expect(await getLaunchError('')).toMatch(/status 0\) without a result/);
    expect(await getLaunchError('setInterval(() => {}, 1000)', 50)).toMatch(/gave no result/);
  });
});
