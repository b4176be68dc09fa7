// The jobs that a worker process runs. None of them writes a file.
import { setImmediate } from 'node:timers/promises';
import { type Game, type Log, parseLog, repair, type RepairResult } from '#core';
import { runUnguarded } from '#core/guard';
import { describeError } from '../io/index.ts';
import { type GameLocation, loadProject, runGameCode } from '../project/index.ts';
import { openLogLevel } from '../project/log-level.ts';
import { formatGroupedCount, type Problem } from '../report/result.ts';
import { renderPathMap } from '../search/map.ts';
import { appendCheck } from '../suite/edit-log.ts';
import type { FileWrite } from '../suite/golden-files.ts';
import { LOADING, sendHeartbeat } from '../suite/heartbeat.ts';
import { filterMarks, listCheckProblems, playLog, runGuarded } from '../suite/play.ts';
import { findHiddenState } from '../suite/rerun.ts';
import { testFrames } from '../suite/test-frames.ts';
import { editLogText } from './edit-text.ts';
import { findFailedExpectation, loadReference, type ReferenceSource } from './load-reference.ts';
import type { RepairOutcome } from './result.ts';

export interface Job {
  readonly file: string;
  /** The log's text when the command started. */
  readonly text: string;
  readonly location: GameLocation;
  readonly source: ReferenceSource;
  readonly budgetTicks?: number;
}

export interface ReferenceCheck {
  /** Why the version cannot be the log's reference. */
  readonly rejection?: { readonly message: string; readonly isLoadError: boolean };
  /** The absolute paths of the files that each version was loaded from. */
  readonly currentFiles: readonly string[];
  readonly referenceFiles: readonly string[];
  readonly caveats: readonly string[];
}

export interface RepairProposal {
  readonly outcome: RepairOutcome;
  /** The goldens, then the log. Empty unless the repaired log passes. */
  readonly writes: readonly FileWrite[];
}

/** The heartbeat holds a 32-bit integer. */
const MAX_HEARTBEAT_TICK = 2 ** 31 - 1;

/** Tests whether the log's `expect` lines hold on `source`. */
export async function checkReference({ file, text, location, source }: Job): Promise<ReferenceCheck> {
  const log = parseLog(text, file);
  const { inputFiles: currentFiles } = await loadProject(location);
  let check: ReferenceCheck | undefined;
  try {
    const reference = await loadReference(source, log);
    check = { currentFiles, referenceFiles: reference.inputFiles, caveats: reference.caveats };
    const message = findFailedExpectation(reference, log);
    return message === undefined ? check : { ...check, rejection: { message, isLoadError: false } };
  } catch (error) {
    const rejection = { message: describeError(error).message, isLoadError: !check };
    return { currentFiles, referenceFiles: [], caveats: [], ...check, rejection };
  }
}

/** Searches for a repair, and tests it as `retick test` would. `onProgress` receives the simulated tick count. */
export async function proposeRepair(job: Job, onProgress: (ticks: number) => void): Promise<RepairProposal> {
  const { file, budgetTicks } = job;
  const log = parseLog(job.text, file);
  const reference = await loadReference(job.source, log);
  const game = await loadCurrentGame(job.location, log);
  sendHeartbeat(0);
  const result = runGameCode(() =>
    repair(game, log, {
      reference: reference.game,
      referenceEngine: reference.engine,
      ...(budgetTicks !== undefined && { budget: { ticks: budgetTicks } }),
      onProgress({ ticks }) {
        sendHeartbeat(Math.min(ticks, MAX_HEARTBEAT_TICK));
        runUnguarded(() => onProgress(ticks));
      },
    }),
  );
  sendHeartbeat(LOADING);
  const proposal = result.blocked
    ? { outcome: await describeBlockage(file, game, log, result), writes: [] }
    : await testRepair(job, log, result);
  return { ...proposal, outcome: { ...proposal.outcome, simulatedTicks: result.ticks } };
}

async function loadCurrentGame(location: GameLocation, log: Log): Promise<Game> {
  sendHeartbeat(LOADING);
  return openLogLevel((await loadProject(location, { fresh: true })).game, log, {});
}

async function describeBlockage(
  file: string,
  game: Game,
  log: Log,
  { blocked, referencePaths, paths }: Extract<RepairResult, { log?: undefined }>,
): Promise<RepairOutcome> {
  const point = referencePaths[0]?.findLast(({ tick }) => tick <= blocked.tick);
  const position = point && { level: point.level, x: point.x, y: point.y };
  const map = position && (await renderPathMap(game, log, { referencePaths, paths, marker: position }));
  return { file, status: 'failed', blocked: { ...blocked, position }, map };
}

async function testRepair(
  { file, text: oldText, location }: Job,
  oldLog: Log,
  { log: repairedLog, changes }: Extract<RepairResult, { log: Log }>,
): Promise<RepairProposal> {
  const { text, edits } = editLogText(oldText, oldLog, repairedLog);
  // The text is what later runs read, so the text is what is tested.
  const log = parseLog(text, file);
  const reject = (problems: readonly Problem[]): RepairProposal => ({
    outcome: { file, status: 'failed', problems },
    writes: [],
  });
  const game = await loadCurrentGame(location, log);
  const playback = runGuarded(() => playLog(game, log));
  const gameplayProblem = await findHiddenState(playback, () => loadCurrentGame(location, log));
  const problems = gameplayProblem ? [gameplayProblem] : [...playback.violations, ...listCheckProblems(playback)];
  if (problems.length > 0) return reject(problems);
  const { mismatches, hiddenState } = await testFrames(location, playback, { update: 'none' });
  // An unhandled rejection from the game terminates the process here, before anything is written.
  await setImmediate();
  if (hiddenState) return reject([hiddenState]);

  const oldChecks = filterMarks(oldLog, 'check');
  const changedCheckCount = filterMarks(log, 'check').filter(
    ({ hash }, index) => hash !== oldChecks[index].hash,
  ).length;
  const newText = oldChecks.length > 0 ? text : appendCheck(text, playback.hashes.get(log.ticks)!);
  const frames = mismatches.map(({ problem }) => problem);
  const updates = [
    ...(oldChecks.length === 0 ? ['added a final check'] : []),
    ...(changedCheckCount > 0 ? [`rewrote ${formatGroupedCount(changedCheckCount, 'check')}`] : []),
    ...frames.map(({ isMissing, frame }) => `${isMissing ? 'wrote' : 'rewrote'} frame ${frame}`),
  ];
  const ticks = { before: oldLog.ticks, after: log.ticks };
  return {
    outcome: { file, status: edits.length > 0 ? 'repaired' : 'refreshed', ticks, edits, changes, updates, frames },
    writes: [
      ...mismatches.flatMap(({ writes }) => writes),
      ...(newText === oldText ? [] : [{ path: file, data: newText }]),
    ],
  };
}
