import { GameError } from '../state/index.ts';

/** Between ticks: host or test code is running. */
export const IDLE = 0;
export const GAMEPLAY = 1;
export const COSMETIC = 2;
/** Drawing, a bot or an invariant: no state may change. */
export const READ_ONLY = 3;

/** Tracks the current phase, so that cosmetic and read-only code cannot change gameplay state. */
export class PhaseGuard {
  phase = IDLE;

  /** `action` ends the sentence "Cosmetic code cannot …". */
  assertGameplayPhase(action: string): void {
    if (this.phase > GAMEPLAY) throw this.createPhaseError(action);
  }

  createPhaseError(action: string): GameError {
    const subject = ['Code between ticks', 'Gameplay', 'Cosmetic code', 'A draw hook, bot or invariant'][this.phase];
    return new GameError(`${subject} cannot ${action}: the run would depend on whether and how it is rendered.`);
  }
}
