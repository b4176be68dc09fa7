import type { ActionSet, InputFrame } from '../../input/index.ts';
import { type Directive, type Entry, formatHeld, isSetting, parseInputLine } from '../../replay/index.ts';
import { isSameFrame } from './input-generator.ts';

/** One line of input. */
export interface InputSegment {
  readonly frame: InputFrame;
  readonly ticks: number;
  /** The `set` and `do` lines just before it. */
  readonly directives?: readonly Directive[];
}

/** Run-length encoded input. Segments have no absolute tick, so edits are local. Frames are shared and immutable. */
export type InputSequence = readonly InputSegment[];

export const countTicks = (sequence: InputSequence): number => sequence.reduce((sum, { ticks }) => sum + ticks, 0);

/** The same input in the fewest lines. */
export function mergeSegments(sequence: InputSequence): InputSegment[] {
  const segments: InputSegment[] = [];
  for (const segment of sequence) {
    const last = segments.at(-1);
    if (segment.ticks === 0) continue;
    if (last && !segment.directives && isSameFrame(last.frame, segment.frame))
      segments[segments.length - 1] = { ...last, ticks: last.ticks + segment.ticks };
    else segments.push(segment);
  }
  return segments;
}

/** A log's input and commands. Its marks and changes of view are omitted. */
export function toInputSequence(actions: ActionSet, entries: readonly Entry[]): InputSequence {
  const segments: InputSegment[] = [];
  let directives: Directive[] | undefined;
  for (const entry of entries) {
    if ((entry.kind === 'set' || entry.kind === 'do') && !isSetting(entry)) (directives ??= []).push(entry);
    if (entry.kind !== 'input') continue;
    segments.push({ frame: parseInputLine(actions, entry.held), ticks: entry.count, directives });
    directives = undefined;
  }
  return mergeSegments(segments);
}

/** Converts `sequence` to log entries that start at `startTick`. */
export function toLogEntries(actions: ActionSet, sequence: InputSequence, startTick: number): Entry[] {
  let end = startTick;
  return sequence.flatMap(({ frame, ticks, directives = [] }): Entry[] => {
    const tick = end;
    end += ticks;
    return [
      ...directives.map((directive) => ({ ...directive, tick, line: undefined })),
      { kind: 'input', tick, count: ticks, held: formatHeld(actions, frame) },
    ];
  });
}
