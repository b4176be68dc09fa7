import { Body } from '../physics/index.ts';
import { prefab } from '../world/index.ts';
import type { Level, Placement } from './level.ts';

/** A one-way platform in each cell whose tile is `standable` and has neither another such tile nor a floor above it. */
export function createOneWayTops(grid: Omit<Level, 'edges' | 'placements' | 'layers'>): Placement[] {
  const { left, top, tileWidth: width, tileHeight, columns, cells, kinds } = grid;
  if (!kinds.some((kind) => kind.standable)) return [];
  const isStandable = [false, ...kinds.map((kind) => kind.standable)];
  const isCovering = [false, ...kinds.map((kind) => kind.standable || ['solid', 'oneWay'].includes(kind.collision))];
  const height = tileHeight / 4;
  const platform = prefab(Body({ type: 'static', width, height, oneWay: true }));
  const placements: Placement[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (!isStandable[cells[cell]] || (cell >= columns && isCovering[cells[cell - columns]])) continue;
    const [column, row] = [cell % columns, Math.floor(cell / columns)];
    placements.push({ prefab: platform, x: left + (column + 0.5) * width, y: top + row * tileHeight + height / 2 });
  }
  return placements;
}
