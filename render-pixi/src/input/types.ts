import type { Binding } from '#core';
import type { Stop } from '../dom/listeners.ts';

export type Device = 'keyboard' | 'gamepad' | 'touch';

/** The input bindings. A control is a button action, such as `jump` or `p2.jump`, or half an axis: `x-`, `x+`. */
export interface Controls {
  /** The most recently used device. The mouse counts as the keyboard. */
  readonly device: Device;
  /** Every control that can be bound. */
  readonly names: readonly string[];
  bindingsOf(control: string, player?: number): readonly Binding[];
  /** The binding label of a control or an axis on the current device, such as `Space` or `A`. `player` is one-based. */
  prompt(control: string, player?: number): string;
  /** A `<kbd>` element that shows `prompt(control)`, and updates when the device or a binding changes. */
  promptElement(control: string, player?: number): HTMLElement;
  /** Replaces the bindings of `control` on the device of `binding`. The change persists in `localStorage`. */
  rebind(control: string, binding: Binding): void;
  /** Restores the game's default bindings. */
  reset(): void;
  /**
   * Redirects every press from the game to `listener` until the result is called. Only the latest listener is called.
   * It returns whether it handled the press. `isRepeat` is true for key auto-repeat.
   */
  capture(listener: (binding: Binding, isRepeat: boolean) => boolean): Stop;
}
