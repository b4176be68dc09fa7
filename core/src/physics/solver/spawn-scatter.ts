import { cos, sin } from '../../math/index.ts';
import { IntList } from '../../state/index.ts';
import { PREVIOUS_X, PREVIOUS_Y } from '../../world/index.ts';
import type { BodyMover } from '../integration/body-mover.ts';
import { IS_DYNAMIC, KIND, LAYER, MASK, NEXT, OBJECT, RADIUS } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';

/** Fewer circles than this at one point are left to the solvers. */
const MIN_CLUSTER_SIZE = 8;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** On a spiral of radius SPIRAL_SCALE x r x sqrt(n), circles of radius r barely overlap. */
const SPIRAL_SCALE = 1.15;

/**
 * Spreads circles that arrive at one point along a spiral, in time linear in their number. Left there, n circles would
 * have n squared pairs for as long as they took to part.
 */
export class SpawnScatter {
  readonly #shapes: Shapes;
  readonly #mover: BodyMover;
  readonly #arrivals = new IntList();
  readonly #byCluster = {
    compare: (a: number, b: number): number => this.#compareClusters(a, b) || this.#shapes.compare(a, b),
  };

  constructor(shapes: Shapes, mover: BodyMover) {
    this.#shapes = shapes;
    this.#mover = mover;
  }

  /** Considers a body that is new, teleported or reshaped, if it is a circle that collides with its own kind. */
  add(object: number): void {
    const { floats, ints } = this.#shapes;
    let shape = this.#shapes.getFirstShape(object);
    while (shape !== 0 && !(ints[2 * shape + KIND] & IS_DYNAMIC)) shape = ints[2 * shape + NEXT];
    if (shape !== 0 && floats[shape + RADIUS] > 0 && ints[2 * shape + LAYER] & ints[2 * shape + MASK])
      this.#arrivals.push(shape);
  }

  scatterClusters(): void {
    const arrivals = this.#arrivals;
    if (arrivals.length >= MIN_CLUSTER_SIZE) {
      arrivals.sort(this.#byCluster);
      for (let start = 0, end = 1; start < arrivals.length; start = end++) {
        while (end < arrivals.length && this.#compareClusters(arrivals.items[start], arrivals.items[end]) === 0) end++;
        if (end - start >= MIN_CLUSTER_SIZE) this.#scatter(start, end);
      }
    }
    arrivals.length = 0;
  }

  /** A cluster is the circles of one layer and size class that began this tick in the same cell. */
  #compareClusters(a: number, b: number): number {
    const { ints } = this.#shapes;
    return (
      ints[2 * a + LAYER] - ints[2 * b + LAYER] ||
      this.#getSizeClass(a) - this.#getSizeClass(b) ||
      this.#compareCells(a, b, PREVIOUS_X) ||
      this.#compareCells(a, b, PREVIOUS_Y)
    );
  }

  #compareCells(a: number, b: number, column: number): number {
    const { ints, objects } = this.#shapes;
    const shift = this.#getSizeClass(a);
    return (
      (objects.floats[ints[2 * a + OBJECT] + column] >> shift) -
      (objects.floats[ints[2 * b + OBJECT] + column] >> shift)
    );
  }

  /** A cell's side is 2 to this power, which is at most the circle's diameter. */
  #getSizeClass(shape: number): number {
    return 32 - Math.clz32(this.#shapes.floats[shape + RADIUS]);
  }

  #scatter(start: number, end: number): void {
    const { floats, ints, objects } = this.#shapes;
    const mover = this.#mover;
    let squaredRadii = 0;
    for (let index = start; index < end; index++) {
      const shape = this.#arrivals.items[index];
      const object = ints[2 * shape + OBJECT];
      const distance = SPIRAL_SCALE * Math.sqrt(squaredRadii);
      squaredRadii += floats[shape + RADIUS] * floats[shape + RADIUS];
      mover.selectObject(object);
      mover.moveAndSlide(0, distance * cos((index - start) * GOLDEN_ANGLE));
      mover.moveAndSlide(1, distance * sin((index - start) * GOLDEN_ANGLE));
      // As after a teleport, the path is not swept against other bodies or triggers.
      objects.floats[object + PREVIOUS_X] = objects.floats[object];
      objects.floats[object + PREVIOUS_Y] = objects.floats[object + 1];
    }
  }
}
