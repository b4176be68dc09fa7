import { expect, test } from 'vitest';
import { MessageStore } from './messages.ts';

test("a load error outlasts other messages, and an action's error does not", () => {
  const messages = new MessageStore();
  messages.showError('load', 'syntax error');
  messages.showError('action', 'duplicate frame');
  expect(messages.error.error).toBe('duplicate frame');
  messages.showInfo('Marked.');
  expect([messages.error.error, messages.info.text]).toEqual(['syntax error', 'Marked.']);
  messages.clearError('load');
  expect(messages.error).toBeUndefined();
});

test('clearing the newest error reveals one from another source', () => {
  const messages = new MessageStore();
  messages.showError('game', 'thrown');
  for (const error of ['first', 'second']) messages.showError('load', error);
  messages.clearError('load');
  expect(messages.error.error).toBe('thrown');
});
