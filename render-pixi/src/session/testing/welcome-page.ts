// The saved-games example of the 0.1.0 manual, unchanged apart from the import path.
import { openMenu, savedGame, type Session } from '../../index.ts';

export default function page(session: Session): void {
  const saves = savedGame(session);
  session.on('checkpoint', () => saves.store());
  try {
    const save = saves.load();
    const items = [{ label: 'Continue', select: () => session.restart({ save }) }, { label: 'New game' }];
    if (save) openMenu(session, { title: 'Welcome back', items });
  } catch (error) {
    const items = [{ label: 'Play without saving' }, { label: 'Erase it', select: () => saves.erase() }];
    openMenu(session, { title: 'Damaged save', text: (error as Error).message, items });
  }
}
