// 40 balls a second bounce off each other and 600 static pegs. An event is a ball that reaches the tray.
import { Body, component, defineGame, prefab, Trigger } from 'retick';
import { createSpawner, createWalledLevel, OTHERS, Stats, toLevels } from '../common.ts';

export const LEVEL = createWalledLevel(50, 34);
export const PEGS = Array.from({ length: 600 }, (_, index) => {
  const row = Math.floor(index / 30);
  return { x: 115 + 60 * (index % 30) + 30 * (row % 2), y: 200 + 50 * row };
});
export const TRAY = { x: 1000, y: 1290, width: 1920, height: 60 };
export const [GRAVITY, BOUNCE, SPAWN_TICKS] = [600, 0.6, 3];
export const getBallX = (tick: number): number => 120.3 + ((tick * 217) % 1760);

const Ball = component('Ball', {
  onTriggerEnter(self, _tray, world) {
    world.get(Stats).events++;
    self.object.destroy();
  },
});

const ball = prefab(Body({ radius: 9, gravity: GRAVITY, bounce: BOUNCE, layer: OTHERS }), Ball());
const peg = prefab(Body({ type: 'static', radius: 6 }));
const tray = prefab(Trigger({ width: TRAY.width, height: TRAY.height, mask: OTHERS }));
const spawner = createSpawner((world) => {
  if (world.tick % SPAWN_TICKS === 0) world.spawn(ball, getBallX(world.tick), 100);
});

export default defineGame({
  id: 'pachinko',
  singletons: [Stats],
  levels: toLevels(LEVEL),
  prefabs: [ball, peg, tray, spawner],
  start(world) {
    for (const { x, y } of PEGS) world.spawn(peg, x, y);
    world.spawn(tray, TRAY.x, TRAY.y);
    world.spawn(spawner);
  },
});
