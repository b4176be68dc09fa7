import type { Stop } from '../dom/listeners.ts';
import { addStyle, createElement } from '../dom/elements.ts';
import { Layout } from './layout.ts';
import { SHELL_CSS } from './shell-css.ts';

const NOTICE_DURATION_MS = 8000;

/** The lines of an error's stack that end in a source location, in any browser's format. */
export function extractStackFrames({ stack = '', name }: Error): string {
  if (name === 'InputError') return '';
  const frames = stack.split('\n').filter((line) => /:\d+:\d+\)?$/.test(line));
  return frames.map((line) => line.trim().replaceAll(location.origin, '')).join('\n');
}

/** A game's root element, with its toolbar, error panel and notices. */
export class Shell {
  readonly toolbar = createElement('div', 'retick-toolbar');
  /** Notices and hints, stacked clear of the toolbar, touch controls and menus. */
  readonly messages = createElement('div', 'retick-messages');
  readonly element = createElement('div', 'retick', this.toolbar, this.messages);
  readonly layout: Layout;
  readonly #lifetime = new AbortController();
  #error: HTMLElement | undefined;
  #notice: HTMLElement | undefined;

  constructor(parent: HTMLElement, label: string) {
    const { element, toolbar, signal } = this;
    Object.assign(element, { tabIndex: 0, role: 'application', ariaLabel: label });
    addStyle(parent, SHELL_CSS, signal);
    parent.append(element);
    this.layout = new Layout(this, signal);
    const focus = (): void => void (element.matches(':focus-within') || element.focus({ preventScroll: true }));
    element.addEventListener('pointerdown', focus, { signal });
    // A clicked button must not take the focus, or the next Space press would activate it again.
    toolbar.addEventListener('mousedown', (event) => event.preventDefault(), { signal });
  }

  /** Aborts on `close`. */
  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  get hasError(): boolean {
    return this.#error !== undefined;
  }

  /** Shows `error` and dispatches a bubbling `retickerror` event with it as `detail`. `undefined` hides the panel. */
  showError(error: unknown): void {
    this.#error?.remove();
    this.#error = undefined;
    if (error === undefined) return;
    const [message, frames] = error instanceof Error ? [error.message, extractStackFrames(error)] : [String(error), ''];
    const heading = createElement('h2', '', 'The game has stopped');
    this.#error = createElement('div', 'retick-error', heading, createElement('p', '', message));
    const summary = createElement('summary', '', 'Where');
    if (frames) this.#error.append(createElement('details', '', summary, createElement('pre', '', frames)));
    this.#error.role = 'alert';
    this.element.append(this.#error);
    this.#error.dispatchEvent(new CustomEvent('retickerror', { detail: error, bubbles: true, composed: true }));
  }

  /** Shows `message` for `NOTICE_DURATION_MS` without taking input. The result hides it early. */
  showNotice(message: string): Stop {
    this.#notice?.remove();
    const notice = Object.assign(createElement('div', 'retick-notice', message), { role: 'alert' });
    this.messages.prepend((this.#notice = notice));
    const hideNotice = (): void => notice.remove();
    setTimeout(hideNotice, NOTICE_DURATION_MS);
    return hideNotice;
  }

  close(): void {
    this.#lifetime.abort();
    this.element.remove();
  }
}
