import { Ladder } from '../controllers/index.ts';
import { getPhysics } from '../physics/index.ts';
import {
  GameError,
  type OptionKeys,
  rejectArgument,
  formatSuggestion,
  validateCallback,
  validateOptions,
} from '../state/index.ts';
import { isPrefab, type World } from '../world/index.ts';
import { type Level, MAX_TILE_COST, type Tile } from './level.ts';

/** The vertices of the slope tiles, in cell units. A 1:2 slope takes two cells, a low one and a high one. */
const SLOPES = {
  up: [0, 1, 1, 0, 1, 1],
  down: [0, 0, 1, 1, 0, 1],
  upLow: [0, 1, 1, 0.5, 1, 1],
  upHigh: [0, 0.5, 1, 0, 1, 1, 0, 1],
  downHigh: [0, 0, 1, 0.5, 1, 1, 0, 1],
  downLow: [0, 0.5, 1, 1, 0, 1],
};

export interface TileOptions extends Partial<Tile> {
  /** A floor that rises (`up`) or falls (`down`) to the right, at 1:1, or as either half of 1:2. */
  readonly slope?: keyof typeof SLOPES;
}

const OPTION_KEYS: OptionKeys<TileOptions> = {
  collision: true,
  slope: true,
  shapes: true,
  layer: true,
  prefab: true,
  art: true,
  order: true,
  standable: true,
  cost: true,
};

/** Defines a tile type. With no `collision` it is solid or, if its prefab has `Ladder()`, a standable trigger. */
// @__NO_SIDE_EFFECTS__
export function tile(options: TileOptions = {}): Tile {
  validateOptions('tile', options, OPTION_KEYS);
  const { slope, collision: explicitCollision, ...rest } = options;
  if (rest.prefab && !isPrefab(rest.prefab)) rejectArgument('tile', 'prefab', 'the result of prefab()', rest.prefab);
  if (typeof rest.art === 'function') validateCallback("A tile's art", rest.art);
  const { cost = 1 } = rest;
  if (cost !== Infinity && !(Number.isInteger(cost) && cost >= 1 && cost <= MAX_TILE_COST))
    rejectArgument('tile', 'cost', `an integer from 1 to ${MAX_TILE_COST}, or Infinity`, cost);
  const isLadder = rest.prefab?.parts?.some(({ definition }) => definition === Ladder.definition);
  const collision = explicitCollision ?? (isLadder ? 'trigger' : 'solid');
  if (slope && !Object.hasOwn(SLOPES, slope))
    throw new GameError(`tile: slope cannot be "${slope}". ${formatSuggestion(slope, Object.keys(SLOPES))}`);
  if (!['solid', 'oneWay', 'trigger', 'none'].includes(collision)) {
    throw new GameError(`tile: collision must be solid, oneWay, trigger or none, got "${collision}".`);
  }
  if (isLadder && collision !== 'trigger') {
    throw new GameError(`tile: a ladder with collision "${collision}" cannot be climbed. Omit collision.`);
  }
  if (collision === 'trigger' && !rest.prefab)
    throw new GameError('tile: prefab is required when collision is "trigger".');
  const isPolygon = (points: readonly number[]): boolean =>
    points.length >= 4 && points.length % 2 === 0 && points.every((value) => value >= 0 && value <= 1);
  if (rest.shapes && !rest.shapes.every(isPolygon)) {
    throw new GameError(
      `tile: each of shapes must be two or more x, y pairs from 0 to 1, got ${JSON.stringify(rest.shapes)}.`,
    );
  }
  return {
    collision,
    shapes: slope && [SLOPES[slope]],
    ...(isLadder && !explicitCollision && { standable: true }),
    ...rest,
  };
}

const BUILT_IN_TILES = { solid: tile(), oneWay: tile({ collision: 'oneWay' }) };

/** A tile, or the name of a built-in one. */
export type TileLike = Tile | keyof typeof BUILT_IN_TILES;

export function toTile(tileLike: TileLike): Tile {
  const resolved = typeof tileLike === 'string' ? BUILT_IN_TILES[tileLike] : tileLike;
  if (resolved?.collision) return resolved;
  throw new GameError(
    `Expected 'solid', 'oneWay', a tile() or a prefab(), got ${typeof tileLike === 'string' ? `"${tileLike}"` : typeof tileLike}.`,
  );
}

/** The level that a world is in: its size, its tile size and its edges. */
export function levelOf(world: World): Level {
  return getPhysics(world).tiles.terrain as Level;
}

/** The current tile in a cell, or undefined if the cell is empty or outside the level. */
export function tileAt(world: World, column: number, row: number): Tile | undefined {
  return getPhysics(world).tiles.getTileKind(column, row);
}

/** The cell that contains a point. It may be outside the level. */
export function cellAt(world: World, x: number, y: number): { column: number; row: number } {
  const { left, top, tileWidth, tileHeight } = levelOf(world);
  return { column: Math.floor((x - left) / tileWidth), row: Math.floor((y - top) / tileHeight) };
}

/** Sets a cell to one of the level's tile types, or clears it if `kind` is undefined. */
export function setTile(world: World, column: number, row: number, kind: TileLike | undefined): void {
  const physics = getPhysics(world);
  const changed = physics.tiles.set(column, row, kind && toTile(kind));
  if (changed && kind) physics.requestDepenetration();
}
