// Destructible terrain: 60 shells a second each remove up to 3x3 tiles, under 200 walkers. An event is an explosion.
import { Body, cellAt, component, defineGame, int, prefab, setTile } from 'retick';
import { createRandom, TILE } from '../../physics/workloads.js';
import { createSpawner, createWalledLevel, ENEMIES, OTHERS, Stats, TERRAIN, toLevels } from '../common.ts';

export const LEVEL = createWalledLevel(200, 70);
const random = createRandom(1);
for (let column = 1; column < LEVEL.cols - 1; column += 3) LEVEL.fill(column, random(18, 20), 3, 2);
LEVEL.fill(0, 20, LEVEL.cols, 50);

export const [GRAVITY, WALK_SPEED, SHELL_TICKS] = [900, 60, 2];
export const WALKERS = Array.from({ length: 200 }, (_, index) => ({ x: 100 + 39 * index, y: 600 }));
export const getShellX = (tick: number): number => 2 * TILE + ((tick * 1549) % 7600);

export function forEachBlastCell(column: number, row: number, remove: (column: number, row: number) => void): void {
  for (let y = Math.max(1, row - 1); y <= Math.min(LEVEL.rows - 2, row + 1); y++)
    for (let x = Math.max(1, column - 1); x <= Math.min(LEVEL.cols - 2, column + 1); x++) remove(x, y);
}

const Walker = component('Walker', {
  fields: { facing: int(1) },
  update(self) {
    const body = self.object.get(Body);
    if (body.wall === self.facing) self.facing = -self.facing;
    body.vx = self.facing * WALK_SPEED;
  },
});

const Shell = component('Shell', {
  onCollisionEnter({ object }, _terrain, world) {
    const { column, row } = cellAt(world, object.x, object.y);
    forEachBlastCell(column, row, (x, y) => setTile(world, x, y, undefined));
    world.get(Stats).events++;
    object.destroy();
  },
});

const walker = prefab(Body({ width: 20, height: 30, gravity: GRAVITY, layer: ENEMIES, mask: TERRAIN }), Walker());
const shell = prefab(Body({ radius: 5, vx: 80, gravity: GRAVITY, layer: OTHERS, mask: TERRAIN }), Shell());
const spawner = createSpawner((world) => {
  if (world.tick % SHELL_TICKS === 0) world.spawn(shell, getShellX(world.tick), 300);
});

export default defineGame({
  id: 'artillery',
  singletons: [Stats],
  levels: toLevels(LEVEL),
  prefabs: [walker, shell, spawner],
  start(world) {
    for (const { x, y } of WALKERS) world.spawn(walker, x, y);
    world.spawn(spawner);
  },
});
