// One game with every kind of guard violation, selected by the seed, run through each command that must reject it.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium } from '../../../testing/chromium.ts';
import { runCli, createTempDirectory } from '../../test/run.ts';
import { captureOutput, createTinyGameSource } from '../../test/tiny-game.ts';
import { runBuildCommand } from '../commands/build.ts';
import { runReplayCommand } from '../commands/replay.ts';
import { describeError } from '../io/index.ts';
import { loadServeConfig } from '../site/serve-config.ts';
import { startPlayServer } from '../site/serve.ts';

const VIOLATIONS = [
  { seed: 1, name: 'Math.random in gameplay', pattern: /Math\.random .*world\.random\.next\(\)/, line: 6 },
  { seed: 2, name: 'the clock in gameplay', pattern: /new Date\(\) .*world\.tick/, line: 6 },
  { seed: 3, name: 'an alias of Math.cos', pattern: /Math\.cos .*Use cos\(x\)/, line: 6 },
  { seed: 4, name: "a package's alias of Math.exp", pattern: /Math\.exp .*Use exp\(x\)/, line: 6 },
  { seed: 5, name: 'the clock in cosmetic code', pattern: /performance\.now /, line: 12 },
  { seed: 6, name: 'Math.sin in a draw hook', pattern: /Math\.sin /, line: 13 },
  { seed: 7, name: 'Math.random in a painter', pattern: /Math\.random /, line: 15 },
];

const createLog = (seed: number) => `retick-replay 1\ngame tiny\nseed ${seed}\n4 go\nframe end\n`;
const game = createTempDirectory({
  'game.ts': createTinyGameSource({
    top: "import grow from 'grow'; const { cos } = Math; let seed = 0;",
    update:
      'self.value = [() => 0, () => Math.random(), () => +new Date(), () => cos(1), () => grow(1)][world.seed]?.() ?? 0;',
    cosmetic: 'if (world.seed === 5) console.log(performance.now());',
    draw: 'seed = world.seed; if (seed === 6) draw.rect(Math.sin(1), 0, 1, 1, 0);',
    painter: 'if (seed === 7) ctx.globalAlpha = Math.random()',
  }),
  'page.ts': 'export default () => { document.title = `free ${Math.cos(Date.now() * 0) ** 3}`; };',
  'package.json': '{}',
  'node_modules/grow/package.json': '{ "name": "grow", "version": "1.0.0" }',
  'node_modules/grow/index.js': 'const { exp } = Math; module.exports = (x) => exp(x);',
  ...Object.fromEntries(VIOLATIONS.map(({ seed }) => [`${seed}.replay`, createLog(seed)])),
});

describe('retick replay', () => {
  it.each(VIOLATIONS)('rejects $name', async ({ seed, pattern, line }) => {
    const replayed = captureOutput(() =>
      runReplayCommand(join(game, `${seed}.replay`), { game, frames: createTempDirectory(), at: '4' }),
    );
    const { status, message } = await replayed.then(() => expect.unreachable(), describeError);
    expect([status, message]).toEqual([1, expect.stringMatching(pattern)]);
    expect(message).toContain(`game.ts:${line}:`);
  });
});

it('retick test fails each log with its violation, even with --update', async () => {
  const { status, stdout } = await runCli(['test', '--game', '.', '--update', '--jobs', '1'], { cwd: game });
  const reports = stdout.split(/^FAIL /m).slice(1);
  expect([status, reports]).toEqual([1, VIOLATIONS.map(({ pattern }) => expect.stringMatching(pattern))]);
});

it('retick build and retick play reject ** before they start', async () => {
  const game = createTempDirectory({ 'game.ts': createTinyGameSource({ update: 'self.value = self.count ** 3;' }) });
  const expectedError = /game\.ts:6: .*pow\(self\.count, 3\)/;
  await expect(runBuildCommand(game, { out: join(game, 'site') })).rejects.toThrow(expectedError);
  await expect(loadServeConfig({ game })).rejects.toThrow(expectedError);
});

describe('retick play', () => {
  let server, browser, page;
  beforeAll(async () => {
    [server, browser] = await Promise.all([
      loadServeConfig({ game }).then((config) => startPlayServer(config, 0)),
      launchChromium(),
    ]);
    page = await browser.newPage({ viewport: { width: 320, height: 240 } });
  });
  afterAll(() => Promise.all([browser?.close(), server?.[Symbol.asyncDispose]()]));

  it('does not guard page code or Pixi', async () => {
    await page.goto(`${server.url}?seed=0`);
    await page.waitForFunction('globalThis.retick?.world.tick > 3');
    expect([await page.title(), await page.locator('.retick-error').count()]).toEqual(['free 1', 0]);
  });

  it.each(VIOLATIONS.filter(({ seed }) => [1, 4, 6, 7].includes(seed)))(
    'stops at $name',
    async ({ seed, pattern, line }) => {
      await page.goto(`${server.url}?seed=${seed}`);
      const getErrorText = () => page.locator('.retick-error').textContent();
      expect(await getErrorText()).toMatch(pattern);
      await expect.poll(getErrorText, { timeout: 30_000 }).toContain(`game.ts:${line}:`);
    },
  );
});
