import type { InputFrame } from '#core';
import { type ActionSet, InputLatch } from '#core/input';
import type { Control } from './bindings.ts';

/** The minimum stick or trigger level that counts as a press. */
export const PRESS_THRESHOLD = 0.5;

/** Merges the held controls of all devices into one input frame per tick. */
export class InputAggregator {
  readonly #actions: ActionSet;
  /** Keyed by input source: a key, a button or a touch control. */
  readonly #held = new Map<string, { readonly controls: readonly Control[]; readonly level: number }>();
  readonly #frame: InputFrame;
  readonly #aim = { x: 0, y: 0 };
  /** The action indices of each stick's two axes. */
  readonly #sticks: (readonly [number, number])[];
  #latch: InputLatch;

  constructor(actions: ActionSet) {
    this.#actions = actions;
    this.#frame = actions.emptyFrame();
    this.#latch = new InputLatch(actions);
    this.#sticks = actions.actions.flatMap((action, actionIndex) => {
      if (action.kind !== 'axis' || action.stick?.direction !== 'x') return [];
      return [
        [
          actionIndex,
          actionIndex - (actionIndex % actions.names.length) + actions.findActionIndex(action.stick.partner)!,
        ] as const,
      ];
    });
  }

  /** Records that `sourceId` holds `controls` at `level`, from 0 to 1. */
  setLevel(sourceId: string, controls: readonly Control[], level: number): void {
    if (level > 0) this.#held.set(sourceId, { controls, level });
    else if (!this.#held.delete(sourceId)) return;
    this.#updateLatch();
  }

  releaseAll(): void {
    this.#held.clear();
    this.#updateLatch();
  }

  /** Sets player 1's aim point, in world coordinates. */
  setAim(x: number, y: number): void {
    Object.assign(this.#aim, { x, y });
    this.#updateLatch();
  }

  /** Discards presses that no tick has sampled, so that those made during a pause do not apply after it. */
  clearBufferedPresses(): void {
    this.#latch = new InputLatch(this.#actions);
    this.#updateLatch();
  }

  /** The input for the next tick. The frame is reused. */
  sample(): InputFrame {
    const frame = this.#frame;
    frame.set(this.#latch.sample());
    // Normalised after latching, which can combine two axes that were never held simultaneously.
    for (const [x, y] of this.#sticks) {
      const length = Math.hypot(frame[x], frame[y]);
      if (length <= 1) continue;
      // Truncated, since rounding to the log's 0.001 precision could make the length exceed 1.
      frame[x] = Math.trunc((frame[x] / length) * 1000) / 1000;
      frame[y] = Math.trunc((frame[y] / length) * 1000) / 1000;
    }
    return frame;
  }

  #updateLatch(): void {
    for (const [actionIndex, action] of this.#actions.actions.entries()) {
      if (action.kind === 'button')
        this.#latch.set(actionIndex, Number(this.#getMaxLevel(actionIndex, 1) >= PRESS_THRESHOLD));
      else if (action.kind === 'axis')
        this.#latch.set(actionIndex, this.#getMaxLevel(actionIndex, 1) - this.#getMaxLevel(actionIndex, -1));
      else if (actionIndex < this.#actions.names.length) this.#latch.set(actionIndex, this.#aim[action.direction]);
    }
  }

  #getMaxLevel(actionIndex: number, sign: number): number {
    let maxLevel = 0;
    for (const { controls, level } of this.#held.values()) {
      if (controls.some((control) => control.actionIndex === actionIndex && control.sign === sign))
        maxLevel = Math.max(maxLevel, level);
    }
    return maxLevel;
  }
}
