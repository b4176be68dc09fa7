import type { Binding } from '#core';
import { PAD_BUTTONS, PAD_STICKS } from '#core/input';

const DEAD_ZONE = 0.2;

/** Called when a binding's `level` (0 to 1) changes. `playerSlot` is the gamepad's zero-based player index. */
export type PadListener = (binding: Binding, level: number, playerSlot: number) => void;

/** Applies a radial dead zone, preserving direction and rescaling the length to the range 0 to 1. */
export function applyDeadZone(x: number, y: number): [x: number, y: number] {
  const length = Math.hypot(x, y);
  if (!(length > DEAD_ZONE)) return [0, 0];
  const scale = Math.min(1, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) / length;
  return [x * scale, y * scale];
}

interface PlayerSlot {
  readonly index: number;
  readonly id: string;
  readonly levels: Map<Binding, number>;
  /** Axes that read -1 on connection and have not been centred since: pedals, triggers or unconnected axes. */
  readonly isAxisUncentred: boolean[];
}

function readLevels(pad: Gamepad, isAxisUncentred: boolean[]): Map<Binding, number> {
  const levels = new Map<Binding, number>();
  for (const [index, name] of PAD_BUTTONS.entries()) {
    const { pressed = false, value = 0 } = pad.buttons[index] ?? {};
    levels.set(name, pressed ? value || 1 : 0);
  }
  const axes = pad.axes.map((value, index) => {
    isAxisUncentred[index] &&= Math.abs(value) > DEAD_ZONE;
    return isAxisUncentred[index] ? 0 : value;
  });
  for (const [index, name] of PAD_STICKS.entries()) {
    const [x, y] = applyDeadZone(axes[2 * index] ?? 0, axes[2 * index + 1] ?? 0);
    for (const [direction, level] of Object.entries({ Left: -x, Right: x, Up: -y, Down: y })) {
      levels.set(name + direction, Math.max(0, level));
    }
  }
  return levels;
}

/** Converts polled gamepad state to change events. Gamepads without the standard mapping give no input. */
export class Gamepads {
  /** A gamepad keeps its slot until it is disconnected. */
  readonly #playerSlots: (PlayerSlot | undefined)[] = [];
  readonly #listener: PadListener;
  readonly #onUnsupported: (() => void) | undefined;
  readonly #reportedIds = new Set<string>();

  /** `onUnsupported` is called once for each gamepad without the standard mapping, at its first button press. */
  constructor(listener: PadListener, onUnsupported?: () => void) {
    this.#listener = listener;
    this.#onUnsupported = onUnsupported;
  }

  /** If `hasFocus` is false, every binding reads as released, and each gamepad keeps its slot. */
  poll(gamepads: readonly (Gamepad | null)[], hasFocus: boolean): void {
    for (const pad of gamepads) if (pad && hasFocus) this.#reportIfUnsupported(pad);
    const pads = gamepads.filter((pad): pad is Gamepad => pad?.mapping === 'standard' && pad.connected);
    const occupiesSlot = (playerSlot: PlayerSlot | undefined, pad: Gamepad): boolean =>
      playerSlot?.index === pad.index && playerSlot.id === pad.id;
    for (const [slotIndex, playerSlot] of this.#playerSlots.entries()) {
      if (!playerSlot || pads.some((pad) => occupiesSlot(playerSlot, pad))) continue;
      for (const binding of playerSlot.levels.keys()) this.#listener(binding, 0, slotIndex);
      this.#playerSlots[slotIndex] = undefined;
    }
    for (const pad of pads) {
      const existingIndex = this.#playerSlots.findIndex((playerSlot) => occupiesSlot(playerSlot, pad));
      const slotIndex = existingIndex >= 0 ? existingIndex : this.#allocateSlot(pad);
      const { levels, isAxisUncentred } = this.#playerSlots[slotIndex]!;
      for (const [binding, reading] of readLevels(pad, isAxisUncentred)) {
        const level = hasFocus ? reading : 0;
        if (level === (levels.get(binding) ?? 0)) continue;
        levels.set(binding, level);
        this.#listener(binding, level, slotIndex);
      }
    }
  }

  /** Waits for a press, because browsers also list idle devices such as headsets as gamepads. */
  #reportIfUnsupported({ id, mapping, buttons }: Gamepad): void {
    if (mapping === 'standard' || this.#reportedIds.has(id) || !buttons.some(({ pressed }) => pressed)) return;
    this.#reportedIds.add(id);
    this.#onUnsupported?.();
  }

  #allocateSlot({ index, id, axes }: Gamepad): number {
    const slotIndex = [...this.#playerSlots, undefined].indexOf(undefined);
    this.#playerSlots[slotIndex] = { index, id, levels: new Map(), isAxisUncentred: axes.map((value) => value === -1) };
    return slotIndex;
  }
}
