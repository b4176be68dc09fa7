import { isDeferred, rejectDeferred } from '../state/index.ts';
import { ACTIVE, type ComponentStore } from './component-store.ts';
import type { HookName } from './hooks.ts';
import type { ObjectTable } from './object-table.ts';
import { COSMETIC } from './phase-guard.ts';
import type { View } from './view.ts';

export type DispatchedName = HookName | 'messages';

type Hook = (self: View, first?: unknown, second?: unknown, third?: unknown) => unknown;
type HookWrapper = (hook: Hook, store: ComponentStore) => Hook;

/** Calls one kind of hook. Every gameplay and cosmetic hook of a world runs through one of these. */
export class HookDispatcher {
  /** The stores whose components have the hook, in run order. */
  stores: readonly ComponentStore[] = [];
  readonly #name: DispatchedName;
  readonly #objects: ObjectTable;
  /** Parallel to `stores`, because a look-up by name on each call is slow. */
  #hooks: readonly Hook[] = [];
  #wrapHook: HookWrapper | undefined = undefined;

  constructor(objects: ObjectTable, name: DispatchedName) {
    this.#objects = objects;
    this.#name = name;
    this.listStores();
  }

  /** Call it whenever the world's stores change. */
  listStores(): void {
    this.stores = this.#objects.stores.filter(({ definition }) => definition.options[this.#name]);
    this.#hooks = this.stores.map((store) => {
      const hook = store.definition.options[this.#name] as unknown as Hook;
      return this.#wrapHook?.(hook, store) ?? hook;
    });
  }

  /** Lets the profiler wrap the hooks that `callForObject` calls. */
  setHookWrapper(wrapHook: HookWrapper | undefined): void {
    this.#wrapHook = wrapHook;
    this.listStores();
  }

  /** Calls the hook of each active component of one object. Returns whether there was any. */
  callForObject(rowOffset: number, first: unknown, second?: unknown, third?: unknown): boolean {
    const { stores } = this;
    const hooks = this.#hooks;
    const objects = this.#objects;
    let hasHook = false;
    for (let index = 0; index < stores.length; index++) {
      if (!stores[index].isActiveAt(rowOffset)) continue;
      hasHook = true;
      objects.hookStore = stores[index];
      objects.hookRowOffset = stores[index].getRowOffset(rowOffset);
      const result = hooks[index](stores[index].getView(rowOffset)!, first, second, third);
      if (result !== undefined) this.#validateResult(stores[index], result);
    }
    objects.hookStore = undefined;
    return hasHook;
  }

  /** Calls one component's hook for each active row. Rows added during the loop are not active yet. */
  callForStore(store: ComponentStore): void {
    const hook = this.#hooks[this.stores.indexOf(store)];
    const { rows, stride } = store;
    const objects = this.#objects;
    const { world } = objects;
    objects.hookStore = store;
    for (let row = 0, count = rows.length; row < count; row++) {
      if (store.getRowStatus(row) !== ACTIVE) continue;
      objects.hookRowOffset = (row + 1) * stride;
      const result = hook(rows[row], world);
      if (result !== undefined) this.#validateResult(store, result);
    }
    objects.hookStore = undefined;
  }

  /** Calls a start or destroy hook, or a message's `handler`. A cosmetic one runs only in a world with cosmetics. */
  callForView(view: View, handler?: unknown, data?: object): void {
    const store = view._store;
    const { cosmetic } = store.definition.options;
    const hook = (handler ?? store.definition.options[this.#name]) as Hook | undefined;
    const objects = this.#objects;
    const { phaseGuard, world, hookStore, hookRowOffset } = objects;
    if (!hook || (cosmetic && !world.cosmetics)) return;
    const { phase } = phaseGuard;
    if (cosmetic) phaseGuard.phase = COSMETIC;
    objects.hookStore = store;
    objects.hookRowOffset = view._rowOffset;
    try {
      this.#validateResult(store, data ? hook(view, data, world) : hook(view, world));
    } finally {
      phaseGuard.phase = phase;
      objects.hookStore = hookStore;
      objects.hookRowOffset = hookRowOffset;
    }
  }

  #validateResult({ definition }: ComponentStore, result: unknown): void {
    if (isDeferred(result)) rejectDeferred(`${definition.name}.${this.#name}`);
  }
}
