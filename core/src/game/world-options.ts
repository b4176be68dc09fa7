import type { OptionKeys } from '../state/index.ts';
import type { SaveData } from './saves.ts';

export interface WorldOptions {
  /** By default the level that `save` was made in, or else the game's first. */
  readonly level?: string;
  readonly seed?: number;
  /** Tunables by name, set before the level begins. */
  readonly tuning?: Readonly<Record<string, number>>;
  /** The saved game to start from. */
  readonly save?: SaveData;
  /** Whether the camera, animation and particles run, so that the world can be drawn. Off by default. */
  readonly cosmetics?: boolean;
  /** The view in world units. By default, that of a 960x540 frame. */
  readonly view?: { readonly width: number; readonly height: number };
}

export const WORLD_OPTION_KEYS: OptionKeys<WorldOptions> = {
  level: true,
  seed: true,
  tuning: true,
  save: true,
  cosmetics: true,
  view: true,
};
