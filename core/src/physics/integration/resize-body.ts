import { rejectArgument } from '../../state/index.ts';
import { GameObject } from '../../world/index.ts';
import { Body } from '../body.ts';
import { EPSILON } from '../shapes/columns.ts';
import { blockedBy } from './body-movement.ts';

/**
 * Changes a box's height and keeps its feet still, by changing `offsetY`. If a solid is in the way it changes nothing,
 * and returns false.
 */
export function setHeight(object: GameObject, height: number): boolean {
  if (!(object instanceof GameObject)) rejectArgument('setHeight', 'object', 'a game object', object);
  if (!(height > 0 && height < Infinity)) rejectArgument('setHeight', 'height', 'a finite number > 0', height);
  const body = object.get(Body);
  if (body.radius > 0) rejectArgument('setHeight', 'the Body', 'a box', 'a circle');
  const growth = height - body.height;
  const up = body.gravityDirection < 0 ? 1 : -1;
  if (growth > 2 * EPSILON && blockedBy(object, 0, up * (growth - 2 * EPSILON))) return false;
  body.height = height;
  body.offsetY += (up * growth) / 2;
  return true;
}
