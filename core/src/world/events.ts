import type { GameObject } from './game-object.ts';

/** A notification to the host, for sounds and UI. It is not state, and game code cannot read it. */
export interface GameEvent {
  readonly name: string;
  readonly tick: number;
  /** The name and position of the source object, if any. */
  readonly source: string | undefined;
  readonly x: number;
  readonly y: number;
  readonly value: number | string | undefined;
}

type Slot = { -readonly [Key in keyof GameEvent]: GameEvent[Key] };

const NO_EVENTS: readonly GameEvent[] = [];

/** The events of the latest tick. Their slots are reused, so a run with no listener allocates nothing. */
export class EventQueue {
  count = 0;
  readonly #slots: Slot[] = [];

  push(name: string, tick: number, source: GameObject | undefined, value: GameEvent['value']): void {
    if (this.count === this.#slots.length) this.#slots.push({ name, tick, source: undefined, x: 0, y: 0, value });
    const slot = this.#slots[this.count++];
    slot.name = name;
    slot.tick = tick;
    slot.source = source?.name;
    slot.x = source ? source.x : 0;
    slot.y = source ? source.y : 0;
    slot.value = value;
  }

  copy(): readonly GameEvent[] {
    return this.count === 0 ? NO_EVENTS : this.#slots.slice(0, this.count).map((slot) => ({ ...slot }));
  }
}
