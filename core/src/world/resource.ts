import type { Draw } from '../draw/index.ts';
import type { Table } from '../state/index.ts';
import type { World } from './world.ts';

/** Per-world state of a feature above `world`, such as physics or particles. */
export interface Resource {
  /** The tables that a snapshot copies. */
  readonly tables: readonly Table[];
  /** Runs when a level starts, before its objects are spawned. */
  onLevelStart?(): void;
  /** Runs after the cosmetic hooks of each step. */
  stepCosmetic?(): void;
  draw?(draw: Draw): void;
  /** Replaces each stored index of a constant, after a restore from another process. */
  remapConstants?(remap: (index: number) => number): void;
}

/** The key for `world.getResource`. */
export interface ResourceType<Value extends Resource = Resource> {
  readonly name: string;
  readonly index: number;
  create(world: World): Value;
}

export const resourceTypes: ResourceType[] = [];

/**
 * Adds a resource to every world. A bundler drops the call if its result is unused, so a game has only the resources
 * of the features that it imports.
 */
// @__NO_SIDE_EFFECTS__
export function defineResource<Value extends Resource>(
  name: string,
  create: (world: World) => Value,
): ResourceType<Value> {
  const type = { name, index: resourceTypes.length, create };
  resourceTypes.push(type);
  return type;
}
