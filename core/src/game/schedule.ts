import type { ComponentStore, HookDispatcher, ObjectTable } from '../world/index.ts';

/** The per-tick work of either the gameplay or the cosmetic components of a world. */
export class Schedule {
  readonly #update: HookDispatcher;
  readonly #lateUpdate: HookDispatcher;
  readonly #timerStores: readonly ComponentStore[];
  readonly #updateStores: readonly ComponentStore[];
  readonly #lateUpdateStores: readonly ComponentStore[];

  constructor(objects: ObjectTable, isCosmetic: boolean) {
    const stores = objects.stores.filter(({ definition }) => Boolean(definition.options.cosmetic) === isCosmetic);
    this.#update = objects.getHookDispatcher('update');
    this.#lateUpdate = objects.getHookDispatcher('lateUpdate');
    this.#timerStores = stores.filter((store) => store.counters.length > 0);
    this.#updateStores = stores.filter((store) => store.batchUpdate ?? store.definition.options.update);
    this.#lateUpdateStores = stores.filter((store) => store.definition.options.lateUpdate);
  }

  runUpdate(): void {
    for (let index = 0; index < this.#timerStores.length; index++) this.#timerStores[index].advanceTimers();
    for (let index = 0; index < this.#updateStores.length; index++) {
      const store = this.#updateStores[index];
      if (store.batchUpdate) store.batchUpdate(store);
      else this.#update.callForStore(store);
    }
  }

  runLateUpdate(): void {
    for (let index = 0; index < this.#lateUpdateStores.length; index++)
      this.#lateUpdate.callForStore(this.#lateUpdateStores[index]);
  }
}
