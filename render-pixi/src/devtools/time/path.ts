import type { RepairResult, World } from '#core';
import { getCameraTarget } from '#core/view';

export type PathPoint = RepairResult['paths'][number][number];

/** The camera target's position on each tick. */
export class Path {
  /** The last recorded tick. */
  lastTick = -1;
  #points = new Float32Array(1024);
  /** The level of each tick, as an index into `#levelNames`. */
  #levels = new Uint16Array(512);
  #levelNames: string[] = [];

  /** `points` is in ascending order of tick. A tick that it omits has no position. */
  static fromPoints(points: readonly PathPoint[]): Path {
    const path = new Path();
    for (const point of points) {
      while (path.lastTick < point.tick - 1) path.#record({ ...point, tick: path.lastTick + 1, x: NaN });
      path.#record(point);
    }
    return path;
  }

  /** Records the current tick of `world`, and discards any later ones. */
  recordTick(world: World): void {
    const { tick, level } = world;
    const target = getCameraTarget(world);
    // NaN breaks the polyline, so that no segment is drawn for a teleport.
    this.#record({ tick, level, x: target && !target.teleported ? target.x : NaN, y: target?.y ?? NaN });
  }

  #record({ tick, level, x, y }: PathPoint): void {
    if (tick >= this.#levels.length) this.#grow();
    if (!this.#levelNames.includes(level)) this.#levelNames.push(level);
    this.#points[2 * tick] = x;
    this.#points[2 * tick + 1] = y;
    this.#levels[tick] = this.#levelNames.indexOf(level);
    this.lastTick = tick;
  }

  /** The first tick at which the path is nearest to `point`, or `undefined` if it never enters that level. */
  findNearestTick({ level, x, y }: PathPoint): number | undefined {
    let nearestTick: number | undefined;
    let minDistance = Infinity;
    for (let tick = 0; tick <= this.lastTick; tick++) {
      const distance = Math.abs(this.getX(tick) - x) + Math.abs(this.getY(tick) - y);
      if (distance < minDistance && this.getLevel(tick) === level) [nearestTick, minDistance] = [tick, distance];
    }
    return nearestTick;
  }

  getX(tick: number): number {
    return this.#points[2 * tick];
  }

  getY(tick: number): number {
    return this.#points[2 * tick + 1];
  }

  getLevel(tick: number): string | undefined {
    return tick <= this.lastTick ? this.#levelNames[this.#levels[tick]] : undefined;
  }

  isPrefixOfPath(other: Path): boolean {
    const points = this.#points.subarray(0, 2 * (this.lastTick + 1));
    return this.lastTick <= other.lastTick && points.every((value, index) => Object.is(value, other.#points[index]));
  }

  /** Copies the path, truncated to the tick `lastTick`. */
  copy(lastTick = this.lastTick): Path {
    const path = new Path();
    path.lastTick = Math.min(lastTick, this.lastTick);
    path.#points = this.#points.slice();
    path.#levels = this.#levels.slice();
    path.#levelNames = [...this.#levelNames];
    return path;
  }

  #grow(): void {
    const points = new Float32Array(2 * this.#points.length);
    const levels = new Uint16Array(2 * this.#levels.length);
    points.set(this.#points);
    levels.set(this.#levels);
    this.#points = points;
    this.#levels = levels;
  }
}
