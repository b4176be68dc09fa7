import {
  type Game,
  InputError,
  type Log,
  type Mark,
  type ReadFile,
  Recorder,
  type Simulation,
  type Tunable,
} from '#core';
import { formatEntry, loadLogLevel, needsLevelFile } from '#core/replay';
import type { Host, Page, Session, Source } from '../../session/types.ts';
import type { ExportedLog } from '../save/log-saver.ts';
import { formatCommentedLog } from './commented-log.ts';
import {
  filterLog,
  isOutcome,
  withEntry,
  withoutAnyTuning,
  withoutTuning,
  withTuning,
  dropStaleOverrides,
} from './edit-log.ts';
import { Ghost } from './ghost.ts';
import { Path, type PathPoint } from './path.ts';
import { ReplayScrubber } from './replay-scrubber.ts';
import { hasUserInput, RecordingHistory } from './recording-history.ts';
import { findUnchangedTunable, listChangedValues, type TunedValues, getValuesAfterTick } from './tuned-values.ts';

/** One version of the game's code. */
export interface Build {
  readonly game: Game;
  /** Cleared once the page has been run. */
  page?: Page;
}

/** The log passed to `--replay`, and a reader for its directory. */
export interface ReplayFile {
  readonly file: string;
  readonly read: ReadFile;
}

/** Switches a session between live play and scrubbing a log, and between builds on a hot reload. */
export class TimeTravelController implements Source {
  readonly history = new RecordingHistory();
  /** The scrubber of the displayed log, or `undefined` in live play. */
  scrubber: ReplayScrubber | undefined;
  readonly ghost = new Ghost();
  /** Whether the displayed log is the player's own run, which resumes live from its last tick. */
  isOwnRun = true;
  /** Called when a hot reload has replaced the scrubber `previous` with `next`. */
  onReload: ((previous: ReplayScrubber, next: ReplayScrubber) => void) | undefined;
  /** Called when a restart or an opened log replaces the recording. */
  onLogReplaced: (() => void) | undefined;
  /** Implements `Source.save`. */
  save: (() => void) | undefined;
  readonly #session: Session;
  readonly #host: Host;
  readonly #replay: ReplayFile | undefined;
  readonly #showInfo: (text: string) => void;
  #build: Build;
  /** Differs from `#build` while the latest code cannot continue the recording. */
  #runningBuild: Build;
  #recorder: Recorder;
  /** The scrubber that the live run branched from, retained because its keyframes speed up the next rewind. */
  #parentScrubber: ReplayScrubber | undefined;
  /** The live world, displayed until the scrubber reaches the same tick. */
  #placeholderWorld: Simulation | undefined;
  /** Suppresses restart detection, so that a page that calls `restart` on start-up does not close the scrubber. */
  #isSwitchingBuild = false;
  #speed = 1;
  #liveTuning: TunedValues;
  /** The names of the tunables changed in the tuning panel, as opposed to by a page or a log. */
  readonly #editedTunableNames = new Set<string>();

  constructor(session: Session, showInfo: (text: string) => void, replay?: ReplayFile) {
    this.#showInfo = showInfo;
    this.#session = session;
    this.#host = session.host;
    this.#replay = replay;
    this.#build = this.#runningBuild = { game: session.game };
    this.#recorder = session.host.recorder;
    this.#liveTuning = getValuesAfterTick(session.game.tunables, this.log, Infinity);
  }

  get world(): Simulation {
    if (this.scrubber?.isSeekComplete) this.#placeholderWorld = undefined;
    return this.#placeholderWorld ?? (this.scrubber ?? this.#recorder).world;
  }

  /** The current log. A live run's final outcome lines are omitted, or each pause would leave a copy. Saving rewrites them. */
  get log(): Log {
    if (this.scrubber) return this.scrubber.log;
    const { world, log } = this.#recorder;
    return filterLog(log, (entry) => entry.tick < log.ticks || !isOutcome(world.game, entry));
  }

  /** The value of each tunable for the next tick. */
  get tuning(): TunedValues {
    const { scrubber } = this;
    return scrubber ? getValuesAfterTick(scrubber.game.tunables, scrubber.log, this.world.tick) : this.#liveTuning;
  }

  get isRunningLatestBuild(): boolean {
    return this.#runningBuild === this.#build;
  }

  get speed(): number {
    return this.#speed;
  }

  /** Live play is capped at real time. */
  set speed(speed: number) {
    this.#speed = speed;
    this.#host.speed = Math.min(speed, 1);
  }

  advance(seconds: number): number {
    return this.scrubber!.advance(seconds, this.#speed);
  }

  /** Call on each frame. If the host has started a new run, switches to it and reapplies the tuning panel's changes. */
  detectRestart(): void {
    if (this.#host.recorder === this.#recorder || this.#isSwitchingBuild) return;
    const editedValues = listChangedValues(this.tuning).filter(([{ name }]) => this.#editedTunableNames.has(name));
    this.#archiveCurrentRun('before the restart');
    this.#recorder = this.#host.recorder;
    const { tunables } = this.world.game;
    this.#liveTuning = getValuesAfterTick(tunables, this.log, Infinity);
    for (const [previousTunable, value] of editedValues) {
      const tunable = findUnchangedTunable(tunables, previousTunable);
      if (tunable) this.tune(tunable, value);
    }
  }

  /** Pauses playback. A live run switches to scrubbing its own log, at its last tick. */
  pause(): ReplayScrubber {
    this.detectRestart();
    if (this.scrubber) return Object.assign(this.scrubber, { isPlaying: false });
    const { world, log } = this;
    const scrubber = this.#parentScrubber ?? new ReplayScrubber(this.#host, world.game, log);
    this.#parentScrubber?.edit(log);
    scrubber.seek(log.ticks);
    this.#placeholderWorld = world;
    this.isOwnRun = true;
    return this.#showScrubber(scrubber);
  }

  seek(tick: number): void {
    this.pause().seek(tick);
  }

  /** Resumes live play from the displayed tick. If that discards later ticks, the log is archived first. */
  async resumeLivePlay(): Promise<void> {
    const scrubber = this.scrubber;
    if (!scrubber) return;
    scrubber.isPlaying = false;
    await scrubber.waitForSeek();
    if (scrubber !== this.scrubber) return;
    const { world, log, prescanResults } = scrubber;
    if (world.tick < log.ticks) {
      this.history.archiveLog(log, `before the branch at tick ${world.tick}`);
    }
    this.ghost.recordTakeOver(prescanResults.path, world.tick, world.tick < log.ticks);
    this.#liveTuning = this.tuning;
    this.#host.closeMenus();
    this.#host.takeOver((this.#recorder = scrubber.branch(world.tick)));
    this.#parentScrubber = scrubber;
    this.scrubber = this.#placeholderWorld = undefined;
  }

  /** Returns to live play at normal speed, from the displayed tick. */
  async leave(): Promise<void> {
    const { scrubber } = this;
    this.speed = 1;
    await this.resumeLivePlay();
    this.ghost.clear();
    if (scrubber && scrubber.targetTick < scrubber.log.ticks && hasUserInput(scrubber.log))
      this.#showInfo(`Playing from tick ${scrubber.targetTick}. The whole recording is in the tools, under Earlier.`);
  }

  /** Opens `log` under the latest build. If it is incompatible, this throws and no state changes. */
  async open(log: Log, tick = 0): Promise<ReplayScrubber> {
    const build = this.#build;
    const scrubber = await this.#createScrubber(build, log);
    scrubber.seek(tick);
    this.#archiveCurrentRun(`before opening ${log.file}`);
    this.isOwnRun = false;
    await this.#switchBuild(build, scrubber);
    return scrubber;
  }

  /** Starts a new run under the latest build. */
  async startNewRun(): Promise<void> {
    const build = this.#build;
    const recorder = this.#host.guard(() => new Recorder(build.game, { cosmetics: true }));
    this.#host.closeMenus();
    this.#host.takeOver(recorder);
    this.#runningBuild = build;
    this.#session.restart();
    this.detectRestart();
    await this.#runPage(build);
  }

  /** Replays the recording to the same tick under `build`. If that fails to start, the previous build remains, paused. */
  async reload(build: Build): Promise<void> {
    this.#build = build;
    const wasLive = !this.scrubber && !this.#host.isPaused;
    const wasPlaying = this.scrubber?.isPlaying ?? false;
    let nextScrubber: ReplayScrubber | undefined;
    let previousScrubber: ReplayScrubber;
    let log: Log;
    let keepsGhost: boolean;
    // Retries if the log was edited or live play resumed during the await.
    do {
      nextScrubber?.stop();
      previousScrubber = this.pause();
      log = previousScrubber.log;
      nextScrubber = await this.#createScrubber(build, dropStaleOverrides(log, previousScrubber.game, build.game));
      nextScrubber.seek(previousScrubber.targetTick);
      await Promise.all([previousScrubber.waitForSeek(), nextScrubber.waitForSeek()]);
      keepsGhost = await this.ghost.survivesReload(previousScrubber, nextScrubber);
    } while (previousScrubber !== this.scrubber || previousScrubber.log !== log);
    if (!keepsGhost) this.ghost.show(previousScrubber.prescanResults.path);
    nextScrubber.isPlaying = wasPlaying;
    await this.#switchBuild(build, nextScrubber);
    this.onReload?.(previousScrubber, nextScrubber);
    if (nextScrubber.prescanResults.error) return;
    const droppedTuningNotice =
      nextScrubber.log.entries.length < log.entries.length ? ' What you changed in code is no longer tuned.' : '';
    this.#showInfo(`Reloaded, and replayed to tick ${nextScrubber.targetTick}.${droppedTuningNotice}`);
    if (wasLive) await this.resumeLivePlay();
  }

  /** While scrubbing, the remaining ticks are re-simulated with `value`. */
  tune(tunable: Tunable, value: number): void {
    const { scrubber } = this;
    const { name } = tunable;
    this.#editedTunableNames.add(name);
    if (!scrubber) {
      this.#recorder.tune(name, value);
      this.#liveTuning.set(tunable, value);
      return;
    }
    if (scrubber.targetTick < scrubber.log.ticks) this.ghost.recordTuning(scrubber.prescanResults.path);
    const { tick } = this.world;
    const untunedLog = withoutTuning(scrubber.log, tick, name);
    // A slider that returns to the previous value must leave no line, which would hide later edits to the code.
    const isRedundant = getValuesAfterTick(scrubber.game.tunables, untunedLog, tick).get(tunable) === value;
    scrubber.edit(isRedundant ? untunedLog : withTuning(untunedLog, tick, name, value));
  }

  /** Removes every `set` line and re-simulates the log with the values in the code. A live run then continues. */
  async resetTuning(): Promise<void> {
    const { log, tuning } = this;
    if (listChangedValues(tuning).length === 0 && !log.entries.some(({ kind }) => kind === 'set')) return;
    const wasLive = !this.scrubber;
    const scrubber = this.pause();
    this.#editedTunableNames.clear();
    this.history.archiveLog(log, 'before the reset');
    this.ghost.clearTuning();
    scrubber.edit(withoutAnyTuning(scrubber.log));
    if (wasLive) await this.resumeLivePlay();
  }

  /** Replaces the displayed log with its repair, and shows `referencePoints` as the ghost. */
  showRepairedLog(log: Log, referencePoints: readonly PathPoint[]): void {
    const scrubber = this.pause();
    const isAtEnd = scrubber.targetTick === scrubber.log.ticks;
    this.history.archiveLog(scrubber.log, 'before the repair');
    this.ghost.show(Path.fromPoints(referencePoints));
    scrubber.edit(log);
    if (isAtEnd) scrubber.seek(log.ticks);
  }

  /** Seeks to where the displayed run is nearest to the position of `referencePoints` at `tick`, to bring that into view. */
  async showBlockedRoute(tick: number, referencePoints: readonly PathPoint[]): Promise<void> {
    const scrubber = this.pause();
    await scrubber.waitForPrescan();
    const point = referencePoints.findLast((candidate) => candidate.tick <= tick);
    this.ghost.clear();
    scrubber.seek((point && scrubber.prescanResults.path.findNearestTick(point)) ?? tick);
  }

  addMark(mark: Mark): void {
    const scrubber = this.pause();
    scrubber.edit(withEntry(scrubber.log, mark));
  }

  removeMark(mark: Mark): void {
    const scrubber = this.pause();
    const line = formatEntry(mark);
    scrubber.edit(filterLog(scrubber.log, (entry) => entry.tick !== mark.tick || formatEntry(entry) !== line));
  }

  /** The current log, with its assertions updated for the running code. */
  async exportLog(): Promise<ExportedLog> {
    this.detectRestart();
    const { scrubber } = this;
    if (!scrubber) {
      const { log } = this.#recorder;
      return { file: log.file, text: formatCommentedLog(log), warnings: [] };
    }
    const text = await scrubber.toText();
    const { game, log, prescanResults } = scrubber;
    return { file: log.file, text, warnings: prescanResults.getWarnings(game, log) };
  }

  async #createScrubber(build: Build, log: Log): Promise<ReplayScrubber> {
    let { game } = build;
    if (needsLevelFile(game, log)) {
      if (log.file !== this.#replay?.file) {
        const cause = `its level is a file, which a page cannot reach. Open it with: retick play --replay ${log.file}`;
        throw new InputError(cause, log.file, log.headerLines?.level);
      }
      game = await this.#host.load(await loadLogLevel(game, log, this.#replay.read, { art: true }));
    }
    return new ReplayScrubber(this.#host, game, log);
  }

  /** The suspended live run must use `build` too, since a page's `restart` takes its game from that run. */
  async #switchBuild(build: Build, scrubber: ReplayScrubber): Promise<void> {
    this.#host.takeOver((this.#recorder = this.#host.guard(() => new Recorder(build.game, { cosmetics: true }))));
    this.#runningBuild = build;
    this.#placeholderWorld = this.#parentScrubber = undefined;
    this.#showScrubber(scrubber);
    this.#isSwitchingBuild = true;
    try {
      await this.#runPage(build);
      this.#host.closeMenus();
    } finally {
      this.#isSwitchingBuild = false;
      this.#recorder = this.#host.recorder;
      this.#showScrubber(scrubber);
    }
  }

  async #runPage(build: Build): Promise<void> {
    const { page } = build;
    build.page = undefined;
    if (page) await this.#host.setPage(page);
  }

  #showScrubber(scrubber: ReplayScrubber): ReplayScrubber {
    if (scrubber !== this.scrubber) this.#host.showError(undefined);
    this.scrubber = scrubber;
    this.#host.show(this);
    return scrubber;
  }

  #archiveCurrentRun(reason: string): void {
    this.history.archiveLog(this.log, reason);
    (this.scrubber ?? this.#parentScrubber)?.stop();
    this.scrubber = this.#parentScrubber = this.#placeholderWorld = undefined;
    this.ghost.clear();
    this.onLogReplaced?.();
  }
}
