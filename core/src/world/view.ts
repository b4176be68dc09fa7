import { type Layout, rejectUnknownProperties } from '../state/index.ts';
import { createFieldAccessor } from './accessors.ts';
import type { GameObject } from './game-object.ts';
import { defineInspection, inspectView } from './inspection.ts';
import type { ListView } from './list-view.ts';
import type { ComponentStore } from './component-store.ts';
import { listFieldNames, suggestField } from './unknown-property.ts';

/** The `self` of a hook: accessors over one row of a store. It holds no state of its own. */
export class View {
  readonly object: GameObject;
  readonly _store: ComponentStore;
  /** The row offset. Row 0 is unused, so a write through a detached view changes no object. */
  _rowOffset = 0;
  /** The row offset in `ints`. Precomputed, so that a getter fits V8's bytecode limit for inlining. */
  _intOffset = 0;
  _lists: ListView[] | undefined = undefined;

  constructor(store: ComponentStore, object: GameObject) {
    this.object = object;
    this._store = store;
  }

  static {
    defineInspection(this, (view) => view._store.objects, inspectView);
    rejectUnknownProperties(this, ({ object, _store: store }, property) => {
      const { name, isSingleton } = store.definition;
      const hint =
        ['x', 'y', 'angle'].includes(property) && !isSingleton
          ? `Did you mean self.object.${property}?`
          : suggestField(object, property, listFieldNames(store.definition));
      return `At tick ${store.objects.tick}, ${isSingleton ? '' : `${object.label}.`}${name} has no field "${property}". ${hint}`;
    });
  }
}

export type ViewClass = new (store: ComponentStore, object: GameObject) => View;

/** One class for each component definition, shared by all worlds: V8 then inlines the accessors into the hooks. */
export function createViewClass(layout: Layout, cosmetic: boolean): ViewClass {
  const ComponentView = class extends View {};
  for (const column of layout.columns.values()) {
    const accessor = createFieldAccessor(column, cosmetic);
    Object.defineProperty(ComponentView.prototype, column.name, { ...accessor, enumerable: true });
  }
  return ComponentView;
}

/** A view's fields by name, for engine code that handles any component. */
export function getFields(view: View): Record<string, unknown> {
  return view as unknown as Record<string, unknown>;
}
