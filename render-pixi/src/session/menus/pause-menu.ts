import { validateOptions } from '#core/state';
import { filterUnbound } from '../../input/controls.ts';
import type { Session } from '../types.ts';
import { openControlsMenu } from './controls-menu.ts';
import type { PauseMenuOptions } from './types.ts';
import { resolveMenuItems, openMenu } from './menu.ts';
import { openToolbarMenu, PAUSE_BUTTON_CLASS } from './toolbar-menu.ts';

/** Opens a pause menu on Escape, a gamepad's Start or a toolbar button. Bindings that the game uses are skipped. */
export function addPauseMenu(session: Session, options: PauseMenuOptions = {}): void {
  validateOptions('addPauseMenu', options, { items: true });
  const { items = [{ label: 'Restart', select: () => session.restart() }] } = options;
  // Reports a misspelt key of a static item now, not at the first pause.
  if (typeof items !== 'function') resolveMenuItems(items);

  function openPauseMenu(): void {
    if (session.element.querySelector('.retick-menu')) return;
    const optionsItem = { label: 'Options', keepOpen: true, select: () => openToolbarMenu(session) };
    // Decided once, since a change of device must not move the items under a press.
    const toolbarItems = button.closest('.retick-compact') ? [optionsItem] : [];
    openMenu(session, {
      title: 'Paused',
      items: () => [
        { label: 'Resume' },
        { label: 'Controls', keepOpen: true, select: () => openControlsMenu(session) },
        ...toolbarItems,
        ...resolveMenuItems(items),
      ],
      onClose: () => (button.ariaExpanded = 'false'),
    });
    button.ariaExpanded = 'true';
  }

  // The pause menu opens only when no other is open, so every other menu is above it.
  const togglePause = (): void => (button.ariaExpanded === 'true' ? session.host.closeMenus() : openPauseMenu());
  const button = session.toolbar.button('Pause', togglePause);
  button.classList.add(PAUSE_BUTTON_CLASS);
  session.onPress(filterUnbound(session.controls, ['Escape', 'PadStart']), openPauseMenu);
}
