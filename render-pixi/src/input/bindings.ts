import { type Binding, GameError } from '#core';
import { type ActionSet, checkBinding, isBinding, MOUSE_BUTTONS, PAD_STICKS, parsePlayerPrefix } from '#core/input';
import { formatSuggestion } from '#core/state';
import { getBindingDevice, getControlLabel } from './labels.ts';

/** A button action or half an axis, for one player. */
export interface Control {
  readonly name: string;
  /** The player-facing name. */
  readonly label: string;
  /** The action's index in an input frame, and the sign of the value that this control writes there. */
  readonly actionIndex: number;
  readonly sign: 1 | -1;
  /** Zero-based. */
  readonly player: number;
  readonly defaults: readonly Binding[];
}

const DIRECTIONS: Readonly<Record<string, string>> = {
  left: 'Left',
  right: 'Right',
  up: 'Up',
  down: 'Down',
  'x-': 'Left',
  'x+': 'Right',
  'y-': 'Up',
  'y+': 'Down',
};
const CONVENTIONAL_BUTTONS: Readonly<Record<string, Binding>> = { jump: 'PadA', dash: 'PadX' };
const FALLBACK_BUTTONS = ['PadA', 'PadB', 'PadX', 'PadY', 'PadRB', 'PadLB', 'PadRT', 'PadLT'];

/** Assigns each stick whose axes are not named x and y to the next unused gamepad stick. */
function createStickDefaults({ actions, names }: ActionSet, isLeftTaken: boolean): Map<string, Binding[]> {
  const freeSticks = PAD_STICKS.slice(isLeftTaken ? 1 : 0);
  const defaults = new Map<string, Binding[]>();
  for (const [actionIndex, name] of names.entries()) {
    const action = actions[actionIndex];
    if (action.kind !== 'axis' || action.stick?.direction !== 'x' || Object.hasOwn(DIRECTIONS, `${name}-`)) continue;
    const { partner } = action.stick;
    const stick = freeSticks.shift();
    const halves = { [`${name}-`]: 'Left', [`${name}+`]: 'Right', [`${partner}-`]: 'Up', [`${partner}+`]: 'Down' };
    for (const [half, direction] of Object.entries(halves)) defaults.set(half, stick ? [stick + direction] : []);
  }
  return defaults;
}

/** Default gamepad bindings: directions by name, then sticks, then one button for each remaining action. */
function createGamepadDefaults(actionSet: ActionSet, names: readonly string[]): Map<string, Binding[]> {
  const isLeftStickTaken = names.some((name) => Object.hasOwn(DIRECTIONS, name));
  const sticks = createStickDefaults(actionSet, isLeftStickTaken);
  const freeButtons = FALLBACK_BUTTONS.filter((button) => !names.some((name) => CONVENTIONAL_BUTTONS[name] === button));
  return new Map(
    names.map((name) => {
      if (sticks.has(name)) return [name, sticks.get(name)!];
      if (Object.hasOwn(DIRECTIONS, name)) return [name, [`PadStick${DIRECTIONS[name]}`, `Pad${DIRECTIONS[name]}`]];
      if (Object.hasOwn(CONVENTIONAL_BUTTONS, name)) return [name, [CONVENTIONAL_BUTTONS[name]]];
      return [name, freeButtons.splice(0, 1)];
    }),
  );
}

/** An unprefixed key belongs to player 1. An unprefixed gamepad binding applies to every player's own gamepad. */
function filterPlayerBindings(player: number, declared: readonly Binding[]): Binding[] {
  return declared.flatMap((text) => {
    const { player: owner, bare } = parsePlayerPrefix(text);
    return (owner ? owner === player + 1 : player === 0 || getBindingDevice(bare) === 'gamepad') ? bare : [];
  });
}

function listControls(actionSet: ActionSet): Control[] {
  const { actions, labels, names } = actionSet;
  const controls = actions.flatMap((action, actionIndex): Control[] => {
    const player = Math.floor(actionIndex / names.length);
    const createControl = (suffix: string, sign: 1 | -1, declared: readonly Binding[]): Control => {
      const name = labels[actionIndex] + suffix;
      return {
        name,
        label: getControlLabel(actionSet, name),
        actionIndex,
        sign,
        player,
        defaults: filterPlayerBindings(player, declared),
      };
    };
    if (action.kind === 'button') return [createControl('', 1, action.bindings)];
    return action.kind === 'axis'
      ? [createControl('-', -1, action.negative), createControl('+', 1, action.positive)]
      : [];
  });
  if (controls.some(({ defaults }) => defaults.some((binding) => getBindingDevice(binding) === 'gamepad')))
    return controls;
  const firstPlayerNames = controls.filter(({ player }) => player === 0).map(({ name }) => name);
  const gamepadDefaults = createGamepadDefaults(actionSet, firstPlayerNames);
  return controls.map((control) => ({
    ...control,
    defaults: [...control.defaults, ...gamepadDefaults.get(parsePlayerPrefix(control.name).bare)!],
  }));
}

/** Maps bindings to controls: the game's defaults, with the player's overrides. */
export class Bindings {
  readonly controls: readonly Control[];
  readonly #overrides = new Map<string, readonly Binding[]>();

  /** `storedOverrides` is an earlier value of `overrides`. Entries that are invalid for `actions` are ignored. */
  constructor(actions: ActionSet, storedOverrides: Readonly<Record<string, unknown>> = {}) {
    this.controls = listControls(actions);
    for (const { name } of this.controls) {
      const bindings = storedOverrides[name];
      if (Array.isArray(bindings) && bindings.every(isBinding)) this.#overrides.set(name, bindings);
    }
  }

  get overrides(): Record<string, readonly Binding[]> {
    return Object.fromEntries(this.#overrides);
  }

  getControl(name: string): Control {
    const control = this.controls.find((candidate) => candidate.name === name);
    if (control) return control;
    const names = this.controls.map((candidate) => candidate.name);
    throw new GameError(`Unknown control "${name}". ${formatSuggestion(name, names)}`);
  }

  getBindings(control: Control): readonly Binding[] {
    return this.#overrides.get(control.name) ?? control.defaults;
  }

  /** The controls that `binding` drives. Pass `player` for a gamepad; the keyboard is shared by all players. */
  findControls(binding: Binding, player?: number): Control[] {
    return this.controls.filter(
      (control) => (player ?? control.player) === control.player && this.getBindings(control).includes(binding),
    );
  }

  /** A control that loses its last binding on a device receives the freed one, so that none is left unbound. */
  rebind(name: string, binding: Binding): void {
    checkBinding(binding);
    const control = this.getControl(name);
    const device = getBindingDevice(binding);
    const isSameDevice = (other: Binding): boolean =>
      getBindingDevice(other) === device && MOUSE_BUTTONS.includes(other) === MOUSE_BUTTONS.includes(binding);
    const freed = this.getBindings(control).filter((other) => isSameDevice(other) && other !== binding);
    for (const conflictingControl of this.findControls(binding, device === 'gamepad' ? control.player : undefined)) {
      if (conflictingControl === control) continue;
      const remaining = this.getBindings(conflictingControl).filter((other) => other !== binding);
      if (!remaining.some(isSameDevice)) remaining.unshift(...freed.slice(0, 1));
      this.#overrides.set(conflictingControl.name, remaining);
    }
    this.#overrides.set(name, [binding, ...this.getBindings(control).filter((other) => !isSameDevice(other))]);
  }

  reset(): void {
    this.#overrides.clear();
  }
}
