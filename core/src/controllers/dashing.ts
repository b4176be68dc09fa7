import { clamp, hypot, toTicks } from '../math/index.ts';
import type { World } from '../world/index.ts';
import type { BodySelf, PlatformerSelf } from './platformer-fields.ts';

/** Starts, continues or ends a dash. Returns whether the dash controls the body on this tick. */
export function updateDash(self: PlatformerSelf, body: BodySelf, world: World): boolean {
  if (self.dashTicks > 0) {
    if (--self.dashTicks > 0) return true;
    body.vx = clamp(body.vx, -self.maxRun, self.maxRun);
    body.vy = clamp(body.vy, -self.maxRun, self.maxRun);
    return false;
  }
  const ticks = toTicks(self.dashTime);
  if (self.dashAge === 0 || self.dashSpeed === 0 || ticks === 0 || self.dashWait > 0 || self.stunTicks > 0)
    return false;
  if (self.airTicks > 0 && self.airDashesUsed + 1 > self.airDashes) return false;

  const moveY = self.moveY * body.gravityDirection;
  const directionY = self.airTicks === 0 ? Math.min(moveY, 0) : moveY;
  const directionX = directionY === 0 ? Math.sign(self.moveX) || self.facing : self.moveX;
  const scale = self.dashSpeed / hypot(directionX, directionY);
  body.vx = directionX * scale;
  body.vy = directionY * scale;
  body.gravity = body.maxFall = 0;
  if (self.airTicks > 0 || directionY < 0) self.airDashesUsed++;
  if (directionX !== 0) self.facing = Math.sign(directionX);
  self.dashTicks = ticks;
  self.dashWait = ticks + toTicks(self.dashCooldown);
  self.dashAge = self.drift = self.lockTicks = 0;
  self.rising = self.sliding = false;
  self.dashed = true;
  world.emit('dashed', self.object);
  return true;
}
