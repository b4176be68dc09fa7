import type { Simulation, Snapshot } from '../../game/index.ts';
import type { InputFrame } from '../../input/index.ts';
import type { BudgetTracker } from './budget.ts';
import { isSameFrame } from './input-generator.ts';
import { type InputSegment, mergeSegments, type InputSequence } from './input-sequence.ts';
import { MIN_WAIT_TICKS } from './wait-scheduler.ts';

const MAX_SNAPSHOT_BYTES = 192 * 1024 * 1024;
const MAX_SNAPSHOTS = 10_000;
const TICKS_BETWEEN_SNAPSHOTS = 240;
/** What a line of input and each control held in it cost, in ticks. They favour readable logs. */
const LINE_COST = 24;
const CONTROL_COST = 4;

/** A reached state, stored as its path: a parent node, and one input frame held for `ticks`. */
export class SearchNode implements InputSegment {
  readonly parent: SearchNode | undefined;
  readonly frame: InputFrame;
  readonly ticks: number;
  /** The path's total ticks, plus a penalty for each change of input. */
  readonly cost: number;
  /** The ticks of all the waits on the path. */
  readonly waitedTicks: number;
  snapshot: Snapshot | undefined = undefined;

  constructor(parent: SearchNode | undefined, frame: InputFrame, ticks: number) {
    this.parent = parent;
    this.frame = frame;
    this.ticks = ticks;
    this.waitedTicks = (parent?.waitedTicks ?? 0) + (ticks >= MIN_WAIT_TICKS ? ticks : 0);
    this.cost = parent ? parent.cost + ticks + (isSameFrame(parent.frame, frame) ? 0 : computeSegmentCost(frame)) : 0;
  }

  get sequence(): InputSequence {
    const segments: InputSegment[] = [{ frame: this.frame, ticks: this.ticks }];
    for (let node = this.parent; node; node = node.parent) segments.push({ frame: node.frame, ticks: node.ticks });
    return mergeSegments(segments.reverse());
  }
}

export function computeSegmentCost(frame: InputFrame): number {
  let cost = LINE_COST;
  for (let index = 0; index < frame.length; index++) if (frame[index] !== 0) cost += CONTROL_COST;
  return cost;
}

/** Restores a world to any node's state. It caches a bounded number of snapshots, and replays from the nearest. */
export class StateRestorer {
  /** The world's state at construction. */
  readonly root: SearchNode;
  readonly #world: Simulation;
  readonly #budgetTracker: BudgetTracker;
  /** The nodes that hold a snapshot, oldest first. */
  readonly #cachedNodes: SearchNode[] = [];
  #bytes = 0;

  constructor(world: Simulation, budgetTracker: BudgetTracker) {
    this.#world = world;
    this.#budgetTracker = budgetTracker;
    this.root = new SearchNode(undefined, world.game.actions.emptyFrame(), 0);
    this.root.snapshot = world.snapshot();
  }

  /** Returns false if the budget was exhausted during the replay. */
  restoreNode(node: SearchNode): boolean {
    const world = this.#world;
    const path: SearchNode[] = [];
    let ancestor = node;
    for (; !ancestor.snapshot; ancestor = ancestor.parent!) path.push(ancestor);
    world.restore(ancestor.snapshot);
    let ticksSinceSnapshot = 0;
    for (const next of path.reverse()) {
      for (let tick = 0; tick < next.ticks; tick++) {
        if (!this.#budgetTracker.tryConsumeTick()) return false;
        world.step(next.frame);
      }
      ticksSinceSnapshot += next.ticks;
      if (next !== node && ticksSinceSnapshot < TICKS_BETWEEN_SNAPSHOTS) continue;
      this.#cacheSnapshot(next);
      ticksSinceSnapshot = 0;
    }
    return true;
  }

  #cacheSnapshot(node: SearchNode): void {
    let reusableSnapshot: Snapshot | undefined;
    while (this.#bytes > MAX_SNAPSHOT_BYTES || this.#cachedNodes.length >= MAX_SNAPSHOTS) {
      const oldest = this.#cachedNodes.shift()!;
      reusableSnapshot = oldest.snapshot!;
      oldest.snapshot = undefined;
      this.#bytes -= reusableSnapshot.words.byteLength;
    }
    node.snapshot = this.#world.snapshot(reusableSnapshot);
    this.#bytes += node.snapshot.words.byteLength;
    this.#cachedNodes.push(node);
  }
}
