import { getControlLabel } from '../input/labels.ts';
import type { Session } from '../session/types.ts';
import { createElement } from '../dom/elements.ts';

/** Fills `list` with the binding and label of each control. */
export function showKeys({ controls, game }: Session, list: HTMLElement): void {
  list.replaceChildren();
  for (const name of controls.names)
    list.append(createElement('li', '', controls.promptElement(name), getControlLabel(game.actions, name)));
}
