import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Game, InputError, type Log, parseLog } from '#core';
import { type Entry, formatLog, isMark } from '#core/replay';
import { describeError, readInput } from '../io/index.ts';
import { findGame, loadProject, openLog, readLog } from '../project/index.ts';
import type { Mismatch } from './compare-golden.ts';
import { appendCheck, replaceChecks } from './edit-log.ts';
import { getGoldensDirectory, removeGolden, findStaleGoldens, writeAll } from './golden-files.ts';
import { filterMarks, listCheckProblems, listFailedChecks, type PlaybackResult, playLog, runGuarded } from './play.ts';
import { sendHeartbeat, LOADING } from './heartbeat.ts';
import { findHiddenState } from './rerun.ts';
import { formatGroupedCount, isAccepted, type LogResult, type Problem, type TestOptions } from '../report/result.ts';
import { truncateMessage } from '../report/truncate.ts';
import type { CoverageCollector } from '../coverage/collector.ts';
import { testFrames } from './test-frames.ts';

type Outcome = Pick<LogResult, 'problems' | 'updates'>;

/** Tests one log, and updates it if `options.update` allows. Errors are returned as problems, never thrown. */
export async function testLog(file: string, options: TestOptions, collector?: CoverageCollector): Promise<LogResult> {
  const startTime = performance.now();
  let log: Log | undefined;
  let outcome: Outcome;
  try {
    sendHeartbeat(LOADING);
    log = readLog(file);
    outcome = await runLog(log, options, collector);
  } catch (error) {
    outcome = { problems: [convertErrorToProblem(error, file)], updates: [] };
  }
  const frames = log ? filterMarks(log, 'frame').length : 0;
  const problems = outcome.problems.map((problem) => ({ ...problem, message: truncateMessage(problem.message) }));
  return {
    file,
    ...outcome,
    problems,
    ticks: log?.ticks ?? 0,
    frames,
    seconds: (performance.now() - startTime) / 1000,
  };
}

function convertErrorToProblem(error: unknown, file: string): Problem {
  const { message, status } = describeError(error);
  const tick = error instanceof Error && 'tick' in error && typeof error.tick === 'number' ? error.tick : undefined;
  return {
    kind: status === 2 ? 'input' : 'error',
    message: message.startsWith(`${file}:`) ? message : `${file}: ${message}`,
    tick,
  };
}

async function runLog(log: Log, options: TestOptions, collector?: CoverageCollector): Promise<Outcome> {
  const location = findGame({ game: options.game, log });
  // Each log gets a new instance of the game's modules, so results do not depend on the order of logs.
  const reloadGame = async (): Promise<Game> => {
    sendHeartbeat(LOADING);
    return (await openLog(log.file, { game: await loadProject(location, { fresh: true }) })).game;
  };
  const game = await reloadGame();
  const playback = runGuarded(() => playLog(game, log));
  const runReruns = (): Promise<Problem | undefined> => findHiddenState(playback, reloadGame);
  // A rerun with wrong input executes code that the log does not.
  const gameplayProblem = await (collector ? collector.runExcluded(runReruns) : runReruns());
  const { mismatches, hiddenState } = gameplayProblem
    ? { mismatches: [], hiddenState: gameplayProblem }
    : await testFrames(location, playback, options);
  // An unhandled rejection from the game terminates the process here, before anything is written.
  await setImmediate();
  if (hiddenState) return { problems: [hiddenState], updates: [] };

  const problems = [
    ...playback.violations,
    ...listCheckProblems(playback),
    ...mismatches.map(({ problem }) => problem),
    ...(log.entries.some(isMark) ? [] : [createEmptyLogProblem(log)]),
  ];
  if (options.update === 'none' || !problems.every((problem) => isAccepted(problem, options.update))) {
    return { problems, updates: [] };
  }
  return { problems: [], updates: applyUpdate(playback, mismatches, options.update === 'all') };
}

function createEmptyLogProblem({ file }: Log): Problem {
  return { kind: 'empty', message: `${file}: the log asserts nothing. Add an expect, frame or check line.` };
}

/** Writes first and removes last, so an interruption loses nothing. */
function applyUpdate(playback: PlaybackResult, mismatches: readonly Mismatch[], isFullUpdate: boolean): string[] {
  const { log } = playback.player;
  const directory = getGoldensDirectory(log.file);
  const edit = isFullUpdate ? editChecks(playback) : undefined;
  sendHeartbeat(LOADING);
  writeAll(directory, [
    ...mismatches.flatMap(({ writes }) => writes),
    ...(edit ? [{ path: log.file, data: edit.text }] : []),
  ]);
  const names = filterMarks(log, 'frame').map(({ name }) => name);
  const staleGoldens = isFullUpdate ? findStaleGoldens(directory, names) : [];
  for (const golden of staleGoldens) removeGolden(golden);
  return [
    ...(edit ? [edit.summary] : []),
    ...mismatches.map(({ problem }) => `${problem.isMissing ? 'wrote' : 'rewrote'} frame ${problem.frame}`),
    ...staleGoldens.map(({ name }) => `removed frame ${name}`),
  ];
}

/** Returns the log's new text, or undefined if the file already has the correct checks. */
function editChecks(playback: PlaybackResult): { text: string; summary: string } | undefined {
  const { hashes } = playback;
  const { log } = playback.player;
  const hasChecks = filterMarks(log, 'check').length > 0;
  const failedChecks = listFailedChecks(playback);
  if (hasChecks && failedChecks.length === 0) return undefined;
  // Buffer's decoder keeps a byte-order mark.
  const text = Buffer.from(readInput(log.file)).toString();
  const currentLog = parseLog(text, log.file);
  if (!isDeepStrictEqual(currentLog, log)) {
    // A concurrent update may have made the same edit.
    if (formatLog(currentLog) === formatLog(updateChecks(log, hashes))) return undefined;
    throw new InputError('was edited while it was being tested, so it is not updated.', log.file);
  }
  if (!hasChecks) return { text: appendCheck(text, hashes.get(log.ticks)!), summary: 'added a final check' };
  return {
    text: replaceChecks(text, new Map(failedChecks.map(({ line, tick }) => [line!, hashes.get(tick)!]))),
    summary: `rewrote ${formatGroupedCount(failedChecks.length, 'check')}`,
  };
}

/** Returns `log` as an update leaves it. */
function updateChecks(log: Log, hashes: PlaybackResult['hashes']): Log {
  const createCheck = (tick: number): Entry => ({ kind: 'check', tick, hash: hashes.get(tick)! });
  const entries = log.entries.map((entry) => (entry.kind === 'check' ? createCheck(entry.tick) : entry));
  return { ...log, entries: filterMarks(log, 'check').length > 0 ? entries : [...entries, createCheck(log.ticks)] };
}
