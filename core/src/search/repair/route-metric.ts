import { hypot, mix32 } from '../../math/index.ts';
import { formatCondition, formatValue, isConditionTrue } from '../../replay/index.ts';
import type { GameObject } from '../../world/index.ts';
import type { Motion, Observer } from './observer.ts';
import type { Recording } from './recording.ts';
import type { Step } from './steps.ts';

/** How far a state may be from the reference before it is pruned. */
export interface Tolerance {
  /** In units. */
  readonly maxDistance: number;
  /** An outcome may hold only a value that the reference has within this many ticks. */
  readonly outcomeTicks: number;
}

// Weights. Distances are in units: the players' median distance in a tick of the reference.
const VELOCITY_WEIGHT = 6;
const OUTCOME_WEIGHT = 8;
const EVENT_WEIGHT = 4;
const RARE_EVENT_WEIGHT = 12;
const FIELD_WEIGHT = 1.5;
const MOVING_OBJECT_WEIGHT = 0.3;
/** Tells a platform on its way out from one on its way back. */
const MOVING_OBJECT_VELOCITY_WEIGHT = 20;
const MAX_MOVING_OBJECT_ERROR = 120;
const TICK_WEIGHT = 0.03;
/** An outcome or event that changes on more than this ratio of ticks is a clock, and says nothing about the route. */
const MAX_CHANGE_RATIO = 0.05;
/** An event is rare if the reference emits it at most once in this many ticks, on average. */
const RARE_EVENT_INTERVAL_TICKS = 600;
/** A rare event may be this many ticks early or late. */
const RARE_EVENT_TOLERANCE_TICKS = 30;

/** Measures a world against the reference run at the end of a step. */
export class RouteMetric {
  readonly unit: number;
  /** Results of `measureState`. */
  distance = 0;
  positionError = 0;
  /** The tick of the reference from which the world is off the route, if it is. */
  divergenceTick = 0;
  /** Equal for states that are nearly the same. */
  stateKey = 0;
  /** How many rare events have been gained or lost so far. */
  rareEventErrorCount = 0;
  readonly #maxRareEventCount: number;
  readonly #observer: Observer;
  readonly #reference: Recording;
  readonly #outcomes: readonly { probe: string; changes: Recording['outcomes'][number] }[];
  /** For each event, the ticks on which the reference emits it. */
  readonly #eventTicks: readonly (readonly [string, number[]])[];
  readonly #eventNames: ReadonlySet<string>;
  #objectsByKind = new Map<string, GameObject[]>();

  constructor(observer: Observer, reference: Recording, outcomeProbes: readonly string[], tickCount: number) {
    this.#observer = observer;
    this.#reference = reference;
    this.#maxRareEventCount = Math.max(1, tickCount / RARE_EVENT_INTERVAL_TICKS);
    this.#outcomes = outcomeProbes
      .map((probe, index) => ({ probe, changes: reference.outcomes[index] }))
      .filter(({ changes }) => changes[0].value !== undefined && changes.length <= 2 + MAX_CHANGE_RATIO * tickCount);
    const events = reference.incidents.filter(({ kind }) => kind === 'event');
    this.#eventNames = new Set(events.map(({ name }) => name));
    this.#eventTicks = [...Map.groupBy(events, ({ name }) => name)]
      .map(([name, incidents]) => [name, incidents.map(({ tick }) => tick)] as const)
      .filter(([, ticks]) => ticks.length <= MAX_CHANGE_RATIO * tickCount);
    const speeds = reference.paths
      .flatMap((path) => path.slice(1).map(({ x, y }, index) => hypot(x - path[index].x, y - path[index].y)))
      .filter((speed) => speed > 1e-3)
      .sort((a, b) => a - b);
    this.unit = speeds[speeds.length >> 1] ?? 1;
  }

  hasMovingObjects(stepIndex: number): boolean {
    return (this.#reference.checkpoints[stepIndex]?.movingObjects.length ?? 0) > 0;
  }

  /** Call this before measuring in a world that has been restored, or has run for long. */
  indexObjects(stepIndex: number): void {
    if (this.hasMovingObjects(stepIndex)) this.#objectsByKind = this.#observer.groupObjectsByKind();
  }

  /** Measures the world as the end of a step. Returns a function that says why, if it is off the route. */
  measureState(
    step: Step,
    stepIndex: number,
    eventCounts: ReadonlyMap<string, number>,
    tolerance: Tolerance,
  ): (() => string) | undefined {
    const { world } = this.#observer;
    const referenceTick = (this.divergenceTick = step.start + step.length);
    this.distance = TICK_WEIGHT * Math.abs(world.tick - referenceTick);
    this.stateKey = this.positionError = this.rareEventErrorCount = 0;
    const missingPlayer = this.#measurePlayers(stepIndex);
    const outcomeError = this.#measureOutcomes(referenceTick, tolerance.outcomeTicks);
    if (outcomeError ?? missingPlayer) return outcomeError ?? missingPlayer;
    const pixels = this.positionError * this.unit;
    if (this.positionError > tolerance.maxDistance)
      return () => `the player is ${Math.round(pixels)} px from the route`;
    for (const mark of step.marks) {
      if (mark.kind !== 'expect' || isConditionTrue(mark.condition, world)) continue;
      const actual = world.probe(mark.condition.probe);
      return () => `expected ${formatCondition(mark.condition)}, but it is ${formatValue(actual)}`;
    }
    this.#measureMovingObjects(stepIndex);
    this.#measureEvents(referenceTick, eventCounts);
    return undefined;
  }

  #measureEvents(referenceTick: number, eventCounts: ReadonlyMap<string, number>): void {
    for (const [name, ticks] of this.#eventTicks) {
      const count = eventCounts.get(name) ?? 0;
      const excess = count - countTicksUpTo(ticks, referenceTick);
      if (excess === 0) continue;
      this.distance += EVENT_WEIGHT * Math.abs(excess);
      this.stateKey = mix32(mix32(this.stateKey, ticks[0]), excess);
      if (ticks.length > this.#maxRareEventCount) continue;
      const minCount = countTicksUpTo(ticks, referenceTick - RARE_EVENT_TOLERANCE_TICKS);
      const maxCount = countTicksUpTo(ticks, referenceTick + RARE_EVENT_TOLERANCE_TICKS);
      this.rareEventErrorCount += Math.max(0, minCount - count, count - maxCount);
    }
    // An event that the reference never emits, such as taking damage, is the rarest of all.
    for (const [name, count] of eventCounts) if (!this.#eventNames.has(name)) this.rareEventErrorCount += count;
    this.distance += RARE_EVENT_WEIGHT * this.rareEventErrorCount;
    this.stateKey = mix32(this.stateKey, this.rareEventErrorCount);
  }

  #measurePlayers(stepIndex: number): (() => string) | undefined {
    const observer = this.#observer;
    const { players } = this.#reference.checkpoints[stepIndex];
    for (let index = 0; index < players.length; index++) {
      const expected = players[index];
      if (!expected) continue;
      const object = observer.findPlayer(index);
      if (!object) return () => 'the player no longer exists';
      const { motion, fields } = expected;
      const positionError = hypot(object.x - motion.x, object.y - motion.y) / this.unit;
      const velocityError = hypot(object.movedX - motion.movedX, object.movedY - motion.movedY) / this.unit;
      this.positionError = Math.max(this.positionError, positionError);
      this.distance += positionError + VELOCITY_WEIGHT * velocityError;
      this.#addMotionToKey(object, 2, 8);
      const probes = observer.getFieldProbes(index, object);
      for (let field = 0; field < probes.length; field++) {
        if (fields[field] === undefined || observer.readProbe(probes[field]) === fields[field]) continue;
        this.distance += FIELD_WEIGHT;
        this.stateKey = mix32(this.stateKey, field);
      }
    }
    return undefined;
  }

  #measureOutcomes(referenceTick: number, maxTicks: number): (() => string) | undefined {
    let error: (() => string) | undefined;
    for (const [index, { probe, changes }] of this.#outcomes.entries()) {
      const actual = this.#observer.readProbe(probe);
      const current = changes.findLastIndex(({ tick }) => tick <= referenceTick);
      if (actual === undefined || actual === changes[current].value) continue;
      this.distance += OUTCOME_WEIGHT;
      this.stateKey = mix32(this.stateKey, -1 - index);
      const isNear = changes.some(
        ({ tick, value }, change) =>
          value === actual &&
          tick <= referenceTick + maxTicks &&
          (changes[change + 1]?.tick ?? Infinity) > referenceTick - maxTicks,
      );
      if (changes[current - 1]?.value === actual)
        this.divergenceTick = Math.min(this.divergenceTick, changes[current].tick);
      if (!isNear) error ??= () => `${probe} is ${formatValue(actual)}, not ${formatValue(changes[current].value!)}`;
    }
    return error;
  }

  /** Each is matched to the nearest of its kind, since ids differ between versions. */
  #measureMovingObjects(stepIndex: number): void {
    for (const { kind, motion } of this.#reference.checkpoints[stepIndex].movingObjects) {
      let minError = MAX_MOVING_OBJECT_ERROR * this.unit;
      for (const object of this.#objectsByKind.get(kind) ?? []) {
        if (!object.alive || Math.abs(object.x - motion.x) >= minError) continue;
        const velocityError = hypot(object.movedX - motion.movedX, object.movedY - motion.movedY);
        const error = hypot(object.x - motion.x, object.y - motion.y) + MOVING_OBJECT_VELOCITY_WEIGHT * velocityError;
        minError = Math.min(minError, error);
      }
      this.distance += (MOVING_OBJECT_WEIGHT * minError) / this.unit;
      this.stateKey = mix32(this.stateKey, Math.round(minError / this.unit / 2));
    }
  }

  #addMotionToKey({ x, y, movedX, movedY }: Motion, positionScale: number, velocityScale: number): void {
    for (const value of [x * positionScale, y * positionScale, movedX * velocityScale, movedY * velocityScale])
      this.stateKey = mix32(this.stateKey, Math.round(value / this.unit));
  }
}

/** `ticks` is in ascending order. */
function countTicksUpTo(ticks: readonly number[], maxTick: number): number {
  return ticks.findLastIndex((tick) => tick <= maxTick) + 1;
}
