import type { Simulation, Snapshot } from '../../game/index.ts';
import type { InputFrame } from '../../input/index.ts';
import { applyDirectives, type Directive } from '../../replay/index.ts';
import type { RespawnDetector } from '../common/player-object.ts';
import type { BudgetTracker } from '../common/budget.ts';
import type { Goal } from '../common/failure.ts';
import { type InputSegment, mergeSegments, type InputSequence } from '../common/input-sequence.ts';

/** Steps one tick if `frame` is defined, and tests `goal`. Returns 'failed' if the game threw an unexpected error. */
export function stepAndTestGoal(
  world: Simulation,
  goal: Goal,
  frame?: InputFrame,
  directives?: readonly Directive[],
): 'met' | 'open' | 'failed' {
  try {
    if (frame) world.step(frame, directives && applyDirectives(world, directives));
    return goal.isMet(world) ? 'met' : 'open';
  } catch (error) {
    return goal.isError?.(error) ? 'met' : 'failed';
  }
}

/** The state before one of the best sequence's segments. */
interface Checkpoint {
  readonly index: number;
  readonly respawnCount: number;
  readonly snapshot: Snapshot;
}

const MAX_CHECKPOINTS = 64;

/** Stores the best sequence for a goal, and evaluates candidates, replaying each only from where it diverges. */
export class CandidateEvaluator {
  best: InputSequence = [];
  readonly goal: Goal;
  readonly #world: Simulation;
  readonly #budgetTracker: BudgetTracker;
  readonly #respawnDetector: RespawnDetector | undefined;
  readonly #checkpoints: Checkpoint[];
  #maxRespawnCount = Infinity;
  #respawnCount = 0;

  /** Sequences start from the world's current state. With `respawnDetector`, none may respawn more than the best. */
  constructor(world: Simulation, goal: Goal, budgetTracker: BudgetTracker, respawnDetector?: RespawnDetector) {
    this.#world = world;
    this.goal = goal;
    this.#budgetTracker = budgetTracker;
    this.#respawnDetector = respawnDetector;
    this.#checkpoints = [{ index: 0, respawnCount: 0, snapshot: world.snapshot() }];
  }

  get isMetAtStart(): boolean {
    this.rewind();
    return stepAndTestGoal(this.#world, this.goal) === 'met';
  }

  /** Restores the world to the start state. */
  rewind(): void {
    this.#world.restore(this.#checkpoints[0].snapshot);
  }

  /** Plays `candidate`. If it reaches the goal, the part played becomes the best if `isBetter` accepts it. */
  evaluateCandidate(candidate: InputSequence, isBetter: (sequence: InputSequence) => boolean = () => true): boolean {
    const sequence = mergeSegments(candidate);
    // In a log, a `set` line before the first tick would act before the level began.
    if (this.#checkpoints[0].snapshot.tick === 0 && sequence[0]?.directives?.some(({ kind }) => kind === 'set'))
      return false;
    let commonPrefixLength = 0;
    // The best sequence's last segment is always played, since it reaches the goal there.
    while (commonPrefixLength < this.best.length - 1 && sequence[commonPrefixLength] === this.best[commonPrefixLength])
      commonPrefixLength++;
    const checkpoints = this.#checkpoints;
    const isInPrefix = ({ index }: Checkpoint): boolean => index <= commonPrefixLength;
    const truncated = this.#playSequence(sequence, checkpoints.findLast(isInPrefix)!, commonPrefixLength);
    if (!truncated || !isBetter(truncated)) return false;
    checkpoints.length = checkpoints.findLastIndex(isInPrefix) + 1;
    this.best = truncated;
    this.#maxRespawnCount = this.#respawnCount;
    return true;
  }

  #playSequence(sequence: InputSequence, from: Checkpoint, commonPrefixLength: number): InputSequence | undefined {
    this.#world.restore(from.snapshot);
    this.#respawnDetector?.reset();
    this.#respawnCount = from.respawnCount;
    for (let index = from.index; index < sequence.length; index++) {
      if (index === commonPrefixLength && index > from.index) this.#saveCheckpoint(index);
      const ticks = this.#playSegment(sequence[index]);
      if (ticks < 0) return undefined;
      if (ticks > 0) return [...sequence.slice(0, index), { ...sequence[index], ticks }];
    }
    return undefined;
  }

  /** Returns the segment's tick at which the goal was reached, 0 if it was not, or -1 to reject the candidate. */
  #playSegment({ frame, ticks, directives }: InputSegment): number {
    const world = this.#world;
    for (let tick = 1; tick <= ticks; tick++) {
      // The first sequence ignores the budget, since there is no result without it.
      if (this.best.length === 0) this.#budgetTracker.ticks++;
      else if (!this.#budgetTracker.tryConsumeTick()) return -1;
      const outcome = stepAndTestGoal(world, this.goal, frame, tick === 1 ? directives : undefined);
      if (outcome !== 'open') return outcome === 'met' ? tick : -1;
      if (this.#respawnDetector?.detectRespawn() && ++this.#respawnCount > this.#maxRespawnCount) return -1;
    }
    return 0;
  }

  #saveCheckpoint(index: number): void {
    const checkpoints = this.#checkpoints;
    const reusableSnapshot = checkpoints.length >= MAX_CHECKPOINTS ? checkpoints.splice(1, 1)[0].snapshot : undefined;
    const previousIndex = checkpoints.findLastIndex((checkpoint) => checkpoint.index < index);
    checkpoints.splice(previousIndex + 1, 0, {
      index,
      respawnCount: this.#respawnCount,
      snapshot: this.#world.snapshot(reusableSnapshot),
    });
  }
}
