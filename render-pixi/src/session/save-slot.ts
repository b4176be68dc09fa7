import { GameError, readSave, type Recorder, type SaveData, type Simulation } from '#core';
import type { StorageEntry } from '../dom/storage.ts';
import type { Guard } from './types.ts';

/** The contents of a slot. `text` is the raw storage value. */
export type SlotState =
  | { readonly kind: 'empty'; readonly text: undefined }
  | { readonly kind: 'valid'; readonly text: string; readonly save: SaveData }
  | { readonly kind: 'damaged' | 'newer'; readonly text: string; readonly cause: unknown };

export type WriteResult = 'written' | 'conflict' | 'damaged' | 'newer' | 'unavailable';

interface Owner {
  readonly run: Recorder;
  /** The only storage value that `run` may replace. */
  readonly text: string | undefined;
  /** False while `run` is authorised to replace `text` without descending from it, as a new game is. */
  readonly isDescendant: boolean;
}

/** The save of `world`, or undefined if `world.save()` refuses, as it does past the limit of `levelChanges`. */
export function tryCreateSave(world: Simulation): SaveData | undefined {
  try {
    return world.save();
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    console.warn(error);
    return undefined;
  }
}

/** Whether `save` has the same value for every key of `expected`. */
function includesSave(save: SaveData | undefined, expected: SaveData): boolean {
  return Object.entries(expected).every(([key, value]) => JSON.stringify(save?.[key]) === JSON.stringify(value));
}

/**
 * One storage entry with compare-and-swap writes. A run owns the stored save if it started from it, wrote it, or was
 * authorised to replace it. A write from any other run is a conflict.
 */
export class SaveSlot {
  readonly #storage: Pick<StorageEntry, 'read' | 'write'>;
  readonly #guard: Guard;
  readonly #loadedSaves = new WeakSet<SaveData>();
  /** The storage value at the latest load or write, if there was one. */
  #lastSeen: { readonly text: string | undefined } | undefined;
  #lastWrittenText: string | undefined;
  #owner: Owner | undefined;

  constructor(storage: Pick<StorageEntry, 'read' | 'write'>, guard: Guard) {
    this.#storage = storage;
    this.#guard = guard;
  }

  get exists(): boolean {
    return this.#storage.read() !== undefined;
  }

  /** Parses the storage value and validates it against the game of `world`. It has no side effects. */
  readState(world: Simulation): SlotState {
    const text = this.#storage.read();
    if (text === undefined) return { kind: 'empty', text };
    let save: SaveData | undefined;
    try {
      save = JSON.parse(text) as SaveData;
      this.#guard(() => readSave(world.game, save));
      return { kind: 'valid', text, save };
    } catch (cause) {
      const current = tryCreateSave(world);
      const isNewer = ['$format', '$version'].some((key) => Number(save?.[key]) > Number(current?.[key]));
      return { kind: isNewer ? 'newer' : 'damaged', text, cause };
    }
  }

  /** Like `readState`, and records that the page has seen the result. */
  loadState(world: Simulation): SlotState {
    const state = this.readState(world);
    this.#lastSeen = state;
    if (state.kind === 'valid') this.#loadedSaves.add(state.save);
    return state;
  }

  /** If `save` came from `loadState` and another tab has written since, returns that tab's save. Otherwise `save`. */
  refreshSave(save: SaveData, world: Simulation): SaveData {
    if (!this.#loadedSaves.has(save) || this.#storage.read() === this.#lastWrittenText) return save;
    const state = this.loadState(world);
    return state.kind === 'valid' ? state.save : save;
  }

  /** Call when `run` becomes the live run. It becomes the owner if it continues the stored save or the owner's state. */
  trackRun(run: Recorder): void {
    const state = this.readState(run.world);
    if (state.kind !== 'valid') return;
    const initialSave = run.log.save;
    if (JSON.stringify(initialSave) === JSON.stringify(state.save)) {
      this.#owner = { run, text: state.text, isDescendant: true };
    } else if (this.#owner?.isDescendant) {
      const ownerSave = tryCreateSave(this.#owner.run.world);
      if (!ownerSave) return;
      // `restart({ save: world.save() })`, or a hot reload or a branch that reached the same saved fields.
      const isContinuation = [initialSave, tryCreateSave(run.world)].some((save) => includesSave(save, ownerSave));
      if (isContinuation) this.#owner = { ...this.#owner, run };
    }
  }

  /** Lets `run` replace the storage value `text`. By default that is the value last seen, or else the current one. */
  authoriseRun(run: Recorder, text = this.#lastSeen ? this.#lastSeen.text : this.#storage.read()): void {
    this.#owner = { run, text, isDescendant: false };
  }

  isOwnedBy(run: Recorder): boolean {
    return this.#owner?.run === run && this.#owner.text === this.#storage.read();
  }

  /** Writes `save`, which `run` produced. Storage is unchanged unless the result is `'written'`. */
  writeSave(run: Recorder, save: SaveData): WriteResult {
    const state = this.readState(run.world);
    if (state.kind === 'damaged' || state.kind === 'newer') return state.kind;
    const text = JSON.stringify(save);
    if (state.kind === 'valid' && state.text !== text && !this.isOwnedBy(run)) return 'conflict';
    if (!this.#storage.write(save)) return 'unavailable';
    this.#owner = { run, text, isDescendant: true };
    this.#lastSeen = { text };
    this.#lastWrittenText = text;
    return 'written';
  }

  /** Removes the entry. A value written since the last load is a conflict once, and then counts as seen. */
  eraseSave(): Exclude<WriteResult, 'damaged' | 'newer'> {
    const text = this.#storage.read();
    const isUnseen = text !== undefined && this.#lastSeen !== undefined && this.#lastSeen.text !== text;
    this.#lastSeen = { text };
    if (isUnseen) return 'conflict';
    return this.#storage.write(undefined) ? 'written' : 'unavailable';
  }
}
