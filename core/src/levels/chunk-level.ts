import { hypot, seededRandom } from '../math/index.ts';
import {
  GameError,
  InputError,
  type OptionKeys,
  type ReadFile,
  rejectArgument,
  validateCallback,
  validateOptions,
} from '../state/index.ts';
import type { Prefab } from '../world/index.ts';
import { type ChunkContents, ChunkStream } from './chunk-stream.ts';
import type { Level, LevelSource, Placement } from './level.ts';

/** The prefab in each cell of a chunk, in row-major order. */
export interface BlueprintCells {
  readonly columns: number;
  readonly rows: number;
  readonly cells: readonly (Prefab | undefined)[];
}

/** The template of one chunk. `blueprint` in `retick/levels` creates one from a PNG. */
export interface ChunkBlueprint {
  readonly path: string;
  readonly prefabs: readonly Prefab[];
  load(read: ReadFile): Promise<BlueprintCells>;
}

export interface ChunkLevelOptions {
  /** Cells along a chunk's side, and a cell's size in pixels. Chunk 0, 0 has its top left corner at the origin. */
  readonly cells: number;
  readonly cellSize: number;
  /** A chunk takes its blueprint from the last pool whose `from` is at most its distance from chunk 0, 0. */
  readonly pools: readonly { readonly from: number; readonly blueprints: readonly ChunkBlueprint[] }[];
  /** Chunks that are the same in every run, and are not rotated. */
  readonly starters?: readonly {
    readonly x: number;
    readonly y: number;
    readonly blueprint: ChunkBlueprint;
    readonly alwaysActive?: boolean;
  }[];
  /** Chunks whose centres are within this distance of the followed object are active. */
  readonly radius: number;
  /** The name of the object to follow, which is never unloaded. 'player' by default. */
  readonly follow?: string;
  /** Objects to start with, besides those of the blueprints. */
  readonly placements?: readonly Placement[];
}

const MAX_CHUNK_CELLS = 256;
const MAX_CHUNKS_IN_RADIUS = 32;

const OPTION_KEYS: OptionKeys<ChunkLevelOptions> = {
  cells: true,
  cellSize: true,
  pools: true,
  starters: true,
  radius: true,
  follow: true,
  placements: true,
};
const PLACEMENT_KEYS: OptionKeys<Placement> = {
  prefab: true,
  x: true,
  y: true,
  standing: true,
  parts: true,
  link: true,
};

function validateKeys(options: ChunkLevelOptions): void {
  validateOptions('chunkLevel', options, OPTION_KEYS);
  if (!Array.isArray(options?.pools)) rejectArgument('chunkLevel', 'pools', 'an array', options?.pools);
  for (const [index, pool] of options.pools.entries())
    validateOptions(`pools[${index}]`, pool, { from: true, blueprints: true });
  for (const [index, starter] of (options.starters ?? []).entries())
    validateOptions(`starters[${index}]`, starter, { x: true, y: true, blueprint: true, alwaysActive: true });
  for (const [index, placement] of (options.placements ?? []).entries()) {
    validateOptions(`placements[${index}]`, placement, PLACEMENT_KEYS);
    validateCallback(`placements[${index}].link`, placement.link);
  }
}

function validateValues({ cells, cellSize, radius, pools, starters = [] }: ChunkLevelOptions): void {
  const chunkSize = cells * cellSize;
  if (!(Number.isInteger(cells) && cells >= 1 && cells <= MAX_CHUNK_CELLS && cellSize >= 1 && cellSize < Infinity)) {
    throw new GameError(
      `chunkLevel: cells must be an integer from 1 to ${MAX_CHUNK_CELLS}, and cellSize finite and >= 1, ` +
        `got cells=${cells}, cellSize=${cellSize}.`,
    );
  }
  // With a smaller radius, the chunk that contains the followed object could be inactive.
  if (!(radius >= 0.75 * chunkSize && radius <= MAX_CHUNKS_IN_RADIUS * chunkSize)) {
    throw new GameError(
      `chunkLevel: radius must be 0.75 to ${MAX_CHUNKS_IN_RADIUS} times the chunk size ${chunkSize}, got ${radius}.`,
    );
  }
  const starts = pools.map(({ from }) => from);
  if (Math.min(...starts) !== 0 || new Set(starts).size < starts.length) {
    throw new GameError(
      `chunkLevel: pools must have distinct from values with a minimum of 0, got [${starts.join(', ')}].`,
    );
  }
  const empty = pools.find(({ blueprints }) => blueprints.length === 0);
  if (empty) throw new GameError(`chunkLevel: the pool with from=${empty.from} has no blueprints.`);
  const starterKeys = new Set<string>();
  for (const { x, y } of starters) {
    if (!Number.isInteger(x) || !Number.isInteger(y)) {
      throw new GameError(`chunkLevel: a starter's x and y must be integers, got x=${x}, y=${y}.`);
    }
    if (starterKeys.has(`${x},${y}`)) throw new GameError(`chunkLevel: two starters are at chunk ${x}, ${y}.`);
    starterKeys.add(`${x},${y}`);
  }
}

/** An infinite level. A chunk's contents are a function of the seed and its coordinates, and changes to it persist. */
export function chunkLevel(options: ChunkLevelOptions): LevelSource {
  validateKeys(options);
  validateValues(options);
  const { cells, cellSize, radius, follow = 'player', starters = [], placements = [] } = options;
  const pools = options.pools.toSorted((a, b) => a.from - b.from);
  const chunkSize = cells * cellSize;
  const blueprints = [
    ...new Set([...starters.map(({ blueprint }) => blueprint), ...pools.flatMap((pool) => pool.blueprints)]),
  ];

  async function load(read: ReadFile): Promise<Level> {
    const loaded = await Promise.all(blueprints.map((blueprint) => blueprint.load(read)));
    const rotations = new Map(
      blueprints.map((blueprint, index) => [blueprint, createRotations(loaded[index], cells, blueprint.path)]),
    );
    const getContents = (seed: number, x: number, y: number): ChunkContents => {
      const starter = starters.find((candidate) => candidate.x === x && candidate.y === y);
      if (starter) return rotations.get(starter.blueprint)![0];
      const random = seededRandom(seed, x, y);
      const pool = pools.findLast(({ from }) => from <= hypot(x, y) * chunkSize)!;
      return rotations.get(random.pick(pool.blueprints))![random.int(0, 3)];
    };
    const pinned = starters.flatMap(({ x, y, alwaysActive }) => (alwaysActive ? [x, y] : []));
    return {
      left: 0,
      top: 0,
      tileWidth: cellSize,
      tileHeight: cellSize,
      columns: 0,
      rows: 0,
      cells: new Uint16Array(0),
      kinds: [],
      edges: { left: 'open', right: 'open', top: 'open', bottom: 'open' },
      placements,
      layers: [],
      streaming: new ChunkStream({ cells, cellSize, chunkSize, radius, follow, pinned, getContents }),
    };
  }

  return {
    prefabs: [...placements.map(({ prefab }) => prefab), ...blueprints.flatMap((blueprint) => blueprint.prefabs)],
    load,
    withFile(path) {
      throw new InputError("this game's levels are made of chunks, and cannot be read from one file.", path);
    },
  };
}

/** The blueprint rotated clockwise by 0, 90, 180 and 270 degrees. */
function createRotations({ columns, rows, cells }: BlueprintCells, size: number, path: string): ChunkContents[] {
  if (columns !== size || rows !== size)
    throw new InputError(`is ${columns}x${rows}, but a chunk is ${size}x${size}.`, path);
  const rotations = [cells];
  for (let rotation = 0; rotation < 3; rotation++) {
    rotations.push(
      Array.from(cells, (_, cell) => rotations[rotation][(size - 1 - (cell % size)) * size + Math.floor(cell / size)]),
    );
  }
  return rotations.map((rotatedCells) => {
    const cellPlacements = rotatedCells.flatMap((prefab, cell) =>
      prefab ? { prefab, column: cell % size, row: Math.floor(cell / size) } : [],
    );
    let nextIndex = 0;
    return {
      placements: cellPlacements.filter(({ prefab }) => !prefab.cosmetic),
      decorations: cellPlacements.filter(({ prefab }) => prefab.cosmetic),
      placementByCell: rotatedCells.map((prefab) => (prefab && !prefab.cosmetic ? nextIndex++ : -1)),
    };
  });
}
