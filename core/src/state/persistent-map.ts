import { hashKey } from './digest.ts';

/**
 * A leaf is its entries concatenated, each as `\nkey=value`. A branch has a child for each value of the next four bits
 * of a key's hash. A branch costs 176 bytes in Node, so short entries share a leaf.
 */
type Node = string | readonly Node[];

/**
 * A serialisable, immutable hash trie of strings, for large state that rarely changes. An update copies one path and
 * adjusts a running hash, so the cost of a snapshot or a hash does not depend on the size.
 */
export interface PersistentMap {
  readonly root: Node;
  readonly low: number;
  readonly high: number;
}

export const EMPTY_MAP: PersistentMap = { root: '', low: 0, high: 0 };

const BRANCHES = 16;
const DEPTH_PER_HASH = 8;
/** Only a leaf of one entry is longer. */
const MAX_LEAF_LENGTH = 256;

const getEntryKey = (entry: string): string => entry.slice(0, entry.indexOf('='));
const isBranch = (node: Node): node is readonly Node[] => Array.isArray(node);

function getBranchIndex(key: string, depth: number): number {
  // Keys whose hashes are equal diverge at a greater depth, where the key is hashed again with the depth.
  const { low } = hashKey(depth < DEPTH_PER_HASH ? key : `${depth}=${key}`);
  return (low >>> (4 * (depth % DEPTH_PER_HASH))) % BRANCHES;
}

export function getEntry(map: PersistentMap, key: string): string | undefined {
  let node = map.root;
  for (let depth = 0; isBranch(node); depth++) node = node[getBranchIndex(key, depth)];
  const start = node.indexOf(`\n${key}=`);
  if (start < 0) return undefined;
  const end = node.indexOf('\n', start + 1);
  return node.slice(start + key.length + 2, end < 0 ? undefined : end);
}

/** Sets `key`, or removes it if `value` is undefined. `key` must not contain `=`, and neither may contain a newline. */
export function withEntry(map: PersistentMap, key: string, value: string | undefined): PersistentMap {
  const oldValue = getEntry(map, key);
  if (oldValue === value) return map;
  const entry = value === undefined ? undefined : `${key}=${value}`;
  const removed = oldValue === undefined ? EMPTY_MAP : hashKey(`${key}=${oldValue}`);
  const added = entry === undefined ? EMPTY_MAP : hashKey(entry);
  return {
    root: replaceEntry(map.root, key, entry, 0),
    low: (map.low - removed.low + added.low) | 0,
    high: (map.high - removed.high + added.high) | 0,
  };
}

function replaceEntry(node: Node, key: string, entry: string | undefined, depth: number): Node {
  if (!isBranch(node)) {
    const others = listNodeEntries(node).filter((other) => getEntryKey(other) !== key);
    return createNode(entry === undefined ? others : [...others, entry], depth);
  }
  const index = getBranchIndex(key, depth);
  const branches = node.with(index, replaceEntry(node[index], key, entry, depth + 1));
  if (branches.some(isBranch)) return branches;
  const lengths = branches.map((leaf) => leaf.length).filter(Boolean);
  const isLarge = lengths.length > 1 && lengths.reduce((sum, length) => sum + length) > MAX_LEAF_LENGTH;
  return isLarge ? branches : createNode(listNodeEntries(branches), depth);
}

/** The same entries always produce the same node, regardless of insertion order. */
function createNode(entries: readonly string[], depth: number): Node {
  // `join` makes a flat string, where `+` would keep its parts alive as well.
  const leaf = ['', ...entries.toSorted()].join('\n');
  if (entries.length < 2 || leaf.length <= MAX_LEAF_LENGTH) return leaf;
  const groups = Map.groupBy(entries, (entry) => getBranchIndex(getEntryKey(entry), depth));
  return Array.from({ length: BRANCHES }, (_, index) => createNode(groups.get(index) ?? [], depth + 1));
}

function listNodeEntries(node: Node): string[] {
  return isBranch(node) ? node.flatMap(listNodeEntries) : node.split('\n').slice(1);
}

export function listEntries(map: PersistentMap): [key: string, value: string][] {
  return listNodeEntries(map.root).map((entry) => [getEntryKey(entry), entry.slice(entry.indexOf('=') + 1)]);
}

/** Every key whose value differs between two maps, possibly twice. Shared subtrees are skipped. */
export function findChangedKeys(from: PersistentMap, to: PersistentMap): string[] {
  const diffNodes = (a: Node, b: Node): string[] => {
    if (a === b) return [];
    if (isBranch(a) && isBranch(b)) return a.flatMap((branch, index) => diffNodes(branch, b[index]));
    const [before, after] = [a, b].map((node) => new Set(listNodeEntries(node)));
    return [...before, ...after].filter((entry) => before.has(entry) !== after.has(entry)).map(getEntryKey);
  };
  return diffNodes(from.root, to.root);
}
