import {
  type ChunkBlueprint,
  chunkLevel,
  generatedLevel,
  type LevelSource,
  type Placement,
  prefab,
  textLevel,
} from '../../index.ts';
import type { Scene } from './scene.ts';

const CHUNK_CELLS = 3;

/** The levels that `scene.levelNames` lists. */
export function generateLevels(scene: Scene, placements: readonly Placement[]): Record<string, LevelSource> {
  const levels: Record<string, LevelSource> = {
    first: generateTileLevel(scene, 'first', 'second', placements),
    second: generateTileLevel(scene, 'second', 'first', placements.toReversed()),
  };
  if (scene.levelNames.includes('generated(1)')) levels.generated = generateGeneratedLevel(scene, placements);
  return scene.levelNames.includes('chunks') ? { ...levels, chunks: generateChunkLevel(scene, placements) } : levels;
}

function generateTileLevel(
  scene: Scene,
  name: string,
  neighbourName: string,
  placements: readonly Placement[],
): LevelSource {
  const { columns, rows, tileSize, left, top, width, height, edges } = scene;
  const grid = Array.from({ length: rows }, () => Array.from({ length: columns }, () => '.'));
  // Levels with different tile kinds put their terrain objects in different slots.
  const tiles = scene.tiles.filter(({ symbol }) => name === 'first' || scene.createRandom(symbol).chance(0.5));
  for (const { symbol, density, isFloor } of tiles) {
    if (isFloor) grid[rows - 1].fill(symbol);
    const random = scene.createRandom(`${name} ${symbol}`);
    for (let remaining = density * columns * rows; remaining > 0;) {
      const [column, row] = [random.int(0, columns - 1), random.int(0, rows - 1)];
      const [columnStep, rowStep] = random.pick([
        [1, 0],
        [1, 0],
        [0, 1],
        [1, -1],
      ]);
      for (let index = random.int(0, 4); index >= 0; index--, remaining--) {
        const cells = grid[row + index * rowStep];
        if (cells?.[column + index * columnStep]) cells[column + index * columnStep] = symbol;
      }
    }
  }
  const lines = grid.map((cells) => cells.join(''));
  if (lines.some((line) => /[^.]/.test(line))) scene.levelRows.set(name, lines);
  const legend = Object.fromEntries(tiles.map(({ symbol, tile }) => [symbol, tile]));
  const source = textLevel(lines, legend, { tileSize, left, top, edges });
  const neighbours = scene.hasNeighbours
    ? [-width, width].map((offset) => ({ name: neighbourName, left: left + offset, top, width, height }))
    : undefined;
  const level = { ...source.level!, placements: [...placements, ...source.level!.placements], neighbours };
  return { ...source, prefabs: [...source.prefabs, ...placements.map((placement) => placement.prefab)], level };
}

function generateGeneratedLevel(scene: Scene, placements: readonly Placement[]): LevelSource {
  const { columns, rows, tileSize, left, top, edges } = scene;
  const entries = [...scene.tiles.map(({ tile }) => tile), ...placements.slice(-8).map(({ prefab: placed }) => placed)];
  const symbols = entries.map((_, index) => String.fromCharCode(0x4e00 + index));
  return generatedLevel(
    (random, floor) =>
      Array.from({ length: rows + floor }, () =>
        Array.from({ length: columns }, () => (symbols[0] && random.chance(0.08) ? random.pick(symbols) : '.')).join(
          '',
        ),
      ),
    Object.fromEntries(entries.map((entry, index) => [symbols[index], entry])),
    { tileSize, left, top, edges },
  );
}

function generateChunkLevel(scene: Scene, placements: readonly Placement[]): LevelSource {
  const random = scene.createRandom('chunk level');
  const prefabs = scene.spawnablePrefabs;
  const generateBlueprint = (): ChunkBlueprint => {
    const cells = Array.from({ length: CHUNK_CELLS * CHUNK_CELLS }, () =>
      random.chance(0.25) ? random.pick(prefabs) : undefined,
    );
    return {
      path: 'generated',
      prefabs: cells.filter((cell) => cell !== undefined),
      load: async () => ({ columns: CHUNK_CELLS, rows: CHUNK_CELLS, cells }),
    };
  };
  const cellSize = scene.unit * random.pick([1.5, 3]);
  const chunkSize = CHUNK_CELLS * cellSize;
  return chunkLevel({
    cells: CHUNK_CELLS,
    cellSize,
    radius: chunkSize * random.range(0.8, 1.8),
    pools: [0, 2 * chunkSize].map((from) => ({ from, blueprints: [generateBlueprint(), generateBlueprint()] })),
    starters: [{ x: 0, y: 0, blueprint: generateBlueprint(), alwaysActive: random.chance(0.5) }],
    // Chunks need an object to follow.
    placements: scene.elements.has('player') ? placements : [...placements, { prefab: prefab('player'), x: 0, y: 0 }],
  });
}
