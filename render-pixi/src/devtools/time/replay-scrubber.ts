import { clamp, FixedClock, type Game, type Log, Player, Recorder, type Simulation, TICKS_PER_SECOND } from '#core';
import type { Host } from '../../session/types.ts';
import { formatCommentedLog } from './commented-log.ts';
import { isOutcome } from './edit-log.ts';
import { PrescanResults } from './prescan-results.ts';

/** A prescan time slice lasts as long as the gap since the previous one, clamped to these bounds. */
const MIN_SLICE_MS = 8;
const MAX_SLICE_MS = 40;

export type ScrubberHost = Pick<Host, 'guard' | 'announce'>;

/**
 * Plays and scrubs a log. A time-sliced prescan first plays it from start to end, which creates the keyframes for fast
 * seeking. The prescan uses the displayed world, and restores its tick after each slice.
 */
export class ReplayScrubber {
  readonly game: Game;
  readonly prescanResults = new PrescanResults();
  isPlaying = false;
  /** A tick whose hash after a seek differed from the prescan's, which indicates state outside the world. */
  nondeterministicTick: number | undefined;
  readonly #host: ScrubberHost;
  readonly #player: Player;
  readonly #clock = new FixedClock();
  readonly #verifiedTicks = new Set<number>();
  #targetTick = 0;
  #pendingSlice: Promise<void> | undefined;
  #isStopped = false;

  /** Throws an `InputError` if `log` is incompatible with `game`. */
  constructor(host: ScrubberHost, game: Game, log: Log) {
    this.game = game;
    this.#host = host;
    this.#player = host.guard(() => new Player(game, log, { cosmetics: true, seekable: true }));
    host.guard(() => this.prescanResults.recordTick(this.#player));
    this.#schedulePrescanSlice();
  }

  get log(): Log {
    return this.#player.log;
  }

  get world(): Simulation {
    return this.#player.world;
  }

  /** The requested tick. The world lags it until the prescan reaches it, or permanently if the game throws first. */
  get targetTick(): number {
    return this.#targetTick;
  }

  get isPrescanComplete(): boolean {
    const { error, lastScannedTick } = this.prescanResults;
    return this.#isStopped || error !== undefined || lastScannedTick >= this.log.ticks;
  }

  /** Whether the world is at `targetTick`, or at the last reachable tick before it. */
  get isSeekComplete(): boolean {
    return this.isPrescanComplete || this.prescanResults.lastScannedTick >= this.#targetTick;
  }

  async waitForSeek(): Promise<void> {
    while (!this.isSeekComplete) await this.#pendingSlice;
  }

  async waitForPrescan(): Promise<void> {
    while (!this.isPrescanComplete) await this.#pendingSlice;
  }

  /** Cancels the prescan. */
  stop(): void {
    this.#isStopped = true;
  }

  /** Dispatches no game events. */
  seek(tick: number): void {
    this.#targetTick = clamp(Math.round(tick), 0, this.log.ticks);
    this.#host.guard(() => {
      this.#verifyDeterminism(Math.min(this.#targetTick, this.prescanResults.lastScannedTick));
      this.#seekToTarget();
    });
  }

  /** Plays for one frame of `seconds`, and returns the interpolation alpha. */
  advance(seconds: number, speed: number): number {
    const { prescanResults, world } = this;
    if (!this.isPlaying || !this.isSeekComplete) return 1;
    const tickCount = this.#clock.advance(seconds, speed);
    for (let index = 0; index < tickCount && world.tick < prescanResults.lastScannedTick; index++) {
      this.#host.guard(() => this.#player.step());
      this.#targetTick = world.tick;
      this.#host.announce(world);
    }
    this.#host.guard(() => this.#verifyDeterminism(world.tick));
    this.#host.guard(() => this.#seekToTarget());
    if (world.tick === prescanResults.lastScannedTick && this.isPrescanComplete) this.isPlaying = false;
    return world.tick < prescanResults.lastScannedTick ? this.#clock.alpha : 1;
  }

  /** Switches to an edited or extended log. Only the ticks after the common prefix are prescanned again. */
  edit(log: Log): void {
    const player = this.#player;
    const { compiledLog: previousLog } = player;
    this.#host.guard(() => {
      player.switchLog(log);
      const commonTickCount = Math.max(0, player.compiledLog.countCommonTicks(previousLog));
      this.prescanResults.truncate(commonTickCount, log);
      for (const tick of this.#verifiedTicks) if (tick > commonTickCount) this.#verifiedTicks.delete(tick);
      player.seek(this.prescanResults.lastScannedTick);
      this.prescanResults.recordTick(player);
    });
    this.seek(this.#targetTick);
    this.#schedulePrescanSlice();
  }

  /** Creates a recorder with its own world, continuing from the prescanned `tick`, with assertions updated for this code. */
  branch(tick: number): Recorder {
    return this.#host.guard(() => {
      const log = this.prescanResults.updateAssertions(this.game, this.log);
      const branchPlayer = new Player(this.game, log, { cosmetics: true });
      this.#player.seek(tick);
      branchPlayer.world.restore(this.world.snapshot());
      this.#seekToTarget();
      const recorder = new Recorder(branchPlayer);
      // `set` lines at `tick` itself follow the branch point, but the tuning panel already shows them.
      for (const directive of branchPlayer.compiledLog.directives.get(tick) ?? [])
        if (directive.kind === 'set') recorder.tune(directive.name, directive.value);
      return recorder;
    });
  }

  /** Formats the whole log with assertions updated for this code. If the game throws, the log reproduces the error. */
  async toText(): Promise<string> {
    await this.waitForPrescan();
    const { prescanResults, log } = this;
    const updatedLog = prescanResults.updateAssertions(this.game, log);
    if (prescanResults.lastScannedTick < log.ticks) return formatCommentedLog(updatedLog);
    // As in a recording, the log ends with its outcomes and a hash. Lines that it already has stay where they are.
    const finalEntries = updatedLog.entries.filter(({ tick }) => tick === log.ticks);
    const statedProbes = finalEntries.flatMap((entry) => (isOutcome(this.game, entry) ? entry.condition.probe : []));
    const missingMarks = this.branch(log.ticks).log.entries.filter((entry) => {
      if (entry.tick < log.ticks) return false;
      if (entry.kind === 'check') return !finalEntries.some(({ kind }) => kind === 'check');
      return isOutcome(this.game, entry) && !statedProbes.includes(entry.condition.probe);
    });
    const finalCheck = finalEntries.at(-1)?.kind === 'check' ? finalEntries.slice(-1) : [];
    const entries = updatedLog.entries.filter((entry) => !finalCheck.includes(entry));
    return formatCommentedLog({ ...updatedLog, entries: [...entries, ...missingMarks, ...finalCheck] });
  }

  #seekToTarget(): void {
    this.#player.seek(Math.min(this.#targetTick, this.prescanResults.lastScannedTick));
  }

  /** A seek restores a keyframe, which verifies no hash. This re-simulates the last integer second's tick and compares. */
  #verifyDeterminism(tick: number): void {
    const checkTick = tick - (tick % TICKS_PER_SECOND);
    if (checkTick === 0 || this.#verifiedTicks.has(checkTick)) return;
    this.#verifiedTicks.add(checkTick);
    this.#player.seek(checkTick - 1);
    this.#player.step();
    if (this.world.hash() !== this.prescanResults.getHash(checkTick)) this.nondeterministicTick ??= checkTick;
  }

  #schedulePrescanSlice(): void {
    if (this.#pendingSlice || this.isPrescanComplete) return;
    const yieldedAt = performance.now();
    this.#pendingSlice = new Promise((resolve) => setTimeout(resolve)).then(() => {
      this.#pendingSlice = undefined;
      const now = performance.now();
      const deadline = now + clamp(now - yieldedAt, MIN_SLICE_MS, MAX_SLICE_MS);
      while (!this.isPrescanComplete && performance.now() < deadline) this.#host.guard(() => this.#prescanOneSecond());
      this.#schedulePrescanSlice();
      this.#host.guard(() => this.#seekToTarget());
    });
  }

  #prescanOneSecond(): void {
    const { prescanResults } = this;
    const player = this.#player;
    try {
      player.seek(prescanResults.lastScannedTick);
      do {
        player.step();
        prescanResults.recordTick(player);
      } while (!player.done && prescanResults.lastScannedTick % TICKS_PER_SECOND !== 0);
    } catch (error) {
      prescanResults.error = { tick: prescanResults.lastScannedTick + 1, error };
    }
  }
}
