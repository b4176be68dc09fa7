import type { Simulation } from '../../game/index.ts';
import { mix32, type Random } from '../../math/index.ts';
import type { Condition } from '../../replay/index.ts';
import { Archive } from './archive.ts';
import type { PlayerObject } from '../common/player-object.ts';
import type { BudgetTracker } from '../common/budget.ts';
import { StateFeatures } from '../common/state-features.ts';
import { mixKey, PositionKey } from '../common/position-key.ts';
import { ProgressDepths, computeGoalDistance, hashProgress } from '../common/progress.ts';
import type { SearchNode } from '../common/search-node.ts';

/** A path that is this many ticks longer gets e times fewer attempts. */
const TICKS_PER_BIAS = 2400;

/**
 * The visited states. No single novelty measure suits every game, so several archives are used round-robin: position
 * alone, and position combined with the game's declared progress, the nearest moving platform, the time waited, or
 * the discrete state features.
 */
export class ArchiveSet {
  readonly #world: Simulation;
  readonly #condition: Condition | undefined;
  readonly #probes: readonly string[];
  readonly #features: StateFeatures;
  readonly #positions: readonly PositionKey[];
  readonly #byPosition: readonly Archive[];
  readonly #byProgress = new Archive();
  readonly #byTiming = new Archive();
  readonly #byFeatures = new Archive();
  /** Only states that follow a wait. The other archives prefer early states, in which a timed door is still closed. */
  readonly #byWait = new Archive();
  /** Only for a search with no condition, which favours unusual states over distant ones. */
  readonly #byPlayerState: Archive | undefined;
  readonly #schedule: readonly Archive[];
  readonly #progressDepths = new ProgressDepths();
  readonly #featureDepths = new ProgressDepths();
  #scheduleIndex = 0;
  #minGoalDistance = Infinity;

  constructor(
    world: Simulation,
    playerObjects: readonly PlayerObject[],
    budgetTracker: BudgetTracker,
    condition?: Condition,
  ) {
    this.#world = world;
    this.#condition = condition;
    this.#probes = [...(world.game.options.progress ?? []), ...(condition ? [condition.probe] : [])];
    this.#features = new StateFeatures(world, budgetTracker);
    this.#positions = playerObjects.map((playerObject) => new PositionKey(world, playerObject));
    this.#byPosition = playerObjects.map(() => new Archive());
    this.#byPlayerState = condition ? undefined : new Archive();
    this.#schedule = [
      ...this.#byPosition,
      this.#byProgress,
      ...this.#byPosition,
      this.#byTiming,
      this.#byFeatures,
      this.#byWait,
      this.#byPlayerState ?? [],
    ].flat();
  }

  selectNode(random: Random): SearchNode | undefined {
    let node: SearchNode | undefined;
    for (let remaining = this.#schedule.length; !node && remaining > 0; remaining--)
      node = this.#schedule[this.#scheduleIndex++ % this.#schedule.length].selectNode(random);
    return node;
  }

  /** Whether the world is now in a new region, or nearer to the condition than any earlier state. */
  isNovelState(): boolean {
    for (const position of this.#positions) position.update();
    const isNew = (position: PositionKey, index: number): boolean =>
      position.playerObject.object !== undefined && !this.#byPosition[index].has(position.region);
    return this.#computeGoalDistance() < this.#minGoalDistance || this.#positions.some(isNew);
  }

  /** Archives the world's current state, which is that of `node`. Returns whether it is in a new region. */
  recordVisit(node: SearchNode): boolean {
    let region = 0;
    let cell = 0;
    let bias = node.cost / TICKS_PER_BIAS;
    let isNew = false;
    for (const [index, position] of this.#positions.entries()) {
      position.update();
      if (this.#byPosition[index].recordVisit(position.region, position.cell, node, position.outOfBoundsPenalty))
        isNew = true;
      const timing = position.computeTimingKey();
      if (timing !== undefined)
        this.#byTiming.recordVisit(mixKey(position.region, timing), mixKey(position.cell, timing), node, 0);
      region = mix32(region, position.region);
      cell = mix32(cell, position.cell);
      bias += position.outOfBoundsPenalty;
    }
    const addToArchive = (archive: Archive, progressHash: number, bonus: number): boolean =>
      archive.recordVisit(mixKey(region, progressHash), mixKey(cell, progressHash), node, bias - bonus);

    const progressHash = hashProgress(this.#world, this.#probes);
    const featureHash = this.#features.computeHash();
    const goalDistance = this.#computeGoalDistance();
    this.#minGoalDistance = Math.min(this.#minGoalDistance, goalDistance);
    const depth = this.#progressDepths.recordProgress(progressHash);
    addToArchive(this.#byProgress, progressHash, goalDistance > 0 ? -goalDistance : depth);
    addToArchive(this.#byFeatures, featureHash, this.#featureDepths.recordProgress(featureHash));
    if (node.waitedTicks > 0) {
      // Each doubling of the time waited is explored separately.
      const epoch = mix32(progressHash, Math.clz32(node.waitedTicks));
      this.#byWait.recordVisit(mixKey(region, epoch), mixKey(cell, epoch), node, bias - node.cost / TICKS_PER_BIAS);
    }
    if (this.#byPlayerState) {
      const playerState = this.#hashPlayerStates();
      const cellKey = mixKey(playerState, mix32(featureHash, region));
      this.#byPlayerState.recordVisit(mixKey(playerState, featureHash), cellKey, node, 0);
    }
    return isNew;
  }

  #computeGoalDistance(): number {
    return this.#condition ? computeGoalDistance(this.#condition, this.#world) : 0;
  }

  #hashPlayerStates(): number {
    return this.#positions.reduce(
      (hash, { playerObject: { object } }) => mix32(hash, object ? this.#features.hashDiscreteFields(object) : 0),
      0,
    );
  }
}
