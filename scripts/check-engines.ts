// Plays every sample's logs on Node, Chromium, Firefox and JavaScriptCore, and compares the hash of every tick.
// A deliberately broken game then shows that each engine really ran, and that a difference would be detected.
import { globSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { describeError } from '../cli/src/io/index.ts';
import { findGame, loadProject, openLog } from '../cli/src/project/index.ts';
import { createEngineCheck } from '../cli/src/verify/checks.ts';
import { CURRENT_NODE, findEngines } from '../cli/src/verify/engines.ts';
import type { Engine } from '../cli/src/verify/replay-job.ts';
import { runCheck } from '../cli/src/verify/run-check.ts';
import { BaselineRun } from '../cli/src/verify/baseline-run.ts';
import { createTemporaryDirectory } from '../cli/src/io/temporary.ts';

const REQUIRED = ['Chromium', 'Firefox', 'JavaScriptCore'];
const GENERATED_GAME_COUNT = 100;

// The guard does not read packages, so this is how an inexact result can still reach a game.
const BROKEN = {
  'node_modules/curve/index.js': 'export const curve = (x) => (1 + x / 7) ** (x / 101);',
  'game.ts': `import { component, defineGame, float, prefab, textLevel } from 'retick';
    import { curve } from 'curve';
    const Dot = component('Dot', { fields: { value: float() }, update(self, world) {
      self.value = world.tick < 1000 ? curve(world.tick) : Number('process' in globalThis);
    } });
    export default defineGame({ id: 'broken', levels: { room: textLevel(['P'], { P: prefab('dot', Dot()) }) } });`,
  'run.replay': 'retick-replay 1\ngame broken\n1000 -\n',
};

const counts = { passed: 0, failed: 0 };

function reportResult(name: string, errors: readonly string[]): void {
  counts[errors.length > 0 ? 'failed' : 'passed']++;
  console.log([`${errors.length > 0 ? 'FAIL' : 'ok  '}  ${name}`, ...errors].join('\n        '));
}

async function createBaselineRun(log: string, game: string): Promise<BaselineRun> {
  return new BaselineRun(await openLog(log, { game: await loadProject(findGame({ game }), { fresh: true }) }));
}

async function checkLog(log: string, engines: readonly Engine[]): Promise<void> {
  const baselineRun = await createBaselineRun(log, join(...log.split(/[\\/]/, 2)));
  const failures = baselineRun.assertions.failures.map(({ message }) => message);
  reportResult(`${log} on Node`, failures.slice(0, 3));
  const errors = await Promise.all(engines.map((engine) => runCheck(baselineRun, createEngineCheck(engine))));
  for (const [index, { name }] of engines.entries()) reportResult(`${log} on ${name}`, errors[index]);
}

async function checkBrokenGame(engines: readonly Engine[]): Promise<void> {
  using directory = createTemporaryDirectory();
  mkdirSync(join(directory.path, 'node_modules/curve'), { recursive: true });
  for (const [path, text] of Object.entries(BROKEN)) writeFileSync(join(directory.path, path), text);
  const baselineRun = await createBaselineRun(join(directory.path, 'run.replay'), directory.path);
  for (const engine of engines) {
    const message = (await runCheck(baselineRun, createEngineCheck(engine))).join(': ');
    const isCaught = /differs at tick \d+: dot\.value/.test(message);
    reportResult(`a broken game on ${engine.name}: ${message}`, isCaught ? [] : ['It should differ in dot.value.']);
  }
}

/** The fuzzer's games use every feature, where the samples do not. */
async function checkGeneratedGames(engines: readonly Engine[]): Promise<void> {
  const { output } = await build({ input: 'core/src/testing/fuzzer/hash-games.ts', write: false, logLevel: 'silent' });
  const hashGames = async (engine: Engine): Promise<{ checksums?: number[]; error?: string }> =>
    engine.run(output[0].code, { gameCount: GENERATED_GAME_COUNT } as never, 300_000);
  const expected = await hashGames(CURRENT_NODE);
  for (const engine of engines) {
    const { checksums = [], error = expected.error } = await hashGames(engine);
    const seeds = expected.checksums?.flatMap((checksum, seed) => (checksum === checksums[seed] ? [] : seed)) ?? [];
    const errors = error ? [error] : seeds.map((seed) => `The game of seed ${seed} differs from Node.`);
    reportResult(`${checksums.length} generated games on ${engine.name}`, errors);
  }
}

process.chdir(join(import.meta.dirname, '..'));
const engines = findEngines().available.filter(({ name }) => REQUIRED.includes(name));
for (const name of REQUIRED)
  if (!engines.some((engine) => engine.name === name)) reportResult(name, ['is not installed.']);

const logs = globSync('fixtures/*/replays/**/*.replay').sort();
if (logs.length === 0) reportResult('fixtures/*/replays', ['has no logs.']);
for (const log of logs)
  await checkLog(log, engines).catch((error) => reportResult(log, [describeError(error).message]));
await checkGeneratedGames(engines);
await checkBrokenGame(engines);

console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed > 0 ? 1 : 0;
