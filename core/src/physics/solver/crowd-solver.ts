import { DT } from '../../math/index.ts';
import { IntList } from '../../state/index.ts';
import { SLOT_SHIFT } from '../../world/index.ts';
import type { PairCache } from '../broad-phase/pair-cache.ts';
import { GEOMETRY_ROWS, SHAPES, SLOTS } from '../broad-phase/pair-row.ts';
import type { ContactEvents } from '../contacts/contact-events.ts';
import type { BodyMover } from '../integration/body-mover.ts';
import {
  BOUNCE,
  DYNAMIC,
  EPSILON,
  GRAVITY,
  GROUND,
  HAS_COLLISION_HOOK,
  KIND,
  RADIUS,
  TYPE,
  VELOCITY,
} from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { CORRECTION, CROWD_STRIDE, CrowdBodies, LAST_MOMENTUM, LOAD } from './crowd-bodies.ts';
import {
  CONTACT_APPROACH,
  CONTACT_DEPTH,
  CONTACT_NORMAL,
  CONTACT_PAIR,
  CONTACT_SIZE,
  CONTACT_SLOTS,
  CrowdContacts,
} from './crowd-contacts.ts';

/** The ratios of a contact's depth and of its approach that one tick corrects. */
const STIFFNESS = 0.33;
const DAMPING = 0.04;
/** Damping ramps up to this load, so that the correction is continuous when a contact begins. */
const DAMPING_LOAD = 0.05;
/** A Jacobi pass diverges if a body's stiffnesses add up to more than those of this many contacts. */
const MAX_STIFF_CONTACTS = 10;
/** Adding and subtracting this rounds to a multiple of 2^-24. Sums are then exact, whatever the order of the pairs. */
const ROUNDING_BIAS = 3 * 134_217_728;

/**
 * Soft contacts for crowds of circles, by one damped Jacobi pass a tick. Separating each pair exactly, in turn, never
 * converges in a crowd, and jitters. A circle joins a crowd when it has two contacts, one of them oblique, and then so
 * does whatever touches it. Lone pairs, rows, pairs of boxes, fast pairs and impacts that bounce stay exact.
 */
export class CrowdSolver {
  readonly bodies: CrowdBodies;
  readonly #shapes: Shapes;
  readonly #pairs: PairCache;
  readonly #mover: BodyMover;
  readonly #events: ContactEvents;
  readonly #contacts: CrowdContacts;
  /** By slot. */
  readonly #contactCounts = new IntList();
  /** The contacts that have a body outside the crowd, in ascending order, and the slots that join through them. */
  readonly #boundary = new IntList();
  readonly #neighbours = new IntList();
  readonly #normal = { normalX: 0.5, normalY: 0.5 };

  constructor(shapes: Shapes, pairs: PairCache, mover: BodyMover, events: ContactEvents) {
    this.#shapes = shapes;
    this.#pairs = pairs;
    this.#mover = mover;
    this.#events = events;
    this.#contacts = new CrowdContacts(shapes, pairs);
    this.bodies = new CrowdBodies(shapes);
  }

  /** Solves the crowd's pairs, and removes them from `awakePairs`. */
  solve(awakePairs: IntList, anyWalkers: boolean): void {
    const contacts = this.#contacts;
    const counts = this.#measure(awakePairs);
    this.#admitCircles(counts);
    this.#releaseExactContacts(awakePairs);
    // Only now, so that a crowd grows by one contact in a tick, whatever the order of the pairs.
    for (let index = 0; index < this.#neighbours.length; index++)
      if (!this.#isMember(this.#neighbours.items[index])) this.bodies.add(this.#neighbours.items[index]);
    this.#releaseSeparatedPairs(awakePairs);
    this.#accumulateCorrections(counts);
    if (!anyWalkers && !this.#events.hasCollisionHooks) return;
    for (let contact = 0; contact < contacts.end; contact += contacts.stride) this.#reportContact(contact);
  }

  /** For the later iterations of the exact solver: only removes the crowd's pairs from `awakePairs`. */
  removeCrowdPairs(awakePairs: IntList): void {
    this.#measure(awakePairs);
    this.#releaseExactContacts(awakePairs);
    this.#releaseSeparatedPairs(awakePairs);
  }

  /** Returns each slot's number of contacts. */
  #measure(awakePairs: IntList): Int32Array {
    const contacts = this.#contacts;
    contacts.measure(awakePairs);
    if (this.#shapes.anyNeedsHitResponse) {
      for (let contact = contacts.end - contacts.stride; contact >= 0; contact -= contacts.stride)
        if (this.#isImpact(contact)) contacts.release(contact, awakePairs);
    }
    const counts = this.#contactCounts.reset(this.#shapes.objects.end >> SLOT_SHIFT, 0);
    this.#countContacts(counts);
    return counts;
  }

  /** Whether the bodies bounce, and have just hit each other. With no gravity, bodies that bounce never rest. */
  #isImpact(contact: number): boolean {
    const { bodies } = this.#shapes;
    const { floats, ints } = this.#contacts;
    const first = bodies.getRowOffset(ints[2 * contact + CONTACT_SLOTS] << SLOT_SHIFT);
    const second = bodies.getRowOffset(ints[2 * contact + CONTACT_SLOTS + 1] << SLOT_SHIFT);
    const bounce = Math.max(bodies.floats[first + BOUNCE], bodies.floats[second + BOUNCE]);
    if (bounce === 0) return false;
    let closingSpeed = 0;
    for (let axis = 0; axis < 2; axis++) {
      const speed = bodies.floats[first + VELOCITY + axis] - bodies.floats[second + VELOCITY + axis];
      closingSpeed += speed * floats[contact + CONTACT_NORMAL + axis];
    }
    const gravity = Math.max(bodies.floats[first + GRAVITY], bodies.floats[second + GRAVITY]);
    const isNew = floats[contact + CONTACT_DEPTH] <= floats[contact + CONTACT_APPROACH] + EPSILON;
    return gravity === 0 || (isNew && closingSpeed * bounce > 2 * gravity * DT);
  }

  #countContacts(counts: Int32Array): void {
    const { ints, stride, end } = this.#contacts;
    const rows = this.bodies.rows.floats;
    this.#boundary.reserve(end / stride + 1);
    const boundary = this.#boundary.items;
    let boundaryCount = 0;
    for (let contact = 0; contact < end; contact += stride) {
      const first = ints[2 * contact + CONTACT_SLOTS];
      const second = ints[2 * contact + CONTACT_SLOTS + 1];
      counts[first]++;
      counts[second]++;
      boundary[boundaryCount] = contact;
      boundaryCount +=
        +(rows[CROWD_STRIDE * first + LAST_MOMENTUM] === 0) | +(rows[CROWD_STRIDE * second + LAST_MOMENTUM] === 0);
    }
    this.#boundary.length = boundaryCount;
  }

  #isMember(slot: number): boolean {
    return this.bodies.rows.floats[CROWD_STRIDE * slot + LAST_MOMENTUM] !== 0;
  }

  #admitCircles(counts: Int32Array): void {
    const { floats, ints } = this.#contacts;
    const pairInts = this.#pairs.solidPairs.ints;
    for (let index = 0; index < this.#boundary.length; index++) {
      const contact = this.#boundary.items[index];
      for (let side = 0; side < 2; side++) {
        const slot = ints[2 * contact + CONTACT_SLOTS + side];
        if (this.#isMember(slot) || counts[slot] < 2) continue;
        const isOblique = floats[contact + CONTACT_NORMAL] !== 0 && floats[contact + CONTACT_NORMAL + 1] !== 0;
        const shape = pairInts[2 * ints[2 * contact + CONTACT_PAIR] + GEOMETRY_ROWS + side];
        if (isOblique && this.#shapes.floats[shape + RADIUS] > 0) this.bodies.add(slot);
      }
    }
  }

  #releaseExactContacts(awakePairs: IntList): void {
    const contacts = this.#contacts;
    this.#neighbours.length = 0;
    for (let index = this.#boundary.length - 1; index >= 0; index--) {
      const contact = this.#boundary.items[index];
      const first = contacts.ints[2 * contact + CONTACT_SLOTS];
      const second = contacts.ints[2 * contact + CONTACT_SLOTS + 1];
      if (this.#isMember(first)) this.#neighbours.push(second);
      else if (this.#isMember(second)) this.#neighbours.push(first);
      else contacts.release(contact, awakePairs);
    }
  }

  /** The exact solver passes a push along a row through pairs that nearly touch, so it needs those too. */
  #releaseSeparatedPairs(awakePairs: IntList): void {
    const { items, length } = this.#contacts.separatedPairs;
    const { ints } = this.#pairs.solidPairs;
    for (let index = 0; index < length; index++) {
      const slots = 2 * items[index] + SLOTS;
      if (!this.#isMember(ints[slots]) && !this.#isMember(ints[slots + 1])) awakePairs.push(items[index]);
    }
  }

  #computeImbalance(firstSlot: number, secondSlot: number): number {
    const firstMass = this.#shapes.getMass(firstSlot << SLOT_SHIFT);
    const secondMass = this.#shapes.getMass(secondSlot << SLOT_SHIFT);
    return (firstMass - secondMass) / (firstMass + secondMass);
  }

  #accumulateCorrections(counts: Int32Array): void {
    const { anyMass } = this.#shapes;
    const { floats, ints, stride, end } = this.#contacts;
    const rows = this.bodies.rows.floats;
    for (let contact = 0; contact < end; contact += stride) {
      const firstSlot = ints[2 * contact + CONTACT_SLOTS];
      const secondSlot = ints[2 * contact + CONTACT_SLOTS + 1];
      const depth = Math.max(0, floats[contact + CONTACT_DEPTH]);
      const load = depth / floats[contact + CONTACT_SIZE];
      const damping = load < DAMPING_LOAD ? load * (DAMPING / DAMPING_LOAD) : DAMPING;
      const maxCount = Math.max(counts[firstSlot], counts[secondSlot]);
      let magnitude = STIFFNESS * depth + damping * floats[contact + CONTACT_APPROACH];
      if (maxCount > MAX_STIFF_CONTACTS) magnitude *= MAX_STIFF_CONTACTS / maxCount;
      if (magnitude < 0) magnitude = 0;
      const x = magnitude * floats[contact + CONTACT_NORMAL] + ROUNDING_BIAS - ROUNDING_BIAS;
      const y = magnitude * floats[contact + CONTACT_NORMAL + 1] + ROUNDING_BIAS - ROUNDING_BIAS;
      const roundedLoad = load + ROUNDING_BIAS - ROUNDING_BIAS;
      const first = CROWD_STRIDE * firstSlot;
      const second = CROWD_STRIDE * secondSlot;
      // What the first body is spared, and the second takes instead, for being the heavier.
      const imbalance = anyMass ? magnitude * this.#computeImbalance(firstSlot, secondSlot) : 0;
      const extraX = imbalance * floats[contact + CONTACT_NORMAL] + ROUNDING_BIAS - ROUNDING_BIAS;
      const extraY = imbalance * floats[contact + CONTACT_NORMAL + 1] + ROUNDING_BIAS - ROUNDING_BIAS;
      rows[first + CORRECTION] -= x - extraX;
      rows[first + CORRECTION + 1] -= y - extraY;
      rows[first + LOAD] += roundedLoad;
      rows[second + CORRECTION] += x + extraX;
      rows[second + CORRECTION + 1] += y + extraY;
      rows[second + LOAD] += roundedLoad;
    }
  }

  /** Queues the contact's collision event, and grounds its upper body. */
  #reportContact(contact: number): void {
    const { floats, ints } = this.#contacts;
    const { ints: shapeInts } = this.#shapes;
    const normalY = floats[contact + CONTACT_NORMAL + 1];
    if (this.#events.hasCollisionHooks) {
      const pairInts = this.#pairs.solidPairs.ints;
      const a = pairInts[2 * ints[2 * contact + CONTACT_PAIR] + SHAPES];
      const b = pairInts[2 * ints[2 * contact + CONTACT_PAIR] + SHAPES + 1];
      this.#normal.normalX = floats[contact + CONTACT_NORMAL];
      this.#normal.normalY = normalY;
      if ((shapeInts[2 * a + KIND] | shapeInts[2 * b + KIND]) & HAS_COLLISION_HOOK)
        this.#events.addBodies(a, b, this.#normal);
    }
    this.#markGround(contact, normalY > 0 ? 0 : 1, 1);
    if (this.#shapes.anyNeedsHitResponse) this.#markGround(contact, normalY > 0 ? 1 : 0, -1);
  }

  /** Grounds the body on `side` of a contact, if its gravity is towards the other, which is in `direction` from it. */
  #markGround(contact: number, side: number, direction: number): void {
    const { floats, ints } = this.#contacts;
    const { bodies, objects } = this.#shapes;
    const rider = ints[2 * contact + CONTACT_SLOTS + side] << SLOT_SHIFT;
    const support = ints[2 * contact + CONTACT_SLOTS + 1 - side] << SLOT_SHIFT;
    const body = bodies.getRowOffset(rider);
    if (this.#shapes.getDown(body) !== direction) return;
    // Terrain is the ground if there is any, and else the youngest support, so that the order of pairs does not matter.
    const ground = bodies.ints[2 * body + GROUND];
    const groundBody = bodies.getRowOffset(ground);
    const isOnBody = groundBody !== 0 && bodies.ints[2 * groundBody + TYPE] === DYNAMIC;
    if (ground !== 0 && (!isOnBody || objects.compare(support, ground) < 0)) return;
    const mover = this.#mover;
    mover.selectBody(rider, body);
    if (mover.walks && mover.isWalkable(Math.abs(floats[contact + CONTACT_NORMAL + 1])))
      mover.markBlocked(1, direction, support);
  }
}
