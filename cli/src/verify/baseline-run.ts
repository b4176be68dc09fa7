import type { Game, Snapshot, State } from '#core';
import { loadGame } from '#core/game';
import { AssertionResults, Player } from '#core/replay';
import { InputError } from '#core/state';
import { bundleScript } from '../project/bundle.ts';
import { createCapturingReader } from '../project/game-files.ts';
import { openLogLevel } from '../project/log-level.ts';
import { runGameCode, loadProject, type OpenedLog, openLog, type Project } from '../project/index.ts';
import { runModule } from '../project/run-module.ts';
import type { Engine, ReplayJob, ReplayResult } from './replay-job.ts';
import { CURRENT_NODE } from './engines.ts';
import { HASH_LENGTH } from './compare-hashes.ts';

/** Ten hours of play. The baseline stores one hash per tick. */
export const MAX_VERIFIED_TICKS = 4_320_000;

const SNAPSHOT_COUNT = 5;
const ENTRY_SOURCE = `import game from 'retick:game'; import { runReplayJob } from '#cli/verify-runner'; runReplayJob(game, retickHost);`;
/** An engine's timeout is `STARTUP_TIMEOUT_MS` plus `MAX_SLOWDOWN` times the duration of the baseline run. */
const STARTUP_TIMEOUT_MS = 120_000;
const MAX_SLOWDOWN = 300;

type JobFiles = Pick<ReplayJob, 'gameFiles' | 'logFiles'>;

/** A log's first run, which every replay variation must reproduce. */
export class BaselineRun {
  readonly log: OpenedLog['log'];
  /** The concatenated hashes of every tick from 0. */
  readonly hashes: string;
  readonly snapshots: Snapshot[] = [];
  readonly assertions = new AssertionResults();
  readonly #durationMs: number;
  readonly #project: Project;
  readonly #statesByTick = new Map<number, Promise<State | undefined>>();
  #bundle: Promise<[script: string, files: JobFiles]> | undefined;

  /** `game` must come from a module instance that has not run a tick. */
  constructor({ game, log, project }: OpenedLog) {
    if (log.ticks > MAX_VERIFIED_TICKS)
      throw new InputError(
        `has ${log.ticks} ticks; the limit for verify is ${MAX_VERIFIED_TICKS} (ten hours).`,
        log.file,
      );
    this.log = log;
    this.#project = project;
    const player = runGameCode(() => new Player(game, log));
    const startTime = performance.now();
    this.hashes = runGameCode(() => this.#recordRun(player), player.world);
    this.#durationMs = performance.now() - startTime;
  }

  /** Loads the game from a new evaluation of its modules, which shares no state with earlier runs. */
  async reloadGame({ art = false } = {}): Promise<Game> {
    const project = await loadProject(this.#project, { fresh: true });
    return (await openLog(this.log.file, { game: project, art })).game;
  }

  /** Replays the log, or a tick range of it, in a new process, and compares the hash of every tick. */
  async runOnEngine(
    engine: Engine,
    overrides: Partial<Pick<ReplayJob, 'snapshot' | 'endTick' | 'hashes'>> = {},
  ): Promise<ReplayResult> {
    const { log, hashes } = this;
    const [script, files] = await (this.#bundle ??= Promise.all([
      bundleScript(this.#project.module, ENTRY_SOURCE),
      this.#collectFiles(),
    ]));
    const job = { log, ...files, endTick: log.ticks, hashes, ...overrides };
    return engine.run(script, job, Math.min(STARTUP_TIMEOUT_MS + MAX_SLOWDOWN * this.#durationMs, 2 ** 31 - 1));
  }

  /** Computes the baseline state at `tick` in a new process, which no earlier check can have affected. */
  computeStateAtTick(tick: number): Promise<State | undefined> {
    return this.#statesByTick.getOrInsertComputed(tick, async () => {
      return (await this.runOnEngine(CURRENT_NODE, { endTick: tick, hashes: undefined })).divergence?.state;
    });
  }

  /** Fills `snapshots` and `assertions`, and returns the concatenated hashes. */
  #recordRun(player: Player): string {
    const { world, log } = player;
    const hashes = Buffer.alloc((log.ticks + 1) * HASH_LENGTH);
    const snapshotTicks = new Set(
      Array.from({ length: SNAPSHOT_COUNT }, (_, index) => Math.ceil((log.ticks * (index + 1)) / (SNAPSHOT_COUNT + 1))),
    );
    do {
      hashes.write(world.hash(), world.tick * HASH_LENGTH, 'latin1');
      this.assertions.recordTick(player);
      if (snapshotTicks.has(world.tick)) this.snapshots.push(world.snapshot());
    } while (player.step());
    return hashes.toString('latin1');
  }

  /** Loads the game again to record which files it reads. */
  async #collectFiles(): Promise<JobFiles> {
    const [gameFiles, logFiles] = [new Map<string, Uint8Array>(), new Map<string, Uint8Array>()];
    const definition = (await runModule(this.#project.module)) as Game;
    const game = await loadGame(definition, createCapturingReader(gameFiles, this.#project.read));
    await openLogLevel(game, this.log, { capturedFiles: logFiles });
    return { gameFiles: encodeFiles(gameFiles), logFiles: encodeFiles(logFiles) };
  }
}

function encodeFiles(files: ReadonlyMap<string, Uint8Array>): Record<string, string> {
  return Object.fromEntries([...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString('latin1')]));
}
