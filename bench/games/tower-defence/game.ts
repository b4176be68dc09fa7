// Creeps follow a path past 96 towers, which query their range on every tick while loaded. An event is a kill.
import { Body, component, defineGame, int, overlapCircle, prefab, timer, Trigger } from 'retick';
import { computeScale, createSpawner, createWalledLevel, ENEMIES, Stats, toLevels } from '../common.ts';

export const LEVEL = createWalledLevel(50, 42);
export const PATH = Array.from({ length: 16 }, (_, index) => ({
  x: (index + 1) & 2 ? 1900 : 100,
  y: 100 + 200 * (index >> 1),
}));
export const TOWERS = Array.from({ length: 96 }, (_, index) => ({
  x: 200 + 105 * (index % 16),
  y: 200 + 200 * (index >> 4),
}));
export const [RANGE, RELOAD_TICKS, SHOT_TICKS, SHOT_SPEED] = [160, 30, 40, 900];
export const [CREEP_SPEED, CREEP_HEALTH, SPAWN_TICKS] = [300, 8, 3];

const Creep = component('Creep', {
  fields: { waypoint: int(1), health: int(CREEP_HEALTH) },
  update(self) {
    const { object } = self;
    const dx = PATH[self.waypoint].x - object.x;
    const dy = PATH[self.waypoint].y - object.y;
    if (dx * dx + dy * dy < 25 && ++self.waypoint === PATH.length) return object.destroy();
    const scale = computeScale(dx, dy, CREEP_SPEED);
    const body = object.get(Body);
    body.vx = dx * scale;
    body.vy = dy * scale;
  },
});

const Shot = component('Shot', {
  fields: { life: timer(SHOT_TICKS) },
  update(self) {
    if (self.life === 0) self.object.destroy();
  },
  onTriggerEnter(self, creep, world) {
    self.object.destroy();
    if (--creep.get(Creep).health > 0) return;
    world.get(Stats).events++;
    creep.destroy();
  },
});

const Tower = component('Tower', {
  fields: { reload: timer() },
  update(self, world) {
    if (self.reload > 0) return;
    const { x, y } = self.object;
    const [target] = overlapCircle(world, x, y, RANGE, { mask: ENEMIES });
    if (!target) return;
    const scale = computeScale(target.x - x, target.y - y, SHOT_SPEED);
    world.spawn(shot, x, y, Body({ vx: (target.x - x) * scale, vy: (target.y - y) * scale }));
    self.reload = RELOAD_TICKS;
  },
});

const creep = prefab(Body({ radius: 12, layer: ENEMIES, mask: 0 }), Creep());
const shot = prefab(Body({ type: 'kinematic' }), Trigger({ radius: 4, mask: ENEMIES }), Shot());
const tower = prefab(Tower());
const spawner = createSpawner((world) => {
  if (world.tick % SPAWN_TICKS === 0) world.spawn(creep, PATH[0].x, PATH[0].y);
});

export default defineGame({
  id: 'tower-defence',
  singletons: [Stats],
  levels: toLevels(LEVEL),
  prefabs: [creep, shot, tower, spawner],
  start(world) {
    for (const { x, y } of TOWERS) world.spawn(tower, x, y);
    world.spawn(spawner);
  },
});
