import type { Mark } from './log.ts';

/** A failed `check` or `expect` line. */
export interface Failure {
  readonly mark: Mark;
  /** `file:line`, the expected value and the actual value. */
  readonly message: string;
}

/** Accumulates the results of a log's `check` and `expect` lines during one forward run. */
export class AssertionResults {
  /** In log order. */
  readonly failures: Failure[] = [];
  firstCheckFailure: Failure | undefined;
  /** The tick of the last `check` that passed before `firstCheckFailure`. */
  lastMatchingTick: number | undefined;

  /** Tests the marks at `player`'s current tick. Call it once for each tick that has marks. */
  recordTick(player: { readonly marks: readonly Mark[]; test(mark: Mark): Failure | undefined }): void {
    for (const mark of player.marks) {
      const failure = player.test(mark);
      if (failure) this.failures.push(failure);
      if (mark.kind !== 'check' || this.firstCheckFailure) continue;
      if (failure) this.firstCheckFailure = failure;
      else this.lastMatchingTick = mark.tick;
    }
  }

  /** `failures` without the checks after the first that failed, which are consequences of the same divergence. */
  listDistinctFailures(): Failure[] {
    return this.failures.filter((failure) => failure.mark.kind !== 'check' || failure === this.firstCheckFailure);
  }
}
