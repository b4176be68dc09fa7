// Rapier, in metres (one tile each), with rotation locked, one solver iteration and no continuous collision detection.
import R from '@dimforge/rapier2d-compat';
import { advance, packGroups } from '../physics/peers/rapier.js';
import { DT, TILE } from '../physics/workloads.js';
import type { Actor, Peer, PeerOptions, Vector } from './peer.ts';

interface RapierActor extends Actor {
  readonly body: R.RigidBody;
  readonly handle: number;
}

await R.init();

const BODY_TYPES = {
  dynamic: R.RigidBodyType.Dynamic,
  kinematic: R.RigidBodyType.KinematicVelocityBased,
  static: R.RigidBodyType.Fixed,
};
const ALL_GROUPS = 0xffff;
/** No collider is in this group, and all accept it. */
const QUERY_GROUP = 0x4000;

export function createPeer({ level, kinds, gravity = 0, isDestructible }: PeerOptions): Peer {
  const world = new R.World({ x: 0, y: gravity / TILE });
  Object.assign(world, { timestep: DT, numSolverIterations: 1, maxCcdSubsteps: 0 });
  const names = ['tiles', ...Object.keys(kinds)];
  const getLayer = (name: string): number => 1 << names.indexOf(name);
  const targets = Object.fromEntries(
    names.map((name) => [name, [...(kinds[name]?.collides ?? []), ...(kinds[name]?.overlaps ?? [])]]),
  );
  const computeMask = (name: string): number =>
    names
      .filter((other) => targets[name].includes(other) || targets[other].includes(name))
      .reduce((mask, other) => mask | getLayer(other), QUERY_GROUP);
  const groups = Object.fromEntries(names.map((name) => [name, packGroups(getLayer(name), computeMask(name))]));

  const addTerrain = (x: number, y: number, width: number, height: number): R.Collider =>
    world.createCollider(
      R.ColliderDesc.cuboid(width / 2, height / 2)
        .setTranslation(x, y)
        .setFriction(0)
        .setCollisionGroups(packGroups(getLayer('tiles'), ALL_GROUPS)),
    );
  const tileColliders = new Map<number, R.Collider>();
  if (isDestructible) {
    for (const [cell, tile] of level.tiles.entries())
      if (tile)
        tileColliders.set(cell, addTerrain((cell % level.cols) + 0.5, Math.floor(cell / level.cols) + 0.5, 1, 1));
  } else for (const { x, y, w, h } of level.rectangles()) addTerrain(x / TILE, y / TILE, w / TILE, h / TILE);

  const actors = new Map<number, RapierActor>();
  const events = new R.EventQueue(true);
  const contacts: (Actor | undefined)[] = [];
  let nextId = 0;
  const queueContact = (first: number, second: number, isStart: boolean): void => {
    if (isStart) contacts.push(actors.get(first), actors.get(second));
  };
  const dispatchContact = (actor?: Actor, other?: Actor): void => {
    if (!actor || actor.isDestroyed || other?.isDestroyed) return;
    if (targets[actor.kind].includes(other?.kind ?? 'tiles')) kinds[actor.kind].onContact?.(actor, other);
  };
  const vector = { x: 0.5, y: 0.5 };
  const scaleVector = (x: number, y: number, scale: number): Vector => {
    vector.x = x * scale;
    vector.y = y * scale;
    return vector;
  };

  return {
    spawn(kind, x, y, radius) {
      const { size, type = 'dynamic', hasGravity, bounce = 0, overlaps, onContact } = kinds[kind];
      const body = world.createRigidBody(
        new R.RigidBodyDesc(BODY_TYPES[type])
          .setTranslation(x / TILE, y / TILE)
          .setGravityScale(hasGravity ? 1 : 0)
          .lockRotations()
          .setCanSleep(false),
      );
      const shape =
        typeof size === 'number'
          ? R.ColliderDesc.ball((radius ?? size) / TILE)
          : R.ColliderDesc.cuboid(size[0] / 2 / TILE, size[1] / 2 / TILE);
      shape.setFriction(0).setMass(1).setCollisionGroups(groups[kind]);
      shape.setRestitution(bounce).setRestitutionCombineRule(R.CoefficientCombineRule.Max);
      if (overlaps) shape.setSensor(true).setActiveCollisionTypes(R.ActiveCollisionTypes.ALL);
      if (onContact) shape.setActiveEvents(R.ActiveEvents.COLLISION_EVENTS);
      const actor = {
        kind,
        id: nextId++,
        isDestroyed: false,
        state: 0,
        body,
        handle: world.createCollider(shape, body).handle,
      };
      actors.set(actor.handle, actor);
      return actor;
    },
    destroy(actor: RapierActor) {
      actor.isDestroyed = true;
      actors.delete(actor.handle);
      world.removeRigidBody(actor.body);
    },
    getPosition({ body }: RapierActor) {
      body.translation(vector);
      return scaleVector(vector.x, vector.y, TILE);
    },
    getVelocity({ body }: RapierActor) {
      body.linvel(vector);
      return scaleVector(vector.x, vector.y, TILE);
    },
    setVelocity: ({ body }: RapierActor, vx, vy) => body.setLinvel(scaleVector(vx, vy, 1 / TILE), false),
    findInCircle(kind, x, y, radius) {
      const results: Actor[] = [];
      const collect = ({ handle }: R.Collider): boolean => results.push(actors.get(handle)!) > 0;
      const [centre, filter] = [scaleVector(x, y, 1 / TILE), packGroups(QUERY_GROUP, getLayer(kind))];
      world.intersectionsWithShape(centre, 0, new R.Ball(radius / TILE), collect, undefined, filter);
      return results;
    },
    removeTile(column, row) {
      const collider = tileColliders.get(row * level.cols + column);
      if (tileColliders.delete(row * level.cols + column)) world.removeCollider(collider!, false);
    },
    step() {
      advance(world, events);
      events.drainCollisionEvents(queueContact);
      for (let index = 0; index < contacts.length; index += 2) {
        dispatchContact(contacts[index], contacts[index + 1]);
        dispatchContact(contacts[index + 1], contacts[index]);
      }
      contacts.length = 0;
    },
  };
}
