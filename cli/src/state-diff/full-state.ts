import type { Simulation, State } from '#core';

/** Returns every gameplay field, with the tunables last. */
export function captureFullState(world: Simulation): State {
  return { ...world.describe(), ...world.describe({ tunables: true }) };
}
