import { GameError, InputError, rejectArgument, formatSuggestion, validateOptions } from '../state/index.ts';
import { type Binding, validateDeclaredBinding, MAX_PLAYERS } from './bindings.ts';

/** A named input. Game code reads actions by name and never accesses a device. */
export type Action =
  | { readonly kind: 'button'; readonly bindings: readonly Binding[] }
  | {
      readonly kind: 'axis';
      readonly negative: readonly Binding[];
      readonly positive: readonly Binding[];
      /** The stick's other axis, and this axis's direction. */
      readonly stick?: { readonly partner: string; readonly direction: 'x' | 'y' };
    }
  | { readonly kind: 'aim'; readonly direction: 'x' | 'y' };

function validateBindings(builder: string, parameter: string, bindings: readonly Binding[]): void {
  if (!Array.isArray(bindings)) rejectArgument(builder, parameter, 'an array of strings', bindings);
  for (const binding of bindings)
    if (typeof binding !== 'string')
      rejectArgument(builder, `each of ${parameter}`, "a string such as 'KeyA'", binding);
}

/** An action that is held or not. */
export function button(...bindings: Binding[]): Action {
  validateBindings('button', 'bindings', bindings);
  return { kind: 'button', bindings };
}

/** An action from -1 to 1. */
export function axis(negative: readonly Binding[], positive: readonly Binding[]): Action {
  validateBindings('axis', 'negative', negative);
  validateBindings('axis', 'positive', positive);
  return { kind: 'axis', negative, positive };
}

/** Two axes that form a vector of length at most 1, so diagonals are no faster. Spread it into `actions`. */
export function stick(
  x: string,
  y: string,
  bindings: Readonly<Record<'left' | 'right' | 'up' | 'down', readonly Binding[]>>,
): Record<string, Action> {
  validateOptions('stick', bindings, { left: true, right: true, up: true, down: true });
  for (const side of ['left', 'right', 'up', 'down'] as const) validateBindings('stick', side, bindings?.[side]);
  const { left, right, up, down } = bindings;
  return {
    [x]: { kind: 'axis', negative: left, positive: right, stick: { partner: y, direction: 'x' } },
    [y]: { kind: 'axis', negative: up, positive: down, stick: { partner: x, direction: 'y' } },
  };
}

/** Two actions that hold the world position that the player points at. Spread it into `actions`. */
export function aim(x: string, y: string): Record<string, Action> {
  return { [x]: { kind: 'aim', direction: 'x' }, [y]: { kind: 'aim', direction: 'y' } };
}

function getBindings(action: Action): readonly Binding[] {
  if (action.kind === 'aim') return [];
  return action.kind === 'axis' ? [...action.negative, ...action.positive] : action.bindings;
}

/** One tick's input: a value for each action of the first player, then of the second, and so on. */
export type InputFrame = Float64Array;

/** One tick's input by name, such as `{ right: true, 'p2.x': -0.5 }`. */
export type NamedInput = Readonly<Record<string, number | boolean>>;

export const MAX_AIM = 1e9;

/** A game's actions and their indices in an input frame. */
export class ActionSet {
  readonly players: number;
  readonly names: readonly string[];
  /** For each index in a frame: its action, and its label in a log. */
  readonly actions: readonly Action[];
  readonly labels: readonly string[];
  readonly #indexByLabel = new Map<string, number>();

  constructor(actions: Readonly<Record<string, Action>>, players: number) {
    if (!Number.isInteger(players) || players < 1 || players > MAX_PLAYERS) {
      throw new GameError(`players must be an integer from 1 to ${MAX_PLAYERS}, got ${players}.`);
    }
    this.players = players;
    this.names = Object.keys(actions);
    const prefixes = Array.from({ length: players }, (_, index) => (index === 0 ? '' : `p${index + 1}.`));
    this.actions = prefixes.flatMap(() => Object.values(actions));
    this.labels = prefixes.flatMap((prefix) => this.names.map((name) => prefix + name));
    for (const [index, name] of this.names.entries()) {
      if (!/^\p{L}[\p{L}\d_]*$/u.test(name)) throw new GameError(`The action name "${name}" must be one word.`);
      if (!actions[name]?.kind) throw new GameError(`The action "${name}" must be made by button, axis, stick or aim.`);
      for (const binding of getBindings(actions[name])) validateDeclaredBinding(binding, players);
      if (this.findActionIndex(name) !== undefined)
        throw new GameError(`Two actions are named "${name}", letter case aside.`);
      for (const [player, prefix] of prefixes.entries()) {
        this.#indexByLabel.set(prefix + name.toLowerCase(), player * this.names.length + index);
      }
      this.#indexByLabel.set(`p1.${name.toLowerCase()}`, index);
    }
  }

  /** @internal */
  findActionIndex(label: string): number | undefined {
    return this.#indexByLabel.get(label.toLowerCase());
  }

  /** Returns the error message for a label that matches no action. @internal */
  describeUnknownAction(label: string): string {
    return `The game has no action "${label}". ${formatSuggestion(label, this.labels)}`;
  }

  emptyFrame(): InputFrame {
    return new Float64Array(this.labels.length);
  }

  /** Whether any button or axis is non-zero. Aim actions are ignored. */
  isActive(frame: InputFrame): boolean {
    return frame.some((value, index) => value !== 0 && this.actions[index].kind !== 'aim');
  }

  /** Clamps `value` and rounds it to a log's precision. Live input is too, so it equals what is recorded. @internal */
  quantiseValue(index: number, value: number): number {
    const { kind } = this.actions[index];
    if (kind === 'button') return value ? 1 : 0;
    const magnitude = Math.min(Math.abs(value) || 0, kind === 'axis' ? 1 : MAX_AIM);
    return (Math.sign(value) * Math.round(magnitude * 1000)) / 1000 || 0;
  }

  /** Fills `frame` from named values, and sets every other action to 0. @internal */
  fillFrame(frame: InputFrame, input: NamedInput): InputFrame {
    if (typeof input !== 'object' || input === null)
      rejectArgument('step', 'input', 'an object such as { right: true }', input);
    frame.fill(0);
    for (const label in input) {
      const index = this.findActionIndex(label);
      if (index === undefined) throw new InputError(this.describeUnknownAction(label));
      frame[index] = this.quantiseValue(index, Number(input[label]));
    }
    return frame;
  }
}
