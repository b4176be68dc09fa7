import type { Binding } from '#core';
import { MOUSE_BUTTONS } from '#core/input';

export interface MouseTarget {
  isGameKey(binding: Binding): boolean;
  setPointer(pointer: PointerEvent): void;
  setLevel(binding: Binding, level: number): void;
}

/** Tracks the pointer position and mouse or pen buttons over `element`. Events on child elements are ignored. */
export function listenToMouse(element: HTMLElement, mouse: MouseTarget, signal: AbortSignal): void {
  let buttons = 0;

  function setButtons(next: number): void {
    const changed = buttons ^ next;
    buttons = next;
    for (const [bit, name] of MOUSE_BUTTONS.entries())
      if ((changed >> bit) & 1) mouse.setLevel(name, (next >> bit) & 1);
  }

  // A second button fires only pointermove, so the whole `buttons` mask is read on every event.
  function onPointer(event: PointerEvent): void {
    if (event.target !== element) return;
    mouse.setPointer(event);
    if (event.pointerType === 'touch') return;
    if (event.type === 'pointerdown') element.setPointerCapture(event.pointerId);
    if (event.type === 'pointerdown' || buttons !== 0) setButtons(event.buttons);
  }

  for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
    element.addEventListener(type, onPointer, { signal });
  }
  // Touch controls capture their pointers too, and their lostpointercapture events bubble here.
  element.addEventListener('lostpointercapture', ({ pointerType }) => pointerType === 'touch' || setButtons(0), {
    signal,
  });
  window.addEventListener('blur', () => setButtons(0), { signal });

  function preventDefaultIfBound(event: Event, binding: Binding): void {
    if (event.target === element && mouse.isGameKey(binding)) event.preventDefault();
  }
  element.addEventListener('contextmenu', (event) => preventDefaultIfBound(event, 'MouseRight'), { signal });
  // The middle button would start autoscroll.
  element.addEventListener('mousedown', (event) => event.button === 1 && preventDefaultIfBound(event, 'MouseMiddle'), {
    signal,
  });
}
