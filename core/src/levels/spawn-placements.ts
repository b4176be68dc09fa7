import { ArrivalTrait } from '../controllers/index.ts';
import { Body, getFeetY } from '../physics/index.ts';
import type { GameObject, SharedState, World } from '../world/index.ts';
import type { Level, Placement } from './level.ts';

/**
 * Spawns a level's initial objects. A persistent object replaces the first placement that has its name, and is
 * teleported there unless `arrival` has its position.
 */
export function spawnPlacements(world: World, { placements }: Level, arrival?: SharedState['arrival']): void {
  const persistent = world.objectTable.listObjects().filter((object) => object.persistent);
  const persistentByName = new Map(
    persistent.flatMap((object) => (object.name ? [[object.name, object] as const] : [])),
  );
  const objects = placements.map((placement) => {
    const { prefab, x, y, parts = [] } = placement;
    const object = persistentByName.get(prefab.name ?? '') ?? world.spawn(prefab, x, y, ...parts);
    const isPersistent = persistentByName.delete(prefab.name ?? '');
    if ((isPersistent || placement.standing) && object.id !== arrival?.id) teleportToPlacement(object, placement);
    return object;
  });
  if (arrival) persistent.find(({ id }) => id === arrival.id)?.teleport(arrival.x, arrival.y);
  for (const object of persistent)
    for (const definition of world.objectTable.registry.definitions)
      if (object.has(definition.type)) ArrivalTrait.find(definition)?.(object);
  for (const [index, { link }] of placements.entries()) link?.(objects[index], (otherIndex) => objects[otherIndex]);
}

function teleportToPlacement(object: GameObject, { x, y, standing }: Placement): void {
  const body = standing ? object.maybe(Body) : undefined;
  object.teleport(x, body ? 0 - getFeetY(body, -y) : y);
}
