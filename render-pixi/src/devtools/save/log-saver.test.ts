import { expect, test, vi } from 'vitest';
import { MessageStore } from '../messages.ts';
import { LogSaver } from './log-saver.ts';

const LOG = { file: 'run.replay', text: 'text', warnings: [] };
const SAVED = { status: 'saved', file: 'replays/run.replay', updates: ['wrote frame a'], problems: [] };
const EXISTS = { status: 'exists', file: 'replays/run.replay', unusedName: 'run-2' };

async function saveWith(responses, choices = []) {
  const upload =
    responses &&
    vi.fn(async () => (responses[0] instanceof Error ? Promise.reject(responses.shift()) : responses.shift()));
  const targets = { upload, download: vi.fn(), prompt: vi.fn(async () => choices.shift()) };
  const messages = new MessageStore();
  await new LogSaver(targets, messages).save(LOG);
  return { ...targets, messages };
}

test('an unused name is saved with no prompt', async () => {
  const { prompt, messages } = await saveWith([SAVED]);
  expect([prompt.mock.calls, messages.info.text]).toEqual([[], 'Saved replays/run.replay: wrote frame a.']);
});

test('a file is replaced only when the user chooses that', async () => {
  const cancelled = await saveWith([EXISTS]);
  expect([cancelled.upload.mock.calls, cancelled.messages.info]).toEqual([[['run', 'text', false]], undefined]);
  const replaced = await saveWith([EXISTS, SAVED], [{ name: 'run', canReplace: true }]);
  expect(replaced.upload.mock.calls[1]).toEqual(['run', 'text', true]);
});

test('a failed write offers a download', async () => {
  const { prompt, download } = await saveWith([new Error('the disk is full')], ['download']);
  expect([prompt.mock.calls[0][0].text, download.mock.calls]).toEqual([
    'Not saved: the disk is full',
    [['run.replay', 'text']],
  ]);
});

test('a saved log that fails is reported as an error', async () => {
  const { messages } = await saveWith([{ ...SAVED, problems: ['expected x'] }]);
  expect(messages.error).toMatchObject({ error: 'expected x', heading: expect.stringContaining('no goldens') });
});

test('without a project, the log is downloaded', async () => {
  const { download, messages } = await saveWith(undefined);
  expect([download.mock.calls.length, messages.info.text]).toEqual([1, 'Downloaded run.replay.']);
});
