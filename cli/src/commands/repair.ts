import { InputError } from '#core/state';
import { exitOnInterrupt, print, Progress } from '../io/index.ts';
import { findGame, readLog } from '../project/index.ts';
import { formatRepairJson } from '../repair/format-json.ts';
import { formatOutcome, formatOutcomeTotals } from '../repair/format-outcome.ts';
import { repairLogs } from '../repair/repair-logs.ts';
import type { RepairOutcome } from '../repair/result.ts';
import { writeRepairReport } from '../repair/write-report.ts';
import { formatGroupedCount, getExitStatus, type LogResult, withoutImages } from '../report/result.ts';
import { escapeFileName } from '../report/terminal.ts';
import { DEFAULT_REPORT } from '../report/write-report.ts';
import { validateOutputPath } from '../search/output.ts';
import { resolveAgainst } from '../state-diff/other-version.ts';
import { findLogs } from '../suite/find-logs.ts';
import { runSuite } from '../suite/run-suite.ts';
import type { Limits } from '../suite/watchdog.ts';
import { parseWorkerLimits, type WorkerOptions } from './worker-options.ts';

export interface RepairCommandOptions extends WorkerOptions {
  readonly against?: string;
  readonly ticks?: number;
  readonly report?: string;
  readonly json?: boolean;
}

/** `retick repair [PATH…]`: returns 0 if every log passes afterwards, 1 if one does not, and 2 for unusable input. */
export async function runRepairCommand(pathArguments: string[], options: RepairCommandOptions): Promise<number> {
  const reportDirectory = options.report ?? DEFAULT_REPORT;
  const paths = pathArguments.length > 0 ? pathArguments : ['.'];
  const files = findLogs(paths);
  validateOutputPath(reportDirectory, 'directory');
  if (options.ticks === 0) throw new InputError('--ticks must be at least 1.');
  const limits = parseWorkerLimits(options);
  if (files.length === 0) throw new InputError(`No .replay files were found in ${escapeFileName(paths.join(', '))}`);

  const outcomes = await collectOutcomes(files, limits, options);
  const report = writeRepairReport(reportDirectory, outcomes);
  if (options.json) await print(formatRepairJson(outcomes, report));
  else {
    const mapLines = outcomes.flatMap(({ map }) => (map ? `Both paths: ${report!.imagePaths.get(map)}` : []));
    const lines = [formatOutcomeTotals(outcomes), ...mapLines, ...(report ? [`Report: ${report.page}`] : [])];
    await print(`\n${lines.map(escapeFileName).join('\n')}\n`);
  }
  const hasFailure = outcomes.some(({ status }) => status === 'failed');
  return Math.max(Number(hasFailure), getExitStatus(outcomes.flatMap(({ problems = [] }) => problems)));
}

/** Reports an invalid --against once, and even if no log needs a reference. */
async function validateAgainst(results: readonly LogResult[], { against, game }: RepairCommandOptions): Promise<void> {
  const readable = results.find(({ problems }) => getExitStatus(problems) !== 2);
  if (against === undefined || !readable) return;
  if (!(await resolveAgainst(against, findGame({ game, log: readLog(readable.file) })))) findGame({ game: against });
}

async function collectOutcomes(
  files: readonly string[],
  limits: Limits,
  options: RepairCommandOptions,
): Promise<RepairOutcome[]> {
  const { game, against, jobs, ticks: budgetTicks } = options;
  const results: LogResult[] = [];
  const outcomes: RepairOutcome[] = [];
  const simulatedTicks = new Map<string, number>();
  const total = formatGroupedCount(files.length, 'log');
  const describeProgress = (): string => {
    if (results.length < files.length) return `${results.length} of ${total} tested`;
    const tickCount = simulatedTicks.values().reduce((sum, ticks) => sum + ticks, 0);
    return `${outcomes.length} of ${total} done, ${formatGroupedCount(tickCount, 'tick')} simulated`;
  };
  using progress = new Progress();
  using _progressTimer = setInterval(() => progress.show(describeProgress()), 100);
  using _interruptHandler = exitOnInterrupt(() => 'Stopped. Each log is either fully rewritten or unchanged.');

  for await (const result of runSuite(files, { game, jobs, limits, update: 'none' }))
    results.push(withoutImages(result));
  await validateAgainst(results, options);
  const onProgress = (file: string, ticks: number): void => void simulatedTicks.set(file, ticks);
  for await (const outcome of repairLogs(results, { game, against, jobs, limits, budgetTicks, onProgress })) {
    outcomes.push(outcome);
    if (options.json) continue;
    progress.clear();
    await print(formatOutcome(outcome));
  }
  return outcomes;
}
