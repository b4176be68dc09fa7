import { toTicks } from '#core';
import { createElement } from '../dom/elements.ts';
import type { Session } from '../session/types.ts';
import { showKeys } from './key-list.ts';

const KEY_LIST_SECONDS = 15;

const HINTS_CSS = `
:where(.retick-keys, .retick-demo) {
  margin: 0 0 8px; padding: 6px 14px; border-radius: 16px; font-size: 13px; text-align: center;
  background: color-mix(in srgb, var(--retick-panel) 80%, transparent);
}
:where(.retick-keys:not([hidden])) { display: flex; flex-wrap: wrap; justify-content: center; gap: 4px 16px; list-style: none; }
:where(.retick-keys li) { display: flex; align-items: center; gap: 6px; }
:where(.retick-demo) { font-weight: 600; color: var(--retick-accent); }
.retick:is([data-device=touch], :has(.retick-hud kbd)) .retick-keys,
.retick:has(.retick-menu, .retick-error) :is(.retick-keys, .retick-demo) { display: none; }
`;

/** Says when a bot is playing. Lists the keys then and at the start of a run, unless the page shows prompts of its own. */
export function addHints(session: Session): void {
  const demoLabel = createElement('p', 'retick-demo', 'A bot is playing. Move to take over');
  const keyList = createElement('ul', 'retick-keys');
  demoLabel.hidden = keyList.hidden = true;
  session.style(HINTS_CSS);
  const messages = session.element.querySelector('.retick-messages')!;
  messages.append(demoLabel);
  // The gallery of samples lists the keys below the game.
  if (!document.getElementById('keys')) messages.append(keyList);
  let listedGame: Session['game'] | undefined;
  session.onFrame(({ game, tick }) => {
    if (game !== listedGame) showKeys(session, keyList);
    listedGame = game;
    const isRunStart = !session.host.source && tick < toTicks(KEY_LIST_SECONDS);
    demoLabel.toggleAttribute('hidden', !session.botIsPlaying);
    keyList.toggleAttribute('hidden', !(session.botIsPlaying || isRunStart) || !keyList.hasChildNodes());
  });
}
