import { IntList, Table } from '../../state/index.ts';
import { type ObjectTable, PREVIOUS_X, SLOT_SHIFT } from '../../world/index.ts';
import type { PairCache } from '../broad-phase/pair-cache.ts';
import {
  DEPTH as PAIR_DEPTH,
  GEOMETRY_ROWS,
  INITIAL_OVERLAP,
  LOW_SIDE,
  SHAPES,
  SLOTS,
} from '../broad-phase/pair-row.ts';
import type { BodyMover } from '../integration/body-mover.ts';
import type { BoxFastPath } from '../integration/box-fast-path.ts';
import { EPSILON, HALF_SIZE, PENETRATION_TOLERANCE } from '../shapes/columns.ts';
import type { Shapes } from '../shapes/shapes.ts';
import { MassRatios } from './mass-ratios.ts';

// A constraint's row: two shapes, ordered along the axis, and their penetration depth. A gap is a negative depth.
export const DEPTH = 0;
/** Add a side to these: 0 for the body with the lower coordinate, 1 for the higher. */
export const CONSTRAINT_NODE = 2;
export const CONSTRAINT_SHAPE = 4;
const NEXT_CONSTRAINT = 6;
export const CONSTRAINT_INITIAL_OVERLAP = 7;

// A node's row: one body. PROPAGATED_DEPTH, LIMIT, BLOCKER, IS_PROBED and BLOCKER_GAP have one entry for each side.
const PROPAGATED_DEPTH = 0;
const LIMIT = 2;
export const CORRECTION = 4;
const MAX_CORRECTION = 5;
const NODE_OBJECT = 12;
const FIRST_CONSTRAINT = 13;
const IN_DEGREE = 14;
/** Whether the full correction was probed and hit nothing. */
const IS_CLEAR = 15;
/** The terrain object that blocks the body on that side, directly or through other bodies, or 0. */
export const BLOCKER = 16;
const IS_PROBED = 18;
/** The distance that BLOCKER allows, in multiples of EPSILON. */
const BLOCKER_GAP = 10;

/**
 * Solves non-penetration constraints along one axis exactly, without iteration. First expands each island of touching
 * bodies about its centre, so two bodies of equal mass take half each. Then clamps each correction against terrain and propagates the
 * excess through the constraints. Every pass is a minimum or a maximum over the constraints, so the result is
 * independent of their order.
 */
export class AxisConstraintSolver {
  readonly constraints = new Table(4);
  readonly nodes = new Table(12);
  /** The constraints in topological order, from the low side to the high side. */
  readonly order = new IntList();
  axis = 0;
  /** The largest correction applied, and whether a slope deflected any. */
  maxAppliedCorrection = 0;
  anySlid = false;
  readonly #pairs: PairCache;
  readonly #shapes: Shapes;
  readonly #objects: ObjectTable;
  readonly #mover: BodyMover;
  readonly #boxFastPath: BoxFastPath;
  /** An entry is valid only if that node's NODE_OBJECT refers back to the slot. */
  readonly #nodeBySlot = new IntList();
  readonly #readyNodes = new IntList();
  readonly #massRatios = new MassRatios();

  constructor(shapes: Shapes, pairs: PairCache, mover: BodyMover, boxFastPath: BoxFastPath) {
    this.#pairs = pairs;
    this.#boxFastPath = boxFastPath;
    this.#shapes = shapes;
    this.#objects = shapes.objects;
    this.#mover = mover;
  }

  /** Separates these solid pairs along `axis`. */
  solve(pairs: IntList): void {
    this.#nodeBySlot.reserve(this.#objects.end >> SLOT_SHIFT);
    this.constraints.reserve(pairs.length * this.constraints.stride);
    this.nodes.reserve(2 * pairs.length * this.nodes.stride);
    this.order.reserve(pairs.length);
    this.#readyNodes.reserve(2 * pairs.length + 1);
    this.#buildConstraintGraph(pairs);
    this.#sortTopologically();
    this.#propagateDepth(1);
    this.#propagateDepth(0);
    this.#computeCorrections();
    this.#propagateLimits(1);
    this.#propagateLimits(0);
    this.#applyCorrections();
  }

  #buildConstraintGraph({ items, length }: IntList): void {
    const { ints: pairInts, floats: pairFloats } = this.#pairs.solidPairs;
    const { constraints, nodes, axis } = this;
    const { ints, floats } = nodes;
    const nodeBySlot = this.#nodeBySlot.items;
    const shapes = this.#shapes.floats;
    floats.fill(0, 0, 2 * length * nodes.stride);
    let end = 0;
    for (let index = 0; index < length; index++) {
      const pair = items[index];
      const constraint = index * constraints.stride;
      const depth = (constraints.floats[constraint + DEPTH] = pairFloats[pair + PAIR_DEPTH]);
      constraints.ints[2 * constraint + CONSTRAINT_INITIAL_OVERLAP] = pairInts[2 * pair + INITIAL_OVERLAP];
      for (let side = 0; side < 2; side++) {
        const member = 2 * pair + (side ^ pairInts[2 * pair + LOW_SIDE]);
        const slot = pairInts[member + SLOTS];
        let node = nodeBySlot[slot];
        if (node >= end || ints[2 * node + NODE_OBJECT] !== slot << SLOT_SHIFT) {
          node = nodeBySlot[slot] = end;
          end += nodes.stride;
          ints[2 * node + NODE_OBJECT] = slot << SLOT_SHIFT;
          ints[2 * node + FIRST_CONSTRAINT] = -1;
        }
        // Without this limit, many bodies spawned at one position would separate into one long row.
        const size = 2 * shapes[pairInts[member + GEOMETRY_ROWS] + HALF_SIZE + axis];
        floats[node + MAX_CORRECTION] = Math.max(floats[node + MAX_CORRECTION], size, depth);
        constraints.ints[2 * constraint + CONSTRAINT_NODE + side] = node;
        constraints.ints[2 * constraint + CONSTRAINT_SHAPE + side] = pairInts[member + SHAPES];
      }
      const low = constraints.ints[2 * constraint + CONSTRAINT_NODE];
      constraints.ints[2 * constraint + NEXT_CONSTRAINT] = ints[2 * low + FIRST_CONSTRAINT];
      ints[2 * low + FIRST_CONSTRAINT] = constraint;
      ints[2 * constraints.ints[2 * constraint + CONSTRAINT_NODE + 1] + IN_DEGREE]++;
    }
    constraints.end = length * constraints.stride;
    nodes.end = end;
  }

  #sortTopologically(): void {
    const { ints: nodes, stride, end } = this.nodes;
    const { ints: constraints } = this.constraints;
    const readyNodes = this.#readyNodes.items;
    const order = this.order.items;
    let count = 0;
    let orderedCount = 0;
    for (let node = 0; node < end; node += stride) {
      readyNodes[count] = node;
      count += +(nodes[2 * node + IN_DEGREE] === 0);
    }
    for (let next = 0; next < count; next++) {
      for (
        let constraint = nodes[2 * readyNodes[next] + FIRST_CONSTRAINT];
        constraint >= 0;
        constraint = constraints[2 * constraint + NEXT_CONSTRAINT]
      ) {
        order[orderedCount++] = constraint;
        const high = (readyNodes[count] = constraints[2 * constraint + CONSTRAINT_NODE + 1]);
        count += +(--nodes[2 * high + IN_DEGREE] === 0);
      }
    }
    this.order.length = orderedCount;
  }

  /** Computes each body's displacement if all of the penetration were resolved towards `side`. */
  #propagateDepth(side: number): void {
    const { floats } = this.nodes;
    const { constraints, order } = this;
    for (let step = 0; step < order.length; step++) {
      const constraint = order.items[side === 1 ? step : order.length - 1 - step];
      const depthOffset = constraints.ints[2 * constraint + CONSTRAINT_NODE + side] + PROPAGATED_DEPTH + side;
      const distance =
        floats[constraints.ints[2 * constraint + CONSTRAINT_NODE + 1 - side] + PROPAGATED_DEPTH + side] +
        constraints.floats[constraint + DEPTH];
      floats[depthOffset] = Math.max(floats[depthOffset], distance);
    }
  }

  #computeMassRatios(): void {
    const { floats, ints, stride, end } = this.nodes;
    const { constraints } = this;
    this.#massRatios.reset(end / stride);
    for (let constraint = 0; constraint < constraints.end; constraint += constraints.stride) {
      const low = constraints.ints[2 * constraint + CONSTRAINT_NODE];
      const high = constraints.ints[2 * constraint + CONSTRAINT_NODE + 1];
      const maxApproach = floats[low + PROPAGATED_DEPTH + 1] + floats[high + PROPAGATED_DEPTH];
      if (maxApproach + constraints.floats[constraint + DEPTH] > 0) this.#massRatios.join(low / stride, high / stride);
    }
    for (let node = 0; node < end; node += stride)
      for (let side = 0; side < 2; side++)
        if (floats[node + PROPAGATED_DEPTH + side] > EPSILON)
          this.#massRatios.addMass(node / stride, side, this.#shapes.getMass(ints[2 * node + NODE_OBJECT]));
  }

  #computeCorrections(): void {
    const { floats, stride, end } = this.nodes;
    const { anyMass } = this.#shapes;
    if (anyMass) this.#computeMassRatios();
    for (let node = 0; node < end; node += stride) {
      const ratio = anyMass ? this.#massRatios.getHighRatio(node / stride) : 0.5;
      const unclamped = ratio * floats[node + PROPAGATED_DEPTH + 1] - (1 - ratio) * floats[node + PROPAGATED_DEPTH];
      floats[node + CORRECTION] = Math.max(
        -floats[node + MAX_CORRECTION],
        Math.min(floats[node + MAX_CORRECTION], unclamped),
      );
      floats[node + LIMIT + 1] = floats[node + CORRECTION];
      floats[node + LIMIT] = -floats[node + CORRECTION];
    }
  }

  /** Computes each body's maximum displacement towards `side`, propagating back from the terrain on that side. */
  #propagateLimits(side: number): void {
    const { floats, ints } = this.nodes;
    const { constraints, order } = this;
    for (let step = 0; step < order.length; step++) {
      const constraint = order.items[side === 1 ? order.length - 1 - step : step];
      const ahead = constraints.ints[2 * constraint + CONSTRAINT_NODE + side];
      const behind = constraints.ints[2 * constraint + CONSTRAINT_NODE + 1 - side];
      if (ints[2 * ahead + IS_PROBED + side] === 0) this.#probeTerrain(ahead, side);
      const blocker = ints[2 * ahead + BLOCKER + side];
      const clearance = floats[ahead + LIMIT + side] - constraints.floats[constraint + DEPTH];
      if (blocker === 0 || clearance > (2 * side - 1) * floats[behind + CORRECTION] + EPSILON) continue;
      floats[behind + LIMIT + side] = Math.min(floats[behind + LIMIT + side], clearance);
      // The nearest blocker wins, then the newest. Rounding keeps that order total, which a tolerance would not.
      const gap = Math.round(clearance / EPSILON);
      const currentBlocker = ints[2 * behind + BLOCKER + side];
      if (
        currentBlocker !== 0 &&
        (floats[behind + BLOCKER_GAP + side] - gap || this.#objects.compare(blocker, currentBlocker)) <= 0
      )
        continue;
      ints[2 * behind + BLOCKER + side] = blocker;
      floats[behind + BLOCKER_GAP + side] = gap;
    }
  }

  /** Sweeps a body towards `side` against terrain, records the limit, and restores its position. */
  #probeTerrain(node: number, side: number): void {
    const { floats, ints } = this.nodes;
    const mover = this.#mover;
    const { axis } = this;
    const object = ints[2 * node + NODE_OBJECT];
    const direction = 2 * side - 1;
    const targetDistance = floats[node + LIMIT + side];
    ints[2 * node + IS_PROBED + side] = 1;
    if (targetDistance < -EPSILON) return;
    if (this.#boxFastPath.isClear(object, axis, direction, floats, node + LIMIT + side)) {
      if (targetDistance > 0) ints[2 * node + IS_CLEAR] = 1;
      return;
    }
    const positions = this.#objects.floats;
    const axialStart = positions[object + axis];
    const crossStart = positions[object + 1 - axis];
    mover.selectObject(object);
    if (mover.moveAndSlide(axis, direction * Math.max(targetDistance, Number.MIN_VALUE))) {
      floats[node + LIMIT + side] = direction * (positions[object + axis] - axialStart);
      ints[2 * node + BLOCKER + side] = mover.sweep.object;
    } else if (targetDistance > 0 && positions[object + 1 - axis] === crossStart) ints[2 * node + IS_CLEAR] = 1;
    positions[object + axis] = axialStart;
    positions[object + 1 - axis] = crossStart;
  }

  #applyCorrections(): void {
    const { floats, ints, stride, end } = this.nodes;
    const positions = this.#objects.floats;
    const { axis } = this;
    for (let node = 0; node < end; node += stride) {
      const object = ints[2 * node + NODE_OBJECT];
      const unclamped = floats[node + CORRECTION];
      const max = floats[node + LIMIT + 1];
      const min = -floats[node + LIMIT];
      const correction = min === unclamped ? max : max === unclamped ? min : max + min - unclamped;
      const start = positions[object + axis];
      const isFree = correction === 0 || (correction === unclamped && ints[2 * node + IS_CLEAR] !== 0);
      floats[node + CORRECTION] = correction;
      if (isFree) this.applyUnobstructedCorrection(object, correction);
      else this.#applyCorrectionWithSweep(node);
      floats[node + CORRECTION] = positions[object + axis] - start;
    }
  }

  /** Moves a body whose path is known to be clear. */
  applyUnobstructedCorrection(object: number, correction: number): void {
    const positions = this.#objects.floats;
    const positionOffset = object + this.axis;
    const start = positions[positionOffset];
    const end = this.#snapToPrevious(positionOffset, start + correction);
    positions[positionOffset] = end;
    this.maxAppliedCorrection = Math.max(this.maxAppliedCorrection, Math.abs(end - start));
    this.#pairs.motionBounds.addCorrection(object, this.axis);
  }

  #applyCorrectionWithSweep(node: number): void {
    const positions = this.#objects.floats;
    const { axis } = this;
    const object = this.nodes.ints[2 * node + NODE_OBJECT];
    const start = positions[object + axis];
    const crossStart = positions[object + 1 - axis];
    this.#mover.selectObject(object);
    this.#mover.moveAndSlide(axis, this.nodes.floats[node + CORRECTION]);
    this.anySlid ||= positions[object + 1 - axis] !== crossStart;
    positions[object + axis] = this.#snapToPrevious(object + axis, positions[object + axis]);
    this.maxAppliedCorrection = Math.max(this.maxAppliedCorrection, Math.abs(positions[object + axis] - start));
    this.#pairs.motionBounds.addCorrection(object, 0);
    this.#pairs.motionBounds.addCorrection(object, 1);
  }

  /**
   * Snaps `end` to the previous position if they differ only by rounding, so that a resting stack stays bit-identical.
   */
  #snapToPrevious(positionOffset: number, end: number): number {
    const previous = this.#objects.floats[positionOffset + PREVIOUS_X];
    return Math.abs(end - previous) < PENETRATION_TOLERANCE * 1e-4 ? previous : end;
  }
}
