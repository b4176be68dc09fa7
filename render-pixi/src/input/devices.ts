import type { Binding, Game, InputFrame, World } from '#core';
import { checkBinding } from '#core/input';
import { Listeners, type Stop } from '../dom/listeners.ts';
import { StorageEntry } from '../dom/storage.ts';
import type { Controls, Device } from './types.ts';
import { getBindingDevice } from './labels.ts';
import { Bindings } from './bindings.ts';
import { Gamepads } from './gamepads.ts';
import { listenToKeys } from './keyboard.ts';
import { trackKeyboardLayout } from './keyboard-layout.ts';
import { InputAggregator, PRESS_THRESHOLD } from './input-aggregator.ts';
import { listenToMouse } from './mouse.ts';
import { getDefaultAim } from './default-aim.ts';
import { createTouchControls } from './touch.ts';

type InputCapture = Parameters<Controls['capture']>[0];

const getSourceId = (binding: Binding, playerSlot?: number): string => `${binding} ${playerSlot}`;

const UNSUPPORTED_GAMEPAD = 'This browser does not recognise your gamepad’s buttons. Try another gamepad or browser.';

/** Routes each press of any device: to an open menu, else to a page's shortcut, else to the game's actions. */
export class Devices {
  bindings!: Bindings;
  device: Device = 'keyboard';
  /** True during start-up, and while a shortcut, menu or button is being handled. `poll` clears it on each frame. */
  isHandlingUserInput = true;
  /** Called when the device or a binding changes. */
  readonly changeListeners = new Listeners<() => void>();
  readonly #element: HTMLElement;
  readonly #captures = new Listeners<InputCapture>();
  readonly #shortcuts = new Listeners<{ readonly bindings: readonly Binding[]; readonly listener: () => void }>();
  readonly #gamepads: Gamepads;
  readonly #pressedSources = new Set<string>();
  /** Presses consumed by a menu or shortcut. They are masked until release, so closing a menu triggers no action. */
  readonly #consumedPresses = new Set<string>();
  /** Presses that began before the latest capture. Their auto-repeat does not reach it. */
  readonly #earlierPresses = new Set<string>();
  #game!: Game;
  #aggregator!: InputAggregator;
  #touchControls: HTMLElement | undefined;
  #pointer: PointerEvent | undefined;

  constructor(element: HTMLElement, game: Game, showNotice: (message: string) => void, signal: AbortSignal) {
    this.#element = element;
    this.#gamepads = new Gamepads(this.#setLevel.bind(this), () => showNotice(UNSUPPORTED_GAMEPAD));
    this.setGame(game);
    this.#setDevice(matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard');
    const isGameKey = (binding: Binding): boolean => this.bindings.findControls(binding).length > 0;
    const press = (binding: Binding): boolean => this.#setLevel(binding, 1);
    const release = (binding: Binding): boolean => this.#setLevel(binding, 0);
    const repeat = (binding: Binding): boolean => {
      const inputCapture = this.#captures.last;
      if (!inputCapture) return isGameKey(binding);
      return this.#earlierPresses.has(getSourceId(binding)) || inputCapture(binding, true);
    };
    trackKeyboardLayout(element, () => this.#notifyChange(), signal);
    listenToKeys(element, { isGameKey, press, repeat, release }, signal);
    const setPointer = (pointer: PointerEvent): void => void (this.#pointer = pointer);
    listenToMouse(element, { isGameKey, setPointer, setLevel: this.#setLevel.bind(this) }, signal);
    const onPointerDown = ({ pointerType }: PointerEvent): void => {
      if (pointerType === 'touch') this.#setDevice('touch');
    };
    element.addEventListener('pointerdown', onPointerDown, { signal });
    // A click on the canvas itself is gameplay input.
    const onClick = ({ target }: Event): boolean => (this.isHandlingUserInput ||= target !== element);
    element.addEventListener('click', onClick, { signal, capture: true });
  }

  /** Switches to `game`. Held input persists unless its id, actions or player count differ. */
  setGame(game: Game): void {
    const { actions } = game;
    const serialiseInputConfig = (candidate?: Game): string =>
      JSON.stringify([candidate?.id, candidate?.options.actions, candidate?.options.players]);
    if (serialiseInputConfig(game) === serialiseInputConfig(this.#game)) return;
    this.bindings = new Bindings(actions, new StorageEntry(game.id, 'bindings').readSettings());
    this.#game = game;
    this.#aggregator = new InputAggregator(actions);
    this.#touchControls?.remove();
    this.#touchControls = createTouchControls(actions, this.bindings.controls, (control, level) => {
      this.#aggregator.setLevel(`touch ${control.name}`, [control], this.#captures.last ? 0 : level);
    });
    this.#element.append(this.#touchControls);
  }

  /** Whether the game reads the pointer's position. */
  get usesAim(): boolean {
    return this.#game.actions.actions.some(({ kind }) => kind === 'aim');
  }

  /** Polls state that fires no events: gamepads, and the world position of a stationary pointer. */
  poll(toWorld: (pointer: PointerEvent) => { x: number; y: number }, world: World): void {
    const hasFocus = document.hasFocus() && this.#element.matches(':focus-within');
    // The API is missing outside secure contexts, and throws in a frame whose permissions policy forbids it.
    let pads: (Gamepad | null)[] = [];
    try {
      pads = navigator.getGamepads();
    } catch {}
    this.#gamepads.poll(pads, hasFocus);
    this.isHandlingUserInput = false;
    if (this.#captures.last || !this.usesAim) return;
    const { x, y } = this.#pointer ? toWorld(this.#pointer) : getDefaultAim(world);
    this.#aggregator.setAim(x, y);
  }

  sample(): InputFrame {
    return this.#aggregator.sample();
  }

  clearBufferedPresses(): void {
    this.#aggregator.clearBufferedPresses();
  }

  capture(inputCapture: InputCapture, signal: AbortSignal): Stop {
    for (const sourceId of this.#pressedSources) {
      this.#consumedPresses.add(sourceId);
      this.#earlierPresses.add(sourceId);
    }
    this.#aggregator.releaseAll();
    return this.#captures.add(inputCapture, signal);
  }

  addShortcut(bindings: readonly Binding[], listener: () => void, signal: AbortSignal): Stop {
    bindings.forEach(checkBinding);
    return this.#shortcuts.add({ bindings, listener }, signal);
  }

  /** Call after changing `bindings`. */
  saveBindings(): void {
    new StorageEntry(this.#game.id, 'bindings').write(this.bindings.overrides);
    this.#notifyChange();
  }

  /** Returns whether a capture, shortcut or control handled `binding`. Only gamepads pass `playerSlot`. */
  #setLevel(binding: Binding, level: number, playerSlot?: number): boolean {
    const sourceId = getSourceId(binding, playerSlot);
    const isPress = level >= PRESS_THRESHOLD && !this.#pressedSources.has(sourceId);
    if (isPress) this.#pressedSources.add(sourceId);
    // Hysteresis, so that stick jitter does not repeat presses in a menu.
    if (level < PRESS_THRESHOLD / 2) this.#pressedSources.delete(sourceId);
    if (level === 0) this.#consumedPresses.delete(sourceId);
    if (isPress) this.#earlierPresses.delete(sourceId);
    if (isPress) this.#setDevice(getBindingDevice(binding));

    const inputCapture = this.#captures.last;
    const shortcut = isPress && [...this.#shortcuts].findLast(({ bindings }) => bindings.includes(binding));
    if (level > 0 && (inputCapture || shortcut)) this.#consumedPresses.add(sourceId);
    // A single-player game accepts any gamepad.
    const controls = this.bindings.findControls(binding, this.#game.actions.players === 1 ? undefined : playerSlot);
    this.#aggregator.setLevel(sourceId, controls, this.#consumedPresses.has(sourceId) ? 0 : level);
    if (isPress && (inputCapture || shortcut)) this.isHandlingUserInput = true;
    if (inputCapture) return isPress && inputCapture(binding, false);
    if (shortcut) shortcut.listener();
    return Boolean(shortcut) || controls.length > 0;
  }

  #setDevice(device: Device): void {
    if (this.#element.dataset.device === device) return;
    this.#element.dataset.device = this.device = device;
    this.#notifyChange();
  }

  #notifyChange(): void {
    for (const listener of this.changeListeners) listener();
  }
}
