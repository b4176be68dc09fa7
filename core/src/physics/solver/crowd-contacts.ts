import { IntList, Table } from '../../state/index.ts';
import { PREVIOUS_X, PREVIOUS_Y, SLOT_SHIFT } from '../../world/index.ts';
import { SLEEP_MARGIN } from '../broad-phase/motion-bounds.ts';
import type { PairCache } from '../broad-phase/pair-cache.ts';
import { GEOMETRY_ROWS, SLOTS, WAKE_DISTANCE } from '../broad-phase/pair-row.ts';
import { MAX_CONTACT_MARGIN } from '../shapes/contact-margin.ts';
import { EPSILON, HALF_SIZE, OFFSET, RADIUS } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';

// A contact's row. The normal points from the pair's first shape to its second.
export const CONTACT_NORMAL = 0;
export const CONTACT_DEPTH = 2;
/** How much deeper the contact became in this tick. */
export const CONTACT_APPROACH = 3;
/** The mean half size of the two shapes. */
export const CONTACT_SIZE = 4;
export const CONTACT_PAIR = 10;
export const CONTACT_SLOTS = 12;

/** The narrow phase for pairs that have a circle and move slowly, which are those that a crowd may have. */
export class CrowdContacts extends Table {
  /** The measured pairs that do not touch. */
  readonly separatedPairs = new IntList();
  readonly #shapes: Shapes;
  readonly #pairs: PairCache;

  constructor(shapes: Shapes, pairs: PairCache) {
    super(7);
    this.#shapes = shapes;
    this.#pairs = pairs;
  }

  /** Measures the pairs that it can, and leaves the others in `awakePairs`. The loop makes no calls, for speed. */
  measure(awakePairs: IntList): void {
    const { items, length } = awakePairs;
    this.reserve((length + 1) * this.stride);
    this.separatedPairs.reserve(length + 1);
    const { floats: shapes, objects } = this.#shapes;
    const positions = objects.floats;
    const { floats: pairFloats, ints: pairInts } = this.#pairs.solidPairs;
    const motionBounds = this.#pairs.motionBounds.floats;
    const { floats, ints, stride } = this;
    const separatedPairs = this.separatedPairs.items;
    let remainingCount = 0;
    let separatedCount = 0;
    let end = 0;
    for (let index = 0; index < length; index++) {
      const pair = items[index];
      const a = pairInts[2 * pair + GEOMETRY_ROWS];
      const b = pairInts[2 * pair + GEOMETRY_ROWS + 1];
      const firstSlot = pairInts[2 * pair + SLOTS];
      const secondSlot = pairInts[2 * pair + SLOTS + 1];
      const first = firstSlot << SLOT_SHIFT;
      const second = secondSlot << SLOT_SHIFT;
      const radius = shapes[a + RADIUS] + shapes[b + RADIUS];
      const offsetX = shapes[b + OFFSET] - shapes[a + OFFSET];
      const offsetY = shapes[b + OFFSET + 1] - shapes[a + OFFSET + 1];
      const x = positions[second] - positions[first] + offsetX;
      const y = positions[second + 1] - positions[first + 1] + offsetY;
      const movedX = x - (positions[second + PREVIOUS_X] - positions[first + PREVIOUS_X] + offsetX);
      const movedY = y - (positions[second + PREVIOUS_Y] - positions[first + PREVIOUS_Y] + offsetY);
      const width = shapes[a + HALF_SIZE] + shapes[b + HALF_SIZE];
      const height = shapes[a + HALF_SIZE + 1] + shapes[b + HALF_SIZE + 1];
      // The offset from the square core of the shapes' Minkowski sum.
      const outsideX = x - Math.max(radius - width, Math.min(width - radius, x));
      const outsideY = y - Math.max(radius - height, Math.min(height - radius, y));
      const distance = Math.sqrt(outsideX * outsideX + outsideY * outsideY);
      if (radius === 0 || distance === 0 || 4 * Math.abs(movedX) > width || 4 * Math.abs(movedY) > height) {
        items[remainingCount++] = pair;
        continue;
      }
      if (distance - radius >= EPSILON) {
        const margin = Math.max(2 * MAX_CONTACT_MARGIN, Math.abs(movedX) + Math.abs(movedY)) + SLEEP_MARGIN;
        pairFloats[pair + WAKE_DISTANCE] =
          motionBounds[firstSlot] + motionBounds[secondSlot] + distance - radius - margin;
        separatedPairs[separatedCount++] = pair;
        continue;
      }
      const inverseDistance = 1 / distance;
      floats[end + CONTACT_NORMAL] = outsideX * inverseDistance;
      floats[end + CONTACT_NORMAL + 1] = outsideY * inverseDistance;
      floats[end + CONTACT_DEPTH] = radius - distance;
      floats[end + CONTACT_APPROACH] = -(movedX * outsideX + movedY * outsideY) * inverseDistance;
      floats[end + CONTACT_SIZE] = (width + height) / 4;
      ints[2 * end + CONTACT_PAIR] = pair;
      ints[2 * end + CONTACT_SLOTS] = firstSlot;
      ints[2 * end + CONTACT_SLOTS + 1] = secondSlot;
      end += stride;
    }
    awakePairs.length = remainingCount;
    this.separatedPairs.length = separatedCount;
    this.end = end;
  }

  /** Moves a contact's pair back to `awakePairs`. The last contact takes its row. */
  release(contact: number, awakePairs: IntList): void {
    awakePairs.push(this.ints[2 * contact + CONTACT_PAIR]);
    this.end -= this.stride;
    this.ints.copyWithin(2 * contact, 2 * this.end, 2 * (this.end + this.stride));
  }
}
