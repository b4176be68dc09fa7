import { ControllerTrait, findController } from '../controllers/index.ts';
import { DT } from '../math/index.ts';
import { Body, FollowerTrait } from '../physics/index.ts';
import { bool, float, GameError, hidden, int } from '../state/index.ts';
import {
  component,
  type ComponentStore,
  type GameObject,
  getFields,
  ref,
  RESUMING,
  type Self,
  type SelfOf,
} from '../world/index.ts';

export const MAX_DEPTH = 64;

const fields = {
  parent: ref(),
  /** From the parent's position, as it is when the parent faces right. */
  localX: float(),
  localY: float(),
  /** Whether the parent faces left. */
  flipped: bool(),
  /** Whether it is persistent only because its parent is. */
  inheritsPersistence: bool(),
  /** What `holdBody` changed, which `detach` restores. */
  wasDynamic: bool(),
  clearedMask: int(),
  /** Where it was last put. Any move since then was its own, and changes the local position. */
  followedX: hidden(float()),
  followedY: hidden(float()),
};

export type AttachmentSelf = Self<typeof fields>;

/** Makes an object follow its parent. `setParent` and `Children` add it. */
export const Attachment = component('Attachment', {
  fields,
  // After every hook that may move or turn the parent.
  order: 1000,
  update: holdBody,
  lateUpdate: (self) => follow(self),
  traits: [/* @__PURE__ */ FollowerTrait.implement(followAll)],
});

/** The same for a cosmetic object, which gameplay knows nothing of. */
export const CosmeticAttachment = component('CosmeticAttachment', {
  fields,
  cosmetic: true,
  order: 1000,
  lateUpdate: (self) => follow(self),
});

/** Says that an object faces left, if it has no controller that does. Its children mirror. */
export const Facing = component('Facing', { fields: { left: bool() } });

export function findAttachment(object: GameObject): AttachmentSelf | undefined {
  return object.maybe(object.objects.isCosmetic(object.rowOffset) ? CosmeticAttachment : Attachment);
}

/** The object whose lifetime this one shares: the top of its hierarchy, or the nearest that `isIndependent` accepts. */
export function findRoot(object: GameObject, isIndependent: (object: GameObject) => boolean): GameObject {
  let root = object;
  for (
    let parent, depth = 0;
    depth < MAX_DEPTH && !isIndependent(root) && (parent = root.maybe(Attachment)?.parent);
    depth++
  )
    root = parent;
  return root;
}

/** Whether an object faces left. One that faces straight up or down keeps `wasFlipped`. */
export function isFlipped(object: GameObject, wasFlipped: boolean): boolean {
  const attachment = findAttachment(object);
  const facing = object.maybe(Facing);
  if (attachment || facing) return (attachment?.flipped ?? false) !== (facing?.left ?? false);
  const controller = findController(object);
  if (!controller) return false;
  const direction = getFields(object.get(controller.type) as never)[ControllerTrait.find(controller)!.facingField];
  return direction === 0 ? wasFlipped : (direction as number) < 0;
}

export function inheritPersistence(self: AttachmentSelf, isParentPersistent: boolean): void {
  if (isParentPersistent ? !self.object.persistent : self.inheritsPersistence)
    self.object.persistent = self.inheritsPersistence = isParentPersistent;
}

export function detach(self: AttachmentSelf): void {
  const { object } = self;
  const body = object.maybe(Body);
  inheritPersistence(self, false);
  if (body) body.mask |= self.clearedMask;
  if (body && self.wasDynamic) {
    const carrier = findDynamicAncestor(self);
    body.type = 'dynamic';
    body.vx = carrier?.vx ?? (object.teleported ? 0 : object.movedX / DT);
    body.vy = carrier?.vy ?? (object.teleported ? 0 : object.movedY / DT);
  }
  object.remove(Attachment);
}

function findDynamicAncestor(self: AttachmentSelf): SelfOf<typeof Body> | undefined {
  for (let ancestor = self.parent, depth = 0; ancestor && depth < MAX_DEPTH; depth++) {
    if (ancestor.maybe(Body)?.type === 'dynamic') return ancestor.get(Body);
    ancestor = ancestor.maybe(Attachment)?.parent;
  }
  return undefined;
}

/** A child's Body moves only with its parent, and must not block the dynamic body that carries it. */
export function holdBody(self: AttachmentSelf): void {
  const body = self.object.maybe(Body);
  if (!body) return;
  if (body.type === 'dynamic') {
    body.type = 'kinematic';
    self.wasDynamic = true;
  }
  if (self.wasDynamic) body.vx = body.vy = 0;
  const carrierLayer = body.mask & (findDynamicAncestor(self)?.layer ?? 0);
  self.clearedMask |= carrierLayer;
  body.mask &= ~carrierLayer;
}

function followAll(store: ComponentStore): void {
  for (let row = 0; row < store.rows.length; row++)
    if (store.getRowStatus(row) <= RESUMING) follow(store.rows[row] as unknown as AttachmentSelf);
}

/** Puts a child where its parent is now, after doing the same for its ancestors. */
export function follow(self: AttachmentSelf, depth = 0): void {
  const { object, parent } = self;
  if (!parent) {
    // A change of level or an unloaded chunk takes a parent with no cascade, and spares a child that is to stay.
    const isCosmetic = object.objects.isCosmetic(object.rowOffset);
    return isCosmetic ? object.destroy() : detach(self);
  }
  if (depth === MAX_DEPTH)
    throw new GameError(`At tick ${object.world.tick}, ${object.label} is its own ancestor, or has over ${MAX_DEPTH}.`);
  const isSameKind = object.objects.isCosmetic(object.rowOffset) === object.objects.isCosmetic(parent.rowOffset);
  const parentAttachment = isSameKind ? findAttachment(parent) : undefined;
  if (parentAttachment) follow(parentAttachment, depth + 1);

  self.localX += (object.x - self.followedX) * (self.flipped ? -1 : 1);
  self.localY += object.y - self.followedY;
  const flipped = isFlipped(parent, self.flipped);
  const hasTurned = flipped !== self.flipped;
  if (hasTurned) mirror(object, (self.flipped = flipped));
  const x = (self.followedX = parent.x + (flipped ? -self.localX : self.localX));
  const y = (self.followedY = parent.y + self.localY);
  inheritPersistence(self, parent.persistent);
  // A turn is a jump too, or a held weapon would sweep through whatever is behind its holder.
  if (hasTurned || (parent.teleported && !object.teleported)) return object.teleport(x, y);
  object.x = x;
  object.y = y;
}

/** Mirrors the offsets of an object's shapes, and any component that draws it. */
function mirror({ objects, rowOffset }: GameObject, flipped: boolean): void {
  for (const store of objects.stores) {
    const view = store.getView(rowOffset);
    if (view) store.definition.options.mirror?.(view as never, flipped);
  }
}
