import { Stage } from '#core';
import { fitView } from '#core/draw';
import { Player, type RerunOptions, type Size } from '#core/replay';
import { Compositor, type Frame } from '#node';
import { runGameCode, runPainter } from '../project/index.ts';
import type { BaselineRun } from './baseline-run.ts';
import { compareTickHashes } from './compare-hashes.ts';
import { CURRENT_NODE } from './engines.ts';
import type { Engine, ReplayResult } from './replay-job.ts';

/** A replay variation that must reproduce the baseline hashes. */
export interface Check {
  readonly name: string;
  /** The most likely cause, if this is the first check to fail. */
  readonly advice: string;
  run(baselineRun: BaselineRun): Promise<CheckResult>;
}

export interface CheckResult extends ReplayResult {
  /** The tick of the snapshot that the run started from. */
  readonly snapshotTick?: number;
  /** Whether the run rolled back mispredicted input. */
  readonly isMispredicted?: boolean;
}

const HIDDEN_STATE_ADVICE =
  'Snapshots are incomplete: gameplay stores state in a module variable, a closure or a shared object. Move it into a field.';
/** Compositing costs far more than building a draw list, and the only extra game code that it runs is the painters. */
const TICKS_PER_COMPOSITED_FRAME = 120;

/** Ordered from the most specific cause to the least, since only the first failure prints its advice. */
export const CHECKS: readonly Check[] = [
  {
    name: 'a fresh process',
    advice: 'Gameplay reads a value that is not in the log, such as an environment variable or a process property.',
    run: (baselineRun) => baselineRun.runOnEngine(CURRENT_NODE),
  },
  { name: 'rolling back and rerunning every tick', advice: HIDDEN_STATE_ADVICE, run: checkRollback },
  { name: 'a second run in one process', advice: HIDDEN_STATE_ADVICE, run: checkSecondRun },
  { name: 'restoring into fresh processes', advice: HIDDEN_STATE_ADVICE, run: checkRestoreInNewProcesses },
  createDrawingCheck({ width: 1680, height: 720 }, { tickInterval: 1, alpha: 1 }),
  createDrawingCheck({ width: 390, height: 844 }, { tickInterval: 4, alpha: 0.5 }),
];

/** Replays the whole log in another JavaScript engine. */
export function createEngineCheck(engine: Engine): Check {
  return {
    name: engine.name,
    advice:
      "Gameplay uses an API that this engine lacks, or engine-dependent behaviour such as ** in a package, Intl or an error's message.",
    run: (baselineRun) => baselineRun.runOnEngine(engine),
  };
}

function compareWithBaseline(player: Player, { hashes }: BaselineRun, options?: RerunOptions): CheckResult {
  return { divergence: runGameCode(() => compareTickHashes(player, hashes, options), player.world) };
}

/** Tries the logged input first, because a divergence that needs no misprediction is easier to debug. */
async function checkRollback(baselineRun: BaselineRun): Promise<CheckResult> {
  const runVariation = async (options: RerunOptions): Promise<CheckResult> => {
    const game = await baselineRun.reloadGame();
    const player = runGameCode(() => new Player(game, baselineRun.log));
    return compareWithBaseline(player, baselineRun, options);
  };
  const result = await runVariation({ repeatsTicks: true });
  return result.divergence ? result : { ...(await runVariation({ mispredictionInterval: 1 })), isMispredicted: true };
}

/** Detects state that is set once and never reset, which a short rollback can miss. */
async function checkSecondRun(baselineRun: BaselineRun): Promise<CheckResult> {
  const game = await baselineRun.reloadGame();
  const createPlayer = (): Player => runGameCode(() => new Player(game, baselineRun.log));
  const firstPlayer = createPlayer();
  runGameCode(() => firstPlayer.seek(baselineRun.log.ticks), firstPlayer.world);
  return compareWithBaseline(createPlayer(), baselineRun);
}

/** Each process stops at the next snapshot: hidden state that it lacks after that, the next process lacks too. */
async function checkRestoreInNewProcesses(baselineRun: BaselineRun): Promise<CheckResult> {
  const { snapshots, log } = baselineRun;
  const results = await Promise.all(
    snapshots.map(async (snapshot, index) => {
      const endTick = snapshots[index + 1]?.tick ?? log.ticks;
      return { ...(await baselineRun.runOnEngine(CURRENT_NODE, { snapshot, endTick })), snapshotTick: snapshot.tick };
    }),
  );
  return results.find(({ divergence, error }) => divergence ?? error) ?? {};
}

function createDrawingCheck(
  { width, height }: Size,
  { tickInterval, alpha }: { tickInterval: number; alpha: number },
): Check {
  return {
    name: `cosmetics and drawing at ${width}x${height}`,
    advice: 'Cosmetic code, a draw hook or a painter writes to a variable that gameplay reads.',
    async run(baselineRun) {
      const game = await baselineRun.reloadGame({ art: true });
      const log = { ...baselineRun.log, entries: baselineRun.log.entries.filter((entry) => entry.kind !== 'view') };
      const view = fitView(game.view, width, height);
      const player = runGameCode(() => new Player(game, log, { cosmetics: true, view }));
      const { world } = player;
      const stage = new Stage(game.view, width, height);
      const compositor = await Compositor.create({ runPainter });
      let frame: Frame | undefined;
      const drawWorld = (): void => {
        const drawList = world.tick % tickInterval === 0 && stage.draw(world, { alpha });
        if (drawList && world.tick % TICKS_PER_COMPOSITED_FRAME === 0) frame = compositor.render(drawList, frame);
      };
      return compareWithBaseline(player, baselineRun, { beforeTick: drawWorld });
    },
  };
}
