import { styleText } from 'node:util';
import { formatGroupedCount } from '../report/result.ts';
import { escapeControlCharacters, escapeFileName } from '../report/terminal.ts';
import type { Blockage, IncidentChange, RepairOutcome } from './result.ts';

const LABELS = {
  passed: ['green', 'PASS'],
  repaired: ['yellow', 'REPAIRED'],
  refreshed: ['yellow', 'REFRESHED'],
  failed: ['red', 'FAIL'],
} as const;

function formatPosition({ level, x, y }: NonNullable<Blockage['position']>): string {
  return `(${Math.round(x)}, ${Math.round(y)}) in ${level}`;
}

/** Example: `lost event stomp at tick 412, at (960, 300) in morning`. */
export function formatIncidentChange(incident: IncidentChange): string {
  const { change, kind, name, tick } = incident;
  const subject = { event: 'event', contact: 'contact with', destroyed: 'destruction of' }[kind];
  return `${change} ${subject} ${name} at tick ${tick}, at ${formatPosition(incident)}`;
}

export function formatBlockage(file: string, { line, tick, position, cause, isBudgetExhausted }: Blockage): string {
  const location = `${file}${line === undefined ? '' : `:${line}`}`;
  const advice = isBudgetExhausted ? '\nThe search used its whole budget. A larger --ticks may repair it.' : '';
  return `${location}: the route is blocked at tick ${tick}${position ? `, at ${formatPosition(position)}` : ''}: ${cause}${advice}`;
}

/** Example: `3 lines changed, 900 → 884 ticks`. */
export function summariseEdits({ edits = [], ticks }: RepairOutcome): string {
  return edits.length > 0
    ? `${formatGroupedCount(edits.length, 'line')} changed, ${ticks!.before} → ${ticks!.after} ticks`
    : `input unchanged, ${ticks!.after} ticks`;
}

export function listCaveatLines({ reference, caveats = [] }: RepairOutcome): string[] {
  return caveats.map((caveat) => `The reference ${reference} may not be exact: ${caveat}`);
}

/** Formats a log's status line, followed by its details. */
export function formatOutcome(outcome: RepairOutcome): string {
  const { file, status, reference, blocked, problems = [], changes = [], updates = [] } = outcome;
  const [colour, label] = LABELS[status];
  const summary = outcome.ticks ? `: ${summariseEdits(outcome)}` : '';
  const suffix = escapeFileName(`${file}${summary}${reference === undefined ? '' : ` (against ${reference})`}`);
  const details = [
    ...(blocked ? [formatBlockage(file, blocked)] : []),
    ...problems.map(({ message }) => message),
    ...changes.map(formatIncidentChange),
    ...(updates.length > 0 ? [updates.join(', ')] : []),
    ...listCaveatLines(outcome),
  ].map((detail) => `  ${escapeControlCharacters(detail).replaceAll('\n', '\n    ')}\n`);
  return `${styleText(colour, label)} ${suffix}\n${details.join('')}`;
}

export function countOutcomes(outcomes: readonly RepairOutcome[]): Record<RepairOutcome['status'], number> {
  const counts = { failed: 0, repaired: 0, refreshed: 0, passed: 0 };
  for (const { status } of outcomes) counts[status]++;
  return counts;
}

/** Example: `1 failed, 2 repaired, 5 passed (8 logs)`. */
export function formatOutcomeTotals(outcomes: readonly RepairOutcome[]): string {
  const counts = Object.entries(countOutcomes(outcomes)).flatMap(([word, count]) =>
    count > 0 ? `${count} ${word}` : [],
  );
  return `${counts.join(', ')} (${formatGroupedCount(outcomes.length, 'log')})`;
}
