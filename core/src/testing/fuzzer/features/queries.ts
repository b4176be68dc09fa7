import {
  blockedBy,
  Body,
  boxCast,
  carrierOf,
  type GameObject,
  type Hit,
  isAtLedge,
  isBesideWall,
  isInsideSolid,
  overlapBox,
  overlapCircle,
  overlapPoint,
  type QueryFilter,
  type Random,
  raycast,
} from '../../../index.ts';
import type { Foldable } from '../checksum.ts';
import { defineBehaviour, type Feature } from '../scene.ts';
import { assertLookupsMatchScan } from './indexes.ts';
import { queryNavigation } from './navigation.ts';

type Query = (object: GameObject, random: Random, unit: number) => Foldable[];

function pickQueryFilter(object: GameObject, random: Random): QueryFilter {
  return {
    mask: random.pick([-1, -1, 1, 2]),
    triggers: random.chance(0.4),
    dynamic: random.chance(0.8),
    ignore: random.chance(0.5) ? object : undefined,
  };
}

function flattenHit(hit: Hit | undefined): Foldable[] {
  return hit ? [hit.object.id, hit.x, hit.y, hit.normalX, hit.normalY, hit.fraction, hit.column, hit.row] : [0];
}

const listIds = (objects: GameObject[]): number[] => objects.map(({ id }) => id);
const pickDistance = (random: Random, unit: number): number => unit * random.pick([0, 8, random.range(-20, 20)]);

/** Every read-only call. Gameplay, cosmetic and draw hooks all make them. */
export const QUERIES: Readonly<Record<string, Query>> = {
  raycast(object, random, unit) {
    const [dx, dy] = [pickDistance(random, unit), pickDistance(random, unit)];
    return flattenHit(raycast(object.world, object.x, object.y, dx, dy, pickQueryFilter(object, random)));
  },
  boxCast(object, random, unit) {
    const box = { x: object.x, y: object.y, width: unit, height: unit / 2 };
    const [dx, dy] = [pickDistance(random, unit), pickDistance(random, unit)];
    return flattenHit(boxCast(object.world, box, dx, dy, pickQueryFilter(object, random)));
  },
  overlap(object, random, unit) {
    const { world, x, y } = object;
    const filter = pickQueryFilter(object, random);
    return listIds([
      ...overlapBox(world, x, y, 5 * unit, 3 * unit, filter),
      ...overlapCircle(world, x, y, 2 * unit, filter),
      ...overlapPoint(world, x + unit, y, filter),
    ]);
  },
  blockedBy(object, random, unit) {
    if (!object.has(Body)) return [];
    const distance = unit * random.range(-4, 4);
    return [(random.chance(0.5) ? blockedBy(object, distance, 0) : blockedBy(object, 0, distance))?.id];
  },
  surroundings(object, random) {
    if (!object.has(Body)) return [];
    const side = random.pick([-1, 1]);
    return [isBesideWall(object, side, 3), isAtLedge(object, side), carrierOf(object)?.id, isInsideSolid(object)];
  },
  navigation: queryNavigation,
  lookup(object) {
    const { world, movedX, movedY, teleported } = object;
    assertLookupsMatchScan(object);
    const bodyIds = world.all(Body).map((body) => body.object.id);
    return [movedX, movedY, teleported, world.find('player')?.id, world.count(Body), ...bodyIds];
  },
};

export const QUERY_FEATURES: readonly Feature[] = Object.entries(QUERIES).map(([name, query]) =>
  defineBehaviour(name, 0.25, (object, random, _world, { unit }) => query(object, random, unit)),
);
