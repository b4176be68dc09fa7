import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { summariseChanges } from '../state-diff/format-changes.ts';
import { listStateChanges, formatState, parseState, listStateChangeRows } from './state-text.ts';

const [OLD_HASH, NEW_HASH] = ['0'.repeat(16), '1'.repeat(16)];
const roundTripState = (state) => parseState(Buffer.from(formatState('f', { state, hash: OLD_HASH })), 'f');

test('a state round-trips through its text with no changes', async () => {
  const primitive = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.boolean(),
    fc.string({ unit: 'grapheme' }),
    fc.constant(null),
  );
  const state = fc.dictionary(fc.stringMatching(/^[a-z]+(@\d)?\.[a-z]+$/), fc.oneof(primitive, fc.array(primitive)));
  await fc.assert(
    fc.property(
      state,
      (state) => void expect(listStateChanges(roundTripState(state), { state, hash: NEW_HASH })).toEqual([]),
    ),
  );
});

test('a field that was zero is distinguished from a missing object', () => {
  const before = roundTripState({ 'player.x': 1, 'player.vy': 0, 'player.grounded': true, 'Coin@2.x': 5 });
  const state = { 'player.x': 1, 'player.vy': 12, 'player.grounded': false, 'player.unused': 0, 'Gem@3.x': 7 };
  expect(listStateChanges(before, { state, hash: NEW_HASH })).toEqual([
    { probe: 'player.vy', before: 0, after: 12 },
    { probe: 'player.grounded', before: true, after: false },
    { probe: 'Gem@3.x', before: undefined, after: 7 },
    { probe: 'Coin@2.x', before: 5, after: undefined },
  ]);
});

test('a summary rounds numbers only while they still differ', () => {
  const summariseChange = (before, after) => summariseChanges([{ probe: 'a.x', before, after }], 1);
  expect(summariseChange(169.9999999999985, 1 / 3)).toBe('a.x 170 → 0.333 at tick 1');
  expect(summariseChange(0.3, 0.1 + 0.2)).toBe('a.x 0.3 → 0.30000000000000004 at tick 1');
});

test('a stored state, which omits zeros, is matched to the current objects', () => {
  const createCoinFields = (id, x) => ({
    [`Coin@${id}.x`]: x,
    [`Coin@${id}.y`]: 0,
    [`Coin@${id}.value`]: 1,
    [`Coin@${id}.age`]: 0,
  });
  const before = roundTripState({
    'world.spawned': 3,
    ...createCoinFields(2, 5),
    ...createCoinFields(3, 0),
    'player.y': 412,
  });
  const current = {
    state: { 'world.spawned': 2, ...createCoinFields(2, 0), 'player.x': 0, 'player.y': 409.5 },
    hash: NEW_HASH,
  };
  expect(summariseChanges(listStateChangeRows(before, current), 360)).toBe(
    'player.y 412 → 409.5 at tick 360; also Coin@2 (at 5, 0) is gone, world.spawned 3 → 2, and 1 more',
  );
});
