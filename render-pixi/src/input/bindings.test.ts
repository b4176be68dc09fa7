import { expect, test } from 'vitest';
import { ActionSet, axis, button, stick } from '#core/input';
import { getBindingLabel } from './labels.ts';
import { Bindings } from './bindings.ts';

const createBindings = (actions, players = 1, storedOverrides?) =>
  new Bindings(new ActionSet(actions, players), storedOverrides);
const getBindingTable = (bindings) =>
  Object.fromEntries(bindings.controls.map((control) => [control.name, bindings.getBindings(control)]));
const ACTIONS = { fire: button('KeyF', 'MouseLeft', 'PadB'), jump: button('Space', 'KeyW', 'PadA') };

test('a game that binds no gamepad control gets the defaults', () => {
  expect(
    getBindingTable(
      createBindings({ use: button(), left: button('KeyA'), y: axis([], []), jump: button(), dash: button() }),
    ),
  ).toEqual({
    use: ['PadB'],
    left: ['KeyA', 'PadStickLeft', 'PadLeft'],
    'y-': ['PadStickUp', 'PadUp'],
    'y+': ['PadStickDown', 'PadDown'],
    jump: ['PadA'],
    dash: ['PadX'],
  });
  expect(getBindingTable(createBindings({ left: button('KeyA'), jump: button('PadY') }))).toEqual({
    left: ['KeyA'],
    jump: ['PadY'],
  });
});

test('a second stick gets the right stick of the pad, and leaves the buttons free', () => {
  const keys = { left: [], right: [], up: [], down: [] };
  const bindings = createBindings({ ...stick('x', 'y', keys), ...stick('aimX', 'aimY', keys), fire: button() });
  expect(getBindingTable(bindings)).toMatchObject({
    'x-': ['PadStickLeft', 'PadLeft'],
    'aimX+': ['PadRightStickRight'],
    'aimY-': ['PadRightStickUp'],
    fire: ['PadA'],
  });
});

test('an unprefixed key binds player 1, and an unprefixed gamepad button binds every player', () => {
  const bindings = createBindings({ jump: button('Space', 'p2.KeyW', 'PadA') }, 3);
  expect(getBindingTable(bindings)).toEqual({
    jump: ['Space', 'PadA'],
    'p2.jump': ['KeyW', 'PadA'],
    'p3.jump': ['PadA'],
  });
  expect(bindings.findControls('PadA', 1).map(({ name }) => name)).toEqual(['p2.jump']);
});

test('rebinding preserves other devices, and swaps with a control that would become unbound', () => {
  const bindings = createBindings(ACTIONS);
  bindings.rebind('jump', 'KeyF');
  expect(getBindingTable(bindings)).toEqual({ fire: ['Space', 'MouseLeft', 'PadB'], jump: ['KeyF', 'PadA'] });
  expect(getBindingTable(createBindings(ACTIONS, 1, JSON.parse(JSON.stringify(bindings.overrides))))).toEqual(
    getBindingTable(bindings),
  );
  bindings.reset();
  expect(getBindingTable(bindings)).toEqual(getBindingTable(createBindings(ACTIONS)));
});

test('invalid stored overrides are ignored', () => {
  expect(getBindingTable(createBindings(ACTIONS, 1, { fire: ['Nothing'], jump: 7, gone: ['KeyG'] }))).toEqual(
    getBindingTable(createBindings(ACTIONS)),
  );
});

test('bindings have player-facing labels', () => {
  const bindings = ['KeyW', 'ArrowLeft', 'ShiftLeft', 'MouseLeft', 'PadA', 'PadUp', 'PadRightStickLeft', 'Digit1'];
  expect(bindings.map(getBindingLabel)).toEqual([
    'W',
    '←',
    'Left Shift',
    'Left click',
    'A',
    'D-pad ↑',
    'Right stick ←',
    '1',
  ]);
});

test('the halves of any stick are named by direction', () => {
  const keys = { left: [], right: [], up: [], down: [] };
  const getLabels = (actions, players = 1) =>
    createBindings(actions, players)
      .controls.map(({ label }) => label)
      .join();
  expect(getLabels(stick('aimX', 'aimY', keys))).toBe('aim left,aim right,aim up,aim down');
  expect(getLabels(stick('strafe', 'fly', keys))).toBe('strafe left,strafe right,fly up,fly down');
  expect(getLabels({ x: axis([], []), fire: button() }, 2)).toBe('left,right,fire,p2.left,p2.right,p2.fire');
});
