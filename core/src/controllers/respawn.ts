import { Body, isAtLedge } from '../physics/index.ts';
import { bool, float } from '../state/index.ts';
import { component, type GameObject } from '../world/index.ts';
import { ArrivalTrait } from './controller.ts';

/** Records the last position on safe ground, and teleports the object there when it falls into a pit. */
export const Respawn = component('Respawn', {
  fields: {
    safeX: float(),
    safeY: float(),
    /** Set it to false to assign `safeX` and `safeY` yourself, as a checkpoint does. */
    followsGround: bool(true),
  },
  requires: [Body],
  order: 200,
  start(self) {
    self.safeX = self.object.x;
    self.safeY = self.object.y;
  },
  // A position in the previous level is not valid in the new one.
  traits: [
    /* @__PURE__ */ ArrivalTrait.implement((object): void => object.add(Respawn({ safeX: object.x, safeY: object.y }))),
  ],
  lateUpdate(self) {
    const { object } = self;
    const body = object.get(Body);
    if (!self.followsGround || !body.grounded || body.normalX !== 0) return;
    if (object.x === self.safeX && object.y === self.safeY) return;
    // Safe ground is static and extends past both sides of the body.
    if ((body.ground?.maybe(Body)?.type ?? 'static') !== 'static' || isAtLedge(object, -1) || isAtLedge(object, 1))
      return;
    self.safeX = object.x;
    self.safeY = object.y;
  },
  onPit(self) {
    respawn(self.object);
  },
});

/** Teleports an object with Respawn to its safe position, zeroes its velocity and emits `respawned`. */
export function respawn(object: GameObject): void {
  const { safeX, safeY } = object.get(Respawn);
  const body = object.get(Body);
  body.vx = body.vy = 0;
  object.teleport(safeX, safeY);
  object.world.emit('respawned', object);
}
