import type { Vector } from '../peers/peer.ts';
import { createRandom, DT, Level, TILE } from '../physics/workloads.js';

export const SMALL_RADIUS = 10;
export const LARGE_RADIUS = 16;
const TARGET_SPEED = 20;
const ROCK_RATIO = 0.04;
const PILE_GRAVITY = 900;

export interface Scene {
  readonly kind: 'horde' | 'pile';
  readonly level: Level;
  readonly spawns: readonly { x: number; y: number; radius: number }[];
  readonly gravity: number;
  readonly target: Vector;
  moveTarget(tick: number): void;
  /** The velocity of a chaser at (x, y), in a shared vector. */
  computeVelocity(x: number, y: number): Vector;
}

/**
 * Parses `horde:COUNT:SEED:SPEED` or `pile:COUNT:SEED`. A horde chases a target that moves on a loop among rocks, and
 * a pile falls into a container. Each circle starts in its own tile, and one in ten is large.
 */
export function createScene(description: string): Scene {
  const match = /^(horde|pile):([1-9]\d*)(?::(\d+))?(?::(\d+))?$/.exec(description);
  if (!match) throw new Error(`A scene must be horde:COUNT[:SEED[:SPEED]] or pile:COUNT[:SEED], got "${description}"`);
  const kind = match[1] as Scene['kind'];
  const [count, seed, speed] = [match[2], match[3] ?? 1, match[4] ?? 80].map(Number);
  const random = createRandom(seed);
  const columns = Math.ceil(Math.sqrt(count * (kind === 'horde' ? 1.2 : 0.3)));
  const rows = kind === 'horde' ? columns : Math.ceil((count * 1.1) / columns);
  const level = new Level(columns + 2, rows + 2);
  level.frame(0, 0, level.cols, level.rows);

  const occupiedCells = new Set<number>();
  const reserveCell = (): [number, number] => {
    for (;;) {
      const [column, row] = [random(1, columns), random(1, rows)];
      if (occupiedCells.size < occupiedCells.add(row * level.cols + column).size) return [column, row];
    }
  };
  const rockCount = kind === 'horde' ? Math.floor(columns * rows * ROCK_RATIO) : 0;
  for (let index = 0; index < rockCount; index++) level.fill(...reserveCell(), 1, 1);
  const spawns = Array.from({ length: count }, (_, index) => {
    const [x, y] = reserveCell().map((cell) => (cell + 0.5) * TILE + random(-3, 3));
    return { x, y, radius: index % 10 === 9 ? LARGE_RADIUS : SMALL_RADIUS };
  });

  const centre = (level.cols * TILE) / 2;
  const loopRadius = centre / 4;
  const [target, velocity] = [
    { x: 0.5, y: 0.5 },
    { x: 0.5, y: 0.5 },
  ];
  return {
    kind,
    level,
    spawns,
    target,
    gravity: kind === 'pile' ? PILE_GRAVITY : 0,
    moveTarget(tick) {
      const angle = (tick * DT * TARGET_SPEED) / loopRadius;
      target.x = centre + loopRadius * Math.cos(angle);
      target.y = centre + loopRadius * Math.sin(angle);
    },
    computeVelocity(x, y) {
      const dx = target.x - x;
      const dy = target.y - y;
      const scale = speed / (Math.sqrt(dx * dx + dy * dy) + 1e-9);
      velocity.x = dx * scale;
      velocity.y = dy * scale;
      return velocity;
    },
  };
}
