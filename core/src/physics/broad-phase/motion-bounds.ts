import { type IntList, Table } from '../../state/index.ts';
import { type ObjectTable, PREVIOUS_X, PREVIOUS_Y, SLOT_SHIFT, X, Y } from '../../world/index.ts';

/** Far exceeds the rounding error of any motion bound. A pair wakes this distance early. */
export const SLEEP_MARGIN = 1e-3;

/**
 * An upper bound on the distance that each object has moved since the pairs were found. A pair sleeps, and skips the
 * narrow phase, while the sum of its motion bounds is less than its separation.
 */
export class MotionBounds extends Table {
  readonly #objects: ObjectTable;
  /** By slot: the object's position when its bound was last updated. */
  readonly #lastPositions = new Table(2);

  constructor(objects: ObjectTable) {
    super(1);
    this.#objects = objects;
  }

  /** Adds each object's displacement in this tick, and any teleport before it. */
  accumulateMotion(movingObjects: IntList, shouldReset: boolean): void {
    const { floats: positions, end } = this.#objects;
    this.reserve(end >> SLOT_SHIFT);
    this.#lastPositions.reserve(2 * (end >> SLOT_SHIFT));
    const { floats } = this;
    const lastPositions = this.#lastPositions.floats;
    const { items, length } = movingObjects;
    for (let index = 0; index < length; index++) {
      const object = items[index];
      const slot = object >> SLOT_SHIFT;
      const x = positions[object + X];
      const y = positions[object + Y];
      const previousX = positions[object + PREVIOUS_X];
      const previousY = positions[object + PREVIOUS_Y];
      const teleportDistance =
        Math.abs(previousX - lastPositions[2 * slot]) + Math.abs(previousY - lastPositions[2 * slot + 1]);
      const stepDistance = Math.sqrt((x - previousX) * (x - previousX) + (y - previousY) * (y - previousY));
      floats[slot] = shouldReset ? 0 : floats[slot] + stepDistance + teleportDistance;
      lastPositions[2 * slot] = x;
      lastPositions[2 * slot + 1] = y;
    }
  }

  /** Adds a position correction along `axis`, made after integration. */
  addCorrection(object: number, axis: number): void {
    const lastPositions = this.#lastPositions.floats;
    const position = this.#objects.floats[object + axis];
    const slot = object >> SLOT_SHIFT;
    this.floats[slot] += Math.abs(position - lastPositions[2 * slot + axis]);
    lastPositions[2 * slot + axis] = position;
  }

  /** Like `addCorrection` on both axes, for an object that may be newer than the last `accumulateMotion`. */
  addJump(object: number): void {
    this.reserve(this.#objects.end >> SLOT_SHIFT);
    this.#lastPositions.reserve(2 * (this.#objects.end >> SLOT_SHIFT));
    this.addCorrection(object, 0);
    this.addCorrection(object, 1);
  }
}
