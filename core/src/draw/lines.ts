import { QuadFlag } from './draw-list.ts';
import { type QuadWriter, WHITE } from './quad-writer.ts';
import { snapEdge } from './sprites.ts';
import type { LineStyle } from './styles.ts';

/** A line's thickness in pixels, as an integer. */
export function computeThickness(writer: QuadWriter, style: LineStyle | undefined): number {
  return Math.max(1, Math.round((style?.width ?? 1) * writer.scale));
}

/** Writes the line from the writer's (x, y) along its (ux, uy), in units, in its current colour. */
export function writeLine(writer: QuadWriter, style: LineStyle | undefined): void {
  const x = writer.x * writer.scale + writer.originX;
  const y = writer.y * writer.scale + writer.originY;
  const length = Math.sqrt(writer.ux * writer.ux + writer.uy * writer.uy) * writer.scale;
  if (!(length > 0 && length < Infinity)) return;
  const directionX = (writer.ux * writer.scale) / length;
  const directionY = (writer.uy * writer.scale) / length;
  const thickness = computeThickness(writer, style);
  const isAxisAligned = directionX === 0 || directionY === 0;
  writer.flags = isAxisAligned ? writer.flags & ~QuadFlag.ANGLED : writer.flags | QuadFlag.ANGLED;

  // The line is clipped to the frame, so its cost is independent of its length.
  const { width, height } = writer.list;
  const centreProjection = (width / 2 - x) * directionX + (height / 2 - y) * directionY;
  const clipRadius = (width + height) / 2 + thickness;
  const start = Math.max(0, centreProjection - clipRadius);
  const end = Math.min(length, centreProjection + clipRadius);
  const isDashed = style?.dash !== undefined && style.dash > 0;
  const dash = isDashed ? Math.max(1, style.dash * writer.scale) : end - start;
  const first = isDashed ? start - (start % (2 * dash)) : start;
  const dashCount = end > start ? Math.ceil((end - first) / (2 * dash)) : 0;

  for (let i = 0; i < dashCount; i++) {
    const from = first + 2 * dash * i;
    const span = Math.min(dash, end - from);
    writer.x = x + directionX * from + (directionY * thickness) / 2;
    writer.y = y + directionY * from - (directionX * thickness) / 2;
    writer.ux = directionX * span;
    writer.uy = directionY * span;
    writer.vx = -directionY * thickness;
    writer.vy = directionX * thickness;
    if (isAxisAligned) snapQuad(writer);
    writer.emitQuad(WHITE);
  }
}

function snapQuad(writer: QuadWriter): void {
  const x = snapEdge(writer.x);
  const y = snapEdge(writer.y);
  writer.ux = snapEdge(writer.x + writer.ux) - x;
  writer.uy = snapEdge(writer.y + writer.uy) - y;
  writer.vx = Math.round(writer.vx);
  writer.vy = Math.round(writer.vy);
  writer.x = x;
  writer.y = y;
}
