import { DT } from '../math/index.ts';
import { blockedBy } from '../physics/index.ts';
import type { BodySelf, PlatformerSelf } from './platformer-fields.ts';

/** In pixels per second. A speed that is derived from two positions has rounding errors. */
const SPEED_TOLERANCE = 1e-6;

/**
 * After physics: keeps a sliding body on a wall that recedes no faster than the body runs. A collision sets `vx` to 0,
 * so without the wall's velocity the body would lose contact on the next tick.
 */
export function followWall(self: PlatformerSelf, body: BodySelf): void {
  const { object, wallSide } = self;
  if (body.grounded || self.stunTicks > 0 || body.vx * wallSide < 0) return;
  const wall = blockedBy(object, wallSide * (self.wallReach + self.maxRun * DT), 0);
  if (!wall) return;
  const recedingSpeed = (wallSide * wall.movedX) / DT;
  if (recedingSpeed <= 0 || recedingSpeed > Math.abs(self.moveX) * self.maxRun + SPEED_TOLERANCE) return;
  body.vx = wallSide * Math.max(wallSide * body.vx, recedingSpeed);
  body.wall = wallSide;
}
