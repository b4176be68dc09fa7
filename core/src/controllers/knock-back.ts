import { toTicks } from '../math/index.ts';
import { Body } from '../physics/index.ts';
import { GameError } from '../state/index.ts';
import type { GameObject } from '../world/index.ts';
import { ControllerTrait, findController } from './controller.ts';

/** Sets the velocity of a Platformer or a TopDown and disables its input for `seconds`. A TopDown then stops. */
export function knockBack(object: GameObject, vx: number, vy: number, seconds = 0): void {
  // A timer counts down before the update that reads it.
  const ticks = seconds > 0 ? toTicks(seconds) + 1 : 0;
  const definition = findController(object);
  const controller = definition && ControllerTrait.find(definition);
  if (!controller) throw new GameError(`knockBack: object must have a Platformer or a TopDown, got ${object.label}.`);
  controller.applyStun(object, ticks);
  const body = object.get(Body);
  body.vx = vx;
  body.vy = vy;
}
