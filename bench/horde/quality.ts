import type { Vector } from '../peers/peer.ts';
import { HZ, TILE } from '../physics/workloads.js';
import { LARGE_RADIUS, type Scene } from './scene.ts';
import type { Simulation } from './simulations.ts';

const HORDE_SETTLE_SECONDS = 12;
const PILE_SETTLE_SECONDS = 20;
const MAX_PILE_SECONDS = 40;
/** A pile is at rest while no circle is faster than this, in px/s. */
const REST_SPEED = 1;
const REST_SAMPLES_PER_SECOND = 4;
const QUALITY_TICKS = 480;
const PENETRATION_INTERVAL_TICKS = 8;

const computeMean = (values: Float64Array | number[]): number =>
  Array.from(values).reduce((sum, value) => sum + value, 0) / values.length;
const computeDistance = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Runs until the circles are packed. For a pile, returns the seconds after which it stays at rest, or null. */
export function settleScene({ kind }: Scene, simulation: Simulation): number | null {
  if (kind === 'horde') {
    for (let tick = 0; tick < HORDE_SETTLE_SECONDS * HZ; tick++) simulation.step();
    return null;
  }
  const interval = 1 / REST_SAMPLES_PER_SECOND;
  let restSeconds: number | null = null;
  for (let seconds = interval; seconds <= MAX_PILE_SECONDS; seconds += interval) {
    for (let tick = 1; tick < HZ * interval; tick++) simulation.step();
    const previous = simulation.getPositions();
    simulation.step();
    const isAtRest = simulation
      .getPositions()
      .every((position, index) => computeDistance(position, previous[index]) * HZ <= REST_SPEED);
    restSeconds = isAtRest ? (restSeconds ?? seconds) : null;
    if (restSeconds !== null && seconds >= Math.max(PILE_SETTLE_SECONDS, restSeconds + 2)) break;
  }
  return restSeconds;
}

/** Each circle's deepest penetration into another, by a sweep along x. */
function measurePenetrations({ spawns }: Scene, positions: Vector[]): Float64Array {
  const depths = new Float64Array(spawns.length);
  const order = [...spawns.keys()].sort((a, b) => positions[a].x - positions[b].x);
  for (const [rank, a] of order.entries()) {
    for (let next = rank + 1; next < order.length; next++) {
      const b = order[next];
      if (positions[b].x - positions[a].x > 2 * LARGE_RADIUS) break;
      const depth = spawns[a].radius + spawns[b].radius - computeDistance(positions[a], positions[b]);
      depths[a] = Math.max(depths[a], depth);
      depths[b] = Math.max(depths[b], depth);
    }
  }
  return depths;
}

/** A circle's penetration into solid tiles. It is `radius` outside the level. */
function measureTileDepth({ level }: Scene, { x, y }: Vector, radius: number): number {
  if (!(x > 0 && y > 0 && x < level.cols * TILE && y < level.rows * TILE)) return radius;
  let depth = 0;
  for (let row = Math.floor((y - radius) / TILE); row * TILE < y + radius; row++) {
    for (let column = Math.floor((x - radius) / TILE); column * TILE < x + radius; column++) {
      if (!level.solid(column, row)) continue;
      const dx = Math.max(0, column * TILE - x, x - (column + 1) * TILE);
      const dy = Math.max(0, row * TILE - y, y - (row + 1) * TILE);
      depth = Math.max(depth, radius - Math.hypot(dx, dy));
    }
  }
  return depth;
}

/** Runs four seconds. Distances are in px, and jitter is the second difference of a circle's position between ticks. */
export function measureQuality(scene: Scene, simulation: Simulation): Record<string, number> {
  const jitters = new Float64Array(scene.spawns.length * QUALITY_TICKS);
  const penetrations: number[] = [];
  const targetDistances: number[] = [];
  let tileDepth = 0;
  let previous = simulation.getPositions();
  simulation.step();
  let current = simulation.getPositions();
  for (let tick = 0; tick < QUALITY_TICKS; tick++) {
    simulation.step();
    const next = simulation.getPositions();
    for (let index = 0; index < next.length; index++) {
      const [a, b, c] = [previous[index], current[index], next[index]];
      jitters[tick * next.length + index] = Math.hypot(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y);
      tileDepth = Math.max(tileDepth, measureTileDepth(scene, c, scene.spawns[index].radius));
    }
    if (tick % PENETRATION_INTERVAL_TICKS === 0) {
      penetrations.push(computeMean(measurePenetrations(scene, next)));
      const centroid = { x: computeMean(next.map(({ x }) => x)), y: computeMean(next.map(({ y }) => y)) };
      targetDistances.push(computeDistance(centroid, scene.target));
    }
    [previous, current] = [current, next];
  }
  return {
    penetration: computeMean(penetrations),
    'jitter p99': jitters.sort()[Math.floor(0.99 * jitters.length)],
    'tile depth': tileDepth,
    // This exposes a solver that lowers jitter by immobilising the horde.
    ...(scene.kind === 'horde' && { 'centroid lag': computeMean(targetDistances) }),
  };
}
