import { component, int, type Prefab, prefab, singleton, textLevel, type World } from 'retick';
import type { Actor, Peer, PeerFactory } from '../peers/peer.ts';
import { Level } from '../physics/workloads.js';

export const [TERRAIN, ENEMIES, PLAYERS, OTHERS] = [1, 2, 4, 8];

/** Every engine counts its game's main event, which shows that they do the same work. */
export const Stats = singleton('stats', { events: int() });

/** The same game on a peer. It returns the function that runs a tick. */
export type PeerGame = (createPeer: PeerFactory, stats: { events: number }) => (tick: number) => void;

export function createWalledLevel(columns: number, rows: number): Level {
  const level = new Level(columns, rows);
  level.frame(0, 0, columns, rows);
  return level;
}

export const toLevels = (level: Level) => ({ main: textLevel(level.toLines(), { '#': 'solid' }) });

export function createSpawner(update: (world: World) => void): Prefab {
  return prefab(component('Spawner', { update: (_self, world) => update(world) })());
}

/** Calls `update` for each living actor, and removes the destroyed ones from `actors`. */
export function updateActors(actors: Actor[], update: (actor: Actor) => void): void {
  let count = 0;
  for (const actor of actors) {
    if (!actor.isDestroyed) update(actor);
    if (!actor.isDestroyed) actors[count++] = actor;
  }
  actors.length = count;
}

export function launchActor(peer: Peer, kind: string, x: number, y: number, vx: number, vy: number): Actor {
  const actor = peer.spawn(kind, x, y);
  peer.setVelocity(actor, vx, vy);
  return actor;
}

/** The factor that scales (dx, dy) to the length `speed`. */
export const computeScale = (dx: number, dy: number, speed: number): number =>
  speed / (Math.sqrt(dx * dx + dy * dy) + 1e-9);

/** Walks, and turns when a wall has stopped the actor. Its `state` is its direction, or 0 before the first tick. */
export function updateWalker(peer: Peer, walker: Actor, speed: number): void {
  const { x, y } = peer.getVelocity(walker);
  if (x * walker.state > speed / 2) return;
  walker.state = -walker.state || 1;
  peer.setVelocity(walker, walker.state * speed, y);
}
