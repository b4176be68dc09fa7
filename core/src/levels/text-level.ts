import { ControllerTrait } from '../controllers/index.ts';
import { Body, type Edges } from '../physics/index.ts';
import { decodeText, GameError, InputError, rejectArgument, splitLines, validateOptions } from '../state/index.ts';
import { isPrefab, MAX_OBJECTS, type Prefab } from '../world/index.ts';
import { validateEdges } from './edges.ts';
import { createOneWayTops } from './one-way-tops.ts';
import { DEFAULT_EDGES, type Level, type LevelSource, MAX_LEVEL_CELLS, type Placement, type Tile } from './level.ts';
import { type TileLike, toTile } from './tiles.ts';

/** Maps each character of a text level to a tile, a prefab, or an array of both. A dot or a space is empty. */
export type Legend = Readonly<Record<string, TileLike | Prefab | readonly (TileLike | Prefab)[]>>;

export interface TextLevelOptions {
  /** In pixels. 40 by default. */
  readonly tileSize?: number;
  /** By default the sides are walls, the top is open and the bottom is a pit. */
  readonly edges?: Partial<Edges>;
  /** The world position of the top left corner. */
  readonly left?: number;
  readonly top?: number;
  /** Characters that must appear exactly once, such as the player's. */
  readonly once?: string;
}

interface LegendEntry {
  /** 1 plus its tile's index in the level's `kinds`, or 0 for no tile. */
  readonly cellValue: number;
  readonly prefabs: readonly Prefab[];
}

/**
 * A level from rows of characters, or from the path of a text file. An object with gravity is spawned on the bottom
 * edge of its cell, and any other at the centre.
 */
export function textLevel(
  source: readonly string[] | string,
  legend: Legend,
  options: TextLevelOptions = {},
): LevelSource {
  if (typeof source !== 'string' && !Array.isArray(source))
    rejectArgument('textLevel', 'source', 'an array of rows or a path', source);
  const { prefabs, withFile, buildLevel } = createLevelBuilder('textLevel', legend, options);
  const level = typeof source === 'string' ? undefined : buildLevel(source, 'the rows of a textLevel');
  return {
    prefabs,
    withFile,
    level,
    load: async (read) =>
      typeof source === 'string'
        ? buildLevel(splitLines(decodeText(await read(source), source), source), source)
        : level!,
  };
}

/** @internal */
interface LevelBuilder extends Pick<LevelSource, 'prefabs' | 'withFile'> {
  buildLevel(lines: readonly string[], file: string): Level;
}

/** Validates a legend and its options, for the function named `caller`. @internal */
export function createLevelBuilder(caller: string, legend: Legend, options: TextLevelOptions): LevelBuilder {
  if (typeof legend !== 'object' || legend === null) rejectArgument(caller, 'legend', 'an object', legend);
  validateOptions(caller, options, { tileSize: true, edges: true, left: true, top: true, once: true });
  validateEdges(caller, options.edges);
  const { tileSize = 40, left = 0, top = 0 } = options;
  if (!(tileSize > 0) || !Number.isFinite(tileSize + left + top)) {
    throw new GameError(
      `${caller}: tileSize must be finite and > 0, and left and top finite, got tileSize=${tileSize}, left=${left}, top=${top}.`,
    );
  }
  const kinds: Tile[] = [];
  const entries = new Map<string, LegendEntry>();
  for (const [symbol, entry] of Object.entries(legend)) {
    const items: readonly (TileLike | Prefab)[] = Array.isArray(entry) ? entry : [entry];
    const tiles = items.filter((item): item is TileLike => !isPrefab(item)).map(toTile);
    if ([...symbol.normalize()].length !== 1)
      throw new GameError(`${caller}: a legend key must be one character, got "${symbol}".`);
    if (tiles.length > 1)
      throw new GameError(`${caller}: legend["${symbol}"] must have at most one tile, got ${tiles.length}.`);
    if (tiles[0] && !kinds.includes(tiles[0])) kinds.push(tiles[0]);
    entries.set(symbol.normalize(), { cellValue: kinds.indexOf(tiles[0]) + 1, prefabs: items.filter(isPrefab) });
  }

  const buildLevel = (lines: readonly string[], file: string): Level => {
    const { placements, ...cells } = parseRows(lines, file, entries, { ...options, tileSize, left, top });
    const grid = { ...cells, left, top, tileWidth: tileSize, tileHeight: tileSize, kinds };
    const edges = { ...DEFAULT_EDGES, ...options.edges };
    return { ...grid, edges, placements: placements.concat(createOneWayTops(grid)), layers: [] };
  };
  return {
    prefabs: [
      ...[...entries.values()].flatMap((entry) => entry.prefabs),
      ...kinds.flatMap((kind) => kind.prefab ?? []),
    ],
    withFile: (path) => textLevel(path, legend, options),
    buildLevel,
  };
}

function parseRows(
  lines: readonly string[],
  file: string,
  entries: ReadonlyMap<string, LegendEntry>,
  { tileSize, left, top, once = '' }: TextLevelOptions & Record<'tileSize' | 'left' | 'top', number>,
): Pick<Level, 'columns' | 'rows' | 'cells' | 'placements'> {
  // Editors add and strip trailing spaces and trailing blank lines, so both are ignored.
  const trimmed = lines.map((line) => line.trimEnd().normalize());
  const rows = trimmed.findLastIndex((line) => line !== '') + 1;
  const columns = trimmed.reduce(
    (maxLength, line) => Math.max(maxLength, line.length - (line.match(/[\udc00-\udfff]/g)?.length ?? 0)),
    0,
  );
  if (rows === 0) throw new InputError('the level is empty.', file, 1);
  if (rows * columns > MAX_LEVEL_CELLS)
    throw new InputError(`${columns}x${rows} is over the limit of ${MAX_LEVEL_CELLS} cells.`, file);

  const cells = new Uint16Array(rows * columns);
  const placements: Placement[] = [];
  const onceOccurrences = new Map(Array.from(once, (symbol) => [entries.get(symbol), { symbol, line: 0 }]));
  for (let row = 0; row < rows; row++) {
    let column = -1;
    for (const symbol of trimmed[row]) {
      column++;
      // Letter case matters only where the legend uses both.
      const entry =
        entries.get(symbol) ?? (isEmpty(symbol) ? undefined : resolveOtherCase(symbol, entries, file, row, column));
      if (!entry) continue;
      const occurrence = onceOccurrences.get(entry);
      if (occurrence?.line)
        throw new InputError(
          `a second "${occurrence.symbol}". The first is on line ${occurrence.line}.`,
          file,
          row + 1,
        );
      if (occurrence) occurrence.line = row + 1;
      cells[row * columns + column] = entry.cellValue;
      for (const prefab of entry.prefabs) {
        const standing = hasGravity(prefab);
        placements.push({
          prefab,
          x: left + (column + 0.5) * tileSize,
          y: top + (row + (standing ? 1 : 0.5)) * tileSize,
          standing,
        });
      }
      if (placements.length > MAX_OBJECTS)
        throw new InputError(`over the limit of ${MAX_OBJECTS} objects.`, file, row + 1);
    }
  }
  const missing = [...onceOccurrences.values()].find(({ line }) => line === 0);
  if (missing) throw new InputError(`the level needs one "${missing.symbol}", and has none.`, file, 1);
  return { columns, rows, cells, placements };
}

const isEmpty = (symbol: string): boolean => symbol === '.' || symbol === ' ' || symbol === '\u00a0';

function resolveOtherCase(
  symbol: string,
  entries: ReadonlyMap<string, LegendEntry>,
  file: string,
  row: number,
  column: number,
): LegendEntry {
  const entry = entries.get(symbol.toUpperCase()) ?? entries.get(symbol.toLowerCase());
  if (entry) return entry;
  const cause =
    symbol === '\t'
      ? 'a tab, whose width is unknown. Use spaces or dots.'
      : `${JSON.stringify(symbol)}, which is not in the legend: ${[...entries.keys()].join(' ')}`;
  throw new InputError(`column ${column + 1} has ${cause}`, file, row + 1);
}

function hasGravity({ parts }: Prefab): boolean {
  return parts.some(
    ({ definition, values }) =>
      ControllerTrait.find(definition)?.hasGravity || (definition === Body.definition && Number(values.gravity) > 0),
  );
}
