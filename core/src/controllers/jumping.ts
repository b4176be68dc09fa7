import { toTicks } from '../math/index.ts';
import { Body, isBesideWall, isInsideSolid } from '../physics/index.ts';
import type { World } from '../world/index.ts';
import type { BodySelf, PlatformerSelf } from './platformer-fields.ts';

function computeGravity({ gravity, jumpHeight, jumpSpeed, timeToApex }: PlatformerSelf): number {
  if (timeToApex === 0) return gravity;
  return jumpHeight > 0 ? (2 * jumpHeight) / (timeToApex * timeToApex) : jumpSpeed / timeToApex;
}

function computeJumpSpeed(self: PlatformerSelf): number {
  return self.jumpHeight > 0 ? Math.sqrt(2 * computeGravity(self) * self.jumpHeight) : self.jumpSpeed;
}

function isInCoyoteTime(self: PlatformerSelf): boolean {
  return !self.hasLeapt && self.airTicks <= toTicks(self.coyoteTime);
}

/** Coyote time is for a body that ran off a ledge. Upward motion ends it, whatever the cause. */
export function detectLaunch(self: PlatformerSelf, body: BodySelf): void {
  const wasLaunched = self.airTicks > 0 && isInCoyoteTime(self) && (self.wasLaunched || isAscending(self, body));
  if (wasLaunched !== self.wasLaunched) self.wasLaunched = wasLaunched;
}

function isAscending({ object }: PlatformerSelf, body: BodySelf): boolean {
  const down = body.gravityDirection;
  if (!body.grounded) return body.vy < 0 || object.movedY * down < 0;
  // A rider has the velocity of the dynamic body under it.
  const support = body.ground?.maybe(Body);
  return body.vy < (support?.type === 'dynamic' ? Math.min(support.vy * down, 0) : 0);
}

/** Consumes a buffered press with the first jump that is possible: from the ground, from a wall, or in the air. */
export function updateJump(self: PlatformerSelf, body: BodySelf, world: World): void {
  self.wallSide = self.airTicks === 0 ? 0 : findWallSide(self, body);
  if (self.jumpAge === 0 || self.stunTicks > 0) return;
  if (isInCoyoteTime(self) && !self.wasLaunched) {
    startJump(self, body, computeJumpSpeed(self));
    leaveGround(self, body);
  } else if (self.wallSide !== 0 && self.wallJumpSpeed > 0) {
    startJump(self, body, self.wallJumpSpeed);
    body.vx = -self.wallSide * self.wallJumpPush;
    self.facing = -self.wallSide;
    self.lockTicks = toTicks(self.wallJumpLockTime);
    self.drift = 0;
  } else if (self.airJumpsUsed + 1 <= self.airJumps && self.jumpAge === 1) {
    self.airJumpsUsed++;
    startJump(self, body, computeJumpSpeed(self));
  } else return;
  emitJumpEvent(self, world);
}

export function jumpOffLadder(self: PlatformerSelf, body: BodySelf, world: World): void {
  startJump(self, body, computeJumpSpeed(self));
  emitJumpEvent(self, world);
}

function emitJumpEvent(self: PlatformerSelf, world: World): void {
  self.jumpAge = self.dashTicks = 0;
  self.jumped = true;
  world.emit('jumped', self.object);
}

function findWallSide({ object, facing, wallReach }: PlatformerSelf, body: BodySelf): number {
  if (wallReach === 0) return 0;
  if (isBesideWall(object, facing, wallReach)) return facing;
  if (isBesideWall(object, -facing, wallReach)) return -facing;
  // A wall that a hook has moved towards the body overlaps it until physics runs, and sweeps ignore what they start in.
  return body.wall !== 0 && isInsideSolid(object) ? body.wall : 0;
}

export function startJump(self: PlatformerSelf, body: BodySelf, speed: number): void {
  body.vy = -speed;
  self.hasLeapt = self.rising = true;
  self.isCut = false;
}

/** Adds the platform's velocity to the body's, once. A descending platform does not reduce a jump's speed. */
export function leaveGround(self: PlatformerSelf, body: BodySelf, down = 1): void {
  const inheritedVx = self.groundVx * self.platformMomentum;
  body.vx += inheritedVx;
  self.drift += inheritedVx;
  self.groundVx = 0;
  if (!self.rising) return;
  body.vy += down * Math.min(self.groundVy, 0) * self.platformMomentum;
  self.groundVy = 0;
}

export function applyGravity(self: PlatformerSelf, body: BodySelf): void {
  const isReleased = self.rising && body.vy < 0 && !self.jump;
  if (isReleased && !self.isCut) {
    body.vy *= self.jumpCut;
    self.isCut = true;
  }
  const isNearApex = self.rising && self.jump && Math.abs(body.vy) < self.apexSpeed;
  body.gravity = computeGravity(self) * (isReleased ? self.lowJumpMult : isNearApex ? self.apexGravityMult : 1);
  self.sliding =
    self.wallSlideSpeed > 0 && body.vy >= 0 && body.wall === self.wallSide && self.wallSide * self.moveX > 0;
  body.maxFall = self.sliding ? self.wallSlideSpeed : self.maxFall;
}
