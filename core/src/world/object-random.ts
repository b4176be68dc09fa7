import { hashText, mix32, Random, seededRandom } from '../math/index.ts';
import { OWNER } from './component-store.ts';
import { DRAW_COUNT, RANDOM_KEY, SLOT_SHIFT, SPAWN_COUNT, X, Y } from './object-row.ts';
import type { ObjectTable } from './object-table.ts';
import { GAMEPLAY } from './phase-guard.ts';

/** An object's random state, as a chunk stores it. */
export type RandomState = { key: number; drawCount: number; spawnCount: number };

const UNUSED_WORDS = new Int32Array(4);
/** Positions are keyed to this fraction of a pixel. */
const POSITION_SCALE = 16;

/** One object's stream. Each output is a hash of the object's key and draw count, so its state fits in the object's row. */
class ObjectRandom extends Random {
  readonly #objects: ObjectTable;
  readonly #intOffset: number;

  constructor(objects: ObjectTable, rowOffset: number) {
    super(UNUSED_WORDS, 0);
    this.#objects = objects;
    this.#intOffset = 2 * rowOffset;
    Object.freeze(this);
  }

  override seed(...keys: number[]): void {
    this.#objects.ints[this.#intOffset + RANDOM_KEY] = seededRandom(...keys).nextWord();
    this.#objects.ints[this.#intOffset + DRAW_COUNT] = 1;
  }

  override nextWord(): number {
    const { ints, phaseGuard } = this.#objects;
    if (phaseGuard.phase > GAMEPLAY) throw phaseGuard.createPhaseError("draw from an object's gameplay stream");
    const key = ints[this.#intOffset + RANDOM_KEY];
    return mix32(mix32(++ints[this.#intOffset + DRAW_COUNT], key), ~key);
  }
}

/** Gives each object a key that depends only on where it was placed, or on what spawned it. */
export class ObjectRandoms {
  readonly #objects: ObjectTable;
  readonly #streams: (Random | undefined)[] = [];
  /** While objects are being placed: how many have had each position's key. */
  #placementCounts: Map<number, number> | undefined;
  #levelKey = 0;

  constructor(objects: ObjectTable) {
    this.#objects = objects;
  }

  /** Whether a level or chunk, and no hook, is spawning. */
  get isPlacing(): boolean {
    return this.#placementCounts !== undefined && this.#objects.hookStore === undefined;
  }

  getStream(rowOffset: number): Random {
    const slot = rowOffset >> SLOT_SHIFT;
    while (this.#streams.length <= slot) this.#streams.push(undefined);
    return (this.#streams[slot] ??= new ObjectRandom(this.#objects, rowOffset));
  }

  /** Runs `spawnObjects`, and keys what it spawns by position. */
  runPlacement(spawnObjects: () => void): void {
    const { seed, level } = this.#objects.world;
    // As in the hash, a level file's name is no part of the game.
    this.#levelKey = hashText(level.startsWith('./') ? '' : level, seededRandom(seed).nextWord());
    this.#placementCounts = new Map();
    try {
      spawnObjects();
    } finally {
      this.#placementCounts = undefined;
    }
  }

  /** Keys an object that has just been given its position. */
  assignKey(rowOffset: number): void {
    const { ints, floats, hookStore, hookRowOffset, world } = this.#objects;
    let key: number;
    if (rowOffset === 0) key = seededRandom(world.seed).nextWord();
    else if (this.isPlacing) {
      key = mix32(
        mix32(this.#levelKey, floats[rowOffset + X] * POSITION_SCALE),
        floats[rowOffset + Y] * POSITION_SCALE,
      );
      const duplicateCount = this.#placementCounts!.get(key) ?? 0;
      this.#placementCounts!.set(key, duplicateCount + 1);
      key = mix32(key, duplicateCount);
    } else {
      // Commands, singletons and hosts spawn on behalf of the root object.
      const parent = hookStore ? hookStore.ints[2 * hookRowOffset + OWNER] : 0;
      key = mix32(ints[2 * parent + RANDOM_KEY], ++ints[2 * parent + SPAWN_COUNT]);
    }
    ints[2 * rowOffset + RANDOM_KEY] = key;
  }

  /** Undefined until the stream has been drawn from. Until then it is outside the hash. */
  getState(rowOffset: number): RandomState | undefined {
    const { ints } = this.#objects;
    const drawCount = ints[2 * rowOffset + DRAW_COUNT];
    if (drawCount === 0) return undefined;
    return { key: ints[2 * rowOffset + RANDOM_KEY], drawCount, spawnCount: ints[2 * rowOffset + SPAWN_COUNT] };
  }

  setState(rowOffset: number, { key, drawCount, spawnCount }: RandomState): void {
    const { ints } = this.#objects;
    ints[2 * rowOffset + RANDOM_KEY] = key;
    ints[2 * rowOffset + DRAW_COUNT] = drawCount;
    ints[2 * rowOffset + SPAWN_COUNT] = spawnCount;
  }
}
