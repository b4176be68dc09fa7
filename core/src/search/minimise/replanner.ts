import type { Simulation } from '../../game/index.ts';
import type { InputFrame } from '../../input/index.ts';
import { mix32 } from '../../math/index.ts';
import { type PlayerObject, RespawnDetector } from '../common/player-object.ts';
import type { BudgetTracker } from '../common/budget.ts';
import type { StateFeatures } from '../common/state-features.ts';
import { DistanceHeuristic } from './distance-heuristic.ts';
import { Heap } from '../../state/index.ts';
import { type Control, listControls, isHeld, withControl } from '../common/input-generator.ts';
import { mixKey, PositionKey } from '../common/position-key.ts';
import type { InputSequence } from '../common/input-sequence.ts';
import { computeSegmentCost, SearchNode, StateRestorer } from '../common/search-node.ts';
import type { Goal } from '../common/failure.ts';
import { stepAndTestGoal } from './candidate-evaluator.ts';

/** The inputs of `Replanner`. `world` must be at the start of the reference sequence. */
export interface ReplannerContext {
  readonly world: Simulation;
  readonly goal: Goal;
  readonly budgetTracker: BudgetTracker;
  readonly playerObject: PlayerObject;
  readonly features: StateFeatures;
  readonly hashProgress: () => number;
}

interface FrontierNode {
  readonly node: SearchNode;
  readonly segment: number;
  readonly key: number;
  readonly remainingTicks: number;
  /** Identifies the node's region and path segment. */
  readonly region: number;
  /** The timing key when the player was last grounded. It distinguishes the same jump at different times. */
  readonly timing: number;
  readonly rank: number;
}

const TICKS_BETWEEN_NODES = 6;
const MAX_SEGMENT_TICKS = 480;
/** A segment ends after this many consecutive nodes that were already reached at lower cost. */
const MAX_REPEATS = 3;
/** Weighted A*: above 1, the result may be suboptimal, but the search is much faster. */
const HEURISTIC_WEIGHT = 3;
const EXPANSION_PENALTY = 40;
/** Idle input has a higher limit, because a platform may be about to move. */
const MAX_IDLE_REPEATS = 24;
/** On every third expansion in a region, any two controls are pressed at once, as dropping through a floor needs. */
const CHORD_INTERVAL = 3;

/** Finds a simpler sequence along the path of a reference sequence, by best-first search over long segments. */
export class Replanner {
  readonly #context: ReplannerContext;
  readonly #restorer: StateRestorer;
  readonly #heuristic: DistanceHeuristic;
  readonly #position: PositionKey;
  readonly #respawnDetector: RespawnDetector;
  readonly #controls: readonly Control[];
  readonly #frontier = new Heap<FrontierNode>();
  readonly #expansionCounts = new Map<number, number>();
  readonly #costs = new Map<number, number>();

  constructor(context: ReplannerContext, reference: InputSequence) {
    const { world, budgetTracker, playerObject, hashProgress } = context;
    this.#context = context;
    this.#restorer = new StateRestorer(world, budgetTracker);
    this.#heuristic = new DistanceHeuristic(world, playerObject, reference, hashProgress, budgetTracker);
    this.#position = new PositionKey(world, playerObject);
    this.#respawnDetector = new RespawnDetector(world, [playerObject]);
    const isUsed = (control: Control): boolean => reference.some(({ frame }) => isHeld(frame, control));
    this.#controls = listControls(world.game.actions).filter(isUsed);
  }

  run(shouldStop: () => boolean): InputSequence | undefined {
    const node = this.#restorer.root;
    this.#frontier.push({ node, segment: 0, key: 0, region: 0, timing: 0, remainingTicks: Infinity, rank: Infinity });
    for (let entry = this.#frontier.pop(); entry && !shouldStop(); entry = this.#frontier.pop()) {
      if (entry.node.cost > (this.#costs.get(entry.key) ?? 0)) continue;
      if (this.#deferIfPenalised(entry)) continue;
      for (const frame of this.#listNextFrames(entry)) {
        const goalNode = this.#holdFrame(entry, frame);
        if (goalNode) return goalNode.sequence;
      }
    }
    return undefined;
  }

  /** Each expansion in a region lowers the priority of its other nodes, so that the search can leave a dead end. */
  #deferIfPenalised(entry: FrontierNode): boolean {
    const expansionCount = this.#expansionCounts.get(entry.region) ?? 0;
    const rank = entry.node.cost + HEURISTIC_WEIGHT * entry.remainingTicks + expansionCount * EXPANSION_PENALTY;
    if (rank <= entry.rank) this.#expansionCounts.set(entry.region, expansionCount + 1);
    else this.#frontier.push({ ...entry, rank });
    return rank > entry.rank;
  }

  /** Idle, any one control, or one change to the held frame. The cheapest come first, and so win ties. */
  #listNextFrames({ node: { frame: held }, region }: FrontierNode): InputFrame[] {
    const idle = new Float64Array(held.length);
    const listChanges = (frame: InputFrame): InputFrame[] =>
      this.#controls.flatMap((control) =>
        [[], ...control.settings].map((setting) => withControl(frame, control, setting)),
      );
    const singles = listChanges(idle);
    const chords = this.#expansionCounts.get(region)! % CHORD_INTERVAL === 0 ? singles.flatMap(listChanges) : [];
    const changes = [...singles, ...listChanges(held), ...chords];
    const distinct = new Map([held, idle, ...changes].map((frame) => [frame.join(), frame]));
    return [...distinct.values()].sort((a, b) => computeSegmentCost(a) - computeSegmentCost(b));
  }

  /** Holds `frame`, adding frontier nodes at intervals. Returns a node if it reaches the goal. */
  #holdFrame(from: FrontierNode, frame: InputFrame): SearchNode | undefined {
    const { world, goal, budgetTracker } = this.#context;
    const isIdle = !frame.some(Boolean);
    if (!this.#restorer.restoreNode(from.node)) return undefined;
    this.#respawnDetector.reset();
    let { segment, timing } = from;
    const maxRepeats = isIdle && timing !== 0 ? MAX_IDLE_REPEATS : MAX_REPEATS;
    for (
      let tick = 1, repeats = 0;
      tick <= MAX_SEGMENT_TICKS && repeats < maxRepeats && budgetTracker.tryConsumeTick();
      tick++
    ) {
      const outcome = stepAndTestGoal(world, goal, frame);
      if (outcome !== 'open') return outcome === 'met' ? new SearchNode(from.node, frame, tick) : undefined;
      const hasRespawned = this.#respawnDetector.detectRespawn();
      if (!hasRespawned && tick % TICKS_BETWEEN_NODES !== 0) continue;
      segment = this.#heuristic.findSegmentAfter(segment);
      const remainingTicks = this.#heuristic.estimateRemainingTicks(segment);
      if (remainingTicks === undefined || (hasRespawned && remainingTicks >= from.remainingTicks)) return undefined;
      if (this.#position.isStanding) timing = this.#position.computeTimingKey() ?? 0;
      repeats = this.#addFrontierNode(new SearchNode(from.node, frame, tick), segment, remainingTicks, timing)
        ? 0
        : repeats + 1;
    }
    return undefined;
  }

  #addFrontierNode(node: SearchNode, segment: number, remainingTicks: number, timing: number): boolean {
    const { playerObject, features } = this.#context;
    this.#position.update();
    const key = mixKey(
      mix32(mix32(this.#position.cell, segment), timing),
      features.hashDiscreteFields(playerObject.object!),
    );
    if (node.cost >= (this.#costs.get(key) ?? Infinity)) return false;
    this.#costs.set(key, node.cost);
    const region = mixKey(this.#position.region, segment);
    const rank = node.cost + HEURISTIC_WEIGHT * remainingTicks;
    this.#frontier.push({ node, segment, key, region, remainingTicks, timing, rank });
    return true;
  }
}
