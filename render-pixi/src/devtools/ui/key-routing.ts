/** The kind of element that has the focus. */
export type FocusKind = 'dialog' | 'text' | 'select' | 'selectedTab' | 'button' | 'other';

export function getFocusKind(target: EventTarget | null): FocusKind {
  if (!(target instanceof HTMLElement)) return 'other';
  if (target.closest('.rt-dialog')) return 'dialog';
  if (target.matches('input:not([type=range]), textarea') || target.isContentEditable) return 'text';
  if (target.matches('select, option')) return 'select';
  if (target.matches('[role=tab][aria-selected=true]')) return 'selectedTab';
  return target.matches('button, summary') ? 'button' : 'other';
}

/** Whether an element of `kind` has its own use for `key`, a `KeyboardEvent.key` in lower case. */
export function isKeyReserved(kind: FocusKind, key: string): boolean {
  switch (kind) {
    case 'dialog':
    case 'text':
      return true;
    case 'select':
      return !['arrowleft', 'arrowright', 'escape'].includes(key);
    case 'button':
      return key === ' ' || key === 'enter';
    // A tab's shortcut focuses it, and Space must still play after that.
    case 'selectedTab':
      return key === 'enter';
    case 'other':
      return false;
  }
}

/** Returns the focus through `restoreFocus` when the user has finished with a control in `root`. */
export function manageFocus(root: HTMLElement, restoreFocus: () => void): void {
  /** True while a key changes a closed list, which fires `change` for each option that it passes. */
  let isKeyDown = false;
  /** The value of the focused text field before its uncommitted edit. */
  let committedValue: string | undefined;
  root.addEventListener('beforeinput', ({ target }) => (committedValue ??= (target as HTMLInputElement).value));
  for (const type of ['change', 'focusout', 'reset']) root.addEventListener(type, () => (committedValue = undefined));
  root.addEventListener('keydown', (event) => {
    isKeyDown = true;
    setTimeout(() => (isKeyDown = false));
    if (event.key !== 'Escape' || event.isComposing || getFocusKind(event.target) !== 'text') return;
    if (committedValue !== undefined) (event.target as HTMLInputElement).value = committedValue;
    restoreFocus();
  });
  root.addEventListener('change', ({ target }) => getFocusKind(target) === 'select' && !isKeyDown && restoreFocus());
  // Otherwise the next Space press would activate a clicked button again.
  root.addEventListener('click', ({ target, detail }) => {
    if (detail > 0 && !['text', 'select'].includes(getFocusKind(target))) restoreFocus();
  });
}
