import { writeFileSync } from 'node:fs';
import { createRandom, TILE } from '../../physics/workloads.js';
import { createWalledLevel } from '../common.ts';

const FLOOR_HEIGHT = 8;
const random = createRandom(1);

export const LEVEL = createWalledLevel(1000, 20 * FLOOR_HEIGHT + 1);
/** Positions are centres. */
export const ENTITIES: { kind: 'player' | 'enemy' | 'coin'; x: number; y: number }[] = [];
for (let floor = FLOOR_HEIGHT; floor < LEVEL.rows; floor += FLOOR_HEIGHT) {
  LEVEL.fill(0, floor, LEVEL.cols, 1);
  const y = floor * TILE - 20;
  for (let column = 0; column < LEVEL.cols; column += 40) {
    // The player's floor has no walls.
    if (floor > FLOOR_HEIGHT) LEVEL.fill(column, floor - 2, 1, 2);
    LEVEL.fill(column + random(2, 30), floor - 4, random(3, 8), 1);
    ENTITIES.push({ kind: 'enemy', x: (column + random(2, 37)) * TILE, y });
    for (let coin = 0; coin < 20; coin++) ENTITIES.push({ kind: 'coin', x: (column + 10.5 + coin) * TILE, y });
  }
}
ENTITIES.push({ kind: 'player', x: 100, y: FLOOR_HEIGHT * TILE - 20 });

/** Writes the layout as an LDtk project, which at 2 MB is not committed. */
export function writeProject(): void {
  const emptyLayer = {
    __cWid: LEVEL.cols,
    __cHei: LEVEL.rows,
    __gridSize: TILE,
    __opacity: 1,
    __pxTotalOffsetX: 0,
    __pxTotalOffsetY: 0,
    intGridCsv: [],
    gridTiles: [],
    autoLayerTiles: [],
    entityInstances: [],
  };
  const entityInstances = ENTITIES.map(({ kind, x, y }, index) => ({
    __identifier: kind,
    __pivot: [0.5, 0.5],
    iid: String(index),
    px: [x, y],
    width: 24,
    height: 32,
  }));
  const layerInstances = [
    { ...emptyLayer, __identifier: 'Entities', __type: 'Entities', layerDefUid: 1, entityInstances },
    { ...emptyLayer, __identifier: 'Walls', __type: 'IntGrid', layerDefUid: 2, intGridCsv: [...LEVEL.tiles] },
  ];
  const [pxWid, pxHei] = [LEVEL.cols * TILE, LEVEL.rows * TILE];
  const project = {
    jsonVersion: '1.5.3',
    defs: { layers: [{ uid: 1 }, { uid: 2, intGridValues: [{ value: 1, identifier: 'stone' }] }], tilesets: [] },
    levels: [{ identifier: 'World', iid: 'world', worldX: 0, worldY: 0, pxWid, pxHei, layerInstances }],
  };
  writeFileSync(new URL('world.ldtk', import.meta.url), JSON.stringify(project));
}
