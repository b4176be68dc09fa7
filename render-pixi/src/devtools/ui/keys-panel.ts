import { createElement } from '../../dom/elements.ts';
import type { Panel } from '../tools.ts';
import { type Commands, formatKeyNames } from './commands.ts';

function createRow(label: string, keys: readonly string[]): HTMLElement {
  const keyElements = keys.map((key) => createElement('kbd', '', key));
  return createElement('li', '', createElement('span', 'rt-grow', label), ...keyElements);
}

/** Lists every shortcut. */
export function createKeysPanel(commands: Commands, toggleKey: string): Panel {
  const rows = Object.values(commands).map((command) => createRow(command.label, formatKeyNames(command)));
  const note = `While you play, the game has every key but ${toggleKey}. The rest work when it is paused.`;
  const list = createElement('ul', 'rt-keys', createRow('Pause and come here', [toggleKey]), ...rows);
  const content = createElement('div', 'rt-scroll', createElement('p', 'rt-note', note), list);
  return { title: 'Keys', element: createElement('div', '', content) };
}
