import { cos, sin } from '../../math/index.ts';

/** A position in pixels. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A polygon, or a polyline if `closed` is false. */
export interface Outline {
  readonly points: readonly Point[];
  readonly closed: boolean;
}

/** The diagonal flip swaps x and y, and is applied first. */
export interface Flips {
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly diagonal: boolean;
}

const ELLIPSE_SEGMENTS = 16;
const EPSILON = 1e-6;

function isApproximatelyEqual(a: number, b: number): boolean {
  return Math.abs(a - b) < EPSILON;
}

export function getCentre(box: Box): Point {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

export function computeBounds(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { left, top, width: right - left, height: bottom - top };
}

export function createBoxOutline({ left, top, width, height }: Box): Outline {
  const [right, bottom] = [left + width, top + height];
  const points = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
  return { points, closed: true };
}

export function mergeBoxes(boxes: readonly Box[]): Box {
  return computeBounds(boxes.flatMap((box) => createBoxOutline(box).points));
}

export function mapOutline({ points, closed }: Outline, transformPoint: (point: Point) => Point): Outline {
  return { points: points.map(transformPoint), closed };
}

/** Rotates a point clockwise about the origin. Multiples of 90° are exact, so boxes stay axis-aligned. */
export function rotatePoint({ x, y }: Point, degrees: number): Point {
  const angle = ((degrees % 360) * Math.PI) / 180;
  const [sine, cosine] = [sin(angle), cos(angle)].map((value) => (degrees % 90 === 0 ? Math.round(value) : value));
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}

/** A rounded rectangle with its top left at the origin. Depending on the radii, it is an ellipse or a capsule. */
export function createRoundedOutline(width: number, height: number, radiusX: number, radiusY: number): Outline {
  const points: Point[] = [];
  for (let quadrant = 0; quadrant < 4; quadrant++) {
    const x = quadrant === 0 || quadrant === 3 ? width - radiusX : radiusX;
    const y = quadrant < 2 ? height - radiusY : radiusY;
    for (let step = 0; step <= ELLIPSE_SEGMENTS / 4; step++) {
      const direction = rotatePoint({ x: 1, y: 0 }, quadrant * 90 + (step * 360) / ELLIPSE_SEGMENTS);
      points.push({ x: x + direction.x * radiusX, y: y + direction.y * radiusY });
    }
  }
  return { points, closed: true };
}

/** Flips an outline in normalised tile coordinates (0 to 1) and maps it to `box`. */
export function transformOutline(outline: Outline, flips: Flips, box: Box): Outline {
  return mapOutline(outline, (point) => {
    const [x, y] = flips.diagonal ? [point.y, point.x] : [point.x, point.y];
    return {
      x: box.left + (flips.flipX ? 1 - x : x) * box.width,
      y: box.top + (flips.flipY ? 1 - y : y) * box.height,
    };
  });
}

function listEdges({ points, closed }: Outline): [Point, Point][] {
  return points.slice(0, closed ? undefined : -1).map((from, i) => [from, points[(i + 1) % points.length]]);
}

function computeDoubleArea(outline: Outline): number {
  const [origin] = outline.points;
  return listEdges(outline).reduce(
    (sum, [a, b]) => sum + (a.x - origin.x) * (b.y - origin.y) - (b.x - origin.x) * (a.y - origin.y),
    0,
  );
}

/**
 * Normalises an outline: no consecutive duplicate points, clockwise on screen. A polygon with zero area becomes a
 * polyline.
 */
export function normaliseOutline(outline: Outline): Outline {
  const isSamePoint = (a: Point, b: Point): boolean => isApproximatelyEqual(a.x, b.x) && isApproximatelyEqual(a.y, b.y);
  const points = outline.points.filter((point, i, all) => i === 0 || !isSamePoint(point, all[i - 1]));
  if (!outline.closed || points.length < 3) return { points, closed: false };
  if (isSamePoint(points[0], points[points.length - 1])) points.pop();
  const area = computeDoubleArea({ points, closed: true });
  return { points: area < 0 ? points.reverse() : points, closed: !isApproximatelyEqual(area, 0) };
}

/** Whether a normalised outline is convex: every corner is clockwise, and it winds once. */
export function isConvex(outline: Outline): boolean {
  const edgeVectors = listEdges(outline).map(([a, b]) => ({ x: b.x - a.x, y: b.y - a.y }));
  const pairs = listEdges({ points: edgeVectors, closed: true });
  const windingCount = pairs.filter(([a, b]) => a.y < 0 && b.y >= 0).length;
  return outline.closed && windingCount === 1 && pairs.every(([a, b]) => a.x * b.y - a.y * b.x > -EPSILON);
}

/** Whether a normalised outline equals its bounding box. */
export function isBox(outline: Outline): boolean {
  const { width, height } = computeBounds(outline.points);
  return outline.closed && isApproximatelyEqual(computeDoubleArea(outline) / (2 * width * height), 1);
}

/** The radius of a normalised outline that approximates a circle. */
export function findCircleRadius({ points, closed }: Outline): number | undefined {
  if (!closed || points.length !== ELLIPSE_SEGMENTS) return undefined;
  const centre = getCentre(computeBounds(points));
  const radii = points.map(({ x, y }) => Math.sqrt((x - centre.x) * (x - centre.x) + (y - centre.y) * (y - centre.y)));
  return radii.every((radius) => isApproximatelyEqual(radius, radii[0])) ? radii[0] : undefined;
}

/** The colliding edges of a normalised outline. For a one-way polygon, only those that face up. */
export function listCollidingEdges(outline: Outline, oneWay: boolean): [Point, Point][] {
  return listEdges(outline).filter(([a, b]) => !oneWay || (outline.closed ? b.x > a.x : b.x !== a.x));
}
