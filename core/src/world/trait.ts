/** A trait with its value, as listed in a component's `traits`. */
export interface TraitEntry {
  readonly trait: object;
  readonly value: unknown;
}

/** Typed data that a layer above `world` attaches to components, and finds without importing any of them. */
export interface Trait<Value> {
  implement(value: Value): TraitEntry;
  find(definition: { readonly options: { readonly traits?: readonly TraitEntry[] } }): Value | undefined;
}

// @__NO_SIDE_EFFECTS__
export function defineTrait<Value>(): Trait<Value> {
  const trait: Trait<Value> = {
    implement: (value) => ({ trait, value }),
    find({ options: { traits } }) {
      for (let index = 0; traits && index < traits.length; index++)
        if (traits[index].trait === trait) return traits[index].value as Value;
      return undefined;
    },
  };
  return trait;
}
