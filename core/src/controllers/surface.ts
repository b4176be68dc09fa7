import { approach, DT } from '../math/index.ts';
import { Body, carrierOf, moveAndCollide } from '../physics/index.ts';
import { tunable } from '../state/index.ts';
import { ACTIVE, component, type ComponentStore, type SelfOf } from '../world/index.ts';
import { findController } from './controller.ts';

/** Makes a solid, or the prefab of a solid tile, slippery, rough or a conveyor for what stands on it. */
export const Surface = component('Surface', {
  fields: {
    /** Multiplies a Platformer's `accel` and `friction`. For any other body it is the coefficient of friction. */
    friction: tunable(1, { min: 0 }),
    /** Carries what stands on it to the right, in pixels per second. */
    speed: tunable(0),
  },
  // After the controllers, so that a body is not carried in the tick in which it jumps.
  order: 150,
  batchUpdate: updateBodies,
});

function updateBodies({ rows, objects }: ComponentStore): void {
  if (rows.length === 0) return;
  const bodies = objects.getStore(Body.definition);
  for (let row = 0; row < bodies.rows.length; row++) {
    const body = bodies.rows[row] as unknown as SelfOf<typeof Body>;
    if (bodies.getRowStatus(row) !== ACTIVE || !body.grounded || body.type !== 'dynamic') continue;
    const { object } = body;
    const friction = body.vx !== 0 && body.ground?.maybe(Surface)?.friction;
    if (friction && !findController(object)) body.vx = approach(body.vx, 0, friction * body.gravity * DT);
    const speed = carrierOf(object)?.maybe(Surface)?.speed;
    if (speed) moveAndCollide(object, speed * DT, 0);
  }
}
