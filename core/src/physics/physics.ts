import { IntList, Table } from '../state/index.ts';
import {
  ACTIVE,
  type ComponentStore,
  defineResource,
  defineTrait,
  FLAGS,
  type GameObject,
  MAY_PENETRATE,
  type ObjectTable,
  OWNER,
  POSITION_SET,
  type Resource,
  STATUS,
  UNLOADED,
  WEDGED,
  type World,
} from '../world/index.ts';
import { PairCache } from './broad-phase/pair-cache.ts';
import { ShapeGroup } from './broad-phase/shape-group.ts';
import { ContactEvents } from './contacts/contact-events.ts';
import { Triggers } from './contacts/triggers.ts';
import { BodyMover } from './integration/body-mover.ts';
import { BoxFastPath } from './integration/box-fast-path.ts';
import { Depenetration } from './integration/depenetration.ts';
import { FreeRegionCache } from './integration/free-region-cache.ts';
import { Integrator } from './integration/integrator.ts';
import { Platforms } from './integration/platforms.ts';
import { Substepper } from './integration/substepper.ts';
import { NarrowPhase } from './narrow-phase/narrow-phase.ts';
import { SolidOverlap } from './queries/solid-overlap.ts';
import { SpatialQuery } from './queries/spatial-query.ts';
import { Sweep } from './queries/sweep.ts';
import {
  DYNAMIC,
  GROUNDED,
  HALF_SIZE,
  HAS_COLLISION_HOOK,
  IN_PIT,
  KINEMATIC,
  MOVED_BY_HAND,
  OFFSET,
  TYPE,
} from './shapes/columns.ts';
import { Shapes } from './shapes/shapes.ts';
import { findNeighbour } from './shapes/terrain.ts';
import { TileMap, TRIGGER } from './shapes/tile-map.ts';
import { AxisConstraintSolver } from './solver/axis-constraint-solver.ts';
import { CollisionResponse } from './solver/collision-response.ts';
import { IsolatedPairSolver } from './solver/isolated-pair-solver.ts';
import { CrowdSolver } from './solver/crowd-solver.ts';
import { SpawnScatter } from './solver/spawn-scatter.ts';
import { PositionSolver } from './solver/position-solver.ts';

/** Moves a component's objects after the bodies that they follow, before platforms push and before triggers are tested. */
export const FollowerTrait = defineTrait<(store: ComponentStore) => void>();

/** One world's physics. `step` is its part of a tick. */
export class Physics implements Resource {
  readonly tables: readonly Table[];
  readonly shapes: Shapes;
  readonly tiles: TileMap;
  readonly spatialQuery: SpatialQuery;
  readonly mover: BodyMover;
  readonly integrator: Integrator;
  readonly platforms: Platforms;
  readonly contacts: ContactEvents;
  readonly overlap: SolidOverlap;
  readonly #depenetration: Depenetration;
  readonly #objects: ObjectTable;
  readonly #bodies: ComponentStore;
  readonly #pairs: PairCache;
  readonly #freeRegionCache: FreeRegionCache;
  readonly #boxFastPath: BoxFastPath;
  readonly #positionSolver: PositionSolver;
  readonly #triggers: Triggers;
  /** The stores with FollowerTrait, and the list of all stores that they were found in. */
  #followers: readonly ComponentStore[] = [];
  #followerSource: readonly ComponentStore[] | undefined;
  readonly #crowd: CrowdSolver;
  readonly #spawnScatter: SpawnScatter;
  /** Snapshot state: non-zero if a solid has appeared that may overlap a body. */
  readonly #depenetrationRequest = new Table(1);
  readonly #pitEntries = new IntList();
  /** The `structureVersion` for which `#hasKinematics` is valid. */
  #structureVersion = -1;
  #hasKinematics = false;

  constructor(world: World) {
    const shapes = (this.shapes = new Shapes(world.objectTable, ShapeGroup));
    const tiles = (this.tiles = new TileMap(world, shapes.changedAreas));
    this.#pairs = new PairCache(shapes);
    const narrowPhase = new NarrowPhase(shapes, tiles, this.#pairs);
    this.#objects = shapes.objects;
    this.#bodies = shapes.bodies;
    this.spatialQuery = new SpatialQuery(shapes, tiles);
    this.mover = new BodyMover(shapes, new Sweep(shapes, tiles));
    this.integrator = new Integrator(shapes, this.mover, new Substepper(shapes, this.spatialQuery));
    this.platforms = new Platforms(shapes, this.mover);
    this.contacts = new ContactEvents(shapes, tiles);
    this.overlap = new SolidOverlap(shapes, this.spatialQuery);
    this.#depenetration = new Depenetration(shapes, this.overlap, this.mover);
    this.#freeRegionCache = new FreeRegionCache(shapes, tiles);
    this.#boxFastPath = new BoxFastPath(shapes, tiles, this.platforms, this.#freeRegionCache);
    const axisSolver = new AxisConstraintSolver(shapes, this.#pairs, this.mover, this.#boxFastPath);
    const isolatedPairSolver = new IsolatedPairSolver(
      shapes,
      this.#pairs,
      axisSolver,
      this.#freeRegionCache,
      this.#boxFastPath,
    );
    const collisionResponse = new CollisionResponse(
      shapes,
      axisSolver,
      this.mover,
      narrowPhase,
      this.contacts,
      this.platforms.crushes,
    );
    this.#crowd = new CrowdSolver(shapes, this.#pairs, this.mover, this.contacts);
    this.#spawnScatter = new SpawnScatter(shapes, this.mover);
    this.#positionSolver = new PositionSolver(
      this.#crowd,
      shapes,
      this.#pairs,
      isolatedPairSolver,
      axisSolver,
      this.mover,
      narrowPhase,
      collisionResponse,
    );
    this.#triggers = new Triggers(shapes, narrowPhase, this.spatialQuery, this.contacts);
    this.#objects.afterTeleport = ({ rowOffset }) => this.#initialiseBody(rowOffset);
    this.#depenetrationRequest.append();
    this.tables = [this.#depenetrationRequest, tiles.proxyObjects, this.contacts.set.table, this.#crowd.bodies.members];
  }

  step(): void {
    const { shapes, platforms, contacts } = this;
    this.refresh();
    contacts.beginTick();
    platforms.crushes.length = this.#pitEntries.length = 0;

    if (this.#hasKinematicBodies()) platforms.moveKinematics();
    if (this.#followerSource !== this.#objects.stores) this.#listFollowers();
    // Even calls with nothing to do are a large part of a small world's tick.
    const hasFollowers = this.#followers.length > 0;
    const mayHaveCrowd = shapes.anyDynamicCircles || this.#crowd.bodies.members.end > 0;
    if (hasFollowers) this.#moveFollowers();
    const hasPlatforms = shapes.platforms.live > 0;
    if (hasPlatforms) platforms.carryAndPush(this.#crowd.bodies.members.end > 0);
    if (mayHaveCrowd) this.#crowd.bodies.blendVelocities();
    this.moveBodies(hasPlatforms);
    if (mayHaveCrowd) this.#crowd.bodies.restoreVelocities();
    shapes.actorsHaveMoved = true;

    if (this.#pairs.canHavePairs) {
      this.#pairs.beginTick();
      this.#positionSolver.solve(this.#freeRegionCache.anyWalkers);
      if (hasFollowers && this.#moveFollowers()) this.#pairs.update();
      this.#triggers.detectShapeOverlaps(this.#pairs);
    } else {
      if (hasFollowers) this.#moveFollowers();
      this.#triggers.wakeAll();
      this.#pairs.areSolidsStale = true;
    }
    if (mayHaveCrowd) this.#crowd.bodies.storeDrift();
    if (contacts.hasCollisionHooks || this.tiles.pitSides !== 0 || this.tiles.rolesInUse & TRIGGER)
      this.detectTerrainContacts();

    contacts.dispatchEvents();
    if (platforms.crushes.length + this.#pitEntries.length > 0) this.#dispatchCrushAndPitHooks();
  }

  /** Applies game code's changes to the shape cache. Call it before reading any shape. */
  refresh(): void {
    const { shapes } = this;
    shapes.refresh();
    if (shapes.solidAppeared) this.requestDepenetration();
    shapes.solidAppeared = false;
  }

  /** For the profiler, which wraps their methods, and also `moveBodies` and `detectTerrainContacts`. */
  getPhaseObjects(): { pairs: PairCache; crowd: CrowdSolver; positionSolver: PositionSolver; triggers: Triggers } {
    return { pairs: this.#pairs, crowd: this.#crowd, positionSolver: this.#positionSolver, triggers: this.#triggers };
  }

  requestDepenetration(): void {
    this.#depenetrationRequest.ints[0] = 1;
  }

  /** Whether the next tick will begin by depenetrating the body of `object`. */
  needsDepenetration(object: number): boolean {
    const flags = this.#objects.ints[2 * object + FLAGS];
    return (
      !(flags & WEDGED) && (this.#depenetrationRequest.ints[0] !== 0 || (flags & (MAY_PENETRATE | POSITION_SET)) !== 0)
    );
  }

  /** Moves the selected body now. If its shape has changed, it is depenetrated first, as in `step`. */
  moveSelected(dx: number, dy: number): void {
    if (this.#objects.ints[2 * this.mover.object + FLAGS] & MAY_PENETRATE) this.#depenetration.depenetrate(true);
    this.integrator.moveBy(dx, dy);
  }

  /** Call it after the world's component stores have changed, outside the step. */
  onStoresChange(): void {
    const previous = this.shapes.colliders;
    this.shapes.listStores();
    this.contacts.remapColliders(previous);
    this.shapes.invalidate();
    this.invalidateCaches(false);
  }

  /** Ends the contacts of objects that are about to be unloaded. Both sides get their exit hooks. */
  endContacts(objects: readonly GameObject[]): void {
    const table = this.#objects;
    for (const { rowOffset } of objects) table.ints[2 * rowOffset + FLAGS] |= UNLOADED;
    this.contacts.dispatchDestroyedExits();
    for (const { rowOffset } of objects) table.ints[2 * rowOffset + FLAGS] &= ~UNLOADED;
  }

  /** Call it after a snapshot is restored. */
  invalidateCaches(structureChanged: boolean): void {
    if (structureChanged) this.shapes.rebuildReindexedObjects();
    this.shapes.solidsVersion++;
    this.shapes.actorsHaveMoved = this.shapes.platformsHaveMoved = true;
    this.contacts.set.invalidate();
    this.#triggers.invalidate();
    this.#pairs.areSolidsStale = true;
  }

  /** Initialises every body of a level that has just started. */
  initialiseBodies(): void {
    const { ints, stride, end } = this.#bodies;
    for (let body = stride; body < end; body += stride) this.#initialiseBody(ints[2 * body + OWNER]);
  }

  /** Depenetrates a body that has just arrived, and computes its ground contact without waiting for a tick. */
  #initialiseBody(object: number): void {
    const body = this.#bodies.getView(object)?._rowOffset;
    if (body === undefined || !this.#isDynamic(body)) return;
    const { mover, shapes } = this;
    this.refresh();
    shapes.updateMovingGroups();
    mover.selectBody(object, body);
    this.#depenetration.depenetrate(false);
    mover.clearContacts();
    this.#bodies.ints[2 * body + MOVED_BY_HAND] = 0;
    mover.sweep.setMotion(1, mover.down, 0);
    if (mover.walks && mover.sweep.run(object) && mover.isWalkable(mover.sweep.axialNormal)) mover.markHit();
    else if (mover.walks) {
      const support = this.overlap.findSupport(object);
      if (support !== 0) mover.markBlocked(1, mover.down, support);
    }
    this.#objects.markMoved(object);
  }

  #listFollowers(): void {
    this.#followerSource = this.#objects.stores;
    this.#followers = this.#followerSource.filter(({ definition }) => FollowerTrait.find(definition));
  }

  /** Lets objects such as children follow the bodies that have just moved. Returns whether any shape moved. */
  #moveFollowers(): boolean {
    const objects = this.#objects;
    for (let index = 0; index < this.#followers.length; index++)
      FollowerTrait.find(this.#followers[index].definition)!(this.#followers[index]);
    const { items, length } = objects.dirtyObjects;
    if (length === 0) return false;
    for (let index = 0; index < length; index++) this.#pairs.motionBounds.addJump(items[index]);
    this.refresh();
    this.shapes.actorsHaveMoved = this.shapes.platformsHaveMoved = true;
    return true;
  }

  #isDynamic(body: number): boolean {
    const { ints } = this.#bodies;
    return ints[2 * body + TYPE] === DYNAMIC && ints[2 * body + STATUS] === ACTIVE;
  }

  #hasKinematicBodies(): boolean {
    if (this.#structureVersion === this.#objects.structureVersion) return this.#hasKinematics;
    const { ints, stride, end } = this.#bodies;
    let body = stride;
    while (body < end && ints[2 * body + TYPE] !== KINEMATIC) body += stride;
    this.#structureVersion = this.#objects.structureVersion;
    return (this.#hasKinematics = body < end);
  }

  moveBodies(hasPlatforms: boolean): void {
    const { ints } = this.#bodies;
    const flags = this.#objects.ints;
    const { mover, integrator } = this;
    const isDepenetrationRequested = this.#depenetrationRequest.ints[0] !== 0;
    this.#depenetrationRequest.ints[0] = 0;
    integrator.wasPushed = hasPlatforms;
    integrator.listener = this.contacts.hasCollisionHooks ? this.contacts : undefined;
    // Three equivalent paths, fastest first: the free region cache, the box fast path and the integrator.
    const { isTerrainListening } = this.contacts;
    const { remainingBodies } = this.#freeRegionCache;
    this.#freeRegionCache.moveBodies(!isTerrainListening);
    if (isDepenetrationRequested) this.#flagPenetratingBodies(remainingBodies);
    for (let index = 0; index < remainingBodies.length; index++) {
      index = this.#boxFastPath.run(index, isTerrainListening, hasPlatforms);
      if (index === remainingBodies.length) break;
      const body = remainingBodies.items[index];
      const object = ints[2 * body + OWNER];
      mover.selectBody(object, body);
      const pending = flags[2 * object + FLAGS] & (MAY_PENETRATE | POSITION_SET);
      if (pending) {
        flags[2 * object + FLAGS] &= ~pending;
        this.#depenetration.depenetrate((pending & MAY_PENETRATE) !== 0);
      }
      if (pending & MAY_PENETRATE) this.#spawnScatter.add(object);
      if (hasPlatforms) this.platforms.reportPush(object, integrator);
      integrator.integrate();
    }
    integrator.listener = undefined;
    if (remainingBodies.length > 0) this.#spawnScatter.scatterClusters();
  }

  /** Queues the bodies that overlap a solid for depenetration. One that moved within its free region overlaps none. */
  #flagPenetratingBodies({ items, length }: IntList): void {
    for (let index = 0; index < length; index++) {
      const object = this.#bodies.ints[2 * items[index] + OWNER];
      if (this.overlap.isInsideSolid(object)) this.#objects.ints[2 * object + FLAGS] |= POSITION_SET;
    }
  }

  /** Detects each body's resting contacts, trigger tile overlaps and pit entry at its final position. */
  detectTerrainContacts(): void {
    const { ints, stride, end } = this.#bodies;
    const { tiles, contacts } = this;
    const { isTerrainListening } = contacts;
    for (let body = stride; body < end; body += stride) {
      if (!this.#isDynamic(body)) continue;
      const object = ints[2 * body + OWNER];
      if (isTerrainListening || (contacts.hasCollisionHooks && this.shapes.getHookFlags(object) & HAS_COLLISION_HOOK)) {
        this.#probeContacts(object, body);
      }
      if (tiles.rolesInUse & TRIGGER) this.#triggers.detectTileOverlaps(object);
      if (tiles.pitSides === 0) continue;
      const isInPit = ints[2 * body + GROUNDED] === 0 && !this.#isWellInsideLevel(object) && this.#isInPit(object);
      if (isInPit && ints[2 * body + IN_PIT] === 0) this.#pitEntries.push(object);
      ints[2 * body + IN_PIT] = isInPit ? 1 : 0;
    }
  }

  #probeContacts(object: number, body: number): void {
    const { sweep } = this.mover;
    this.mover.selectBody(object, body);
    sweep.listener = this.contacts;
    for (let side = 0; side < 4; side++) {
      sweep.setMotion(side & 1, side < 2 ? -1 : 1, 0);
      sweep.run(object);
    }
    sweep.listener = undefined;
  }

  /** Whether its shapes' centres must be inside the level. This spares reading a shape, which is a cache miss. */
  #isWellInsideLevel(object: number): boolean {
    const { floats } = this.#objects;
    const { extent } = this.tiles;
    const insetX = Math.min(floats[object] - extent[0], extent[2] - floats[object]);
    return Math.min(insetX, floats[object + 1] - extent[1], extent[3] - floats[object + 1]) > this.shapes.maxOffset;
  }

  #isInPit(object: number): boolean {
    const { tiles, shapes } = this;
    const shape = shapes.getFirstShape(object);
    for (let side = 0; side < 4; side++) {
      if (!(tiles.pitSides & (1 << side))) continue;
      const axis = side & 1;
      const edgeOffset =
        this.#objects.floats[object + axis] + shapes.floats[shape + OFFSET + axis] - tiles.extent[side];
      if ((side < 2 ? -edgeOffset : edgeOffset) > shapes.floats[shape + HALF_SIZE + axis]) {
        return !findNeighbour(tiles.terrain, this.#objects.floats[object], this.#objects.floats[object + 1]);
      }
    }
    return false;
  }

  #dispatchCrushAndPitHooks(): void {
    const objects = this.#objects;
    const { crushes } = this.platforms;
    const onCrush = objects.getHookDispatcher('onCrush');
    const onPit = objects.getHookDispatcher('onPit');
    for (let index = 0; index < crushes.length; index += 2) {
      const crushedObject = crushes.items[index];
      let first = 0;
      while (crushes.items[first] !== crushedObject) first += 2;
      if (first === index)
        onCrush.callForObject(crushedObject, objects.getHandle(crushes.items[index + 1]), objects.world);
    }
    for (let index = 0; index < this.#pitEntries.length; index++) {
      const object = this.#pitEntries.items[index];
      if (this.#isInPit(object) && !onPit.callForObject(object, objects.world)) objects.getHandle(object).destroy();
    }
  }
}

const PHYSICS = defineResource('physics', (world) => new Physics(world));

export function getPhysics(world: World): Physics {
  return world.getResource(PHYSICS);
}
