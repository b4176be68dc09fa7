import { GameError } from './errors.ts';

/**
 * Makes a write to a property that instances of `type` lack an error. The proxy is at the end of the prototype chain,
 * so an access to a property that exists never reaches it and keeps its speed.
 */
export function rejectUnknownProperties<Instance extends object>(
  type: { readonly prototype: Instance },
  formatMessage: (instance: Instance, property: string) => string,
): void {
  const set = (_target: object, property: string | symbol, _value: unknown, instance: Instance): never => {
    throw new GameError(formatMessage(instance, String(property)));
  };
  Object.setPrototypeOf(type.prototype, new Proxy({}, { set }));
}

/** The names of the accessors that `type` declares, for suggestions. */
export function listAccessors({ prototype }: { readonly prototype: object }): string[] {
  return Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([name, { get }]) => (get ? name : []));
}
