import type { Binding } from '#core';
import { type OptionKeys, validateOptions } from '#core/state';
import { createDisposer } from '../../dom/listeners.ts';
import type { Session } from '../types.ts';
import { addStyle, createButton, createElement, setText } from '../../dom/elements.ts';
import { ignoreEarlierPresses, trapFocus } from './input-guards.ts';
import { MENU_CSS } from './menu-css.ts';
import { MenuItemView } from './menu-item-view.ts';
import { revealChild, updateScrollIndicators } from './scrolling.ts';
import type { Menu, MenuItem, MenuOptions } from './types.ts';

const NAVIGATION_BINDINGS = {
  up: ['ArrowUp', 'KeyW', 'PadUp', 'PadStickUp'],
  down: ['ArrowDown', 'KeyS', 'PadDown', 'PadStickDown'],
  left: ['ArrowLeft', 'KeyA', 'PadLeft', 'PadStickLeft'],
  right: ['ArrowRight', 'KeyD', 'PadRight', 'PadStickRight'],
  select: ['Enter', 'NumpadEnter', 'Space', 'PadA'],
  back: ['Escape', 'PadB', 'PadStart'],
};

/** How long a menu opened without user input ignores selections, since the player may still be pressing fire or jump. */
const INPUT_GRACE_MS = 400;

const MENU_KEYS: OptionKeys<MenuOptions> = {
  title: true,
  text: true,
  items: true,
  pause: true,
  closable: true,
  className: true,
  onClose: true,
};
const ITEM_KEYS: OptionKeys<MenuItem> = {
  label: true,
  detail: true,
  hint: true,
  disabled: true,
  keepOpen: true,
  select: true,
  adjust: true,
};

/** A player who chooses an item with this label has consented to replacing the saved game. */
const NEW_GAME_LABEL = /^new game$/i;

/** Opens a menu above the game and any other menu. It accepts keyboard, gamepad, mouse and touch input. */
export function openMenu(session: Session, options: MenuOptions): Menu {
  validateOptions('openMenu', options, MENU_KEYS);
  return new OpenMenu(session, options);
}

/** Evaluates and validates `items`. */
export function resolveMenuItems(items: MenuOptions['items']): readonly MenuItem[] {
  const currentItems = typeof items === 'function' ? items() : items;
  for (const item of currentItems) validateOptions('MenuItem', item, ITEM_KEYS);
  return currentItems;
}

/** Whether selecting `item` does nothing but close the menu. */
const isExit = (item: MenuItem): boolean => !item.select && !item.adjust && !item.keepOpen && !item.disabled;

class OpenMenu implements Menu {
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #options: MenuOptions;
  readonly #lifetime = new AbortController();
  readonly #text = createElement('p', '');
  readonly #list = createElement('div', 'retick-items');
  /** Holds the last item if that is an exit, so that it never scrolls out of view. */
  readonly #footer = createElement('div', 'retick-exit');
  /** The exit of a closable menu that has none in its footer. */
  readonly #closeButton = createButton('retick-close', '', () => this.#dismiss());
  readonly #views: MenuItemView[] = [];
  readonly #readyTime: number;
  #items: readonly MenuItem[] = [];
  #currentIndex = 0;

  constructor(session: Session, options: MenuOptions) {
    const { title, text = '', className = '', pause = true } = options;
    const { signal } = this.#lifetime;
    this.#session = session;
    this.#options = options;
    this.#readyTime = session.host.isHandlingUserInput ? 0 : performance.now() + INPUT_GRACE_MS;
    const parts = [createElement('h2', '', title), this.#text, this.#list, this.#footer, this.#closeButton];
    const panel = createElement('div', 'retick-panel', ...parts);
    Object.assign(this.#closeButton, { ariaLabel: 'Close', tabIndex: -1 });
    Object.assign(panel, { role: 'dialog', ariaLabel: title });
    this.element = createElement('div', `retick-menu ${className}`, panel);
    if (typeof text !== 'function') this.#text.append(...(text ? [text] : []));
    this.#refresh();

    const hadFocus = session.element.matches(':focus-within');
    addStyle(session.element, MENU_CSS, signal);
    session.element.append(this.element);
    this.element.addEventListener('close', () => this.close());
    createDisposer(signal, () => this.#removeElement(this.element));
    ignoreEarlierPresses(this.element);
    trapFocus(session.element, this.element, signal);
    const resizeObserver = new ResizeObserver(() => this.#updateScrollIndicators());
    for (const part of [this.#text, this.#list]) resizeObserver.observe(part);
    panel.addEventListener('scroll', () => this.#updateScrollIndicators(), { capture: true });
    const stops = [
      session.controls.capture((binding, isRepeat) => this.#onPress(binding, isRepeat)),
      session.onFrame(() => this.#refresh()),
      createDisposer(session.signal, () => this.#lifetime.abort()),
      () => resizeObserver.disconnect(),
      ...(pause ? [session.pause()] : []),
    ];
    for (const stop of stops) createDisposer(signal, stop);
    const firstEnabledIndex = this.#items.findIndex((item) => !item.disabled);
    this.#setCurrentIndex(Math.max(0, firstEnabledIndex), hadFocus);
    this.#revealCurrentItem();
  }

  get isOpen(): boolean {
    return !this.#lifetime.signal.aborted;
  }

  get #isReady(): boolean {
    return performance.now() >= this.#readyTime;
  }

  close(): void {
    if (!this.isOpen) return;
    this.#lifetime.abort();
    this.#options.onClose?.();
  }

  /** Removing the focused element would move the focus to the document body. */
  #removeElement(part: HTMLElement): void {
    if (part.matches(':focus-within')) this.#session.element.focus({ preventScroll: true });
    part.remove();
  }

  #dismiss(): void {
    if (this.#isReady && this.#options.closable !== false) this.close();
  }

  #refresh(): void {
    const { text, items, closable = true } = this.#options;
    if (typeof text === 'function') setText(this.#text, text());
    this.#items = resolveMenuItems(items);
    const lastIndex = this.#items.length - 1;
    for (const { button } of this.#views.splice(lastIndex + 1)) this.#removeElement(button);
    this.#currentIndex = Math.max(0, Math.min(this.#currentIndex, lastIndex));
    for (const [index, item] of this.#items.entries()) {
      const view = (this.#views[index] ??= this.#createView(index));
      view.update(item, index === this.#currentIndex);
      const parent = index === lastIndex && isExit(item) ? this.#footer : this.#list;
      if (view.button.parentElement === parent) continue;
      this.#removeElement(view.button);
      parent.append(view.button);
    }
    this.#closeButton.toggleAttribute('hidden', !closable || this.#footer.hasChildNodes());
    this.#updateScrollIndicators();
  }

  #updateScrollIndicators(): void {
    for (const part of [this.#text, this.#list]) updateScrollIndicators(part);
  }

  #createView(index: number): MenuItemView {
    const view = new MenuItemView(
      () => this.#select(index),
      (direction) => this.#adjust(index, direction),
    );
    const highlight = (): void => {
      if (index !== this.#currentIndex) this.#setCurrentIndex(index, this.element.matches(':focus-within'));
    };
    for (const type of ['focus', 'pointermove']) view.button.addEventListener(type, highlight);
    return view;
  }

  #setCurrentIndex(index: number, takesFocus: boolean): void {
    this.#currentIndex = index;
    this.#refresh();
    if (takesFocus) this.#views[this.#currentIndex]?.button.focus({ preventScroll: true });
  }

  #revealCurrentItem(): void {
    const view = this.#views[this.#currentIndex];
    if (view) revealChild(this.#list, view.button);
    this.#updateScrollIndicators();
  }

  #adjust(index: number, direction: -1 | 1): void {
    const item = this.#items[index];
    if (!item || item.disabled || !this.#isReady) return;
    item.adjust?.(direction);
    if (this.isOpen) this.#refresh();
  }

  #select(index: number): void {
    const item = this.#items[index];
    if (!item || item.disabled || !this.#isReady) return;
    this.#currentIndex = index;
    if (!item.keepOpen && !item.adjust) this.close();
    const { host } = this.#session;
    const previousRun = host.recorder;
    item.select?.();
    // A `select` that did not restart may have opened a confirmation, which the player can still cancel.
    const isRunChosen = !this.isOpen && (!item.select || host.recorder !== previousRun);
    if (isRunChosen && host.recorder.world.tick === 0 && NEW_GAME_LABEL.test(item.label))
      host.saveHooks?.authoriseNewGame();
    if (this.isOpen) this.#refresh();
  }

  #onPress(binding: Binding, isRepeat: boolean): boolean {
    const [navigation] = Object.entries(NAVIGATION_BINDINGS).find(([, bindings]) => bindings.includes(binding)) ?? [];
    const itemCount = this.#items.length;
    if ((navigation === 'up' || navigation === 'down') && itemCount > 0) {
      this.#setCurrentIndex((this.#currentIndex + (navigation === 'up' ? itemCount - 1 : 1)) % itemCount, true);
      this.#revealCurrentItem();
      // A gamepad has no other way to scroll a long text.
      this.#text.scrollBy(0, (navigation === 'up' ? -0.5 : 0.5) * this.#text.clientHeight);
    } else if (navigation === 'left' || navigation === 'right') {
      this.#adjust(this.#currentIndex, navigation === 'left' ? -1 : 1);
    } else if (navigation === 'select' && !isRepeat) {
      this.#select(this.#currentIndex);
    } else if (navigation === 'back' && !isRepeat) {
      this.#dismiss();
    }
    return navigation !== undefined;
  }
}
