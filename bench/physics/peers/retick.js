// Retick's side of the physics workloads. It uses only the public API, and steers from a component's update hook.
import { Body, component, createWorld, defineGame, int, prefab, textLevel, Trigger } from '../../../dist/core/index.js';

const TILE = 40;
const GRAVITY = 1800;
const TRIGGER_RADIUS = 40;
const BODIES = 2;
const SNAPSHOT_RING_SIZE = 8;

function simulate(scene, ...parts) {
  const velocity = { x: 0.5, y: 0.5 };
  let now = 0;
  const Steered = component('Steered', {
    fields: { index: int() },
    update(self) {
      const body = self.object.get(Body);
      velocity.x = body.vx;
      velocity.y = body.vy;
      if (!scene.steer(now, self.index, velocity)) return;
      body.vx = velocity.x;
      body.vy = velocity.y;
    },
  });
  const walker = prefab(...parts, Steered());
  const edges = { left: 'open', right: 'open', bottom: 'open' };
  const game = defineGame({
    id: 'bench',
    levels: { only: textLevel(scene.level.toLines(), { '#': 'solid' }, { tileSize: TILE, edges }) },
    prefabs: [walker],
    start(world) {
      for (const [index, { x, y }] of scene.spawns.entries()) world.spawn(walker, x, y, Steered({ index }));
    },
  });
  const world = createWorld(game);
  const objects = world.objects.filter((object) => object.has(Steered));
  const input = game.actions.emptyFrame();
  const ring = [];
  let saves = 0;
  return {
    step(tick) {
      now = tick;
      world.step(input);
    },
    position: (index) => ({ x: objects[index].x, y: objects[index].y }),
    save() {
      const slot = saves++ % SNAPSHOT_RING_SIZE;
      return (ring[slot] = world.snapshot(ring[slot]));
    },
    load: (snapshot) => world.restore(snapshot),
    sizeOf: (snapshot) => snapshot.words.byteLength,
    hash: () => world.hash(),
  };
}

/** Bodies that fall, and collide with the level but not each other. */
export function platformer(scene) {
  return simulate(scene, Body({ width: scene.width, height: scene.height, gravity: GRAVITY, layer: BODIES, mask: 1 }));
}

/** Bodies that push each other, each with a trigger that reports the others. */
export function swarm(scene) {
  const { counts, width, height } = scene;
  const Counter = component('Counter', {
    onTriggerEnter(_self, _other, _world, contact) {
      if (contact.collider === Trigger) counts.enters++;
    },
    onTriggerExit(_self, _other, _world, contact) {
      if (contact.collider === Trigger) counts.exits++;
    },
  });
  return simulate(
    scene,
    Body({ width, height, layer: BODIES }),
    Trigger({ radius: TRIGGER_RADIUS, mask: BODIES }),
    Counter(),
  );
}
