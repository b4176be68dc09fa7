import { Player } from '#core/replay';
import { fitView } from '#core/draw';
import { print, printInterruptMessage } from '../io/index.ts';
import { runGameCode, openLog } from '../project/index.ts';
import { AssertionChecker } from '../replay/assertion-checker.ts';
import { validateReplayOptions, withOptionName, type ReplayOptions, parseSizeOption } from '../replay/options.ts';
import { playToEnd, type TickObserver } from '../replay/playback.ts';
import { formatSummary, createSummary } from '../replay/summary.ts';
import { Tracer } from '../replay/trace.ts';

/** `retick replay`: runs a log and tests its `check` and `expect` lines. It can trace and draw the run too. */
export async function runReplayCommand(path: string, options: ReplayOptions): Promise<number> {
  const { trace, json, cpuProf } = options;
  const isDrawing = validateReplayOptions(options);
  const size = parseSizeOption(options);
  const { game, log } = await openLog(path, { game: options.game, art: isDrawing });
  const view = size && fitView(game.view, size.width, size.height);
  const player = runGameCode(() => new Player(game, log, { cosmetics: isDrawing, view }), { tick: 0 });

  const checker = new AssertionChecker(player);
  const observers: TickObserver[] = [checker];
  if (trace !== undefined) observers.push(withOptionName('--trace', () => new Tracer(trace, player.world)));
  const frameWriters = isDrawing
    ? await (await import('../media/frame-writers.ts')).createFrameWriters(player, options, size)
    : [];
  const profiling = options.profile ? await import('../replay/profile.ts') : undefined;
  const profiler = profiling?.startProfiler(player.world, frameWriters);
  const cpuProfile = cpuProf ? await (await import('../replay/cpu-profile.ts')).startCpuProfile(cpuProf) : undefined;
  try {
    if (!(await playToEnd(player, [...observers, ...frameWriters]))) {
      return printInterruptMessage(`${path}: stopped at tick ${player.world.tick} of ${log.ticks}.`);
    }
  } finally {
    profiler?.detach();
    // An earlier failed check often explains an error that the game threw.
    for (const { message } of checker.listFailures()) console.error(message);
    await cpuProfile?.writeProfile();
  }

  const summary = createSummary(
    player,
    checker,
    frameWriters.reduce((sum, { frameCount }) => sum + frameCount, 0),
  );
  const profile = profiler?.createProfile();
  if (json) await print(`${JSON.stringify({ ...summary, profile })}\n`);
  else if (trace === undefined)
    await print(formatSummary(path, summary) + (profile ? profiling!.formatProfile(profile) : ''));
  return summary.passed ? 0 : 1;
}
