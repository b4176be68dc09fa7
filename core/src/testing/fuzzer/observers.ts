import { component, type Contact, float, type GameObject, int, singleton, type World } from '../../index.ts';
import { type Foldable, foldValues } from './checksum.ts';

/** Hashed state that any hook can write to. Each checksum is named after its source, so a diff shows the cause. */
export const Checksums = singleton('checksums', {
  input: int(),
  behaviour: int(),
  trigger: int(),
  collision: int(),
  crush: int(),
  lifecycle: int(),
  levelChangeTick: float(-1),
});

type Source = 'behaviour' | 'trigger' | 'collision' | 'crush' | 'lifecycle';

export function recordValues(world: World, source: Source, ...values: Foldable[]): void {
  const checksums = world.get(Checksums);
  checksums[source] = foldValues(checksums[source], ...values);
}

type ContactHook = (self: { object: GameObject }, other: GameObject, world: World, contact: Contact) => void;

function createContactHook(source: Source, hookIndex: number): ContactHook {
  return ({ object }, other, world, { normalX, normalY, column, row, x, y, collider, otherCollider }) => {
    const nameLengths = [collider, otherCollider].map((type) => type?.definition.name.length);
    recordValues(world, source, hookIndex, object.id, other.id, normalX, normalY, column, row, ...nameLengths);
    // Only an enter hook is documented to have a position.
    if (hookIndex === 0) recordValues(world, source, x, y);
  };
}

// The engine skips work for hooks that no component has, so these are separate components.
export const TriggerObserver = component('TriggerObserver', {
  onTriggerEnter: createContactHook('trigger', 0),
  onTriggerExit: createContactHook('trigger', 1),
});

export const CollisionObserver = component('CollisionObserver', {
  onCollisionEnter: createContactHook('collision', 0),
  onCollisionExit: createContactHook('collision', 1),
});

export const StayObserver = component('StayObserver', {
  onTriggerStay: createContactHook('trigger', 2),
  onCollisionStay: createContactHook('collision', 2),
});

export const CrushObserver = component('CrushObserver', {
  onCrush: ({ object }, pusher, world) => recordValues(world, 'crush', object.id, pusher.id),
});

export const LifecycleObserver = component('LifecycleObserver', {
  start: ({ object }, world) => recordValues(world, 'lifecycle', 0, object.id),
  destroy: ({ object }, world) => recordValues(world, 'lifecycle', 1, object.id, object.x, object.y),
  onPit: ({ object }, world) => recordValues(world, 'lifecycle', 2, object.id),
});

export const OBSERVERS = [TriggerObserver, CollisionObserver, StayObserver, CrushObserver, LifecycleObserver];
