import type { ActionSet } from '#core/input';
import { createElement } from '../dom/elements.ts';
import type { Control } from './bindings.ts';
import { applyDeadZone } from './gamepads.ts';

type LevelSetter = (control: Control, level: number) => void;

const GLYPHS = new Map(Object.entries({ left: '◀\uFE0E', up: '▲', down: '▼', right: '▶\uFE0E' }));

const RELEASE_EVENTS = ['pointerup', 'pointercancel', 'lostpointercapture'] as const;

/** Captures one pointer at a time. `onChange` receives no event when it is released, cancelled or lost. */
function trackPointer(element: HTMLElement, onChange: (event?: PointerEvent) => void): void {
  let activePointerId: number | undefined;
  element.addEventListener('pointerdown', (event) => {
    activePointerId = event.pointerId;
    element.classList.add('retick-held');
    onChange(event);
    element.setPointerCapture(activePointerId);
  });
  element.addEventListener('pointermove', (event) => event.pointerId === activePointerId && onChange(event));
  for (const type of RELEASE_EVENTS) {
    element.addEventListener(type, (event) => {
      if (event.pointerId !== activePointerId) return;
      activePointerId = undefined;
      element.classList.remove('retick-held');
      onChange();
    });
  }
}

/** The touch buttons. A pointer holds the last button that it was over, so a thumb can slide from one to another. */
class TouchButtons {
  readonly #controls = new Map<Element, Control>();
  readonly #heldByPointer = new Map<number, Element>();
  readonly #setLevel: LevelSetter;

  constructor(setLevel: LevelSetter) {
    this.#setLevel = setLevel;
  }

  createButton(control: Control): HTMLElement {
    const { label } = control;
    const button = createElement('button', 'retick-key', GLYPHS.get(label) ?? label);
    Object.assign(button, { type: 'button', ariaLabel: label, tabIndex: -1 });
    button.dataset.control = label;
    this.#controls.set(button, control);
    button.addEventListener('pointerdown', ({ pointerId }) => {
      this.#setHeldButton(pointerId, button);
      button.setPointerCapture(pointerId);
    });
    button.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (!this.#heldByPointer.has(pointerId)) return;
      const target = (button.getRootNode() as Document | ShadowRoot).elementFromPoint(clientX, clientY);
      if (target && this.#controls.has(target)) this.#setHeldButton(pointerId, target);
    });
    for (const type of RELEASE_EVENTS)
      button.addEventListener(type, ({ pointerId }) => this.#setHeldButton(pointerId, undefined));
    return button;
  }

  #setHeldButton(pointerId: number, button: Element | undefined): void {
    const previousButton = this.#heldByPointer.get(pointerId);
    if (button === previousButton) return;
    if (button) this.#heldByPointer.set(pointerId, button);
    else this.#heldByPointer.delete(pointerId);
    for (const changedButton of [previousButton, button]) {
      if (!changedButton) continue;
      const isHeld = [...this.#heldByPointer.values()].includes(changedButton);
      changedButton.classList.toggle('retick-held', isHeld);
      this.#setLevel(this.#controls.get(changedButton)!, Number(isHeld));
    }
  }
}

function createTouchStick([left, right, up, down]: readonly Control[], setLevel: LevelSetter): HTMLElement {
  const knob = createElement('div', 'retick-knob');
  const stick = Object.assign(createElement('div', 'retick-stick', knob), { role: 'group', ariaLabel: 'Stick' });
  trackPointer(stick, (event) => {
    const box = stick.getBoundingClientRect();
    const radius = box.width / 3;
    const [x, y] = event
      ? applyDeadZone(
          (event.clientX - box.x - box.width / 2) / radius,
          (event.clientY - box.y - box.height / 2) / radius,
        )
      : [0, 0];
    knob.style.translate = `${x * radius}px ${y * radius}px`;
    setLevel(left, Math.max(0, -x));
    setLevel(right, Math.max(0, x));
    setLevel(up, Math.max(0, -y));
    setLevel(down, Math.max(0, y));
  });
  return stick;
}

/** Creates player 1's on-screen controls: directions on the left, other actions on the right. */
export function createTouchControls(
  actions: ActionSet,
  controls: readonly Control[],
  setLevel: LevelSetter,
): HTMLElement {
  const buttons = new TouchButtons(setLevel);
  const arrows = createElement('div', 'retick-arrows');
  const left = createElement('div', 'retick-thumb', arrows);
  const right = createElement('div', 'retick-thumb');
  const getActionControls = (name: string): Control[] =>
    controls.filter(({ actionIndex }) => actionIndex === actions.findActionIndex(name));
  for (const [actionIndex, name] of actions.names.entries()) {
    const action = actions.actions[actionIndex];
    if (action.kind !== 'axis' || !action.stick) {
      for (const control of getActionControls(name))
        (GLYPHS.has(control.label) ? arrows : right).append(buttons.createButton(control));
    } else if (action.stick.direction === 'x') {
      const stick = createTouchStick([name, action.stick.partner].flatMap(getActionControls), setLevel);
      (left.childElementCount === 1 ? left : right).prepend(stick);
    }
  }
  const pad = createElement('div', 'retick-touch', left, right);
  // A long press would open the context menu, and a tap would move the focus out of the game.
  for (const type of ['contextmenu', 'mousedown']) pad.addEventListener(type, (event) => event.preventDefault());
  return pad;
}
