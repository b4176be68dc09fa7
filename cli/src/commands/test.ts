import { join } from 'node:path';
import { InputError } from '#core/state';
import { formatCoverageTable, formatLcov, LCOV_FILE } from '../coverage/format.ts';
import { type LineCoverage, mergeCoverage } from '../coverage/line-coverage.ts';
import { exitOnInterrupt, print, Progress, writeAtomically } from '../io/index.ts';
import { formatJson } from '../report/json.ts';
import { formatJunit } from '../report/junit.ts';
import { formatAdvice, formatResult, formatTotals, escapeFileName } from '../report/terminal.ts';
import { DEFAULT_REPORT, writeReport } from '../report/write-report.ts';
import { findLogs, selectShard } from '../suite/find-logs.ts';
import { countImageBytes, formatGroupedCount, type LogResult, getExitStatus, withoutImages } from '../report/result.ts';
import { type RunControls, runSuite, type SuiteOptions } from '../suite/run-suite.ts';
import { parseWorkerLimits, type WorkerOptions } from './worker-options.ts';

export interface TestCommandOptions extends WorkerOptions {
  readonly update?: boolean;
  readonly watch?: boolean;
  readonly coverage?: boolean;
  readonly shard?: string;
  readonly report?: string;
  readonly junit?: string;
  readonly json?: boolean;
  readonly tolerance?: number;
  readonly maxPixels?: number;
}

/** Past this total, further failed frames are reported without images. */
const MAX_IMAGE_BYTES = 256 * 2 ** 20;

export async function runTestCommand(pathArguments: string[], options: TestCommandOptions): Promise<number> {
  const suiteOptions = parseSuiteOptions(options);
  const paths = pathArguments.length > 0 ? pathArguments : ['.'];
  if (options.watch) return watchLogs(paths, suiteOptions, options);
  const { files, isSuiteEmpty } = selectLogs(paths, options.shard);
  const results = await runAndReport(files, suiteOptions, options);
  return isSuiteEmpty ? 1 : getExitStatus(results.flatMap(({ problems }) => problems));
}

async function watchLogs(paths: string[], suiteOptions: SuiteOptions, options: TestCommandOptions): Promise<number> {
  if (options.update)
    throw new InputError('--watch cannot be used with --update, which would accept every save. Press u to update.');
  if (options.json) throw new InputError('--watch cannot be used with --json, which prints one result.');
  // An invalid path or shard is fatal only at the start.
  selectShard(findLogs(paths), options.shard ?? '1/1');
  const { WatchSession } = await import('../watch/watch-session.ts');
  const { game, timeout, memory, jobs, report = DEFAULT_REPORT } = options;
  return new WatchSession({
    paths,
    game,
    // The rerun after a repair replaces the report in `report` itself.
    repairOptions: { game, timeout, memory, jobs, report: join(report, 'repair') },
    listLogs: () => selectLogs(paths, options.shard).files,
    runLogs: (files, isUpdating, controls) =>
      isUpdating
        ? collectResults(files, { ...suiteOptions, update: 'all' }, true, controls)
        : runAndReport(files, suiteOptions, options, controls),
  }).runUntilQuit();
}

/** Prints the reason if it selects no log. */
function selectLogs(paths: readonly string[], shard?: string): { files: string[]; isSuiteEmpty: boolean } {
  const allFiles = findLogs(paths);
  const files = shard === undefined ? allFiles : selectShard(allFiles, shard);
  if (allFiles.length === 0) {
    console.error(`No .replay files were found in ${escapeFileName(paths.join(', '))}`);
  } else if (files.length === 0) {
    console.error(
      `Shard ${shard} has nothing to run: the suite has only ${formatGroupedCount(allFiles.length, 'log')}.`,
    );
  }
  return { files, isSuiteEmpty: allFiles.length === 0 };
}

async function runAndReport(
  files: readonly string[],
  suiteOptions: SuiteOptions,
  options: TestCommandOptions,
  controls: RunControls = {},
): Promise<LogResult[]> {
  const coverage: LineCoverage = new Map();
  const onCoverage = options.coverage ? (lines: LineCoverage): void => mergeCoverage(coverage, lines) : undefined;
  const results = await collectResults(files, suiteOptions, !options.json, { ...controls, onCoverage });
  if (options.coverage) {
    writeAtomically(LCOV_FILE, formatLcov(coverage));
    if (!options.json) await print(`\n${formatCoverageTable(coverage)}Coverage: ${LCOV_FILE}\n`);
  }
  if (!options.json && results.length > 0) {
    await print(`\n${formatTotals(results)}\n${formatAdvice(results, suiteOptions.update === 'all', options.game)}`);
  }
  if (options.junit !== undefined) writeAtomically(options.junit, formatJunit(results));
  const report = writeReport(options.report ?? DEFAULT_REPORT, results, { game: options.game });
  if (options.json) await print(formatJson(results, report));
  else if (report) await print(`Report: ${escapeFileName(report.page)}\n`);
  return results;
}

function parseSuiteOptions(options: TestCommandOptions): SuiteOptions {
  const { game, jobs, tolerance: channel = 0, maxPixels: pixels = 0 } = options;
  if (channel > 254) throw new InputError(`--tolerance must be from 0 to 254, got ${channel}.`);
  const update = options.update ? 'all' : 'none';
  return { game, jobs, update, tolerance: { channel, pixels }, limits: parseWorkerLimits(options) };
}

async function collectResults(
  files: readonly string[],
  suiteOptions: SuiteOptions,
  isPrinting: boolean,
  controls: RunControls,
): Promise<LogResult[]> {
  using progress = new Progress();
  const results: LogResult[] = [];
  let remainingImageBytes = MAX_IMAGE_BYTES;
  const showProgress = (): void =>
    progress.show(`${results.length} of ${formatGroupedCount(files.length, 'log')} tested`);
  using _progressTimer = setInterval(showProgress, 100);
  // The owner of `controls.signal` handles Ctrl-C.
  using _interruptHandler = controls.signal
    ? undefined
    : exitOnInterrupt(() => `Stopped after ${results.length} of ${formatGroupedCount(files.length, 'log')}.`);
  for await (const result of runSuite(files, suiteOptions, controls)) {
    results.push(remainingImageBytes > 0 ? result : withoutImages(result));
    for (const { images } of result.problems) remainingImageBytes -= images ? countImageBytes(images) : 0;
    if (!isPrinting) continue;
    progress.clear();
    await print(formatResult(result));
  }
  return results;
}
