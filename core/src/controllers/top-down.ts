import { clamp, applyEasing, EASE_NAMES, hypot, toTicks } from '../math/index.ts';
import { Body } from '../physics/index.ts';
import { bool, choice, float, int, states, timer, tunable } from '../state/index.ts';
import { component, type GameObject, type Self, type World } from '../world/index.ts';
import { ControllerTrait } from './controller.ts';
import { validateControllerActions } from './input-validation.ts';

const NON_NEGATIVE = { min: 0 };
const SECONDS = { min: 0, max: 600 };

const fields = {
  maxSpeed: tunable(220, NON_NEGATIVE),
  /** Seconds from rest to full speed, along `curve`, and from full speed to rest. 0 is instant. */
  accelTime: tunable(0.2, SECONDS),
  stopTime: tunable(0.12, SECONDS),
  curve: choice(EASE_NAMES, 'outQuad'),
  /** 0 disables the dash. */
  dashSpeed: tunable(0, NON_NEGATIVE),
  dashTime: tunable(0.16, SECONDS),
  /** The minimum delay between dashes, in seconds. */
  dashCooldown: tunable(0.15, SECONDS),
  dashCharges: tunable(2, NON_NEGATIVE),
  /** Seconds to restore one charge. */
  rechargeTime: tunable(1.2, SECONDS),

  /** The player whose input controls it, from 1 to 4. With 0, your code sets the next three fields. */
  player: int(1, { min: 0, max: 4 }),
  moveX: float(),
  moveY: float(),
  dash: bool(),

  state: states(['idle', 'run', 'dash']),
  /** The unit vector of its latest movement direction. */
  facingX: float(1),
  facingY: float(),
  /** True for the tick on which a dash starts. */
  dashed: bool(),
  chargesUsed: int(),
  rechargeTicks: timer(),
  /** While this is above 0, the controller does not write the body's velocity. `knockBack` sets both. */
  stunTicks: timer(),

  /** The position on the acceleration curve, in ticks, and the walking speed. */
  curveTicks: int(),
  speed: float(),
  dashWasHeld: bool(),
  dashTicks: timer(),
  dashWait: timer(),
};

type TopDownSelf = Self<typeof fields>;

/**
 * Walks and dashes in any direction. It reads the axes `x` and `y`, or the buttons `left`, `right`, `up` and `down`, and
 * `dash`. Diagonal input is normalised.
 */
export const TopDown = component('TopDown', {
  fields,
  requires: [Body],
  order: 100,
  traits: [/* @__PURE__ */ ControllerTrait.implement({ facingField: 'facingX', hasGravity: false, applyStun })],
  start: (self) =>
    validateControllerActions(self.object, 'TopDown', self.player, ['x', 'y', 'left', 'right', 'up', 'down']),
  update(self, world) {
    const body = self.object.get(Body);
    const isDashPressed = readInput(self, world);
    updateRecharge(self);
    self.dashed = false;
    if (self.stunTicks > 0) {
      self.dashTicks = self.curveTicks = self.speed = 0;
      self.state = 'idle';
      return;
    }
    if (self.dashTicks === 0) updateWalk(self);
    if (isDashPressed) startDash(self, world);
    const speed = self.dashTicks > 0 ? self.dashSpeed : self.speed;
    body.vx = self.facingX * speed;
    body.vy = self.facingY * speed;
    self.state = self.dashTicks > 0 ? 'dash' : speed > 0 ? 'run' : 'idle';
  },
});

/** Returns whether dash was pressed on this tick. */
function readInput(self: TopDownSelf, { input }: World): boolean {
  const { player } = self;
  if (player > 0) {
    self.moveX = input.optional('x', player) + input.optional('right', player) - input.optional('left', player);
    self.moveY = input.optional('y', player) + input.optional('down', player) - input.optional('up', player);
    return input.has('dash') && input.pressed('dash', player);
  }
  const isPressed = self.dash && !self.dashWasHeld;
  self.dashWasHeld = self.dash;
  return isPressed;
}

function updateWalk(self: TopDownSelf): void {
  const length = hypot(self.moveX, self.moveY);
  if (length > 0) {
    self.facingX = self.moveX / length;
    self.facingY = self.moveY / length;
  }
  const targetSpeed = self.maxSpeed * Math.min(length, 1);
  const accelTicks = Math.max(1, toTicks(self.accelTime));
  if (self.speed < targetSpeed) {
    self.curveTicks = Math.min(accelTicks, self.curveTicks + 1);
    self.speed = clamp(computeCurveSpeed(self, accelTicks), self.speed, targetSpeed);
    return;
  }
  const reducedSpeed = self.speed - self.maxSpeed / Math.max(1, toTicks(self.stopTime));
  // The tolerance keeps rounding error from leaving a residual speed for one more tick.
  self.speed = reducedSpeed > targetSpeed + 1e-9 && self.maxSpeed > 0 ? reducedSpeed : targetSpeed;
  // Rewinds the curve, so that acceleration resumes from the current speed.
  self.curveTicks = Math.min(accelTicks, self.curveTicks);
  while (self.curveTicks > 0 && computeCurveSpeed(self, accelTicks) > self.speed) self.curveTicks--;
}

function computeCurveSpeed(self: TopDownSelf, accelTicks: number): number {
  return self.maxSpeed * Math.min(1, applyEasing(self.curve, self.curveTicks / accelTicks));
}

function startDash(self: TopDownSelf, world: World): void {
  const ticks = toTicks(self.dashTime);
  if (self.dashSpeed === 0 || ticks === 0 || self.dashWait > 0 || self.chargesUsed + 1 > self.dashCharges) return;
  if (self.chargesUsed++ === 0) self.rechargeTicks = toTicks(self.rechargeTime);
  self.dashTicks = ticks;
  self.dashWait = ticks + toTicks(self.dashCooldown);
  self.curveTicks = toTicks(self.accelTime);
  self.speed = self.maxSpeed;
  self.dashed = true;
  world.emit('dashed', self.object);
}

function updateRecharge(self: TopDownSelf): void {
  if (self.chargesUsed === 0 || self.rechargeTicks > 0) return;
  if (--self.chargesUsed > 0) self.rechargeTicks = toTicks(self.rechargeTime);
}

function applyStun(object: GameObject, ticks: number): void {
  object.get(TopDown).stunTicks = ticks;
}
