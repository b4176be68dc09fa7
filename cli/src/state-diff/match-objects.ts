import type { State, StateValue } from '#core';

/** The fields of each object in a state, by its label. */
export type FieldsByObject = ReadonlyMap<string, State>;

/** Two objects match if their keys are equal. */
type MatchKeySelector = (label: string, fields: State) => string;

/** The object or singleton that a probe belongs to. */
export function getProbeOwner(probe: string): string {
  return probe.split('.', 1)[0];
}

export function isZero(value: StateValue | undefined): boolean {
  return Array.isArray(value) ? value.length === 0 : !value;
}

export const getLabelPrefix = (label: string): string => label.replace(/@\d+$/, '');

/** A stored state omits zeros, so an owner is an object if either state has its `x` or `y`. */
export function groupFieldsByObject(state: State, other: State): FieldsByObject {
  const isObject = (owner: string): boolean =>
    owner.includes('@') || [state, other].some((candidate) => `${owner}.x` in candidate || `${owner}.y` in candidate);
  const objects = new Map<string, State>();
  for (const [owner, entries] of Map.groupBy(Object.entries(state), ([probe]) => getProbeOwner(probe))) {
    if (!isObject(owner)) continue;
    objects.set(owner, Object.fromEntries(entries.map(([probe, value]) => [probe.slice(owner.length + 1), value])));
  }
  return objects;
}

/** References are compared without their ids, which may have changed too. */
export const getContentKey: MatchKeySelector = (_, fields) =>
  Object.entries(fields)
    .flatMap(([name, value]) => (isZero(value) ? [] : `${name}=${JSON.stringify(value).replace(/@\d+"/g, '"')}`))
    .sort()
    .join();
const getPositionKey: MatchKeySelector = (_, { x = 0, y = 0 }) => JSON.stringify([x, y]);
const getLabelKey: MatchKeySelector = (label) => label;
const withLabel =
  (getKey: MatchKeySelector): MatchKeySelector =>
  (label, fields) =>
    `${label} ${getKey(label, fields)}`;

const KEY_SELECTORS_BY_PRIORITY = [
  withLabel(getContentKey),
  getContentKey,
  withLabel(getPositionKey),
  getPositionKey,
  getLabelKey,
];

/**
 * Maps each surviving object's old label to its new one. Adding one object to a level shifts the id of every later one,
 * so labels alone do not identify objects.
 */
export function matchObjects(before: FieldsByObject, after: FieldsByObject): Map<string, string> {
  const matches = new Map<string, string>();
  const newLabelsByPrefix = Map.groupBy(after.keys(), getLabelPrefix);
  for (const [prefix, labels] of Map.groupBy(before.keys(), getLabelPrefix)) {
    const [oldLabels, newLabels] = [new Set(labels), new Set(newLabelsByPrefix.get(prefix))];
    for (const getKey of oldLabels.symmetricDifference(newLabels).size === 0
      ? [getLabelKey]
      : KEY_SELECTORS_BY_PRIORITY) {
      const candidates = Map.groupBy([...newLabels].reverse(), (label) => getKey(label, after.get(label)!));
      for (const oldLabel of oldLabels) {
        const match = candidates.get(getKey(oldLabel, before.get(oldLabel)!))?.pop();
        if (match === undefined) continue;
        matches.set(oldLabel, match);
        oldLabels.delete(oldLabel);
        newLabels.delete(match);
      }
    }
  }
  return matches;
}
