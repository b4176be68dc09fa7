import { getEntry, withEntry } from '../state/index.ts';
import type { World } from '../world/index.ts';
import type { FieldOverrides, StoredObject } from './stored-object.ts';

/** How an inactive chunk differs from its blueprint. */
export interface ChunkRecord {
  /** For each placement of the blueprint: whether its object was destroyed, moved or changed. */
  readonly removed: readonly boolean[];
  /** Whether the remaining objects have start hooks that have run, and must not run again. */
  readonly started: boolean;
  /** The objects in this chunk that were changed, moved or spawned. */
  readonly objects: readonly StoredObject[];
  /** The cosmetic state of each of `objects`. It is stored separately, outside the hash. */
  readonly cosmeticStates: readonly FieldOverrides[];
}

export const EMPTY_RECORD: ChunkRecord = { removed: [], started: false, objects: [], cosmeticStates: [] };

// As text, a record is `removed` in hex with four flags per digit, then `s` if started, then `objects` as JSON.
// Empty parts are omitted, and an empty record has no entry.
const RECORD = /^([\da-f]*)(s?)(.*)$/s;

export function readRecord({ shared }: World, key: string): ChunkRecord {
  const text = getEntry(shared.chunks, key);
  if (text === undefined) return EMPTY_RECORD;
  const [, digits, started, objects] = RECORD.exec(text)!;
  const isRemoved = (index: number): boolean => ((Number.parseInt(digits[index >> 2], 16) >> (index & 3)) & 1) === 1;
  return {
    removed: Array.from({ length: 4 * digits.length }, (_, index) => isRemoved(index)),
    started: started !== '',
    objects: objects ? JSON.parse(objects) : [],
    cosmeticStates: objects ? JSON.parse(getEntry(shared.chunkCosmetics, key) ?? '[]') : [],
  };
}

export function writeRecord(
  world: World,
  key: string,
  { removed, started, objects, cosmeticStates }: ChunkRecord,
): void {
  let text = '';
  for (let first = 0, last = removed.lastIndexOf(true); first <= last; first += 4) {
    text += removed
      .slice(first, first + 4)
      .reduce((digit, isRemoved, bit) => (isRemoved ? digit | (1 << bit) : digit), 0)
      .toString(16);
  }
  if (started) text += 's';
  if (objects.length > 0) text += JSON.stringify(objects);
  const hasCosmeticState = cosmeticStates.some((overrides) => Object.keys(overrides).length > 0);
  const { shared } = world;
  const chunks = withEntry(shared.chunks, key, text || undefined);
  const chunkCosmetics = withEntry(
    shared.chunkCosmetics,
    key,
    hasCosmeticState ? JSON.stringify(cosmeticStates) : undefined,
  );
  if (chunks !== shared.chunks || chunkCosmetics !== shared.chunkCosmetics)
    world.updateSharedState({ chunks, chunkCosmetics });
}
