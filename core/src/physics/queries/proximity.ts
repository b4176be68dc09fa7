import type { GameObject } from '../../world/index.ts';
import { Body } from '../body.ts';
import { getPhysics, type Physics } from '../physics.ts';
import { COLLIDER, MASK, NEXT } from '../shapes/columns.ts';
import { TRIGGER } from '../shapes/tile-map.ts';
import type { SpatialQuery, Visitor } from './spatial-query.ts';

/** Receives a trigger's object and its bounding box, as left, top, right, bottom. The box is valid only in the call. */
export type TriggerVisitor = (trigger: GameObject, box: Float64Array) => void;

/** Adapts a `TriggerVisitor` to a `Visitor` without a closure. `visitTriggersNear` writes every field before each run. */
const adapter: Visitor & { object?: GameObject; visitor?: TriggerVisitor } = {
  object: undefined,
  visitor: undefined,
  visit({ obstacle }: SpatialQuery): void {
    const object = this.object!;
    const { shapes, tiles } = getPhysics(object.world);
    const body = object.get(Body);
    let layers: number;
    if (obstacle.cell >= 0) layers = tiles.layers[tiles.cells[obstacle.cell]] & body.mask;
    else {
      let shape = shapes.getFirstShape(obstacle.object);
      while (shapes.ints[2 * shape + COLLIDER] !== obstacle.collider) shape = shapes.ints[2 * shape + NEXT];
      layers = shapes.ints[2 * shape + MASK] & body.layer;
    }
    if (layers !== 0) this.visitor!(object.objects.getHandle(obstacle.object), obstacle.box);
  },
};

function refreshPhysics(object: GameObject): Physics {
  const physics = getPhysics(object.world);
  physics.refresh();
  physics.shapes.updateMovingGroups();
  return physics;
}

/**
 * Visits each trigger and trigger tile that is within `margin` pixels of the bounding box of the object's Body and
 * whose layers match it. The order is unspecified. Unlike `overlapBox`, it allocates nothing.
 */
export function visitTriggersNear(object: GameObject, margin: number, visitor: TriggerVisitor): void {
  const { spatialQuery } = refreshPhysics(object);
  const { cast } = spatialQuery;
  const body = object.get(Body);
  cast.x = object.x + body.offsetX;
  cast.y = object.y + body.offsetY;
  cast.halfWidth = (body.radius || body.width / 2) + margin;
  cast.halfHeight = (body.radius || body.height / 2) + margin;
  cast.radius = cast.dx = cast.dy = cast.depth = 0;
  spatialQuery.roleMask = TRIGGER;
  spatialQuery.mask = -1;
  spatialQuery.layer = 0;
  spatialQuery.ignored = object.rowOffset;
  adapter.object = object;
  adapter.visitor = visitor;
  spatialQuery.run(adapter);
  adapter.object = undefined;
}

/** The dynamic body that the object stands exactly on. Sweeps, and so `moveAndCollide`, ignore dynamic bodies. */
export function findBodyUnder(object: GameObject): GameObject | undefined {
  const support = refreshPhysics(object).overlap.findSupport(object.rowOffset);
  return support === 0 ? undefined : object.objects.getHandle(support);
}
