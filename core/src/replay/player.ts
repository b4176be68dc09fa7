import {
  type Command,
  createWorld,
  type Game,
  type Simulation,
  type Snapshot,
  type WorldOptions,
} from '../game/index.ts';
import { validateOptions } from '../state/index.ts';
import { AssertionResults, type Failure } from './assertion-results.ts';
import { formatCondition, formatValue, isConditionTrue } from './condition.ts';
import { Keyframes } from './keyframes.ts';
import type { Directive, Log, Mark } from './log.ts';
import { CompiledLog } from './compiled-log.ts';

export interface PlayerOptions extends Pick<WorldOptions, 'cosmetics' | 'view'> {
  /** Stores keyframes during playback, so that `seek` is fast. */
  readonly seekable?: boolean;
}

const NO_MARKS: readonly Mark[] = [];

/** Applies the `set` and `view` directives to `world`, and returns the commands for the next tick. */
export function applyDirectives(world: Simulation, directives: readonly Directive[]): Command[] {
  for (const directive of directives) {
    if (directive.kind === 'set') world.tune(directive.name, directive.value);
    else if (directive.kind === 'view') world.resize(directive.size.width, directive.size.height);
  }
  return directives.flatMap((directive) => (directive.kind === 'do' ? [directive.command] : []));
}

/**
 * Plays a log. The constructor validates the whole log against the game, so a misspelt name fails before any tick runs.
 */
export class Player {
  readonly world: Simulation;
  readonly #options: WorldOptions;
  #compiledLog: CompiledLog;
  #initialSnapshot: Snapshot;
  readonly #keyframes: Keyframes | undefined;
  /** Differs from `world.tick` if a tick threw, or if the world was restored externally. */
  #lastCompletedTick = 0;

  /** `options.view` applies only if the log has no `view` line at tick 0. */
  constructor(game: Game, log: Log, options: PlayerOptions = {}) {
    validateOptions('Player', options, { cosmetics: true, view: true, seekable: true });
    this.#options = { cosmetics: options.cosmetics, view: options.view };
    this.#compiledLog = new CompiledLog(game, log);
    this.world = createWorld(game, { ...this.#options, ...this.#compiledLog.start });
    this.#initialSnapshot = this.world.snapshot();
    this.#keyframes = options.seekable ? new Keyframes() : undefined;
    this.#keyframes?.captureIfScheduled(this.world);
  }

  get log(): Log {
    return this.#compiledLog.log;
  }

  /** @internal */
  get compiledLog(): CompiledLog {
    return this.#compiledLog;
  }

  get done(): boolean {
    return this.world.tick >= this.log.ticks;
  }

  /** The `check`, `expect` and `frame` lines at the current tick. */
  get marks(): readonly Mark[] {
    return this.#compiledLog.marks.get(this.world.tick) ?? NO_MARKS;
  }

  /** @internal */
  get keyframeBytes(): number {
    return this.#keyframes?.bytes ?? 0;
  }

  /** Runs the tick after `world.tick`, even after a restore. Returns false at the end of the log. */
  step(): boolean {
    const { world } = this;
    const { tick } = world;
    const compiledLog = this.#compiledLog;
    if (tick >= compiledLog.log.ticks) return false;
    const directives = compiledLog.directives.size > 0 ? compiledLog.directives.get(tick) : undefined;
    world.step(compiledLog.getInputAfter(tick), directives && applyDirectives(world, directives));
    this.#lastCompletedTick = tick + 1;
    this.#keyframes?.captureIfScheduled(world);
    return true;
  }

  /** Tests `mark` against the current state. A `frame` mark needs a renderer, so it always passes here. */
  test(mark: Mark): Failure | undefined {
    const { world } = this;
    let mismatch: string | undefined;
    if (mark.kind === 'check' && world.hash() !== mark.hash)
      mismatch = `the state's hash is ${world.hash()}, not ${mark.hash}`;
    if (mark.kind === 'expect' && !isConditionTrue(mark.condition, world)) {
      mismatch = `expected ${formatCondition(mark.condition)}, but it is ${formatValue(world.probe(mark.condition.probe))}`;
    }
    if (!mismatch) return undefined;
    return { mark, message: `${this.log.file}${mark.line ? `:${mark.line}` : ''}: at tick ${world.tick}, ${mismatch}` };
  }

  /** Plays from the current tick to the end, and returns every `check` and `expect` that failed. */
  run(): Failure[] {
    const results = new AssertionResults();
    for (const tick of this.#compiledLog.marks.keys()) {
      if (tick < this.world.tick) continue;
      while (this.world.tick < tick) this.step();
      results.recordTick(this);
    }
    while (this.step());
    return results.failures;
  }

  /** Seeks to `tick`. The resulting state always equals that of playing from the start. */
  seek(tick: number): void {
    const { world } = this;
    const targetTick = Math.max(0, Math.min(Math.floor(tick), this.log.ticks));
    const keyframe = this.#findKeyframe(targetTick);
    if (targetTick < world.tick || keyframe.tick > world.tick || this.#lastCompletedTick !== world.tick)
      this.#restore(keyframe);
    while (world.tick < targetTick) this.step();
  }

  /** Switches to another log of the same game, retaining the valid keyframes and the current tick. @internal */
  switchLog(log: Log): void {
    const { world } = this;
    const { tick } = world;
    const compiledLog = new CompiledLog(world.game, log);
    const commonTicks = compiledLog.countCommonTicks(this.#compiledLog);
    this.#compiledLog = compiledLog;
    this.#keyframes?.dropAfter(commonTicks);
    if (commonTicks < 0)
      this.#initialSnapshot = createWorld(world.game, { ...this.#options, ...compiledLog.start }).snapshot();
    if (commonTicks < tick) this.#restore(commonTicks < 0 ? this.#initialSnapshot : this.#findKeyframe(commonTicks));
    this.#keyframes?.captureIfScheduled(world);
    this.seek(tick);
  }

  #findKeyframe(tick: number): Snapshot {
    return this.#keyframes?.findAtOrBefore(tick) ?? this.#initialSnapshot;
  }

  #restore(snapshot: Snapshot): void {
    this.world.restore(snapshot);
    this.#lastCompletedTick = snapshot.tick;
  }
}
