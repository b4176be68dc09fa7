// Windows behaviour, tested on any platform with Windows-shaped input.
import { posix, win32 } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { formatPathFrom, isInside, isReservedFileName, isSamePath } from './paths.ts';
import { quoteShellWord } from './quote-shell-word.ts';
import { retryWhileLocked } from './retry.ts';

test.each([
  ['c:/game/src/page.ts', 'C:\\game\\src\\page.ts', true],
  ['C:\\Game\\', 'C:\\game', true],
  ['//server/share/game', '\\\\server\\share\\game', true],
  ['C:\\game', 'D:\\game', false],
  ['C:\\game', 'C:\\game\\src', false],
])('isSamePath(%s, %s) is %s', (first, second, expected) => {
  expect(isSamePath(first, second, win32)).toBe(expected);
});

test('POSIX paths are case-sensitive, and may contain a backslash', () => {
  expect(isSamePath('/Game', '/game', posix)).toBe(false);
  expect(formatPathFrom('/game', '/game/a\\b', posix)).toBe('a\\b');
});

test.each([
  ['c:/GAME/src/a.ts', true, 'src/a.ts'],
  ['C:\\game', true, '.'],
  ['C:\\game\\..cache', true, '..cache'],
  ['C:\\game2\\a.ts', false, 'C:/game2/a.ts'],
  ['C:\\game\\..\\a.ts', false, 'C:/a.ts'],
  ['D:\\game\\a.ts', false, 'D:/game/a.ts'],
  ['\\\\server\\share\\a.ts', false, '//server/share/a.ts'],
])('from C:\\game, %s is inside: %s, and is formatted as %s', (path, expectedInside, expectedText) => {
  expect(isInside('C:\\game', path, win32)).toBe(expectedInside);
  expect(formatPathFrom('C:\\game', path, win32)).toBe(expectedText);
});

test('device names are reserved in any case and with any extension', () => {
  const reserved = ['con', 'PRN', 'Aux.png', 'nul.state.txt', 'com1', 'LPT9.a', 'com²'];
  const allowed = ['console', 'icon', 'com', 'com10', 'con-1', '_con', 'a.con'];
  expect([...reserved, ...allowed].filter(isReservedFileName)).toEqual(reserved);
});

test.each([
  ['C:/game/a.replay', 'C:/game/a.replay'],
  ["my logs/it's & more.replay", `"my logs/it's & more.replay"`],
  ['..\\game', '"..\\game"'],
  ["$env:x's.replay", "'$env:x''s.replay'"],
])('%s is quoted for a Windows shell as %s', (word, expected) => {
  expect(quoteShellWord(word, 'win32')).toBe(expected);
});

describe('retryWhileLocked', () => {
  const createOperation = (code, failureCount) =>
    vi.fn(() => {
      if (failureCount-- > 0) throw Object.assign(new Error(code), { code });
    });

  test.each(['EPERM', 'EACCES', 'EBUSY'])('retries after %s until the lock is released', (code) => {
    const [operation, sleep] = [createOperation(code, 3), vi.fn()];
    retryWhileLocked(operation, 'win32', sleep);
    expect(operation).toHaveBeenCalledTimes(4);
    expect(sleep.mock.calls.flat()).toEqual([10, 20, 40]);
  });

  test.each([
    ['win32', 'EPERM', 9],
    ['win32', 'ENOSPC', 1],
    ['linux', 'EPERM', 1],
  ])('on %s, a persistent %s is thrown after %i attempts', (platform, code, expectedCount) => {
    const operation = createOperation(code, Infinity);
    expect(() => retryWhileLocked(operation, platform, () => {})).toThrow(code);
    expect(operation).toHaveBeenCalledTimes(expectedCount);
  });
});
