import { Body, getPhysics } from '../physics/index.ts';
import type { GameObject } from '../world/index.ts';

/** A displacement per tick, in world units, below which a difference of positions is rounding error. */
export const MOTION_EPSILON = 1e-6;

/**
 * The kinematic platform that carries `object`, directly or through a stack of bodies. Unlike `carrierOf`, it
 * refreshes no physics cache and changes no state, so cosmetic code and drawing can call it.
 */
export function findPlatform(object: GameObject): GameObject | undefined {
  if (object.maybe(Body)?.type !== 'dynamic') return undefined;
  const { mover } = getPhysics(object.world);
  mover.selectObject(object.rowOffset);
  const carrierRow = mover.walks ? mover.findCarrier() : 0;
  const carrier = carrierRow === 0 ? undefined : object.objects.getHandle(carrierRow);
  return carrier?.maybe(Body)?.type === 'kinematic' ? carrier : undefined;
}

/** Whether `rider` moved exactly with `platform` along `axis` (0 for x, 1 for y) on the latest step. */
export function isIdleOn(rider: GameObject, platform: GameObject, axis: number): boolean {
  return Math.abs(axis === 0 ? rider.movedX - platform.movedX : rider.movedY - platform.movedY) < MOTION_EPSILON;
}
