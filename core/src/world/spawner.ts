import { rejectArgument } from '../state/index.ts';
import { type GameObject, MAX_COORDINATE } from './game-object.ts';
import { PRECEDING_ID, PREVIOUS_X, PREVIOUS_Y, X, Y } from './object-row.ts';
import type { ObjectTable } from './object-table.ts';
import { isPrefab, type Prefab } from './prefab.ts';
import type { ComponentStore } from './component-store.ts';
import { applyTuning } from './tuning.ts';

interface Template {
  /** The `registryVersion` that `prefabIndex` and `stores` belong to. */
  readonly version: number;
  readonly prefabIndex: number;
  readonly stores: readonly ComponentStore[];
  /** Each part's initialised row, once the prefab has been spawned. */
  readonly rows: Int32Array[];
}

/** Creates objects from prefabs. The rows of a prefab's first object are the template for later ones. */
export class Spawner {
  readonly #objects: ObjectTable;
  readonly #templates = new WeakMap<Prefab, Template>();

  constructor(objects: ObjectTable) {
    this.#objects = objects;
  }

  spawn(prefab: Prefab, id: number, x: number, y: number, precedingId = 0): GameObject {
    const objects = this.#objects;
    const cached = this.#templates.get(prefab);
    const isCurrent = cached?.version === objects.registryVersion;
    const { prefabIndex, stores, rows } = isCurrent ? cached : this.#createTemplate(prefab);
    const object = objects.allocate(id, prefabIndex);
    if (!(Math.abs(x) <= MAX_COORDINATE)) object.throwOutOfRange('x', x);
    if (!(Math.abs(y) <= MAX_COORDINATE)) object.throwOutOfRange('y', y);
    objects.floats[object.rowOffset + X] = objects.floats[object.rowOffset + PREVIOUS_X] = x;
    objects.floats[object.rowOffset + Y] = objects.floats[object.rowOffset + PREVIOUS_Y] = y;
    if (id >= 0) objects.randoms.assignKey(object.rowOffset);
    else objects.ints[2 * object.rowOffset + PRECEDING_ID] = precedingId;
    for (let partIndex = 0; partIndex < stores.length; partIndex++) {
      const isFirstSpawn = partIndex >= rows.length;
      const view = stores[partIndex].attach(object, isFirstSpawn ? undefined : rows[partIndex]);
      if (isFirstSpawn) rows.push(stores[partIndex].buildTemplate(view, prefab.parts[partIndex].values));
      applyTuning(view);
    }
    return object;
  }

  #createTemplate(prefab: Prefab): Template {
    if (!isPrefab(prefab)) rejectArgument('world.spawn', 'prefab', 'the result of prefab()', prefab);
    const objects = this.#objects;
    const stores = prefab.parts.map(({ definition }) => objects.getStore(definition));
    if (objects.registry.getPrefabIndex(prefab) === undefined)
      objects.setRegistry(objects.registry.withPrefabName(prefab.name!));
    const prefabIndex = objects.registry.getPrefabIndex(prefab)!;
    const template = { version: objects.registryVersion, prefabIndex, stores, rows: [] };
    this.#templates.set(prefab, template);
    return template;
  }
}
