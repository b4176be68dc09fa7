import { type Column, listEntries, type List } from '../state/index.ts';
import { GameObject } from './game-object.ts';
import { getFields, type View } from './view.ts';
import { GAMEPLAY_RANDOM, LAST_ID, type World } from './world.ts';

/** A field's value in serialisable form. A reference is its object's label, or null. */
export type StateValue = number | boolean | string | null | readonly StateValue[];

/** Gameplay state by probe name, such as `{ 'player.x': 60, 'score.coins': 3 }`. */
export type State = Record<string, StateValue>;

/** A probe whose value differs between two states. The value is undefined in a state that lacks the probe. */
export interface Change {
  readonly probe: string;
  readonly before: StateValue | undefined;
  readonly after: StateValue | undefined;
}

export const TRANSFORM_FIELDS = ['x', 'y', 'angle'] as const;

/** The probes that start `world.`. */
export const WORLD_FIELDS: Readonly<Record<string, (world: World) => StateValue>> = {
  level: (world) => world.level,
  steps: (world) => world.time.steps,
  timeScale: (world) => world.time.scale,
  spawned: (world) => world.counters.ints[LAST_ID],
  random: (world) => world.counters.ints.subarray(GAMEPLAY_RANDOM, GAMEPLAY_RANDOM + 4).join(' '),
};

/** `cell` is `column,row`. */
export function getTileName(world: World, cell: string): string {
  const [column, row] = cell.split(',').map(Number);
  return world.probeReaders.getTileName(column, row);
}

export function getSerialisableValue(view: View, { name, field, offset }: Column): StateValue {
  if (field.codec) return field.codec.decode(view._store.ints, view._intOffset + offset);
  const serialiseItem = (value: unknown): StateValue => {
    if (value instanceof GameObject) return value.label;
    return value === 0 ? 0 : ((value as StateValue | undefined) ?? null);
  };
  const value = getFields(view)[name];
  return field.kind === 'list' ? Array.from(value as List<unknown>, serialiseItem) : serialiseItem(value);
}

/** A grid has a probe for each cell that has changed, so that a diff names the cell. */
function describeField(state: State, owner: string, view: View, column: Column): void {
  const cells = column.field.codec?.grid?.listChangedCells(view._store.ints, view._intOffset + column.offset);
  if (!cells) state[`${owner}.${column.name}`] = getSerialisableValue(view, column);
  else for (const [x, y, item] of cells) state[`${owner}.${column.name}(${x},${y})`] = item;
}

/** The object's gameplay components, in run order. */
function listGameplayViews({ objects, rowOffset }: GameObject): View[] {
  return objects.stores.flatMap((store) => (store.definition.options.cosmetic ? [] : (store.getView(rowOffset) ?? [])));
}

function listColumns(view: View, includeTunables: boolean): Column[] {
  const { columns } = view._store.definition.layout;
  return [...columns.values()].filter(({ field }) => !field.hidden && (includeTunables || !field.tunable));
}

/** One object's gameplay fields, each under the shortest probe that names it. */
export function describeObject(object: GameObject, { tunables = true } = {}): State {
  const { label } = object;
  const views = listGameplayViews(object);
  const state: State = Object.fromEntries(TRANSFORM_FIELDS.map((name) => [`${label}.${name}`, object[name] || 0]));
  const names = [
    ...TRANSFORM_FIELDS,
    ...views.flatMap((view) => listColumns(view, true).flatMap(({ name, field }) => (field.optional ? [] : name))),
  ];
  const random = object.objects.randoms.getState(object.rowOffset);
  if (random) state[`${label}.random()`] = `${random.key} ${random.drawCount}`;
  if (object.persistent) state[`${label}.persistent`] = true;
  for (const view of views) {
    const owner = `${label}.${view._store.definition.name}`;
    const columns = listColumns(view, tunables);
    if (columns.length === 0) state[owner] = true;
    for (const column of columns) {
      const { name, field } = column;
      if (field.optional && getFields(view)[name] === field.initial) continue;
      const isUnique = !field.optional && names.indexOf(name) === names.lastIndexOf(name);
      describeField(state, isUnique ? label : owner, view, column);
    }
  }
  return state;
}

export function describeSingletons(world: World, { tunables = true } = {}): State {
  const state: State = {};
  for (const view of listGameplayViews(world.objectTable.getHandle(0)))
    for (const column of listColumns(view, tunables)) describeField(state, view._store.definition.name, view, column);
  return state;
}

/** All gameplay state. Tunables are configuration, so they are omitted unless `tunables` is true. */
export function describeWorld(world: World, { tunables = false } = {}): State {
  const { shared, objectTable } = world;
  const state: State = {
    ...Object.fromEntries(Object.entries(WORLD_FIELDS).map(([name, read]) => [`world.${name}`, read(world)])),
    // A level file's name is not part of the state.
    'world.level': shared.level.startsWith('./') ? 'a file' : shared.level,
    ...describeSingletons(world, { tunables }),
  };
  for (const object of objectTable.listObjects()) Object.assign(state, describeObject(object, { tunables }));
  for (const [cell] of listEntries(shared.tiles)) state[`world.tile(${cell})`] = getTileName(world, cell);
  for (const [chunk, record] of listEntries(shared.chunks)) state[`world.chunk(${chunk})`] = record;
  return state;
}

/** The probes that differ between two states, in the order of `describe`. */
export function diffStates(before: State, after: State): Change[] {
  return [...new Set([...Object.keys(after), ...Object.keys(before)])]
    .filter((probe) => JSON.stringify(before[probe]) !== JSON.stringify(after[probe]))
    .map((probe) => ({ probe, before: before[probe], after: after[probe] }));
}
