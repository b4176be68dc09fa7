import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatLog, parseLog } from '#core';
import { editLogText } from './edit-text.ts';

/** Applies `transformEntry`, which returns the entries that replace one, and recomputes the ticks. */
function transformLog(log, transformEntry) {
  let tick = 0;
  const entries = log.entries.flatMap(transformEntry).map((entry) => {
    const positioned = { ...entry, tick };
    tick += entry.count ?? 0;
    return positioned;
  });
  return { ...log, entries, ticks: tick };
}

test('only counts, hashes and inserted or removed input change', () => {
  const text =
    '\ufeffretick-replay 1\r\ngame a\r\nticks  60 # 60\r\n\r\n  10   right # 10\r\nSET  g = 1\r\n20 left  # why\n5 -\r\n' +
    'frame f\r\n\t25 jump\r\nexpect a.x>1\r\ncheck 0000000000000000 # end';
  const before = parseLog(text);
  const after = transformLog(before, (entry) => {
    if (entry.kind === 'check') return { ...entry, hash: 'f'.repeat(16) };
    if (entry.held === 'right') return { ...entry, count: 7 };
    if (entry.held === 'jump') return [{ kind: 'input', held: 'up', count: 2 }, entry];
    return entry.kind === 'input' ? [] : entry;
  });
  expect(editLogText(text, before, after)).toEqual({
    text:
      '\ufeffretick-replay 1\r\ngame a\r\nticks  34 # 60\r\n\r\n  7   right # 10\r\nSET  g = 1\r\n# why\n' +
      'frame f\r\n\t2 up\r\n\t25 jump\r\nexpect a.x>1\r\ncheck ffffffffffffffff # end',
    edits: [
      { line: 5, before: '10 right', after: '7 right' },
      { line: 7, before: '20 left' },
      { line: 8, before: '5 -' },
      { line: 10, after: '2 up' },
    ],
  });
});

test('the edited text parses as the repaired log, and keeps every comment', async () => {
  const line = fc.record({
    code: fc.constantFrom('5 right', ' 12  -', '1 x=0.5', 'expect a.x = "#"', 'do a', 'set g 1', 'view 4x3', ''),
    comment: fc.constantFrom('', ' # note'),
    countChange: fc.constantFrom(0, 0, 3, -100),
    hasInsertion: fc.boolean(),
  });
  const property = fc.property(
    fc.array(line),
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.boolean(),
    (lines, ending, hasFinalEnding) => {
      const body = lines.map(({ code, comment }) => code + comment);
      const text = ['retick-replay 1', 'game a', ...body].join(ending) + (hasFinalEnding ? ending : '');
      const before = parseLog(text);
      expect(editLogText(text, before, before)).toEqual({ text, edits: [] });
      const after = transformLog(before, (entry) => {
        if (entry.kind !== 'input') return entry;
        const { countChange, hasInsertion } = lines[entry.line - 3];
        const count = entry.count + countChange;
        return [
          ...(hasInsertion ? [{ kind: 'input', held: 'up', count: 2 }] : []),
          ...(count > 0 ? [{ ...entry, count }] : []),
        ];
      });
      const edited = editLogText(text, before, after).text;
      expect(formatLog(parseLog(edited))).toBe(formatLog(after));
      expect(edited.match(/# note/g)).toEqual(text.match(/# note/g));
      expect(edited.replaceAll(ending, '')).not.toMatch(/[\r\n]/);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
