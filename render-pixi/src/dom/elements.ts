import type { Recorder } from '#core';
import { createDisposer } from './listeners.ts';

/** Creates an element. String children become text nodes, never markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Creates a button that does not submit a form. */
export function createButton(className: string, label: string, onClick: () => void): HTMLButtonElement {
  const button = Object.assign(createElement('button', className, label), { type: 'button' });
  button.addEventListener('click', () => onClick());
  return button;
}

/** Skips the DOM write if `text` is unchanged, so it can be called on every frame. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Adds `css` to the document or shadow root of `element`. Unlike a `<style>`, this needs no `unsafe-inline`. */
export function addStyle(element: Element, css: string, signal: AbortSignal): void {
  const root = element.getRootNode();
  const tree = root instanceof ShadowRoot ? root : document;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  tree.adoptedStyleSheets.push(sheet);
  createDisposer(signal, () => (tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((other) => other !== sheet)));
}

export function downloadText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(createElement('a', ''), { href, download: name }).click();
  // Some browsers read the blob only after the save dialog closes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads the log of `run`, named after its game. */
export function downloadLog(run: Recorder, suffix = ''): void {
  downloadText(`${run.world.game.id}${suffix}.replay`, run.toString());
}
