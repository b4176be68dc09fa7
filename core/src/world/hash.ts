import { type Column, Digest, GameError, hashKey } from '../state/index.ts';
import { ANGLE, DRAW_COUNT, FLAGS, ID, OBJECT_STRIDE, PERSISTENT, PREFAB, RANDOM_KEY, X, Y } from './object-row.ts';
import type { Definition } from './component.ts';
import { type Prefab, getInitialValue } from './prefab.ts';
import { OWNER, RESUMING, STATUS, type ComponentStore } from './component-store.ts';
import { GAMEPLAY_RANDOM, LAST_ID, type World } from './world.ts';

const KEY_NAMES = [
  'object',
  'name',
  'x',
  'y',
  'angle',
  'persistent',
  'ids',
  'seed',
  'random',
  'level',
  'tiles',
  'chunks',
] as const;
const KEYS = Object.fromEntries(KEY_NAMES.map((name) => [name, hashKey(`world ${name}`)]));

/**
 * The hash of a world's logical state: declared gameplay fields by name. Rows, capacity, caches, cosmetic state and
 * zeros are excluded, so it is stable across engine changes and new, unused fields.
 */
export function hashWorld(world: World): string {
  const digest = new Digest();
  addWorldState(digest, world);
  addTransforms(digest, world);
  for (const store of world.objectTable.stores) if (!store.definition.options.cosmetic) addStore(digest, store);
  return digest.toString();
}

function addWorldState(digest: Digest, world: World): void {
  const { ints } = world.counters;
  const { seed, level, tiles, chunks } = world.shared;
  world.time.addTo(digest);
  world.input.addTo(digest);
  digest.add(KEYS.ids, ints[LAST_ID]);
  digest.add(KEYS.seed, seed);
  digest.addWords(
    KEYS.random,
    ints[GAMEPLAY_RANDOM] ^ ints[GAMEPLAY_RANDOM + 2],
    ints[GAMEPLAY_RANDOM + 1] ^ ints[GAMEPLAY_RANDOM + 3],
  );
  // A level file's name is not game state: the same level under another name must give the same hashes.
  const levelKey = hashKey(level.startsWith('./') ? '' : level);
  digest.addWords(KEYS.level, levelKey.low, levelKey.high);
  digest.addWords(KEYS.tiles, tiles.low, tiles.high);
  digest.addWords(KEYS.chunks, chunks.low, chunks.high);
}

function addTransforms(digest: Digest, { objectTable: objects }: World): void {
  const { floats, ints } = objects;
  for (let rowOffset = OBJECT_STRIDE; rowOffset < objects.end; rowOffset += OBJECT_STRIDE) {
    if (!objects.isAlive(rowOffset) || objects.isCosmetic(rowOffset)) continue;
    digest.owner = ints[2 * rowOffset + ID];
    const name = objects.registry.nameKeys[ints[2 * rowOffset + PREFAB]] ?? KEYS.object;
    digest.addWords(KEYS.name, name.low, name.high);
    digest.add(KEYS.x, floats[rowOffset + X]);
    digest.add(KEYS.y, floats[rowOffset + Y]);
    digest.add(KEYS.angle, floats[rowOffset + ANGLE]);
    if (ints[2 * rowOffset + FLAGS] & PERSISTENT) digest.add(KEYS.persistent, 1);
    const drawCount = ints[2 * rowOffset + DRAW_COUNT];
    if (drawCount !== 0) digest.addWords(KEYS.random, ints[2 * rowOffset + RANDOM_KEY], drawCount);
  }
}

function addStore(digest: Digest, store: ComponentStore): void {
  const { floats, ints, stride, objects, definition } = store;
  const { floatColumns, tunables, intColumns, optionals, defaults } = getHashPlan(definition);
  for (let rowOffset = stride; rowOffset < store.end; rowOffset += stride) {
    if (ints[2 * rowOffset + STATUS] > RESUMING) continue;
    const objectOffset = ints[2 * rowOffset + OWNER];
    digest.owner = objects.ints[2 * objectOffset + ID];
    if (!definition.isSingleton) digest.addWords(definition.key, 0, 0);
    for (const { offset, key, name } of floatColumns) {
      if (floats[rowOffset + offset] === 0) continue;
      if (!Number.isFinite(floats[rowOffset + offset])) throw createNonFiniteError(store, rowOffset, name);
      digest.addWords(key, ints[2 * (rowOffset + offset)], ints[2 * (rowOffset + offset) + 1]);
    }
    for (const column of intColumns)
      if (ints[2 * rowOffset + column.offset] !== 0) addIntColumn(digest, store, rowOffset, column);
    for (const { offset, key, field } of optionals) {
      const value = field.kind === 'float' ? floats[rowOffset + offset] : ints[2 * rowOffset + offset];
      if (value !== field.initial) digest.add(key, value);
    }
    if (tunables.length === 0) continue;

    // A tunable at its initial value is not hashed, so editing that value fails a log only through its effects.
    const prefab = objects.registry.prefabs[objects.ints[2 * objectOffset + PREFAB]];
    const initialValues = defaults.get(prefab) ?? cacheDefaults(definition, prefab);
    for (let index = 0; index < tunables.length; index++) {
      const value = floats[rowOffset + tunables[index].offset];
      if (value !== initialValues[index]) digest.add(tunables[index].key, value || Number.MIN_VALUE);
    }
  }
}

function addIntColumn(
  digest: Digest,
  { objects, ints }: ComponentStore,
  rowOffset: number,
  { field, offset, key, optionKeys }: Column,
): void {
  const value = ints[2 * rowOffset + offset];
  if (field.kind === 'ref') digest.add(key, objects.resolve(value, ints[2 * rowOffset + offset + 1])?.id ?? 0);
  else if (optionKeys) digest.addWords(key, optionKeys[value].low, optionKeys[value].high);
  else digest.add(key, value);
}

/** A component's hashed columns by kind, and each prefab's initial values for its tunables. */
interface HashPlan extends Readonly<
  Record<'floatColumns' | 'tunables' | 'intColumns' | 'optionals', readonly Column[]>
> {
  readonly defaults: WeakMap<Prefab, readonly unknown[]>;
}

const plans = new WeakMap<Definition, HashPlan>();

function getHashPlan(definition: Definition): HashPlan {
  let plan = plans.get(definition);
  if (plan) return plan;
  const columns = definition.layout.cells.filter(({ field }) => !field.hidden && !field.optional);
  const optionals = definition.layout.cells.filter(({ field }) => field.optional);
  const isTunable = ({ name, field }: Column): boolean => Boolean(field.tunable) && definition.layout.columns.has(name);
  const tunables = columns.filter(isTunable);
  const floatColumns = columns.filter((column) => column.field.kind === 'float' && !isTunable(column));
  const intColumns = columns.filter((column) => column.field.kind !== 'float' && !isTunable(column));
  plans.set(definition, (plan = { floatColumns, tunables, intColumns, optionals, defaults: new WeakMap() }));
  return plan;
}

function cacheDefaults(definition: Definition, prefab: Prefab): readonly unknown[] {
  const { tunables, defaults } = getHashPlan(definition);
  const initialValues = tunables.map(({ name }) => getInitialValue(prefab, definition, name));
  defaults.set(prefab, initialValues);
  return initialValues;
}

function createNonFiniteError(
  { objects, ints, definition }: ComponentStore,
  rowOffset: number,
  field: string,
): GameError {
  const { label } = objects.getHandle(ints[2 * rowOffset + OWNER]);
  return new GameError(`At tick ${objects.tick}, ${label}.${definition.name}.${field} is not a finite number.`);
}
