import type { Shell } from './shell.ts';
import { createToolbar } from './toolbar.ts';

/** Adds a Fullscreen toggle to the toolbar, unless the browser or the enclosing frame forbids fullscreen. */
export function addFullscreenToggle(shell: Shell): void {
  if (!document.fullscreenEnabled) return;
  const { element, toolbar, signal } = shell;
  const syncToggle = (): void => void (toggle.ariaPressed = String(element.matches(':fullscreen')));
  const toggle = createToolbar(toolbar, signal).toggle('Fullscreen', false, (isOn) => {
    (isOn ? element.requestFullscreen({ navigationUI: 'hide' }) : document.exitFullscreen()).catch(() => {
      syncToggle();
      shell.showNotice('The browser did not allow fullscreen. Click or tap the button.');
    });
  });
  element.addEventListener('fullscreenchange', syncToggle, { signal });
}
