import type { Level, Placement } from '../../levels/index.ts';
import { Body, type Edges, type Neighbour } from '../../physics/index.ts';
import { prefab } from '../../world/index.ts';
import { type Box, getCentre } from './geometry.ts';
import type { CollisionGrid } from './grid.ts';
import type { MapDocument } from './map-document.ts';

type Side = keyof Edges;
type Span = readonly [from: number, to: number];

const isVerticalSide = (side: Side): boolean => side === 'left' || side === 'right';

const getParallelSpan = ({ left, top, width, height }: Box, side: Side): Span =>
  isVerticalSide(side) ? [top, top + height] : [left, left + width];

const getPerpendicularSpan = (box: Box, side: Side): Span =>
  getParallelSpan(box, isVerticalSide(side) ? 'top' : 'left');

/** Whether `other` covers the area immediately outside this side of `bounds`. */
function isBeyondSide(other: Box, bounds: Box, side: Side): boolean {
  const [[from, to], [near, far]] = [getPerpendicularSpan(other, side), getPerpendicularSpan(bounds, side)];
  return side === 'left' || side === 'top' ? from < near && to >= near : from <= far && to > far;
}

/** The parts of a span that are outside all of `coveredSpans`. */
function subtractSpans([start, end]: Span, coveredSpans: readonly Span[]): Span[] {
  const gaps: Span[] = [];
  let coveredEnd = start;
  for (const [from, to] of [...coveredSpans.toSorted((a, b) => a[0] - b[0]), [end, end]]) {
    if (Math.min(from, end) > coveredEnd) gaps.push([coveredEnd, Math.min(from, end)]);
    coveredEnd = Math.max(coveredEnd, to);
  }
  return gaps;
}

/**
 * Walls outside one side of the grid, with a gap for each neighbour. They extend past both corners by the side's
 * length.
 */
function createWalls(grid: CollisionGrid, side: Side, adjacentBoxes: readonly Box[]): Placement[] {
  const { left, top, tileWidth: thickness } = grid;
  const extent = { left, top, width: grid.columns * grid.tileWidth, height: grid.rows * grid.tileHeight };
  const [[start, end], [near, far]] = [getParallelSpan(extent, side), getPerpendicularSpan(extent, side)];
  const face = side === 'left' || side === 'top' ? near - thickness : far;
  const gaps = adjacentBoxes.map((box) => getParallelSpan(box, side));
  return subtractSpans([2 * start - end, 2 * end - start], gaps).map(([from, to]) => {
    const box = isVerticalSide(side)
      ? { left: face, top: from, width: thickness, height: to - from }
      : { left: from, top: face, width: to - from, height: thickness };
    return { prefab: prefab(Body({ type: 'static', width: box.width, height: box.height })), ...getCentre(box) };
  });
}

/**
 * Opens a level's edges only where neighbours adjoin. A wall edge with a neighbour becomes a pit edge behind static
 * bodies. A pit ignores bodies that are inside a neighbour.
 */
export function openBorders(
  mapDocument: MapDocument,
  grid: CollisionGrid,
  closedEdges: Edges,
  addPlacement: (placement: Placement) => void,
): Pick<Level, 'edges' | 'neighbours'> {
  const neighbours = mapDocument.neighbours.map(({ name, x, y, width, height }): Neighbour => ({
    name,
    left: x - width / 2,
    top: y - height / 2,
    width,
    height,
  }));
  const edges = { ...closedEdges };
  for (const side of ['left', 'right', 'top', 'bottom'] as const) {
    const adjacentBoxes = neighbours.filter((other) => isBeyondSide(other, mapDocument.bounds, side));
    if (adjacentBoxes.length === 0 || closedEdges[side] !== 'wall') continue;
    edges[side] = 'pit';
    for (const wall of createWalls(grid, side, adjacentBoxes)) addPlacement(wall);
  }
  return { edges, neighbours };
}
