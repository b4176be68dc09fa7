import type { GameObject } from './game-object.ts';
import type { ObjectTable } from './object-table.ts';
import { READ_ONLY } from './phase-guard.ts';
import { listFieldNames } from './unknown-property.ts';
import type { View } from './view.ts';

/** What a debugger or a console shows in place of an object whose state is behind accessors. */
export interface Inspection {
  readonly title: string;
  readonly properties: object;
}

const MAX_DEPTH = 4;

type NodeInspect = (value: unknown, options: object) => string;

/**
 * Defines the methods that Node's `console.log` and VS Code's debugger look for. The developer tools' formatter for
 * Chromium calls the latter. They are on the prototype, so instances and accessors are unchanged.
 */
export function defineInspection<Instance extends object>(
  type: { readonly prototype: Instance },
  getObjects: (instance: Instance) => ObjectTable,
  inspectInstance: (instance: Instance) => Inspection,
): void {
  const createInspection = (instance: Instance): Inspection => {
    const { phaseGuard } = getObjects(instance);
    const { phase } = phaseGuard;
    // In the gameplay phase, reading a cosmetic field throws.
    phaseGuard.phase = READ_ONLY;
    try {
      return inspectInstance(instance);
    } finally {
      phaseGuard.phase = phase;
    }
  };
  const defineMethod = (key: string, value: (this: Instance, ...args: never[]) => unknown): void =>
    void Object.defineProperty(type.prototype, Symbol.for(key), { value });
  defineMethod('debug.description', function () {
    return createInspection(this).title;
  });
  defineMethod('debug.properties', function () {
    return createInspection(this).properties;
  });
  defineMethod('nodejs.util.inspect.custom', function (depth: number | null, options: object, inspect: NodeInspect) {
    const { title, properties } = createInspection(this);
    // References may form a cycle, which Node cannot detect in these copies, so the depth is always finite.
    const remainingDepth = Math.min(depth ?? MAX_DEPTH, MAX_DEPTH);
    return remainingDepth < 0 ? `[${title}]` : `${title} ${inspect(properties, { ...options, depth: remainingDepth })}`;
  });
}

export function inspectView(view: View): Inspection {
  const { definition } = view._store;
  const entries = listFieldNames(definition).map((name) => [name, Reflect.get(view, name)]);
  const title = definition.isSingleton ? definition.name : `${definition.name} of ${view.object.label}`;
  return { title, properties: Object.fromEntries(entries) };
}

export function inspectObject(object: GameObject): Inspection {
  const { id, x, y, angle, alive, objects, rowOffset } = object;
  const components = objects.stores.flatMap((store) => {
    const view = store.getView(rowOffset);
    return view ? [[store.definition.name, view]] : [];
  });
  return {
    title: `GameObject ${object.label}`,
    properties: { id, x, y, angle, alive, ...Object.fromEntries(components) },
  };
}
