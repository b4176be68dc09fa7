/**
 * The host's file reader. `path` uses forward slashes and is relative to the directory of the game's module.
 * A file that cannot be read rejects with an `InputError` that names it.
 */
export type ReadFile = (path: string) => Promise<Uint8Array>;

/** Anything that needs files before it can be used: an image, a sprite sheet, a font, a sound. */
export interface Asset {
  /** Every host calls this once before drawing or playing it. A replay that draws nothing does not. */
  load(read: ReadFile): Promise<void>;
  /** Loads only what gameplay can depend on, such as a clip's durations. Every host calls this before tick 0. */
  loadTiming?(read: ReadFile): Promise<void>;
}
