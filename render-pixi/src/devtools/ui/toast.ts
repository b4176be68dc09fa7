import { createElement } from '../../dom/elements.ts';
import { extractStackFrames } from '../../ui/shell.ts';
import type { ErrorMessage, MessageStore } from '../messages.ts';
import { ChangeDetector, createIconButton } from './widgets.ts';

const MS_PER_LINE = 4000;

/** Displays a `MessageStore` above the game, and times out its transient text. */
export class Toast {
  readonly element = createElement('div', 'rt rt-notice');
  readonly #messages: MessageStore;
  readonly #info = Object.assign(createElement('div', ''), { role: 'status' });
  readonly #error = Object.assign(createElement('div', ''), { role: 'alert' });
  readonly #infoChange = new ChangeDetector();
  readonly #errorChange = new ChangeDetector();

  constructor(messages: MessageStore) {
    this.#messages = messages;
    this.element.append(this.#error, this.#info);
  }

  update(): void {
    const messages = this.#messages;
    const { info, error } = messages;
    if (this.#errorChange.hasChanged(error)) this.#renderError(error);
    if (!this.#infoChange.hasChanged(info)) return;
    if (!info) return this.#info.replaceChildren();
    this.#info.replaceChildren(createElement('p', '', info.text));
    setTimeout(() => messages.info === info && (messages.info = undefined), MS_PER_LINE * info.text.split('\n').length);
  }

  #renderError(message: ErrorMessage | undefined): void {
    if (!message) return this.#error.replaceChildren();
    const { source, heading, error } = message;
    const [cause, ...quoted] = (error instanceof Error ? error.message : String(error)).split('\n');
    this.#error.replaceChildren(
      ...(heading ? [createElement('b', '', heading)] : []),
      createElement('p', '', cause),
      createElement('pre', '', quoted.join('\n').trimEnd()),
      createElement('pre', '', error instanceof Error ? extractStackFrames(error) : ''),
      createIconButton('close', 'Dismiss', () => this.#messages.clearError(source)),
    );
    // `traceErrors` handles this event by source-mapping each location, and shortens the stack in the last `pre`.
    this.#error.dispatchEvent(new Event('retickerror', { bubbles: true }));
  }
}
