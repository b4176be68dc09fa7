import type { ArchivedRecording } from './recording-history.ts';

/** The devtools state that persists across a page reload. Its keys are stored in `sessionStorage`. */
export interface PersistedState {
  readonly current?: ArchivedRecording;
  readonly tick: number;
  readonly isOwnRun: boolean;
  readonly isOpen: boolean;
  /** The items of `RecordingHistory`. */
  readonly shelf: readonly ArchivedRecording[];
  /** A digest of the query string and the `--replay` log. The state is restored only if it matches. */
  readonly opening: string;
}

const createStorageKey = (gameId: string): string => `retick:${gameId}:tools`;

export function loadPersistedState(gameId: string): PersistedState | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(createStorageKey(gameId))!) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the whole state fitted in the quota. If not, the oldest recordings are dropped first. */
function storeState(gameId: string, state: PersistedState): boolean {
  for (let count = state.shelf.length; count >= 0; count--) {
    try {
      const shelf = state.shelf.slice(0, count);
      sessionStorage.setItem(createStorageKey(gameId), JSON.stringify({ ...state, shelf }));
      return count === state.shelf.length;
    } catch {}
  }
  return false;
}

/** Stores the state when the page unloads or is hidden. If it exceeds the quota, the browser asks before leaving. */
export function persistOnUnload(gameId: string, captureState: () => PersistedState, signal: AbortSignal): void {
  const persist = (): boolean => storeState(gameId, captureState());
  addEventListener('beforeunload', (event) => persist() || event.preventDefault(), { signal });
  // Mobile browsers and discarded tabs fire no beforeunload.
  document.addEventListener('visibilitychange', () => document.hidden && persist(), { signal });
}
