import { Body, type Draw, type GameObject, Trigger, type World } from '#core';
import type { Path, PathPoint } from './time/path.ts';

export const COLOURS = {
  selected: 0xff_ffff,
  trail: 0xff_d166,
  ghost: 0xff_ffff,
  blocked: 0xff_5555,
  full: 0xff_7ab8,
  tapped: 0x7d_e3ff,
  shadow: 0x10_131c,
};
/** In front of the world, and behind a HUD. */
const OVERLAY_ORDER = 998;

/** Segments drawn before and after the current tick. Stationary ticks use none, so the last movement stays visible. */
const SEGMENT_COUNTS = { back: 160, ahead: 100 };
const MAX_TICKS_SCANNED = 40_000;
const MIN_SEGMENT_LENGTH = 6;
const DEFAULT_BOX_SIZE = 16;

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The bounding box of the object's body, else of its trigger, else a default-sized box. */
export function computeObjectBox(object: GameObject): Box {
  const shape = [object.maybe(Body), object.maybe(Trigger)].find((collider) => collider?.width || collider?.radius);
  const width = shape ? shape.width || 2 * shape.radius : DEFAULT_BOX_SIZE;
  const height = shape?.height || width;
  const left = object.x + (shape?.offsetX ?? 0) - width / 2;
  return { left, top: object.y + (shape?.offsetY ?? 0) - height / 2, width, height };
}

/** Draws a line with a dark outline, for contrast on any background. */
export function drawOutlinedLine(draw: Draw, [x0, y0, x1, y1]: readonly number[], colour: number, alpha = 1): void {
  const unit = getHairlineWidth(draw);
  draw.order = OVERLAY_ORDER - 1;
  draw.line(x0, y0, x1, y1, COLOURS.shadow, { width: 5 * unit, alpha: 0.5 * alpha });
  draw.order = OVERLAY_ORDER;
  draw.line(x0, y0, x1, y1, colour, { width: 2.6 * unit, alpha });
}

/** A world-space length whose on-screen size is independent of the view size. */
export function getHairlineWidth(draw: Draw): number {
  return (draw.viewport.bottom - draw.viewport.top) / 540;
}

/** Draws a path on both sides of the world's tick, fading with distance. */
export function drawPath(draw: Draw, world: World, path: Path, colour: number, isDashed = false): void {
  const start = Math.min(world.tick, path.lastTick);
  const minLength = MIN_SEGMENT_LENGTH * getHairlineWidth(draw);
  for (const [step, segmentCount] of [
    [-1, SEGMENT_COUNTS.back],
    [1, SEGMENT_COUNTS.ahead],
  ]) {
    let from = start;
    let drawnCount = 0;
    for (let to = start + step; drawnCount < segmentCount && Math.abs(to - start) < MAX_TICKS_SCANNED; to += step) {
      if (to < 0 || path.getLevel(to) !== world.level) break;
      const length = Math.abs(path.getX(to) - path.getX(from)) + Math.abs(path.getY(to) - path.getY(from));
      if (length < minLength) continue;
      const isShown = length > 0 && !(isDashed && drawnCount % 3 === 2);
      const alpha = Math.min(1, 2 * (1 - drawnCount++ / segmentCount));
      if (isShown)
        drawOutlinedLine(draw, [path.getX(from), path.getY(from), path.getX(to), path.getY(to)], colour, alpha);
      from = to;
    }
  }
}

/** Draws the segments of a whole route that are in view. */
export function drawRoute(draw: Draw, { level }: World, points: readonly PathPoint[], colour: number): void {
  const { left, top, right, bottom } = draw.viewport;
  const minLength = MIN_SEGMENT_LENGTH * getHairlineWidth(draw);
  const isInView = (point: PathPoint): boolean =>
    point.level === level && point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
  let from: PathPoint | undefined;
  let previous: PathPoint | undefined;
  for (const to of points) {
    // A step of over a quarter of the view in one tick is a teleport.
    if (!isInView(to) || (previous && measureDistance(previous, to) > (bottom - top) / 4)) from = undefined;
    else if (!from) from = to;
    else if (measureDistance(from, to) >= minLength) {
      drawOutlinedLine(draw, [from.x, from.y, to.x, to.y], colour);
      from = to;
    }
    previous = to;
  }
}

const measureDistance = (a: PathPoint, b: PathPoint): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** Outlines `target` at its position in `path` for the current tick. */
export function drawGhost(draw: Draw, world: World, path: Path, target: GameObject): void {
  const { tick } = world;
  if (path.getLevel(tick) !== world.level) return;
  const dx = path.getX(tick) - target.x;
  const dy = path.getY(tick) - target.y;
  if (!(Math.abs(dx) + Math.abs(dy) > 0.5)) return;
  const { left, top, width, height } = computeObjectBox(target);
  draw.order = OVERLAY_ORDER;
  draw.rect(left + dx, top + dy, width, height, COLOURS.ghost, { alpha: 0.35 });
  drawBoxOutline(draw, { left: left + dx, top: top + dy, width, height }, COLOURS.ghost);
}

export function drawBoxOutline(draw: Draw, { left, top, width, height }: Box, colour: number): void {
  const [right, bottom] = [left + width, top + height];
  drawOutlinedLine(draw, [left, top, right, top], colour);
  drawOutlinedLine(draw, [right, top, right, bottom], colour);
  drawOutlinedLine(draw, [left, bottom, right, bottom], colour);
  drawOutlinedLine(draw, [left, top, left, bottom], colour);
}
