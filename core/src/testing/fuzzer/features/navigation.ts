import { findPath, flowField, type GameObject, levelOf, type Random, tile } from '../../../index.ts';
import type { Foldable } from '../checksum.ts';
import type { Feature } from '../scene.ts';

const AGENTS = [{}, { diagonal: false }, { width: 30, height: 50 }, { mask: 2 }];
const FLOW_FIELDS = AGENTS.map((options) => flowField(options));

/** Queries a path and a flow field. It is listed in `QUERIES`, so cosmetic and draw hooks call it too. */
export function queryNavigation(object: GameObject, random: Random): Foldable[] {
  const { world } = object;
  const { left, top, columns, rows, tileWidth, tileHeight } = levelOf(world);
  if (columns === 0) return [];
  // There are few targets, so that cached flow fields are reused across changes and rollbacks.
  const target = {
    x: left + random.pick([0.2, 0.7]) * columns * tileWidth,
    y: top + random.pick([0.3, 0.6]) * rows * tileHeight,
  };
  const index = random.int(0, AGENTS.length - 1);
  const path = findPath(world, object.x, object.y, target.x, target.y, AGENTS[index]) ?? [];
  const direction = FLOW_FIELDS[index].getDirection(world, object, target);
  if (path.length > 0 !== (direction !== undefined))
    throw new Error(`findPath and getDirection disagree on whether ${object.label} has a path.`);
  return [direction?.x, direction?.y, ...path.flatMap(({ x, y }) => [x, y])];
}

export const NAVIGATION_FEATURES: readonly Feature[] = [
  {
    name: 'tileCost',
    probability: 0.2,
    apply(scene, random) {
      scene.addTile('mud', tile({ collision: 'none', cost: random.pick([2, 100, Infinity]) }), 0.08);
    },
  },
];
