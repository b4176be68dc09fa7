import type { Command, SaveData } from '../game/index.ts';
import type { Condition } from './condition.ts';

export const LOG_VERSION = 1;
/** A hundred hours of play. */
export const MAX_LOG_TICKS = 43_200_000;
export const MAX_LOG_LENGTH = 128 * 1024 * 1024;
export const MAX_FRAME_SIDE = 8192;

export interface Size {
  readonly width: number;
  readonly height: number;
}

interface LogPosition {
  /** The number of ticks before the entry. */
  readonly tick: number;
  /** The 1-based line number, if the entry was parsed from a file. */
  readonly line?: number;
}

/** An assertion about the state at a tick. */
export type Mark = LogPosition &
  (
    | { readonly kind: 'check'; readonly hash: string }
    | { readonly kind: 'expect'; readonly condition: Condition }
    | { readonly kind: 'frame'; readonly name: string; readonly size?: Size; readonly debug: boolean }
  );

/** An entry that takes effect on the next tick. */
export type Directive = LogPosition &
  (
    | { readonly kind: 'set'; readonly name: string; readonly value: number }
    | { readonly kind: 'view'; readonly size: Size }
    | { readonly kind: 'do'; readonly command: Command }
  );

/** `count` ticks with the same actions held, written as in the file: `right jump x=0.5`, or `-`. */
export type InputRun = LogPosition & { readonly kind: 'input'; readonly count: number; readonly held: string };

export type Entry = InputRun | Directive | Mark;

/** A parsed input log. It refers to a game only by names, which a `Player` validates. */
export interface Log {
  /** For error messages. */
  readonly file: string;
  readonly game: string;
  /** A level's name, or a path that starts with `./`. */
  readonly level?: string;
  readonly seed: number;
  readonly save?: SaveData;
  /** The total tick count. */
  readonly ticks: number;
  readonly entries: readonly Entry[];
  /** The line numbers of `game`, `level`, `seed`, `ticks` and `load`. */
  readonly headerLines?: Readonly<Record<string, number>>;
}

export function isMark(entry: Entry): entry is Mark {
  return entry.kind === 'check' || entry.kind === 'expect' || entry.kind === 'frame';
}

/** Whether an entry configures the initial world, and so is not part of the input sequence. */
export const isSetting = ({ kind, tick }: Entry): boolean => tick === 0 && (kind === 'set' || kind === 'view');

/** Returns the first `ticks` ticks of `log`, including the marks at the new end. */
export function truncateLog(log: Log, ticks: number): Log {
  const isRetained = (entry: Entry): boolean =>
    entry.tick < ticks || (entry.tick === ticks && (isMark(entry) || isSetting(entry)));
  const entries = log.entries
    .filter(isRetained)
    .map((entry) =>
      entry.kind === 'input' && entry.tick + entry.count > ticks ? { ...entry, count: ticks - entry.tick } : entry,
    );
  return { ...log, ticks: Math.min(ticks, log.ticks), entries };
}
