import { hash } from 'node:crypto';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { MatcherState } from 'vitest';
import { type Simulation, Stage } from '#core';
import { guard } from '#core/guard';
import { parseFrameName } from '#core/replay';
import { validateOptions } from '#core/state';
import { Compositor, type Tolerance } from '#node';
import { DEFAULT_SIZE } from '../media/draw-frame.ts';
import { formatPath } from '../io/index.ts';
import { findDeclaredModule } from '../project/find-game.ts';
import { runPainter } from '../project/index.ts';
import type { PageContext } from '../report/page.ts';
import { toSafeFileName } from '../report/report-directory.ts';
import { escapeControlCharacters } from '../report/terminal.ts';
import { DEFAULT_REPORT, writeReport } from '../report/write-report.ts';
import { compareGolden } from '../suite/compare-golden.ts';
import { getGoldenPaths, getGoldensDirectory, writeAll } from '../suite/golden-files.ts';
import { hasFailed, isAccepted, isUpdatable, type LogResult } from '../report/result.ts';
import { captureFrameState } from '../suite/state-text.ts';
import { DEFAULT_LIMITS } from '../suite/watchdog.ts';
import { TestWorker } from '../suite/worker.ts';

export interface ReplayOptions {
  /**
   * The game's module or directory, as a file URL or a path relative to the test file. By default, the game that
   * the nearest package.json above the test file names, else as in `retick test`.
   */
  readonly game?: string | URL;
  /** None by default. */
  readonly tolerance?: Tolerance;
  /** The timeout for one tick or frame, in seconds. 30 by default. */
  readonly timeout?: number;
}

export interface GoldenOptions {
  /** In pixels, 960x540 by default. For another aspect ratio, create the world with a `view` from `fitView`. */
  readonly size?: { readonly width: number; readonly height: number };
  /** Draws colliders, triggers and contacts too. */
  readonly debug?: boolean;
  /** None by default. */
  readonly tolerance?: Tolerance;
}

interface MatcherResult {
  readonly pass: boolean;
  message(): string;
}

let compositor: Promise<Compositor> | undefined;
/** Two tests that shared a golden would overwrite it on every update. */
const testIdsByGolden = new Map<string, string | undefined>();

export async function toPassReplay(
  this: MatcherState,
  log: unknown,
  options: ReplayOptions = {},
): Promise<MatcherResult> {
  const testFile = getTestFile(this, 'toPassReplay');
  if (typeof log !== 'string' && !(log instanceof URL)) throw new TypeError("toPassReplay needs a log's path or URL.");
  validateOptions('toPassReplay', options, { game: true, tolerance: true, timeout: true });
  validateTolerance('toPassReplay', options.tolerance);
  const resolvePath = (location: string | URL): string =>
    formatPath(location instanceof URL ? fileURLToPath(location) : resolve(dirname(testFile), location));
  // With `projects`, the working directory is the workspace's root and not the test's project.
  const gameLocation = options.game || findDeclaredModule(dirname(testFile));
  const game = gameLocation && resolvePath(gameLocation);
  using worker = new TestWorker({ ...DEFAULT_LIMITS, seconds: options.timeout ?? DEFAULT_LIMITS.seconds });
  const update = this.snapshotState.snapshotUpdateState;
  const result = await worker.test({ file: resolvePath(log), options: { game, update, tolerance: options.tolerance } });
  return createMatcherResult(result, result.file, { game });
}

export async function toMatchGolden(
  this: MatcherState,
  received: unknown,
  name: string,
  options: GoldenOptions = {},
): Promise<MatcherResult> {
  const file = formatPath(getTestFile(this, 'toMatchGolden'));
  validateOptions('toMatchGolden', options, { size: true, debug: true, tolerance: true });
  const { size = DEFAULT_SIZE, debug, tolerance } = options;
  validateOptions('toMatchGolden: size', size, { width: true, height: true });
  validateTolerance('toMatchGolden', tolerance);
  const world = received as Simulation | undefined;
  if (!world?.game || !world.describe) throw new TypeError('toMatchGolden needs a world, as returned by createWorld.');
  const directory = getGoldensDirectory(file);
  const golden = getGoldenPaths(directory, parseFrameName(name));
  if (testIdsByGolden.getOrInsert(golden.png.toLowerCase(), this.task?.id) !== this.task?.id) {
    throw new Error(`Another test in this file has a golden named "${name}" (names are case-insensitive).`);
  }
  // Captured before any await, so that the test can step the world immediately.
  const drawList = guard(() => new Stage(world.game.view, size.width, size.height).draw(world, { debug }));
  const frameState = { tick: world.tick, ...captureFrameState(world) };
  const frame = (await (compositor ??= Compositor.create({ runPainter }))).render(drawList);
  const mismatch = await compareGolden(golden, { ...frameState, frame }, { location: file, tolerance, images: true });

  const isWritten = mismatch && isAccepted(mismatch.problem, this.snapshotState.snapshotUpdateState);
  if (isWritten) writeAll(directory, mismatch.writes);
  const problems = mismatch && !isWritten ? [mismatch.problem] : [];
  return createMatcherResult(
    { file, problems, updates: [], ticks: frameState.tick, frames: 1, seconds: 0 },
    golden.png,
    {
      hasLog: false,
    },
  );
}

function validateTolerance(matcher: string, tolerance: Tolerance | undefined): void {
  validateOptions(`${matcher}: tolerance`, tolerance, { channel: true, pixels: true });
}

function getTestFile({ isNot, testPath }: MatcherState, matcher: string): string {
  if (isNot) throw new Error(`${matcher} cannot be used with "not".`);
  if (testPath === undefined) throw new Error(`${matcher} can only be used in a test.`);
  return testPath;
}

/** Test files run concurrently, so each assertion has its own report directory. */
function createMatcherResult(result: LogResult, subject: string, context: PageContext): MatcherResult {
  const name = `${toSafeFileName(subject)}-${hash('sha256', subject).slice(0, 6)}`;
  const report = writeReport(join(DEFAULT_REPORT, name), [result], context);
  const lines = result.problems.map(({ message }) => message);
  if (result.problems.every(isUpdatable)) lines.push('If this change is intended, accept it with: vitest -u');
  return {
    pass: !hasFailed(result),
    message: () => escapeControlCharacters([...lines, `Report: ${report?.page}`].join('\n')),
  };
}
