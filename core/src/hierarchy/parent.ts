import { GameError, rejectArgument } from '../state/index.ts';
import { component, GameObject, isPrefab, type Part, type Prefab } from '../world/index.ts';
import {
  Attachment,
  type AttachmentSelf,
  CosmeticAttachment,
  detach,
  findAttachment,
  follow,
  holdBody,
  inheritPersistence,
  isFlipped,
  MAX_DEPTH,
} from './attachment.ts';

/** Marks an object that has had children, so that destroying or teleporting any other searches for none. */
const Parent = component('Parent', {
  cascade: {
    destroy(parent) {
      for (const child of getChildren(parent)) child.destroy();
    },
    teleport(parent) {
      for (const child of getChildren(parent)) {
        const attachment = child.get(Attachment);
        follow(attachment);
        if (child.movedX !== 0 || child.movedY !== 0) child.teleport(child.x, child.y);
      }
    },
  },
});

/** For a prefab whose children are all cosmetic, which must not change the hash. They notice their parent's end themselves. */
const CosmeticParent = component('CosmeticParent', { cosmetic: true });

/** The gameplay objects whose parent this is, oldest first. */
export function getChildren(parent: GameObject): GameObject[] {
  if (!(parent instanceof GameObject)) rejectArgument('getChildren', 'parent', 'a game object', parent);
  const children: GameObject[] = [];
  parent.world.each(Attachment, (self) => void (self.parent === parent && children.push(self.object)));
  return children.sort((a, b) => a.id - b.id);
}

/** Makes `child` follow `parent`, or, given undefined, stand alone. It stays where it is in the world. */
export function setParent(child: GameObject, parent: GameObject | undefined): void {
  if (!(child instanceof GameObject)) rejectArgument('setParent', 'child', 'a game object', child);
  if (parent !== undefined && !(parent instanceof GameObject))
    rejectArgument('setParent', 'parent', 'a game object or undefined', parent);
  if (!child.alive) return;
  const isCosmetic = child.objects.isCosmetic(child.rowOffset);
  if (!parent && isCosmetic) return child.remove(CosmeticAttachment);
  if (!parent) return child.has(Attachment) ? detach(child.get(Attachment)) : undefined;
  if (child.isTerrain) throw new GameError(`setParent: ${child.label} represents tiles, and cannot have a parent.`);
  if (!isCosmetic) assertNoCycle(child, parent);
  const flipped = isFlipped(parent, false);
  attach(child, parent, { localX: (child.x - parent.x) * (flipped ? -1 : 1), localY: child.y - parent.y, flipped });
  if (!isCosmetic) parent.add(Parent());
}

function assertNoCycle(child: GameObject, parent: GameObject): void {
  const chain = [child];
  for (let ancestor: GameObject | undefined = parent; ancestor; ancestor = findAttachment(ancestor)?.parent) {
    chain.push(ancestor);
    if (ancestor === child)
      throw new GameError(`setParent would make a cycle: ${chain.map(({ label }) => label).join(' → ')}.`);
    if (chain.length > MAX_DEPTH) throw new GameError(`setParent: a hierarchy has at most ${MAX_DEPTH} levels.`);
  }
}

function attach(child: GameObject, parent: GameObject, values: Partial<AttachmentSelf>): void {
  const type = child.objects.isCosmetic(child.rowOffset) ? CosmeticAttachment : Attachment;
  child.add(type({ ...values, parent, followedX: child.x, followedY: child.y }));
  // Gameplay cannot read a cosmetic attachment, which inherits in its own hook.
  if (type !== Attachment) return;
  inheritPersistence(child.get(Attachment), parent.persistent);
  holdBody(child.get(Attachment));
}

/** A child's prefab, and its position relative to a parent that faces right. */
export type ChildPlacement = readonly [prefab: Prefab, x?: number, y?: number];

/** A part that spawns children with its object: `Children([sword, 12, 0], [shadow, 0, 8])`. */
export function Children(...placements: ChildPlacement[]): Part {
  for (const placement of placements)
    if (!Array.isArray(placement) || !isPrefab(placement[0]))
      rejectArgument('Children', 'each argument', '[prefab, x, y]', placement);
  const prefabs = placements.map(([prefab]) => prefab);
  const hasGameplay = prefabs.some(({ cosmetic }) => !cosmetic);
  return {
    ...(hasGameplay ? Parent() : CosmeticParent()),
    dependants: {
      prefabs,
      components: hasGameplay ? [Attachment, CosmeticAttachment] : [CosmeticAttachment],
      spawn(parent, isRestored) {
        for (const [prefab, localX = 0, localY = 0] of placements) {
          // A chunk stores gameplay children itself.
          if (isRestored && !prefab.cosmetic) continue;
          attach(parent.world.spawn(prefab, parent.x + localX, parent.y + localY), parent, { localX, localY });
        }
      },
    },
  };
}
