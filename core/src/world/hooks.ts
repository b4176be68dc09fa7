import type { SyncResult } from '../state/index.ts';
import type { Draw } from '../draw/index.ts';
import type { ComponentType } from './component.ts';
import type { GameObject } from './game-object.ts';
import type { World } from './world.ts';

/** The details of a contact, relative to one of its two objects. The instance is reused: copy any value needed later. */
export interface Contact {
  /** Which of this object's colliders, and which of the other's. A tile has none. */
  readonly collider: ComponentType | undefined;
  readonly otherCollider: ComponentType | undefined;
  /** Points from the other side towards this one. It is zero for triggers and for exits. */
  readonly normalX: number;
  readonly normalY: number;
  /** The cell of the tile that was hit, or -1. */
  readonly column: number;
  readonly row: number;
  /** In an enter hook, this object's centre at the time of impact. A fast object may have moved past it. */
  readonly x: number;
  readonly y: number;
}

/** A component's callbacks. Each hook runs for every object, oldest first. */
export interface Hooks<Self> {
  /** Once, before the first update. */
  start?(self: Self, world: World): SyncResult;
  /** Each tick, before bodies move. */
  update?(self: Self, world: World): SyncResult;
  /** Each tick, after bodies have moved and contacts have been reported. */
  lateUpdate?(self: Self, world: World): SyncResult;
  /** At the end of the tick in which the object was destroyed, or when the component is removed. */
  destroy?(self: Self, world: World): SyncResult;
  /** Each frame. The world cannot be changed from here. */
  draw?(self: Self, draw: Draw, world: World): SyncResult;
  /** A trigger and a shape that matches its mask have begun to overlap. Runs for both objects. */
  onTriggerEnter?(self: Self, other: GameObject, world: World, contact: Contact): SyncResult;
  /** On each later tick of the overlap. */
  onTriggerStay?(self: Self, other: GameObject, world: World, contact: Contact): SyncResult;
  /** Exactly once for each enter. If `other` was destroyed, it can still be read here. */
  onTriggerExit?(self: Self, other: GameObject, world: World, contact: Contact): SyncResult;
  /** A dynamic body and a solid have come into contact. Runs for both objects. */
  onCollisionEnter?(self: Self, other: GameObject, world: World, contact: Contact): SyncResult;
  onCollisionStay?(self: Self, other: GameObject, world: World, contact: Contact): SyncResult;
  onCollisionExit?(self: Self, other: GameObject, world: World, contact: Contact): SyncResult;
  /** A moving solid has crushed the body against another solid. Runs once for each crush. */
  onCrush?(self: Self, pusher: GameObject, world: World): SyncResult;
  /** The body has left the level through a pit. An object with no such hook is destroyed. */
  onPit?(self: Self, world: World): SyncResult;
}

export type HookName = keyof Hooks<never>;
