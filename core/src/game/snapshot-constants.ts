import { type Level, remapChunkConstants } from '../levels/index.ts';
import type { Registry, ExportedConstants, Part, World } from '../world/index.ts';
import type { Game } from './define-game.ts';

const declaredLevels = new WeakMap<Registry, WeakSet<Level>>();

const listValues = (parts: readonly Part[]): unknown[] => parts.flatMap(({ values }) => Object.values(values).flat());

/** Identifies the constants that a game's definition and levels hold, so that snapshots refer to them by position. */
export function declareConstants({ registry, options, levels }: Game): void {
  let declared = declaredLevels.get(registry);
  if (!declared) {
    declaredLevels.set(registry, (declared = new WeakSet()));
    registry.constantTable.declare('game', [
      ...(options.assets ?? []),
      ...listValues(registry.prefabs.flatMap(({ parts }) => parts)),
      ...registry.definitions.flatMap(({ layout }) => layout.cells.flatMap(({ field }) => field.initial)),
    ]);
  }
  for (const [name, level] of levels) {
    if (declared.has(level)) continue;
    declared.add(level);
    registry.constantTable.declare(`level ${name}`, listValues(level.placements.flatMap(({ parts }) => parts ?? [])));
  }
}

/** Translates every constant's index in a world that has just loaded a snapshot with another table's indexes. */
export function importConstants(world: World, { descriptors }: ExportedConstants): void {
  const { registry, stores } = world.objectTable;
  const remap = (index: number): number => registry.constantTable.importIndex(descriptors, index);
  for (const { definition, ints, stride, end } of stores) {
    for (const { field, offset } of definition.layout.cells) {
      if (field.kind !== 'asset') continue;
      for (let row = 0; row < end; row += stride) ints[2 * row + offset] = remap(ints[2 * row + offset]);
    }
  }
  for (const resource of world.resources) resource.remapConstants?.(remap);
  remapChunkConstants(world, remap);
}
