import { GameError, IntList, Table } from '../../state/index.ts';
import {
  type ComponentStore,
  FLAGS,
  GAMEPLAY,
  ID,
  MAY_PENETRATE,
  MOVED,
  MOVED_BY_SCRIPT,
  OBJECT_STRIDE,
  type ObjectTable,
  PREVIOUS_X,
  RESHAPED,
  type SelfOf,
  SLOT_SHIFT,
  type View,
} from '../../world/index.ts';
import { Body, type Segment, type Trigger } from '../body.ts';
import { ChangedAreas } from './changed-areas.ts';
import {
  AABB_MAX,
  AABB_MIN,
  BOUNCE,
  COLLIDER,
  DIAGONAL_DOWN,
  DIAGONAL_UP,
  DYNAMIC,
  GROUP_SHIFT,
  HALF_SIZE,
  HAS_COLLISION_HOOK,
  HAS_TRIGGER_HOOK,
  IS_DYNAMIC,
  IS_ONE_WAY,
  IS_SEGMENT,
  IS_TRIGGER,
  KIND,
  LAYER,
  LIVE,
  GRAVITY_DIRECTION,
  MASK,
  MASS,
  MAX_COLLIDERS,
  NEEDS_HIT_RESPONSE,
  NEXT,
  OBJECT,
  OFFSET,
  PENETRATION_TOLERANCE,
  RADIUS,
  SHAPE_STRIDE,
  STATIC,
  TYPE,
} from './columns.ts';
import { getContactMargin, MAX_CONTACT_MARGIN } from './contact-margin.ts';
import type { ShapeIndex } from './shape-index.ts';

export const FIRST_MOVING_GROUP = 2;
export const FREE_REGION_STRIDE = 5;

/** Every collider of a world, in one format. It is a cache: not in snapshots, and no result depends on its order. */
export class Shapes<Group extends ShapeIndex = ShapeIndex> extends Table {
  readonly objects: ObjectTable;
  readonly bodies: ComponentStore;
  /** Indexed by a shape's COLLIDER. */
  colliders: readonly ComponentStore[] = [];
  /** Each shape's broad-phase AABB, at offset `shape >> 1`. */
  bounds = new Float64Array(this.floats.length / 2);
  readonly freeList = new IntList();
  /** By `shape >> 3`: a shape of equal size and offset. Sharing a few such rows keeps them in the CPU cache. */
  readonly geometryRows = new IntList();

  readonly staticSolids: Group;
  readonly staticTriggers: Group;
  /** Solids that move and are not dynamic. */
  readonly platforms: Group;
  /** Triggers that move. */
  readonly movingTriggers: Group;
  readonly dynamics: Group;
  readonly groups: readonly Group[];
  /** By slot: the object's one solid shape, if that is dynamic, or else 0. */
  readonly simpleShapes = new IntList();
  /** By slot: the collision-free region of a simple box. All zeros means none. */
  readonly freeRegions = new Table(FREE_REGION_STRIDE);
  readonly changedAreas = new ChangedAreas();
  /** Incremented whenever a static solid may have been added, removed or moved, for caches that are derived from them. */
  solidsVersion = 0;
  /** Counts the cached shapes that have been removed or become uncached. */
  cacheEvictions = 0;
  /** Whether any shape has ever had the NEEDS_HIT_RESPONSE bit. */
  anyNeedsHitResponse = false;
  /** Whether any body's mass has ever differed from 1. */
  anyMass = false;
  /** Whether there has ever been a dynamic circle. */
  anyDynamicCircles = false;
  /** An upper bound on any shape's offset along an axis. */
  maxOffset = 0;
  /** An upper bound on the distance along an axis from a dynamic body's position to any point of its solid shapes. */
  maxDynamicReach = 0;
  /** The minimum contact margin of all moving shapes added so far. */
  minContactMargin = MAX_CONTACT_MARGIN;

  /** Whether the moving groups need an update before a query. Actors are dynamic solids and moving triggers. */
  actorsHaveMoved = false;
  platformsHaveMoved = false;
  /** Set when a static solid or platform is added or teleported, and so may overlap a body. `Physics` clears it. */
  solidAppeared = false;
  /** By slot: the object's first shape, or 0. */
  readonly #firstShapes = new IntList();
  #hookStores: readonly { store: ComponentStore; kind: number }[] = [];
  #isStale = true;
  #usesFastPaths = true;

  constructor(objects: ObjectTable, GroupClass: new (shapes: Shapes, isMoving: boolean) => Group) {
    super(SHAPE_STRIDE);
    this.staticSolids = new GroupClass(this, false);
    this.staticTriggers = new GroupClass(this, false);
    this.platforms = new GroupClass(this, true);
    this.movingTriggers = new GroupClass(this, true);
    this.dynamics = new GroupClass(this, true);
    this.groups = [this.staticSolids, this.staticTriggers, this.platforms, this.movingTriggers, this.dynamics];
    this.objects = objects;
    this.bodies = objects.getStore(Body.definition);
    this.listStores();
  }

  listStores(): void {
    const { objects } = this;
    this.colliders = objects.stores.filter(({ definition }) => definition.options.collider);
    if (this.colliders.length > MAX_COLLIDERS)
      throw new GameError(`A game has at most ${MAX_COLLIDERS} kinds of collider, got ${this.colliders.length}.`);
    this.#hookStores = objects.stores
      .map((store) => ({ store, kind: computeHookFlags(store) }))
      .filter(({ kind }) => kind !== 0);
  }

  get movingCount(): number {
    return this.platforms.live + this.movingTriggers.live + this.dynamics.live;
  }

  /** Forces the general path, which must give the same results. Every fast path requires an entry in `simpleShapes`. */
  disableFastPaths(): void {
    this.#usesFastPaths = false;
    this.invalidate();
  }

  /** The sign on the y axis of the gravity of the Body row at `body`. */
  getDown(body: number): number {
    return this.bodies.ints[2 * body + GRAVITY_DIRECTION] < 0 ? -1 : 1;
  }

  getMass(object: number): number {
    return this.bodies.floats[this.bodies.getRowOffset(object) + MASS];
  }

  /** The live shapes, oldest first. */
  listShapes(): { readonly shape: number; readonly isTrigger: boolean }[] {
    return this.groups
      .flatMap(({ members }) => [...members.items.subarray(0, members.length)])
      .filter((shape) => this.ints[2 * shape + KIND] & LIVE)
      .sort((a, b) => this.compare(a, b))
      .map((shape) => ({ shape, isTrigger: (this.ints[2 * shape + KIND] & IS_TRIGGER) !== 0 }));
  }

  getFirstShape(object: number): number {
    return this.#firstShapes.items[object >> SLOT_SHIFT];
  }

  invalidateFreeRegion(object: number): void {
    this.freeRegions.clearRow(FREE_REGION_STRIDE * (object >> SLOT_SHIFT));
  }

  /** Makes the next `refresh` rebuild every shape. */
  invalidate(): void {
    this.#isStale = true;
  }

  /** Call it after a restore that changed the structure. Rebuilds the shapes of the objects that may differ. */
  rebuildReindexedObjects(): void {
    const { wasFullyReindexed, reindexedObjects } = this.objects;
    // A free region refers to its floor's proxy object, which may now be in another row.
    this.changedAreas.coversLevel = true;
    if (wasFullyReindexed) this.invalidate();
    if (this.#isStale) return;
    this.#reserveSlots();
    for (let index = 0; index < reindexedObjects.length; index++)
      this.#rebuildObjectShapes(reindexedObjects.items[index]);
  }

  /** Objects that have not started have no shapes, but are valid arguments to `getFirstShape`. */
  #reserveSlots(): void {
    this.#firstShapes.reserve(this.objects.floats.length >> SLOT_SHIFT);
    this.simpleShapes.reserve(this.objects.floats.length >> SLOT_SHIFT);
  }

  /** Applies the changes that game code has made to objects. */
  refresh(): void {
    const { objects } = this;
    this.#reserveSlots();
    if (this.#isStale) this.#rebuildAll();
    // Cosmetic and read-only code may update the cache, but the response to a new solid is state and must wait.
    const isReadOnly = objects.phaseGuard.phase > GAMEPLAY;
    let deferredCount = 0;
    for (let index = 0; index < objects.dirtyObjects.length; index++) {
      const object = objects.dirtyObjects.items[index];
      const flags = objects.ints[2 * object + FLAGS];
      objects.ints[2 * object + FLAGS] = flags & ~(MOVED | RESHAPED);
      if (flags & RESHAPED) this.#rebuildObjectShapes(object);
      let isTerrainSolid = false;
      for (let shape = this.getFirstShape(object); shape !== 0; shape = this.ints[2 * shape + NEXT]) {
        const kind = this.ints[2 * shape + KIND];
        if (!(flags & RESHAPED)) this.groups[kind >> GROUP_SHIFT].updateShape(shape);
        isTerrainSolid ||= !(kind & (IS_TRIGGER | IS_DYNAMIC));
      }
      if (isTerrainSolid) this.solidsVersion++;
      if (!isTerrainSolid || !(flags & MAY_PENETRATE)) continue;
      if (isReadOnly) {
        objects.ints[2 * object + FLAGS] |= MOVED;
        objects.dirtyObjects.items[deferredCount++] = object;
      } else {
        this.solidAppeared = true;
        objects.ints[2 * object + FLAGS] &= ~MAY_PENETRATE;
      }
    }
    objects.dirtyObjects.length = deferredCount;
  }

  /** Call it before querying a moving group. */
  updateMovingGroups(): void {
    this.updatePlatformGroup();
    if (!this.actorsHaveMoved) return;
    this.movingTriggers.updateAllShapes();
    this.dynamics.updateAllShapes();
    this.actorsHaveMoved = false;
  }

  updatePlatformGroup(): void {
    if (this.platformsHaveMoved) this.platforms.updateAllShapes();
    this.platformsHaveMoved = false;
  }

  /**
   * Whether the shape's swept AABB for this tick overlaps `aabb`. A group's query also returns shapes whose fat AABBs
   * overlap, so a caller whose result could depend on those must filter with this.
   */
  sweptAabbOverlaps(shape: number, aabb: Float64Array): boolean {
    const { floats } = this;
    const positions = this.objects.floats;
    const object = this.ints[2 * shape + OBJECT];
    for (let axis = 0; axis < 2; axis++) {
      const offset = floats[shape + OFFSET + axis];
      const halfSize = floats[shape + HALF_SIZE + axis] + PENETRATION_TOLERANCE;
      const end = positions[object + axis];
      const start = positions[object + PREVIOUS_X + axis];
      if (Math.min(start, end) + offset - halfSize > aabb[AABB_MAX + axis]) return false;
      if (Math.max(start, end) + offset + halfSize < aabb[AABB_MIN + axis]) return false;
    }
    return true;
  }

  /** The HAS_TRIGGER_HOOK and HAS_COLLISION_HOOK bits of `object`. */
  getHookFlags(object: number): number {
    let kind = 0;
    for (const hookStore of this.#hookStores) if (hookStore.store.isActiveAt(object)) kind |= hookStore.kind;
    return kind;
  }

  /** Orders shapes by object and then collider, which is the same in every run. */
  compare(a: number, b: number): number {
    const { ints, objects } = this;
    const idDifference = objects.ints[2 * ints[2 * a + OBJECT] + ID] - objects.ints[2 * ints[2 * b + OBJECT] + ID];
    return idDifference || ints[2 * a + COLLIDER] - ints[2 * b + COLLIDER];
  }

  /** Orders two pairs by object id, ignoring the order within each, so that a mirrored world sorts identically. */
  comparePairs(list: Int32Array, a: number, b: number): number {
    const flipA = this.compare(list[a], list[a + 1]) < 0 ? 0 : 1;
    const flipB = this.compare(list[b], list[b + 1]) < 0 ? 0 : 1;
    return this.compare(list[a + flipA], list[b + flipB]) || this.compare(list[a + 1 - flipA], list[b + 1 - flipB]);
  }

  #rebuildAll(): void {
    this.#isStale = false;
    this.solidsVersion++;
    this.end = SHAPE_STRIDE;
    this.freeList.length = 0;
    this.#firstShapes.items.fill(0);
    for (const group of this.groups) group.clear();
    for (let object = 0; object < this.objects.end; object += OBJECT_STRIDE) this.#rebuildObjectShapes(object);
  }

  #rebuildObjectShapes(object: number): void {
    const slot = object >> SLOT_SHIFT;

    for (let shape = this.#firstShapes.items[slot]; shape !== 0; shape = this.ints[2 * shape + NEXT]) {
      if (!(this.ints[2 * shape + KIND] & (IS_TRIGGER | IS_DYNAMIC))) this.solidsVersion++;
      this.groups[this.ints[2 * shape + KIND] >> GROUP_SHIFT].remove(shape);
    }

    this.freeRegions.reserve(FREE_REGION_STRIDE * (slot + 1));
    this.invalidateFreeRegion(object);
    this.#firstShapes.items[slot] = this.simpleShapes.items[slot] = 0;
    const type = this.bodies.isActiveAt(object)
      ? this.bodies.ints[2 * this.bodies.getRowOffset(object) + TYPE]
      : STATIC;
    const isMoving = type !== STATIC || (this.objects.ints[2 * object + FLAGS] & MOVED_BY_SCRIPT) !== 0;
    for (let collider = this.colliders.length - 1; collider >= 0; collider--) {
      const store = this.colliders[collider];
      if (store.isActiveAt(object)) this.#addShape(store.getView(object)!, collider, type === DYNAMIC, isMoving);
    }
    const usesFastPaths = this.#usesFastPaths && this.getDown(this.bodies.getRowOffset(object)) > 0;
    let solidCount = 0;
    for (let shape = this.#firstShapes.items[slot]; shape !== 0; shape = this.ints[2 * shape + NEXT]) {
      if (!(this.ints[2 * shape + KIND] & IS_DYNAMIC) || !usesFastPaths) continue;
      this.simpleShapes.items[slot] = ++solidCount === 1 ? shape : 0;
    }
  }

  #addShape(view: View, collider: number, isDynamic: boolean, isMoving: boolean): void {
    const role = view._store.definition.options.collider;
    const fields = view as unknown as SelfOf<typeof Trigger> & SelfOf<typeof Segment>;
    if (!fields.enabled) return;
    if (role === 'segment' ? isDynamic : !(fields.radius > 0 || (fields.width > 0 && fields.height > 0))) return;

    const shape = this.freeList.length > 0 ? this.freeList.items[--this.freeList.length] : this.#extendWithBounds();
    const object = view.object.rowOffset;
    let kind =
      LIVE |
      this.getHookFlags(object) |
      (role === 'segment' ? this.#writeSegmentGeometry(shape, fields) : this.#writeGeometry(shape, fields));
    if (role === 'trigger') kind |= IS_TRIGGER;
    else if (isDynamic) kind |= IS_DYNAMIC;
    else if (fields.oneWay) kind |= IS_ONE_WAY;
    const body = this.bodies.getRowOffset(object);
    const hasMass = body !== 0 && this.bodies.floats[body + MASS] !== 1;
    if (kind & HAS_COLLISION_HOOK || this.bodies.floats[body + BOUNCE] > 0 || hasMass || this.getDown(body) < 0)
      kind |= NEEDS_HIT_RESPONSE;
    this.anyMass ||= hasMass;
    this.maxOffset = Math.max(
      this.maxOffset,
      Math.abs(this.floats[shape + OFFSET]),
      Math.abs(this.floats[shape + OFFSET + 1]),
    );
    for (let axis = 0; axis < 2 && kind & IS_DYNAMIC; axis++) {
      const reach = Math.abs(this.floats[shape + OFFSET + axis]) + this.floats[shape + HALF_SIZE + axis];
      this.maxDynamicReach = Math.max(this.maxDynamicReach, reach);
    }
    this.anyDynamicCircles ||= (kind & IS_DYNAMIC) !== 0 && fields.radius > 0;
    this.anyNeedsHitResponse ||= (kind & NEEDS_HIT_RESPONSE) !== 0;
    const group = kind & IS_DYNAMIC ? 4 : (isMoving ? FIRST_MOVING_GROUP : 0) + (kind & IS_TRIGGER ? 1 : 0);

    const { ints } = this;
    ints[2 * shape + OBJECT] = object;
    ints[2 * shape + KIND] = kind | (group << GROUP_SHIFT);
    ints[2 * shape + LAYER] = fields.layer;
    ints[2 * shape + MASK] = fields.mask;
    ints[2 * shape + COLLIDER] = collider;
    ints[2 * shape + NEXT] = this.getFirstShape(object);
    this.#firstShapes.items[object >> SLOT_SHIFT] = shape;
    this.geometryRows.reserve(this.end >> 3);
    this.geometryRows.items[shape >> 3] = shape;
    this.groups[group].add(shape);
    if (this.groups[group] === this.staticSolids) this.#addChangedArea(shape);
    if (isMoving) this.minContactMargin = Math.min(this.minContactMargin, getContactMargin(this.floats, shape));
  }

  #addChangedArea(shape: number): void {
    const { floats, ints, objects, changedAreas } = this;
    const area = changedAreas.addArea();
    for (let axis = 0; axis < 2; axis++) {
      const centre = objects.floats[ints[2 * shape + OBJECT] + axis] + floats[shape + OFFSET + axis];
      changedAreas.floats[area + AABB_MIN + axis] = centre - floats[shape + HALF_SIZE + axis];
      changedAreas.floats[area + AABB_MAX + axis] = centre + floats[shape + HALF_SIZE + axis];
    }
  }

  #extendWithBounds(): number {
    const shape = this.extend();
    if (2 * this.bounds.length < this.floats.length) {
      const newBounds = new Float64Array(this.floats.length / 2);
      newBounds.set(this.bounds);
      this.bounds = newBounds;
    }
    return shape;
  }

  #writeGeometry(shape: number, { width, height, radius, offsetX, offsetY }: SelfOf<typeof Trigger>): number {
    const { floats } = this;
    floats[shape + HALF_SIZE] = radius || width / 2;
    floats[shape + HALF_SIZE + 1] = radius || height / 2;
    floats[shape + OFFSET] = offsetX;
    floats[shape + OFFSET + 1] = offsetY;
    floats[shape + RADIUS] = radius;
    return 0;
  }

  /** A horizontal or vertical segment is an AABB of zero thickness. */
  #writeSegmentGeometry(shape: number, { x1, y1, x2, y2 }: SelfOf<typeof Segment>): number {
    const { floats } = this;
    floats[shape + HALF_SIZE] = Math.abs(x2 - x1) / 2;
    floats[shape + HALF_SIZE + 1] = Math.abs(y2 - y1) / 2;
    floats[shape + OFFSET] = (x1 + x2) / 2;
    floats[shape + OFFSET + 1] = (y1 + y2) / 2;
    floats[shape + RADIUS] = 0;
    const slopeSign = (x2 - x1) * (y2 - y1);
    return IS_SEGMENT | (slopeSign > 0 ? DIAGONAL_DOWN : slopeSign < 0 ? DIAGONAL_UP : 0);
  }
}

function computeHookFlags({ definition }: ComponentStore): number {
  const hasHookWithPrefix = (prefix: string): boolean =>
    Object.keys(definition.options).some((hook) => hook.startsWith(prefix));
  return (
    (hasHookWithPrefix('onTrigger') ? HAS_TRIGGER_HOOK : 0) |
    (hasHookWithPrefix('onCollision') ? HAS_COLLISION_HOOK : 0)
  );
}
