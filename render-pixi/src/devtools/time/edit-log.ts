import type { Game, Log } from '#core';
import type { Directive, Entry, Mark } from '#core/replay';
import { findTunable } from '#core/world';
import { findUnchangedTunable } from './tuned-values.ts';

export type Expectation = Extract<Mark, { kind: 'expect' }>;

export function filterLog(log: Log, isKept: (entry: Entry) => boolean): Log {
  return { ...log, entries: log.entries.filter(isKept) };
}

/** Inserts `added` after any other entries at its tick, splitting an input line that spans the tick. */
export function withEntry(log: Log, added: Directive | Mark): Log {
  const { tick } = added;
  const index = log.entries.findIndex((entry) => entry.kind === 'input' && entry.tick + entry.count > tick);
  const inputLine = log.entries[index];
  if (inputLine?.kind !== 'input') return { ...log, entries: [...log.entries, added] };
  const before = { ...inputLine, count: tick - inputLine.tick };
  const after = { ...inputLine, tick, count: inputLine.count - before.count };
  return { ...log, entries: log.entries.toSpliced(index, 1, ...(before.count > 0 ? [before] : []), added, after) };
}

/** Removes the `set` lines for the tunable `name` at `tick`. */
export function withoutTuning(log: Log, tick: number, name: string): Log {
  return filterLog(log, (entry) => entry.kind !== 'set' || entry.tick !== tick || entry.name !== name);
}

/** Sets a tunable at `tick`, replacing any `set` line for it there, so that a slider drag leaves one line. */
export function withTuning(log: Log, tick: number, name: string, value: number): Log {
  return withEntry(withoutTuning(log, tick, name), { kind: 'set', tick, name, value });
}

/** Removes every `set` line, and joins the input lines that one had split. */
export function withoutAnyTuning(log: Log): Log {
  const entries: Entry[] = [];
  for (const [index, entry] of log.entries.entries()) {
    if (entry.kind === 'set') continue;
    const last = entries.at(-1);
    const wasSplit = log.entries[index - 1]?.kind === 'set';
    if (wasSplit && entry.kind === 'input' && last?.kind === 'input' && last.held === entry.held)
      entries[entries.length - 1] = { ...last, count: last.count + entry.count };
    else entries.push(entry);
  }
  return { ...log, entries };
}

/** Whether `entry` is an `expect` line for one of the game's `outcomes`, as written at the end of a recording. */
export function isOutcome(game: Game, entry: Entry): entry is Expectation {
  const { outcomes = [] } = game.options;
  return entry.kind === 'expect' && entry.condition.operator === '=' && outcomes.includes(entry.condition.probe);
}

/** Drops the `set` lines of tunables that a code edit changed or removed, since they would mask that edit. */
export function dropStaleOverrides(log: Log, before: Game, after: Game): Log {
  return filterLog(log, (entry) => {
    if (entry.kind !== 'set') return true;
    return findUnchangedTunable(after.tunables, findTunable(before.tunables, entry.name, entry.value)) !== undefined;
  });
}
