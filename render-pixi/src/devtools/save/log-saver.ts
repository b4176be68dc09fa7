import { InputError } from '#core';
import type { MessageStore } from '../messages.ts';

/** The response of the server's save route. */
export type SaveResponse = { readonly file: string } & (
  | { readonly status: 'exists'; readonly unusedName: string }
  | { readonly status: 'saved'; readonly updates: readonly string[]; readonly problems: readonly string[] }
);

/** A log that is ready to be saved. */
export interface ExportedLog {
  readonly file: string;
  readonly text: string;
  /** The outcomes that were rewritten, and the `expect` lines that fail. */
  readonly warnings: readonly string[];
}

export interface SavePrompt {
  readonly text: string;
  readonly suggestedName: string;
  /** The name of the existing log that the user may choose to replace. */
  readonly existingName?: string;
}

export type SaveChoice = { readonly name: string; readonly canReplace: boolean } | 'download';

export interface SaveTargets {
  /** Writes into the project. It is undefined for a sample, which has none. */
  readonly upload?: (name: string, text: string, canReplace: boolean) => Promise<SaveResponse>;
  download(file: string, text: string): void;
  /** Resolves to `undefined` if the user cancels. */
  prompt(prompt: SavePrompt): Promise<SaveChoice | undefined>;
}

/** The server's save route, and the token that authorises this page. */
export interface SaveEndpoint {
  readonly url: string;
  readonly token: string;
}

export function createUploader({ url, token }: SaveEndpoint): NonNullable<SaveTargets['upload']> {
  return async (name, body, canReplace) => {
    const query = new URLSearchParams({ name, replace: String(canReplace) });
    const response = await fetch(`${url}?${query}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body,
    });
    if (!response.ok) throw new InputError(await response.text());
    return response.json();
  };
}

/** Saves logs into the project, and prompts if the name is taken or the write fails. */
export class LogSaver {
  readonly #targets: SaveTargets;
  readonly #messages: MessageStore;

  constructor(targets: SaveTargets, messages: MessageStore) {
    this.#targets = targets;
    this.#messages = messages;
  }

  download({ file, text, warnings }: ExportedLog): void {
    this.#targets.download(file, text);
    this.#messages.showInfo([`Downloaded ${file}.`, ...warnings].join('\n'));
  }

  /** With `promptsForName`, the user chooses the name first. Otherwise it is that of `log.file`. */
  async save(log: ExportedLog, promptsForName = false): Promise<void> {
    const { upload, prompt } = this.#targets;
    if (!upload) return this.download(log);
    const messages = this.#messages;
    const defaultName = log.file.replace(/\.replay$/i, '');
    let choice = promptsForName
      ? await prompt({ text: 'Save the log in the replays directory.', suggestedName: defaultName })
      : { name: defaultName, canReplace: false };
    while (choice) {
      if (choice === 'download') return this.download(log);
      const { name, canReplace } = choice;
      messages.showInfo(`Saving ${name}.replay…`);
      const response = await upload(name, log.text, canReplace).catch((error: Error) => error);
      messages.info = undefined;
      if (response instanceof Error) {
        choice = await prompt({ text: `Not saved: ${response.message}`, suggestedName: name });
      } else if (response.status === 'exists') {
        const text = `${response.file} or its goldens already exist.`;
        choice = await prompt({ text, suggestedName: response.unusedName, existingName: name });
      } else return this.#reportSaved(response, log.warnings);
    }
  }

  #reportSaved({ file, updates, problems }: SaveResponse & { status: 'saved' }, warnings: readonly string[]): void {
    if (problems.length > 0)
      return this.#messages.showError(
        'action',
        problems.join('\n'),
        `Saved ${file}. It fails, so no goldens were drawn.`,
      );
    const summary = `Saved ${file}${updates.length > 0 ? `: ${updates.join(', ')}` : ''}.`;
    this.#messages.showInfo([summary, ...warnings].join('\n'));
  }
}
