import { formatSuggestion, IntList, rejectUnknownProperties, Table } from '../../state/index.ts';
import {
  ACTIVE,
  type ComponentStore,
  type ComponentType,
  CONTACTS_STALE,
  FLAGS,
  type HookDispatcher,
  type HookName,
  type ObjectTable,
  OWNER,
  PREVIOUS_X,
  PREVIOUS_Y,
  STATUS,
  UNLOADED,
} from '../../world/index.ts';
import type { ShapeCast } from '../narrow-phase/shape-cast.ts';
import type { ContactListener, Sweep } from '../queries/sweep.ts';
import { COLLIDER, DYNAMIC, HAS_COLLISION_HOOK, KIND, OBJECT, SOLID_TILE, TYPE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import type { TileMap } from '../shapes/tile-map.ts';
import { ContactSet, SLEEPING, UNVISITED, VISITED } from './contact-set.ts';

// One side of a contact is a key: its object's row, and its collider's index in the low six bits.
export const createContactKey = (object: number, collider: number): number => object * 8 + collider;
const getKeyObject = (key: number): number => (key >> 3) & 0x7ff_fff8;
const COLLIDER_MASK = 63;
/** Set in the first key of a trigger's contact. */
export const TRIGGER_CONTACT = 1 << 30;

// An event's phases, in dispatch order.
const EXIT = 0;
const ENTER = 1;
const STAY = 2;
const HOOKS = [
  ['onCollisionExit', 'onCollisionEnter', 'onCollisionStay'],
  ['onTriggerExit', 'onTriggerEnter', 'onTriggerStay'],
] as const satisfies HookName[][];

// An event's row. The normal points towards the first side.
const NORMAL = 0;
const KEYS = 4;
const PHASE = 6;
const CELL = 7;
/** The time of impact as a fraction of the tick and, for a body that hit terrain, its position at that time. */
const TIME = 4;
const HIT_POSITION = 5;

/** The `contact` of every hook. All its fields are written before each event. */
class ReusedContact {
  collider: ComponentType | undefined = undefined;
  otherCollider: ComponentType | undefined = undefined;
  normalX = 0;
  normalY = 0;
  column = -1;
  row = -1;
  x = 0;
  y = 0;

  static {
    rejectUnknownProperties(
      this,
      (contact, property) =>
        `A contact has no property "${property}". ${formatSuggestion(property, Object.keys(contact))}`,
    );
  }
}

/** Dispatches a tick's contacts as enter, stay and exit hooks: exits first, then in order of time of impact. */
export class ContactEvents implements ContactListener {
  readonly set = new ContactSet();
  /** Whether any component in the game has a collision hook. */
  hasCollisionHooks = false;
  readonly #shapes: Shapes;
  readonly #objects: ObjectTable;
  readonly #tiles: TileMap;
  /** Indexed like HOOKS. */
  readonly #dispatchers: readonly (readonly HookDispatcher[])[];
  readonly #events = new Table(7);
  readonly #sortedEvents = new IntList();
  #structureVersion = -1;
  #isTerrainListening = false;
  readonly #contact = Object.preventExtensions(new ReusedContact());

  constructor(shapes: Shapes, tiles: TileMap) {
    this.#shapes = shapes;
    this.#objects = shapes.objects;
    this.#tiles = tiles;
    this.#dispatchers = HOOKS.map((names) => names.map((name) => shapes.objects.getHookDispatcher(name)));
    this.remapColliders([]);
  }

  /** A contact's keys hold collider indexes, which shift when the world gains or loses a collider component. */
  remapColliders(previous: readonly ComponentStore[]): void {
    const { ints, end } = this.set.table;
    for (let index = 0; index < 2 * end; index++) {
      const collider = ints[index] & COLLIDER_MASK;
      if (collider < previous.length) ints[index] += this.#shapes.colliders.indexOf(previous[collider]) - collider;
    }
    this.hasCollisionHooks = this.#dispatchers[0].some(({ stores }) => stores.length > 0);
    this.#structureVersion = -1;
    this.#isTerrainListening = false;
  }

  get hasTriggerStayHooks(): boolean {
    return this.#dispatchers[1][STAY].stores.length > 0;
  }

  /** Whether any non-dynamic object has a collision hook, so that every body must report its contacts. */
  get isTerrainListening(): boolean {
    if (this.#structureVersion === this.#objects.structureVersion || !this.hasCollisionHooks)
      return this.#isTerrainListening;
    const { bodies } = this.#shapes;
    this.#structureVersion = this.#objects.structureVersion;
    for (const { stores } of this.#dispatchers[0]) {
      for (const { ints, stride, end } of stores) {
        for (let rowOffset = stride; rowOffset < end; rowOffset += stride) {
          const object = ints[2 * rowOffset + OWNER];
          const isDynamic =
            bodies.isActiveAt(object) && bodies.ints[2 * bodies.getRowOffset(object) + TYPE] === DYNAMIC;
          if (ints[2 * rowOffset + STATUS] === ACTIVE && !isDynamic) return (this.#isTerrainListening = true);
        }
      }
    }
    return (this.#isTerrainListening = false);
  }

  beginTick(): void {
    this.set.prepare();
    this.#events.end = 0;
  }

  /**
   * Records a contact, and returns its event, or -1 if it causes none. A transient contact, which ended within the
   * tick, can cause an enter event but does not sustain an existing contact.
   */
  add(first: number, second: number, isTransient: boolean): number {
    const { set } = this;
    const row = set.find(first, second);
    if (row < 0) {
      set.add(first, second);
      return this.#addEvent(first, second, ENTER);
    }
    if (isTransient || set.visitStates.items[row] !== UNVISITED) return -1;
    set.visitStates.items[row] = VISITED;
    return this.#dispatchers[first >> 30][STAY].stores.length > 0 ? this.#addEvent(first, second, STAY) : -1;
  }

  /** Records a contact from a cast. A backward cast, as used for tiles, gives the time of separation. */
  addCast(
    first: number,
    second: number,
    cast: ShapeCast,
    isBackwards: boolean,
    isTransient: boolean,
    cell: number,
  ): void {
    const event = this.add(first, second, isTransient);
    if (event < 0) return;
    const { floats, ints } = this.#events;
    const time = Math.max(0, Math.min(1, cast.timeOfImpact));
    ints[2 * event + CELL] = cell;
    if (ints[2 * event + PHASE] === ENTER) floats[event + TIME] = isBackwards ? 1 - time : time;
  }

  addBodies(a: number, b: number, { normalX, normalY }: Readonly<Record<'normalX' | 'normalY', number>>): void {
    const isOlder = this.#shapes.compare(a, b) < 0;
    const event = this.add(this.getShapeKey(isOlder ? a : b), this.getShapeKey(isOlder ? b : a), false);
    if (event < 0) return;
    this.#events.floats[event + NORMAL] = isOlder ? -normalX : normalX;
    this.#events.floats[event + NORMAL + 1] = isOlder ? -normalY : normalY;
  }

  /** Records the contact between a dynamic body and the obstacle that `sweep` hit. */
  onContact(sweep: Sweep): void {
    const shapes = this.#shapes;
    if (!((shapes.ints[2 * sweep.ownShape + KIND] | shapes.getHookFlags(sweep.object)) & HAS_COLLISION_HOOK)) return;
    const { normalX, normalY } = sweep;
    const side = Math.abs(normalY) > 0.6 ? (normalY < 0 ? 3 : 1) : normalX < 0 ? 2 : 0;
    const collider = sweep.collider === SOLID_TILE ? SOLID_TILE + side : sweep.collider;
    const event = this.add(this.getShapeKey(sweep.ownShape), createContactKey(sweep.object, collider), false);
    if (event < 0) return;
    this.#events.floats[event + NORMAL] = normalX;
    this.#events.floats[event + NORMAL + 1] = normalY;
    this.#events.ints[2 * event + CELL] = sweep.cell;
    if (this.#events.ints[2 * event + PHASE] !== ENTER) return;
    const object = shapes.ints[2 * sweep.ownShape + OBJECT];
    for (let axis = 0; axis < 2; axis++)
      this.#events.floats[event + HIT_POSITION + axis] = this.#objects.floats[object + axis];
  }

  /** Computes the time of impact from HIT_POSITION. It needs the body's final position. */
  #computeHitTime(event: number): void {
    const { floats, ints } = this.#events;
    const positions = this.#objects.floats;
    const object = getKeyObject(ints[2 * event + KEYS]);
    let distanceBefore = 0;
    let distanceAfter = 0;
    for (let axis = 0; axis < 2; axis++) {
      distanceBefore += Math.abs(floats[event + HIT_POSITION + axis] - positions[object + PREVIOUS_X + axis]);
      distanceAfter += Math.abs(positions[object + axis] - floats[event + HIT_POSITION + axis]);
    }
    floats[event + TIME] = distanceAfter > 0 ? distanceBefore / (distanceBefore + distanceAfter) : 1;
  }

  getShapeKey(shape: number): number {
    return createContactKey(this.#shapes.ints[2 * shape + OBJECT], this.#shapes.ints[2 * shape + COLLIDER]);
  }

  /** Ends the contacts that were not visited on this tick, and calls the hooks. */
  dispatchEvents(): void {
    const { set } = this;
    const visitStates = set.visitStates.items;
    for (let row = set.table.end - 1; row >= 0; row--) {
      if (visitStates[row] === SLEEPING) continue;
      if (visitStates[row] === VISITED) visitStates[row] = UNVISITED;
      else this.#endContact(row);
    }
    if (this.#events.end > 0) this.#dispatch();
  }

  /** Ends the contacts of objects that are destroyed or about to be unloaded, while they can still be read. */
  dispatchDestroyedExits(): void {
    const { table } = this.set;
    if (table.end === 0) return;
    this.beginTick();
    for (let row = table.end - 1; row >= 0; row--) {
      if (this.#isRemoved(table.ints[2 * row]) || this.#isRemoved(table.ints[2 * row + 1])) this.#endContact(row);
    }
    this.#dispatch();
  }

  #isRemoved(key: number): boolean {
    return (
      !this.#objects.isAlive(getKeyObject(key)) || (this.#objects.ints[2 * getKeyObject(key) + FLAGS] & UNLOADED) !== 0
    );
  }

  #endContact(row: number): void {
    this.#addEvent(this.set.table.ints[2 * row], this.set.table.ints[2 * row + 1], EXIT);
    this.set.remove(row);
  }

  #addEvent(first: number, second: number, phase: number): number {
    const event = this.#events.append();
    const { ints } = this.#events;
    ints[2 * event + KEYS] = first;
    ints[2 * event + KEYS + 1] = second;
    ints[2 * event + PHASE] = phase;
    ints[2 * event + CELL] = -1;
    this.#events.floats[event + TIME] = 1;
    this.#events.floats[event + HIT_POSITION] = NaN;
    return event;
  }

  compare(a: number, b: number): number {
    const { floats, ints } = this.#events;
    let order = ints[2 * a + PHASE] - ints[2 * b + PHASE];
    order ||= +(floats[a + TIME] > floats[b + TIME]) - +(floats[a + TIME] < floats[b + TIME]);
    for (let side = 0; side < 2; side++) {
      order ||= this.#objects.compare(getKeyObject(ints[2 * a + KEYS + side]), getKeyObject(ints[2 * b + KEYS + side]));
    }
    return order || ints[2 * a + KEYS] - ints[2 * b + KEYS] || ints[2 * a + KEYS + 1] - ints[2 * b + KEYS + 1];
  }

  #dispatch(): void {
    const { ints, stride, end } = this.#events;
    const order = this.#sortedEvents;
    order.length = 0;
    for (let event = 0; event < end; event += stride) {
      order.push(event);
      if (!Number.isNaN(this.#events.floats[event + HIT_POSITION])) this.#computeHitTime(event);
      this.#objects.ints[2 * getKeyObject(ints[2 * event + KEYS]) + FLAGS] &= ~CONTACTS_STALE;
      this.#objects.ints[2 * getKeyObject(ints[2 * event + KEYS + 1]) + FLAGS] &= ~CONTACTS_STALE;
    }
    order.sort(this);
    for (let index = 0; index < order.length; index++) {
      const event = order.items[index];
      const first = ints[2 * event + KEYS];
      const second = ints[2 * event + KEYS + 1];
      if (ints[2 * event + PHASE] === EXIT || (this.#isContactValid(first) && this.#isContactValid(second))) {
        this.#callHooks(event, 0);
        this.#callHooks(event, 1);
      } else if (ints[2 * event + PHASE] === ENTER) this.set.remove(this.set.find(first, second));
    }
  }

  /** False if an earlier hook destroyed or teleported the object, so that two adjacent hazards kill it only once. */
  #isContactValid(key: number): boolean {
    return (
      this.#objects.isAlive(getKeyObject(key)) && !(this.#objects.ints[2 * getKeyObject(key) + FLAGS] & CONTACTS_STALE)
    );
  }

  #callHooks(event: number, side: number): void {
    const { floats, ints } = this.#events;
    const objects = this.#objects;
    const kind = ints[2 * event + KEYS] >> 30;
    const phase = ints[2 * event + PHASE];
    const ownKey = ints[2 * event + KEYS + side];
    const otherKey = ints[2 * event + KEYS + 1 - side];
    const cell = ints[2 * event + CELL];
    const contact = this.#contact;
    contact.collider = this.#getColliderType(ownKey);
    contact.otherCollider = this.#getColliderType(otherKey);
    contact.normalX = (1 - 2 * side) * floats[event + NORMAL] + 0;
    contact.normalY = (1 - 2 * side) * floats[event + NORMAL + 1] + 0;
    contact.column = cell < 0 ? -1 : cell % this.#tiles.columns;
    contact.row = cell < 0 ? -1 : Math.floor(cell / this.#tiles.columns);
    const rowOffset = getKeyObject(ownKey);
    const hasHitPosition = side === 0 && !Number.isNaN(floats[event + HIT_POSITION]);
    const remainingFraction = 1 - floats[event + TIME];
    const positions = objects.floats;
    contact.x = hasHitPosition
      ? floats[event + HIT_POSITION]
      : positions[rowOffset] + remainingFraction * (positions[rowOffset + PREVIOUS_X] - positions[rowOffset]);
    contact.y = hasHitPosition
      ? floats[event + HIT_POSITION + 1]
      : positions[rowOffset + 1] + remainingFraction * (positions[rowOffset + PREVIOUS_Y] - positions[rowOffset + 1]);
    this.#dispatchers[kind][phase].callForObject(
      rowOffset,
      objects.getHandle(getKeyObject(otherKey)),
      objects.world,
      contact,
    );
  }

  #getColliderType(key: number): ComponentType | undefined {
    const { colliders } = this.#shapes;
    return (key & COLLIDER_MASK) < colliders.length ? colliders[key & COLLIDER_MASK].definition.type : undefined;
  }
}
