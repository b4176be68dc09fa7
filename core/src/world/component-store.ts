import { type Column, copyWords, IntList, Table } from '../state/index.ts';
import type { Definition, Part } from './component.ts';
import type { GameObject } from './game-object.ts';
import type { PhaseGuard } from './phase-guard.ts';
import { SLOT_SHIFT } from './object-row.ts';
import type { ObjectTable } from './object-table.ts';
import { getFields, type View } from './view.ts';

// The two integer columns of each row's header.
export const OWNER = 0;
export const STATUS = 1;

/** Queued for its start hook, during `startPending`. */
export const STARTING = -1;
export const ACTIVE = 0;
/** Added during this tick. It starts on the next. */
export const PENDING = 1;
/** Like PENDING, but restored from a stored chunk, so its start hook has already run. */
export const RESUMING = 2;
/** Its object is destroyed and its destroy hook has not run yet. */
export const DESTROY_PENDING = 3;
/** Its object is destroyed, and it can be read until the end of the tick. */
export const ENDED = 4;
const REMOVED = 5;

/** One component's rows in one world, packed in object creation order. */
export class ComponentStore extends Table {
  readonly objects: ObjectTable;
  phaseGuard: PhaseGuard;
  readonly definition: Definition;
  /** Whether physics must be notified when an object gains or loses this component. */
  readonly isPhysical: boolean;
  readonly batchUpdate: ((store: ComponentStore) => void) | undefined;
  /** The columns that count ticks. */
  readonly counters: readonly { readonly offset: number; readonly counts: number }[];
  /** The view of each row, from row 1. */
  readonly rows: View[] = [];
  /** The number of rows whose status is at most RESUMING. */
  liveCount = 0;
  /** The `structureClock` of the latest change to the rows' owners, order or statuses. */
  changeTime = 0;
  hasPending = false;
  hasStarting = false;
  /** False only while every timer is at 0 and there is no state machine. */
  isCounting = true;
  hasRemoved = false;
  /** By slot. A view is reused for the slot's next object, so that spawning allocates nothing. */
  readonly #views: (View | undefined)[] = [];
  readonly #viewsInUse: (View | undefined)[] = [];
  readonly #rowsBySlot = new IntList();
  readonly #sortedOffsets = new IntList();
  /** How many of the live rows belong to cosmetic objects, or -1 until `countCosmeticObjects` counts them. */
  #cosmeticCount = -1;
  #defaults: Int32Array | undefined;
  #scratchTable: Table | undefined;

  constructor(objects: ObjectTable, definition: Definition) {
    super(definition.layout.stride);
    this.objects = objects;
    this.phaseGuard = objects.phaseGuard;
    this.definition = definition;
    this.isPhysical = Object.keys(definition.options).some((key) => /^(collider$|onTrigger|onCollision)/.test(key));
    this.batchUpdate = definition.options.batchUpdate;
    this.counters = definition.layout.cells.flatMap(({ offset, field: { counts } }) =>
      counts ? { offset, counts } : [],
    );
    this.append();
  }

  /** The view of the object whose row in the object table is at `objectOffset`, if it has the component. */
  getView(objectOffset: number): View | undefined {
    const slot = objectOffset >> SLOT_SHIFT;
    return slot < this.#viewsInUse.length ? this.#viewsInUse[slot] : undefined;
  }

  /** The offset of that object's row in this store, or 0. Reading it from a view would be a megamorphic access. */
  getRowOffset(objectOffset: number): number {
    const slot = objectOffset >> SLOT_SHIFT;
    return slot < this.#rowsBySlot.items.length ? this.#rowsBySlot.items[slot] : 0;
  }

  /** That object's index in `rows`, or -1. */
  findRow(objectOffset: number): number {
    return this.getRowOffset(objectOffset) / this.stride - 1;
  }

  isActiveAt(objectOffset: number): boolean {
    const offset = this.getRowOffset(objectOffset);
    return offset !== 0 && this.ints[2 * offset + STATUS] === ACTIVE;
  }

  getStatus(view: View): number {
    return this.ints[2 * view._rowOffset + STATUS];
  }

  isStartPending(view: View): boolean {
    return this.getStatus(view) === PENDING;
  }

  getRowStatus(row: number): number {
    return this.ints[2 * (row + 1) * this.stride + STATUS];
  }

  /** The raw value of an integer, boolean or choice column in `rows[row]`. It is faster than a view's accessor. */
  getInt(row: number, { offset }: Column): number {
    return this.ints[2 * (row + 1) * this.stride + offset];
  }

  setStatus(view: View, status: number): void {
    this.#addToCounts(view.object.rowOffset, +(status <= RESUMING) - +(this.getStatus(view) <= RESUMING));
    this.ints[2 * view._rowOffset + STATUS] = status;
    this.#recordChange();
    if (this.isPhysical) this.objects.markReshaped(view.object.rowOffset);
  }

  countCosmeticObjects(): number {
    if (this.#cosmeticCount >= 0) return this.#cosmeticCount;
    const { ints, stride, end } = this;
    let count = 0;
    for (let offset = stride; offset < end; offset += stride)
      if (ints[2 * offset + STATUS] <= RESUMING && this.objects.isCosmetic(ints[2 * offset + OWNER])) count++;
    return (this.#cosmeticCount = count);
  }

  #addToCounts(objectOffset: number, change: number): void {
    this.liveCount += change;
    if (this.#cosmeticCount >= 0 && this.objects.isCosmetic(objectOffset)) this.#cosmeticCount += change;
  }

  #recordChange(): void {
    this.objects.incrementStructureVersion();
    this.changeTime = this.objects.structureClock;
  }

  /** Appends a row for `object`, copied from `template` or else holding the fields' defaults. */
  attach(object: GameObject, template = this.#defaults): View {
    const offset = this.append();
    const view = this.#bindView(object, offset);
    if (template) copyWords(template, 0, this.ints, 2 * offset, template.length);
    else {
      const { columns } = this.definition.layout;
      this.#defaults = this.buildTemplate(
        view,
        Object.fromEntries([...columns].map(([name, { field }]) => [name, field.initial])),
      );
    }
    this.ints[2 * offset + OWNER] = object.rowOffset;
    this.ints[2 * offset + STATUS] = PENDING;
    this.rows.push(view);
    this.isCounting = true;
    this.hasPending = this.objects.hasPending = true;
    this.#addToCounts(object.rowOffset, 1);
    this.#recordChange();
    return view;
  }

  /** Writes `values` to a new row, and returns a copy of the row for `attach`. */
  buildTemplate(view: View, values: Part['values']): Int32Array {
    this.objects.isBuildingTemplate = true;
    try {
      for (const name in values) if (values[name] !== undefined) getFields(view)[name] = values[name];
    } finally {
      this.objects.isBuildingTemplate = false;
    }
    return this.ints.slice(2 * view._rowOffset, 2 * (view._rowOffset + this.stride));
  }

  detach(view: View): void {
    this.setStatus(view, REMOVED);
    this.#setViewOffset(view, view.object.rowOffset >> SLOT_SHIFT, 0);
    this.hasRemoved = this.objects.hasRemoved = true;
  }

  #bindView(object: GameObject, offset: number): View {
    const slot = object.rowOffset >> SLOT_SHIFT;
    while (this.#views.length <= slot) {
      this.#views.push(undefined);
      this.#viewsInUse.push(undefined);
    }
    const view = (this.#views[slot] ??= new this.definition.View(this, object));
    this.#rowsBySlot.reserve(slot + 1);
    this.#setViewOffset(view, slot, offset);
    return view;
  }

  #setViewOffset(view: View, slot: number, offset: number): void {
    view._rowOffset = this.#rowsBySlot.items[slot] = offset;
    view._intOffset = 2 * offset;
    this.#viewsInUse[slot] = offset === 0 ? undefined : view;
  }

  /** Advances timers and the tick counts of state machines by one tick. */
  advanceTimers(): void {
    if (!this.isCounting) return;
    const { ints, stride, end } = this;
    let hasRunningCounter = false;
    for (let index = 0; index < this.counters.length; index++) {
      const { offset, counts: step } = this.counters[index];
      for (let rowOffset = stride; rowOffset < end; rowOffset += stride) {
        const next = ints[2 * rowOffset + offset] + step;
        if (next < 0) continue;
        hasRunningCounter = true;
        if (ints[2 * rowOffset + STATUS] === ACTIVE) ints[2 * rowOffset + offset] = next;
      }
    }
    this.isCounting = hasRunningCounter;
  }

  /** Closes the gaps that removed rows left. */
  compact(): void {
    const { ints, stride, rows } = this;
    let rowCount = 0;
    let rangeStart = stride;
    let shift = 0;
    for (let row = 0, offset = stride; offset <= this.end; row++, offset += stride) {
      if (offset < this.end && ints[2 * offset + STATUS] !== REMOVED) {
        if (shift > 0) this.#setViewOffset(rows[row], ints[2 * offset + OWNER] >> SLOT_SHIFT, offset - shift);
        rows[rowCount++] = rows[row];
        continue;
      }
      if (shift > 0) ints.copyWithin(2 * (rangeStart - shift), 2 * rangeStart, 2 * offset);
      rangeStart = offset + stride;
      shift += stride;
    }
    while (rows.length > rowCount) rows.pop();
    this.end = (rowCount + 1) * stride;
    this.hasRemoved = false;
    this.#recordChange();
  }

  /** Moves rows that were added to older objects into creation order. */
  sort(): void {
    const { stride } = this;
    let offset = this.end - stride;
    while (offset > stride && this.ints[2 * offset + STATUS] !== ACTIVE && this.compare(offset - stride, offset) < 0)
      offset -= stride;
    if (offset <= stride || this.ints[2 * offset + STATUS] === ACTIVE) return;

    const order = this.#sortedOffsets;
    order.length = 0;
    for (offset = stride; offset < this.end; offset += stride) order.push(offset);
    order.sort(this);
    const scratch = (this.#scratchTable ??= new Table(stride));
    scratch.reserve(this.end);
    copyWords(this.ints, 0, scratch.ints, 0, 2 * this.end);
    for (let row = 0; row < order.length; row++) {
      copyWords(scratch.ints, 2 * order.items[row], this.ints, 2 * (row + 1) * stride, 2 * stride);
    }
    this.reindex();
  }

  compare(a: number, b: number): number {
    return this.objects.compare(this.ints[2 * a + OWNER], this.ints[2 * b + OWNER]);
  }

  /** The number of leading rows that are active and already bound to their owners' views. */
  #countBoundRows(): number {
    const { ints, stride } = this;
    const end = Math.min(this.end, (this.rows.length + 1) * stride);
    const rowsBySlot = this.#rowsBySlot.items;
    let offset = stride;
    while (
      offset < end &&
      ints[2 * offset + STATUS] === ACTIVE &&
      rowsBySlot[ints[2 * offset + OWNER] >> SLOT_SHIFT] === offset
    )
      offset += stride;
    return offset / stride - 1;
  }

  /** Rebinds the views to their rows, from the first row that differs. */
  reindex(): void {
    const { rows, stride } = this;
    let row = (this.liveCount = this.#countBoundRows());
    for (let staleRow = row; staleRow < rows.length; staleRow++)
      this.#setViewOffset(rows[staleRow], rows[staleRow].object.rowOffset >> SLOT_SHIFT, 0);
    this.hasStarting = false;
    this.#cosmeticCount = -1;
    this.#recordChange();
    for (let offset = (row + 1) * stride; offset < this.end; offset += stride) {
      const status = this.ints[2 * offset + STATUS];
      const object = this.objects.getHandle(this.ints[2 * offset + OWNER]);
      // A removed row always comes before one that was added to the same object since.
      rows[row++] = this.#bindView(object, status === REMOVED ? 0 : offset);
      if (status <= RESUMING) this.liveCount++;
      if (status === REMOVED) this.hasRemoved = true;
      if (status === PENDING || status === RESUMING) this.hasPending = true;
    }
    while (rows.length > row) rows.pop();
  }
}
