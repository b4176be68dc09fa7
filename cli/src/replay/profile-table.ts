import type { Profile } from '#core/profile';
import { formatCount } from '../io/index.ts';

/** Aligns cells in columns. The first `numericColumnCount` columns are right-aligned. */
function formatTable(rows: readonly string[][], numericColumnCount: number): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const padCell = (cell: string, column: number): string =>
    column < numericColumnCount ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((cells) => `  ${cells.map(padCell).join('  ')}`.trimEnd());
}

const formatShare = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** Formats a profile for the terminal. */
export function formatProfile({ ticks, milliseconds, rows, slowestTicks }: Profile): string {
  const sectionRows = rows.map((row) => [
    row.milliseconds.toFixed(2),
    formatShare(row.share),
    String(row.calls),
    row.kind,
    row.name,
  ]);
  const tickRows = slowestTicks.map((slowTick) => [
    String(slowTick.tick),
    slowTick.milliseconds.toFixed(2),
    `${slowTick.dominant.name} (${formatShare(slowTick.dominant.milliseconds / slowTick.milliseconds)})`,
  ]);
  return [
    `\nProfile: ${milliseconds.toFixed(2)} ms in ${formatCount(ticks, 'tick')}`,
    ...formatTable([['ms', 'Share', 'Calls', 'Kind', 'Name'], ...sectionRows], 3),
    '\nSlowest ticks',
    ...formatTable([['Tick', 'ms', 'Largest part'], ...tickRows], 2),
    '',
  ].join('\n');
}
