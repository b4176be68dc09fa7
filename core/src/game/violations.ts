import { Body, isInsideStaticSolid } from '../physics/index.ts';
import { isDeferred, rejectDeferred } from '../state/index.ts';
import type { World } from '../world/index.ts';
import type { GameOptions } from './define-game.ts';

/** The value of `world.fault` while `name` is the first violated invariant. */
export const formatInvariantViolation = (name: string): string => `broken invariant: ${name}`;

/** The value of the probe `world.fault`: the first violation, or null. Call it inside `world.read`. */
export function findViolation(world: World, invariants: GameOptions['invariants']): string | null {
  for (const name in invariants) {
    const result = invariants[name](world);
    if (!result) return formatInvariantViolation(name);
    if (isDeferred(result)) rejectDeferred(`invariants.${name}`);
  }
  let violation: string | null = null;
  world.each(Body, ({ type, object }) => {
    if (type === 'dynamic' && isInsideStaticSolid(object)) violation ??= `${object.label} is inside a solid`;
  });
  return violation;
}
