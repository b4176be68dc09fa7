import type { Prefab } from '../../world/index.ts';

/** What is beyond a side of a level: an infinite wall, a pit that destroys bodies, or empty space. */
export type Edge = 'wall' | 'pit' | 'open';

export type Edges = Readonly<Record<'left' | 'right' | 'top' | 'bottom', Edge>>;

/** An adjacent level, and its bounds in this level's pixels. */
export interface Neighbour {
  readonly name: string;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** The collision properties of one kind of tile. */
export interface TileKind {
  /** A one-way tile blocks only downward motion from above. A trigger tile reports bodies and blocks nothing. */
  readonly collision: 'solid' | 'oneWay' | 'trigger' | 'none';
  /**
   * Convex polygons as `[x0, y0, x1, y1, …]`, in fractions of the cell from its top left and inside it. Two points make
   * a segment. If omitted, the tile fills its cell.
   */
  readonly shapes?: readonly (readonly number[])[];
  /** Collision layer bits. 1 by default. */
  readonly layer?: number;
  /** The prefab of the proxy object that represents all tiles of this kind in contacts, and receives their hooks. */
  readonly prefab?: Prefab;
}

/** The collision grid of a level. It is never written to, so worlds share it. */
export interface Terrain {
  /** The world position of the top left corner of cell 0, 0. */
  readonly left: number;
  readonly top: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly columns: number;
  readonly rows: number;
  /** Row by row: 0 is empty, and n is `kinds[n - 1]`. */
  readonly cells: Uint16Array;
  readonly kinds: readonly TileKind[];
  readonly edges: Edges;
  /** A body whose position is inside one of these is not in a pit. */
  readonly neighbours?: readonly Neighbour[];
}

/** The neighbour that contains the point `x`, `y`. */
export function findNeighbour({ neighbours }: Terrain, x: number, y: number): Neighbour | undefined {
  return neighbours?.find(
    ({ left, top, width, height }) => x >= left && x < left + width && y >= top && y < top + height,
  );
}
