import { toTicks } from '../math/index.ts';
import {
  type Digest,
  formatArgument,
  GameError,
  hashKey,
  rejectUnknownProperties,
  formatSuggestion,
  Table,
} from '../state/index.ts';
import type { PhaseGuard } from './phase-guard.ts';

const TICK = 0;
const STEPS = 1;
/** `1 - scale`. Stored this way so that the default is 0, which is not hashed. */
const SLOWDOWN = 2;
/** The accumulated fraction of the next gameplay step. */
const PROGRESS = 3;
const FROZEN_TICKS = 4;
/** The fraction of a step that the latest tick added: 0 in hit-stop. */
const RATE = 5;
const STEPPED = 6;

const KEYS = ['tick', 'steps', 'slowdown', 'progress', 'frozen'].map((name) => hashKey(`time ${name}`));

/**
 * Hit-stop and slow motion. Both skip gameplay on some ticks and never shorten a step, so a jump in slow motion follows
 * the same trajectory, and timers stay integers.
 */
export class Time {
  /** @internal */
  readonly table = new Table(7);
  readonly #phaseGuard: PhaseGuard;

  /** @internal */
  constructor(phaseGuard: PhaseGuard) {
    this.#phaseGuard = phaseGuard;
    this.table.append();
    this.table.floats[RATE] = this.table.floats[STEPPED] = 1;
    Object.freeze(this);
  }

  static {
    rejectUnknownProperties(
      this,
      (_time, property) =>
        `world.time has no property "${property}". ${formatSuggestion(property, ['scale', 'steps', 'hitStop'])}`,
    );
  }

  /** @internal */
  get tick(): number {
    return this.table.floats[TICK];
  }

  /** How many ticks gameplay has run for. It falls behind `world.tick` in hit-stop and slow motion. */
  get steps(): number {
    return this.table.floats[STEPS];
  }

  /** The speed of gameplay, above 0 and up to 1. */
  get scale(): number {
    return 1 - this.table.floats[SLOWDOWN];
  }

  set scale(scale: number) {
    this.#phaseGuard.assertGameplayPhase('slow time');
    if (!(scale > 0 && scale <= 1))
      throw new GameError(`time.scale must be > 0 and <= 1, got ${formatArgument(scale)}.`);
    this.table.floats[SLOWDOWN] = 1 - scale;
  }

  /** Pauses gameplay for `seconds`, from the next tick. Camera shake continues, and presses are buffered. */
  hitStop(seconds: number): void {
    this.#phaseGuard.assertGameplayPhase('stop time');
    if (!(seconds >= 0 && seconds < Infinity))
      throw new GameError(`hitStop: seconds must be finite and >= 0, got ${formatArgument(seconds)}.`);
    this.table.floats[FROZEN_TICKS] = Math.max(this.table.floats[FROZEN_TICKS], toTicks(seconds));
  }

  /** @internal Whether gameplay ran on the latest tick. */
  get stepped(): boolean {
    return this.table.floats[STEPPED] === 1;
  }

  /** @internal Begins a tick, and returns whether gameplay runs on it. */
  advance(): boolean {
    const state = this.table.floats;
    state[TICK]++;
    state[RATE] = state[FROZEN_TICKS] > 0 ? 0 : 1 - state[SLOWDOWN];
    if (state[FROZEN_TICKS] > 0) state[FROZEN_TICKS]--;
    const progress = state[PROGRESS] + state[RATE];
    state[STEPPED] = progress >= 1 ? 1 : 0;
    state[PROGRESS] = state[RATE] === 1 ? 0 : progress - state[STEPPED];
    state[STEPS] += state[STEPPED];
    return progress >= 1;
  }

  /** @internal Converts `alpha`, a fraction of the latest tick, to an interpolation factor between two steps. */
  computeInterpolationAlpha(alpha: number): number {
    const state = this.table.floats;
    return state[RATE] === 0 ? 1 : Math.min(1, state[PROGRESS] + alpha * state[RATE]);
  }

  /** @internal */
  addTo(digest: Digest): void {
    for (const [column, key] of KEYS.entries()) digest.add(key, this.table.floats[column]);
  }
}
