import {
  type ChunkBlueprint,
  DEFAULT_EDGES,
  type Level,
  type LevelSource,
  type Placement,
  type Tile,
  type TileLike,
  toTile,
  validateEdges,
} from '../levels/index.ts';
import type { Edges } from '../physics/index.ts';
import { GameError, InputError, type ReadFile, validateOptions } from '../state/index.ts';
import { isPrefab, type Prefab } from '../world/index.ts';
import { addPlacement } from './add-placement.ts';
import { decodePng } from './png.ts';

/** Maps colours to contents, or to `null` for an empty cell. A key is `#rrggbb` for an opaque colour, or `#rrggbbaa`. */
export type ColourTable<T> = Readonly<Record<string, T | null>>;

export interface BlueprintOptions {
  /** The width and height of the cell that one pixel represents. */
  readonly cellSize: number;
  readonly edges?: Partial<Edges>;
}

/** The maximum difference per channel at which a colour is treated as a table colour altered by colour conversion. */
const NEAR_COLOUR_TOLERANCE = 2;

/** Maps each 0xRRGGBBAA colour to its one-based index in `table`. */
function indexColours(table: ColourTable<unknown>): Map<number, number> {
  const colourIndices = new Map<number, number>();
  for (const key of Object.keys(table)) {
    if (!/^#([\da-f]{2}){3,4}$/i.test(key))
      throw new GameError(`The blueprint colour "${key}" must be #rrggbb or #rrggbbaa.`);
    const colour = Number.parseInt(key.slice(1).padEnd(8, 'f'), 16);
    if (colour % 256 === 0) throw new GameError(`The blueprint colour "${key}" is transparent, which is always empty.`);
    if (colourIndices.has(colour)) throw new GameError(`The blueprint colour "${key}" is listed twice.`);
    colourIndices.set(colour, colourIndices.size + 1);
  }
  return colourIndices;
}

function formatColour(colour: number): string {
  return `#${colour.toString(16).padStart(8, '0').replace(/ff$/, '')}`;
}

function isNearColour(a: number, b: number): boolean {
  for (let shift = 0; shift < 32; shift += 8) {
    if (Math.abs(((a >>> shift) & 255) - ((b >>> shift) & 255)) > NEAR_COLOUR_TOLERANCE) return false;
  }
  return true;
}

async function readCells(
  path: string,
  colourIndices: Map<number, number>,
  read: ReadFile,
): Promise<Pick<Level, 'columns' | 'rows' | 'cells'>> {
  const { width: columns, height: rows, data } = decodePng(await read(path), path);
  const pixels = new DataView(data.buffer);
  const tableColours = [...colourIndices.keys()];
  let lastEmptyColour = 0;
  const cells = new Uint16Array(columns * rows).map((_, i) => {
    const colour = pixels.getUint32(i * 4);
    const colourIndex = colourIndices.get(colour);
    if (colourIndex !== undefined) return colourIndex;
    if (colour === lastEmptyColour || colour % 256 === 0) return 0;
    const nearColour = tableColours.find((candidate) => isNearColour(candidate, colour));
    if (nearColour !== undefined) {
      const [actual, expected] = [colour, nearColour].map(formatColour);
      const cause = `the pixel at x=${i % columns}, y=${Math.floor(i / columns)} is ${actual}, which is not in the colour table but is close to ${expected}`;
      throw new InputError(`${cause}. Repaint it, or add '${actual}': null to the table to leave it empty.`, path);
    }
    lastEmptyColour = colour;
    return 0;
  });
  return { columns, rows, cells };
}

/** A blueprint for `chunkLevel`. Transparent pixels, and colours that are not in the table, are empty. */
export function blueprint(path: string, table: ColourTable<Prefab>): ChunkBlueprint {
  const colourIndices = indexColours(table);
  const prefabs = Object.values(table).map((entry) => entry ?? undefined);
  const invalidKey = Object.keys(table).find((key) => table[key] !== null && !isPrefab(table[key]));
  if (invalidKey) throw new GameError(`The blueprint colour "${invalidKey}" must map to a prefab or null.`);
  return {
    path,
    prefabs: [...new Set(prefabs.filter((prefab) => prefab !== undefined))],
    async load(read) {
      const { columns, rows, cells } = await readCells(path, colourIndices, read);
      return {
        columns,
        rows,
        cells: Array.from(cells, (colourIndex) => (colourIndex === 0 ? undefined : prefabs[colourIndex - 1])),
      };
    },
  };
}

/** A level from a PNG. Each pixel is a cell, which is empty or holds a tile or an object at its centre. */
export function blueprintLevel(
  path: string,
  table: ColourTable<Prefab | TileLike>,
  options: BlueprintOptions,
): LevelSource {
  const colourIndices = indexColours(table);
  validateOptions('blueprintLevel', options, { cellSize: true, edges: true });
  validateEdges('blueprintLevel', options?.edges);
  const cellSize = options?.cellSize;
  if (!(cellSize > 0 && cellSize < Infinity))
    throw new GameError(`blueprintLevel: cellSize must be finite and > 0, got ${cellSize}.`);
  const entries = Object.values(table).map((entry) => (entry === null || isPrefab(entry) ? entry : toTile(entry)));
  const kinds = [...new Set(entries.filter((entry): entry is Tile => entry !== null && !isPrefab(entry)))];
  const kindIndices = [0, ...entries.map((entry) => kinds.indexOf(entry as Tile) + 1)];
  return {
    prefabs: [...new Set(entries.flatMap((entry) => (entry && isPrefab(entry) ? entry : (entry?.prefab ?? []))))],
    async load(read) {
      const { columns, rows, cells } = await readCells(path, colourIndices, read);
      const placements: Placement[] = [];
      cells.forEach((colourIndex, i) => {
        cells[i] = kindIndices[colourIndex];
        if (colourIndex === 0 || cells[i] !== 0 || entries[colourIndex - 1] === null) return;
        const [x, y] = [((i % columns) + 0.5) * cellSize, (Math.floor(i / columns) + 0.5) * cellSize];
        addPlacement(placements, { prefab: entries[colourIndex - 1] as Prefab, x, y }, path);
      });
      const edges = { ...DEFAULT_EDGES, ...options.edges };
      return {
        left: 0,
        top: 0,
        tileWidth: cellSize,
        tileHeight: cellSize,
        columns,
        rows,
        cells,
        kinds,
        edges,
        placements,
        layers: [],
      };
    },
    withFile: (otherPath) => blueprintLevel(otherPath, table, options),
  };
}
