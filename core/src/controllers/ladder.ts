import { DT } from '../math/index.ts';
import { Body, visitTriggersNear } from '../physics/index.ts';
import { component, type ComponentStore, defineTrait, type GameObject } from '../world/index.ts';
import type { PlatformerSelf } from './platformer-fields.ts';

/** Moves the climbers in `store` by the part of `ladder`'s movement that they have not followed yet. */
export const ClimberTrait = defineTrait<(store: ComponentStore, ladder: GameObject) => void>();

/** Marks a trigger, or the prefab of a trigger tile, as something that a platformer can climb. */
export const Ladder = component('Ladder', {
  // After every hook that may move it.
  order: Number.MAX_VALUE,
  lateUpdate({ object }, { objectTable: { stores } }) {
    if (object.movedX === 0 && object.movedY === 0) return;
    for (let index = 0; index < stores.length; index++)
      ClimberTrait.find(stores[index].definition)?.(stores[index], object);
  },
});

/** In pixels. Smaller distances are rounding errors, as in physics. */
export const TOLERANCE = 1e-6;
/** The largest movement in one tick, in pixels, between a ladder and its climber after which the ladder is found. */
const SEARCH_MARGIN = 32;

/** The arguments and results of one `findLadder` call, in fields because V8 boxes float arguments. */
class LadderQuery {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  expectedMoveX = 0;
  expectedMoveY = 0;
  ladder: GameObject | undefined = undefined;
  moveError = 0;
  distanceToTop = 0;
}

const query = new LadderQuery();

/** From the latest `findLadder`: how far the climber's feet were below the highest top, or Infinity with no ladder. */
export const ladderResult: Readonly<Pick<LadderQuery, 'distanceToTop'>> = query;

/**
 * The ladder that the body's bounding box overlapped or stood on at the start of this tick. Positions from the start of
 * the tick give the same result before and after physics, whichever of the two objects has moved since.
 */
export function findLadder({ object, ladderVx, ladderVy }: PlatformerSelf): GameObject | undefined {
  const body = object.get(Body);
  const x = object.x - object.movedX + body.offsetX;
  const y = object.y - object.movedY + body.offsetY;
  const halfWidth = body.radius || body.width / 2;
  const halfHeight = body.radius || body.height / 2;
  query.left = x - halfWidth;
  query.right = x + halfWidth;
  query.top = y - halfHeight;
  query.bottom = y + halfHeight;
  query.expectedMoveX = ladderVx * DT;
  query.expectedMoveY = ladderVy * DT;
  query.moveError = Infinity;
  query.distanceToTop = -Infinity;
  visitTriggersNear(object, SEARCH_MARGIN, visitTrigger);
  const { ladder } = query;
  query.ladder = undefined;
  if (!ladder) query.distanceToTop = Infinity;
  return ladder;
}

function visitTrigger(trigger: GameObject, box: Float64Array): void {
  if (!trigger.has(Ladder)) return;
  const { movedX, movedY } = trigger;
  const distanceToTop = query.bottom - (box[1] - movedY);
  if (distanceToTop < -TOLERANCE || box[3] - movedY < query.top + TOLERANCE) return;
  if (box[0] - movedX > query.right - TOLERANCE || box[2] - movedX < query.left + TOLERANCE) return;
  query.distanceToTop = Math.max(query.distanceToTop, distanceToTop < TOLERANCE ? 0 : distanceToTop);
  // The ladder that moves as the climber does is preferred, so that an overlapping one does not capture it.
  const moveError = Math.abs(movedX - query.expectedMoveX) + Math.abs(movedY - query.expectedMoveY);
  if (moveError > query.moveError || (moveError === query.moveError && trigger.id > query.ladder!.id)) return;
  query.moveError = moveError;
  query.ladder = trigger;
}
