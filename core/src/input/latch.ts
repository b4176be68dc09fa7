import type { ActionSet, InputFrame } from './actions.ts';

// More changes between two ticks mean that the page has stalled, so the oldest press and its release are dropped.
// Replaying them all would only add latency.
const MAX_PENDING = 8;

/**
 * Buffers asynchronous device changes between ticks. Each press and each release lasts at least one tick,
 * so a tap that falls between two ticks is not lost.
 */
export class InputLatch {
  readonly #actions: ActionSet;
  /** For each action, the values not yet sampled, oldest first. The last is the device's current value. */
  readonly #pending: number[][];
  readonly #sampled: InputFrame;

  constructor(actions: ActionSet) {
    this.#actions = actions;
    this.#pending = actions.labels.map(() => []);
    this.#sampled = actions.emptyFrame();
  }

  /** Records the device's current value for the action at `index`. */
  set(index: number, raw: number): void {
    const value = this.#actions.quantiseValue(index, raw);
    const pending = this.#pending[index];
    const latest = pending.at(-1) ?? this.#sampled[index];
    if (value === latest) return;
    const isEdge = this.#actions.actions[index].kind !== 'aim' && (value === 0) !== (latest === 0);
    if (!isEdge) pending.pop();
    else if (pending.length >= MAX_PENDING) pending.splice(0, 2);
    pending.push(value);
  }

  /** Returns the input for the next tick. The frame is reused. */
  sample(): InputFrame {
    for (let index = 0; index < this.#sampled.length; index++) {
      this.#sampled[index] = this.#pending[index].shift() ?? this.#sampled[index];
    }
    return this.#sampled;
  }
}
