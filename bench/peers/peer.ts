// The interface through which a workload drives Rapier or Phaser. Units are pixels and seconds.
import type { Level } from '../physics/workloads.js';

export interface Vector {
  x: number;
  y: number;
}

export interface ActorKind {
  /** A circle's radius, or a box's width and height. */
  readonly size: number | readonly [number, number];
  readonly type?: 'dynamic' | 'kinematic' | 'static';
  readonly hasGravity?: boolean;
  readonly bounce?: number;
  /** The kinds that block it, or 'tiles'. List each pair once. */
  readonly collides?: readonly string[];
  /** The kinds that it detects as a sensor. */
  readonly overlaps?: readonly string[];
  /** Called after the step, for each contact listed above. `other` is undefined for tiles. */
  onContact?(actor: Actor, other: Actor | undefined): void;
}

/** An engine's body, and the integer that the game stores with it. */
export interface Actor {
  readonly kind: string;
  /** Increases with creation order. */
  readonly id: number;
  isDestroyed: boolean;
  state: number;
}

export interface PeerOptions {
  readonly level: Level;
  readonly kinds: Readonly<Record<string, ActorKind>>;
  readonly gravity?: number;
  /** Gives Rapier one collider for each tile, instead of merged rectangles. */
  readonly isDestructible?: boolean;
  /** Phaser rebuilds its R-tree on each step, which pays only if many bodies are tested against many. */
  readonly useTree?: boolean;
}

export interface Peer {
  spawn(kind: string, x: number, y: number, radius?: number): Actor;
  destroy(actor: Actor): void;
  /** The getters return a shared vector, which the next call overwrites. */
  getPosition(actor: Actor): Vector;
  getVelocity(actor: Actor): Vector;
  setVelocity(actor: Actor, vx: number, vy: number): void;
  findInCircle(kind: string, x: number, y: number, radius: number): Actor[];
  removeTile(column: number, row: number): void;
  step(): void;
}

export type PeerFactory = (options: PeerOptions) => Peer;

export async function loadPeer(name: string): Promise<PeerFactory> {
  return (await import(`./${name}.ts`)).createPeer;
}
