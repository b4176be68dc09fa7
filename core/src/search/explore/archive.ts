import { log, type Random } from '../../math/index.ts';
import { Heap } from '../../state/index.ts';
import type { SearchNode } from '../common/search-node.ts';

/** An equivalence class of states, and its representative node. */
interface Cell {
  node: SearchNode;
  attemptCount: number;
  /** `attemptCount` when `node` was last replaced. */
  attemptCountAtReplacement: number;
}

/** Neighbouring cells, which share one visit count. */
interface Region {
  readonly cells: Cell[];
  readonly bias: number;
  visits: number;
  /** Its heap priority. It is updated lazily, so it can be too low but never too high. */
  rank: number;
}

const MAX_CELLS = 100_000;
/** After this many attempts, any new node replaces a cell's node. It may have better timing, or a dash left. */
const MAX_CELL_ATTEMPTS = 3;
/** Starting a rollout in a region counts as this many visits. */
const VISITS_PER_ATTEMPT = 4;

/** A Go-Explore archive: the reached states, grouped by one equivalence. Selection favours the least visited. */
export class Archive {
  readonly #cells = new Map<number, Cell>();
  readonly #regions = new Map<number, Region>();
  #heap = new Heap<Region>();

  has(regionKey: number): boolean {
    return this.#regions.has(regionKey);
  }

  /** Records a visit, and returns whether the region is new. Lowering `bias` by 1 gives e times more attempts. */
  recordVisit(regionKey: number, cellKey: number, node: SearchNode, bias: number): boolean {
    if (this.#cells.size >= MAX_CELLS) this.#clear();
    const existingRegion = this.#regions.get(regionKey);
    const cell = existingRegion && this.#cells.get(cellKey);
    const region = existingRegion ?? { cells: [], bias, visits: 0, rank: bias };
    region.visits++;
    if (!existingRegion) {
      this.#regions.set(regionKey, region);
      this.#heap.push(region);
    }
    if (!cell) {
      const added = { node, attemptCount: 0, attemptCountAtReplacement: 0 };
      this.#cells.set(cellKey, added);
      region.cells.push(added);
    } else if (node.cost < cell.node.cost || cell.attemptCount - cell.attemptCountAtReplacement >= MAX_CELL_ATTEMPTS) {
      cell.node = node;
      cell.attemptCountAtReplacement = cell.attemptCount;
    }
    return !existingRegion;
  }

  /** The start node of the next rollout. */
  selectNode(random: Random): SearchNode | undefined {
    const heap = this.#heap;
    for (let region = heap.pop(); region; region = heap.pop()) {
      const rank = log(region.visits) + region.bias;
      const isRankCurrent = rank === region.rank;
      region.rank = rank;
      heap.push(region);
      if (!isRankCurrent) continue;
      region.visits += VISITS_PER_ATTEMPT;
      const [a, b] = [random.pick(region.cells), random.pick(region.cells)];
      const cell = a.attemptCount <= b.attemptCount ? a : b;
      cell.attemptCount++;
      return cell.node;
    }
    return undefined;
  }

  /** Clearing bounds memory use. The archive refills from the search's current state. */
  #clear(): void {
    this.#cells.clear();
    this.#regions.clear();
    this.#heap = new Heap();
  }
}
