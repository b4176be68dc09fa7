/** Equivalent to `getOrInsertComputed` of `Map` and `WeakMap`, which some supported browsers lack. */
export function getOrInsertComputed<K, V>(
  map: Map<K, V> | WeakMap<K & object, V>,
  key: K,
  createValue: (key: K) => V,
): V {
  const cache = map as Map<K, V>;
  if (!cache.has(key)) cache.set(key, createValue(key));
  return cache.get(key)!;
}
