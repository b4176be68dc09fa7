import { print, Progress, runInterruptible } from '../io/index.ts';
import { findGame, loadProject, openLog, readLog } from '../project/index.ts';
import { CHECKS, createEngineCheck } from '../verify/checks.ts';
import { findEngines } from '../verify/engines.ts';
import { runCheck } from '../verify/run-check.ts';
import { BaselineRun } from '../verify/baseline-run.ts';

export interface VerifyOptions {
  readonly game?: string;
  readonly engines?: boolean;
}

const INDENT = '\n        ';

/** `retick verify LOG`: runs every replay variation that must reproduce the log's hashes. */
export async function runVerifyCommand(path: string, options: VerifyOptions): Promise<number> {
  const project = await loadProject(findGame({ game: options.game, log: readLog(path) }), { fresh: true });
  const openedLog = await openLog(path, { game: project });
  const baselineRun = await runInterruptible(
    () => new BaselineRun(openedLog),
    () => `${path}: stopped before its first run had ended.`,
  );
  const { available, missingNames } = options.engines ? findEngines() : { available: [], missingNames: [] };
  const checks = [...CHECKS, ...available.map(createEngineCheck)];
  const assertionsPassed = await reportAssertions(baselineRun);

  using progress = new Progress();
  let failureCount = 0;
  for (const check of checks) {
    progress.show(`Trying ${check.name}`);
    const lines = await runCheck(baselineRun, check);
    progress.clear();
    if (lines.length > 0 && failureCount++ === 0) lines.push(check.advice);
    await print(lines.length > 0 ? `FAIL  ${check.name}: ${lines.join(INDENT)}\n` : `ok    ${check.name}\n`);
  }
  if (missingNames.length > 0) await print(`Not found, so not tried: ${missingNames.join(', ')}.\n`);
  await print(
    failureCount > 0
      ? `${path} did not play the same in ${failureCount} of ${checks.length} checks.\n`
      : `${path} played the same for ${baselineRun.log.ticks} ticks in all ${checks.length} checks` +
          `${assertionsPassed ? '' : ', but failed its check or expect lines'}.\n`,
  );
  return failureCount === 0 && assertionsPassed ? 0 : 1;
}

/** Prints the result of the log's `check` and `expect` lines, and returns whether all passed. */
async function reportAssertions({ log, assertions }: BaselineRun): Promise<boolean> {
  const assertionCount = log.entries.filter(({ kind }) => kind === 'check' || kind === 'expect').length;
  const name = `the log's check and expect lines (${assertionCount})`;
  const failureCount = assertions.failures.length;
  const messages = assertions.listDistinctFailures().map(({ message }) => message);
  if (failureCount > 0) await print(`FAIL  ${[`${name}: ${failureCount} failed`, ...messages].join(INDENT)}\n`);
  else if (assertionCount > 0) await print(`ok    ${name}\n`);
  return failureCount === 0;
}
