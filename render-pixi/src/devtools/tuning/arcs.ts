import { Body, type Draw, type GameObject, Platformer, type World } from '#core';
import { getCameraTarget } from '#core/view';
import { computeObjectBox, COLOURS, drawOutlinedLine } from '../overlay.ts';
import type { Path } from '../time/path.ts';
import { type Arc, simulateJump, readPlatformerTuning } from './jump-arc.ts';

/** The held and tapped jump arcs of the camera target, drawn from its last grounded position. */
export class Arcs {
  full: Arc | undefined;
  tapped: Arc | undefined;
  #key = '';
  #origin: { x: number; y: number; facing: number } | undefined;

  /** `getPendingTuning` returns the sliders' values, which the world applies only on its next tick. */
  update(world: World, path: Path | undefined, getPendingTuning: (target: GameObject) => Record<string, number>): void {
    const target = getCameraTarget(world);
    if (!target?.has(Platformer)) {
      this.full = this.tapped = undefined;
      this.#key = '';
      return;
    }
    this.#updateOrigin(target, path);
    const tuning = { ...readPlatformerTuning(target), ...getPendingTuning(target) };
    const key = JSON.stringify(tuning);
    if (key === this.#key) return;
    this.#key = key;
    this.full = simulateJump(tuning, Infinity);
    this.tapped = simulateJump(tuning, 1);
  }

  draw(draw: Draw): void {
    if (this.full) this.#drawArc(draw, this.full, COLOURS.full);
    if (this.tapped) this.#drawArc(draw, this.tapped, COLOURS.tapped);
  }

  /** While airborne, the origin stays at the take-off point for comparison. After a seek, `path` supplies that point. */
  #updateOrigin(target: GameObject, path: Path | undefined): void {
    const { airTicks, facing } = target.get(Platformer);
    const { grounded } = target.get(Body);
    if (!grounded && !path && this.#origin) return;
    const takeOffTick = target.world.tick - airTicks - 1;
    const isKnown =
      !grounded && path !== undefined && takeOffTick <= path.lastTick && Number.isFinite(path.getX(takeOffTick));
    const [x, y] = isKnown ? [path.getX(takeOffTick), path.getY(takeOffTick)] : [target.x, target.y];
    const { top, height } = computeObjectBox(target);
    this.#origin = { x, y: y + top + height - target.y, facing: facing || 1 };
  }

  #drawArc(draw: Draw, { points }: Arc, colour: number): void {
    const { x, y, facing } = this.#origin!;
    for (let index = 0; index < points.length - 1; index += 3) {
      const [from, to] = [points[index], points[Math.min(index + 3, points.length - 1)]];
      drawOutlinedLine(draw, [x + facing * from.x, y + from.y, x + facing * to.x, y + to.y], colour);
    }
  }
}
