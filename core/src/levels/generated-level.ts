import { type Random, seededRandom } from '../math/index.ts';
import { formatArgument, GameError, hashKey, InputError, validateCallback } from '../state/index.ts';
import { parseLevelName } from '../world/index.ts';
import type { Level, LevelSource } from './level.ts';
import { createLevelBuilder, type Legend, type TextLevelOptions } from './text-level.ts';

/** Enough for a rollback or a search that goes to and fro between a few levels. */
const MAX_CACHED_LEVELS = 8;

/**
 * A level whose rows a function makes, from the run's seed and the `args` of `world.goTo`. The function must depend on
 * nothing else, since snapshots do not store the level and call it again.
 */
export function generatedLevel(
  generateRows: (random: Random, ...args: number[]) => readonly string[],
  legend: Legend,
  options: TextLevelOptions = {},
): LevelSource {
  validateCallback('generatedLevel: generateRows', generateRows ?? null);
  const { prefabs, withFile, buildLevel } = createLevelBuilder('generatedLevel', legend, options);
  const cache = new Map<string, Level>();
  const buildInstance = (name: string, seed: number): Level => {
    const [sourceName, args] = parseLevelName(name);
    const rows = generateRows(seededRandom(seed, hashKey(sourceName).low, ...args), ...args);
    const label = `the level ${name} of seed ${seed}`;
    if (!Array.isArray(rows) || rows.some((row) => typeof row !== 'string'))
      throw new GameError(`The generator of ${label} must return an array of strings, got ${formatArgument(rows)}.`);
    try {
      return buildLevel(rows, label);
    } catch (error) {
      // The game's code is at fault, not a file.
      throw error instanceof InputError ? new GameError(error.message) : error;
    }
  };
  const level: Level = {
    ...createLevelBuilder('generatedLevel', legend, { ...options, once: '' }).buildLevel(['.'], ''),
    generate(name, seed) {
      const key = `${seed} ${name}`;
      const instance = cache.get(key) ?? buildInstance(name, seed);
      cache.delete(key);
      cache.set(key, instance);
      if (cache.size > MAX_CACHED_LEVELS) cache.delete(cache.keys().next().value!);
      return instance;
    },
  };
  return { prefabs, withFile, level, load: async () => level };
}
