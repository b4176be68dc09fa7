import type { Asset } from '../state/index.ts';
import type { Part } from './component.ts';

const pendingAssets = new Set<Asset>();

/** Records the files that a new prefab's art needs, since a game may spawn it without listing it. */
export function registerPrefabAssets(parts: readonly Part[]): void {
  for (const value of parts.flatMap(({ values }) => Object.values(values).flat())) {
    if (typeof value === 'object' && value !== null && 'assets' in value && Array.isArray(value.assets))
      for (const asset of value.assets) pendingAssets.add(asset);
  }
}

/** The assets registered since the last call. */
export function takePrefabAssets(): Asset[] {
  const assets = [...pendingAssets];
  pendingAssets.clear();
  return assets;
}
