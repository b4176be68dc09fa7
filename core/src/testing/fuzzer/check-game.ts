import { diffStates } from '../../index.ts';
import { generateGame } from './generate-game.ts';
import { MODES, playFromSnapshots, recordCosmeticTrace, recordStraightTrace } from './modes.ts';
import type { SceneId } from './scene.ts';
import { convertError, Run, type Trace } from './trace.ts';

export type ModeName = 'straight' | 'cosmetics' | keyof typeof MODES | 'fresh-process';

export interface Failure {
  readonly id: SceneId;
  readonly mode: ModeName;
  readonly tick: number;
  readonly message: string;
  /** Each field that differs, as "straight run → this run". */
  readonly changes: readonly string[];
}

/** What another process needs to run the `fresh-process` mode. */
export interface RestoreJob {
  readonly id: SceneId;
  readonly trace: Trace;
}

export interface GameResult {
  readonly failures: Failure[];
  /** Absent if the straight run failed. */
  readonly restoreJob?: RestoreJob;
}

const SNAPSHOTS_PER_JOB = 4;

/** Runs a game in every mode but `fresh-process`, or only in `selectedMode` and the straight runs that it needs. */
export async function checkGame(id: SceneId, selectedMode?: ModeName): Promise<GameResult> {
  const generated = await generateGame(id);
  const pendingFailures: Promise<Failure>[] = [];
  const tryMode = <Result>(mode: ModeName, cosmetics: boolean, runMode: () => Result): Result | undefined => {
    try {
      return runMode();
    } catch (error) {
      pendingFailures.push(createFailure(id, mode, cosmetics, error));
      return undefined;
    }
  };
  const straightTrace = tryMode('straight', false, () => recordStraightTrace(generated));
  if (!straightTrace || selectedMode === 'straight') return { failures: await Promise.all(pendingFailures) };
  const cosmeticTrace = tryMode('cosmetics', false, () => recordCosmeticTrace(generated, straightTrace));
  const trace = (generated.scene.createRandom('reference').chance(0.4) && cosmeticTrace) || straightTrace;
  for (const mode of Object.keys(MODES) as (keyof typeof MODES)[]) {
    if ((selectedMode ?? mode) === mode) tryMode(mode, trace.cosmetics, () => MODES[mode](generated, trace));
  }
  const interval = Math.ceil(generated.log.ticks / SNAPSHOTS_PER_JOB);
  const snapshots = trace.snapshots.filter(({ tick }) => tick % interval === 1);
  return { failures: await Promise.all(pendingFailures), restoreJob: { id, trace: { ...trace, snapshots } } };
}

/** Runs the `fresh-process` mode, on a newly generated copy of the game. */
export async function runRestoreJob({ id, trace }: RestoreJob): Promise<Failure[]> {
  const generated = await generateGame(id);
  try {
    playFromSnapshots(generated, trace);
    return [];
  } catch (error) {
    return [await createFailure(id, 'fresh-process', trace.cosmetics, error)];
  }
}

async function createFailure(id: SceneId, mode: ModeName, cosmetics: boolean, error: unknown): Promise<Failure> {
  const { tick, message, state } = convertError(error, 0);
  const failure = { id, mode, tick, message, changes: [] };
  if (!state) return failure;
  // The failing run may have left state in its copy of the game.
  const reference = new Run(await generateGame(id), cosmetics);
  reference.player.seek(tick);
  const changes = diffStates(reference.getState(), state)
    .filter(({ probe, before }) => cosmetics || before !== undefined || !/^(camera\.|cosmetic|drawList)/.test(probe))
    .map(({ probe, before, after }) => `${probe} ${JSON.stringify(before)} → ${JSON.stringify(after)}`);
  return { ...failure, changes };
}
