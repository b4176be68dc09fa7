import { type Change, diffStates, type State, type StateValue } from '#core';
import { splitListChange } from './list-changes.ts';
import { applyRenames } from './renames.ts';
import { matchObjects, groupFieldsByObject, getProbeOwner } from './match-objects.ts';

/** A changed field, or a description of added, removed or renumbered objects. */
export type ChangeRow = Change | string;

const MAX_RENUMBERED_EXAMPLES = 2;

/**
 * Lists the differences between two states, most significant first: the level, renames, named objects and singletons, removed
 * and added objects, other objects, the world's counters, and objects that were only renumbered.
 */
export function listChangeRows(original: State, after: State, compare = diffStates): ChangeRow[] {
  const { state: before, descriptions: renames } = applyRenames(original, after);
  const [oldObjects, newObjects] = [groupFieldsByObject(before, after), groupFieldsByObject(after, before)];
  const matches = matchObjects(oldObjects, newObjects);
  const removed = new Set(oldObjects.keys()).difference(matches);
  const added = new Set(newObjects.keys()).difference(new Set(matches.values()));

  const relabelled: State = {};
  for (const [oldProbe, value] of Object.entries(before)) {
    const owner = getProbeOwner(oldProbe);
    if (removed.has(owner)) continue;
    const probe = (matches.get(owner) ?? owner) + oldProbe.slice(owner.length);
    relabelled[probe] = isSameTarget(value, after[probe], matches) ? after[probe] : value;
  }
  const changes = compare(relabelled, after);
  const changed = new Set(changes.map(({ probe }) => getProbeOwner(probe)));
  const fieldChanges = changes.filter(({ probe }) => !added.has(getProbeOwner(probe)));
  const { level = [], named = [], numbered = [], world = [] } = Object.groupBy(fieldChanges, classifyChange);
  const renumbered = [...matches].filter(([oldLabel, label]) => oldLabel !== label && !changed.has(label));
  return [
    ...level,
    ...renames,
    ...named.flatMap(splitListChange),
    ...[...removed].map((label) => `${label} ${formatPosition(oldObjects.get(label)!)} is gone`),
    ...[...added.intersection(changed)].map((label) => `${label} ${formatPosition(newObjects.get(label)!)} is new`),
    ...numbered.flatMap(splitListChange),
    ...world,
    ...(renumbered.length > 0 ? [describeRenumbered(renumbered)] : []),
  ];
}

function classifyChange({ probe }: Change): 'level' | 'named' | 'numbered' | 'world' {
  if (probe === 'world.level') return 'level';
  const owner = getProbeOwner(probe);
  return owner === 'world' ? 'world' : owner.includes('@') ? 'numbered' : 'named';
}

/** Whether a reference, or a list of them, changed only in that its objects have new labels. */
function isSameTarget(
  oldValue: StateValue,
  newValue: StateValue | undefined,
  matches: ReadonlyMap<string, string>,
): boolean {
  if (!Array.isArray(oldValue))
    return (
      oldValue === newValue ||
      (typeof oldValue === 'string' && matches.has(oldValue) && matches.get(oldValue) === newValue)
    );
  return (
    Array.isArray(newValue) &&
    oldValue.length === newValue.length &&
    oldValue.every((item, index) => isSameTarget(item, newValue[index], matches))
  );
}

function formatPosition({ x = 0, y = 0 }: State): string {
  return `(at ${[x, y].map((value) => Number(Number(value).toFixed(3))).join(', ')})`;
}

function describeRenumbered(pairs: readonly (readonly [string, string])[]): string {
  const examples = pairs.slice(0, MAX_RENUMBERED_EXAMPLES).map((pair) => pair.join(' → '));
  if (pairs.length > MAX_RENUMBERED_EXAMPLES) examples.push('…');
  const subject = pairs.length === 1 ? '1 object was' : `${pairs.length.toLocaleString('en')} objects were`;
  return `${subject} only renumbered (${examples.join(', ')})`;
}
