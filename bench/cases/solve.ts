// How long `solve` takes on each meadow level and on twenty generated ones. The target: each in under 10 s.
// Pass a seed to generate other levels: node bench/cases/solve.ts 500
import type { Game } from '../../core/src/index.ts';
import { generateLevel } from '../search/generate-level.ts';
import { getCpuMs, loadSample, retick } from '../samples.ts';

const TARGET_SECONDS = 10;
const GENERATED = 20;
const firstSeed = Number(process.argv[2] ?? 1000);

const meadow = await loadSample('meadow');
const getTunable = (name: string): number => Number(retick.createWorld(meadow).probe(`player.Platformer.${name}`));
const jump = { maxRun: getTunable('maxRun'), jumpSpeed: getTunable('jumpSpeed'), gravity: getTunable('gravity') };

/** The budget is three times the target, so that neither search nor optimisation is truncated. */
function measureSolve(game: Game, level: string): Record<string, unknown> {
  const start = retick.parseLog(`retick-replay 1\ngame meadow\nlevel ${level}`);
  const startMs = getCpuMs();
  let foundMs = startMs;
  const { log, ticks } = retick.solve(game, start, {
    until: 'score.won = true',
    budget: { seconds: 3 * TARGET_SECONDS, now: getCpuMs },
    onProgress: ({ phase }) => void (foundMs = phase === 'searching' ? getCpuMs() : foundMs),
  });
  const seconds = (getCpuMs() - startMs) / 1000;
  if (!log || seconds >= TARGET_SECONDS) process.exitCode = 1;
  return {
    solved: log !== undefined,
    'found after, s': +((foundMs - startMs) / 1000).toFixed(2),
    'tidied after, s': +seconds.toFixed(2),
    'of the target': +(seconds / TARGET_SECONDS).toFixed(2),
    'ticks simulated': ticks,
    lines: log?.entries.filter(({ kind }) => kind === 'input').length,
  };
}

const rows: Record<string, object> = {};
for (const level of meadow.levels.keys()) rows[level] = measureSolve(meadow, level);
for (let seed = firstSeed; seed < firstSeed + GENERATED; seed++) {
  const bytes = new TextEncoder().encode(generateLevel(retick.seededRandom(seed), jump));
  rows[`seed ${seed}`] = measureSolve(
    await retick.loadLevelFile(meadow, './made.txt', async () => bytes),
    './made.txt',
  );
}
console.table(rows);
