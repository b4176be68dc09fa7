import { GameError, listEntries } from '../state/index.ts';
import type { World } from '../world/index.ts';
import type { Level, Tile } from './level.ts';
import { BLOCK_SIZE, computeFingerprint, type SavedTiles } from './saved-level-format.ts';
import { levelOf, setTile, tileAt, toTile } from './tiles.ts';

/** How a saved game's names map to the current game, and where to report what does not map. */
export interface SaveMapping {
  readonly tileNames: ReadonlyMap<Tile, string>;
  readonly renames: ReadonlyMap<string, string>;
  reportDropped(message: string): void;
}

interface Cell {
  readonly column: number;
  readonly row: number;
}

function getDefaultName(kind: Tile): string {
  const builtInName = (['solid', 'oneWay'] as const).find((name) => toTile(name) === kind);
  const shapes = kind.shapes ? ` ${JSON.stringify(kind.shapes)}` : '';
  return builtInName ?? `${kind.prefab?.name ?? `unnamed ${kind.collision}`}${shapes}`;
}

/** The level's tiles by name. A name identifies a tile only if no other has it. */
function groupTilesByName({ kinds }: Level, tileNames: SaveMapping['tileNames']): Map<string, Tile[]> {
  return Map.groupBy(kinds, (kind) => tileNames.get(kind) ?? getDefaultName(kind));
}

function listChangedCells(world: World): Cell[] {
  return listEntries(world.shared.tiles)
    .map(([key]) => key.split(',').map(Number))
    .map(([column, row]) => ({ column, row }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
}

function getBlockKey({ column, row }: Cell): string {
  return `${Math.floor(column / BLOCK_SIZE)},${Math.floor(row / BLOCK_SIZE)}`;
}

/** It covers collision only, so that a change of art, name or legend order keeps it. */
function computeBlockFingerprint(level: Level, blockColumn: number, blockRow: number): number {
  const { columns, rows, cells, kinds } = level;
  const collisions: unknown[] = [];
  for (let row = blockRow * BLOCK_SIZE; row < Math.min(rows, (blockRow + 1) * BLOCK_SIZE); row++) {
    for (let column = blockColumn * BLOCK_SIZE; column < Math.min(columns, (blockColumn + 1) * BLOCK_SIZE); column++) {
      const kind = kinds[cells[row * columns + column] - 1];
      collisions.push(kind ? [kind.collision, kind.shapes] : 0);
    }
  }
  return computeFingerprint(collisions);
}

export function exportTiles(world: World, tileNames: SaveMapping['tileNames']): SavedTiles {
  const level = levelOf(world);
  const uniqueNames = new Map(
    [...groupTilesByName(level, tileNames)].flatMap(([name, kinds]) => (kinds.length === 1 ? [[kinds[0], name]] : [])),
  );
  const getTileName = ({ column, row }: Cell): string | null => {
    const kind = tileAt(world, column, row);
    if (!kind || uniqueNames.has(kind)) return kind ? uniqueNames.get(kind)! : null;
    throw new GameError(
      `world.save: the tile at column ${column}, row ${row} of ${world.level} has no unique name. Name it in levelChanges({ tiles }).`,
    );
  };
  const getCellIndex = ({ column, row }: Cell): number => (row % BLOCK_SIZE) * BLOCK_SIZE + (column % BLOCK_SIZE);
  const blocks = Array.from(
    Map.groupBy(listChangedCells(world), getBlockKey),
    ([key, cells]): SavedTiles[2][number] => {
      const [blockColumn, blockRow] = key.split(',').map(Number);
      return [
        blockColumn,
        blockRow,
        computeBlockFingerprint(level, blockColumn, blockRow),
        Array.from(Map.groupBy(cells, getTileName), ([name, group]) => [name, group.map(getCellIndex)]),
      ];
    },
  );
  return [level.columns, level.rows, blocks];
}

/** Replaces the changes that the game's `start` has made with the saved ones, wherever those still apply. */
export function importTiles(world: World, [columns, rows, blocks]: SavedTiles, mapping: SaveMapping): void {
  const level = levelOf(world);
  const { tileNames, renames, reportDropped } = mapping;
  if (columns !== level.columns || rows !== level.rows) {
    if (blocks.length > 0)
      reportDropped(`All tiles: the level was ${columns}x${rows}, and is ${level.columns}x${level.rows}.`);
    return;
  }
  const editedBlocks = new Set(
    blocks.flatMap(([blockColumn, blockRow, fingerprint]) =>
      fingerprint === computeBlockFingerprint(level, blockColumn, blockRow) ? [] : `${blockColumn},${blockRow}`,
    ),
  );
  for (const cell of listChangedCells(world)) {
    if (!editedBlocks.has(getBlockKey(cell)))
      setTile(world, cell.column, cell.row, level.kinds[level.cells[cell.row * columns + cell.column] - 1]);
  }
  const tilesByName = groupTilesByName(level, tileNames);
  // A save may be older than a tile's explicit name.
  const tilesByDefaultName = groupTilesByName(level, new Map());
  const findTiles = (name: string): Tile[] =>
    tilesByName.get(name) ?? tilesByName.get(renames.get(name)!) ?? tilesByDefaultName.get(name) ?? [];
  for (const [blockColumn, blockRow, , groups] of blocks) {
    const [left, top] = [blockColumn * BLOCK_SIZE, blockRow * BLOCK_SIZE];
    if (editedBlocks.has(`${blockColumn},${blockRow}`)) {
      reportDropped(`The tiles of the block at column ${left}, row ${top}: the level was edited there.`);
      continue;
    }
    for (const [name, cells] of groups) {
      const kinds = name === null ? [undefined] : findTiles(name);
      if (kinds.length !== 1) reportDropped(`The tile "${name}": the level has ${kinds.length} tiles of that name.`);
      else
        for (const cell of cells)
          setTile(world, left + (cell % BLOCK_SIZE), top + Math.floor(cell / BLOCK_SIZE), kinds[0]);
    }
  }
}
