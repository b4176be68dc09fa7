const INITIAL_DELAY_MS = 400;
const REDRAW_INTERVAL_MS = 100;

/** A progress line on stderr. It is shown only on a terminal, and only after `INITIAL_DELAY_MS`. */
export class Progress implements Disposable {
  #nextDrawMs = process.stderr.isTTY ? performance.now() + INITIAL_DELAY_MS : Infinity;
  #isShown = false;

  /** Cheap enough to call often. Call it outside `runGameCode`, since it reads the clock. */
  show(text: string): void {
    if (this.#nextDrawMs === Infinity || performance.now() < this.#nextDrawMs) return;
    this.#nextDrawMs = performance.now() + REDRAW_INTERVAL_MS;
    this.#isShown = true;
    process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
  }

  /** Erases the line. Call it before printing anything else. */
  clear(): void {
    if (this.#isShown) process.stderr.write('\r\x1b[K');
    this.#isShown = false;
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
