import { Platformer, Surface } from '../controllers/index.ts';
import { clamp, DT } from '../math/index.ts';
import { Body } from '../physics/index.ts';
import { bool, choice, float, int } from '../state/index.ts';
import type { GameObject, Self, SelfOf } from '../world/index.ts';

/** In pixels: the largest distance from `endX` at which a move is complete. */
export const POSITION_TOLERANCE = 1e-3;
/** In px/s: the largest speed of a body at rest. */
const SPEED_TOLERANCE = 1e-6;
/** In pixels. It is below the tolerance of physics, so an uncorrected error cannot cause a collision. */
const STEERING_TOLERANCE = 1e-7;
/** An opposing input this small brakes as hard as a full one, and does not reverse the body. */
const BRAKE_INPUT = 1e-12;
/** Leaves a margin for the discretisation of the braking curve. */
const BRAKE_RATIO = 0.9;

// The phases of a climb.
const MOUNTING = 0;
const CLIMBING = 1;
const DISMOUNTING = 2;

/** A move's parameters and progress. The planner and the follower run the same control law over them. */
export const createMoveFields = () => ({
  move: choice(['walk', 'jump', 'drop', 'climb']),
  /** The object's position at the end of the move. */
  endX: float(),
  endY: float(),
  /** The object's x on the ladder. */
  ladderX: float(),
  /** The move's tick on which jump is pressed, and for how long. With 0 `holdTicks` it is not pressed. */
  jumpTick: int(),
  holdTicks: int(),
  /** Whether horizontal input waits until the body is above `endY`. */
  risesFirst: bool(),
  /** How long the move took in simulation. */
  durationTicks: int(),
  elapsedTicks: int(),
  climbPhase: int(),
});

export type Move = Omit<Self<ReturnType<typeof createMoveFields>>, 'object'>;
type Controller = SelfOf<typeof Platformer>;

export function createMove(move: Move['move'], endX: number, endY: number, values: Partial<Move> = {}): Move {
  const defaults = { ladderX: 0, jumpTick: 0, holdTicks: 0, risesFirst: false, durationTicks: 0 };
  return { move, endX, endY, ...defaults, elapsedTicks: 0, climbPhase: MOUNTING, ...values };
}

/** Whether the body has come to rest: at `endX`, or against a wall. */
export function isMoveFinished(move: Move, object: GameObject): boolean {
  const body = object.get(Body);
  if (move.elapsedTicks <= move.jumpTick || !body.grounded || Math.abs(body.vx) > SPEED_TOLERANCE) return false;
  const { jump, climbing } = object.get(Platformer);
  return !jump && !climbing && (body.wall !== 0 || Math.abs(move.endX - object.x) <= POSITION_TOLERANCE);
}

/** Sets the Platformer's input for one tick of `move`, and advances its progress. */
export function applyMoveInput(move: Move, object: GameObject): void {
  const controller = object.get(Platformer);
  const { grounded } = object.get(Body);
  const jumpAge = move.elapsedTicks++ - move.jumpTick;
  controller.jump = jumpAge < move.holdTicks && (jumpAge === 0 || (controller.jump && !grounded));
  controller.moveY = move.move === 'drop' && controller.jump ? 1 : 0;
  if (move.move === 'climb' && move.climbPhase !== DISMOUNTING) applyClimbInput(move, controller);
  else if (controller.climbing) applyDismountInput(move, controller);
  else if (jumpAge < 0) controller.moveX = Math.sign(move.endX - object.x);
  else if (move.risesFirst && controller.jump && object.y > move.endY) controller.moveX = 0;
  else steer(move, controller);
}

function applyClimbInput(move: Move, controller: Controller): void {
  const { object, climbing, climbSpeed } = controller;
  const dy = move.endY - object.y;
  if (climbing) move.climbPhase = CLIMBING;
  if (move.climbPhase === MOUNTING) {
    steer(move, controller);
    // Input towards the ladder would otherwise mount a nearer one.
    const body = object.get(Body);
    if (Math.abs(move.ladderX - object.x) < (body.radius || body.width / 2)) controller.moveY = dy < 0 ? -1 : 1;
  } else if (climbing && Math.abs(dy) > STEERING_TOLERANCE) {
    controller.moveX = clamp((move.ladderX - object.x) / (climbSpeed * DT || 1), -1, 1);
    controller.moveY = clamp(dy / (climbSpeed * DT || 1), -1, 1);
  } else {
    move.climbPhase = DISMOUNTING;
    if (climbing) applyDismountInput(move, controller);
    else steer(move, controller);
  }
}

/** Climbs sideways to `endX`, and then down to the floor. */
function applyDismountInput({ endX }: Move, controller: Controller): void {
  const dx = endX - controller.object.x;
  controller.moveX = clamp(dx / (controller.climbSpeed * DT || 1), -1, 1);
  if (Math.abs(dx) <= POSITION_TOLERANCE) controller.moveY = 0.5;
}

/** Sets `moveX` so that the body reaches the move's next x as soon as it can, and stops there. */
function steer(move: Move, controller: Controller): void {
  const { object, maxRun } = controller;
  const { grounded, ground, vx } = object.get(Body);
  const dx = (move.move === 'climb' && move.climbPhase === MOUNTING ? move.ladderX : move.endX) - object.x;
  const traction = ground?.maybe(Surface)?.friction ?? 1;
  const accel = grounded ? controller.accel * traction : controller.airAccel;
  const friction = grounded ? controller.friction * traction : controller.airFriction;
  // Opposing input turns the sprite round, so it is used only if friction is weak.
  const brakesByInput = friction < accel / 2;
  const deceleration = BRAKE_RATIO * (brakesByInput ? accel + friction : friction);
  const distance = Math.abs(dx) > STEERING_TOLERANCE ? Math.abs(dx) : 0;
  const halfStep = (deceleration * DT) / 2;
  const speed = Math.min(
    maxRun,
    distance / DT,
    Math.sqrt(2 * deceleration * distance + halfStep * halfStep) - halfStep,
  );
  const isTooFast =
    vx * dx <= 0 ? distance === 0 && Math.abs(vx) > SPEED_TOLERANCE : Math.abs(vx) > speed + friction * DT;
  if (brakesByInput && isTooFast) controller.moveX = -Math.sign(vx) * BRAKE_INPUT;
  else controller.moveX = speed > 0 ? (Math.sign(dx) * speed) / maxRun : 0;
}
