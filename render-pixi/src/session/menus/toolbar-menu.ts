import { createButton } from '../../dom/elements.ts';
import type { Session } from '../types.ts';
import { openMenu } from './menu.ts';
import type { MenuItem } from './types.ts';

/** Marks the toolbar button of `addPauseMenu`. Its `aria-expanded` is whether the pause menu is open. */
export const PAUSE_BUTTON_CLASS = 'retick-pause';
const MENU_CLASS = 'retick-toolbar-menu';

function createToolItem(tool: HTMLElement): MenuItem {
  const item = { label: tool.textContent, select: () => tool.click() };
  if (tool.ariaPressed === null) return item;
  return { ...item, detail: tool.ariaPressed === 'true' ? 'On' : 'Off', keepOpen: true };
}

/** Lists the toolbar's buttons, which the compact toolbar hides. */
export function openToolbarMenu(session: Session): void {
  const listTools = (): HTMLElement[] => [
    ...session.element.querySelectorAll<HTMLElement>(`.retick-tool:not(.${PAUSE_BUTTON_CLASS}, [hidden], :disabled)`),
  ];
  openMenu(session, {
    title: 'Options',
    className: MENU_CLASS,
    items: () => [...listTools().map(createToolItem), { label: 'Back' }],
  });
}

/** Adds the compact toolbar's only button. It toggles the pause menu if that is available, else the toolbar menu. */
export function addMenuButton(session: Session, toolbar: HTMLElement): void {
  const button = createButton('retick-menu-button', '', () => {
    const pauseButton = toolbar.querySelector<HTMLElement>(`.${PAUSE_BUTTON_CLASS}`);
    const toolbarMenu = session.element.querySelector(`.${MENU_CLASS}`);
    const canTogglePause = pauseButton?.ariaExpanded === 'true' || !session.element.querySelector('.retick-menu');
    if (pauseButton && canTogglePause) pauseButton.click();
    else if (toolbarMenu) toolbarMenu.dispatchEvent(new Event('close'));
    else openToolbarMenu(session);
  });
  button.ariaLabel = 'Menu';
  toolbar.append(button);
}
