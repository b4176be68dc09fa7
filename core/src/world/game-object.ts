import type { Random } from '../math/index.ts';
import { formatArgument, GameError, listAccessors, rejectArgument, rejectUnknownProperties } from '../state/index.ts';
import type { ComponentType, Part } from './component.ts';
import { defineInspection, inspectObject } from './inspection.ts';
import { GAMEPLAY } from './phase-guard.ts';
import { addPart, destroyObject, removeComponent, runCascades } from './lifecycle.ts';
import {
  ANGLE,
  DESTROYED,
  FLAGS,
  ID,
  IN_USE,
  CONTACTS_STALE,
  PERSISTENT,
  PHYSICAL,
  POSITION_SET,
  PREFAB,
  PREVIOUS_X,
  PREVIOUS_Y,
  TELEPORTED,
  TERRAIN,
  MAY_PENETRATE,
  X,
  Y,
} from './object-row.ts';
import type { ObjectTable } from './object-table.ts';
import { suggestField } from './unknown-property.ts';
import type { World } from './world.ts';

/** Beyond this, a position is too coarse for contacts to be exact. */
export const MAX_COORDINATE = 1e9;

export function rejectComponent(method: string, value: unknown): never {
  rejectArgument(method, 'component', 'a component, such as Body', value);
}

/**
 * An entity: a position and a set of components. The handle is reused for another object after this one is destroyed,
 * so to refer to an object across ticks, store it in a `ref()` field.
 */
export class GameObject {
  /** @internal */
  readonly objects: ObjectTable;
  /** @internal The offset of its row in the object table. */
  readonly rowOffset: number;

  /** @internal */
  constructor(objects: ObjectTable, rowOffset: number) {
    this.objects = objects;
    this.rowOffset = rowOffset;
    // Writes such as `object.destroy = true` find a property, so they never reach the check below.
    Object.freeze(this);
  }

  static {
    defineInspection(this, (object) => object.objects, inspectObject);
    rejectUnknownProperties(this, (object, property) => {
      const hint = suggestField(object, property, listAccessors(this));
      return `At tick ${object.objects.tick}, ${object.label} has no property "${property}". ${hint}`;
    });
  }

  /**
   * The centre, in pixels. Setting it is movement: it is drawn smoothly and sweeps through triggers. In a draw hook it
   * reads as the position interpolated between the last two ticks.
   */
  get x(): number {
    return this.objects.interpolationOffset === 0 ? this.objects.floats[this.rowOffset + X] : this.#interpolate(X);
  }

  set x(value: number) {
    this.#setCoordinate(X, value);
  }

  /** The y axis points down. */
  get y(): number {
    return this.objects.interpolationOffset === 0 ? this.objects.floats[this.rowOffset + Y] : this.#interpolate(Y);
  }

  set y(value: number) {
    this.#setCoordinate(Y, value);
  }

  /** The displacement since the start of this tick, excluding teleports. */
  get movedX(): number {
    return this.objects.floats[this.rowOffset + X] - this.objects.floats[this.rowOffset + PREVIOUS_X];
  }

  get movedY(): number {
    return this.objects.floats[this.rowOffset + Y] - this.objects.floats[this.rowOffset + PREVIOUS_Y];
  }

  /** Whether it was spawned or teleported during this tick. */
  get teleported(): boolean {
    return (this.objects.ints[2 * this.rowOffset + FLAGS] & TELEPORTED) !== 0;
  }

  /** In radians, clockwise. It rotates the object's sprite. Colliders never rotate. */
  get angle(): number {
    return this.objects.floats[this.rowOffset + ANGLE];
  }

  set angle(value: number) {
    this.#validateWrite('angle', value);
    this.objects.floats[this.rowOffset + ANGLE] = value;
  }

  /** Increases in creation order, and is unique within a run. A cosmetic object's is negative, and 0 to gameplay. */
  get id(): number {
    const id = this.objects.ints[2 * this.rowOffset + ID];
    return id < 0 && this.objects.phaseGuard.phase === GAMEPLAY ? 0 : id;
  }

  /**
   * This object's own random numbers, keyed by the seed and by where it was placed or what spawned it. No other object's
   * draws affect them. Cosmetic code gets the world's cosmetic stream.
   */
  get random(): Random {
    const { phaseGuard, world, randoms } = this.objects;
    if (phaseGuard.phase > GAMEPLAY) return world.random;
    if (this.objects.isCosmetic(this.rowOffset))
      throw phaseGuard.createPhaseError("draw from a cosmetic object's stream");
    return randoms.getStream(this.rowOffset);
  }

  /** @internal Its prefab's index in the registry. */
  get prefabIndex(): number {
    return this.objects.ints[2 * this.rowOffset + PREFAB];
  }

  /** The name of its prefab. */
  get name(): string | undefined {
    return this.objects.registry.prefabs[this.prefabIndex].name;
  }

  /** How messages and probes refer to it: `player` for the oldest object of a name, otherwise like `Coin@12`. */
  get label(): string {
    const { name, objects } = this;
    if (name !== undefined) return this.world.find(name) === this ? name : `${name}@${this.id}`;
    const { parts } = objects.registry.prefabs[this.prefabIndex];
    const mainPart = parts.find(
      ({ definition: { options } }) => !options.collider && (!options.cosmetic || objects.isCosmetic(this.rowOffset)),
    );
    return `${mainPart?.definition.name ?? 'object'}@${this.id}`;
  }

  get world(): World {
    return this.objects.world;
  }

  /** False from the moment that it is destroyed. */
  get alive(): boolean {
    return this.rowOffset < this.objects.end && this.objects.isAlive(this.rowOffset);
  }

  /** Whether it is the proxy object for the level's tiles of one kind. Such an object cannot be destroyed. */
  get isTerrain(): boolean {
    return (this.objects.ints[2 * this.rowOffset + FLAGS] & TERRAIN) !== 0;
  }

  /** Whether it survives a change of level, and stays loaded wherever it is in a chunked one. */
  get persistent(): boolean {
    return (this.objects.ints[2 * this.rowOffset + FLAGS] & PERSISTENT) !== 0;
  }

  set persistent(value: boolean) {
    const { ints } = this.objects;
    this.objects.assertWritable(this.rowOffset, 'make an object persistent');
    if (this.alive)
      ints[2 * this.rowOffset + FLAGS] = (ints[2 * this.rowOffset + FLAGS] & ~PERSISTENT) | (value ? PERSISTENT : 0);
  }

  /** Sets the position without interpolation. The camera cuts to it, and triggers along the path do not fire. */
  teleport(x: number, y: number): void {
    this.#setCoordinate(X, x);
    this.#setCoordinate(Y, y);
    if (!this.alive) return;
    const { floats, ints } = this.objects;
    floats[this.rowOffset + PREVIOUS_X] = x;
    floats[this.rowOffset + PREVIOUS_Y] = y;
    ints[2 * this.rowOffset + FLAGS] |= TELEPORTED | CONTACTS_STALE | MAY_PENETRATE;
    this.objects.hasTeleported = true;
    this.objects.afterTeleport(this);
    runCascades(this, 'teleport');
  }

  has(component: ComponentType): boolean {
    return this.#findView(component, 'object.has') !== undefined;
  }

  /** The object's fields of a component. Throws if the object does not have `component`. */
  get<View>(component: ComponentType<View>): View {
    return (this.#findView(component, 'object.get') ?? this.#throwMissingComponent(component)) as View;
  }

  /** Like `get`, but undefined if the object does not have the component. */
  maybe<View>(component: ComponentType<View>): View | undefined {
    return this.#findView(component, 'object.maybe') as View | undefined;
  }

  /** Adds a component, which starts on the next tick. If the object has it already, only the fields in `part` change. */
  add(part: Part): void {
    addPart(this, part);
  }

  /** Runs the component's destroy hook and removes it, if the object has it. */
  remove(component: ComponentType): void {
    removeComponent(this, component?.definition ?? rejectComponent('object.remove', component));
  }

  /** Stops its hooks immediately. Its destroy hooks run, and it is freed, at the end of the tick. */
  destroy(): void {
    destroyObject(this);
  }

  #findView(component: ComponentType, method: string): unknown {
    return this.objects.findStore(component?.definition ?? rejectComponent(method, component))?.getView(this.rowOffset);
  }

  #interpolate(axis: number): number {
    const { floats, interpolationOffset } = this.objects;
    const current = floats[this.rowOffset + axis];
    return current + (floats[this.rowOffset + PREVIOUS_X + axis] - current) * interpolationOffset;
  }

  #setCoordinate(axis: number, value: number): void {
    const { objects, rowOffset } = this;
    const { floats, ints } = objects;
    if (objects.phaseGuard.phase > GAMEPLAY || !(Math.abs(value) <= MAX_COORDINATE))
      this.#validateWrite(axis === X ? 'x' : 'y', value);
    const flags = ints[2 * rowOffset + FLAGS];
    if (floats[rowOffset + axis] === value || (flags & (IN_USE | DESTROYED)) !== IN_USE) return;
    floats[rowOffset + axis] = value;
    if ((flags & PHYSICAL) === 0) return;
    ints[2 * rowOffset + FLAGS] = flags | POSITION_SET;
    objects.markMoved(rowOffset);
  }

  #validateWrite(field: string, value: number): void {
    this.objects.assertWritable(this.rowOffset, 'move an object');
    if (!(Math.abs(value) <= MAX_COORDINATE)) this.throwOutOfRange(field, value);
  }

  /** @internal */
  throwOutOfRange(field: string, value: number): never {
    const reason = `must be a number from -${MAX_COORDINATE} to ${MAX_COORDINATE}, got ${formatArgument(value)}`;
    throw new GameError(`At tick ${this.objects.tick}, ${this.label}.${field} ${reason}.`);
  }

  #throwMissingComponent({ definition }: ComponentType): never {
    throw new GameError(`At tick ${this.objects.tick}, ${this.label} has no ${definition.name}.`);
  }
}
