const FOCUSABLE = ':is(button, a[href], input, select, textarea, [tabindex]):not(:disabled, [tabindex="-1"])';

/**
 * Discards a click whose press did not begin in `menu`. A browser sends a touch's click to whatever is under the finger
 * on release, which may be a menu that the same press opened.
 */
export function ignoreEarlierPresses(menu: HTMLElement): void {
  let hasPress = false;
  menu.addEventListener('pointerdown', () => (hasPress = true), { capture: true });
  const onClick = (event: MouseEvent): void => {
    // `detail` is 0 for a click from the keyboard, assistive technology or a script.
    if (event.detail === 0) return;
    if (!hasPress) {
      event.stopPropagation();
      event.preventDefault();
    }
    hasPress = false;
  };
  menu.addEventListener('click', onClick, { capture: true });
}

/** While `menu` is displayed, Tab anywhere in `root` cycles through the menu's controls. */
export function trapFocus(root: HTMLElement, menu: HTMLElement, signal: AbortSignal): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.code !== 'Tab' || event.defaultPrevented) return;
    const controls = [...menu.querySelectorAll<HTMLElement>(FOCUSABLE)].filter((control) => control.offsetParent);
    if (controls.length === 0) return;
    event.preventDefault();
    const index = controls.findIndex((control) => control.matches(':focus'));
    controls.at(event.shiftKey ? Math.max(index, 0) - 1 : (index + 1) % controls.length)!.focus();
  };
  root.addEventListener('keydown', onKeyDown, { signal });
}
