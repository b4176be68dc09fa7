import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatLog, parseLog } from '#core';
import { formatCommentedLog, parseCommentedLog } from './commented-log.ts';
import { filterLog, withEntry } from './edit-log.ts';

const TEXT = `# A title.
retick-replay 1 # version
game runner
ticks 15  # total

# First part.
10 right # run
do say "a # b" # greet
5 -
expect score.coins = 1 # the coin

# The end.
`;

test.each(['\n', '\r\n'])('a log with the line ending %j is formatted with every comment in position', (ending) => {
  const bytes = new TextEncoder().encode(TEXT.replaceAll('\n', ending));
  expect(formatCommentedLog(parseCommentedLog(bytes, 'a.replay'))).toBe(TEXT);
});

test('a line that is recreated keeps its comment', () => {
  const log = filterLog(parseCommentedLog(TEXT, 'a.replay'), ({ kind }) => kind !== 'expect');
  const condition = { probe: 'score.coins', operator: '=', value: 2 };
  expect(formatCommentedLog(withEntry(log, { kind: 'expect', tick: 15, condition }))).toContain('= 2 # the coin\n');
});

test('any edit keeps each comment once, and comments never change the meaning', async () => {
  const kinds = fc.subarray(['do', 'expect']);
  const property = fc.property(fc.uniqueArray(fc.nat(15)), kinds, (ticks, removedKinds) => {
    let log = filterLog(parseCommentedLog(TEXT, 'a.replay'), ({ kind }) => !removedKinds.includes(kind));
    for (const tick of ticks) log = withEntry(log, { kind: 'frame', tick, name: `f${tick}`, debug: false });
    const text = formatCommentedLog(log);
    expect(formatLog(parseLog(text))).toBe(formatLog(log));
    for (const comment of ['A title.', 'version', 'total', 'First part.', 'run', 'greet', 'the coin', 'The end.'])
      expect(text.split(`# ${comment}\n`), comment).toHaveLength(2);
  });
  await fc.assert(property, { seed: 1 });
});
