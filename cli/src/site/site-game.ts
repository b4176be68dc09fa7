import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPackageDirectory, SCRIPT_EXTENSIONS } from '../project/find-game.ts';
import type { GameLocation, Project } from '../project/index.ts';

/** The properties of a game that a site uses. */
export interface SiteGame extends GameLocation {
  readonly id: string;
  readonly title: string;
}

export interface ServeConfig {
  /** The first is at `/`, and any other at `/?game=ID`. More than one makes the page a gallery. */
  readonly games: readonly SiteGame[];
  /**
   * A log to play back: its file name, and the bytes of the log and its level's files, by path relative to `directory`.
   */
  readonly replay?: { readonly file: string; readonly directory: string; readonly files: Map<string, Uint8Array> };
}

/** The module of a game's HUD, menus and sound, if it has one. */
export function findPageModule({ directory }: GameLocation): string | undefined {
  return SCRIPT_EXTENSIONS.map((extension) => join(directory, `page${extension}`)).find((path) => existsSync(path));
}

/** The nearest directory with a package.json, else the game's own. */
export function findProjectRoot({ directory }: GameLocation): string {
  return findPackageDirectory(directory) ?? directory;
}

export function createSiteGame({ module, directory, origin, game }: Project): SiteGame {
  return { module, directory, origin, id: game.id, title: game.options.title ?? game.id };
}
