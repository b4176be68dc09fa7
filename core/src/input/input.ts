import { type Digest, GameError, hashKey, rejectArgument, rejectUnknownProperties, Table } from '../state/index.ts';
import type { ActionSet, InputFrame } from './actions.ts';

const VALUE = 0;
const EDGES = 2;
const PRESSED = 1;
const RELEASED = 2;

function rejectAction(action: unknown): never {
  rejectArgument('world.input', 'action', 'a string', action);
}

/** The current tick's input. Select a player by 1-based number, or by prefix as in a log: `p2.fire`. */
export class Input {
  /** @internal One row per index in an input frame. */
  readonly table = new Table(2);
  readonly #actions: ActionSet;
  readonly #indexByLabel: ReadonlyMap<string, number>;

  /** @internal */
  constructor(actions: ActionSet) {
    this.#actions = actions;
    this.#indexByLabel = new Map(actions.labels.map((label, index) => [label, index]));
    for (const _ of actions.labels) this.table.append();
    Object.freeze(this);
  }

  static {
    rejectUnknownProperties(
      this,
      (_input, property) => `world.input has no property "${property}". Input is read-only: pass it to world.step.`,
    );
  }

  /** How many players the game has. */
  get players(): number {
    return this.#actions.players;
  }

  /** @internal Whether the game has no actions at all. */
  get isEmpty(): boolean {
    return this.#indexByLabel.size === 0;
  }

  /** Whether the game declares this action. */
  has(action: string): boolean {
    if (typeof action !== 'string') rejectAction(action);
    return this.#indexByLabel.has(action);
  }

  /** Whether a button is down, or an axis is off centre. */
  held(action: string, player = 1): boolean {
    return this.axis(action, player) !== 0;
  }

  /** Whether an action is held now and was not before. A press during hit-stop waits for the game to resume. */
  pressed(action: string, player = 1): boolean {
    return (this.table.ints[2 * this.#getRowOffset(action, player) + EDGES] & PRESSED) !== 0;
  }

  /** Whether an action was held before and is not now. */
  released(action: string, player = 1): boolean {
    return (this.table.ints[2 * this.#getRowOffset(action, player) + EDGES] & RELEASED) !== 0;
  }

  /** An axis from -1 to 1, an aim's world coordinate, or a button as 0 or 1. */
  axis(action: string, player = 1): number {
    return this.table.floats[this.#getRowOffset(action, player) + VALUE];
  }

  /** Like `axis`, but 0 if the game has no such action. It suits controllers that serve many games. */
  optional(action: string, player = 1): number {
    const index = this.#indexByLabel.get(action);
    if (typeof action !== 'string') rejectAction(action);
    return index === undefined ? 0 : this.table.floats[this.#getRowOffset(action, player, index) + VALUE];
  }

  #getRowOffset(action: string, player: number, index = this.#indexByLabel.get(action)): number {
    const { players, names } = this.#actions;
    if (index === undefined) this.#rejectUnknownAction(action);
    if (!(player >= 1 && player <= players && (player | 0) === player)) this.#rejectPlayer(player);
    return 2 * (index < names.length ? (player - 1) * names.length + index : index);
  }

  #rejectUnknownAction(action: string): never {
    if (typeof action !== 'string') rejectAction(action);
    throw new GameError(this.#actions.describeUnknownAction(action));
  }

  #rejectPlayer(player: number): never {
    if (!Number.isInteger(player)) rejectArgument('world.input', 'player', 'an integer', player);
    throw new GameError(`There is no player ${player}. Set \`players\` in defineGame, which is now ${this.players}.`);
  }

  /** @internal `keepEdges` retains the presses and releases that gameplay has not processed yet. */
  applyFrame(frame: InputFrame, keepEdges: boolean): void {
    const { floats, ints, end } = this.table;
    for (let rowOffset = 0; rowOffset < end; rowOffset += 2) {
      const value = frame[rowOffset >> 1];
      const wasHeld = floats[rowOffset + VALUE] !== 0;
      const edge = (value !== 0) === wasHeld ? 0 : wasHeld ? RELEASED : PRESSED;
      ints[2 * rowOffset + EDGES] = (keepEdges ? ints[2 * rowOffset + EDGES] : 0) | edge;
      floats[rowOffset + VALUE] = value;
    }
  }

  /** @internal */
  addTo(digest: Digest): void {
    for (const [index, label] of this.#actions.labels.entries()) {
      const value = this.table.floats[2 * index + VALUE];
      if (value !== 0) digest.add(hashKey(`input ${label}`), value);
    }
  }
}
