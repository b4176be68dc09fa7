// Eight emitters fire spirals, 2,400 bullets at a time, at a ship that circles among them. An event is a hit.
import { Body, component, cos, defineGame, prefab, sin, timer, Trigger } from 'retick';
import { createSpawner, createWalledLevel, PLAYERS, Stats, toLevels } from '../common.ts';

export const LEVEL = createWalledLevel(40, 40);
export const LIFETIME_TICKS = 300;

export function fireVolley(tick: number, fire: (x: number, y: number, vx: number, vy: number) => void): void {
  for (let emitter = 0; emitter < 8; emitter++) {
    const angle = 0.37 * tick + emitter;
    fire(500 + 200 * (emitter % 4), emitter < 4 ? 600 : 1000, 180 * cos(angle), 180 * sin(angle));
  }
}

const Bullet = component('Bullet', {
  fields: { life: timer(LIFETIME_TICKS) },
  update(self) {
    if (self.life === 0) self.object.destroy();
  },
  onTriggerEnter(self, _ship, world) {
    world.get(Stats).events++;
    self.object.destroy();
  },
});

const Pilot = component('Pilot', {
  update({ object }, { tick }) {
    const body = object.get(Body);
    body.vx = 200 * cos(tick / 120);
    body.vy = 200 * sin(tick / 120);
  },
});

const bullet = prefab(Body({ type: 'kinematic' }), Trigger({ radius: 4, mask: PLAYERS }), Bullet());
const ship = prefab(Body({ radius: 10, layer: PLAYERS }), Pilot());
const spawner = createSpawner((world) =>
  fireVolley(world.tick, (x, y, vx, vy) => world.spawn(bullet, x, y, Body({ vx, vy }))),
);

export default defineGame({
  id: 'bullet-hell',
  singletons: [Stats],
  levels: toLevels(LEVEL),
  prefabs: [bullet, ship, spawner],
  start(world) {
    world.spawn(ship, 800, 600);
    world.spawn(spawner);
  },
});
