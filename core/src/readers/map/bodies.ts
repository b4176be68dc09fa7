// Converts collision shapes that do not fit the grid to static objects.
import type { Placement, Tile } from '../../levels/index.ts';
import { Body, Segment, Trigger } from '../../physics/index.ts';
import type { Part, Prefab } from '../../world/index.ts';
import {
  computeBounds,
  getCentre,
  listCollidingEdges,
  isBox,
  type Outline,
  type Point,
  findCircleRadius,
  normaliseOutline,
} from './geometry.ts';

/** The placements that give an outline the collision behaviour of `tile`. `emptyPrefab` has no parts. */
export function createBodyPlacements(rawOutline: Outline, tile: Tile, emptyPrefab: Prefab): Placement[] {
  const outline = normaliseOutline(rawOutline);
  if (outline.points.length < 2 || tile.collision === 'none') return [];
  const createPlacement = ({ x, y }: Point, part: Part): Placement => ({
    prefab: tile.prefab ?? emptyPrefab,
    x,
    y,
    parts: [part],
  });
  const bounds = computeBounds(outline.points);
  const radius = findCircleRadius(outline);
  const layer = tile.layer === undefined ? {} : { layer: tile.layer };
  const oneWay = tile.collision === 'oneWay';
  // An axis-aligned line has zero area, and a trigger needs a non-zero size.
  const size = radius ? { radius } : { width: bounds.width || 1, height: bounds.height || 1 };
  if (tile.collision === 'trigger') return [createPlacement(getCentre(bounds), Trigger({ ...size, ...layer }))];
  if (isBox(outline) || (radius && !oneWay)) {
    return [createPlacement(getCentre(bounds), Body({ type: 'static', ...size, ...layer, oneWay }))];
  }
  return listCollidingEdges(outline, oneWay).map(([from, to]) => {
    const [x2, y2] = [(to.x - from.x) / 2, (to.y - from.y) / 2];
    return createPlacement({ x: from.x + x2, y: from.y + y2 }, Segment({ x1: -x2, y1: -y2, x2, y2, ...layer, oneWay }));
  });
}
