import type { Simulation } from '../../game/index.ts';
import { levelOf } from '../../levels/index.ts';
import { hashText, mix32 } from '../../math/index.ts';
import { Body } from '../../physics/index.ts';
import type { GameObject } from '../../world/index.ts';
import type { PlayerObject } from './player-object.ts';

/** In multiples of the player object's size. */
const REGION_SIDE = 2;
const CELL_SIDE = 0.5;
const MOVER_RANGE = 12;
const START_RANGE = 24;

/** A 31-bit hash, which V8 stores unboxed as a Map key. */
export const mixKey = (hash: number, word: number): number => mix32(hash, word) >> 1;

export const computeLevelKey = ({ level }: Simulation): number => hashText(level, 0);

const encodeHeading = ({ movedX, movedY }: GameObject): number => 3 * Math.sign(movedX) + Math.sign(movedY);

/** A player object's position, as two hashes: a coarse one for its region, and a fine one that also has its heading. */
export class PositionKey {
  region = 0;
  cell = 0;
  /** How far it is outside the level, or from the start in a streamed one. It keeps the search in bounds. */
  outOfBoundsPenalty = 0;
  readonly playerObject: PlayerObject;
  readonly #world: Simulation;
  readonly #start: { readonly x: number; readonly y: number };

  constructor(world: Simulation, playerObject: PlayerObject) {
    this.#world = world;
    this.playerObject = playerObject;
    this.#start = { x: playerObject.object?.x ?? 0, y: playerObject.object?.y ?? 0 };
  }

  get isStanding(): boolean {
    return this.playerObject.object?.maybe(Body)?.grounded ?? false;
  }

  /** A hash of the nearest kinematic body's position and heading, if the player object is grounded and in range. */
  computeTimingKey(): number | undefined {
    const { object, size } = this.playerObject;
    if (!object || !this.isStanding) return undefined;
    let minDistance = size * MOVER_RANGE;
    let timing: number | undefined;
    this.#world.each(Body, ({ type, object: mover }) => {
      const distance = type === 'kinematic' ? Math.abs(mover.x - object.x) + Math.abs(mover.y - object.y) : Infinity;
      if (distance >= minDistance) return;
      minDistance = distance;
      timing = mix32(mix32(encodeHeading(mover), Math.floor(mover.x / size)), Math.floor(mover.y / size));
    });
    return timing;
  }

  update(): void {
    const { object, size } = this.playerObject;
    const level = computeLevelKey(this.#world);
    this.region = this.cell = level >> 1;
    this.outOfBoundsPenalty = 0;
    if (!object) return;
    const { x, y } = object;
    // The ground object is part of the key, so standing at a position differs from falling through it.
    const groundHash = mix32(level, object.maybe(Body)?.ground?.id ?? 0);
    const hashSquare = (side: number): number => mixKey(mix32(groundHash, Math.floor(x / side)), Math.floor(y / side));
    this.region = hashSquare(size * REGION_SIDE);
    this.cell = mixKey(hashSquare(size * CELL_SIDE), encodeHeading(object));

    const { left, top, columns, rows, tileWidth, tileHeight, streaming } = levelOf(this.#world);
    if (streaming) {
      this.outOfBoundsPenalty = (Math.abs(x - this.#start.x) + Math.abs(y - this.#start.y)) / (size * START_RANGE);
      return;
    }
    const outside = Math.max(left - x, x - left - columns * tileWidth, top - y, y - top - rows * tileHeight, 0);
    this.outOfBoundsPenalty = outside / (size * REGION_SIDE);
  }
}
