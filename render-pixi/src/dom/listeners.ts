/** Removes a listener. Any that remain are removed when their session ends. */
export type Stop = () => void;

/** Runs `cleanUp` once: when the result is called or `signal` aborts, whichever is first. */
export function createDisposer(signal: AbortSignal, cleanUp: () => void): Stop {
  let isDisposed = false;
  const stop = (): void => {
    if (isDisposed) return;
    isDisposed = true;
    signal.removeEventListener('abort', stop);
    cleanUp();
  };
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  return stop;
}

/** A list that is safe to modify during iteration, which skips entries added or removed since it began. */
export class Listeners<Listener> {
  #entries: readonly { readonly listener: Listener }[] = [];

  add(listener: Listener, signal: AbortSignal): Stop {
    const entry = { listener };
    this.#entries = [...this.#entries, entry];
    return createDisposer(signal, () => (this.#entries = this.#entries.filter((other) => other !== entry)));
  }

  get last(): Listener | undefined {
    return this.#entries.at(-1)?.listener;
  }

  *[Symbol.iterator](): Iterator<Listener> {
    for (const entry of this.#entries) if (this.#entries.includes(entry)) yield entry.listener;
  }
}
