import { describe, expect, test } from 'vitest';
import { explore, shrink, solve } from '../index.ts';
import { createLog, createPlatformGame } from './testing/games.ts';

const game = createPlatformGame(['P.F', '###']);
const until = 'score.won = true';

describe.each([
  ['solve', solve, { until }],
  ['explore', explore, {}],
  ['shrink', shrink, { until }],
])('%s', (name, search, options) => {
  test('rejects an unknown option and suggests the nearest', () => {
    expect(() => search(game, createLog(), { ...options, budget: { ticks: 10 }, onProgres: () => {} })).toThrow(
      new RegExp(`${name} has no option "onProgres".*onProgress`),
    );
  });

  test('rejects an unknown key of budget', () => {
    expect(() => search(game, createLog(), { ...options, budget: { ticks: 10, second: 1 } })).toThrow(
      /budget has no option "second".*seconds/,
    );
  });

  test('rejects a missing budget', () => {
    expect(() => search(game, createLog(), options)).toThrow('budget.ticks or budget.seconds must be > 0');
  });
});
