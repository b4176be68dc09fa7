import { InputError, type Recorder, type SaveData } from '#core';
import { GameError, validateOptions } from '#core/state';
import { openSaveConflictMenu } from './menus/save-conflict-menu.ts';
import { SaveSlot, tryCreateSave } from './save-slot.ts';
import { StorageEntry } from '../dom/storage.ts';
import type { Host, RunOptions, Session } from './types.ts';
import type { Stop } from '../dom/listeners.ts';

/** A game's saved singletons, stored in `localStorage`. */
export interface SavedGame {
  /** Whether anything is stored, valid or not. */
  readonly exists: boolean;
  /** Whether the latest `store` was written, either at once or after the player confirmed it. */
  readonly isStored: boolean;
  /**
   * For `session.restart({ save })`, which uses another tab's save instead if one is written in between. Throws an
   * `InputError` with a message for the player if the save is damaged or from a newer version. Its `cause` has the detail.
   */
  load(): SaveData | undefined;
  /**
   * Saves the run, and returns whether it did. If the run does not continue the stored save, the player is asked first.
   * It never overwrites a save that `load` rejects, and never saves a replay, a bot's play, or a run at tick 0.
   */
  store(): boolean;
  /** Restarts with no save. That run's first `store` replaces the stored save without asking the player. */
  startNewGame(options?: Omit<RunOptions, 'save'>): void;
  /** Removes the save, even a damaged one, and returns whether it did. */
  erase(): boolean;
}

/** Why a `store` or an `erase` left storage unchanged. */
export type SaveFailure = 'conflict' | 'damaged' | 'newer' | 'refused' | 'unavailable';

export interface SavedGameOptions {
  /** Replaces the built-in notice. `message` is written for the player. */
  onFailure?(message: string, reason: SaveFailure): void;
}

const LOAD_FAILURES = {
  damaged: 'It is damaged.',
  newer: 'It is from a newer version of this game. Reload the page to update.',
};
const STORE_FAILURES: Record<SaveFailure, string> = {
  conflict: 'Not saved. Your other saved game has been kept.',
  damaged: 'Not saved. The existing saved game is damaged, and has been left as it is.',
  newer: 'Not saved. The existing saved game is from a newer version of this game. Reload the page to update.',
  refused: 'Not saved. This world is too large or cannot be saved. Your previous saved game has been kept.',
  unavailable: "Not saved. This browser's storage is full or blocked, so your progress will be lost when you leave.",
};
const ERASE_FAILURES = {
  conflict: 'Not erased. The saved game has just been changed in another tab.',
  unavailable: "Not erased. This browser's storage is blocked.",
};

/** Keyed by host, so that ownership survives a hot reload of the page and is shared by every `savedGame` call. */
const slotsByHost = new WeakMap<Host, Map<string, SaveSlot>>();

function createSlotRegistry(host: Host): Map<string, SaveSlot> {
  const slots = new Map<string, SaveSlot>();
  host.saveHooks = {
    refreshSave: (save) => slots.values().reduce((latest, slot) => slot.refreshSave(latest, host.recorder.world), save),
    trackRun: (run) => slots.forEach((slot) => slot.trackRun(run)),
    // With several slots, the choice does not identify the one to replace.
    authoriseNewGame: () => slots.forEach((slot) => slots.size === 1 && slot.authoriseRun(host.recorder)),
  };
  return slots;
}

function getSlot({ host, game }: Session, name: string): SaveSlot {
  const slots = slotsByHost.get(host) ?? createSlotRegistry(host);
  slotsByHost.set(host, slots);
  const storage = new StorageEntry(game.id, `slot:${name}`);
  let slot = slots.get(storage.key);
  if (!slot) {
    slots.set(storage.key, (slot = new SaveSlot(storage, host.guard)));
    slot.trackRun(host.recorder);
  }
  return slot;
}

/** The game's save in `localStorage`. Each `slot` is a save of its own. */
export function savedGame(session: Session, slot = 'save', options: SavedGameOptions = {}): SavedGame {
  if (typeof slot !== 'string' && typeof slot !== 'number')
    throw new GameError(`savedGame: slot must be a string, got ${JSON.stringify(slot)}.`);
  validateOptions('savedGame', options, { onFailure: true });
  const { host } = session;
  const saveSlot = getSlot(session, slot);
  let hideNotice: Stop | undefined;
  const { onFailure = (message) => void (hideNotice = host.showNotice(message)) } = options;
  let isStored = false;
  /** The write that the conflict menu is asking about. */
  let pendingWrite: { readonly run: Recorder; readonly save: SaveData } | undefined;
  /** The run for which the player chose to keep the stored save. */
  let declinedRun: Recorder | undefined;

  const isPlayerRun = (): boolean => !session.botIsPlaying && host.source === undefined;

  function load(): SaveData | undefined {
    const state = saveSlot.loadState(session.world);
    if (state.kind === 'empty') return undefined;
    if (state.kind === 'valid') return state.save;
    console.warn(state.cause);
    const message = `The saved game cannot be loaded, and has been left as it is. ${LOAD_FAILURES[state.kind]}`;
    throw Object.assign(new InputError(message), { cause: state.cause });
  }

  function writeSave(run: Recorder, save: SaveData): boolean {
    const result = saveSlot.writeSave(run, save);
    isStored = result === 'written';
    // A player who has declined is asked again only for a `store` that they trigger themselves.
    if (result === 'conflict' && (run !== declinedRun || host.isHandlingUserInput)) requestConfirmation(run, save);
    else if (result === 'written') hideNotice?.();
    else onFailure(STORE_FAILURES[result], result);
    return isStored;
  }

  function requestConfirmation(run: Recorder, save: SaveData): void {
    const isRequested = pendingWrite !== undefined;
    pendingWrite = { run, save };
    if (isRequested) return;
    const { text } = saveSlot.readState(run.world);
    // Deferred to the end of the frame, so that it is above any menu that the page opens after `store`.
    const stop = session.onFrame(() => {
      stop();
      openConflictMenu(text);
    });
  }

  function openConflictMenu(storedText: string | undefined): void {
    let write = pendingWrite!;
    openSaveConflictMenu(session, {
      onClose() {
        write = pendingWrite!;
        pendingWrite = undefined;
        declinedRun = write.run;
      },
      onLoad() {
        const state = saveSlot.loadState(session.world);
        if (state.kind === 'empty') return;
        if (state.kind !== 'valid') return onFailure(STORE_FAILURES[state.kind], state.kind);
        host.closeMenus();
        session.restart({ save: state.save, level: undefined });
      },
      onReplace() {
        declinedRun = undefined;
        saveSlot.authoriseRun(write.run, storedText);
        writeSave(write.run, write.save);
      },
    });
  }

  function store(): boolean {
    isStored = false;
    // A level's start may request a save at tick 0, while a menu still offers to continue from the stored one.
    if (!isPlayerRun() || session.world.tick === 0) return false;
    const save = tryCreateSave(session.world);
    if (!save) onFailure(STORE_FAILURES.refused, 'refused');
    return save !== undefined && writeSave(host.recorder, save);
  }

  function startNewGame(runOptions: Omit<RunOptions, 'save'> = {}): void {
    validateOptions('startNewGame', runOptions, { level: true, seed: true, tuning: true });
    session.restart({ ...runOptions, save: undefined });
    saveSlot.authoriseRun(host.recorder);
  }

  function erase(): boolean {
    // An erase that gameplay triggers, such as permadeath, applies only to the save of the run being played.
    if (host.isDispatching && !(isPlayerRun() && saveSlot.isOwnedBy(host.recorder))) return false;
    const result = saveSlot.eraseSave();
    if (result !== 'written') onFailure(ERASE_FAILURES[result], result);
    return result === 'written';
  }

  return {
    get exists() {
      return saveSlot.exists;
    },
    get isStored() {
      return isStored;
    },
    load,
    store,
    startNewGame,
    erase,
  };
}
