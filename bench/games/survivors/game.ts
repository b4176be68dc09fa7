// 500 circles chase a turret that fires 30 shots a second. Each kill respawns a chaser at the edge. An event is a kill.
import { Body, component, cos, defineGame, prefab, sin, timer, Trigger } from 'retick';
import { computeScale, createSpawner, createWalledLevel, ENEMIES, Stats, toLevels } from '../common.ts';

export const LEVEL = createWalledLevel(40, 40);
export const [CENTRE, CHASER_COUNT, CHASE_SPEED, SHOT_SPEED, SHOT_TICKS, RELOAD_TICKS] = [800, 500, 120, 600, 100, 4];

export const getSpawnPoint = (tick: number) => ({
  x: CENTRE + 700 * cos(2.4 * tick),
  y: CENTRE + 700 * sin(2.4 * tick),
});

const Chaser = component('Chaser', {
  update({ object }, world) {
    const target = world.find('player')!;
    const dx = target.x - object.x;
    const dy = target.y - object.y;
    const scale = computeScale(dx, dy, CHASE_SPEED);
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
  onTriggerEnter(self, chaser, world) {
    world.get(Stats).events++;
    chaser.destroy();
    self.object.destroy();
  },
});

const Gun = component('Gun', {
  update({ object }, world) {
    if (world.tick % RELOAD_TICKS !== 0) return;
    world.spawn(shot, object.x, object.y, Body({ vx: SHOT_SPEED * cos(world.tick), vy: SHOT_SPEED * sin(world.tick) }));
  },
});

const player = prefab('player', Body({ type: 'static', radius: 30 }), Gun());
const chaser = prefab(Body({ radius: 10, layer: ENEMIES }), Chaser());
const shot = prefab(Body({ type: 'kinematic' }), Trigger({ radius: 4, mask: ENEMIES }), Shot());
const spawner = createSpawner((world) => {
  const { x, y } = getSpawnPoint(world.tick);
  if (world.count(Chaser) < CHASER_COUNT) world.spawn(chaser, x, y);
});

export default defineGame({
  id: 'survivors',
  singletons: [Stats],
  levels: toLevels(LEVEL),
  prefabs: [player, chaser, shot, spawner],
  start(world) {
    world.spawn(player, CENTRE, CENTRE);
    world.spawn(spawner);
  },
});
