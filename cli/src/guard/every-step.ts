import { Simulation } from '#core/game';
import { guard, installGuard } from '#core/guard';

/** Runs every tick in this process under the guard, for tests that step worlds directly. Call it once. */
export function guardEveryStep(): void {
  installGuard();
  const { step } = Simulation.prototype;
  Simulation.prototype.step = function (input, commands) {
    guard(() => step.call(this, input, commands));
  };
}
