import { isDeepStrictEqual } from 'node:util';
import type { Change, StateValue } from '#core';

/** Lists up to this length are shown whole. */
const MAX_WHOLE_LIST_LENGTH = 4;
const MAX_LISTED_INDICES = 10;

/** Splits a change to a long list into changes to its indices. Any other change is returned as it is. */
export function splitListChange(change: Change): (Change | string)[] {
  // A stored state omits an empty list.
  const { probe, before = [], after } = change;
  if (!Array.isArray(before) || !Array.isArray(after)) return [change];
  if (Math.max(before.length, after.length) <= MAX_WHOLE_LIST_LENGTH) return [change];
  if (before.length !== after.length) return describeSplice(probe, before, after);
  const indices = [...before.keys()].filter((index) => !isDeepStrictEqual(before[index], after[index]));
  const omittedCount = indices.length - MAX_LISTED_INDICES;
  return [
    ...indices
      .slice(0, MAX_LISTED_INDICES)
      .map((index) => ({ probe: `${probe}[${index}]`, before: before[index], after: after[index] })),
    ...(omittedCount > 0 ? [`${probe} differs at ${omittedCount} more, up to index ${indices.at(-1)}`] : []),
  ];
}

/** Omits the common prefix and suffix, so that an insertion does not list every later index. */
function describeSplice(probe: string, before: readonly StateValue[], after: readonly StateValue[]): Change[] {
  const commonLength = Math.min(before.length, after.length);
  let start = 0;
  while (start < commonLength && before[start] === after[start]) start++;
  let suffixLength = 0;
  while (start + suffixLength < commonLength && before.at(-1 - suffixLength) === after.at(-1 - suffixLength))
    suffixLength++;
  const [removed, inserted] = [before, after].map((list) => list.slice(start, list.length - suffixLength));
  return [
    { probe: `${probe} at index ${start}`, before: removed, after: inserted },
    { probe: `${probe}.length`, before: before.length, after: after.length },
  ];
}
