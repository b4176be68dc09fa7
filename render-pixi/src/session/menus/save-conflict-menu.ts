import type { Session } from '../types.ts';
import { openMenu } from './menu.ts';

export interface SaveConflictHandlers {
  /** Runs however the menu closes, before `onLoad` or `onReplace`. */
  onClose(): void;
  onLoad(): void;
  onReplace(): void;
}

/** Asks whether a run may replace a save that it does not continue. The default choice and Escape change nothing. */
export function openSaveConflictMenu(session: Session, { onClose, onLoad, onReplace }: SaveConflictHandlers): void {
  openMenu(session, {
    title: 'Replace your saved game?',
    text: 'There is a saved game with different progress, from earlier or from another tab.',
    className: 'retick-save-conflict',
    items: [
      { label: 'Keep it', hint: 'Play on without saving' },
      { label: 'Load it', hint: 'Leave this game and continue the saved one', select: onLoad },
      { label: 'Replace it', hint: 'Save this game instead. The other is lost', select: onReplace },
    ],
    onClose,
  });
}
