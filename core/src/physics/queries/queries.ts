import { GameError, type OptionKeys, validateOptions } from '../../state/index.ts';
import type { GameObject, World } from '../../world/index.ts';
import { ALL_LAYERS } from '../body.ts';
import { getPhysics } from '../physics.ts';
import { EPSILON } from '../shapes/columns.ts';
import { ONE_WAY, SOLID, TRIGGER } from '../shapes/tile-map.ts';
import { DYNAMICS, type SpatialQuery } from './spatial-query.ts';

/** Selects what a query can hit. By default: solid tiles and solid shapes, on any layer. */
export interface QueryFilter {
  readonly mask?: number;
  /** Whether it also includes triggers and trigger tiles. */
  readonly triggers?: boolean;
  /** Set to false to pass through dynamic bodies. */
  readonly dynamic?: boolean;
  readonly ignore?: GameObject;
}

/** The first hit of a ray or box cast. */
export interface Hit {
  /** For a tile, the proxy object of its kind. */
  readonly object: GameObject;
  /** Where the ray, or the centre of the box, stopped. */
  readonly x: number;
  readonly y: number;
  readonly normalX: number;
  readonly normalY: number;
  /** The time of impact, as a fraction of the move from 0 to 1. */
  readonly fraction: number;
  /** The cell of the tile, or -1. */
  readonly column: number;
  readonly row: number;
  readonly oneWay: boolean;
}

const NO_FILTER: QueryFilter = {};
const FILTER_KEYS: OptionKeys<QueryFilter> = { mask: true, triggers: true, dynamic: true, ignore: true };

/** Configures the world's spatial query for a stationary box. */
function prepareQuery(
  world: World,
  x: number,
  y: number,
  width: number,
  height: number,
  filter: QueryFilter,
): SpatialQuery {
  if (!Number.isFinite(x + y + width + height) || width < 0 || height < 0) {
    throw new GameError(
      `Query bounds must be finite with a non-negative size, got x=${x}, y=${y}, width=${width}, height=${height}.`,
    );
  }
  validateOptions('A query filter', filter, FILTER_KEYS);
  const physics = getPhysics(world);
  const { spatialQuery } = physics;
  const { cast } = spatialQuery;
  physics.refresh();
  physics.shapes.updateMovingGroups();
  cast.x = x;
  cast.y = y;
  cast.halfWidth = width / 2;
  cast.halfHeight = height / 2;
  cast.radius = cast.dx = cast.dy = cast.depth = 0;
  spatialQuery.roleMask = SOLID | ONE_WAY | (filter.dynamic === false ? 0 : DYNAMICS) | (filter.triggers ? TRIGGER : 0);
  spatialQuery.mask = filter.mask ?? ALL_LAYERS;
  spatialQuery.layer = 0;
  spatialQuery.ignored = filter.ignore?.rowOffset ?? 0;
  return spatialQuery;
}

/** Biases a cast of zero thickness right or down, so that it cannot pass along the edge between two tiles. */
function biasOffTileEdges({ cast }: SpatialQuery): void {
  if (cast.halfWidth === 0 && cast.dx === 0) cast.x += 2 * EPSILON;
  if (cast.halfHeight === 0 && cast.dy === 0) cast.y += 2 * EPSILON;
}

/**
 * The first hit of a box that moves by `dx, dy`. It ignores whatever the box overlaps at the start, and one-way solids
 * unless it hits them from above.
 */
export function boxCast(
  world: World,
  { x, y, width, height }: Readonly<Record<'x' | 'y' | 'width' | 'height', number>>,
  dx: number,
  dy: number,
  filter = NO_FILTER,
): Hit | undefined {
  if (!Number.isFinite(dx + dy)) throw new GameError(`Cast dx and dy must be finite, got dx=${dx}, dy=${dy}.`);
  const spatialQuery = prepareQuery(world, x, y, width, height, filter);
  const { cast, obstacle } = spatialQuery;
  const { columns } = getPhysics(world).tiles;
  const length = Math.abs(dx) + Math.abs(dy);
  cast.dx = dx;
  cast.dy = dy;
  biasOffTileEdges(spatialQuery);
  let hit: Hit | undefined;
  spatialQuery.run({
    visit() {
      const { timeOfImpact: time, normalX, normalY } = cast;
      const { cell, oneWay } = obstacle;
      const fraction = Math.max(time, 0);
      if (!(time * length > -EPSILON) || (oneWay && normalY >= 0) || (hit && fraction >= hit.fraction)) return;
      if (spatialQuery.isInternalFace()) return;
      const object = world.objectTable.getHandle(obstacle.object);
      const column = cell < 0 ? -1 : cell % columns;
      const row = cell < 0 ? -1 : Math.floor(cell / columns);
      hit = { object, x: x + dx * fraction, y: y + dy * fraction, normalX, normalY, fraction, column, row, oneWay };
      spatialQuery.maxFraction = fraction;
    },
  });
  return hit;
}

/** The first hit on the line from `x, y` to `x + dx, y + dy`. Otherwise like `boxCast`. */
export function raycast(
  world: World,
  x: number,
  y: number,
  dx: number,
  dy: number,
  filter = NO_FILTER,
): Hit | undefined {
  return boxCast(world, { x, y, width: 0, height: 0 }, dx, dy, filter);
}

function collectOverlaps(world: World, spatialQuery: SpatialQuery): GameObject[] {
  const results = new Set<GameObject>();
  biasOffTileEdges(spatialQuery);
  spatialQuery.run({ visit: () => void results.add(world.objectTable.getHandle(spatialQuery.obstacle.object)) });
  return [...results].sort((a, b) => a.id - b.id);
}

/** The objects that overlap a box centred on `x, y`, oldest first. Touching is not overlapping. */
export function overlapBox(
  world: World,
  x: number,
  y: number,
  width: number,
  height: number,
  filter = NO_FILTER,
): GameObject[] {
  return collectOverlaps(world, prepareQuery(world, x, y, width, height, filter));
}

/** The objects that overlap a circle, oldest first. */
export function overlapCircle(world: World, x: number, y: number, radius: number, filter = NO_FILTER): GameObject[] {
  const spatialQuery = prepareQuery(world, x, y, 2 * radius, 2 * radius, filter);
  spatialQuery.cast.radius = radius;
  return collectOverlaps(world, spatialQuery);
}

/** The objects that contain a point, oldest first. */
export function overlapPoint(world: World, x: number, y: number, filter = NO_FILTER): GameObject[] {
  return overlapBox(world, x, y, 0, 0, filter);
}
