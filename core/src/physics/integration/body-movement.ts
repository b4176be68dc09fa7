import { GameError } from '../../state/index.ts';
import { type GameObject, MAX_COORDINATE, SLOT_SHIFT } from '../../world/index.ts';
import { Body, getFeetY } from '../body.ts';
import { getPhysics, type Physics } from '../physics.ts';
import { EPSILON, HALF_SIZE, MASK, OFFSET, RADIUS } from '../shapes/columns.ts';
import { BLOCKS, SOLID } from '../shapes/tile-map.ts';

const MAX_STEP_DOWN = 4;
const LEDGE_PROBE_DISTANCE = 0.25;

function selectBody(object: GameObject, dx: number, dy: number): Physics {
  if (!(Math.abs(dx) + Math.abs(dy) <= MAX_COORDINATE))
    throw new GameError(
      `${object.label} cannot move by dx=${dx}, dy=${dy}: |dx| + |dy| must be at most ${MAX_COORDINATE}.`,
    );
  const physics = getPhysics(object.world);
  if (physics.shapes.bodies.getRowOffset(object.rowOffset) === 0) object.get(Body);
  physics.refresh();
  physics.shapes.updatePlatformGroup();
  physics.mover.selectObject(object.rowOffset);
  return physics;
}

/**
 * Moves a body now, on x and then on y, exactly as its velocity would: it climbs slopes, stops at solids, and sets
 * `grounded`, `wall`, `ceiling`, `ground` and the normal. Other dynamic bodies are pushed later in the tick.
 */
export function moveAndCollide(object: GameObject, dx: number, dy: number): void {
  object.objects.phaseGuard.assertGameplayPhase('move an object');
  const physics = selectBody(object, dx, dy);
  if (!object.alive) return;
  physics.moveSelected(dx, dy);
  object.objects.markMoved(object.rowOffset);
}

/** The object that would block a move by `dx` or, if `dx` is 0, by `dy`. It changes no state. */
export function blockedBy(object: GameObject, dx: number, dy: number): GameObject | undefined {
  const { sweep } = selectBody(object, dx, dy).mover;
  sweep.setMotion(dx === 0 ? 1 : 0, (dx || dy) < 0 ? -1 : 1, Math.abs(dx || dy));
  return sweep.run(object.rowOffset) ? object.objects.getHandle(sweep.object) : undefined;
}

/** Whether a vertical wall is within `distance` on `side`: -1 for left or 1 for right. Slopes are not walls. */
export function isBesideWall(object: GameObject, side: number, distance: number): boolean {
  const { mover, tiles } = getPhysics(object.world);
  const wall = blockedBy(object, side * (distance || Number.MIN_VALUE), 0);
  // A wall at the level's edge has infinite height, and must not be climbable above the level.
  const isAboveLevel =
    wall?.isTerrain && mover.sweep.cell < 0 && object.objects.floats[object.rowOffset + 1] < tiles.extent[1];
  return wall !== undefined && mover.sweep.crossNormal === 0 && !isAboveLevel;
}

/** Whether the ground ends at the body's left (-1) or right (1) edge. A walkable slope is not a ledge. */
export function isAtLedge(object: GameObject, side: number): boolean {
  const physics = selectBody(object, 0, 0);
  if (hasFloorTileAhead(physics, object.rowOffset, side)) return false;
  const { mover, spatialQuery } = physics;
  const { sweep, down } = mover;
  const { floats } = object.objects;
  const body = object.get(Body);
  const width = body.width || 2 * body.radius;
  const x = floats[object.rowOffset];
  // Sweeps down from one body width ahead.
  floats[object.rowOffset] = x + side * width;
  sweep.setMotion(1, down, MAX_STEP_DOWN + width * mover.maxSlopeTangent);
  const isGround = sweep.run(object.rowOffset) && mover.isWalkable(sweep.axialNormal);
  floats[object.rowOffset] = x;
  const slope = body.normalY === 0 ? 0 : Math.abs(body.normalX / body.normalY);
  if (!isGround || sweep.crossNormal !== 0) return !isGround;
  if (down * (sweep.end - floats[object.rowOffset + 1]) > MAX_STEP_DOWN + width * slope) return true;
  if (slope !== 0) return false;

  // That sweep also hits the far side of a narrow gap, so cast down from just past the edge too.
  const { cast } = spatialQuery;
  cast.x = x + body.offsetX + side * (width / 2 + LEDGE_PROBE_DISTANCE);
  cast.y = getFeetY(body, floats[object.rowOffset + 1]) - (down < 0 ? body.height || 2 * body.radius : 0);
  cast.halfWidth = cast.halfHeight = LEDGE_PROBE_DISTANCE;
  cast.radius = cast.dx = cast.depth = 0;
  cast.dy = down * MAX_STEP_DOWN;
  spatialQuery.roleMask = BLOCKS;
  spatialQuery.mask = body.mask;
  spatialQuery.layer = body.layer;
  spatialQuery.ignored = object.rowOffset;
  return !spatialQuery.hasAnyHit();
}

/** A one-cell fast path: whether a simple box has a full solid tile just past its edge, flush with its bottom. */
function hasFloorTileAhead({ shapes, tiles }: Physics, object: number, side: number): boolean {
  const shape = shapes.simpleShapes.items[object >> SLOT_SHIFT];
  const { floats, objects } = shapes;
  const { extent, size, columns } = tiles;
  const edge =
    objects.floats[object] + floats[shape + OFFSET] + side * (floats[shape + HALF_SIZE] + LEDGE_PROBE_DISTANCE);
  const bottom = objects.floats[object + 1] + floats[shape + OFFSET + 1] + floats[shape + HALF_SIZE + 1] - extent[1];
  const column = Math.floor((edge - extent[0]) * size[2]);
  const row = Math.floor(bottom * size[3] + 0.5);
  if (shape === 0 || floats[shape + RADIUS] > 0) return false;
  if (column < 0 || column >= columns || row < 0 || row >= tiles.rows) return false;
  const value = tiles.cells[row * columns + column];
  const isSolid = tiles.roles[value] === SOLID && (tiles.layers[value] & shapes.ints[2 * shape + MASK]) !== 0;
  return isSolid && Math.abs(bottom - row * size[1]) < EPSILON;
}

/** Drops a body through its ground, if all of that ground is one-way. Returns whether it did. */
export function dropThrough(object: GameObject): boolean {
  object.objects.phaseGuard.assertGameplayPhase('move an object');
  const { mover } = selectBody(object, 0, 0);
  const body = object.get(Body);
  mover.sweep.ignoresOneWay = true;
  mover.sweep.setMotion(1, mover.down, 1);
  if (!body.grounded || body.ground?.maybe(Body)?.type === 'dynamic' || mover.sweep.run(object.rowOffset)) return false;
  // Match the speed of a descending platform, or the body would land on it again.
  body.vy = Math.max(body.vy, body.ground?.maybe(Body)?.vy ?? 0);
  body.grounded = false;
  body.ground = undefined;
  body.dropTicks = 4;
  return true;
}

/** The non-dynamic object at the bottom of the stack that a body stands on: its platform, or terrain. */
export function carrierOf(object: GameObject): GameObject | undefined {
  const carrier = selectBody(object, 0, 0).mover.findCarrier();
  return carrier === 0 ? undefined : object.objects.getHandle(carrier);
}

/** Whether a body overlaps a solid tile, wall or platform. Except in a crush, that is an engine or level bug. */
export function isInsideSolid(object: GameObject): boolean {
  return selectBody(object, 0, 0).overlap.isInsideSolid(object.rowOffset);
}

/** Whether a body is inside a tile or static solid, with no depenetration pending. Moving solids are ignored. */
export function isInsideStaticSolid(object: GameObject): boolean {
  const physics = selectBody(object, 0, 0);
  return !physics.needsDepenetration(object.rowOffset) && physics.overlap.isInsideStaticSolid(object.rowOffset);
}
