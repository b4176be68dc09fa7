import type { ActionSet, InputFrame } from '../../input/index.ts';
import type { Random } from '../../math/index.ts';
import type { GameObject } from '../../world/index.ts';

/** One physical control: a button, an axis, a stick or a pointer. */
export interface Control {
  readonly kind: 'button' | 'axis' | 'stick' | 'aim';
  /** From 0. */
  readonly player: number;
  /** Its indices in an `InputFrame`. */
  readonly actionIndexes: readonly number[];
  /** Each combination of values at full deflection, in the order of `actionIndexes`. */
  readonly settings: readonly (readonly number[])[];
}

const DIAGONAL = 0.707;
const SETTINGS = {
  button: [[1]],
  axis: [[1], [-1]],
  stick: [1, -1].flatMap((sign) => [
    [sign, 0],
    [0, sign],
    [sign * DIAGONAL, DIAGONAL],
    [sign * DIAGONAL, -DIAGONAL],
  ]),
  aim: [],
};
const AIM_RANGE = 400;

export function listControls({ actions, names }: ActionSet): Control[] {
  return actions.flatMap((action, actionIndex): Control[] => {
    const player = Math.floor(actionIndex / names.length);
    const createControl = (kind: Control['kind'], ...actionIndexes: number[]): Control[] => [
      { kind, player, actionIndexes, settings: SETTINGS[kind] },
    ];
    if (action.kind === 'button') return createControl('button', actionIndex);
    // `aim` declares its x and then its y.
    if (action.kind === 'aim')
      return action.direction === 'x' ? createControl('aim', actionIndex, actionIndex + 1) : [];
    if (!action.stick) return createControl('axis', actionIndex);
    const partner = player * names.length + names.indexOf(action.stick.partner);
    return action.stick.direction === 'x' ? createControl('stick', actionIndex, partner) : [];
  });
}

export const isHeld = (frame: InputFrame, { actionIndexes }: Control): boolean =>
  actionIndexes.some((actionIndex) => frame[actionIndex] !== 0);

export const isSameFrame = (a: InputFrame, b: InputFrame): boolean =>
  a === b || a.every((value, actionIndex) => value === b[actionIndex]);

/** A copy of `frame` with `control` set to `values`, or released if they are omitted. */
export function withControl(frame: InputFrame, { actionIndexes }: Control, values: readonly number[] = []): InputFrame {
  const changed = frame.slice();
  for (const [valueIndex, actionIndex] of actionIndexes.entries()) changed[actionIndex] = values[valueIndex] ?? 0;
  return changed;
}

/** The objects from which aim targets are chosen. */
export interface AimContext {
  getPlayerObject(player: number): GameObject | undefined;
  objects(): readonly GameObject[];
}

/** Generates human-like random input: a few controls at a time, and one change at a time. */
export class InputGenerator {
  readonly #controls: readonly Control[];
  readonly #random: Random;
  readonly #aimContext: AimContext;
  readonly #usesFineInput: boolean;
  #enabledControls: readonly Control[] = [];

  /** With `usesFineInput`, it also generates taps of a few ticks, and more partial axis values. */
  constructor(actions: ActionSet, random: Random, aimContext: AimContext, usesFineInput: boolean) {
    this.#controls = listControls(actions);
    this.#random = random;
    this.#aimContext = aimContext;
    this.#usesFineInput = usesFineInput;
  }

  /** Starts a rollout. Each enables a random subset of the controls, so that the others do not cancel their effect. */
  beginRollout(frame: InputFrame): InputFrame {
    const random = this.#random;
    const enabledRatio = random.range(0.2, 0.8);
    this.#enabledControls = this.#controls.filter(() => random.chance(enabledRatio));
    if (random.chance(0.25)) return frame;
    return this.#changeControl(random.chance(0.3) ? new Float64Array(frame.length) : frame, this.#controls);
  }

  generateFrame(frame: InputFrame): InputFrame {
    const changed = this.#changeControl(frame, this.#enabledControls);
    return this.#random.chance(0.2) ? this.#changeControl(changed, this.#enabledControls) : changed;
  }

  /** The ticks to hold `frame` for. An idle frame can last longer, to wait for a moving platform. */
  chooseDuration(frame: InputFrame): number {
    const random = this.#random;
    if (this.#usesFineInput && random.chance(0.25)) return random.int(1, 4);
    const maxMultiple = 2 << random.int(0, frame.some(Boolean) ? 3 : 5);
    return 4 * random.int(1, maxMultiple);
  }

  #changeControl(frame: InputFrame, candidates: readonly Control[]): InputFrame {
    if (candidates.length === 0) return frame;
    const random = this.#random;
    const control = random.pick(candidates);
    if (isHeld(frame, control) && (control.kind === 'button' || random.chance(0.25)))
      return withControl(frame, control);
    const held = this.#controls.filter((other) => other.player === control.player && isHeld(frame, other));
    const shouldRelease = held.length > 0 && random.chance(held.length > 1 ? 0.8 : 0.25);
    return withControl(
      shouldRelease ? withControl(frame, random.pick(held)) : frame,
      control,
      this.#chooseSetting(control),
    );
  }

  #chooseSetting({ kind, player, settings }: Control): readonly number[] {
    const random = this.#random;
    if (kind === 'aim') return this.#chooseAimTarget(player);
    const setting = random.pick(settings);
    if (kind === 'button' || !random.chance(this.#usesFineInput ? 0.3 : 0.05)) return setting;
    return setting.map((value) => Math.trunc(value * random.int(1, 10)) / 10 + 0);
  }

  /** The position of an object, biased towards near ones, or a random point near the player. */
  #chooseAimTarget(player: number): number[] {
    const random = this.#random;
    const { x = 0, y = 0 } = this.#aimContext.getPlayerObject(player) ?? {};
    const objects = this.#aimContext.objects();
    if (objects.length === 0 || random.chance(0.4))
      return [x, y].map((value) => Math.round(value) + random.int(-AIM_RANGE, AIM_RANGE));
    const getDistance = (object: GameObject): number => Math.abs(object.x - x) + Math.abs(object.y - y);
    const samples = Array.from({ length: random.int(1, 4) }, () => random.pick(objects));
    const nearest = samples.reduce((a, b) => (getDistance(b) < getDistance(a) ? b : a));
    return [Math.round(nearest.x) + 0, Math.round(nearest.y) + 0];
  }
}
