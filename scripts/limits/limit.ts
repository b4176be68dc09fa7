import {
  createWorld,
  defineGame,
  type Game,
  type GameOptions,
  type LevelSource,
  loadGame,
  type Prefab,
  textLevel,
} from '../../core/src/index.ts';
import { type Files, readFrom } from '../../core/src/readers/testing/files.ts';

export interface Limit {
  /** The largest count that must succeed, as stated in docs/limits.md. */
  readonly maximum: number;
  /** The error message for `maximum + 1`. */
  readonly expectedError: RegExp;
  /** Runs the limited operation with `count` items. */
  run(count: number): unknown;
}

export type Limits = Readonly<Record<string, Limit>>;

/** A game whose one level contains only the prefab `P`. */
export function createGame(P: Prefab, options: Partial<GameOptions> = {}): Game {
  return defineGame({ id: 'limits', levels: { room: textLevel(['P'], { P }) }, ...options });
}

/** Loads a level, and plays and hashes its first tick. */
export async function playLevel(level: LevelSource, files: Files = {}): Promise<void> {
  const world = createWorld(await loadGame(defineGame({ id: 'limits', levels: { level } }), readFrom(files)));
  world.step();
  world.hash();
}

export function createArray<T>(length: number, createItem: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => createItem(index));
}
