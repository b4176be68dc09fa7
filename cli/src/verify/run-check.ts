import { describeError, GameCodeError } from '../io/index.ts';
import { formatChangeLines } from '../state-diff/format-changes.ts';
import type { BaselineRun } from './baseline-run.ts';
import type { Check, CheckResult } from './checks.ts';

const MAX_LISTED_CHANGES = 8;

/** Returns a summary line followed by detail lines if `check` fails, and no lines if it passes. */
export async function runCheck(baselineRun: BaselineRun, check: Check): Promise<string[]> {
  const { divergence, error, snapshotTick, isMispredicted } = await check.run(baselineRun).catch(convertGameError);
  const restorePrefix = snapshotTick === undefined ? '' : `restored at tick ${snapshotTick}, `;
  const prefix = isMispredicted ? 'after wrong input is rolled back, ' : restorePrefix;
  if (error !== undefined) return `${prefix}${error}`.split('\n');
  if (!divergence) return [];
  const baselineState = await baselineRun.computeStateAtTick(divergence.tick);
  const changeLines = baselineState ? formatChangeLines(baselineState, divergence.state, MAX_LISTED_CHANGES) : [];
  return [`${prefix}the run first differs at tick ${divergence.tick}`, ...changeLines];
}

/** An error from game code fails only this check. Any other, such as a missing file, is rethrown. */
function convertGameError(error: unknown): CheckResult {
  if (!(error instanceof GameCodeError)) throw error;
  return { error: describeError(error).message };
}
