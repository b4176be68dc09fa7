import { createButton, createElement, setText } from '../../dom/elements.ts';
import type { MenuItem } from './types.ts';

/** Arrows that a `detail` has of its own. The view draws them as separate targets. */
const DETAIL_ARROWS = /^‹\s*|\s*›$/g;

/** The button of one menu item. It is reused and relabelled, which preserves the focus and any click in progress. */
export class MenuItemView {
  readonly button: HTMLButtonElement;
  readonly #label = createElement('span', '');
  readonly #detail = createElement('span', '');
  readonly #hint = createElement('small', '');
  readonly #value = createElement('output', '');
  readonly #arrows: readonly HTMLElement[];

  constructor(onSelect: () => void, onAdjust: (direction: -1 | 1) => void) {
    this.button = createButton('retick-item', '', onSelect);
    this.button.append(this.#label, this.#detail, this.#hint);
    this.#arrows = ([-1, 1] as const).map((direction) => {
      const arrow = createElement('b', 'retick-adjust', direction < 0 ? '‹' : '›');
      arrow.addEventListener('click', (event) => {
        event.stopPropagation();
        onAdjust(direction);
      });
      return arrow;
    });
  }

  update({ label, detail = '', hint = '', disabled = false, adjust }: MenuItem, isCurrent: boolean): void {
    const { button } = this;
    setText(this.#label, label);
    setText(this.#hint, hint);
    const hasArrows = this.#detail.contains(this.#value);
    if (adjust && !hasArrows) this.#detail.replaceChildren(this.#arrows[0], this.#value, this.#arrows[1]);
    if (adjust) setText(this.#value, detail.replaceAll(DETAIL_ARROWS, ''));
    else setText(this.#detail, detail);
    const state = { ariaDisabled: String(disabled), ariaCurrent: String(isCurrent) };
    if (button.ariaDisabled !== state.ariaDisabled || button.ariaCurrent !== state.ariaCurrent)
      Object.assign(button, state);
  }
}
