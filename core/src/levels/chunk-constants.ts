import { listEntries, withEntry } from '../state/index.ts';
import type { World } from '../world/index.ts';
import type { FieldOverrides } from './stored-object.ts';

/** Replaces each asset index in the cosmetic state of stored chunks. */
export function remapChunkConstants(world: World, remap: (index: number) => number): void {
  const { definitions } = world.objectTable.registry;
  let { chunkCosmetics } = world.shared;
  for (const [key, text] of listEntries(world.shared.chunkCosmetics)) {
    const objects: FieldOverrides[] = JSON.parse(text);
    for (const [component, values] of objects.flatMap((overrides) => Object.entries(overrides))) {
      const { columns } = definitions.find(({ name }) => name === component)!.layout;
      for (const [name, value] of Object.entries(values!)) {
        const { field } = columns.get(name)!;
        if ((field.item ?? field).kind !== 'asset') continue;
        values![name] = Array.isArray(value) ? (value as number[]).map(remap) : remap(value as number);
      }
    }
    chunkCosmetics = withEntry(chunkCosmetics, key, JSON.stringify(objects));
  }
  world.updateSharedState({ chunkCosmetics });
}
