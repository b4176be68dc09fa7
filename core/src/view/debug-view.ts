import { levelOf } from '../levels/index.ts';
import { Body, Obstacle, getPhysics } from '../physics/index.ts';
import type { World } from '../world/index.ts';
import type { Draw } from '../draw/index.ts';

const SOLID = 0x00_ff00;
const TRIGGER = 0xff_00ff;
const CHUNK_BORDER = 0xff_0000;
const GRID = 0xff_ffff;
const VELOCITY = 0xff_ff00;
const NORMAL = 0x00_ffff;

const ORDER = 10_000;
const GRID_SPACING = 50;
/** A velocity is drawn as the distance that it covers in this many seconds. */
const VELOCITY_SECONDS = 0.15;
const NORMAL_LENGTH = 18;

/** Draws colliders, velocities and contact normals over the frame. `cells` is the visible cell range. */
export function drawDebugView(draw: Draw, world: World, cells: Int32Array): void {
  draw.reset();
  draw.order = ORDER;
  drawGrid(draw, GRID_SPACING, GRID, { alpha: 0.15 });
  const { streaming } = levelOf(world);
  if (streaming) drawGrid(draw, streaming.chunkSize, CHUNK_BORDER, { width: 2 });
  drawColliders(draw, world, cells);
  world.each(Body, ({ object: { x, y }, vx, vy, normalX, normalY, width, height, radius, offsetX, offsetY }) => {
    if (vx !== 0 || vy !== 0)
      draw.line(x, y, x + vx * VELOCITY_SECONDS, y + vy * VELOCITY_SECONDS, VELOCITY, { width: 2 });
    if (normalX === 0 && normalY === 0) return;
    const contactX = x + offsetX - (radius ? radius * normalX : (Math.sign(normalX) * width) / 2);
    const contactY = y + offsetY - (radius ? radius * normalY : (Math.sign(normalY) * height) / 2);
    draw.line(contactX, contactY, contactX + normalX * NORMAL_LENGTH, contactY + normalY * NORMAL_LENGTH, NORMAL, {
      width: 2,
    });
  });
}

function drawGrid(draw: Draw, spacing: number, colour: number, style: { alpha?: number; width?: number }): void {
  const { left, top, right, bottom } = draw.viewport;
  for (let x = Math.ceil(left / spacing) * spacing; x <= right; x += spacing)
    draw.line(x, top, x, bottom, colour, style);
  for (let y = Math.ceil(top / spacing) * spacing; y <= bottom; y += spacing)
    draw.line(left, y, right, y, colour, style);
}

function drawColliders(draw: Draw, world: World, cells: Int32Array): void {
  const physics = getPhysics(world);
  const { shapes, tiles } = physics;
  const obstacle = new Obstacle(shapes, tiles);
  for (let row = cells[1]; row <= cells[3]; row++) {
    for (let column = cells[0]; column <= cells[2]; column++) {
      const collision = tiles.getTileKind(column, row)?.collision ?? 'none';
      for (
        let piece = 0;
        collision !== 'none' && piece < obstacle.countPieces(tiles.cells[row * tiles.columns + column]);
        piece++
      ) {
        obstacle.loadTile(column, row, piece);
        drawOutline(draw, obstacle, collision === 'trigger' ? TRIGGER : SOLID, 0, 0);
      }
    }
  }
  physics.refresh();
  for (const { shape, isTrigger } of shapes.listShapes()) {
    obstacle.loadShape(shape);
    const { movedX, movedY, objects } = world.objectTable.getHandle(obstacle.object);
    drawOutline(
      draw,
      obstacle,
      isTrigger ? TRIGGER : SOLID,
      -movedX * objects.interpolationOffset,
      -movedY * objects.interpolationOffset,
    );
  }
}

function drawOutline(
  draw: Draw,
  { box, radius, points, corners, oneWay }: Obstacle,
  colour: number,
  dx: number,
  dy: number,
): void {
  const style = oneWay ? { dash: 4 } : undefined;
  const [left, top, right, bottom] = box;
  if (radius > 0) draw.outlineCircle(left + radius + dx, top + radius + dy, radius, colour, style);
  else if (left === right || top === bottom) draw.line(left + dx, top + dy, right + dx, bottom + dy, colour, style);
  else if (corners === 0) draw.outlineRect(left + dx, top + dy, right - left, bottom - top, colour, style);
  for (let from = 0; from < (corners === 2 ? 1 : corners); from++) {
    const to = (from + 1) % corners;
    draw.line(
      points[2 * from] + dx,
      points[2 * from + 1] + dy,
      points[2 * to] + dx,
      points[2 * to + 1] + dy,
      colour,
      style,
    );
  }
}
