import type { Log } from '#core';
import { formatCommentedLog } from './commented-log.ts';

const MAX_RECORDINGS = 12;

/** A recording that was replaced by a restart, a branch or another log. */
export interface ArchivedRecording {
  readonly file: string;
  readonly text: string;
  readonly ticks: number;
  /** What replaced it, such as "before the reload". */
  readonly why: string;
}

export function toArchivedRecording(log: Log, why: string): ArchivedRecording {
  return { file: log.file, text: formatCommentedLog(log), ticks: log.ticks, why };
}

/** Whether a log has any input, or any `frame`, `do` or `set` line. */
export function hasUserInput({ entries }: Log): boolean {
  return entries.some((entry) => (entry.kind === 'input' ? entry.held !== '-' : /^(?:frame|do|set)$/.test(entry.kind)));
}

/** The latest recordings that were replaced, newest first. */
export class RecordingHistory {
  items: readonly ArchivedRecording[] = [];

  add(item: ArchivedRecording): void {
    this.items = [item, ...this.items.filter(({ text }) => text !== item.text)].slice(0, MAX_RECORDINGS);
  }

  archiveLog(log: Log, reason: string): void {
    if (hasUserInput(log)) this.add(toArchivedRecording(log, reason));
  }
}
