import { expect, test } from 'vitest';
import { defineGame } from '../game/index.ts';
import { textLevel } from '../levels/index.ts';
import { axis, button } from './index.ts';

const define = (action, players) =>
  defineGame({ id: 'keys', players, actions: { action }, levels: { room: textLevel(['.'], {}) } });

test.each([
  ['p2.Return', 2, 'Did you mean "Enter"?'],
  ['w', 1, 'Did you mean "KeyW"?'],
  ['Left', 1, 'Did you mean "ArrowLeft"?'],
  ['Shift', 1, 'Did you mean "ShiftLeft"?'],
  ['Spcae', 1, 'Did you mean "Space"?'],
  ['the big red one', 1, 'KeyA, Digit1, Enter'],
  ['p2.Space', 1, 'Set players: 2 in defineGame.'],
  ['p5.Space', 4, 'Players go from 1 to 4.'],
])('defining a game rejects the binding %s', (binding, players, message) => {
  expect(() => define(button('Space', binding), players)).toThrow(message);
  expect(() => define(axis(['KeyA'], [binding]), players)).toThrow(message);
});
