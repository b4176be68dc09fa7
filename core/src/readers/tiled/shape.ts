import {
  createBoxOutline,
  mapOutline,
  type Outline,
  type Point,
  rotatePoint,
  createRoundedOutline,
} from '../map/geometry.ts';
import type { ObjectJson } from './schema.ts';

/** An object's outline relative to its position, before rotation. */
export function createLocalOutline(json: ObjectJson): Outline {
  const { width = 0, height = 0, polygon, polyline } = json;
  const points = polygon ?? polyline;
  if (points?.length) return { points, closed: polygon !== undefined };
  if (json.ellipse) return createRoundedOutline(width, height, width / 2, height / 2);
  const radius = Math.min(width, height) / 2;
  return json.capsule
    ? createRoundedOutline(width, height, radius, radius)
    : createBoxOutline({ left: 0, top: 0, width, height });
}

/** Returns the transform from an object's local space to that of its layer or tile, translated by `offset`. */
export function createObjectTransform(
  { x = 0, y = 0, rotation = 0 }: ObjectJson,
  offset: Point,
): (point: Point) => Point {
  return (point) => {
    const rotated = rotation === 0 ? point : rotatePoint(point, rotation);
    return { x: rotated.x + x + offset.x, y: rotated.y + y + offset.y };
  };
}

/** A tile's collision shapes in normalised tile coordinates (0 to 1). */
export function readTileShapes(objects: readonly ObjectJson[], width: number, height: number): Outline[] {
  return objects
    .filter((json) => json.width || json.height || json.polygon?.length || json.polyline?.length)
    .map((json) => mapOutline(createLocalOutline(json), createObjectTransform(json, { x: 0, y: 0 })))
    .map((outline) => mapOutline(outline, ({ x, y }) => ({ x: x / width, y: y / height })));
}
