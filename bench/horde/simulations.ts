import { Body, component, createWorld, defineGame, prefab, textLevel } from '../../dist/core/index.js';
import { loadPeer, type Vector } from '../peers/peer.ts';
import { type Scene, SMALL_RADIUS } from './scene.ts';

export interface Simulation {
  step(): void;
  getPositions(): Vector[];
}

export async function createSimulation(engine: string, scene: Scene): Promise<Simulation> {
  const { step, getPositions } = engine === 'retick' ? createRetickWorld(scene) : await createPeerWorld(engine, scene);
  let tick = 0;
  return {
    step() {
      scene.moveTarget(tick++);
      step();
    },
    getPositions,
  };
}

/** Uses the public API, with default Body settings and steering in an update hook. */
function createRetickWorld(scene: Scene): Simulation {
  const Chaser = component('Chaser', {
    update({ object }) {
      const velocity = scene.computeVelocity(object.x, object.y);
      const body = object.get(Body);
      body.vx = velocity.x;
      body.vy = velocity.y;
    },
  });
  const body = Body({ radius: SMALL_RADIUS, gravity: scene.gravity });
  const circle = scene.kind === 'horde' ? prefab(body, Chaser()) : prefab(body);
  const game = defineGame({
    id: 'horde',
    levels: { arena: textLevel(scene.level.toLines(), { '#': 'solid' }) },
    prefabs: [circle],
    start(world) {
      for (const { x, y, radius } of scene.spawns) world.spawn(circle, x, y, Body({ radius }));
    },
  });
  const world = createWorld(game);
  const objects = world.objects.filter((object) => !object.isTerrain);
  const input = game.actions.emptyFrame();
  return { step: () => world.step(input), getPositions: () => objects.map(({ x, y }) => ({ x, y })) };
}

async function createPeerWorld(engine: string, scene: Scene): Promise<Simulation> {
  const kinds = { circle: { size: SMALL_RADIUS, hasGravity: true, collides: ['circle', 'tiles'] } };
  const peer = (await loadPeer(engine))({ level: scene.level, gravity: scene.gravity, kinds, useTree: true });
  const actors = scene.spawns.map(({ x, y, radius }) => peer.spawn('circle', x, y, radius));
  const chasers = scene.kind === 'horde' ? actors : [];
  return {
    step() {
      for (const actor of chasers) {
        const { x, y } = peer.getPosition(actor);
        const velocity = scene.computeVelocity(x, y);
        peer.setVelocity(actor, velocity.x, velocity.y);
      }
      peer.step();
    },
    getPositions: () => actors.map((actor) => ({ ...peer.getPosition(actor) })),
  };
}
