// A complexity budget: with templates and compression, a small file can instantiate a large shape or distinct tiles
// millions of times.
import { InputError } from '../../state/index.ts';
import type { Outline } from '../map/geometry.ts';
import type { Properties } from '../map/object.ts';
import type { DocumentTile } from '../map/map-document.ts';

const MAX_COMPLEXITY = 8_000_000;
const BASE_COMPLEXITY = 16;

/** Adds one object, or one distinct tile of a layer, to the map's complexity. Throws past `MAX_COMPLEXITY`. */
export type ComplexityCounter = (
  outlines: readonly Outline[],
  properties: Properties,
  tile: DocumentTile | undefined,
) => void;

export function createComplexityCounter(file: string): ComplexityCounter {
  let complexity = 0;
  return (outlines, properties, tile) => {
    complexity += BASE_COMPLEXITY + Object.keys(properties).length + (tile?.frames.length ?? 0);
    for (const { points } of outlines) complexity += points.length;
    if (complexity <= MAX_COMPLEXITY) return;
    throw new InputError(
      `its objects and tiles exceed the limit of ${MAX_COMPLEXITY} points, properties and frames`,
      file,
    );
  };
}
