import { Ladder, Platformer, Surface } from '../controllers/index.ts';
import type { Simulation, Snapshot } from '../game/index.ts';
import { TICKS_PER_SECOND } from '../math/index.ts';
import { Body, getFeetY, isInsideSolid, moveAndCollide, overlapPoint } from '../physics/index.ts';
import { FLAGS, type GameObject, MAY_PENETRATE, type SelfOf } from '../world/index.ts';
import { applyMoveInput, createMove, isMoveFinished, type Move, POSITION_TOLERANCE } from './move.ts';
import type { RouteInputs } from './route-inputs.ts';
import { createScratchWorld } from './scratch-world.ts';

const MAX_MOVE_TICKS = 30 * TICKS_PER_SECOND;
const MAX_JUMP_TICKS = 5 * TICKS_PER_SECOND;
/** A move fails once the body has been stationary for this long. */
const MAX_STALLED_TICKS = 4;
/** In pixels. On a slope, an error in x is also one in y. */
export const HEIGHT_TOLERANCE = 0.05;
/** A move must succeed from both sides of the interval in which the previous one can end. */
const START_OFFSETS = [0, -2 * POSITION_TOLERANCE, 2 * POSITION_TOLERANCE];

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Runs the real controller and physics in a scratch world. Each trial starts from the same snapshot. */
export class MoveSimulator {
  readonly body: SelfOf<typeof Body>;
  readonly controller: SelfOf<typeof Platformer>;
  readonly #world: Simulation;
  readonly #agent: GameObject;
  readonly #initialState: Snapshot;
  readonly #input: Float64Array;
  readonly #maxFallBelowEnd: number;

  constructor(inputs: RouteInputs, cells: Uint16Array) {
    this.#world = createScratchWorld(inputs, cells);
    this.controller = this.#world.all(Platformer)[0];
    this.#agent = this.controller.object;
    this.body = this.#agent.get(Body);
    this.#initialState = this.#world.snapshot();
    this.#input = this.#world.game.actions.emptyFrame();
    this.#maxFallBelowEnd = inputs.level.tileHeight;
  }

  #resetAgent({ x, y }: Point, offsetX = 0): void {
    this.#world.restore(this.#initialState);
    this.#agent.teleport(x, y);
    if (offsetX !== 0) moveAndCollide(this.#agent, offsetX, 0);
    // Contacts with ladders begin on the first tick.
    this.#stepWorld();
  }

  #stepWorld(): void {
    this.#world.step(this.#input);
  }

  /** The y at which the agent stands on ground at `x`, if that is from `y` to `y + distance`. */
  findGround(x: number, y: number, distance: number): number | undefined {
    const agent = this.#agent;
    agent.x = x;
    agent.y = y;
    if (isInsideSolid(agent)) return undefined;
    this.body.grounded = false;
    moveAndCollide(agent, 0, distance);
    return this.body.grounded && agent.x === x ? agent.y : undefined;
  }

  /** Discards the previous trial's state. Call it before a series of `findGround` calls. */
  resetWorld(): void {
    this.#world.restore(this.#initialState);
    this.#agent.objects.ints[2 * this.#agent.rowOffset + FLAGS] &= ~MAY_PENETRATE;
  }

  hasLadderAt(x: number, y: number): boolean {
    return overlapPoint(this.#world, x, y, { triggers: true }).some((object) => object.has(Ladder));
  }

  /** The y offset after each tick of a full jump. The world must have no obstacles. */
  measureJump(): number[] {
    this.#resetAgent({ x: 0, y: 0 });
    const startY = this.#agent.y;
    Object.assign(this.body, { grounded: true, vy: 0 });
    this.controller.jump = true;
    return Array.from({ length: MAX_JUMP_TICKS }, () => {
      this.#stepWorld();
      return this.#agent.y - startY;
    });
  }

  /** The run from `start` to a ledge, if there is one within `margin` pixels of where the agent reaches full speed. */
  measureRunUp(start: Point, direction: number, margin: number): { ticks: number; distance: number } | undefined {
    this.#resetAgent(start);
    const { body, controller } = this;
    controller.moveX = direction;
    let maxDistance = margin;
    for (let ticks = 0; ticks < MAX_JUMP_TICKS; ticks++) {
      this.#stepWorld();
      const distance = Math.abs(this.#agent.x - start.x);
      if (!body.grounded) return { ticks, distance };
      if (body.wall !== 0) break;
      if (Math.abs(body.vx) < controller.maxRun) maxDistance = distance + margin;
      if (distance > maxDistance) break;
    }
    return undefined;
  }

  /** Returns `move` with its duration, if it takes an agent that is at rest at `start` to its end. */
  verifyMove(start: Point, move: Move): Move | undefined {
    let durationTicks = 0;
    for (const offsetX of START_OFFSETS) {
      this.#resetAgent(start, offsetX);
      const ticks = this.#runMove(
        { ...move },
        (move.move === 'jump' ? move.endY : Math.max(start.y, move.endY)) + this.#maxFallBelowEnd,
      );
      if (ticks === undefined || Math.abs(this.#agent.y - move.endY) > HEIGHT_TOLERANCE) return undefined;
      durationTicks = Math.max(durationTicks, ticks);
    }
    return { ...move, durationTicks };
  }

  /** The walk or drop that brings `object`, from its current position and velocity, to rest at `endX`. */
  predictEntryMove(object: GameObject, endX: number, maxY: number): Move | undefined {
    const { vx, vy, grounded } = object.get(Body);
    for (const kind of grounded ? (['walk', 'drop'] as const) : (['drop'] as const)) {
      this.#resetAgent(object);
      this.#agent.y = object.y;
      Object.assign(this.body, { vx, vy });
      const durationTicks = this.#runMove(createMove(kind, endX, 0), maxY);
      if (durationTicks !== undefined) return createMove(kind, endX, this.#agent.y, { durationTicks });
    }
    return undefined;
  }

  /** The duration of a move that comes to rest at `endX`, and does not fall below `maxY`. */
  #runMove(move: Move, maxY: number): number | undefined {
    const agent = this.#agent;
    const { body } = this;
    for (let stalledTicks = 0; !isMoveFinished(move, agent);) {
      applyMoveInput(move, agent);
      this.#stepWorld();
      stalledTicks = agent.movedX === 0 && agent.movedY === 0 ? stalledTicks + 1 : 0;
      if (stalledTicks > MAX_STALLED_TICKS || move.elapsedTicks > MAX_MOVE_TICKS) return undefined;
      // A body cannot come to rest on a conveyor.
      if (body.ground?.maybe(Surface)?.speed) return undefined;
      if (body.inPit || (agent.y > maxY && body.vy > 0) || (move.move === 'walk' && !body.grounded)) return undefined;
    }
    return Math.abs(agent.x - move.endX) <= POSITION_TOLERANCE ? move.elapsedTicks : undefined;
  }

  /** From the agent's position to its feet. */
  get feetOffset(): number {
    return getFeetY(this.body, 0);
  }
}
