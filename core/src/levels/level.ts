import type { Art, ArtLayer } from '../art/index.ts';
import type { Edges, Terrain, TileKind } from '../physics/index.ts';
import type { ReadFile } from '../state/index.ts';
import type { GameObject, Part, Prefab, World } from '../world/index.ts';

/** A tile's cell, for art that depends on its neighbours. */
export interface TilePlace {
  readonly column: number;
  readonly row: number;
  /** The tile at this offset, in cells. Coordinates outside the level are clamped to it. */
  neighbour(columnOffset: number, rowOffset: number): Tile | undefined;
}

/** A tile type: its collision and, unless the level's art layers draw it, its art. */
export interface Tile extends TileKind {
  readonly art?: Art | ((cell: TilePlace) => Art | undefined);
  /** The art's draw order. -1 by default, and a sprite's default is 0. */
  readonly order?: number;
  /** Whether each vertical span of these tiles in the initial grid has a one-way platform on top, as a ladder does. */
  readonly standable?: boolean;
  /** For navigation: how many empty cells crossing this tile is worth. An integer from 1 to 100, or Infinity to avoid it. */
  readonly cost?: number;
}

/** An object that a level starts with. */
export interface Placement {
  readonly prefab: Prefab;
  readonly x: number;
  readonly y: number;
  /** Whether `y` is the floor that the object stands on, and not its centre. */
  readonly standing?: boolean;
  /** Added to the prefab's parts. For a component that it already has, only the fields set here change. */
  readonly parts?: readonly Part[];
  /** Runs once every object of the level exists, to set references. `getObject` takes an index into `placements`. */
  readonly link?: (object: GameObject, getObject: (index: number) => GameObject) => void;
}

/** The level model that every reader produces. It is immutable, so worlds share it. */
export interface Level extends Terrain {
  readonly kinds: readonly Tile[];
  readonly placements: readonly Placement[];
  /** Back to front. */
  readonly layers: readonly ArtLayer[];
  /** 0xRRGGBB behind everything, unless the game's view has a `background`. */
  readonly background?: number;
  /** For a generated level, of which this is only the empty template: the instance with this name. @internal */
  generate?(name: string, seed: number): Level;
  /** For a level that is made of chunks: loads and unloads them, at the end of each tick. @internal */
  readonly streaming?: { readonly chunkSize: number; readonly cellSize: number; update(world: World): void };
}

/** An entry of a game's `levels`: a level, or a loader that reads one from files. */
export interface LevelSource {
  /** Every prefab that the level can spawn, known before any file is read. */
  readonly prefabs: readonly Prefab[];
  /** The level itself, if it needs no files. */
  readonly level?: Level;
  /** Reads what simulation needs and no art, so a level whose images are missing still loads. */
  load(read: ReadFile): Promise<Level>;
  /** The same rules applied to another file. This serves a log's `level ./file` line. @internal */
  withFile(path: string): LevelSource;
}

export const MAX_TILE_COST = 100;

export const MAX_LEVEL_CELLS = 64_000_000;

export const DEFAULT_EDGES: Edges = { left: 'wall', right: 'wall', top: 'open', bottom: 'pit' };
