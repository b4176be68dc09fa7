import { relative, sep } from 'node:path';
import { escapeFileName } from '../report/terminal.ts';
import type { LineCoverage } from './line-coverage.ts';

export const LCOV_FILE = 'coverage/lcov.info';
const MAX_LISTED_RANGES = 20;

interface FileCoverage {
  readonly path: string;
  readonly lines: readonly (readonly [line: number, isCovered: boolean])[];
  readonly coveredCount: number;
}

function listFiles(coverage: LineCoverage): FileCoverage[] {
  return [...coverage.keys()].sort().map((file) => {
    const lines = [...coverage.get(file)!].sort(([a], [b]) => a - b);
    const path = escapeFileName(relative('.', file).replaceAll(sep, '/'));
    return { path, lines, coveredCount: lines.filter(([, isCovered]) => isCovered).length };
  });
}

/** An lcov tracefile. Paths are relative to the working directory, and each execution count is 0 or 1. */
export function formatLcov(coverage: LineCoverage): string {
  return listFiles(coverage)
    .map(({ path, lines, coveredCount }) => {
      const records = lines.map(([line, isCovered]) => `DA:${line},${Number(isCovered)}\n`).join('');
      return `TN:\nSF:${path}\n${records}LF:${lines.length}\nLH:${coveredCount}\nend_of_record\n`;
    })
    .join('');
}

/** A row for each file, and one for the total. */
export function formatCoverageTable(coverage: LineCoverage): string {
  const files = listFiles(coverage);
  if (files.length === 0) return "No coverage: no log ran any of the project's source files.\n";
  const totalCovered = files.reduce((sum, { coveredCount }) => sum + coveredCount, 0);
  const totalLines = files.reduce((sum, { lines }) => sum + lines.length, 0);
  const rows = [
    ['File', 'Lines', '%', 'Uncovered lines'],
    ...files.map(({ path, lines, coveredCount }) => [
      path,
      ...formatRatio(coveredCount, lines.length),
      formatUncoveredRanges(lines),
    ]),
    ['Total', ...formatRatio(totalCovered, totalLines), ''],
  ];
  const [pathWidth, countWidth] = [0, 1].map((column) => Math.max(...rows.map((row) => row[column].length)));
  const formatRow = ([path, count, percent, ranges]: string[]): string =>
    `${path.padEnd(pathWidth)}  ${count.padStart(countWidth)}  ${percent.padStart(3)}  ${ranges}`.trimEnd();
  return `${rows.map(formatRow).join('\n')}\n`;
}

/** Rounds down, so that 100 means every line. */
function formatRatio(coveredCount: number, lineCount: number): string[] {
  return [`${coveredCount}/${lineCount}`, String(Math.floor((100 * coveredCount) / lineCount))];
}

/** A range continues over lines that are not executable. */
function formatUncoveredRanges(lines: FileCoverage['lines']): string {
  const ranges: [first: number, last: number][] = [];
  for (const [index, [line, isCovered]] of lines.entries()) {
    if (isCovered) continue;
    if (index > 0 && !lines[index - 1][1]) ranges.at(-1)![1] = line;
    else ranges.push([line, line]);
  }
  const labels = ranges
    .slice(0, MAX_LISTED_RANGES)
    .map(([first, last]) => (first === last ? first : `${first}-${last}`));
  const omittedCount = ranges.length - labels.length;
  return labels.join(', ') + (omittedCount > 0 ? `, and ${omittedCount} more` : '');
}
