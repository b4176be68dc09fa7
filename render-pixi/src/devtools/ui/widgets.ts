import { TICKS_PER_SECOND } from '#core';
import { createButton, createElement } from '../../dom/elements.ts';

const SVG = 'http://www.w3.org/2000/svg';

/** Filled paths in a box of 16 by 16. */
const ICONS = {
  play: 'M4.5 2.5v11l9-5.5z',
  pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  start: 'M2 3h2v10H2zM9.5 3v10L4 8zM15 3v10L9.500 8z',
  end: 'M12 3h2v10h-2zM6.500 3v10L12 8zM1 3v10l5.500-5z',
  back: 'M10.500 3.500h2v9h-2zM9 3.500v9L3 8z',
  forward: 'M3.500 3.500h2v9h-2zM7 3.500v9L13 8z',
  close: 'M4 3L3 4l4 4-4 4 1 1 4-4 4 4 1-1-4-4 4-4-1-1-4 4z',
  plus: 'M7.200 3h1.600v4.200H13v1.600H8.800V13H7.200V8.800H3V7.200h4.200z',
  minus: 'M3 7.200h10v1.600H3z',
};

export type IconName = keyof typeof ICONS;

export function createIcon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', ICONS[name]);
  return svg;
}

export function createTextButton(label: string, onClick: () => void, title = ''): HTMLButtonElement {
  return Object.assign(createButton('rt-button', label, onClick), { title });
}

export function createIconButton(name: IconName, label: string, onClick: () => void, title = label): HTMLButtonElement {
  const button = Object.assign(createButton('rt-button rt-icon', '', onClick), { title, ariaLabel: label });
  button.append(createIcon(name));
  return button;
}

export function createTextInput(className: string, ariaLabel: string, placeholder: string): HTMLInputElement {
  return Object.assign(createElement('input', className), { ariaLabel, placeholder });
}

export function createSelect(label: string, onChange: (value: string) => void): HTMLSelectElement {
  const element = Object.assign(createElement('select', 'rt-button'), { ariaLabel: label });
  element.addEventListener('change', () => onChange(element.value));
  return element;
}

/** Formats `tick` as `1:05.25`, or as `1:05` if `hasFraction` is false. */
export function formatTime(tick: number, hasFraction = true): string {
  const hundredths = Math.floor((100 * tick) / TICKS_PER_SECOND);
  const padTwoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  const minutesAndSeconds = `${Math.floor(hundredths / 6000)}:${padTwoDigits((hundredths / 100) % 60)}`;
  return hasFraction ? `${minutesAndSeconds}.${padTwoDigits(hundredths % 100)}` : minutesAndSeconds;
}

/** Shallow-compares values with those of the previous call, so that a view is rebuilt only on change. */
export class ChangeDetector {
  #previousValues: readonly unknown[] | undefined;

  hasChanged(...values: unknown[]): boolean {
    const previousValues = this.#previousValues;
    this.#previousValues = values;
    return previousValues?.length !== values.length || values.some((value, index) => value !== previousValues[index]);
  }
}
