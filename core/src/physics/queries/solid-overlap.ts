import { FLAGS, MOVED_BY_SCRIPT } from '../../world/index.ts';
import { IS_TRIGGER, KIND, KINEMATIC, LAYER, MASK, NEXT, PENETRATION_TOLERANCE, TYPE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { SOLID } from '../shapes/tile-map.ts';
import { DYNAMICS, type SpatialQuery, type Visitor } from './spatial-query.ts';

// A shape's centre is tested as a tiny box, because a point on the edge between two tiles overlaps neither.
const CENTRE_HALF_SIZE = 1e-3;

/** Tests an object's solid shapes against the solids around it. It changes no state. */
export class SolidOverlap {
  /** The shape whose overlaps are being visited. */
  shape = 0;
  readonly #shapes: Shapes;
  readonly #spatialQuery: SpatialQuery;
  /** The first object that a visitor below accepted, or 0. */
  #result = 0;
  #down = 1;
  readonly #anyVisitor = this.#createVisitor(() => true);
  readonly #staticVisitor = this.#createVisitor(({ obstacle: { object, cell } }) => {
    const { bodies, objects } = this.#shapes;
    const isKinematic = bodies.ints[2 * bodies.getRowOffset(object) + TYPE] === KINEMATIC;
    return cell >= 0 || !(isKinematic || objects.ints[2 * object + FLAGS] & MOVED_BY_SCRIPT);
  });
  readonly #entryVisitor = this.#createVisitor(({ cast }) => cast.timeOfImpact >= 0);
  readonly #supportVisitor = this.#createVisitor(({ cast }) => cast.timeOfImpact >= 0 && cast.normalY === -this.#down);

  constructor(shapes: Shapes, spatialQuery: SpatialQuery) {
    this.#shapes = shapes;
    this.#spatialQuery = spatialQuery;
  }

  isInsideSolid(object: number): boolean {
    return this.visitShapes(object, SOLID, this.#anyVisitor) !== 0;
  }

  /** Like `isInsideSolid`, but kinematic bodies and solids that code moves do not count. */
  isInsideStaticSolid(object: number): boolean {
    return this.visitShapes(object, SOLID, this.#staticVisitor) !== 0;
  }

  /** The dynamic body that the object stands exactly on, or 0. */
  findSupport(object: number): number {
    this.#down = this.#shapes.getDown(this.#shapes.bodies.getRowOffset(object));
    return this.visitShapes(object, DYNAMICS, this.#supportVisitor);
  }

  isCentreInsideSolid(object: number, shape: number, isStaticOnly: boolean): boolean {
    this.#loadCentre(shape);
    return this.#runQuery(object, shape, SOLID, isStaticOnly ? this.#staticVisitor : this.#anyVisitor) !== 0;
  }

  /** Whether the shape's centre entered a solid on a straight move from `start` to the object's position. */
  hasCentreCrossedSolid(object: number, shape: number, start: Float64Array): boolean {
    const { cast } = this.#spatialQuery;
    const { floats } = this.#shapes.objects;
    this.#loadCentre(shape);
    cast.x -= cast.dx = floats[object] - start[0];
    cast.y -= cast.dy = floats[object + 1] - start[1];
    return this.#runQuery(object, shape, SOLID, this.#entryVisitor) !== 0;
  }

  /** Visits what each of the object's solid shapes overlaps. */
  visitShapes(object: number, roleMask: number, visitor: Visitor): number {
    const shapes = this.#shapes;
    const { cast } = this.#spatialQuery;
    let result = 0;
    for (let shape = shapes.getFirstShape(object); shape !== 0 && result === 0; shape = shapes.ints[2 * shape + NEXT]) {
      if (shapes.ints[2 * shape + KIND] & IS_TRIGGER) continue;
      cast.loadShape(shapes, shape);
      cast.depth = PENETRATION_TOLERANCE;
      if (roleMask === DYNAMICS) cast.dy = 2 * PENETRATION_TOLERANCE;
      result = this.#runQuery(object, shape, roleMask, visitor);
    }
    return result;
  }

  #loadCentre(shape: number): void {
    const { cast } = this.#spatialQuery;
    cast.loadShape(this.#shapes, shape);
    cast.halfWidth = cast.halfHeight = CENTRE_HALF_SIZE;
    cast.radius = 0;
    cast.depth = PENETRATION_TOLERANCE;
  }

  #runQuery(object: number, shape: number, roleMask: number, visitor: Visitor): number {
    const spatialQuery = this.#spatialQuery;
    this.shape = shape;
    this.#result = 0;
    spatialQuery.roleMask = roleMask;
    spatialQuery.mask = this.#shapes.ints[2 * shape + MASK];
    spatialQuery.layer = this.#shapes.ints[2 * shape + LAYER];
    spatialQuery.ignored = object;
    if (spatialQuery.layer === 0) spatialQuery.runOverTiles(visitor);
    else spatialQuery.run(visitor);
    return this.#result;
  }

  #createVisitor(accepts: (spatialQuery: SpatialQuery) => boolean): Visitor {
    return {
      visit: (spatialQuery) => void (this.#result ||= accepts(spatialQuery) ? spatialQuery.obstacle.object : 0),
    };
  }
}
