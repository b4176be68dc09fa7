import { type Column, GameError, type List, rejectUnknownProperties } from '../state/index.ts';
import type { Accessor } from './accessors.ts';
import type { ComponentStore } from './component-store.ts';
import { defineInspection } from './inspection.ts';
import { DECLARE_FIELD } from './unknown-property.ts';
import type { View } from './view.ts';

/** A list field of one object: its length in one column and its items in a fixed range of others. */
export class ListView implements List<unknown> {
  protected readonly view: View;
  protected readonly store: ComponentStore;
  readonly #column: Column;
  readonly #length: Accessor<number>;
  readonly #items: readonly Accessor[];

  constructor(view: View, column: Column, length: Accessor<number>, items: readonly Accessor[]) {
    this.view = view;
    this.store = view._store;
    this.#column = column;
    this.#length = length;
    this.#items = items;
  }

  static {
    defineInspection(
      this,
      (list) => list.store.objects,
      (list) => ({ title: `List(${list.length})`, properties: [...list] }),
    );
    rejectUnknownProperties(this, (list, property) => {
      const hint = /^\d+$/.test(property) ? `Use set(${property}, value) or push(value).` : DECLARE_FIELD;
      return list.#createError(`has no property "${property}"`).message + ` ${hint}`;
    });
  }

  get length(): number {
    return this.store.ints[this.view._intOffset + this.#column.offset];
  }

  at(index: number): unknown {
    const itemIndex = index < 0 ? index + this.length : index;
    return itemIndex < this.length ? this.#items[itemIndex]?.get.call(this.view) : undefined;
  }

  set(index: number, item: unknown): void {
    this.#assertIndex(index);
    this.#items[index].set.call(this.view, item);
  }

  push(item: unknown): void {
    const { length } = this;
    if (length === this.#items.length) throw this.#createError(`is full at ${length} items`);
    this.#items[length].set.call(this.view, item);
    this.#length.set.call(this.view, length + 1);
  }

  removeAt(index: number): void {
    this.#assertIndex(index);
    const lastIndex = this.length - 1;
    for (let target = index; target < lastIndex; target++) this.set(target, this.at(target + 1));
    this.#length.set.call(this.view, lastIndex);
    // Unused cells must be zero, or removed items would affect the hash.
    const { field, offset } = this.#column.items[lastIndex];
    const { store, view } = this;
    if (field.kind === 'float') store.floats[view._rowOffset + offset] = 0;
    else store.ints.fill(0, view._intOffset + offset, view._intOffset + offset + (field.kind === 'ref' ? 2 : 1));
  }

  indexOf(item: unknown): number {
    for (let index = 0; index < this.length; index++) if (this.at(index) === item) return index;
    return -1;
  }

  includes(item: unknown): boolean {
    return this.indexOf(item) >= 0;
  }

  clear(): void {
    while (this.length > 0) this.removeAt(this.length - 1);
  }

  *[Symbol.iterator](): Iterator<unknown> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  #assertIndex(index: number): void {
    if (!(Number.isInteger(index) && index >= 0 && index < this.length))
      throw this.#createError(`has no item ${index}`);
  }

  #createError(reason: string): GameError {
    const { store, view } = this;
    const path = `${view.object.label}.${store.definition.name}.${this.#column.name}`;
    return new GameError(`At tick ${store.objects.tick}, ${path} ${reason}.`);
  }
}

/** A list of floats reads its cells directly, because V8 would box a float returned by an item's accessor. */
export class FloatListView extends ListView {
  readonly #firstItemOffset: number;

  constructor(view: View, column: Column, length: Accessor<number>, items: readonly Accessor[]) {
    super(view, column, length, items);
    this.#firstItemOffset = column.items[0].offset;
  }

  override at(index: number): unknown {
    return index >= 0 && index < this.length
      ? this.store.floats[this.view._rowOffset + this.#firstItemOffset + index]
      : super.at(index);
  }
}
