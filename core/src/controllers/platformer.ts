import { approach, clamp, DT, toTicks } from '../math/index.ts';
import {
  Body,
  carrierOf,
  dropThrough,
  findBodyUnder,
  moveAndCollide,
  overlapBox,
  overlapCircle,
} from '../physics/index.ts';
import { component, type GameObject, type SelfOf, type World } from '../world/index.ts';
import { updateClimb, followLadder, followLateMovement } from './climbing.ts';
import { updateDash } from './dashing.ts';
import { applyGravity, detectLaunch, updateJump, leaveGround, startJump } from './jumping.ts';
import { ClimberTrait, Ladder } from './ladder.ts';
import { ControllerTrait } from './controller.ts';
import { validateControllerActions } from './input-validation.ts';
import { type BodySelf, platformerFields, type PlatformerSelf } from './platformer-fields.ts';
import { Surface } from './surface.ts';
import { followWall } from './wall-sliding.ts';

/**
 * Runs, jumps, slides, dashes and climbs. It reads the actions `left`, `right`, `up`, `down`, `jump` and `dash`, or the
 * axes `x` and `y`, whichever the game has. With `player: 0` it is driven by setting `moveX`, `moveY`, `jump` and `dash`.
 */
export const Platformer = component('Platformer', {
  fields: platformerFields,
  requires: [Body],
  order: 100,
  traits: [
    /* @__PURE__ */ ControllerTrait.implement({ facingField: 'facing', hasGravity: true, applyStun, swing }),
    /* @__PURE__ */ ClimberTrait.implement(followLateMovement),
  ],
  start(self) {
    const body = self.object.get(Body);
    validateControllerActions(self.object, 'Platformer', self.player, ['left', 'right', 'x', 'jump']);
    body.walks = true;
    if (body.gravityDirection < 0) self.gravityDirection = -1;
    syncGravityDirection(self, body);
    if (body.vy * body.gravityDirection >= 0) detectGround(self.object, body);
    self.wasGrounded = body.grounded;
    self.hasLeapt = !body.grounded;
    self.spawnedEmbedded = !body.grounded && isOverlapping(self.object, body);
  },
  update(self, world) {
    const body = self.object.get(Body);
    if (self.player > 0) readPlayerInput(self, world);
    else updateInputBuffer(self, self.jump && !self.jumpWasHeld, self.dash && !self.dashWasHeld);
    if (self.gravityDirection < 0 || body.gravityDirection < 0) syncGravityDirection(self, body);
    if (self.gravityDirection >= 0) return updateMoves(self, body, world);
    body.vy = 0 - body.vy;
    updateMoves(self, body, world);
    body.vy = 0 - body.vy;
  },
  lateUpdate(self, world) {
    const body = self.object.get(Body);
    if (self.climbing && !self.object.teleported) followLadder(self, body);
    else if (self.sliding && !self.object.teleported) followWall(self, body);
    const fallSpeed = body.vy * body.gravityDirection;
    const isGrounded = body.grounded && fallSpeed >= 0;
    if (self.object.teleported) resetMotion(self, isGrounded);
    if (self.spawnedEmbedded) {
      // Dynamic bodies, and platforms that had not started yet, are separated only after `detectGround`.
      self.wasGrounded ||= isGrounded;
      self.spawnedEmbedded = false;
    }
    self.landed = isGrounded && !self.wasGrounded;
    if (isGrounded) recordGroundVelocity(self, body);
    else if (self.wasGrounded) leaveGround(self, body, body.gravityDirection);
    if (body.wall !== 0) self.drift = 0;
    if (self.landed) world.emit('landed', self.object);
    else self.fallSpeed = Math.max(fallSpeed, 0);
    self.wasGrounded = isGrounded;
    const state = computeState(self, body);
    if (state !== self.state) self.state = state;
  },
  onTriggerEnter(self, other, _world, contact) {
    if (contact.collider === Body && other.has(Ladder)) self.ladders++;
  },
  onTriggerExit(self, other, _world, contact) {
    if (contact.collider === Body && other.has(Ladder) && self.ladders > 0) self.ladders--;
  },
});

/** Every move takes `body.vy` to be positive along gravity. */
function updateMoves(self: PlatformerSelf, body: BodySelf, world: World): void {
  beginTick(self, body);
  detectLaunch(self, body);
  if (self.gravityDirection >= 0 && updateClimb(self, body, world)) return;
  if (self.jumpAge > 0 && self.moveY > 0.5 && self.dropThrough > 0 && body.grounded && dropThrough(self.object)) {
    self.jumpAge = 0;
    self.hasLeapt = true;
  }
  updateJump(self, body, world);
  if (updateDash(self, body, world)) return;
  updateRun(self, body);
  applyGravity(self, body);
}

/** When gravity turns round, the ground becomes a ceiling, and any jump or climb ends. */
function syncGravityDirection(self: PlatformerSelf, body: BodySelf): void {
  const down = self.gravityDirection < 0 ? -1 : 1;
  if (body.gravityDirection === down) return;
  body.gravityDirection = down;
  body.grounded = self.rising = self.climbing = false;
  body.ground = undefined;
  self.hasLeapt = true;
}

/** Sets the ground contact of a new body, so that its first tick is not a landing. */
function detectGround(object: GameObject, body: BodySelf): void {
  moveAndCollide(object, 0, 0);
  const support = body.grounded ? undefined : findBodyUnder(object);
  if (!support) return;
  body.grounded = true;
  body.ground = support;
  body.normalY = -body.gravityDirection;
}

function isOverlapping(object: GameObject, { offsetX, offsetY, width, height, radius, mask }: BodySelf): boolean {
  const [x, y] = [object.x + offsetX, object.y + offsetY];
  const filter = { mask, ignore: object };
  const { world } = object;
  return (
    (radius ? overlapCircle(world, x, y, radius, filter) : overlapBox(world, x, y, width, height, filter)).length > 0
  );
}

function readPlayerInput(self: PlatformerSelf, { input }: World): void {
  const { player } = self;
  const horizontal = input.optional('right', player) - input.optional('left', player) + input.optional('x', player);
  const vertical = input.optional('down', player) - input.optional('up', player) + input.optional('y', player);
  self.moveX = clamp(horizontal, -1, 1);
  self.moveY = clamp(vertical, -1, 1);
  self.jump = input.optional('jump', player) !== 0;
  self.dash = input.optional('dash', player) !== 0;
  updateInputBuffer(
    self,
    input.has('jump') && input.pressed('jump', player),
    input.has('dash') && input.pressed('dash', player),
  );
}

// A field write costs several reads, and on most ticks these values do not change.
function updateInputBuffer(self: PlatformerSelf, isJumpPressed: boolean, isDashPressed: boolean): void {
  if (self.jumpWasHeld !== self.jump) self.jumpWasHeld = self.jump;
  if (self.dashWasHeld !== self.dash) self.dashWasHeld = self.dash;
  if (isJumpPressed || self.jumpAge !== 0) self.jumpAge = computePressAge(self, self.jumpAge, isJumpPressed);
  if (isDashPressed || self.dashAge !== 0) self.dashAge = computePressAge(self, self.dashAge, isDashPressed);
}

/** A buffered press has age 1 on its first tick, and is reset to 0 after `bufferTime`. */
function computePressAge(self: PlatformerSelf, age: number, isPressed: boolean): number {
  return isPressed ? 1 : age > 0 && age <= toTicks(self.bufferTime) ? age + 1 : 0;
}

function beginTick(self: PlatformerSelf, body: BodySelf): void {
  if (self.jumped || self.dashed) self.jumped = self.dashed = false;
  body.slip = self.cornerCorrection;
  if (!(body.grounded && body.vy >= 0)) self.airTicks++;
  else if (self.airTicks + self.airJumpsUsed + self.airDashesUsed !== 0 || self.hasLeapt || self.rising) {
    self.airTicks = self.airJumpsUsed = self.airDashesUsed = 0;
    self.hasLeapt = self.rising = false;
  }
  if (self.moveX * self.facing > 0 || self.moveX === 0) return;
  if (self.stunTicks === 0 && self.lockTicks === 0 && self.dashTicks === 0) self.facing = self.moveX < 0 ? -1 : 1;
}

function updateRun(self: PlatformerSelf, body: BodySelf): void {
  if (self.stunTicks > 0 || self.lockTicks > 0) return;
  const isGrounded = self.airTicks === 0 && !self.jumped;
  const accel = isGrounded ? self.accel : self.airAccel;
  const friction = isGrounded ? self.friction : self.airFriction;
  const speed = body.vx - self.drift;
  const target = self.moveX * self.maxRun;
  const isTurning = speed * target < 0;
  const rate = isTurning ? accel + friction : Math.abs(speed) > Math.abs(target) ? friction : accel;
  const traction = (isGrounded ? body.ground?.maybe(Surface)?.friction : 1) ?? 1;
  body.vx = approach(speed, target, rate * traction * DT) + self.drift;
}

/** From the tick of landing, the body's velocity is relative to the ground's. */
function recordGroundVelocity(self: PlatformerSelf, body: BodySelf): void {
  const carrier = body.ground?.isTerrain ? undefined : carrierOf(self.object);
  self.groundVx = (carrier ? carrier.movedX / DT : 0) + ((carrier ?? body.ground)?.maybe(Surface)?.speed ?? 0);
  self.groundVy = carrier ? (body.gravityDirection * carrier.movedY) / DT : 0;
  if (self.landed) body.vx -= self.groundVx * self.platformMomentum;
  self.drift = 0;
}

/** A teleport ends a dash, platform momentum and coyote time, and is not a landing. */
function resetMotion(self: PlatformerSelf, isGrounded: boolean): void {
  self.dashTicks = self.lockTicks = self.drift = self.groundVx = self.groundVy = self.ladderVx = self.ladderVy = 0;
  self.rising = self.climbing = false;
  self.hasLeapt = true;
  self.wasGrounded = isGrounded;
}

function computeState(self: PlatformerSelf, body: BodySelf): PlatformerSelf['state'] {
  if (self.dashTicks > 0) return 'dash';
  if (self.climbing) return 'climb';
  if (self.wasGrounded) return body.vx === 0 ? 'idle' : 'run';
  return body.vy * body.gravityDirection < 0 ? 'jump' : self.sliding ? 'slide' : 'fall';
}

function interruptMoves(object: GameObject): SelfOf<typeof Platformer> {
  const self = object.get(Platformer);
  self.dashTicks = self.airJumpsUsed = self.airDashesUsed = self.ladderVx = self.ladderVy = 0;
  self.climbing = self.rising = false;
  self.hasLeapt = true;
  return self;
}

/** Starts a jump at `speed`, even in the air, as for a stomp on an enemy. Holding jump increases its height. */
export function forceJump(object: GameObject, speed: number): void {
  const body = object.get(Body);
  startJump(interruptMoves(object), body, speed * body.gravityDirection);
}

function swing(object: GameObject, acceleration: number): void {
  const self = object.get(Platformer);
  const body = object.get(Body);
  if (self.dashTicks > 0 || self.climbing) return;
  const moveX = self.stunTicks > 0 ? 0 : self.moveX;
  if (moveX !== 0) self.facing = Math.sign(moveX);
  // Air friction does not reduce drift, so the momentum also outlasts the rope.
  self.drift = body.vx += moveX * acceleration * DT;
  self.lockTicks = Math.max(self.lockTicks, 2);
  self.rising = false;
}

function applyStun(object: GameObject, ticks: number): void {
  const self = interruptMoves(object);
  self.stunTicks = ticks;
  self.drift = self.groundVx = self.groundVy = 0;
}
