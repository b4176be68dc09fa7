import { type Column, type FieldStorage, type PackedValue } from '../state/index.ts';
import type { Accessor } from './accessors.ts';
import type { View } from './view.ts';

/** The accessor of a field that a codec stores in several words, such as text or a grid. */
export function createPackedAccessor(
  column: Column,
  maxPhase: number,
  reject: (view: View, value: unknown) => never,
): Accessor {
  const { offset, field, name } = column;
  const codec = field.codec!;
  const createStorage = (view: View): FieldStorage => ({
    get words() {
      return view._store.ints;
    },
    get start() {
      return view._intOffset + offset;
    },
    assertWritable: () => void (view._store.phaseGuard.phase > maxPhase && reject(view, field.initial)),
    describe() {
      const { objects, definition } = view._store;
      return `At tick ${objects.tick}, ${definition.isSingleton ? '' : `${view.object.label}.`}${definition.name}.${name}`;
    },
  });
  const fieldViews = new WeakMap<View, unknown>();
  return {
    get() {
      if (!codec.grid) return codec.decode(this._store.ints, this._intOffset + offset);
      if (!fieldViews.has(this)) fieldViews.set(this, codec.grid.createView(createStorage(this)));
      return fieldViews.get(this);
    },
    set(value) {
      if (this._store.phaseGuard.phase > maxPhase || codec.describeExpected(value)) reject(this, value);
      codec.encode(this._store.ints, this._intOffset + offset, value as PackedValue);
    },
  };
}
