import type { Simulation } from '../../game/index.ts';
import { hypot, mix32 } from '../../math/index.ts';
import { getOrInsertComputed } from '../../state/index.ts';
import type { PlayerObject } from '../common/player-object.ts';
import type { BudgetTracker } from '../common/budget.ts';
import { mixKey, computeLevelKey } from '../common/position-key.ts';
import type { InputSequence } from '../common/input-sequence.ts';

interface Waypoint {
  readonly segment: number;
  readonly x: number;
  readonly y: number;
}

/** The maximum distance from the reference path, in grid squares of the player object's size. */
const MAX_DEVIATION = 3;

/**
 * Estimates the ticks to the goal along a reference path. The path is split into segments wherever the progress hash
 * changes, so that fetching a key and returning is not treated as a removable loop.
 */
export class DistanceHeuristic {
  readonly #world: Simulation;
  readonly #playerObject: PlayerObject;
  readonly #hashProgress: () => number;
  readonly #segmentsByHash = new Map<number, number>();
  /** By square, the remaining ticks and the distance from the reference path. */
  readonly #squares = new Map<number, { ticks: number; offset: number }>();

  /** Plays `sequence` from the world's current state, up to its last tick. */
  constructor(
    world: Simulation,
    playerObject: PlayerObject,
    sequence: InputSequence,
    hashProgress: () => number,
    budgetTracker: BudgetTracker,
  ) {
    this.#world = world;
    this.#playerObject = playerObject;
    this.#hashProgress = hashProgress;
    const points: Waypoint[] = [];
    for (const [index, { frame, ticks }] of sequence.entries()) {
      for (let tick = 1; tick <= ticks && budgetTracker.tryConsumeTick(); tick++) {
        const segment = getOrInsertComputed(
          this.#segmentsByHash,
          this.#hashLevelProgress(),
          () => this.#segmentsByHash.size,
        );
        if (playerObject.object) points.push({ segment, x: playerObject.object.x, y: playerObject.object.y });
        if (tick < ticks || index < sequence.length - 1) world.step(frame);
      }
    }
    this.#buildDistanceField(points);
  }

  /** The current path segment, or `previousSegment` if the reference path never had the current progress hash. */
  findSegmentAfter(previousSegment: number): number {
    return this.#segmentsByHash.get(this.#hashLevelProgress()) ?? previousSegment;
  }

  /** The estimate at the player object's position, or undefined if it is too far from the reference path. */
  estimateRemainingTicks(segment: number): number | undefined {
    const { object } = this.#playerObject;
    return object && this.#squares.get(this.#computeSquareKey({ segment, x: object.x, y: object.y }))?.ticks;
  }

  #hashLevelProgress(): number {
    return mix32(computeLevelKey(this.#world), this.#hashProgress());
  }

  #computeSquareKey({ segment, x, y }: Waypoint, dx = 0, dy = 0): number {
    const { size } = this.#playerObject;
    return mixKey(mix32(segment, Math.floor(x / size) + dx), Math.floor(y / size) + dy);
  }

  #buildDistanceField(points: readonly Waypoint[]): void {
    const stepLengths = points.slice(1).map(({ x, y }, index) => hypot(x - points[index].x, y - points[index].y));
    const speeds = stepLengths.filter(Boolean).sort((a, b) => a - b);
    const ticksPerSquare = this.#playerObject.size / (speeds[speeds.length >> 1] ?? 1);
    let ticks = 0;
    let lastKey: number | undefined;
    // In reverse order, a revisited square keeps its lower estimate, which removes loops.
    for (const point of points.toReversed()) {
      const key = this.#computeSquareKey(point);
      if (key === lastKey) continue;
      lastKey = key;
      const known = this.#squares.get(key);
      ticks = Math.min(ticks + ticksPerSquare, known?.offset === 0 ? known.ticks : Infinity);
      for (let dx = -MAX_DEVIATION; dx <= MAX_DEVIATION; dx++) {
        for (let dy = -MAX_DEVIATION; dy <= MAX_DEVIATION; dy++) {
          const offset = hypot(dx, dy);
          this.#updateSquare(this.#computeSquareKey(point, dx, dy), ticks + offset * ticksPerSquare, offset);
        }
      }
    }
  }

  /** The nearest part of the path has priority, since a later part may be behind a wall. */
  #updateSquare(key: number, ticks: number, offset: number): void {
    const old = this.#squares.get(key);
    if (!old || offset < old.offset || (offset === old.offset && ticks < old.ticks))
      this.#squares.set(key, { ticks, offset });
  }
}
