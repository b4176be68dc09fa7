import { expect, test } from 'vitest';
import { isKeyReserved } from './key-routing.ts';

const KEYS = [' ', 'enter', 'escape', 'arrowright', 'arrowdown', 'f'];

test.each([
  ['dialog', KEYS],
  ['text', KEYS],
  ['select', [' ', 'enter', 'arrowdown', 'f']],
  ['button', [' ', 'enter']],
  ['selectedTab', ['enter']],
  ['other', []],
])('a focused element of the kind %s keeps the keys %j', (kind, expectedKeys) => {
  expect(KEYS.filter((key) => isKeyReserved(kind, key))).toEqual(expectedKeys);
});
