import type { MenuItem } from '../session/menus/types.ts';

/** Write a file as `new URL('./sounds/jump.wav', import.meta.url)`, which is how a build finds and copies it. */
export type SoundFile = URL | { readonly file: URL; readonly volume?: number };

export interface SoundOptions {
  /** The sound for each game event, keyed by event name. */
  readonly events?: Readonly<Record<string, SoundFile>>;
  /** Loops from the player's first key press, click or touch. */
  readonly music?: SoundFile;
}

/** A session's audio. `volume` and `muted` persist in `localStorage`. */
export interface Sound {
  /** From 0 to 1. */
  volume: number;
  muted: boolean;
  /** A volume control for a menu. Read it inside a function passed as `items`. */
  readonly menuItem: MenuItem;
  /** Plays one of the `events` now, as for a menu's click. */
  play(name: string): void;
  /** Changes the music, or stops it for `undefined`. */
  setMusic(music: SoundFile | undefined): void;
}
