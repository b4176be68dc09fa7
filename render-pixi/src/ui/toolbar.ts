import { GameError, formatSuggestion } from '#core/state';
import { createDisposer } from '../dom/listeners.ts';
import { createButton } from '../dom/elements.ts';
import type { Shell } from './shell.ts';

export type Corner = 'top-right' | 'top-left' | 'bottom-right' | 'bottom-left';

/**
 * The row of small buttons that starts with "Save replay". During play it collapses to thin tabs at the edge.
 * On a touch screen or in a narrow element it is one button, which lists the others in a menu.
 */
export interface Toolbar {
  button(label: string, onClick: () => void): HTMLButtonElement;
  toggle(label: string, isOn: boolean, onChange: (isOn: boolean) => void): HTMLButtonElement;
  /** Moves the row, which starts at the top right. */
  place(corner: Corner): void;
}

const CORNERS: readonly Corner[] = ['top-right', 'top-left', 'bottom-right', 'bottom-left'];
const COLLAPSE_DELAY_SECONDS = 2;

/** Adds buttons to `row`, and removes them when `signal` aborts. */
export function createToolbar(row: HTMLElement, signal: AbortSignal): Toolbar {
  function button(label: string, onClick: () => void): HTMLButtonElement {
    const element = createButton('retick-tool', label, onClick);
    row.prepend(element);
    createDisposer(signal, () => element.remove());
    return element;
  }

  function toggle(label: string, isOn: boolean, onChange: (isOn: boolean) => void): HTMLButtonElement {
    const element = button(label, () => {
      const next = element.ariaPressed !== 'true';
      element.ariaPressed = String(next);
      onChange(next);
    });
    element.ariaPressed = String(isOn);
    return element;
  }

  function place(corner: Corner): void {
    if (!CORNERS.includes(corner))
      throw new GameError(`Unknown toolbar corner "${corner}". ${formatSuggestion(corner, CORNERS)}`);
    row.dataset.corner = corner;
    createDisposer(signal, () => delete row.dataset.corner);
  }

  return { button, toggle, place };
}

/**
 * Collapses the toolbar after `COLLAPSE_DELAY_SECONDS` of play without pointer movement. Call the result on each frame.
 * If `usesPointer` returns true, pointer movement is gameplay input, so only movement over the toolbar counts.
 */
export function collapseDuringPlay(
  { element, toolbar, signal }: Shell,
  usesPointer: () => boolean,
): (seconds: number, isPlaying: boolean) => void {
  let idleSeconds = 0;
  const onMove = ({ target }: Event): void => {
    if (toolbar.contains(target as Node) || !usesPointer()) idleSeconds = 0;
  };
  element.addEventListener('pointermove', onMove, { signal });
  return (seconds, isPlaying) => {
    idleSeconds = isPlaying ? idleSeconds + seconds : 0;
    toolbar.classList.toggle('retick-folded', idleSeconds > COLLAPSE_DELAY_SECONDS);
  };
}
