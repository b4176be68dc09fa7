import type { State, StateValue } from '#core';
import { getContentKey, getLabelPrefix, getProbeOwner } from './match-objects.ts';

/** `before` under its new names, and a description of each rename. */
interface Renamed {
  readonly state: State;
  readonly descriptions: readonly string[];
}

/** Detects renames: a name that only `before` has, with the same values as exactly one name that only `after` has. */
export function applyRenames(before: State, after: State): Renamed {
  const owners = renameOwners(before, after);
  const members = renameMembers(owners.state, after);
  return { state: members.state, descriptions: [...owners.descriptions, ...members.descriptions] };
}

function groupByOwner(state: State): Map<string, State> {
  const owners = new Map<string, State>();
  for (const [probe, value] of Object.entries(state)) {
    const owner = getProbeOwner(probe);
    if (owner !== 'world') owners.getOrInsert(owner, {})[probe.slice(owner.length + 1)] = value;
  }
  return owners;
}

/** Pairs the names that are in only one map and have equal keys. An ambiguous key yields no pair. */
function pairNames(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): Map<string, string> {
  const groupExclusiveNames = (own: typeof before, other: typeof before): Map<string, string[]> =>
    Map.groupBy(new Set(own.keys()).difference(other), (name) => own.get(name)!);
  const added = groupExclusiveNames(after, before);
  const pairs = new Map<string, string>();
  for (const [key, names] of groupExclusiveNames(before, after)) {
    if (key !== '' && names.length === 1 && added.get(key)?.length === 1) pairs.set(names[0], added.get(key)![0]);
  }
  return pairs;
}

/** Renames prefabs and singletons, and the references to their objects. */
function renameOwners(before: State, after: State): Renamed {
  const [oldKeys, newKeys] = [before, after].map((state) => {
    const groups = Map.groupBy(groupByOwner(state), ([label]) => getLabelPrefix(label));
    const getKey = (owners: [string, State][]): string =>
      owners
        .map(([label, fields]) => getContentKey(label, fields))
        .sort()
        .join('\n');
    return new Map([...groups].map(([prefix, owners]) => [prefix, getKey(owners)]));
  });
  const pairs = pairNames(oldKeys, newKeys);
  if (pairs.size === 0) return { state: before, descriptions: [] };
  const renameLabel = (label: string): string => {
    const prefix = getLabelPrefix(label);
    return (pairs.get(prefix) ?? prefix) + label.slice(prefix.length);
  };
  const renameReferences = (value: StateValue, newValue: StateValue | undefined): StateValue => {
    if (Array.isArray(value))
      return value.map((item, index) => renameReferences(item, Array.isArray(newValue) ? newValue[index] : undefined));
    return typeof value === 'string' && value !== newValue ? renameLabel(value) : value;
  };
  const state: State = {};
  for (const [oldProbe, value] of Object.entries(before)) {
    const owner = getProbeOwner(oldProbe);
    const probe = renameLabel(owner) + oldProbe.slice(owner.length);
    state[probe] = owner === 'world' ? value : renameReferences(value, after[probe]);
  }
  return { state, descriptions: [...pairs].map(([oldName, name]) => `${oldName} was renamed to ${name}`) };
}

/** Renames fields and components. The objects of one prefab share a description. */
function renameMembers(before: State, after: State): Renamed {
  const state = { ...before };
  const descriptions = new Set<string>();
  const newOwners = groupByOwner(after);
  // Every object has a transform, although a stored state omits its zeros.
  const getKeys = (fields: State = {}): Map<string, string> =>
    new Map(
      Object.entries(fields).map(([name, value]) => [name, /^(x|y|angle)$/.test(name) ? '' : JSON.stringify(value)]),
    );
  for (const [owner, fields] of groupByOwner(before)) {
    for (const [oldName, name] of pairNames(getKeys(fields), getKeys(newOwners.get(owner)))) {
      const [oldParts, parts] = [oldName.split('.'), name.split('.')];
      // A probe also gains or loses its component's name when another component has a field of the same name.
      if (oldParts.length !== parts.length) continue;
      state[`${owner}.${name}`] = fields[oldName];
      delete state[`${owner}.${oldName}`];
      const [from, to] = parts.length > 1 && oldParts[1] === parts[1] ? [oldParts[0], parts[0]] : [oldName, name];
      descriptions.add(`${getLabelPrefix(owner)}.${from} was renamed to ${to}`);
    }
  }
  return { state, descriptions: [...descriptions] };
}
