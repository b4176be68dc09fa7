import { DT, exp } from '../math/index.ts';
import { Body, moveAndCollide } from '../physics/index.ts';
import { tunable } from '../state/index.ts';
import { component, type Contact, type GameObject, type Self, type World } from '../world/index.ts';

const fields = {
  /** An acceleration, in pixels per second squared. An upward one is buoyancy. */
  ax: tunable(0),
  ay: tunable(0),
  /** Velocity decays as exp(-drag * seconds). */
  drag: tunable(0, { min: 0 }),
  /** Carries bodies along, in pixels per second, whatever their controllers do to their velocities. */
  flowX: tunable(0),
  flowY: tunable(0),
};

/** Makes a trigger, or the prefab of a trigger tile, act on the dynamic bodies in it: wind, water or a current. */
export const ForceArea = component('ForceArea', { fields, onTriggerEnter: applyForce, onTriggerStay: applyForce });

function applyForce(self: Self<typeof fields>, other: GameObject, _world: World, contact: Contact): void {
  const body = contact.otherCollider === Body ? other.maybe(Body) : undefined;
  if (body?.type !== 'dynamic') return;
  const { drag, flowX, flowY } = self;
  const retainedRatio = drag === 0 ? 1 : exp(-drag * DT);
  body.vx = body.vx * retainedRatio + self.ax * DT;
  // Lift that is weaker than gravity must not take a body off the ground.
  const down = body.gravityDirection;
  const staysGrounded = body.grounded && body.vy * down >= 0 && -self.ay * down <= body.gravity;
  body.vy = body.vy * retainedRatio + (staysGrounded ? 0 : self.ay * DT);
  if (flowX !== 0 || flowY !== 0) moveAndCollide(other, flowX * DT, flowY * DT);
}
