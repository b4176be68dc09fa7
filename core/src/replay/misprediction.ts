import type { Snapshot } from '../game/index.ts';
import type { ActionSet, InputFrame } from '../input/index.ts';
import { type Random, seededRandom } from '../math/index.ts';
import { applyDirectives, type Player } from './player.ts';

/** The longest misprediction, in ticks. */
const MAX_MISPREDICTED_TICKS = 16;
/** The probability that a mispredicted input changes again on each tick after the first. */
const CHANGE_PROBABILITY = 0.25;
/** The largest distance, in pixels on each axis, between a mispredicted aim and the logged one. */
const AIM_ERROR = 200;

export interface MispredictorOptions {
  readonly seed?: number;
  /** Wraps each mispredicted tick. */
  readonly runTick?: (step: () => void) => void;
}

/** Simulates wrong input and rolls it back, as a network peer does. State that survives the rollback is a bug. */
export class Mispredictor {
  readonly #player: Player;
  readonly #seed: number;
  readonly #runTick: (step: () => void) => void;
  readonly #random = seededRandom(0);
  #snapshot: Snapshot | undefined;

  constructor(player: Player, { seed = 0, runTick = (step) => step() }: MispredictorOptions = {}) {
    this.#runTick = runTick;
    this.#player = player;
    this.#seed = seed;
  }

  /**
   * Takes a snapshot, runs 1 to 16 ticks of wrong input, stopping at the log's end, and restores the snapshot. The input
   * depends only on the seed, the log and the tick. Returns what the game threw, if anything: the log does not contain that
   * input, so it is not rethrown.
   */
  mispredictAndRestore(): unknown {
    const { world, compiledLog } = this.#player;
    const { actions } = world.game;
    const random = this.#random;
    const snapshot = (this.#snapshot = world.snapshot(this.#snapshot));
    random.seed(this.#seed, snapshot.tick);
    const frame = compiledLog.getInputAfter(snapshot.tick).slice();
    const tickCount = Math.min(random.int(1, MAX_MISPREDICTED_TICKS), compiledLog.log.ticks - snapshot.tick);
    // A peer may or may not have received the log's commands in time.
    const appliesDirectives = random.chance(0.5);
    try {
      for (let index = 0; index < tickCount; index++) {
        if (index === 0 || random.chance(CHANGE_PROBABILITY)) mutateFrame(frame, actions, random);
        const directives = appliesDirectives ? compiledLog.directives.get(world.tick) : undefined;
        this.#runTick(() => world.step(frame, directives && applyDirectives(world, directives)));
      }
      return undefined;
    } catch (error) {
      return error;
    } finally {
      world.restore(snapshot);
    }
  }
}

/** Changes at least one action in `frame`, to values that a device could produce. */
function mutateFrame(frame: InputFrame, actionSet: ActionSet, random: Random): void {
  const { actions, names } = actionSet;
  if (actions.length === 0) return;
  const requiredIndex = random.int(0, actions.length - 1);
  for (const [index, { kind }] of actions.entries()) {
    if (index !== requiredIndex && !random.chance(1 / 3)) continue;
    const value = frame[index];
    if (kind === 'button') frame[index] = 1 - value;
    else if (kind === 'aim') frame[index] = actionSet.quantiseValue(index, value + random.range(-AIM_ERROR, AIM_ERROR));
    else {
      const candidates = [-1, 0, 1, actionSet.quantiseValue(index, random.range(-1, 1))];
      frame[index] = random.pick(candidates.filter((candidate) => candidate !== value));
    }
  }
  for (const [index, action] of actions.entries()) {
    if (action.kind !== 'axis' || action.stick?.direction !== 'x') continue;
    const partnerIndex = index - (index % names.length) + names.indexOf(action.stick.partner);
    const length = Math.sqrt(frame[index] * frame[index] + frame[partnerIndex] * frame[partnerIndex]);
    if (length <= 1) continue;
    // Truncation keeps the quantised vector inside the unit circle.
    for (const axisIndex of [index, partnerIndex])
      frame[axisIndex] = Math.trunc((1000 * frame[axisIndex]) / length) / 1000 || 0;
  }
}
