import type { RepairResult } from '#core';
import type { Problem } from '../report/result.ts';

export type IncidentChange = Extract<RepairResult, { editCount: number }>['changes'][number];

/** One input line that was changed, inserted (no `before`) or removed (no `after`). */
export interface LineEdit {
  /** The line number in the original text. An inserted line has that of the line that it precedes. */
  readonly line: number;
  readonly before?: string;
  readonly after?: string;
}

/** Where the best attempt left the route. `tick` and `position` are those of the reference run. */
export interface Blockage {
  readonly line: number | undefined;
  readonly tick: number;
  readonly position: { readonly level: string; readonly x: number; readonly y: number } | undefined;
  readonly cause: string;
  readonly isBudgetExhausted: boolean;
}

export interface RepairOutcome {
  readonly file: string;
  /** `refreshed` is a log whose `expect` lines still held, so that only its checks and goldens were rewritten. */
  readonly status: 'passed' | 'repaired' | 'refreshed' | 'failed';
  /** The `--against` value, or the abbreviated id of the commit that was found. */
  readonly reference?: string;
  /** Why the reference may not be the game as it was. */
  readonly caveats?: readonly string[];
  readonly ticks?: { readonly before: number; readonly after: number };
  readonly simulatedTicks?: number;
  readonly edits?: readonly LineEdit[];
  readonly changes?: readonly IncidentChange[];
  /** The checks and goldens that were written, as short phrases. */
  readonly updates?: readonly string[];
  /** Each rewritten golden's difference from its previous version. */
  readonly frames?: readonly Problem[];
  /** Why the log was not repaired. */
  readonly problems?: readonly Problem[];
  readonly blocked?: Blockage;
  /** A PNG of the blocked level with both paths. */
  readonly map?: Uint8Array;
}

export function createFailure(file: string, kind: Problem['kind'], message: string): RepairOutcome {
  const locatedMessage = message.startsWith(`${file}:`) ? message : `${file}: ${message}`;
  return { file, status: 'failed', problems: [{ kind, message: locatedMessage }] };
}
