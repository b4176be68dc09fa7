import { formatValue, type Player } from '#core/replay';
import type { StateValue } from '#core/world';
import { formatCount } from '../io/index.ts';
import { runGameCode } from '../project/index.ts';
import type { AssertionChecker } from './assertion-checker.ts';

/** What `replay --json` prints. */
export interface Summary {
  readonly ticks: number;
  readonly hash: string;
  readonly passed: boolean;
  readonly game: string;
  /** The game's outcome probes at the end. */
  readonly outcomes: Readonly<Record<string, StateValue>>;
  /** The number of lines of each kind in the log. */
  readonly marks: Readonly<Record<'check' | 'expect' | 'frame', number>>;
  readonly failures: readonly { kind: string; tick: number; line?: number; message: string }[];
  readonly framesWritten: number;
}

export function createSummary({ world }: Player, checker: AssertionChecker, framesWritten: number): Summary {
  const { id, options } = world.game;
  const failures = checker.listFailures();
  return {
    ticks: world.tick,
    hash: runGameCode(() => world.hash(), world),
    passed: failures.length === 0,
    game: id,
    outcomes: Object.fromEntries((options.outcomes ?? []).map((probe) => [probe, world.probe(probe)])),
    marks: checker.markCounts,
    failures: failures.map(({ mark: { kind, tick, line }, message }) => ({ kind, tick, line, message })),
    framesWritten,
  };
}

/** Formats a summary for the terminal. */
export function formatSummary(file: string, { ticks, hash, passed, outcomes, marks, framesWritten }: Summary): string {
  const assertionCounts = `${formatCount(marks.check, 'check')} and ${formatCount(marks.expect, 'expectation')}`;
  const status = !passed
    ? 'FAILED'
    : marks.check + marks.expect > 0
      ? `passed ${assertionCounts}`
      : 'ran, with nothing to test';
  const values = Object.entries(outcomes).map(([probe, value]) => `${probe} = ${formatValue(value)}`);
  const lines = [
    `${file}: ${status}. ${formatCount(ticks, 'tick')}, hash ${hash}`,
    values.join(', '),
    framesWritten > 0 && `Wrote ${formatCount(framesWritten, 'frame')}.`,
    marks.frame > 0 && `Run "retick test" to compare its ${formatCount(marks.frame, 'golden frame')}.`,
  ];
  return `${lines.filter(Boolean).join('\n  ')}\n`;
}
