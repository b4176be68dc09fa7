// The values of `$tiles` and `$chunks` in a saved game. They are arrays, like every other value of a save.
import { hashKey, InputError } from '../state/index.ts';
import { MAX_COORDINATE, type StateValue } from '../world/index.ts';

/** Tiles are saved in square blocks with this many cells a side. */
export const BLOCK_SIZE = 16;

/** A tile's name, or null for no tile, and the row-major indexes in the block of the cells that were set to it. */
type TileGroup = [name: string | null, cells: number[]];
/** `fingerprint` is that of the block's original collision. */
type SavedBlock = [blockColumn: number, blockRow: number, fingerprint: number, groups: TileGroup[]];
export type SavedTiles = [columns: number, rows: number, blocks: SavedBlock[]];

/** `startHooks` names its components that have a gameplay start hook. */
export type SavedPrefab = [name: string, fingerprint: number, isPlacedByLevel: boolean, startHooks: string[]];
/**
 * `['Body.vx', 3]` is a field, and `['Ai.target', 2, 'ref']` a reference. `['Ai', 'added']`, `'removed'` and `'pending'`
 * describe a component. `['$random', [key, drawCount, spawnCount]]` is the object's random stream, and
 * `['$persistent', true]` its flag.
 */
export type SavedEntry = [name: string, value: StateValue, tag?: 'ref'];
/** `prefab` is an index into the save's own table of prefabs. */
export type SavedObject = [prefab: number, x: number, y: number, angle: number, entries: SavedEntry[]];
/** `fingerprint` is that of the blueprint's occupied cells. */
export type SavedChunk = [
  x: number,
  y: number,
  fingerprint: number,
  started: boolean,
  removed: [prefab: number, cells: number[]][],
  objects: SavedObject[],
];
export type SavedChunks = [
  cells: number,
  cellSize: number,
  prefabs: SavedPrefab[],
  persistentObjects: SavedObject[],
  chunks: SavedChunk[],
];

export function computeFingerprint(value: unknown): number {
  return hashKey(JSON.stringify(value)).low >>> 0;
}

type Validator = (value: unknown, path: string) => void;

function createValidator(expected: string, isValid: (value: unknown) => boolean): Validator {
  return (value, path) => {
    if (isValid(value)) return;
    throw new InputError(`In the saved game, ${path} must be ${expected}, got ${JSON.stringify(value)?.slice(0, 60)}.`);
  };
}

function createIntegerValidator(min: number, max: number): Validator {
  const isValid = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
  return createValidator(`an integer from ${min} to ${max}`, isValid);
}

function createArrayValidator(validateItem: Validator): Validator {
  return (value, path) => {
    createValidator('an array', Array.isArray)(value, path);
    for (const [index, item] of (value as unknown[]).entries()) validateItem(item, `${path}[${index}]`);
  };
}

function createTupleValidator(...validators: Validator[]): Validator {
  const { length } = validators;
  const validateLength = createValidator(
    `an array of ${length} items`,
    (value) => Array.isArray(value) && value.length === length,
  );
  return (value, path) => {
    validateLength(value, path);
    for (const [index, validate] of validators.entries()) validate((value as unknown[])[index], `${path}[${index}]`);
  };
}

const MAX_UINT32 = 0xffff_ffff;

export function validateSavedTiles(value: unknown): void {
  const uint32 = createIntegerValidator(0, MAX_UINT32);
  const name = createValidator('a tile name or null', (item) => item === null || typeof item === 'string');
  const cells = createArrayValidator(createIntegerValidator(0, BLOCK_SIZE * BLOCK_SIZE - 1));
  const block = createTupleValidator(uint32, uint32, uint32, createArrayValidator(createTupleValidator(name, cells)));
  createTupleValidator(uint32, uint32, createArrayValidator(block))(value, '$tiles');

  const [columns, rows, blocks] = value as SavedTiles;
  for (const [index, [blockColumn, blockRow, , groups]] of blocks.entries()) {
    const isInLevel = (cell: unknown): boolean =>
      blockColumn * BLOCK_SIZE + (Number(cell) % BLOCK_SIZE) < columns &&
      blockRow * BLOCK_SIZE + Math.floor(Number(cell) / BLOCK_SIZE) < rows;
    const validateCells = createArrayValidator(createValidator(`a cell of the ${columns}x${rows} level`, isInLevel));
    for (const [group, [, groupCells]] of groups.entries())
      validateCells(groupCells, `$tiles[2][${index}][3][${group}][1]`);
  }
}

function isSavedEntry(entry: unknown): boolean {
  if (!Array.isArray(entry) || typeof entry[0] !== 'string') return false;
  const [name, value, tag] = entry;
  if (entry.length === 3) return tag === 'ref' && name.includes('.') && [value].flat().every(Number.isInteger);
  if (entry.length !== 2) return false;
  if (name === '$persistent') return value === true;
  if (name === '$random') return Array.isArray(value) && value.length === 3 && value.every(Number.isInteger);
  return name.includes('.') || ['added', 'removed', 'pending'].includes(value);
}

export function validateSavedChunks(value: unknown): void {
  const uint32 = createIntegerValidator(0, MAX_UINT32);
  const number = createValidator('a finite number', Number.isFinite);
  const string = createValidator('a string', (item) => typeof item === 'string');
  const boolean = createValidator('true or false', (item) => typeof item === 'boolean');
  const coordinate = createValidator(
    `a number from ${-MAX_COORDINATE} to ${MAX_COORDINATE}`,
    (item) => typeof item === 'number' && Math.abs(item) <= MAX_COORDINATE,
  );
  // The tuple's items are validated in order, so these two are valid by the time that their limits apply.
  const [cellCount, , prefabs] = Array.isArray(value) ? value : [];
  const prefabIndex = createIntegerValidator(0, prefabs?.length - 1);
  const cells = createArrayValidator(
    createIntegerValidator(0, Number.isInteger(cellCount) ? cellCount * cellCount - 1 : 0),
  );
  const entries = createArrayValidator(createValidator('a field or component entry', isSavedEntry));
  const objects = createArrayValidator(createTupleValidator(prefabIndex, coordinate, coordinate, number, entries));
  const chunkCoordinate = createIntegerValidator(-MAX_COORDINATE, MAX_COORDINATE);
  const removed = createArrayValidator(createTupleValidator(prefabIndex, cells));
  createTupleValidator(
    uint32,
    number,
    createArrayValidator(createTupleValidator(string, uint32, boolean, createArrayValidator(string))),
    objects,
    createArrayValidator(createTupleValidator(chunkCoordinate, chunkCoordinate, uint32, boolean, removed, objects)),
  )(value, '$chunks');
}
