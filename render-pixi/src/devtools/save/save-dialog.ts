import { createElement } from '../../dom/elements.ts';
import { createTextButton, createTextInput } from '../ui/widgets.ts';
import type { SaveChoice, SavePrompt } from './log-saver.ts';

/** Shows a modal dialog. Enter saves under the typed name, and never replaces. */
export function showSaveDialog({ text, suggestedName, existingName }: SavePrompt): Promise<SaveChoice | undefined> {
  const { promise, resolve } = Promise.withResolvers<SaveChoice | undefined>();
  const dialog = Object.assign(createElement('dialog', 'rt rt-dialog'), { ariaLabel: 'Save the log' });
  const choose = (choice?: SaveChoice): void => {
    resolve(choice);
    dialog.close();
  };
  const nameInput = Object.assign(createTextInput('rt-text rt-grow', 'Log name', 'Name'), { value: suggestedName });
  const submit = Object.assign(createElement('button', 'rt-button rt-primary', 'Save'), { type: 'submit' });
  const form = createElement('form', 'rt-row', nameInput, '.replay', submit);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    choose({ name: nameInput.value.trim().replace(/\.replay$/i, ''), canReplace: false });
  });
  const buttons = [createTextButton('Download', () => choose('download')), createTextButton('Cancel', () => choose())];
  if (existingName !== undefined)
    buttons.unshift(
      createTextButton(`Replace ${existingName}.replay`, () => choose({ name: existingName, canReplace: true })),
    );
  dialog.append(createElement('p', '', text), form, createElement('div', 'rt-row', ...buttons));
  dialog.addEventListener('close', () => {
    resolve(undefined);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  nameInput.select();
  return promise;
}
