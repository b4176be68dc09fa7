import type { Binding } from '#core';

export interface KeyTarget {
  isGameKey(binding: Binding): boolean;
  /** `press` and `repeat` return whether the key was handled, in which case its default action is prevented. */
  press(binding: Binding): boolean;
  repeat(binding: Binding): boolean;
  release(binding: Binding): void;
}

/** Whether the focused `target` handles `code` itself. Menu items receive input through `Devices` instead. */
function isHandledByElement(target: EventTarget, code: string): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches('input, textarea, select')) return true;
  return /^(Space|Enter|NumpadEnter)$/.test(code) && target.matches('button:not(.retick-item), a[href], summary');
}

/** Listens for keys while the focus is inside `element`, ignoring browser shortcuts. */
export function listenToKeys(element: HTMLElement, keys: KeyTarget, signal: AbortSignal): void {
  const heldKeys = new Set<Binding>();
  const release = (code: Binding): void => void (heldKeys.delete(code) && keys.release(code));
  const releaseAll = (): void => heldKeys.forEach(release);
  const isBrowserShortcut = ({ code, metaKey, ctrlKey, altKey }: KeyboardEvent): boolean => {
    // A modifier by itself is no shortcut, so that it can be rebound.
    const isUnbound = (name: string): boolean =>
      !code.startsWith(name) && !keys.isGameKey(`${name}Left`) && !keys.isGameKey(`${name}Right`);
    return metaKey || (ctrlKey && isUnbound('Control')) || (altKey && isUnbound('Alt'));
  };

  function onKeyDown(event: KeyboardEvent): void {
    const { code } = event;
    // macOS sends no keyup for a key that is released while Meta is down.
    if (event.metaKey) releaseAll();
    if (event.defaultPrevented || isBrowserShortcut(event) || isHandledByElement(event.composedPath()[0], code)) return;
    if (!event.repeat) {
      release(code);
      heldKeys.add(code);
    }
    if (event.repeat ? keys.repeat(code) : keys.press(code)) event.preventDefault();
  }

  function onFocusOut({ relatedTarget }: FocusEvent): void {
    if (!element.contains(relatedTarget as Node | null) || isHandledByElement(relatedTarget!, '')) releaseAll();
  }

  element.addEventListener('keydown', onKeyDown, { signal });
  element.addEventListener('focusout', onFocusOut, { signal });
  // On the window, because removing a focused element drops the focus without a focusout event.
  window.addEventListener('keyup', ({ code }) => release(code), { signal, capture: true });
  window.addEventListener('blur', releaseAll, { signal });
  // The context menu swallows keyup events, and fires no blur.
  window.addEventListener('contextmenu', (event) => event.defaultPrevented || releaseAll(), { signal });
  document.addEventListener('visibilitychange', releaseAll, { signal });
}
