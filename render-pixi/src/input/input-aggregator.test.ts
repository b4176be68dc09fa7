import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ActionSet, button, stick } from '#core/input';
import { Bindings } from './bindings.ts';
import { InputAggregator } from './input-aggregator.ts';

const actions = new ActionSet(
  {
    ...stick('x', 'y', { left: ['KeyA'], right: ['KeyD'], up: ['KeyW'], down: ['KeyS'] }),
    jump: button('Space', 'KeyZ'),
  },
  2,
);

function createFixture() {
  const [bindings, aggregator] = [new Bindings(actions), new InputAggregator(actions)];
  const set = (binding, level, player?) => aggregator.setLevel(binding, bindings.findControls(binding, player), level);
  const next = (label) => aggregator.sample()[actions.findActionIndex(label)];
  return { aggregator, set, next };
}

test('a tap between two ticks is one press and one release', () => {
  const { set, next } = createFixture();
  set('Space', 1);
  set('Space', 0);
  expect([next('jump'), next('jump'), next('jump')]).toEqual([1, 0, 0]);
});

test('an action stays held while either of its keys is', () => {
  const { set, next } = createFixture();
  set('Space', 1);
  set('KeyZ', 1);
  set('Space', 0);
  expect([next('jump'), next('jump')]).toEqual([1, 1]);
  set('KeyZ', 0);
  expect(next('jump')).toBe(0);
});

test('opposite keys cancel, and a diagonal has length 1', () => {
  const { aggregator, set, next } = createFixture();
  set('KeyA', 1);
  set('KeyD', 1);
  aggregator.clearBufferedPresses();
  expect(next('x')).toBe(0);
  set('KeyA', 0);
  set('KeyW', 1);
  expect([...aggregator.sample().subarray(0, 2)]).toEqual([0.707, -0.707]);
});

test('clearing buffered presses preserves held controls', () => {
  const { aggregator, set } = createFixture();
  set('Space', 1);
  set('Space', 0);
  set('KeyD', 1);
  aggregator.clearBufferedPresses();
  expect([...aggregator.sample().subarray(0, 3)]).toEqual([1, 0, 0]);
});

test("no order of presses and ticks makes any player's logged direction longer than 1", async () => {
  const direction = fc.constantFrom('PadStickLeft', 'PadStickRight', 'PadStickUp', 'PadStickDown');
  const level = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true }));
  await fc.assert(
    fc.property(fc.array(fc.tuple(direction, level, fc.boolean())), fc.constantFrom(0, 1), (moves, player) => {
      const { aggregator, set } = createFixture();
      for (const [binding, amount, ticks] of moves) {
        set(binding, amount, player);
        if (!ticks) continue;
        const [x, y] = aggregator
          .sample()
          .subarray(3 * player)
          .map((value) => actions.quantiseValue(0, value));
        expect(Math.round(x * 1000) ** 2 + Math.round(y * 1000) ** 2).toBeLessThanOrEqual(1e6);
      }
    }),
  );
});
