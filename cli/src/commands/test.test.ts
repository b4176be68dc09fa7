import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { describe, expect, test } from 'vitest';
import { runCli, createTempDirectory } from '../../test/run.ts';
import { TINY_LOG, createTinyGameSource } from '../../test/tiny-game.ts';
import { HEADER } from '../suite/testing/project.ts';

const createProject = (parts, files) =>
  createTempDirectory({ 'package.json': '{"retick":"game.ts"}', 'game.ts': createTinyGameSource(parts), ...files });
const createSeededLog = (seed) => `${HEADER}seed ${seed}\n60 go\nexpect dot.count = 60\n`;

describe.concurrent('retick test', () => {
  test('runs every log, reports each in order, and exits with the worst status', async () => {
    const cwd = createProject(
      { update: "if (world.tick === 3) console.log('noise');" },
      { 'a.replay': `${HEADER}1 goo\n`, 'b.replay': `${HEADER}frame f 8x8\n`, 'c/d.replay': TINY_LOG },
    );
    const { status, stdout, stderr } = await runCli(['test', '--json', '--junit', 'out/junit.xml'], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('noise')]);
    const result = JSON.parse(stdout);
    expect(result).toMatchObject({
      passed: 1,
      failed: 2,
      report: 'retick-report/index.html',
      tests: [
        {
          file: 'a.replay',
          status: 'failed',
          problems: [{ kind: 'input', message: expect.stringMatching(/^a\.replay:3: /) }],
        },
        { file: 'b.replay', status: 'failed', problems: [{ kind: 'frame', frame: 'f', tick: 0 }] },
        { file: 'c/d.replay', status: 'passed', ticks: 60 },
      ],
    });
    expect(existsSync(join(cwd, result.tests[1].problems[0].images.actual))).toBe(true);
    const { attributes } = parseXml(readFileSync(join(cwd, 'out/junit.xml'), 'utf8')).root;
    expect(attributes).toMatchObject({ tests: '3', failures: '1', errors: '1' });

    const update = await runCli(['test', '--shard', '2/3', '--update'], { cwd });
    expect(update).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^UPDATED b\.replay: .*wrote frame f\n\n1 updated/),
    });
    expect(existsSync(join(cwd, 'retick-report'))).toBe(false);
  });

  test('fails only the log whose game hangs, exhausts memory, exits or rejects a promise', async () => {
    const failingStatements = [
      'for (;;);',
      'for (const all = []; ; ) all.push(new Uint8Array(1e7).fill(1))',
      'process.exit(0)',
      "Promise.reject(new Error('late'))",
    ];
    const update = failingStatements
      .map((statement, index) => `if (world.seed === ${index + 2} && world.tick === 17) ${statement};`)
      .join('');
    const logs = Object.fromEntries([2, 3, 4, 5, 6].map((seed) => [`${seed}.replay`, createSeededLog(seed)]));
    const runTests = (...args) => runCli(['test', ...args], { cwd: createProject({ update }, logs) });
    const [loop, others] = await Promise.all([
      runTests('2.replay', '--timeout', '0.5'),
      runTests('3.replay', '4.replay', '5.replay', '6.replay', '--update', '--memory', '400'),
    ]);
    expect(loop).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('at tick 17, the game made no progress for 0.5 s'),
    });
    expect(others.status).toBe(1);
    expect(others.stdout).toContain('3.replay: at tick 17, the game used over 400 MB');
    expect(others.stdout).toContain('4.replay: the process that ran the game ended with status 0');
    expect(others.stdout).toMatch(/5\.replay: game\.ts:6:\d+: late/);
    expect(others.stdout).toContain('UPDATED 6.replay');
  });

  test('does not leak a global variable from one log to the next', async () => {
    const update = 'if (world.seed === 1) globalThis.leak = 1; else self.count += globalThis.leak ?? 0;';
    const cwd = createProject({ update }, { '1.replay': createSeededLog(1), '2.replay': createSeededLog(2) });
    expect((await runCli(['test', '--jobs', '1'], { cwd })).stdout).toContain('2 passed');
  });

  test('fails when there are no logs, but not for an empty shard', async () => {
    const emptySuite = await runCli(['test'], { cwd: createTempDirectory() });
    expect(emptySuite).toMatchObject({ status: 1, stderr: expect.stringContaining('No .replay files') });
    const emptyShard = await runCli(['test', '--shard', '2/2'], { cwd: createTempDirectory({ 'a.replay': '' }) });
    expect(emptyShard).toMatchObject({ status: 0, stderr: expect.stringContaining('has only 1 log') });
  });
});
