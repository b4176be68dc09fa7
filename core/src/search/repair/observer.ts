import type { Simulation } from '../../game/index.ts';
import type { GameObject, StateValue } from '../../world/index.ts';

/** Identifies a player's object in any version of a game: the `rank`-th oldest object of its kind. */
export interface PlayerKey {
  readonly kind: string;
  readonly rank: number;
  /** Its boolean and choice fields, as `Component.field`. */
  readonly fields: readonly string[];
}

/** A position, and the displacement in the last tick. */
export interface Motion {
  readonly x: number;
  readonly y: number;
  readonly movedX: number;
  readonly movedY: number;
}

/** An object's prefab name, or else its main component. Ids are not used, since one new object shifts them all. */
export const getKind = (object: GameObject): string => object.name ?? object.label.split('@')[0];

export const copyMotion = ({ x, y, movedX, movedY }: Motion): Motion => ({ x, y, movedX, movedY });

/** Reads a world through the public API of 0.1.0 alone, since the reference may run on another release of the engine. */
export class Observer {
  readonly world: Simulation;
  readonly #keys: readonly PlayerKey[];
  readonly #lastPlayers: ({ object: GameObject; id: number } | undefined)[] = [];
  readonly #fieldProbes = new Map<string, string[]>();
  readonly #unknownProbes = new Set<string>();

  constructor(world: Simulation, keys: readonly PlayerKey[]) {
    this.world = world;
    this.#keys = keys;
  }

  groupObjectsByKind(): Map<string, GameObject[]> {
    return Map.groupBy(this.world.objects, getKind);
  }

  findPlayer(index: number): GameObject | undefined {
    const { kind, rank } = this.#keys[index];
    const last = this.#lastPlayers[index];
    if (last?.object.alive && last.object.id === last.id && getKind(last.object) === kind) return last.object;
    const object = this.world.objects.filter((candidate) => getKind(candidate) === kind)[rank];
    this.#lastPlayers[index] = object && { object, id: object.id };
    return object;
  }

  /** The probes of the discrete fields of a player's object. */
  getFieldProbes(index: number, { label }: GameObject): readonly string[] {
    let probes = this.#fieldProbes.get(label);
    if (!probes) this.#fieldProbes.set(label, (probes = this.#keys[index].fields.map((name) => `${label}.${name}`)));
    return probes;
  }

  /** A probe's value in a form that `===` compares. It is undefined if this version of the game has no such probe. */
  readProbe(name: string): StateValue | undefined {
    if (this.#unknownProbes.has(name)) return undefined;
    try {
      const value = this.world.probe(name);
      return Array.isArray(value) ? JSON.stringify(value) : value;
    } catch {
      this.#unknownProbes.add(name);
      return undefined;
    }
  }
}
