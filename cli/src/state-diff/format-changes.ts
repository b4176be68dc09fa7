import type { Change, State, StateValue } from '#core';
import { formatValue } from '#core/replay';
import { type ChangeRow, listChangeRows } from './change-rows.ts';
import { splitListChange } from './list-changes.ts';

const MAX_SUMMARY_CHANGES = 3;
const MAX_SUMMARY_TUNABLES = 10;
const MAX_VALUE_LENGTH = 120;

/** Formats a change's `before` or `after` value. A long one keeps both of its ends. */
export function formatSide(value: StateValue | undefined): string {
  if (value === undefined) return '(none)';
  const text = typeof value === 'string' && value !== '' ? value : formatValue(value);
  const halfLength = MAX_VALUE_LENGTH / 2;
  return text.length > MAX_VALUE_LENGTH
    ? `${text.slice(0, halfLength)} … ${text.slice(-halfLength)}`.toWellFormed()
    : text;
}

function formatRow(row: ChangeRow): string {
  return typeof row === 'string' ? row : `${row.probe} ${formatSide(row.before)} → ${formatSide(row.after)}`;
}

/** Rounds numbers to three decimals, unless that would make them equal. */
function formatRoundedRow(row: ChangeRow): string {
  if (typeof row === 'string') return row;
  const [before, after] = [row.before, row.after].map((value) =>
    typeof value === 'number' ? Number(value.toFixed(3)) : value,
  );
  return formatRow(before === after ? row : { ...row, before, after });
}

function truncateLines(lines: string[], maxCount: number): string[] {
  return lines.length > maxCount ? [...lines.slice(0, maxCount), `and ${lines.length - maxCount} more`] : lines;
}

/** One line per change between two states whose hashes differ, such as `player.y 412 → 409.5`. */
export function formatChangeLines(before: State, after: State, maxCount: number): string[] {
  const rows = listChangeRows(before, after);
  if (rows.length === 0) return ['Only the hash differs, as it does when an action is renamed.'];
  return truncateLines(rows.map(formatRow), maxCount);
}

/** Example: `a tunable changed: player.gravity 1800 → 2000`. */
export function summariseTuning(changes: readonly Change[]): string {
  return `${changes.length === 1 ? 'a tunable' : 'tunables'} changed: ${truncateLines(changes.flatMap(splitListChange).map(formatRoundedRow), MAX_SUMMARY_TUNABLES).join(', ')}`;
}

/** Example: `player.y 412 → 409.5 at tick 360; also player.vy 0 → 12, and 4 more`. */
export function summariseChanges(rows: readonly ChangeRow[], tick: number): string {
  const [first, ...others] = truncateLines(rows.map(formatRoundedRow), MAX_SUMMARY_CHANGES);
  return `${first} at tick ${tick}${others.length > 0 ? `; also ${others.join(', ')}` : ''}`;
}
