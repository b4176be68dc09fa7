import type { Change } from '#core';
import type { Difference, Tolerance } from '#node';
import type { ChangeRow } from '../state-diff/change-rows.ts';

export interface TestOptions {
  /** The value of `--game`. */
  readonly game?: string;
  /** Which files may be written: none, missing goldens, or all that differ. */
  readonly update: 'none' | 'new' | 'all';
  readonly tolerance?: Tolerance;
}

/** The PNG files of a frame that does not match. A golden that is missing or damaged leaves only `actual`. */
export interface Images {
  readonly actual: Uint8Array;
  readonly expected?: Uint8Array;
  readonly diff?: Uint8Array;
  /** The bounding box of the changed pixels. */
  readonly bounds?: Difference['bounds'];
}

/** One reason why a log fails. */
export interface Problem {
  readonly kind: 'check' | 'expect' | 'invariant' | 'frame' | 'hidden-state' | 'empty' | 'error' | 'limit' | 'input';
  /** Starts with the file, and the line if there is one. */
  readonly message: string;
  readonly tick?: number;
  /** The name on the `frame` line. */
  readonly frame?: string;
  /** The golden was never written, as opposed to being different. */
  readonly isMissing?: boolean;
  /** Every field that differs. `rows` is the same list, grouped and ordered for display. */
  readonly changes?: readonly Change[];
  readonly rows?: readonly ChangeRow[];
  readonly images?: Images;
}

export interface LogResult {
  readonly file: string;
  readonly problems: readonly Problem[];
  /** What `--update` did, as short phrases. */
  readonly updates: readonly string[];
  readonly ticks: number;
  readonly frames: number;
  readonly seconds: number;
}

/** Whether `--update` would accept it. Anything else needs a change to the game or the log. */
export function isUpdatable({ kind }: Problem): boolean {
  return kind === 'check' || kind === 'frame' || kind === 'empty';
}

/** Whether the mode `update` accepts `problem` as the new expected result. */
export function isAccepted(problem: Problem, update: TestOptions['update']): boolean {
  return update === 'all' ? isUpdatable(problem) : update === 'new' && problem.isMissing === true;
}

/** Whether `retick repair` could help: an `expect` line fails in a run that is deterministic and completes. */
export function isRepairable(problems: readonly Problem[]): boolean {
  return problems.some(({ kind }) => kind === 'expect');
}

export function hasFailed({ problems }: LogResult): boolean {
  return problems.length > 0;
}

/** The exit status: 0 passed, 1 failed, 2 a file that cannot be used. */
export function getExitStatus(problems: readonly Problem[]): number {
  return problems.some(({ kind }) => kind === 'input') ? 2 : Math.min(problems.length, 1);
}

export function countImageBytes({ actual, expected, diff }: Images): number {
  return actual.length + (expected?.length ?? 0) + (diff?.length ?? 0);
}

export function formatGroupedCount(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function withoutImages(result: LogResult): LogResult {
  return { ...result, problems: result.problems.map((problem) => ({ ...problem, images: undefined })) };
}
