import { availableParallelism } from 'node:os';
import { InputError, parseLog } from '#core';
import { describeError, readInput } from '../io/index.ts';
import { findGame } from '../project/index.ts';
import { hasFailed, isUpdatable, type LogResult, type Problem } from '../report/result.ts';
import { findStaleGoldens, getGoldensDirectory, removeGolden, writeAll } from '../suite/golden-files.ts';
import { filterMarks } from '../suite/play.ts';
import type { Limits } from '../suite/watchdog.ts';
import { ReferenceFinder } from './find-reference.ts';
import type { ReferenceCheck, RepairProposal } from './jobs.ts';
import type { ReferenceSource } from './load-reference.ts';
import { createFailure, type RepairOutcome } from './result.ts';
import { RepairWorker, WorkerExitError } from './worker.ts';

export interface RepairSettings {
  readonly game?: string;
  readonly against?: string;
  readonly budgetTicks?: number;
  readonly jobs?: number;
  readonly limits: Limits;
  /** Receives the number of ticks that the search of `file` has simulated so far. */
  onProgress(file: string, ticks: number): void;
}

/** A game error at a tick can be the result of leaving the route. One with no tick is a failure to load. */
function isRepairable({ kind, tick }: Problem): boolean {
  return ['expect', 'invariant', 'check', 'frame'].includes(kind) || (kind === 'error' && tick !== undefined);
}

/** Repairs the failed logs of `results` in parallel, and yields every log's outcome in the order of `results`. */
export async function* repairLogs(
  results: readonly LogResult[],
  settings: RepairSettings,
): AsyncGenerator<RepairOutcome> {
  await using finder = new ReferenceFinder(settings.against);
  using workers = new DisposableStack();
  const queue: { result: LogResult; resolve(outcome: RepairOutcome): void }[] = [];
  workers.defer(() => void (queue.length = 0));
  const outcomes = results.map(async (result): Promise<RepairOutcome> => {
    const { file, problems } = result;
    if (!hasFailed(result)) return { file, status: 'passed' };
    if (!problems.every(isRepairable)) return { file, status: 'failed', problems };
    return new Promise((resolve) => queue.push({ result, resolve }));
  });
  const runWorker = async (): Promise<void> => {
    const worker = workers.use(new RepairWorker(settings.limits));
    for (let task; (task = queue.shift());) task.resolve(await repairLog(task.result, worker, finder, settings));
  };
  const workerCount = Math.min(settings.jobs ?? availableParallelism(), queue.length);
  for (let index = 0; index < workerCount; index++) void runWorker();
  yield* outcomes;
}

/** Errors are returned as problems, never thrown. */
async function repairLog(
  { file, problems }: LogResult,
  worker: RepairWorker,
  finder: ReferenceFinder,
  { game, budgetTicks, onProgress }: RepairSettings,
): Promise<RepairOutcome> {
  let hasReference = false;
  try {
    const bytes = Buffer.from(readInput(file));
    // Buffer's decoder keeps a byte-order mark.
    const text = bytes.toString();
    if (!bytes.equals(Buffer.from(text))) throw new InputError('is not UTF-8, so its text cannot be edited.', file);
    const log = parseLog(text, file);
    const job = { file, text, budgetTicks, location: findGame({ game, log }) };
    const checkSource = (source: ReferenceSource): Promise<ReferenceCheck> =>
      worker.runJob('checkReference', { ...job, source }).catch(convertExitToRejection);
    const { name, source, caveats } = await finder.findReference({ ...job, checkSource });
    hasReference = true;
    const proposal = await worker.runJob('proposeRepair', { ...job, source }, (ticks) => onProgress(file, ticks));
    const frameNames = filterMarks(log, 'frame').map((mark) => mark.name);
    const outcome =
      proposal.outcome.status === 'failed' ? proposal.outcome : applyProposal(proposal, bytes, frameNames);
    return { ...outcome, reference: name, caveats };
  } catch (error) {
    const { message, status } = describeError(error);
    const canUpdate = !hasReference && problems.every(isUpdatable);
    const advice = canUpdate
      ? '\nIts expect lines hold now, so retick test --update accepts it with no reference.'
      : '';
    return createFailure(file, status === 2 ? 'input' : 'error', message + advice);
  }
}

/** A version that crashes or hangs its worker is not a reference. */
function convertExitToRejection(error: unknown): ReferenceCheck {
  if (!(error instanceof WorkerExitError)) throw error;
  return {
    rejection: { message: error.message, isLoadError: false },
    currentFiles: [],
    referenceFiles: [],
    caveats: [],
  };
}

/** Synchronous, so that Ctrl-C is handled before or after all of a log's files are written. */
function applyProposal({ outcome, writes }: RepairProposal, original: Buffer, frameNames: string[]): RepairOutcome {
  const { file, updates = [] } = outcome;
  if (!original.equals(readInput(file)))
    throw new InputError('was edited while it was being repaired, so it is not rewritten.', file);
  const directory = getGoldensDirectory(file);
  writeAll(directory, writes);
  const staleGoldens = findStaleGoldens(directory, frameNames);
  for (const golden of staleGoldens) removeGolden(golden);
  return { ...outcome, updates: [...updates, ...staleGoldens.map(({ name }) => `removed frame ${name}`)] };
}
