import { DT } from '../math/index.ts';
import { Body, dropThrough, moveAndCollide, overlapPoint, getFeetY } from '../physics/index.ts';
import { ACTIVE, type ComponentStore, type GameObject, type World } from '../world/index.ts';
import { jumpOffLadder } from './jumping.ts';
import { findLadder, Ladder, ladderResult, TOLERANCE } from './ladder.ts';
import type { BodySelf, PlatformerSelf } from './platformer-fields.ts';

/** Starts, continues or ends a climb. Returns whether the climb controls the body on this tick. */
export function updateClimb(self: PlatformerSelf, body: BodySelf, world: World): boolean {
  if (self.ladders === 0 && !self.climbing && self.moveY <= 0.5) return false;
  if (self.climbSpeed === 0 || self.stunTicks > 0 || self.dashTicks > 0) return releaseLadder(self, body);
  if (self.moveY > 0.5 && body.grounded && self.ladders === 0 && isLadderBelow(self, body, world))
    dropThrough(self.object);
  if (self.ladders === 0 && !isHoldingWithoutContact(self, body)) return releaseLadder(self, body);

  // In a game with no `up` or `y` action, `jump` climbs.
  const jumpClimbs = self.player > 0 && !world.input.has('up') && !world.input.has('y');
  const directionY = jumpClimbs && self.jump ? -1 : self.moveY;
  const isOnFloor =
    body.grounded &&
    directionY >= 0 &&
    !(directionY > 0.5 && isLadderBelow(self, body, world) && dropThrough(self.object));
  const startsClimb = Math.abs(directionY) > 0.5 && body.vy >= -self.climbSpeed;
  if (isOnFloor || !(self.climbing || startsClimb)) return releaseLadder(self, body);
  const ladderBody = findLadder(self)?.maybe(Body);
  const { distanceToTop } = ladderResult;
  if (body.grounded && distanceToTop === 0 && directionY < 0) return releaseLadder(self, body);
  if (self.jumpAge > 0 && (!jumpClimbs || distanceToTop === 0)) {
    const liftVy = Math.min(self.ladderVy, 0) * self.platformMomentum;
    releaseLadder(self, body);
    jumpOffLadder(self, body, world);
    body.vy += liftVy;
    return false;
  }
  if (!self.climbing && ladderBody?.type === 'kinematic') {
    self.ladderVx = ladderBody.vx;
    self.ladderVy = ladderBody.vy;
  }
  self.climbing = true;
  // The ladder's velocity is a prediction, which `followLadder` corrects.
  body.vx = self.moveX * self.climbSpeed + self.ladderVx;
  body.vy = Math.max(directionY * self.climbSpeed, -distanceToTop / DT) + self.ladderVy;
  body.gravity = 0;
  if (directionY > 0) body.dropTicks = 1;
  if (isLadderMoving(self)) {
    // Neither the fall limit nor a supporting platform may alter the velocity.
    body.maxFall = 0;
    body.ground = undefined;
  }
  self.jumpAge = self.airJumpsUsed = self.airDashesUsed = self.drift = 0;
  self.rising = self.sliding = false;
  self.hasLeapt = true;
  return true;
}

/** After physics: applies the ladder's unpredicted movement, and ends the climb on a floor at the ladder's top. */
export function followLadder(self: PlatformerSelf, body: BodySelf): void {
  const { object } = self;
  const ladder = findLadder(self);
  if (!ladder) return;
  const { distanceToTop } = ladderResult;
  const { movedByHand } = body;
  const errorX = ladder.movedX - self.ladderVx * DT;
  const errorY = ladder.movedY - self.ladderVy * DT;
  if (Math.abs(errorX) + Math.abs(errorY) > TOLERANCE * TOLERANCE) {
    // A solid part of the ladder's object may have pushed the climber to the top already.
    moveAndCollide(object, errorX, Math.max(errorY, ladder.movedY - object.movedY - distanceToTop));
  }
  if (errorX !== 0 || errorY !== 0) {
    if (body.wall === 0) body.vx = body.vx - self.ladderVx + ladder.movedX / DT;
    if (!body.grounded && !body.ceiling) body.vy = body.vy - self.ladderVy + ladder.movedY / DT;
    self.ladderVx = ladder.movedX / DT;
    self.ladderVy = ladder.movedY / DT;
  }
  if (distanceToTop + object.movedY - ladder.movedY < TOLERANCE && body.dropTicks === 0) {
    moveAndCollide(object, 0, 0);
    if (body.grounded) releaseLadder(self, body);
    body.vy = self.ladderVy;
  }
  // These moves complete this tick's, so the next tick must not keep their contacts.
  if (body.movedByHand !== movedByHand) body.movedByHand = movedByHand;
}

/** Applies the movement of `ladder` by hooks that ran after the climbers' own `lateUpdate`. */
export function followLateMovement(store: ComponentStore, ladder: GameObject): void {
  const { rows } = store;
  for (let row = 0; row < rows.length; row++) {
    if (store.getRowStatus(row) !== ACTIVE) continue;
    const self = rows[row] as unknown as PlatformerSelf;
    if (!self.climbing || self.object.teleported) continue;
    const error = Math.abs(ladder.movedX - self.ladderVx * DT) + Math.abs(ladder.movedY - self.ladderVy * DT);
    if (error > TOLERANCE && findLadder(self) === ladder) followLadder(self, self.object.get(Body));
  }
}

/** Ends a climb, leaving the body `platformMomentum` of the ladder's velocity. Returns false, for `updateClimb` to return. */
function releaseLadder(self: PlatformerSelf, body: BodySelf): false {
  if (!self.climbing) return false;
  self.climbing = false;
  if (!isLadderMoving(self)) return false;
  const lostRatio = 1 - self.platformMomentum;
  body.vx -= self.ladderVx * lostRatio;
  if (!body.grounded) {
    body.vy -= self.ladderVy * lostRatio;
    self.drift = self.ladderVx * self.platformMomentum;
  }
  self.ladderVx = self.ladderVy = 0;
  return false;
}

function isLadderMoving(self: PlatformerSelf): boolean {
  return self.ladderVx !== 0 || self.ladderVy !== 0;
}

/** A trigger reports no contact with feet that only touch its top, or with a climber that `followLadder` moved back. */
function isHoldingWithoutContact(self: PlatformerSelf, body: BodySelf): boolean {
  if (!self.climbing || !findLadder(self)) return false;
  return isLadderMoving(self) || ladderResult.distanceToTop <= body.radius;
}

function isLadderBelow({ object }: PlatformerSelf, body: BodySelf, world: World): boolean {
  const feet = getFeetY(body, object.y);
  return overlapPoint(world, object.x, feet + 1, { triggers: true }).some((trigger) => trigger.has(Ladder));
}
