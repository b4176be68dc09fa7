import type { Simulation } from '../../game/index.ts';
import type { InputFrame } from '../../input/index.ts';
import { type Random, seededRandom } from '../../math/index.ts';
import type { Condition } from '../../replay/index.ts';
import { ArchiveSet } from './archive-set.ts';
import { type PlayerObject, findPlayerObjects, RespawnDetector } from '../common/player-object.ts';
import type { BudgetTracker } from '../common/budget.ts';
import { InputGenerator } from '../common/input-generator.ts';
import { Reach } from '../common/reach.ts';
import { SearchNode, StateRestorer } from '../common/search-node.ts';
import { WaitScheduler } from '../common/wait-scheduler.ts';

/** A search's goal. */
export interface SearchObjective {
  /** Guides the search, if there is one. Without it, the search maximises state coverage. */
  readonly condition?: Condition;
  /** Called after every tick. */
  isFound(world: Simulation): boolean;
}

/** A node at which `isFound` returned true, or the game threw. */
export interface SearchHit {
  readonly node: SearchNode;
  readonly thrown?: { readonly error: unknown };
}

const TICKS_BETWEEN_VISITS = 4;
const ROLLOUT_TICKS = 100;
const MAX_ROLLOUT_TICKS = 600;
/** The ticks without a new region after which a search with a condition accepts any respawn. */
const RESPAWN_DELAY_TICKS = 1_500_000;
/** The probability that a wait keeps the controls held, as a charged switch needs, and does not release them. */
const HELD_WAIT_PROBABILITY = 0.25;

/** The Go-Explore loop: restores a rarely visited state, runs a random rollout, and archives the states reached. */
export class Searcher {
  readonly playerObjects: readonly PlayerObject[];
  readonly reach = new Reach();
  readonly #world: Simulation;
  readonly #budgetTracker: BudgetTracker;
  readonly #objective: SearchObjective;
  readonly #random: Random;
  readonly #restorer: StateRestorer;
  readonly #archives: ArchiveSet;
  readonly #inputGenerator: InputGenerator;
  readonly #respawnDetector: RespawnDetector;
  readonly #waitScheduler: WaitScheduler;
  #remainingTicks = 0;
  #hit: SearchHit | undefined;

  /** Searches from the world's current state. The searcher steps and restores `world`. */
  constructor(world: Simulation, objective: SearchObjective, budgetTracker: BudgetTracker, seed: number) {
    this.#world = world;
    this.#budgetTracker = budgetTracker;
    this.#objective = objective;
    this.#random = seededRandom(seed);
    this.#waitScheduler = new WaitScheduler(budgetTracker);
    this.#restorer = new StateRestorer(world, budgetTracker);
    this.playerObjects = findPlayerObjects(world, budgetTracker);
    this.#archives = new ArchiveSet(world, this.playerObjects, budgetTracker, objective.condition);
    this.#respawnDetector = new RespawnDetector(world, this.playerObjects);
    const aimContext = {
      getPlayerObject: (player: number) =>
        this.playerObjects.find((playerObject) => playerObject.player === player)?.object,
      objects: () => world.objects.filter((object) => !object.isTerrain),
    };
    this.#inputGenerator = new InputGenerator(world.game.actions, this.#random, aimContext, !objective.condition);
  }

  /** Searches until the next hit, or until the budget is exhausted. */
  findNextHit(): SearchHit | undefined {
    this.#hit = undefined;
    while (!this.#hit && !this.#budgetTracker.isExhausted()) this.#runRollout();
    return this.#hit;
  }

  #runRollout(): void {
    const start = this.#archives.selectNode(this.#random) ?? this.#restorer.root;
    if (!this.#restorer.restoreNode(start)) return;
    this.#respawnDetector.reset();
    this.#visitNode(start);
    // A wait follows random play because that tends to end where the player is blocked: at a door, or in a cutscene.
    const end = this.#playRandomly(start);
    const waited = end && this.#runScheduledWait(end);
    if (waited) this.#playRandomly(waited);
  }

  /** Returns the last node, or undefined if the rollout terminated. */
  #playRandomly(start: SearchNode): SearchNode | undefined {
    this.#remainingTicks = ROLLOUT_TICKS;
    const limit = this.#budgetTracker.ticks + MAX_ROLLOUT_TICKS;
    let node = this.#holdFrame(start, this.#inputGenerator.beginRollout(start.frame));
    while (node && this.#remainingTicks > 0 && this.#budgetTracker.ticks < limit)
      node = this.#holdFrame(node, this.#inputGenerator.generateFrame(node.frame));
    return node;
  }

  #runScheduledWait(from: SearchNode): SearchNode | undefined {
    const ticks = this.#waitScheduler.takeWait();
    if (ticks === 0) return undefined;
    const frame = this.#random.chance(HELD_WAIT_PROBABILITY) ? from.frame : this.#restorer.root.frame;
    return this.#holdFrame(from, frame, ticks, ticks);
  }

  /** Holds `frame` for `ticks`. Returns the last node, or undefined if the rollout terminated. */
  #holdFrame(
    from: SearchNode,
    frame: InputFrame,
    ticks = this.#inputGenerator.chooseDuration(frame),
    visitInterval = TICKS_BETWEEN_VISITS,
  ): SearchNode | undefined {
    let node = from;
    for (let tick = 1; tick <= ticks; tick++) {
      if (!this.#budgetTracker.tryConsumeTick()) return undefined;
      this.#remainingTicks--;
      try {
        this.#world.step(frame);
        if (this.#objective.isFound(this.#world)) this.#hit = { node: new SearchNode(from, frame, tick) };
      } catch (error) {
        this.#hit = { node: new SearchNode(from, frame, tick), thrown: { error } };
      }
      if (this.#hit || (this.#respawnDetector.detectRespawn() && !this.#shouldAcceptRespawn())) return undefined;
      if (tick % visitInterval === 0 || tick === ticks) this.#visitNode((node = new SearchNode(from, frame, tick)));
    }
    return node;
  }

  #visitNode(node: SearchNode): void {
    for (const { object } of this.playerObjects) if (object) this.reach.add(this.#world.level, object.x, object.y);
    if (!this.#archives.recordVisit(node)) return;
    // A rollout that reaches a new region is extended.
    this.#remainingTicks = Math.max(this.#remainingTicks, ROLLOUT_TICKS / 2);
    this.#waitScheduler.recordAdvance();
  }

  /** A teleporter is indistinguishable from a death, except that it leads to a novel state. */
  #shouldAcceptRespawn(): boolean {
    if (!this.#objective.condition || this.#waitScheduler.ticksSinceAdvance > RESPAWN_DELAY_TICKS) return true;
    return this.#archives.isNovelState();
  }
}
