/** One `localStorage` entry. Storage may be blocked or over quota, so no method throws. */
export class StorageEntry {
  readonly key: string;

  constructor(gameId: string, name: string) {
    this.key = `retick:${gameId}:${name}`;
  }

  read(): string | undefined {
    try {
      return localStorage.getItem(this.key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Parses the entry as settings. Invalid JSON reads as `{}`, since it should not stop a game. */
  readSettings(): Record<string, unknown> {
    try {
      return { ...JSON.parse(this.read() ?? '{}') };
    } catch {
      return {};
    }
  }

  /** Stores `value` as JSON, or removes the entry for `undefined`. Returns whether it succeeded. */
  write(value: object | undefined): boolean {
    try {
      if (value === undefined) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
