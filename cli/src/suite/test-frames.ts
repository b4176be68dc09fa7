import { fitView, type Game, type Log, type Mark, Stage } from '#core';
import { compareWithPng, Compositor, type Frame } from '#node';
import { DEFAULT_SIZE } from '../media/draw-frame.ts';
import { type GameLocation, loadProject, openLog, type Project, runPainter } from '../project/index.ts';
import { compareGolden, type Mismatch, type CapturedFrame } from './compare-golden.ts';
import { getGoldenPaths, getGoldensDirectory } from './golden-files.ts';
import { filterMarks, type PlaybackResult, startPlayer, stepTo, runGuarded } from './play.ts';
import { sendHeartbeat, LOADING } from './heartbeat.ts';
import { HIDDEN_STATE_ADVICE } from './rerun.ts';
import type { Problem, TestOptions } from '../report/result.ts';
import { captureFrameState } from './state-text.ts';

type FrameMark = Extract<Mark, { kind: 'frame' }>;

/** A log's further mismatches are reported without images. */
const MAX_FRAMES_WITH_IMAGES = 50;

/** An instance of a game's modules, and the compositor that caches its baked art. */
interface RenderContext {
  readonly project: Project;
  readonly compositor: Compositor;
}

export interface FrameResults {
  readonly mismatches: readonly Mismatch[];
  readonly hiddenState?: Problem;
}

/** Baking costs far more than drawing, so each game's last deterministic context is cached. Only passes are trusted. */
const cachedContexts = new Map<string, RenderContext>();
let frameBuffer: Frame | undefined;

/** Draws and compares a log's `frame` lines. Failures and file contents always come from a new context. */
export async function testFrames(
  location: GameLocation,
  playback: PlaybackResult,
  options: TestOptions,
): Promise<FrameResults> {
  const { log } = playback.player;
  if (filterMarks(log, 'frame').length === 0) return { mismatches: [] };
  const cachedContext = cachedContexts.get(location.module);
  if (cachedContext && (await matchesAllGoldens(cachedContext, playback, options))) return { mismatches: [] };
  cachedContexts.delete(location.module);

  sendHeartbeat(LOADING);
  const renderContext = await createRenderContext(await loadProject(location, { fresh: true }));
  const mismatches = new Map<string, Mismatch>();
  for await (const [mark, capture] of captureFrames(renderContext, log)) {
    if (capture.hash !== playback.hashes.get(mark.tick))
      return createHiddenStateResult(log, mark, 'drawing the run changes its gameplay');
    const images = options.update !== 'all' || playback.violations.length > 0;
    const mismatch = await compareFrame(
      log,
      mark,
      capture,
      options,
      images && mismatches.size < MAX_FRAMES_WITH_IMAGES,
    );
    if (mismatch) mismatches.set(mark.name, mismatch);
  }
  const nondeterministicMark =
    mismatches.size > 0 && (await findNondeterministicFrame(renderContext.project, log, mismatches));
  if (nondeterministicMark)
    return createHiddenStateResult(log, nondeterministicMark, 'painted and drawn a second time, it looks different');
  cachedContexts.set(location.module, renderContext);
  return { mismatches: filterMarks(log, 'frame').flatMap(({ name }) => mismatches.get(name) ?? []) };
}

async function createRenderContext(project: Project): Promise<RenderContext> {
  return { project, compositor: await Compositor.create({ runPainter }) };
}

async function matchesAllGoldens(
  renderContext: RenderContext,
  { player: { log }, hashes }: PlaybackResult,
  options: TestOptions,
): Promise<boolean> {
  try {
    for await (const [mark, capture] of captureFrames(renderContext, log)) {
      if (capture.hash !== hashes.get(mark.tick) || (await compareFrame(log, mark, capture, options, false)))
        return false;
    }
    return true;
  } catch {
    // If the log is the cause, the new context throws too.
    return false;
  }
}

/** Detects a frame that depends on earlier drawing, which must not become a golden. */
async function findNondeterministicFrame(
  project: Project,
  log: Log,
  mismatches: ReadonlyMap<string, Mismatch>,
): Promise<FrameMark | undefined> {
  for await (const [mark, { frame }] of captureFrames(await createRenderContext(project), log)) {
    const firstPng = mismatches.get(mark.name)?.png;
    if (firstPng && (await compareWithPng(firstPng, mark.name, frame))) return mark;
  }
  return undefined;
}

function createHiddenStateResult(log: Log, { line, name, tick }: FrameMark, cause: string): FrameResults {
  const message = `${log.file}:${line}: frame ${name}: ${cause}.\n${HIDDEN_STATE_ADVICE}`;
  return { mismatches: [], hiddenState: { kind: 'hidden-state', frame: name, tick, message } };
}

function compareFrame(
  { file }: Log,
  { name, line }: FrameMark,
  capture: CapturedFrame,
  { tolerance }: TestOptions,
  images: boolean,
): Promise<Mismatch | undefined> {
  return compareGolden(getGoldenPaths(getGoldensDirectory(file), name), capture, {
    location: `${file}:${line}`,
    tolerance,
    images,
  });
}

/** Each yielded frame's buffer is reused by the next. */
async function* captureFrames(
  { project, compositor }: RenderContext,
  log: Log,
): AsyncGenerator<[FrameMark, CapturedFrame]> {
  sendHeartbeat(LOADING);
  const { game } = await openLog(log.file, { game: project, art: true });
  // The camera depends on the size of the view, so each size has its own run.
  const marksBySize = Map.groupBy(
    filterMarks(log, 'frame'),
    ({ size = DEFAULT_SIZE }) => `${size.width}x${size.height}`,
  );
  for (const marks of marksBySize.values()) yield* captureFramesAtSize(game, log, marks, compositor);
}

function* captureFramesAtSize(
  game: Game,
  log: Log,
  marks: FrameMark[],
  compositor: Compositor,
): Generator<[FrameMark, CapturedFrame]> {
  const { width, height } = marks[0].size ?? DEFAULT_SIZE;
  const player = runGuarded(() => startPlayer(game, log, { cosmetics: true, view: fitView(game.view, width, height) }));
  const stage = new Stage(game.view, width, height);
  const { world } = player;
  for (const mark of marks) {
    const drawList = runGuarded(() => {
      stepTo(player, mark.tick);
      sendHeartbeat(mark.tick);
      return stage.draw(world, { debug: mark.debug });
    });
    frameBuffer = compositor.render(drawList, frameBuffer);
    yield [mark, { tick: mark.tick, frame: frameBuffer, ...captureFrameState(world) }];
  }
}
