import type { Draw } from '../draw/index.ts';
import { type ComponentStore, defineTrait } from '../world/index.ts';

/** The offsets at which one frame draws its objects, so that they do not jitter. `PixelSnapper` computes them. */
export interface DrawOffsets {
  /** By object slot, x and y in world units. Zero for most objects. */
  readonly offsets: Float64Array;
  /** The rows of `store` whose objects may have an offset, in ascending order, and then `store.end`. */
  listOffsetRows(store: ComponentStore): Int32Array;
}

/** Draws all of a component's rows in one call, instead of a `draw` hook for each. */
export const BatchDrawTrait = defineTrait<(draw: Draw, store: ComponentStore, snapper: DrawOffsets) => void>();
