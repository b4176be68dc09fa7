import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gamepads, applyDeadZone } from './gamepads.ts';

const createGamepad = ({ down = [], ...rest } = {}) => ({
  index: 0,
  id: 'pad',
  connected: true,
  mapping: 'standard',
  axes: [0, 0, 0, 0],
  buttons: Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index), value: +down.includes(index) })),
  ...rest,
});

/** Returns a function that polls, and lists what is then held as `playerSlot binding`. */
function createPoller() {
  const held = new Set();
  const pads = new Gamepads((binding, level, playerSlot) =>
    held[level > 0 ? 'add' : 'delete'](`${playerSlot} ${binding}`),
  );
  return (slots, hasFocus = true) => (pads.poll(slots, hasFocus), [...held].sort());
}

test('buttons and sticks are named by the standard mapping', () => {
  expect(createPoller()([createGamepad({ down: [0, 9, 14], axes: [1, 0, 0, -0.9] })])).toEqual(
    ['PadA', 'PadLeft', 'PadRightStickUp', 'PadStart', 'PadStickRight'].map((name) => `0 ${name}`),
  );
});

test('null slots, unknown layouts and gamepads with missing axes or buttons produce no input', () => {
  const malformedPads = [
    createGamepad({ mapping: '', axes: [-1, 1, -1], down: [0] }),
    createGamepad({ index: 2, axes: [NaN], buttons: [] }),
  ];
  expect(createPoller()([null, ...malformedPads, null])).toEqual([]);
});

test('an axis that rests at -1 counts only once it has been centred', () => {
  const poll = createPoller();
  expect(poll([createGamepad({ axes: [-1, -1, -1, -1] })])).toEqual([]);
  expect(poll([createGamepad({ axes: [0, -0.98, -1, -1] })])).toEqual([]);
  expect(poll([createGamepad({ axes: [-1, -1, -1, -1] })])).toEqual(['0 PadStickLeft']);
});

test.each([[[null]], [[]], [[createGamepad({ down: [0], connected: false })]]])(
  'disconnection releases all held bindings',
  (slots) => {
    const poll = createPoller();
    expect(poll([createGamepad({ down: [0], axes: [1, 0] })])).toHaveLength(2);
    expect(poll(slots)).toEqual([]);
  },
);

test('a gamepad keeps its slot when another disconnects, and a new one takes the free slot', () => {
  const poll = createPoller();
  const second = createGamepad({ index: 3, down: [1] });
  expect(poll([null, createGamepad({ index: 1, down: [0] }), null, second])).toEqual(['0 PadA', '1 PadB']);
  expect(poll([second], false)).toEqual([]);
  expect(poll([second])).toEqual(['1 PadB']);
  expect(poll([createGamepad({ down: [2] }), second])).toEqual(['0 PadX', '1 PadB']);
});

test('the dead zone is radial and preserves direction', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 0, max: 359 }), fc.integer({ min: 0, max: 140 }), (degrees, percent) => {
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
      const length = Math.min(1, Math.max(0, (percent - 20) / 80));
      const [x, y] = applyDeadZone((cos * percent) / 100, (sin * percent) / 100);
      expect(x).toBeCloseTo(cos * length, 9);
      expect(y).toBeCloseTo(sin * length, 9);
    }),
  );
});
