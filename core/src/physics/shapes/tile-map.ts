import {
  EMPTY_MAP,
  findChangedKeys,
  GameError,
  getEntry,
  type PersistentMap,
  Table,
  withEntry,
} from '../../state/index.ts';
import { FLAGS, type Prefab, prefab, TERRAIN, type World } from '../../world/index.ts';
import type { ChangedAreas } from './changed-areas.ts';
import { AABB_MAX, AABB_MIN } from './columns.ts';
import type { Terrain, TileKind } from './terrain.ts';

// The role bits of a kind of tile.
export const SOLID = 1;
export const ONE_WAY = 2;
export const TRIGGER = 4;
export const SHAPED = 8;
export const BLOCKS = SOLID | ONE_WAY;

/** The proxy for the level's edges, and for all tiles that have no prefab of their own. */
export const TERRAIN_PREFAB: Prefab = prefab('terrain');

const ROLES = { solid: SOLID, oneWay: ONE_WAY, trigger: TRIGGER, none: 0 };
const SIDES = ['left', 'top', 'right', 'bottom'] as const;

const presentKinds = new WeakMap<Terrain, Uint8Array>();

function getPresentKinds(terrain: Terrain): Uint8Array {
  let present = presentKinds.get(terrain);
  if (present) return present;
  present = new Uint8Array(terrain.kinds.length + 1);
  for (let cell = 0; cell < terrain.cells.length; cell++) present[terrain.cells[cell]] = 1;
  presentKinds.set(terrain, present);
  return present;
}

/** The current level's tiles, with the changes that gameplay has made to them. */
export class TileMap {
  terrain!: Terrain;
  /** The level's own array, until a tile is changed. */
  cells: Uint16Array = new Uint16Array(0);
  /** Incremented whenever `cells` changes, for caches that are derived from it. */
  version = 0;
  columns = 0;
  rows = 0;
  /** Left, top, right and bottom. */
  readonly extent = new Float64Array(4);
  /** A tile's width and height, and their reciprocals. */
  readonly size = new Float64Array(4);
  /** A bit for each side of `extent`. */
  wallSides = 0;
  pitSides = 0;
  /** Indexed by cell value. */
  roles = new Uint8Array(1);
  layers = new Int32Array(1);
  /** The union of the roles of the kinds in use. */
  rolesInUse = 0;
  /** Whether any of the level's kinds, in use or not, blocks with less than its full cell. */
  hasShapes = false;
  /** Snapshot state: the row offset of each cell value's proxy object. Index 0 is for the level's edges. */
  readonly proxyObjects = new Table(1);
  readonly #world: World;
  readonly #changedAreas: ChangedAreas;
  #appliedChanges: PersistentMap = EMPTY_MAP;

  constructor(world: World, changedAreas: ChangedAreas) {
    this.#changedAreas = changedAreas;
    this.#world = world;
  }

  /** Synchronises the cells with `terrain` and the tile changes in the world's state. */
  setTerrain(terrain: Terrain): void {
    if (terrain !== this.terrain) this.#loadTerrain(terrain);
    const { tiles } = this.#world.shared;
    if (tiles === this.#appliedChanges) return;
    if (this.cells === terrain.cells) this.cells = terrain.cells.slice();
    for (const key of findChangedKeys(this.#appliedChanges, tiles)) {
      const [column, row] = key.split(',').map(Number);
      const cell = row * this.columns + column;
      this.cells[cell] = Number(getEntry(tiles, key) ?? terrain.cells[cell]);
      this.rolesInUse |= this.roles[this.cells[cell]];
      this.#addChangedArea(column, row);
    }
    this.#appliedChanges = tiles;
    this.version++;
  }

  #addChangedArea(column: number, row: number): void {
    const area = this.#changedAreas.addArea();
    const { floats } = this.#changedAreas;
    for (let axis = 0; axis < 2; axis++) {
      floats[area + AABB_MIN + axis] = this.extent[axis] + (axis === 0 ? column : row) * this.size[axis];
      floats[area + AABB_MAX + axis] = floats[area + AABB_MIN + axis] + this.size[axis];
    }
  }

  #loadTerrain(terrain: Terrain): void {
    const { left, top, tileWidth, tileHeight, columns, rows, kinds, edges } = terrain;
    this.terrain = terrain;
    this.version++;
    this.#changedAreas.coversLevel = true;
    this.cells = terrain.cells;
    this.#appliedChanges = EMPTY_MAP;
    this.columns = columns;
    this.rows = rows;
    this.extent.set([left, top, left + columns * tileWidth, top + rows * tileHeight]);
    this.size.set([tileWidth, tileHeight, 1 / tileWidth, 1 / tileHeight]);
    const computeSideMask = (edge: string): number =>
      SIDES.reduce((bits, side, bit) => bits | (+(edges[side] === edge) << bit), 0);
    this.wallSides = computeSideMask('wall');
    this.pitSides = computeSideMask('pit');
    this.roles = Uint8Array.from([0, ...kinds.map((kind) => ROLES[kind.collision] | (kind.shapes ? SHAPED : 0))]);
    this.hasShapes = this.roles.some((role) => role & SHAPED && role & BLOCKS);
    this.layers = Int32Array.from([0, ...kinds.map((kind) => kind.layer ?? 1)]);
    this.rolesInUse = getPresentKinds(terrain).reduce(
      (roles, isPresent, value) => roles | (isPresent && this.roles[value]),
      0,
    );
  }

  /** Spawns the proxy objects of a level that has just started. */
  spawnProxyObjects(): void {
    this.proxyObjects.end = 0;
    this.#changedAreas.coversLevel = true;
    for (let value = 0; value <= this.terrain.kinds.length; value += 2) this.proxyObjects.append();
    for (const [value, isPresent] of getPresentKinds(this.terrain).entries())
      if (isPresent || value === 0) this.#ensureProxyObject(value);
  }

  #ensureProxyObject(value: number): void {
    const proxies = this.proxyObjects.ints;
    if (proxies[value] !== 0) return;
    const { kinds } = this.terrain;
    const prefab = kinds[value - 1]?.prefab;
    const samePrefabValue = prefab
      ? kinds.findIndex((kind, index) => kind.prefab === prefab && proxies[index + 1] !== 0) + 1
      : 0;
    if (samePrefabValue > 0 || (!prefab && value > 0)) proxies[value] = proxies[samePrefabValue];
    else {
      const { rowOffset, objects } = this.#world.spawn(prefab ?? TERRAIN_PREFAB);
      objects.ints[2 * rowOffset + FLAGS] |= TERRAIN;
      proxies[value] = rowOffset;
    }
  }

  contains(column: number, row: number): boolean {
    return (
      Number.isInteger(column) &&
      Number.isInteger(row) &&
      column >= 0 &&
      row >= 0 &&
      column < this.columns &&
      row < this.rows
    );
  }

  getTileKind(column: number, row: number): TileKind | undefined {
    const value = this.contains(column, row) ? this.cells[row * this.columns + column] : 0;
    return value === 0 ? undefined : this.terrain.kinds[value - 1];
  }

  /** For probes: the name of the tile's prefab, or else its collision type, or `empty`. */
  getTileName(column: number, row: number): string {
    const kind = this.getTileKind(column, row);
    return kind?.prefab?.name ?? kind?.collision ?? 'empty';
  }

  /** Returns whether anything changed. */
  set(column: number, row: number, kind: TileKind | undefined): boolean {
    const world = this.#world;
    world.objectTable.phaseGuard.assertGameplayPhase('change a tile');
    if (!this.contains(column, row)) {
      throw new GameError(
        `setTile: column and row must be integers within the level's ${this.columns} columns and ${this.rows} rows, got column=${column}, row=${row}.`,
      );
    }
    const value = kind ? this.terrain.kinds.indexOf(kind) + 1 : 0;
    if (kind && value === 0)
      throw new GameError(
        "setTile: tile must be one of the level's own tiles. Add it to the level's legend, even if no cell uses it.",
      );
    const cell = row * this.columns + column;
    if (this.cells[cell] === value) return false;
    this.#ensureProxyObject(value);
    const change = value === this.terrain.cells[cell] ? undefined : String(value);
    world.updateSharedState({ tiles: withEntry(world.shared.tiles, `${column},${row}`, change) });
    this.setTerrain(this.terrain);
    return true;
  }

  /** Writes the first and last cell that `aabb` touches on each axis to `range[axis]` and `range[2 + axis]`. */
  getCellRange(aabb: Float64Array, range: Int32Array): void {
    for (let axis = 0; axis < 2; axis++) {
      const count = axis === 0 ? this.columns : this.rows;
      const first = Math.floor((aabb[axis] - this.extent[axis]) * this.size[2 + axis]);
      const last = Math.floor((aabb[2 + axis] - this.extent[axis]) * this.size[2 + axis]);
      range[axis] = first < 0 ? 0 : first > count ? count : first;
      range[2 + axis] = last < 0 ? -1 : last >= count ? count - 1 : last;
    }
  }
}
