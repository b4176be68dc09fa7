/** What an error is about, which decides when it is cleared. Only `action` errors are cleared by a later message. */
export type ErrorSource = 'action' | 'load' | 'recording' | 'game';

export interface ErrorMessage {
  readonly source: ErrorSource;
  readonly heading: string;
  readonly error: unknown;
}

/** The messages of the tools: one transient text, and the latest error from each source. */
export class MessageStore {
  /** A new object for each message, so that a repeated text restarts its timeout. */
  info: { readonly text: string } | undefined;
  #errors: readonly ErrorMessage[] = [];

  /** The newest error that has not been cleared. */
  get error(): ErrorMessage | undefined {
    return this.#errors.at(-1);
  }

  showInfo(text: string): void {
    this.clearError('action');
    this.info = { text };
  }

  showError(source: ErrorSource, error: unknown, heading = ''): void {
    this.clearError('action');
    this.clearError(source);
    this.#errors = [...this.#errors, { source, heading, error }];
    this.info = undefined;
  }

  clearError(source: ErrorSource): void {
    this.#errors = this.#errors.filter((message) => message.source !== source);
  }
}
