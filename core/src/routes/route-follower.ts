import { Platformer } from '../controllers/index.ts';
import { Body } from '../physics/index.ts';
import { choice, GameError, int } from '../state/index.ts';
import { component, ref, type Self } from '../world/index.ts';
import { planMoves } from './find-route.ts';
import { applyMoveInput, createMoveFields, isMoveFinished } from './move.ts';

/** The interval between plans, while it walks or stands. */
const REPLAN_TICKS = 30;
/** How much longer than in simulation a jump, drop or climb may take before it is abandoned. */
const TIMEOUT_MARGIN_TICKS = 30;

function createFields() {
  return {
    /** The object to go to. With none, the follower leaves the Platformer's input to other code. */
    target: ref(),
    /** The result of the latest plan. */
    status: choice(['idle', 'moving', 'arrived', 'unreachable']),
    /** The target's id and the hash of the changed tiles, as of the latest plan. */
    plannedTargetId: int(),
    plannedTileHash: int(),
    ...createMoveFields(),
  };
}

type Follower = Self<ReturnType<typeof createFields>>;

/** Drives its object's Platformer, which needs `player: 0`, along a route to the ground under `target`. */
export const RouteFollower = component('RouteFollower', {
  fields: /* @__PURE__ */ createFields(),
  // After the components that set `target`, and before the controller.
  order: 90,
  update(self) {
    const { object, target } = self;
    if (!target) return stopFollowing(self);
    if (needsPlan(self)) startNextMove(self);
    if (self.status === 'moving') applyMoveInput(self, object);
    else self.elapsedTicks++;
  },
  destroy: stopFollowing,
});

function stopFollowing(self: Follower): void {
  if (self.status === 'idle') return;
  self.status = 'idle';
  clearInput(self);
}

function clearInput({ object }: Follower): void {
  const controller = object.maybe(Platformer);
  if (!controller) return;
  controller.moveX = controller.moveY = 0;
  controller.jump = false;
}

function needsPlan(self: Follower): boolean {
  const { object, status, elapsedTicks } = self;
  if (status === 'idle' || object.teleported) return true;
  if (status === 'moving') {
    if (self.move !== 'walk')
      return isMoveFinished(self, object) || elapsedTicks > self.durationTicks + TIMEOUT_MARGIN_TICKS;
    if (self.plannedTileHash !== (object.world.shared.tiles.low | 0)) return true;
    if (object.get(Body).wall === 0 && isMoveFinished(self, object)) return true;
  }
  return elapsedTicks >= REPLAN_TICKS || self.plannedTargetId !== self.target!.id;
}

function startNextMove(self: Follower): void {
  const { object } = self;
  const target = self.target!;
  const { player } = object.get(Platformer);
  if (player !== 0)
    throw new GameError(`${object.label}.RouteFollower needs Platformer({ player: 0 }), got player=${player}.`);
  const moves = planMoves(object, target.x, target.y);
  self.status = moves ? (moves.length > 0 ? 'moving' : 'arrived') : 'unreachable';
  self.plannedTargetId = target.id;
  self.plannedTileHash = object.world.shared.tiles.low | 0;
  self.elapsedTicks = 0;
  clearInput(self);
  if (moves?.length) Object.assign(self, moves[0]);
}
