import { formatSuggestion } from '../state/index.ts';
import type { GameObject } from './game-object.ts';
import type { Definition } from './component.ts';

/** The hint for a write to an undeclared property. */
export const DECLARE_FIELD = 'State must be a declared field of a component or a singleton.';

export function listFieldNames({ layout }: Definition): string[] {
  return [...layout.columns.values()].flatMap(({ name, field }) => (field.hidden ? [] : name));
}

/**
 * Orders definitions for a suggestion list, which is truncated: the game's own first. Built-in components are defined on
 * import, so they have the lowest ids. A collider may be defined later, but its fields are built in too.
 */
export function compareSuggestionOrder(a: Definition, b: Definition): number {
  return Number(Boolean(a.options.collider)) - Number(Boolean(b.options.collider)) || b.id - a.id;
}

/** Names the component of `object` that has the field `property`, or else the closest of `knownNames`. */
export function suggestField(object: GameObject, property: string, knownNames: readonly string[]): string {
  const store = object.objects.stores.find(
    (candidate) => candidate.getView(object.rowOffset) && listFieldNames(candidate.definition).includes(property),
  );
  if (store)
    return `Did you mean ${object.rowOffset === 0 ? 'world' : 'object'}.get(${store.definition.name}).${property}?`;
  return `${formatSuggestion(property, knownNames)} ${DECLARE_FIELD}`;
}
