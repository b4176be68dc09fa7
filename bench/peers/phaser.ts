// Phaser's Arcade World with a TilemapLayer, and no sprites or scene. It collides a circle with tiles as a box.
import * as arcade from '../physics/peers/phaser.js';
import { HZ } from '../physics/workloads.js';
import type { Actor, Peer, PeerOptions } from './peer.ts';

interface PhaserActor extends Actor {
  readonly body: InstanceType<typeof arcade.Body>;
  /** In its group's children. */
  index: number;
}

/** An actor has no transform for its body to follow. Phaser still adds the body's motion to its `x` and `y`. */
class DetachedBody extends arcade.Body {
  updateFromGameObject(): void {}
}

export function createPeer({ level, kinds, gravity = 0, useTree = false }: PeerOptions): Peer {
  const world = new arcade.World(arcade.stubScene, { fps: HZ, useTree, gravity: { y: gravity } });
  const tiles = arcade.createTileLayer(level);
  const groups = Object.fromEntries(
    Object.entries(kinds).map(([name, { type }]) => {
      const group = arcade.createGroup([], type === 'static' ? arcade.STATIC_BODY : arcade.DYNAMIC_BODY);
      return [name, { ...group, contains: (actor: Actor) => actor.kind === name }];
    }),
  );
  const contacts: (Actor | undefined)[] = [];
  let nextId = 0;
  for (const [name, { collides = [], overlaps = [], onContact }] of Object.entries(kinds)) {
    const queueContact = (first: Actor, second: Actor): void => {
      if (first.kind === name) contacts.push(first, second.kind ? second : undefined);
      else contacts.push(second, first);
    };
    const callback = onContact && queueContact;
    const group = groups[name];
    // With no second group, Phaser tests each pair of the first group once, through its R-tree.
    const colliders = { ...groups, tiles, [name]: undefined };
    for (const other of collides) world.addCollider(group, colliders[other], callback);
    for (const other of overlaps) world.addOverlap(groups[other], group, callback);
  }

  return {
    spawn(kind, x, y, radius) {
      const { size, type, hasGravity = false, bounce = 0 } = kinds[kind];
      const body = type === 'static' ? new arcade.StaticBody(world) : new DetachedBody(world);
      if (typeof size === 'number') Object.assign(body, { isCircle: true, radius: radius ?? size });
      const [w, h] = typeof size === 'number' ? [2 * body.radius, 2 * body.radius] : size;
      if (type !== 'static') Object.assign(body, { allowRotation: false, allowGravity: hasGravity }).bounce.set(bounce);
      const children = groups[kind].getChildren();
      const actor = { kind, id: nextId++, isDestroyed: false, state: 0, body, index: children.length, x, y };
      body.gameObject = actor;
      arcade.addBody(world, body, { x, y, w, h });
      children.push(actor);
      return actor;
    },
    destroy(actor: PhaserActor) {
      actor.isDestroyed = true;
      const children = groups[actor.kind].getChildren();
      const last = children.pop();
      if (last !== actor) children[(last.index = actor.index)] = last;
      world.disableBody(actor.body);
    },
    getPosition: ({ body }: PhaserActor) => body.center,
    getVelocity: ({ body }: PhaserActor) => body.velocity,
    setVelocity: ({ body }: PhaserActor, vx, vy) => void body.velocity.set(vx, vy),
    findInCircle: (kind, x, y, radius) =>
      arcade
        .overlapCircle(world, x, y, radius, true, false)
        .map(({ gameObject }: { gameObject: Actor }) => gameObject)
        .filter((actor: Actor) => actor.kind === kind && !actor.isDestroyed),
    removeTile: (column, row) => void tiles.removeTileAt(column, row),
    step() {
      world.singleStep();
      for (let index = 0; index < contacts.length; index += 2) {
        const [actor, other] = [contacts[index]!, contacts[index + 1]];
        if (!actor.isDestroyed && !other?.isDestroyed) kinds[actor.kind].onContact!(actor, other);
      }
      contacts.length = 0;
    },
  };
}
